"""What the guard allows a real arm to do."""

import numpy as np
import pytest

from app.models.errors import RefusedError
from app.models.picking.cell import Region, Speeds
from app.models.picking.guard import Purpose
from app.models.picking.jog import Jog
from app.models.picking.moves import ToJoints
from app.models.picking.types import Action, Outcome, Phase

MOVES = "move_joints", "move_line"


@pytest.fixture
def real(make_bench):
    bench = make_bench(real=True)
    bench.guard.enable()
    return bench


def to_basket(bench, purpose=Purpose.MANUAL):
    bench.guard.move([ToJoints(np.array(bench.cell.drop_rad))], purpose)


def top_speed_m_s(bench, times_s):
    """Of any part of the arm, as it really moved."""
    spheres_m = bench.guard.checker.body.spheres([bench.arm.joints_at(time_s) for time_s in times_s])
    return (np.linalg.norm(np.diff(spheres_m, axis=0), axis=2) / np.diff(times_s)[:, None]).max()


def test_a_real_arm_needs_enable_then_a_fence_then_for_picks_a_calibration(make_bench):
    bench = make_bench(real=True, fence=None)
    with pytest.raises(RefusedError, match="Enable"):
        to_basket(bench)
    assert "Enable" in bench.press(Action.OPEN_GRIPPER).message
    bench.press(Action.ENABLE)
    with pytest.raises(RefusedError, match="fence"):
        bench.guard.jog(Jog("base", 2, 1))
    assert "fence" in bench.press(Action.HOME).message
    assert bench.log == []

    bench = make_bench(real=True)
    bench.press(Action.ENABLE)
    assert "calibration" in bench.press(Action.PICK).message
    bench.guard.why_uncalibrated = "The camera was knocked."
    assert "was knocked" in bench.tick().unavailable[Action.PICK]
    with pytest.raises(RefusedError, match="calibration"):
        to_basket(bench, Purpose.PICK)
    assert bench.log == []
    to_basket(bench)
    assert bench.sent(*MOVES)


def test_the_arm_goes_to_no_pose_that_has_not_been_taught(make_bench):
    bench = make_bench(untaught=("home", "drop"))
    assert "Teach" in bench.press(Action.HOME).message
    bench.cell = bench.cell.taught("home", bench.joints_rad)
    bench.restart()
    unavailable = bench.tick().unavailable
    assert Action.HOME not in unavailable and "Teach" in unavailable[Action.PICK]


@pytest.mark.parametrize(
    ("real", "purpose", "speeds", "limit_m_s"),
    [
        (True, Purpose.MANUAL, Speeds(), 0.1),
        (True, Purpose.RETURN, Speeds(), 0.1),
        (True, Purpose.PICK, Speeds(), 0.25),
        (True, Purpose.PICK, Speeds(real_pick_m_s=0.4), 0.4),
        (False, Purpose.PICK, Speeds(), 0.5),
    ],
)
def test_no_part_of_the_arm_passes_its_speed(make_bench, real, purpose, speeds, limit_m_s):
    bench = make_bench(real=real, speeds=speeds)
    bench.guard.enable()
    bench.guard.why_uncalibrated = None
    to_basket(bench, purpose)
    assert 0.8 < top_speed_m_s(bench, bench.clock.now_s() + np.arange(0, 5, 0.05)) / limit_m_s <= 1.001


@pytest.mark.parametrize("trouble", ["fault", "link"])
def test_a_fault_or_a_lost_link_latches_and_clears_enable(real, trouble):
    to_basket(real)
    real.tick(5)
    if trouble == "fault":
        real.arm.fail("Protective stop.")
    else:
        real.arm_link.up = False
    assert real.tick().phase is Phase.STOPPED
    real.arm_link.up = True
    assert real.tick(5).phase is Phase.STOPPED
    assert not real.arm.state().moving
    status = real.press(Action.RESET)
    assert (status.latched, status.enabled) == (None, False)
    assert len(real.sent(*MOVES)) == 1


def test_reset_ends_the_hand_guiding_that_a_fault_left_on(real):
    real.guard.hand_guide(True)
    assert real.guard.in_use
    real.arm.fail("Protective stop.")
    real.tick()
    assert not real.guard.in_use  # Or Power on and Reconnect would stay off.
    assert real.press(Action.RESET).latched is None
    assert not real.arm.hand_guided


