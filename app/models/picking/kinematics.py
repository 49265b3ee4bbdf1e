"""Forward and inverse kinematics of an AUBO-style arm. The defaults are the i10's nominal figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import pi, tau
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Transform
from app.models.errors import RefusedError
from app.models.text import tr

LINE_STEP_M = 0.01
LINE_STEP_RAD = 0.03
# One step along a line that turns a joint by more than this is passing a singularity.
MAX_JOINT_STEP_RAD = 0.2
# EAIK's last frame is the base's own when every joint is at zero.
_FLANGE_T_SOLVER = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


@dataclass(frozen=True)
class Kinematics:
    """Modified DH: each link is Rx(alpha) Tx(a) Rz(theta + q) Tz(d). A driver gives its controller's."""

    alpha_rad: tuple[float, ...] = (0, -pi / 2, pi, pi, -pi / 2, pi / 2)
    a_m: tuple[float, ...] = (0, 0, 0.647, 0.6005, 0, 0)
    d_m: tuple[float, ...] = (0.1632, 0.2013, 0, 0, 0.1025, 0.094)
    theta_rad: tuple[float, ...] = (pi, -pi / 2, 0, -pi / 2, 0, 0)
    lower_rad: tuple[float, ...] = (-3.04,) * 6
    upper_rad: tuple[float, ...] = (3.04,) * 6
    max_speed_rad_s: tuple[float, ...] = (3.1416, 3.1416, 2.5656, 3.1416, 3.1416, 3.1416)

    def frames(self, joints_rad: ArrayLike) -> Array:
        """base_T_link (..., 7, 4, 4) for joints (..., 6). Link 0 is the base and link 6 the flange."""
        angles = np.asarray(joints_rad, float) + self.theta_rad
        turns = np.zeros((*angles.shape, 4, 4))
        turns[..., 0, 0] = turns[..., 1, 1] = np.cos(angles)
        turns[..., 1, 0] = np.sin(angles)
        turns[..., 0, 1] = -turns[..., 1, 0]
        turns[..., 2, 2] = turns[..., 3, 3] = 1
        turns[..., 2, 3] = self.d_m
        links = self._twists @ turns
        frames = np.empty((*angles.shape[:-1], 7, 4, 4))
        frames[..., 0, :, :] = np.eye(4)
        for link in range(6):
            frames[..., link + 1, :, :] = frames[..., link, :, :] @ links[..., link, :, :]
        return frames

    def forward(self, joints_rad: ArrayLike) -> Transform:
        """base_T_flange (..., 4, 4)."""
        return self.frames(joints_rad)[..., 6, :, :]

    def within_limits(self, joints_rad: ArrayLike) -> bool:
        joints = np.asarray(joints_rad)
        return bool(((joints >= self.lower_rad) & (joints <= self.upper_rad)).all())

    def inverse(self, base_T_flange: Transform, near_rad: ArrayLike) -> Array:
        """The joints nearest `near_rad` that reach a pose, limits aside. Raises RefusedError if none do."""
        joints: Array = self._refine(self._nearest(base_T_flange, near_rad)[None], base_T_flange[None])[0]
        return joints

    def postures(self, base_T_flange: Transform, near_rad: Array) -> list[Array]:
        """Roughly, the ways to reach a pose with the shoulder and elbow on the side that `near_rad` has them.

        Pass one to `inverse` to make it exact. Raises RefusedError if the pose is out of reach.
        """
        solutions = self._solve(base_T_flange, near_rad)
        solutions += tau * (solutions < self.lower_rad) - tau * (solutions > self.upper_rad)
        same_side = (abs(solutions[:, 0] - near_rad[0]) < pi / 2) & (solutions[:, 2] * near_rad[2] > 0)
        return list(solutions[same_side])

    def line(self, start_rad: ArrayLike, base_T_flange: Transform) -> Array:
        """Joints (N, 6) at even steps along a straight, evenly turning line. Raises RefusedError."""
        poses = _interpolate(self.forward(start_rad), base_T_flange)
        path = [np.asarray(start_rad, float)]
        for pose in poses[1:]:
            path.append(self._nearest(pose, path[-1]))
        joints = self._refine(np.array(path), poses)
        if np.abs(np.diff(joints, axis=0)).max() > MAX_JOINT_STEP_RAD:
            raise RefusedError(tr("The path passes too near a singularity of the arm."))
        return joints

    @cached_property
    def _twists(self) -> Array:
        cos, sin = np.cos(self.alpha_rad), np.sin(self.alpha_rad)
        twists = np.tile(np.eye(4), (6, 1, 1))
        twists[:, 1, 1] = twists[:, 2, 2] = cos
        twists[:, 1, 2], twists[:, 2, 1] = -sin, sin
        twists[:, 0, 3] = self.a_m
        return twists

    @cached_property
    def _solver(self) -> Any:
        from eaik.IK_HP import HPRobot

        a, d = self.a_m, self.d_m
        up, right = (0, 0, 1), (0, -1, 0)
        # EAIK gets joint 3 wrong unless its axis points the way of joints 2 and 4, so `_solve` negates it.
        axes: Sequence[Sequence[float]] = [up, right, right, right, up, right]
        side = d[1] - d[2] + d[3]
        offsets = [(0, 0, d[0]), (0, -side, 0), (0, 0, a[2]), (0, 0, a[3]), (0, 0, d[4]), (0, -d[5], 0)]
        return HPRobot(np.array(axes, float), np.array([*offsets, (0, 0, 0)], float))

    def _nearest(self, base_T_flange: Transform, near_rad: ArrayLike) -> Array:
        solutions, near = self._solve(base_T_flange, near_rad), np.asarray(near_rad)
        joints: Array = solutions[np.square(solutions - near).sum(1).argmin()]
        return joints

    def _solve(self, base_T_flange: Transform, near_rad: ArrayLike) -> Array:
        """The ideal arm's answers, each joint within half a turn of `near_rad`."""
        answer = self._solver.IK(base_T_flange @ _FLANGE_T_SOLVER)
        exact = answer.Q[~np.asarray(answer.is_LS, bool)] * (1, 1, -1, 1, 1, 1)
        if not len(exact):
            raise RefusedError(tr("It is out of the arm's reach."))
        solutions: Array = (exact - near_rad + pi) % tau - pi + near_rad
        return solutions

    def _refine(self, joints_rad: Array, base_T_flange: Array) -> Array:
        """Newton steps from the ideal arm's answers to this arm's, whose factory calibration differs."""
        for _ in range(8):
            frames = self.frames(joints_rad)
            flange = frames[:, 6]
            if np.abs(flange - base_T_flange).max() < 1e-6:
                return joints_rad
            turn = np.cross(flange[:, :3, :3], base_T_flange[:, :3, :3], axis=1).sum(2) / 2
            error = np.hstack([base_T_flange[:, :3, 3] - flange[:, :3, 3], turn])
            axes = frames[:, 1:, :3, 2]
            levers = np.cross(axes, flange[:, None, :3, 3] - frames[:, 1:, :3, 3])
            jacobian = np.concatenate([levers, axes], axis=2).swapaxes(1, 2)
            joints_rad = joints_rad + (np.linalg.pinv(jacobian, 1e-4) @ error[..., None])[..., 0]
        raise RefusedError(tr("It is out of the arm's reach."))


def _interpolate(start: Transform, end: Transform) -> Array:
    turn = cv2.Rodrigues(start[:3, :3].T @ end[:3, :3])[0]
    shift_m = end[:3, 3] - start[:3, 3]
    steps = max(float(np.linalg.norm(shift_m)) / LINE_STEP_M, float(np.linalg.norm(turn)) / LINE_STEP_RAD)
    # No line within reach is longer than this; the cap keeps an absurd goal from costing time.
    shares = np.linspace(0, 1, int(min(steps, 400)) + 2)
    poses = np.tile(end, (len(shares), 1, 1))
    poses[:-1, :3, :3] = [start[:3, :3] @ cv2.Rodrigues(turn * share)[0] for share in shares[:-1]]
    poses[:, :3, 3] = start[:3, 3] + shares[:, None] * shift_m
    return poses
