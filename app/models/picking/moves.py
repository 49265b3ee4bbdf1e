"""One move from rest to rest: its whole path, checked, and timed so that no part of the arm is too fast."""

from dataclasses import dataclass
from math import ceil
from typing import TypeAlias

import numpy as np

from app.models.arrays import Array, Transform
from app.models.errors import RefusedError
from app.models.geometry import angle_between_rad
from app.models.hardware import ArmState
from app.models.picking.body import Body, squared_distances
from app.models.picking.cell import MAX_TOOL_SPEED_M_S, Cell
from app.models.picking.kinematics import Kinematics
from app.models.picking.profile import Profile, steepest
from app.models.text import tr

ARRIVED_M = 0.002
ARRIVED_RAD = 0.005
JOINT_STEP_RAD = 0.02
# The controller reads the speed of a line shorter than 1 mm as angular, so such lines go as joint moves.
SHORTEST_LINE_M = 0.003


@dataclass(frozen=True, eq=False)
class ToJoints:
    joints_rad: Array


@dataclass(frozen=True, eq=False)
class AlongLine:
    base_T_flange: Transform


Goal: TypeAlias = ToJoints | AlongLine


@dataclass(frozen=True, eq=False)
class Move:
    goal: Goal
    path_rad: Array
    """(N, 6), at even steps."""
    tool_path_m: Array
    spheres_m: Array
    """The body's spheres at each step."""
    profile: Profile
    length: float
    """What the arm's speed refers to: the flange's travel in metres, or the largest turn in radians."""

    @property
    def duration_s(self) -> float:
        return self.profile.duration_s

    def has_arrived(self, state: ArmState) -> bool:
        if isinstance(self.goal, ToJoints):
            return bool(np.abs(state.joints_rad - self.goal.joints_rad).max() <= ARRIVED_RAD)
        here, there = state.base_T_flange, self.goal.base_T_flange
        miss_m = float(np.linalg.norm(here[:3, 3] - there[:3, 3]))
        return miss_m <= ARRIVED_M and angle_between_rad(here, there) <= ARRIVED_RAD

    def passes(self, joints_rad: Array, within_rad: float) -> bool:
        gaps_rad = np.abs(self.path_rad - joints_rad).max(1)
        return bool(gaps_rad.min() <= within_rad + np.abs(np.diff(self.path_rad, axis=0)).max() / 2)


class PathChecker:
    """Knows the cell and the arm's shape. It moves nothing, and any thread may use it."""

    def __init__(self, cell: Cell, kinematics: Kinematics) -> None:
        self.cell = cell
        self.kinematics = kinematics
        self.body = Body(kinematics, cell.tool.shape)
        self.flange_T_tool = cell.tool.flange_T_tool
        radii_m = self.body.sphere_radii_m
        self._touching_m2 = np.where(self.body.may_touch, np.add.outer(radii_m, radii_m) ** 2, -1.0)
        self._travels = self.body.sphere_links >= 2  # The base and the shoulder only turn on the spot.

    def base_T_tool(self, joints_rad: Array) -> Transform:
        return self.kinematics.forward(joints_rad) @ self.flange_T_tool

    def check(self, start_rad: Array, goal: Goal, speed_m_s: float, *, may_escape: bool = False) -> Move:
        """Raises RefusedError with the reason. `may_escape` lets an arm that is out of bounds come back."""
        goal, path_rad, length = self._trace(start_rad, goal)
        if not self.kinematics.within_limits(path_rad):
            raise RefusedError(tr("A joint would pass its limit."))
        spheres_m = self.body.spheres(path_rad)
        self._check_bounds(spheres_m[:, self._travels], may_escape)
        if (squared_distances(spheres_m, spheres_m) < self._touching_m2).any():
            raise RefusedError(tr("The arm would hit itself."))
        tool_path_m = self.base_T_tool(path_rad)[:, :3, 3]
        points_m = np.concatenate([spheres_m, tool_path_m[:, None]], axis=1)
        return Move(goal, path_rad, tool_path_m, spheres_m, self._time(path_rad, points_m, speed_m_s), length)

    def _trace(self, start_rad: Array, goal: Goal) -> tuple[Goal, Array, float]:
        values, shape = (
            (goal.joints_rad, (6,)) if isinstance(goal, ToJoints) else (goal.base_T_flange, (4, 4))
        )
        if np.shape(values) != shape or not np.isfinite(values).all():
            raise RefusedError(tr("The goal is not a valid pose."))
        if isinstance(goal, AlongLine):
            path_rad = self.kinematics.line(start_rad, goal.base_T_flange)
            shift_m = goal.base_T_flange[:3, 3] - self.kinematics.forward(start_rad)[:3, 3]
            if (length_m := float(np.linalg.norm(shift_m))) >= SHORTEST_LINE_M:
                return goal, path_rad, length_m
            goal = ToJoints(path_rad[-1])
        turn_rad = float(np.abs(goal.joints_rad - start_rad).max())
        steps = ceil(min(turn_rad, 4 * np.pi) / JOINT_STEP_RAD) + 2
        return goal, np.linspace(start_rad, goal.joints_rad, steps), turn_rad

    def _check_bounds(self, spheres_m: Array, may_escape: bool) -> None:
        cell = self.cell
        if cell.fence is None:
            raise RefusedError(tr("Set the workspace fence in Rig settings first."))
        room_m = self.body.sphere_radii_m[self._travels] + cell.margin_m

        def breaks(distance_m: Array) -> bool:
            gaps_m = distance_m - room_m
            return bool((gaps_m < (np.minimum(gaps_m[0] - 1e-6, 0) if may_escape else 0)).any())

        if breaks(-cell.fence.distance_m(spheres_m)):
            raise RefusedError(tr("The arm would leave the workspace fence."))
        if breaks(cell.basket.distance_m(spheres_m)):
            raise RefusedError(tr("The arm would hit the basket."))
        for box in cell.keep_out:
            if breaks(box.distance_m(spheres_m)):
                raise RefusedError(tr("The arm would enter the keep-out box “{name}”.", name=box.name))

    def _time(self, path_rad: Array, points_m: Array, speed_m_s: float) -> Profile:
        speeds = self.cell.speeds
        steps_m = np.linalg.norm(np.diff(points_m, axis=0), axis=-1)
        sweep_m = max(float(steps_m.max()) * len(steps_m), 1e-9)
        turns_rad = steepest(path_rad)
        # A slow move is slow in its joints too, or a tool turning on the spot would spin at full speed.
        joint_rad_s = np.minimum(
            speeds.joint_rad_s * speed_m_s / MAX_TOOL_SPEED_M_S, self.kinematics.max_speed_rad_s
        )
        return Profile(
            min(speed_m_s / sweep_m, float((joint_rad_s / turns_rad).min())),
            min(speeds.accel_m_s2 / sweep_m, speeds.joint_accel_rad_s2 / float(turns_rad.max())),
        )