def test_a_reset_that_fails_names_the_fault_that_remains(real):
    real.guard.stop()
    real.arm.fail("The emergency stop is pressed.")
    real.arm.recover = lambda: None
    assert "emergency stop" in real.press(Action.RESET).latched


def test_a_stop_that_overtakes_a_move_still_stops_it(real, monkeypatch):
    send = real.arm.move_joints
    monkeypatch.setattr(real.arm, "move_joints", lambda *move: (real.guard.stop(), send(*move)))
    to_basket(real)
    real.clock.sleep(1)
    assert real.joints_rad == pytest.approx(real.cell.home_rad)


def test_a_reset_asked_for_before_a_second_stop_does_not_clear_it(bench):
    bench.guard.stop()
    bench.picker.request(Action.RESET)
    bench.picker.request(Action.PICK)
    bench.guard.stop()
    assert bench.tick(3).phase is Phase.STOPPED


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [(lambda arm: arm.stop(), "short of its goal"), (lambda arm: arm.place(np.zeros(6)), "left the path")],
)
def test_a_move_that_goes_wrong_latches_and_is_not_sent_again(real, mishap, reason):
    to_basket(real)
    real.tick(10)
    mishap(real.arm)
    assert reason in real.tick(10).latched
    assert len(real.sent(*MOVES)) == 1


def test_a_jog_runs_only_while_it_is_held(real):
    start_m = real.tool_m
    for _ in range(5):
        real.guard.jog(Jog("base", 1, 1))
        real.tick(3)
    real.tick(15)
    assert not real.guard.busy and not real.guard.latched
    x_m, y_m, z_m = real.tool_m - start_m
    assert 0.03 < y_m < 0.08 and np.hypot(x_m, z_m) < 1e-4


def test_an_arm_outside_its_fence_may_be_jogged_back_but_no_further_out(make_bench):
    bench = make_bench(fence=Region(low_m=(-1, -1, 0), high_m=(0.6, 1, 2)))
    with pytest.raises(RefusedError, match="fence"):
        bench.guard.jog(Jog("base", 0, 1))
    bench.guard.jog(Jog("base", 0, -1))
    assert bench.guard.busy


def test_the_cutter_fires_only_with_the_jaws_closed_on_the_target(bench):
    with pytest.raises(RefusedError, match="only at the target"):
        bench.guard.cut(bench.tool_m)
    bench.guard.grip()
    with pytest.raises(RefusedError, match="only at the target"):
        bench.guard.cut(bench.tool_m + (0, 0, 0.01))
    assert not bench.sent("set_cutter")
    bench.guard.cut(bench.tool_m)
    with pytest.raises(RefusedError, match="busy"):
        to_basket(bench)
    bench.tick(8)
    assert bench.sent("set_cutter") == [("set_cutter", True), ("set_cutter", False)]


def test_a_wiring_test_closes_the_jaws_with_enable_alone_but_never_cuts(real):
    real.guard.test_grip()
    with pytest.raises(RefusedError, match="calibration"):
        real.guard.cut(real.tool_m)
    assert real.log == [("grip",)]


def test_nothing_else_moves_the_arm_during_a_pick(bench):
    bench.press_until(Action.PICK, Phase.CUT)
    bench.until(lambda status: status.phase is Phase.DROP)
    bench.until(lambda status: not status.gripper_closed)
    with pytest.raises(RefusedError, match="busy"):
        bench.guard.test_grip()
    with pytest.raises(RefusedError, match="busy"):
        to_basket(bench)


def test_a_dry_run_stops_short_even_if_it_is_switched_off_on_the_way(bench):
    bench.guard.dry_run = True
    bench.press_until(Action.PICK, Phase.APPROACH)
    bench.guard.dry_run = False
    bench.until(lambda status: status.phase is Phase.IDLE)
    (result,) = bench.results
    assert result.outcome is Outcome.DRY_RUN
    nearest_m = np.linalg.norm(result.tool_path_m - result.aim_m, axis=1).min()
    assert nearest_m == pytest.approx(bench.cell.standoff_m, abs=0.02)
    assert not bench.sent("grip", "set_cutter") and len(bench.fruit) == 2
