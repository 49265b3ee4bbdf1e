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

FEW_LEAVES_M2 = 15e-4


def plan_pick(
    guard: MotionGuard, start_rad: Array, aim_m: Array, facings: Iterable[Array], obstacles: Obstacles
) -> PickPlan:
    """The first way in that is all but free of leaves, or else the freest. Raises RefusedError."""
    options, refusals = [], []
    for facing in facings:
        base_T_tool = transform(facing, aim_m)
        try:
            standoff_rad = guard.checker.kinematics.inverse(standoff(guard, base_T_tool), guard.cell.home_rad)
            plan = _plan(guard, start_rad, ToJoints(standoff_rad), base_T_tool)
            options.append((obstacles.foliage_m2([plan.transit, plan.entry, plan.carry]), plan))
        except RefusedError as error:
            refusals.append(error)
            continue
        if options[-1][0] <= FEW_LEAVES_M2:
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
    return base_T_tool @ transform(np.eye(3), (0, 0, -back_m)) @ invert(guard.checker.flange_T_tool)


def _plan(guard: MotionGuard, start_rad: Array, line_up: Goal, base_T_tool: Transform) -> PickPlan:
    (transit,) = guard.rehearse(start_rad, [line_up], Purpose.PICK)
    goals: list[Goal] = [
        AlongLine(standoff(guard, base_T_tool, 0.0)),
        AlongLine(guard.checker.kinematics.forward(transit.path_rad[-1])),
        ToJoints(np.array(guard.cell.drop_rad)),
    ]
    rest = guard.rehearse(transit.path_rad[-1], goals, Purpose.PICK)
    return PickPlan(guard.clock.now_s(), base_T_tool, transit, *rest)
