"""Stop, Reset, faults and lost links, thrown at every phase of a pick on a real arm."""

import numpy as np
import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from app.models.picking.cell import Region, Speeds
from app.models.picking.types import Action, Phase

PHASES = [Phase.OBSERVE, Phase.PLAN, Phase.APPROACH, Phase.GRIP, Phase.CUT, Phase.RETREAT, Phase.DROP]
TROUBLES = ["stop", "disable", "fault", "arm link", "gripper link", "camera"]
# Tight enough that some ways in are refused.
FENCE = Region(low_m=(-0.6, -0.5, 0.02), high_m=(1.1, 0.3, 1.3))
BRAKING_TICKS = 3


class Console(RuleBasedStateMachine):
    """Keeps its own account of the latch, so that the guard is not its own judge."""

    def __init__(self, make_bench, first_phase):
        super().__init__()
        self.bench = make_bench(real=True, fence=FENCE, speeds=Speeds(real_pick_m_s=0.5))
        self.bench.guard.why_uncalibrated = None
        self.first_phase = first_phase
        self.stopped = self.cutter_on = False
        self.ticks_stopped = self.commands_seen = 0

    @initialize(trouble=st.sampled_from(TROUBLES))
    def start(self, trouble):
        assert self.pick_until(self.first_phase)
        self.trouble(trouble)

    @rule(phase=st.sampled_from(PHASES), ticks=st.integers(0, 12), trouble=st.sampled_from(TROUBLES))
    def interrupt_a_pick(self, phase, ticks, trouble):
        self.pick_until(phase)
        self.wait(ticks)
        self.trouble(trouble)

    def pick_until(self, phase):
        self.mend()
        for action in (Action.RESET, Action.ENABLE, Action.OPEN_GRIPPER):
            self.press(action, 1)
        self.wait(10)
        self.press(Action.AUTO, 1)
        for _ in range(250):
            if self.bench.picker.status.phase in (phase, Phase.IDLE):
                break
            self.wait(1)
        return self.bench.picker.status.phase is phase

    @rule(trouble=st.sampled_from(TROUBLES))
    def trouble(self, trouble):
        bench = self.bench
        match trouble:
            case "stop":
                bench.guard.stop()
            case "disable":
                bench.guard.enable(False)
            case "fault":
                bench.arm.fail("Protective stop.")
            case "arm link":
                bench.arm_link.up = False
            case "gripper link":
                bench.gripper_link.up = False
            case "camera":
                bench.camera_up = False
        self.stopped |= trouble in ("stop", "fault", "arm link")
        self.wait(BRAKING_TICKS + 2)

    @rule()
    def mend(self):
        self.bench.arm_link.up = self.bench.gripper_link.up = self.bench.camera_up = True
        self.wait(BRAKING_TICKS + 2)

    @rule(action=st.sampled_from(Action), ticks=st.integers(1, 40))
    def press(self, action, ticks):
        self.bench.picker.request(action)
        if action is Action.RESET:
            before = len(self.bench.sent("move_joints", "move_line", "grip", "release"))
            was_stopped, self.stopped = self.stopped, bool(self.bench.tick().latched)
            if was_stopped:
                assert len(self.bench.sent("move_joints", "move_line", "grip", "release")) == before
        self.wait(ticks)

    def wait(self, ticks):
        bench = self.bench
        for _ in range(ticks):
            joints_rad, enabled = bench.joints_rad, bench.guard.enabled
            status = bench.tick()
            assert status.latched or not self.stopped
            for name, *arguments in bench.log[self.commands_seen :]:
                if name == "set_cutter":
                    (self.cutter_on,) = arguments
                if name not in ("stop", "recover") and (name != "set_cutter" or self.cutter_on):
                    assert enabled and not self.stopped, name
            self.stopped, self.commands_seen = bool(status.latched), len(bench.log)
            # A Stop cannot cross a cut link; there the controller's watchdog takes over.
            self.ticks_stopped = (self.ticks_stopped + 1) * (self.stopped and bench.arm_link.up)
            if self.ticks_stopped > BRAKING_TICKS + 1:
                assert (bench.joints_rad == joints_rad).all()
                assert not (self.cutter_on and bench.gripper_link.up)
            if self.cutter_on and not self.stopped:
                assert min(np.linalg.norm(bench.tool_m - f.rest_m) for f in bench.world.plant.fruit) < 0.02
            body = bench.guard.checker.body
            links = body.capsule_links >= 2
            ends_m = body.capsules(bench.joints_rad)[links]
            assert (FENCE.distance_m(ends_m) + body.capsule_radii_m[links, None] < 0).all()


@pytest.mark.parametrize("phase", PHASES)
def test_the_arm_never_moves_while_latched_or_leaves_the_fence(make_bench, phase):
    machine = seed(PHASES.index(phase))(lambda: Console(make_bench, phase))
    run_state_machine_as_test(machine, settings=settings(max_examples=3, stateful_step_count=6))
