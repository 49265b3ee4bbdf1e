"""Samples, and the one equation that both mountings share.

The camera sits on its *mount* and the board on its *holder*: the flange and the base if the camera is on the
wrist, the base and the flange if it is fixed. For every sample,
holder_T_mount @ mount_T_camera @ camera_T_board is the same holder_T_board.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.motions import are_near, inverses, mean_pose, rms
from app.models.geometry import angles_rad

Mount: TypeAlias = Literal["fixed", "wrist"]
_SAME_M, _SAME_RAD = 0.005, np.radians(1)


@dataclass(frozen=True, eq=False)
class Sample:
    base_T_flange: Transform
    camera_T_board: Transform
    rays: Array | None = None
    """Where each of the board's corners was seen, as x/z and y/z without distortion; NaN if it was not."""


@dataclass(frozen=True, eq=False)
class Chain:
    mount: Mount
    base_T_flange: Array
    camera_T_board: Array
    rays: Array | None = None
    corners_m: Array | None = None
    """The board's corners in its own frame. It comes with `rays`."""

    @classmethod
    def of(cls, mount: Mount, samples: Sequence[Sample], corners_m: Array | None = None) -> "Chain":
        arm = np.array([sample.base_T_flange for sample in samples]).reshape(-1, 4, 4)
        board = np.array([sample.camera_T_board for sample in samples]).reshape(-1, 4, 4)
        rays = None if corners_m is None else np.array([sample.rays for sample in samples])
        return cls(mount, arm, board, rays, corners_m)

    def __len__(self) -> int:
        return len(self.base_T_flange)

    def only(self, chosen: Array) -> "Chain":
        rays = None if self.rays is None else self.rays[chosen]
        return Chain(
            self.mount, self.base_T_flange[chosen], self.camera_T_board[chosen], rays, self.corners_m
        )

    def distinct_poses(self) -> int:
        """A pose taken again adds a sample, but proves nothing new."""
        left, count = self.base_T_flange, 0
        while len(left):
            left, count = left[~are_near(left, left[0], _SAME_M, _SAME_RAD)], count + 1
        return count

    def without_pictures(self) -> "Chain":
        return replace(self, rays=None, corners_m=None)

    @property
    def holder_T_mount(self) -> Array:
        return self.base_T_flange if self.mount == "wrist" else inverses(self.base_T_flange)

    @property
    def centre_m(self) -> Array:
        """The point of the board, in its frame, at which errors are measured."""
        return np.zeros(3) if self.corners_m is None else self.corners_m.mean(0)

    @property
    def centres_in_camera_m(self) -> Array:
        centres: Array = (self.camera_T_board @ np.append(self.centre_m, 1))[:, :3]
        return centres

    def boards(self, mount_T_camera: Transform) -> Array:
        """holder_T_board by each sample. A perfect calibration makes them all one."""
        boards: Array = self.holder_T_mount @ mount_T_camera @ self.camera_T_board
        return boards

    def scatter(self, mount_T_camera: Transform) -> tuple[float, float]:
        """How far the target's origin and orientation stray from their mean: RMS metres and radians."""
        boards = self.boards(mount_T_camera)
        mean = mean_pose(boards)
        return rms(np.linalg.norm(boards[:, :3, 3] - mean[:3, 3], axis=1)), rms(angles_rad(boards, mean))

    def misses(self, mount_T_camera: Array, holder_T_board: Array) -> tuple[Array, Array]:
        """How far each sample puts the board from `holder_T_board`, in metres and in radians."""
        boards = self.boards(mount_T_camera)
        gaps_m = (boards - holder_T_board) @ np.append(self.centre_m, 1)
        return np.linalg.norm(gaps_m, axis=1), angles_rad(boards, holder_T_board)
