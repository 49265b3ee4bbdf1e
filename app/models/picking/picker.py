"""Takes the operator's intents and runs one job at a time, a step for each tick."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from app.models.crops import Crop
from app.models.errors import PickDeskError, RefusedError
from app.models.perception.types import Observation, Track
from app.models.picking.attempt import TRIES, Attempt
from app.models.picking.guard import MotionGuard, Purpose
from app.models.picking.mover import Mover, Step, Steps, Trail
from app.models.picking.policies import POLICIES, Moment
from app.models.picking.sight import LOST_S, Sight, is_same_fruit
from app.models.picking.types import OUTCOME_NAMES, Action, Outcome, Phase, PickerStatus, PickResult
from app.models.text import tr

FAILURES_IN_A_ROW = 3


@dataclass(frozen=True, eq=False)
class Handover:
    """What no device can tell the next picker of the same arm."""

    basket_count: int
    gripping: bool
    attached: bool
    trail: Trail


class Picker:
    """One thread calls `tick` and `close`; any thread may call the rest. Stop is `guard.stop`."""

    def __init__(
        self,
        guard: MotionGuard,
        crop: Crop,
        on_result: Callable[[PickResult], object] = lambda result: None,
        policy: str = "predict",
        handover: Handover | None = None,
    ) -> None:
        self.guard = guard
        self.crop = crop
        self.policy = policy
        """A key of POLICIES. Like `crop`, it is read as each attempt starts."""
        self._on_result = on_result
        self._mover = Mover(guard)
        self._sight = Sight(guard.clock, guard.cell.canopy)
        self._requests: deque[tuple[Action, int]] = deque()
        self._job: Steps[None] | None = None
        self._job_stops = 0
        self._attempt: Attempt | None = None
        self._step = Step(Phase.IDLE)
        self._summary = ""
        self._chosen_id: int | None = None
        self._basket_count = handover.basket_count if handover else 0
        if handover and guard.real:  # A simulated arm starts again at home, with its jaws open.
            guard.gripping = handover.gripping
            self._mover.attached, self._mover.trail = handover.attached, handover.trail
        self._cycling = self._auto = False
        self.status = self._snapshot()

    def request(self, action: Action) -> None:
        """Taken up at the next tick, unless a Stop comes first. A refusal shows in the status."""
        self._requests.append((action, self.guard.stops))

    def choose(self, track_id: int | None) -> None:
        """The fruit that Pick takes next; None leaves it to the policy."""
        self._chosen_id = track_id

    def tick(self, observation: Observation | None = None) -> PickerStatus:
        """Call it with each new observation, and with None every 20 ms or so between them."""
        try:
            self._advance(observation)
        except BaseException:
            self.guard.stop(tr("The picker failed."))
            raise
        self.status = self._snapshot()
        return self.status

    def close(self) -> None:
        self.guard.stop(tr("The console was closed."))
        self.tick()

    @property
    def handover(self) -> Handover:
        return Handover(self._basket_count, self.guard.gripping, self._mover.attached, self._mover.trail)

    def _advance(self, observation: Observation | None) -> None:
        guard = self.guard
        if observation:
            self._sight.see(observation)
        if self._cycling and self._sight.age_s > LOST_S and not guard.latched:
            guard.stop(tr("The camera's frames stopped coming."))
        guard.poll()
        if self._mover.in_canopy() and self._step.phase not in (Phase.IDLE, Phase.OBSERVE, Phase.PLAN):
            self._mover.clear_s = guard.clock.now_s()
        if (seen := self._sight.observation) and seen.track(self._chosen_id) is None and not self._requests:
            self._chosen_id = None
        if self._job and guard.stops != self._job_stops:
            self._abandon(Outcome.STOPPED, guard.latched or tr("Stop was pressed."))
        try:
            while self._requests:
                action, stops = self._requests.popleft()
                if stops == guard.stops or action in (Action.DISABLE, Action.EMPTY_BASKET):
                    self._take_up(action, stops)
        except PickDeskError as error:
            self._step = Step(self._step.phase, str(error))
        if self._job is None:
            return
        try:
            self._step = next(self._job)
        except StopIteration:
            self._job, self._cycling, self._auto = None, False, False
        except PickDeskError as error:
            self._abandon(Outcome.STOPPED if guard.latched else Outcome.REFUSED, guard.latched or str(error))
        else:
            if self._attempt:
                self._attempt.record(self._step)

    def _take_up(self, action: Action, stops: int) -> None:
        if reason := self._refusal(action):
            self._step = Step(self._step.phase, reason)
            return
        match action:
            case Action.PICK | Action.AUTO:
                self._cycling, self._auto = True, action is Action.AUTO
                self._start(self._harvest() if self._auto else self._pick_one(), stops)
            case Action.END_AUTO:
                self._auto = False
                if self._attempt and self._attempt.plan is None:  # Still watching: nothing to finish.
                    self._attempt = None
                    self._abandon(Outcome.SKIPPED, "")
            case Action.HOME:
                self._start(self._mover.go_home(), stops)
            case Action.BACK_OUT:
                self._start(self._mover.back_out(), stops)
            case Action.OPEN_GRIPPER:
                self._start(self._mover.release(Step(Phase.DROP)), stops)
            case Action.EMPTY_BASKET:
                self._basket_count = 0
            case Action.RESET:
                self.guard.reset(stops)
                self._step = Step(Phase.IDLE)
            case Action.ENABLE | Action.DISABLE:
                self.guard.enable(action is Action.ENABLE)

    def _start(self, steps: Iterator[Step], stops: int) -> None:
        def job() -> Steps[None]:
            self._summary = ""
            with self.guard.reservation():
                yield from steps
            self._step = Step(Phase.IDLE, self._summary)

        self._job, self._job_stops = job(), stops

    def _abandon(self, outcome: Outcome, reason: str) -> None:
        if self._job:
            self._job.close()
        self._job, self._cycling, self._auto = None, False, False
        self._step = Step(Phase.IDLE, "" if self.guard.latched else reason)
        if self._attempt:
            self._report(self._attempt.result(outcome, reason))

    def _pick_one(self) -> Iterator[Step]:
        observation = self._sight.observation
        chosen = observation.track(self._chosen_id) if observation else None
        yield from self._get_ready()
        result = yield from self._try(lambda track: TRIES * (chosen is None or is_same_fruit(track, chosen)))
        self._report(result)
        self._summary = result.reason or tr(OUTCOME_NAMES[result.outcome])
        if result.outcome.in_basket:
            self._chosen_id = None
        if result.aim_m is not None:
            yield from self._mover.go_home(Purpose.PICK)

    def _harvest(self) -> Iterator[Step]:
        tried: list[Track] = []
        failures = 0
        while self._auto:
            yield from self._get_ready()
            result = yield from self._try(lambda track: TRIES - sum(is_same_fruit(track, t) for t in tried))
            if result.outcome is Outcome.REFUSED and result.aim_m is None:
                self._attempt = None  # Finding nothing to try is how Auto ends, not an attempt.
                self._summary = tr("Auto has finished. {reason}", reason=result.reason)
                break
            self._report(result)
            dry = result.outcome is Outcome.DRY_RUN
            if result.track and result.outcome not in (Outcome.PICKED, Outcome.SEEN_GONE):
                tried.extend([result.track] * (TRIES if dry else 1))
            failures = 0 if dry or result.outcome.in_basket else failures + 1
            if failures >= FAILURES_IN_A_ROW:
                self._summary = tr("Auto halted: three picks in a row failed. {reason}", reason=result.reason)
                break
            if reason := self._basket_refusal():
                self._summary = reason
                break
        self._auto = False
        yield from self._mover.go_home(Purpose.PICK)

    def _get_ready(self) -> Iterator[Step]:
        if self.guard.holds_fruit():
            self.guard.gripping, self._mover.attached = True, self._mover.in_canopy()
            raise RefusedError(tr("The gripper is closed. Press Open gripper first."))
        if self.guard.cell.mount == "wrist":
            yield from self._mover.go_home(Purpose.PICK)
        else:
            yield from self._mover.back_out(Purpose.PICK)

    def _try(self, tries_left: Callable[[Track], int]) -> Steps[PickResult]:
        self._attempt = attempt = Attempt(self._mover, self._sight, self.crop, self.policy, tries_left)
        yield from attempt.run()
        return attempt.result(Outcome.REFUSED, "")

    def _report(self, result: PickResult) -> None:
        self._attempt = None
        self._basket_count += result.outcome.in_basket
        self._on_result(result)

    def _refusal(self, action: Action) -> str | None:
        guard, mover = self.guard, self._mover
        match action:
            case Action.RESET:
                return None if guard.latched else tr("Nothing is stopped.")
            case Action.ENABLE:
                return tr("The arm is enabled.") if guard.enabled else guard.latched and guard.power_refusal()
            case Action.DISABLE:
                return None if guard.enabled else tr("The arm is not enabled.")
            case Action.END_AUTO:
                return None if self._auto else tr("Auto is not running.")
            case Action.EMPTY_BASKET:
                return None
        picks = action in (Action.PICK, Action.AUTO)
        if action is Action.OPEN_GRIPPER:
            reason = guard.power_refusal()
        else:
            reason = guard.refusal(Purpose.PICK if picks else Purpose.RETURN)
        if reason or self._job or guard.busy:
            return reason or tr("The arm is busy.")
        if action is Action.OPEN_GRIPPER:
            return None
        if mover.attached:
            return tr("The gripper may hold fruit that is still on the tree. Press Open gripper first.")
        if action is Action.BACK_OUT:
            return None if mover.needs_backing_out() else tr("The tool is not in the canopy.")
        if "home" in guard.cell.untaught or (picks and guard.cell.untaught):
            return tr("Teach the home and drop poses in Rig settings first.")
        if not picks:
            return None
        if guard.gripping:
            return tr("The gripper is closed. Press Open gripper first.")
        return self._basket_refusal() or self._sight.refusal() or self._target_refusal(action)

    def _basket_refusal(self) -> str | None:
        full = self._basket_count >= self.guard.cell.basket_capacity
        return tr("The basket is full. Empty it to go on.") if full else None

    def _target_refusal(self, action: Action) -> str | None:
        if action is Action.PICK and (chosen_id := self._chosen_id) is not None and self._sight.observation:
            return self._sight.track_refusal(self._sight.observation.track(chosen_id))
        # The arm itself may be hiding the fruit, and a pick starts by taking it away.
        tracks = self._sight.observation.tracks if self._sight.observation else ()
        if not all(map(self._sight.track_refusal, tracks)) or self._mover.needs_backing_out():
            return None
        return tr("No fruit is within reach.")

    def _next_target(self) -> Track | None:
        if (observation := self._sight.observation) is None:
            return None
        targets = self._sight.plainest(self._sight.targets())
        moment = Moment(self.guard.clock.now_s(), self._mover.clear_s, self.crop.clearance_m)
        return observation.track(self._chosen_id) or POLICIES[self.policy].soonest(targets, moment)[0]

    def _snapshot(self) -> PickerStatus:
        guard, attempt, latched = self.guard, self._attempt, self.guard.latched
        target = attempt.target if attempt else self._next_target()
        return PickerStatus(
            phase=Phase.STOPPED if latched else self._step.phase,
            message=(latched and guard.power_refusal()) or self._step.message,
            unavailable={action: reason for action in Action if (reason := self._refusal(action))},
            auto=self._auto,
            target_id=target.id if target else None,
            chosen_id=self._chosen_id,
            plan=attempt.plan if attempt else None,
            basket_count=self._basket_count,
            basket_capacity=guard.cell.basket_capacity,
            gripper_closed=guard.gripping,
            joints_rad=guard.state.joints_rad if guard.state else None,
            latched=latched,
            enabled=guard.enabled,
        )
