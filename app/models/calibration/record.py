"""A calibration as it is kept: what it was made on, its offsets, and whether it may aim an arm."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import Field

from app.models.arrays import Transform
from app.models.calibration.boards import Board
from app.models.calibration.chain import Chain, Mount
from app.models.calibration.lens import Lens
from app.models.calibration.solution import Matrix, Solution
from app.models.geometry import angle_between_rad, apply, from_pose
from app.models.settings import Settings
from app.models.text import tr

MOST_OFFSET_M = 0.05
MOST_OFFSET_RAD = float(np.radians(5))
_LEAST_REACH_M = 0.5

_Shift = Annotated[float, Field(ge=-MOST_OFFSET_M, le=MOST_OFFSET_M)]
_Turn = Annotated[float, Field(ge=-MOST_OFFSET_RAD, le=MOST_OFFSET_RAD)]


class Devices(Settings):
    """A calibration holds for this camera on this arm, mounted this way, and for nothing else."""

    camera: str
    arm: str
    mount: Mount


class Offsets(Settings):
    """They move the aim along, and turn it about, the axes of the camera's mount. Turns pivot on the lens."""

    shift_m: tuple[_Shift, _Shift, _Shift] = (0, 0, 0)
    turn_rad: tuple[_Turn, _Turn, _Turn] = (0, 0, 0)

    def applied_to(self, mount_T_camera: Transform) -> Transform:
        trimmed: Transform = from_pose((0, 0, 0, *self.turn_rad)) @ mount_T_camera
        trimmed[:3, 3] = mount_T_camera[:3, 3] + self.shift_m
        return trimmed

    def most_shift_m(self, reach_m: float) -> float:
        """The furthest that they move a point within `reach_m` of the lens."""
        return float(np.linalg.norm(self.shift_m) + np.linalg.norm(self.turn_rad) * reach_m)


class Result(Settings):
    """What was solved, and from what. It never changes."""

    solution: Solution
    board: Board | None = None
    lens: Lens | None = None
    pairs: tuple[tuple[Matrix, Matrix], ...]
    """base_T_flange and camera_T_board of each sample."""

    @classmethod
    def of(
        cls, chain: Chain, solution: Solution, board: Board | None = None, lens: Lens | None = None
    ) -> "Result":
        pairs = tuple(zip(chain.base_T_flange.tolist(), chain.camera_T_board.tolist(), strict=True))
        return cls(solution=solution, board=board, lens=lens, pairs=pairs)


@dataclass(frozen=True)
class Calibration:
    number: int
    made_unix_s: float
    devices: Devices
    result: Result
    offsets: Offsets = field(default_factory=Offsets)
    active: bool = False
    """Among the calibrations of its own devices."""
    knocked_m: float | None = None
    """How far off the last check found it, if that check failed."""

    @property
    def name(self) -> str:
        return f"v{self.number}"

    @property
    def mount_T_camera(self) -> Transform:
        """With the offsets."""
        return self.offsets.applied_to(self.result.solution.mount_T_camera)

    @property
    def offset_shift_m(self) -> float:
        return self.offsets.most_shift_m(
            max(float(np.linalg.norm(self.result.solution.aim_m)), _LEAST_REACH_M)
        )

    def why_unfit(self, clearance_m: float) -> str | None:
        """Why it may not aim a real arm at a crop with this clearance."""
        if reason := self.result.solution.why_unverified(clearance_m):
            return reason
        if self.knocked_m is not None:
            return tr(
                "The last check found it {shift:.1f} mm off. Check again, or calibrate again.",
                shift=1000 * self.knocked_m,
            )
        if self.offset_shift_m > clearance_m:
            return tr(
                "Its offsets move the aim by up to {shift:.1f} mm, more than the crop's clearance of "
                "{clearance:.1f} mm. Reduce them, or calibrate again.",
                shift=1000 * self.offset_shift_m,
                clearance=1000 * clearance_m,
            )
        return None


@dataclass(frozen=True)
class Difference:
    camera_m: float
    camera_rad: float
    aim_m: float
    """At the working distance."""


def difference(solution: Solution, mount_T_camera: Transform) -> Difference:
    """Between a solution and another pose of the same camera."""
    own = solution.mount_T_camera
    return Difference(
        float(np.linalg.norm(own[:3, 3] - mount_T_camera[:3, 3])),
        angle_between_rad(own, mount_T_camera),
        float(np.linalg.norm(apply(own, solution.aim_m) - apply(mount_T_camera, solution.aim_m))),
    )
