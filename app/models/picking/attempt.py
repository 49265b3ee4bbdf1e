"""One pick: observe, plan, approach, grip, cut, retreat, drop."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.errors import RefusedError
from app.models.perception.types import Observation, Track
from app.models.picking.grasps import GRASPS, radius_m
from app.models.picking.guard import Purpose
from app.models.picking.mover import Mover, Step, Steps
from app.models.picking.obstacles import Obstacles
from app.models.picking.planner import aim_again, plan_pick
from app.models.picking.policies import POLICIES, Moment, Visit
from app.models.picking.sight import Sight
from app.models.picking.types import Outcome, Phase, PickPlan, PickResult
from app.models.text import tr

TRIES = 2
PATIENCE_S = 30.0
"""How long it watches for any fruit to calm down."""
WAIT_BESIDE_S = 8.0
WAIT_ROUND_S = 4.0
SETTLE_S = 2.0
"""A cut has no millimetre to spare, so the last of the swing is left to die after it first seems to fit."""
GIVE_UP_S = 3.0
"""How long it goes on when no fruit is in view, or every way in is refused."""
REPLAN_S = 0.4
LOOK_S = 1.0
LINED_UP_M = 0.007
MOST_SLANT_M = 0.012
"""How far aside of the waiting tool an aim may be, for it to go in without lining up again."""
MOST_TURN_BESIDE_RAD = 1.0
COMMAND_LAG_S = 0.04
"""About what the last checks, and seeing that the tool has arrived, add to the way in."""


class Attempt:
    """`run` is the state machine; `record` is told of each step, and `result` sums it all up."""

    def __init__(
        self, mover: Mover, sight: Sight, crop: Crop, policy: str, tries_left: Callable[[Track], int]
    ) -> None:
        """Only fruit with tries left is a target."""
        self._tries_left = tries_left
        self._mover, self._guard, self._sight, self._crop = mover, mover.guard, sight, crop
        self._policy_name, self._policy = policy, POLICIES[policy]
        self._started_s = self._now_s()
        self._times_s: list[float] = []
        self._phases: list[Phase] = []
        self._joints_rad: list[Array] = []
        self._seen: Observation | None = None
        self.target: Track | None = None
        self.plan: PickPlan | None = None
        self.outcome: Outcome | None = None
        self.reason = ""

    def run(self) -> Iterator[Step]:
        """Sets `outcome` as soon as it is known, and leaves the tool outside the canopy."""
        dry_run = self._guard.dry_run
        plan = yield from self._observe()
        if plan is None:
            return
        self._guard.release()  # After a restart, nothing says that the jaws are open.
        yield from self._mover.advance(plan.transit, Step(Phase.APPROACH))
        plan = yield from self._wait_beside(plan)
        if plan and (dry_run or self._guard.dry_run):
            self._end(Outcome.DRY_RUN, tr("Dry run: the tool stopped short of the fruit."))
        elif plan:
            yield from self._take(plan)
        yield from self._mover.back_out(Purpose.PICK)

    def record(self, step: Step) -> None:
        if self._guard.state is not None:
            self._times_s.append(self._now_s())
            self._phases.append(step.phase)
            self._joints_rad.append(self._guard.state.joints_rad)

    def result(self, otherwise: Outcome, reason: str) -> PickResult:
        """`otherwise` and `reason` stand if it was cut short before its own outcome was known."""
        timings_s: dict[Phase, float] = defaultdict(float)
        for phase, duration_s in zip(self._phases, np.diff([*self._times_s, self._now_s()]), strict=True):
            timings_s[phase] += float(duration_s)
        joints_rad = np.array(self._joints_rad).reshape(-1, 6)
        return PickResult(
            outcome=self.outcome or otherwise,
            reason=self.reason if self.outcome else reason,
            crop=self._crop.name,
            policy=self._policy_name,
            started_s=self._started_s,
            timings_s=dict(timings_s),
            times_s=np.array(self._times_s),
            joints_rad=joints_rad,
            tool_path_m=self._guard.checker.base_T_tool(joints_rad)[:, :3, 3],
            track=self.target,
            frame=self._seen.frame if self._seen else None,
            aim_m=self.plan.aim_m if self.plan else None,
        )

    def _observe(self) -> Steps[PickPlan | None]:
        refused_s: dict[int, float] = {}
        refusal = tr("No fruit that is still to be tried is within reach.")
        hopeful_s, message = self._started_s, ""
        while True:
            yield Step(Phase.OBSERVE, message)
            now_s = self._now_s()
            targets = [track for track in self._sight.targets() if self._tries_left(track) > 0]
            untried = [track for track in targets if track.id not in refused_s]
            if untried:
                hopeful_s = now_s
            elif now_s - hopeful_s > GIVE_UP_S:
                self._end(Outcome.REFUSED, self._sight.refusal() or refusal)
                return None
            # A way that was refused is looked at again, as what blocked it may have swung aside.
            again = [track for track in targets if now_s - refused_s.get(track.id, inf) >= REPLAN_S]
            best, wait_s = self._policy.soonest(self._sight.plainest(untried) + again, self._moment())
            if best:
                self._aim_at(best)
            if now_s - self._started_s > PATIENCE_S:
                self._end(Outcome.SKIPPED, self._too_windy())
                return None
            message = refusal if refused_s and not best else self._waiting(wait_s)
            if best and wait_s <= 0:
                try:
                    self.plan = self._new_plan(best)
                except RefusedError as error:
                    refused_s[best.id] = now_s
                    message = refusal = str(error)
                else:
                    yield Step(Phase.PLAN)
                    return self.plan

    def _new_plan(self, target: Track, most_turn_rad: float = inf) -> PickPlan:
        assert target.rest is not None
        aim_m, start_rad = target.rest.rest_m, self._mover.joints_rad
        ways_in = GRASPS[self._crop.grasp].ways_in(aim_m, self._sight.shape_m(target))
        return plan_pick(self._guard, start_rad, aim_m, ways_in, self._obstacles(target), most_turn_rad)

    def _plan_again(self, plan: PickPlan, target: Track, aim_m: Array, aside_m: float) -> PickPlan:
        """The same way in to a newer aim or, if the plant has settled across that way, another."""
        try:
            plan = aim_again(self._guard, self._mover.joints_rad, plan, aim_m, aside_m)
            self._obstacles(target).cost_m2(plan)
        except RefusedError as blocked:
            try:
                return self._new_plan(target, MOST_TURN_BESIDE_RAD)
            except RefusedError:
                raise blocked from None
        return plan

    def _wait_beside(self, plan: PickPlan) -> Steps[PickPlan | None]:
        """Returns a plan whose entry starts here and now, checked against the newest frame."""
        arrived_s = hopeful_s = self._now_s()
        fitted_s = inf
        while self._now_s() < max(arrived_s + WAIT_BESIDE_S, self._started_s + PATIENCE_S):
            try:
                target = self._follow()
                assert target.rest is not None
                aim_m = self._policy.aim(target, target.rest, self._moment(), self._visit(plan, arrived_s))
                if aim_m is not None and self._crop.cut_tolerance_m:
                    fitted_s = min(fitted_s, self._now_s())
                    aim_m = aim_m if self._now_s() - fitted_s >= SETTLE_S else None
                # While it waits it keeps lined up with the rest point, so that it can go at once.
                wanted_m = target.rest.rest_m if aim_m is None else aim_m
                if aim_m is not None or np.linalg.norm(wanted_m - plan.aim_m) > LINED_UP_M:
                    aside_m = LINED_UP_M / 2 if aim_m is None else MOST_SLANT_M
                    self.plan = plan = self._plan_again(plan, target, wanted_m, aside_m)
                    if plan.transit.length > 0:
                        yield from self._mover.advance(plan.transit, Step(Phase.WAIT))
                    elif aim_m is not None:
                        return plan
                hopeful_s = self._now_s()
                yield Step(Phase.WAIT, self._waiting(target.rest.ready_at_s - hopeful_s))
            except RefusedError as error:
                if self._now_s() - hopeful_s > GIVE_UP_S:
                    self._end(Outcome.REFUSED, str(error))
                    return None
                yield from self._mover.pause(0.1, Step(Phase.WAIT, str(error)))
        self._end(Outcome.SKIPPED, self._too_windy())
        return None

    def _take(self, plan: PickPlan) -> Iterator[Step]:
        mover, guard = self._mover, self._guard
        yield from mover.advance(plan.entry, Step(Phase.APPROACH))
        yield from self._wait_round(plan)
        yield from mover.grip()
        if guard.holds_fruit() is False:
            self._end(Outcome.MISSED, tr("The gripper closed on nothing."))
            yield from mover.release(Step(Phase.RETREAT))
            return
        yield from mover.cut(plan.aim_m)
        yield from mover.travel([plan.retreat.goal], Purpose.PICK, Step(Phase.RETREAT))
        yield from mover.leave(plan.carry, Step(Phase.DROP))
        held = guard.holds_fruit()
        if held is False:
            self._end(Outcome.MISSED, tr("The fruit was lost on the way to the basket."))
        else:
            self._end(Outcome.PICKED if held else Outcome.UNVERIFIED, "")
        yield from mover.release(Step(Phase.DROP))
        if held is None:
            yield from self._look_back(plan.aim_m)

    def _wait_round(self, plan: PickPlan) -> Iterator[Step]:
        """A gust or a touch since the tool set off may have spoilt the moment. The next is seldom far."""
        arrived_s = self._now_s()
        for step in self._mover.pause(WAIT_ROUND_S, Step(Phase.WAIT, tr("Waiting for the moment to close."))):
            seen, visit = self._sight.follow(self.target), self._visit(plan, arrived_s, inside=True)
            if not (seen and seen.rest) or self._policy.may_close(
                seen.rest, self._moment(), visit, plan.aim_m
            ):
                return
            yield step

    def _look_back(self, place_m: Array) -> Iterator[Step]:
        """With no fruit-present input, see whether the fruit has gone. It may swing, so look a while."""
        if self._guard.cell.mount == "wrist":
            yield from self._mover.go_home(Purpose.PICK)
        votes = {}
        for step in self._mover.pause(LOOK_S, Step(Phase.DROP, tr("Checking that the fruit has gone."))):
            yield step
            if self._sight.observation:
                votes[self._sight.observation.frame.time_s] = self._sight.is_vacant(
                    place_m, self._crop.width_m / 2
                )
        vacant, taken = (list(votes.values()).count(vote) for vote in (True, False))
        if taken > len(votes) / 4:
            self._end(Outcome.MISSED, tr("The fruit is still on the tree."))
        elif vacant >= max(0.8 * len(votes), 3):
            self._end(Outcome.SEEN_GONE, "")

    def _follow(self) -> Track:
        target = self._sight.follow(self.target)
        if target is None:
            raise RefusedError(self._sight.refusal() or tr("The fruit is no longer in view."))
        self._aim_at(target)
        return target

    def _aim_at(self, target: Track) -> None:
        self.target, self._seen = target, self._sight.observation

    def _obstacles(self, target: Track) -> Obstacles:
        return Obstacles(self._sight, target, self._crop, self._guard.checker)

    def _visit(self, plan: PickPlan, arrived_s: float, *, inside: bool = False) -> Visit:
        assert self.target is not None
        tool, entry, now_s = self._guard.cell.tool, plan.entry, self._now_s()
        # The fingertips come near the fruit's skin a little before they draw level with its centre.
        alongside = min((tool.finger_reach_m + self._crop.width_m / 4) / entry.length, 1.0)
        before_s = np.linspace(entry.profile.time_s(alongside), 0, 0 if inside else 8, endpoint=False)
        inside_s = now_s if inside else now_s + entry.duration_s + COMMAND_LAG_S
        return Visit(
            times_s=inside_s
            + np.concatenate([-before_s - COMMAND_LAG_S / 2, np.linspace(0, tool.close_s, 10)]),
            to_go=np.array([*map(entry.profile.share, before_s), *[0.0] * 10]),
            start_m=entry.tool_path_m[0],
            way_in=plan.base_T_tool[:3, 2],
            side_m=self._crop.gripper_opening_m / 2 - radius_m(self.target, self._crop),
            waited_s=now_s - arrived_s,
            last_try=self._tries_left(self.target) < TRIES,
        )

    def _moment(self) -> Moment:
        return Moment(self._now_s(), self._mover.clear_s, self._crop.clearance_m)

    def _waiting(self, wait_s: float) -> str:
        if self.target is None or self.target.rest is None:
            return self._sight.refusal() or tr("Looking for fruit.")
        if wait_s < inf:
            return tr("Watching the fruit: about {seconds:.0f} s to go.", seconds=max(wait_s, 1))
        return tr("Waiting: the fruit swings {swing:.0f} mm.", swing=1000 * self.target.rest.swing_m)

    def _too_windy(self) -> str:
        return tr(
            "Too much wind: the fruit never settled within the gripper's {clearance:.0f} mm.",
            clearance=1000 * self._crop.clearance_m,
        )

    def _end(self, outcome: Outcome, reason: str) -> None:
        self.outcome, self.reason = outcome, reason

    def _now_s(self) -> float:
        return self._guard.clock.now_s()
