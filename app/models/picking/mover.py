"""The steps that jobs are made of. Each is a generator that yields what it is doing until it is done."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np

from app.models.arrays import Array
from app.models.errors import RefusedError
from app.models.picking.guard import MotionGuard, Purpose
from app.models.picking.moves import ARRIVED_RAD, AlongLine, Goal, Move, ToJoints
from app.models.picking.planner import standoff
from app.models.picking.types import Phase
from app.models.text import tr

ON_TRAIL_RAD = 0.01
Result = TypeVar("Result")
Trail: TypeAlias = list[tuple[Move, Goal]]
"""Each move of the way in, with the goal that leads out of it."""


@dataclass(frozen=True)
class Step:
    phase: Phase
    message: str = ""


Steps: TypeAlias = Generator[Step, None, Result]


class Mover:
    """Remembers what outlasts a Stop: the way the tool came, and whether the fruit was cut."""

    def __init__(self, guard: MotionGuard) -> None:
        self.guard = guard
        self.attached = False
        """The jaws may be closed on fruit that is still on the tree."""
        self.clear_s = guard.clock.now_s()
        """When the tool was last inside the canopy."""
        self.trail: Trail = []

    @property
    def joints_rad(self) -> Array:
        if self.guard.state is None:
            raise RefusedError(tr("The arm does not answer."))
        return self.guard.state.joints_rad

    def in_canopy(self) -> bool:
        state = self.guard.state
        if state is None:
            return False
        tool_m = (state.base_T_flange @ self.guard.checker.flange_T_tool)[:3, 3]
        return self.guard.cell.canopy.contains(tool_m)

    def is_at(self, joints_rad: tuple[float, ...]) -> bool:
        return bool(np.abs(self.joints_rad - joints_rad).max() <= ARRIVED_RAD)

    def travel(self, goals: list[Goal], purpose: Purpose, step: Step) -> Iterator[Step]:
        self.guard.move(goals, purpose, reserved=True)
        while self.guard.busy:
            yield step

    def advance(self, move: Move, step: Step) -> Iterator[Step]:
        """Go further in, remembering the way back."""
        start_rad = move.path_rad[0]
        if isinstance(move.goal, ToJoints):
            self.trail.append((move, ToJoints(start_rad)))
        else:
            self.trail.append((move, AlongLine(self.guard.checker.kinematics.forward(start_rad))))
        yield from self.travel([move.goal], Purpose.PICK, step)

    def leave(self, move: Move, step: Step) -> Iterator[Step]:
        """Go out by a checked way of its own, which is then the way out until it ends."""
        self.trail = [(move, move.goal)]
        yield from self.travel([move.goal], Purpose.PICK, step)
        self.trail = []

    def pause(self, duration_s: float, step: Step) -> Iterator[Step]:
        until_s = self.guard.clock.now_s() + duration_s
        while self.guard.clock.now_s() < until_s:
            yield step

    def grip(self) -> Iterator[Step]:
        self.attached = True  # First, because a command that gets no reply may have been carried out.
        self.guard.grip()
        yield from self.pause(self.guard.cell.tool.close_s, Step(Phase.GRIP))

    def cut(self, target_m: Array) -> Iterator[Step]:
        self.guard.cut(target_m)
        while self.guard.cutting:
            yield Step(Phase.CUT)
        self.attached = False

    def release(self, step: Step) -> Iterator[Step]:
        self.guard.release()
        self.attached = False
        yield from self.pause(self.guard.cell.tool.open_s, step)

    def needs_backing_out(self) -> bool:
        return self.guard.state is not None and (bool(self._way_back()) or self._is_stranded())

    def back_out(self, purpose: Purpose = Purpose.RETURN) -> Iterator[Step]:
        """Retrace the way in. With none on record, as after a restart, draw back along the tool's axis."""
        goals = self._way_back()
        if not goals and self._is_stranded():
            goals = [self._straight_back(purpose)]
            if not self.guard.gripping:  # An earlier run may have left the jaws closed on the tree.
                yield from self.release(Step(Phase.BACK_OUT))
        yield from self.travel(goals, purpose, Step(Phase.BACK_OUT))
        self.trail = []

    def go_home(self, purpose: Purpose = Purpose.RETURN) -> Iterator[Step]:
        yield from self.back_out(purpose)
        yield from self.travel([ToJoints(np.array(self.guard.cell.home_rad))], purpose, Step(Phase.HOME))

    def _is_stranded(self) -> bool:
        cell = self.guard.cell
        return self.in_canopy() and not self.is_at(cell.home_rad) and not self.is_at(cell.drop_rad)

    def _way_back(self) -> list[Goal]:
        passed = [i for i, (move, _) in enumerate(self.trail) if move.passes(self.joints_rad, ON_TRAIL_RAD)]
        return [back for _, back in self.trail[passed[-1] :: -1]] if passed else []

    def _straight_back(self, purpose: Purpose) -> Goal:
        """Out of the canopy if the arm can go that far, and else as far as it can."""
        base_T_tool = self.guard.checker.base_T_tool(self.joints_rad)
        furthest = None
        for distance_m in np.arange(0.05, 0.6, 0.05):
            goal = AlongLine(standoff(self.guard, base_T_tool, float(distance_m)))
            try:
                (move,) = self.guard.rehearse(self.joints_rad, [goal], purpose)
            except RefusedError:
                if distance_m <= self.guard.cell.standoff_m + 1e-9:
                    raise RefusedError(tr("The tool cannot draw straight back. Jog it clear.")) from None
                break
            furthest = goal
            if not self.guard.cell.canopy.contains(move.tool_path_m[-1]):
                break
        assert furthest is not None
        return furthest
