"""From a target to a PickPlan."""

from collections.abc import Iterable

import numpy as np

from app.models.arrays import Array, Transform
from app.models.errors import RefusedError
from app.models.geometry import invert, transform
from app.models.picking.guard import MotionGuard, Purpose
from app.models.picking.moves import AlongLine, Goal, ToJoints
from app.models.picking.obstacles import Obstacles
from app.models.picking.types import PickPlan
from app.models.text import tr


def plan_pick(
    guard: MotionGuard,
    start_rad: Array,
    aim_m: Array,
    ways_in: Iterable[list[Array]],
    obstacles: Obstacles,
    most_turn_rad: float,
) -> PickPlan:
    """The first way in that is all but free of leaves, or else the freest. Raises RefusedError.

    Each way is a list of the tool's rotations that serve it equally well.
    """
    options, refusals = [], []
    for facings in ways_in:
        try:
            plan = _handiest(
                guard, start_rad, [transform(facing, aim_m) for facing in facings], most_turn_rad
            )
            options.append((obstacles.cost_m2(plan), plan))
        except RefusedError as error:
            refusals.append(error)
            continue
        if options[-1][0] <= obstacles.negligible_m2:
            break
    if not options:
        raise refusals[0] if refusals else RefusedError(tr("Its direction could not be measured."))
    return min(options, key=lambda option: option[0])[1]


def aim_again(
    guard: MotionGuard, start_rad: Array, plan: PickPlan, aim_m: Array, within_m: float
) -> PickPlan:
    """From the stand-off, the same way in to a newer aim. It lines up first if it is `within_m` aside."""
    base_T_tool = transform(plan.base_T_tool[:3, :3], aim_m)
    here_m = invert(base_T_tool) @ guard.checker.base_T_tool(start_rad)[:, 3]
    aside = np.hypot(*here_m[:2]) > within_m
    line_up = AlongLine(standoff(guard, base_T_tool)) if aside else ToJoints(start_rad)
    return _plan(guard, start_rad, line_up, base_T_tool)


def standoff(guard: MotionGuard, base_T_tool: Transform, distance_m: float | None = None) -> Transform:
    """The flange's pose when the tool has drawn straight back from `base_T_tool`."""
    back_m = guard.cell.standoff_m if distance_m is None else distance_m
    drawn_back: Transform = base_T_tool @ transform(np.eye(3), (0, 0, -back_m))
    return drawn_back @ invert(guard.checker.flange_T_tool)


def _handiest(guard: MotionGuard, start_rad: Array, poses: list[Transform], most_turn_rad: float) -> PickPlan:
    """Of the arm's postures for these poses of the tool, the nearest whose whole path passes the checks."""
    kinematics, refusals = guard.checker.kinematics, []
    postures = [
        (pose, rad) for pose in poses for rad in kinematics.postures(standoff(guard, pose), start_rad)
    ]
    for pose, rough_rad in sorted(postures, key=lambda pair: float(np.linalg.norm(pair[1] - start_rad))):
        if np.abs(rough_rad - start_rad).max() <= most_turn_rad:
            try:
                return _plan(
                    guard, start_rad, ToJoints(kinematics.inverse(standoff(guard, pose), rough_rad)), pose
                )
            except RefusedError as error:
                refusals.append(error)
    raise refusals[0] if refusals else RefusedError(tr("It is out of the arm's reach."))


def _plan(guard: MotionGuard, start_rad: Array, line_up: Goal, base_T_tool: Transform) -> PickPlan:
    (transit,) = guard.rehearse(start_rad, [line_up], Purpose.PICK)
    goals: list[Goal] = [
        AlongLine(standoff(guard, base_T_tool, 0.0)),
        AlongLine(guard.checker.kinematics.forward(transit.path_rad[-1])),
        ToJoints(np.array(guard.cell.drop_rad)),
    ]
    rest = guard.rehearse(transit.path_rad[-1], goals, Purpose.PICK)
    return PickPlan(guard.clock.now_s(), base_T_tool, transit, *rest)
