"""The pick cycle and its buttons."""

from itertools import groupby

import numpy as np
import pytest

from app.models.errors import DeviceError
from app.models.geometry import apply, invert
from app.models.picking.cell import Region
from app.models.picking.types import Action, Outcome, Phase

MOVES = "move_joints", "move_line"
CYCLE = [Phase.OBSERVE, Phase.PLAN, Phase.APPROACH, Phase.GRIP, Phase.CUT, Phase.RETREAT, Phase.DROP]


def paint(bench, place_m, size_m, bgr):
    """Put a square, facing the camera, into its picture."""
    frame = bench.observe().frame
    centre_m = apply(invert(frame.base_T_camera), place_m)
    (x, y), half = frame.intrinsics.project(centre_m), frame.intrinsics.fx * size_m / centre_m[2] / 2
    window = np.s_[max(round(y - half), 0) : round(y + half), max(round(x - half), 0) : round(x + half)]
    bench.depth_m[window], bench.bgr[window] = centre_m[2], bgr


@pytest.mark.parametrize("mount", ["fixed", "wrist"])
def test_pick_goes_through_every_phase_and_the_fruit_lands_in_the_basket(make_bench, mount):
    bench = make_bench(mount=mount)
    phases = [bench.press_until(Action.PICK, Phase.OBSERVE).phase]
    status = bench.until(lambda status: phases.append(status.phase) or status.phase is Phase.IDLE)
    assert [phase for phase, _ in groupby(p for p in phases if p in CYCLE)] == CYCLE
    assert bench.outcomes == [Outcome.PICKED]
    assert bench.world.basket_count == status.basket_count == 1
    assert bench.joints_rad == pytest.approx(bench.cell.home_rad)


@pytest.mark.parametrize("which", [0, 1])
def test_pick_takes_the_chosen_fruit(bench, which):
    chosen, other = bench.fruit[which], bench.fruit[1 - which]
    bench.picker.choose(chosen.id)
    assert bench.tick().target_id == chosen.id
    bench.press(Action.PICK)
    assert [fruit.id for fruit in bench.fruit] == [other.id]


@pytest.mark.parametrize("phase", [*CYCLE, Phase.HOME])
def test_stop_in_any_phase_holds_until_reset_which_moves_nothing_and_then_picking_goes_on(bench, phase):
    bench.press_until(Action.PICK, phase, ticks=0 if phase in CYCLE[:2] else 3)
    closed, before = bench.guard.gripping, len(bench.log)
    bench.guard.stop()
    assert bench.log[before:] == [("stop",), ("set_cutter", False)]
    assert bench.tick(5).phase is Phase.STOPPED
    stopped_rad = bench.joints_rad
    for action in (Action.PICK, Action.AUTO, Action.HOME, Action.BACK_OUT, Action.OPEN_GRIPPER):
        assert "Reset" in bench.press(action).unavailable[action]
    assert bench.press(Action.RESET).phase is Phase.IDLE
    assert bench.tick(10).gripper_closed == closed
    assert (bench.joints_rad == stopped_rad).all()
    assert set(bench.log[before:]) == {("stop",), ("set_cutter", False), ("recover",)}
    assert bench.outcomes == [Outcome.PICKED if phase is Phase.HOME else Outcome.STOPPED]

    bench.press(Action.OPEN_GRIPPER)
    bench.press(Action.PICK)
    assert bench.outcomes[-1] is Outcome.PICKED


def test_home_will_not_drag_a_fruit_that_is_still_on_the_tree_and_then_backs_out_the_way_it_came(bench):
    plan = bench.press_until(Action.PICK, Phase.APPROACH).plan
    bench.until(lambda status: status.phase is Phase.GRIP)
    bench.guard.stop()
    bench.press(Action.RESET)
    assert "Open gripper" in bench.press(Action.HOME).message
    bench.press(Action.OPEN_GRIPPER)
    way_out_m = []
    bench.press_until(Action.HOME, Phase.BACK_OUT)
    bench.until(lambda status: way_out_m.append(bench.tool_m) or status.phase is Phase.IDLE)
    assert np.linalg.norm(np.array(way_out_m)[:, None] - plan.way_in_m, axis=2).min(1).max() < 0.015
    assert bench.joints_rad == pytest.approx(bench.cell.home_rad)


def test_after_a_restart_in_the_canopy_the_tool_lets_go_and_draws_straight_back(bench):
    plan = bench.press_until(Action.PICK, Phase.GRIP).plan
    bench.restart()
    bench.tick(12)
    assert bench.world.holds_fruit()
    status = bench.press(Action.BACK_OUT)
    x_m, y_m, z_m = apply(invert(plan.base_T_tool), bench.tool_m)
    assert z_m < -0.1 and np.hypot(x_m, y_m) < 0.001
    assert [entry[0] for entry in bench.log[-2:]] == ["release", "move_line"]
    assert "not in the canopy" in status.unavailable[Action.BACK_OUT]


def test_fruit_found_in_the_jaws_after_a_restart_is_not_dragged_off_the_tree(bench):
    bench.press_until(Action.PICK, Phase.GRIP)
    bench.restart()
    bench.tick(12)
    assert "closed" in bench.press(Action.PICK).message
    assert "still on the tree" in bench.press(Action.HOME).message


def test_a_grip_that_got_no_reply_may_have_closed_on_the_fruit(bench):
    def grip():
        bench.world.grip()
        raise DeviceError("No reply.")

    bench.gripper.grip = grip
    assert bench.press(Action.PICK).latched
    assert "still on the tree" in bench.press(Action.RESET).unavailable[Action.HOME]


def test_a_real_arm_keeps_its_basket_its_fruit_and_its_way_out_when_the_rig_is_rebuilt(bench):
    def rebuild():
        bench.picker.close()
        bench.real = True
        bench.restart(bench.picker.handover)
        bench.guard.why_uncalibrated = None
        bench.tick(5)
        return bench.press(Action.ENABLE)

    bench.press(Action.PICK)
    bench.press_until(Action.PICK, Phase.GRIP)
    status = rebuild()
    assert (status.basket_count, status.gripper_closed) == (1, True)
    assert "still on the tree" in status.unavailable[Action.HOME]
    bench.press(Action.OPEN_GRIPPER)
    bench.press_until(Action.PICK, Phase.DROP, ticks=3)
    rebuild()
    bench.press(Action.BACK_OUT)
    assert bench.world.holds_fruit()
    assert bench.joints_rad == pytest.approx(bench.cell.drop_rad, abs=0.005)


def test_a_stale_frame_is_refused_and_a_lost_camera_latches_a_cycle(bench):
    bench.camera_up = False
    bench.tick(20)
    assert "stale" in bench.press(Action.PICK).message
    assert not bench.guard.latched and bench.log == []
    bench.camera_up = True
    bench.tick(15)
    bench.press_until(Action.AUTO, Phase.APPROACH)
    bench.camera_up = False
    assert "camera" in bench.tick(32).latched
    assert bench.outcomes == [Outcome.STOPPED] and not bench.sent("grip")


def test_the_tool_does_not_go_in_for_a_fruit_that_it_no_longer_sees(bench):
    bench.hidden.add(bench.press_until(Action.PICK, Phase.APPROACH).target_id)
    assert "no longer in view" in bench.until(lambda status: status.phase is Phase.IDLE).message
    assert not bench.sent("grip")
    assert bench.joints_rad == pytest.approx(bench.cell.home_rad)


def test_fruit_outside_the_picking_region_is_no_target(make_bench):
    bench = make_bench(canopy=Region(low_m=(0.66, 0.4, 0.76), high_m=(1.0, 0.55, 1.4)))
    assert "within reach" in bench.press(Action.AUTO).message
    bench.picker.choose(bench.fruit[0].id)
    assert "outside the picking region" in bench.press(Action.PICK).message


@pytest.mark.parametrize(
    ("size_m", "bgr", "reason"),
    [(0.2, (150, 170, 220), "solid"), (0.3, (40, 120, 50), "foliage"), (0.04, (40, 120, 50), "")],
)
def test_a_hand_or_a_green_wall_in_the_way_is_refused_but_a_leaf_is_not(make_bench, size_m, bgr, reason):
    bench = make_bench(fruit=1)
    paint(bench, bench.fruit[0].rest_m - (0.08, 0, 0.05), size_m, bgr)
    bench.press(Action.PICK)
    (result,) = bench.results
    assert reason in result.reason
    assert result.outcome is (Outcome.REFUSED if reason else Outcome.PICKED)
    assert bool(bench.sent(*MOVES)) != bool(reason)


def test_something_that_appears_while_the_arm_travels_keeps_the_tool_from_going_in(make_bench):
    bench = make_bench(fruit=1)
    plan = bench.press_until(Action.PICK, Phase.APPROACH).plan
    paint(bench, plan.aim_m - 0.02 * plan.base_T_tool[:3, 2], 0.2, (150, 170, 220))
    assert "solid" in bench.until(lambda status: status.phase is Phase.IDLE).message
    assert not bench.sent("grip")


def test_auto_clears_the_plant_and_takes_occluded_fruit_last(make_bench):
    bench = make_bench(fruit=3)
    bench.occluded.add(first_id := bench.tick().target_id)
    assert "finished" in bench.press(Action.AUTO).message
    assert bench.outcomes == [Outcome.PICKED] * 3 and bench.world.basket_count == 3
    assert bench.results[-1].track.id == first_id


def test_auto_takes_a_doubtful_fruit_last_and_leaves_what_is_probably_a_leaf(make_bench):
    bench = make_bench(fruit=3)
    doubtful, leaf, sure = (fruit.id for fruit in bench.fruit)
    bench.scores.update({doubtful: 0.55, leaf: 0.3})
    bench.tick(2)
    bench.press(Action.AUTO)
    assert [result.track.id for result in bench.results] == [sure, doubtful]


def test_a_bud_is_cut_at_its_first_joint_with_the_jaws_square_to_its_stalk(make_bench):
    bench = make_bench("daylily", fruit=4)
    buds = {bud.id: bud for bud in bench.fruit}
    status = bench.press_until(Action.AUTO, Phase.CUT)
    p1_m, p2_m, *_ = apply(
        invert(bench.guard.checker.base_T_tool(bench.joints_rad)), buds[status.target_id].joints_m
    )
    assert np.linalg.norm(p1_m) < 0.004
    assert (p2_m - p1_m)[[0, 2]] == pytest.approx(0, abs=1e-4)
    bench.until(lambda status: status.phase is Phase.IDLE)
    assert (bench.world.basket_count, bench.world.harmed) == (4, 0)


def test_auto_halts_when_the_basket_is_full(make_bench):
    bench = make_bench(basket_capacity=1)
    status = bench.press(Action.AUTO)
    assert "full" in status.message and "full" in status.unavailable[Action.PICK]
    assert len(bench.fruit) == 1
    assert Action.PICK not in bench.press(Action.EMPTY_BASKET).unavailable


@pytest.mark.parametrize(("fruit", "tries", "message"), [(1, 2, "finished"), (3, 3, "three picks in a row")])
def test_auto_tries_a_fruit_twice_and_halts_after_three_failures(make_bench, fruit, tries, message):
    bench = make_bench(fruit=fruit)
    bench.gripper.grip = lambda: None
    assert message in bench.press(Action.AUTO).message
    assert bench.outcomes == [Outcome.MISSED] * tries
    assert not bench.sent("set_cutter")


def test_ending_auto_finishes_the_fruit_in_hand(bench):
    bench.press_until(Action.AUTO, Phase.APPROACH)
    bench.press(Action.END_AUTO)
    assert bench.outcomes == [Outcome.PICKED] and len(bench.fruit) == 1


@pytest.mark.parametrize(
    ("grips", "depth_m", "outcome"),
    [(True, 3.0, Outcome.SEEN_GONE), (True, np.nan, Outcome.UNVERIFIED), (False, 3.0, Outcome.MISSED)],
)
def test_with_no_fruit_present_input_the_camera_judges_the_pick(make_bench, grips, depth_m, outcome):
    bench = make_bench(fruit=1)
    bench.gripper.holds_fruit = lambda: None
    if not grips:
        bench.gripper.grip = lambda: None
    bench.press_until(Action.PICK, Phase.RETREAT)
    bench.depth_m[:] = depth_m
    bench.until(lambda status: status.phase is Phase.IDLE)
    assert bench.outcomes == [outcome]


def test_closing_in_mid_pick_stops_the_arm_and_reports_the_attempt(bench):
    bench.press_until(Action.PICK, Phase.APPROACH, ticks=8)
    bench.picker.close()
    bench.clock.sleep(0.1)
    assert not bench.arm.state().moving and bench.outcomes == [Outcome.STOPPED]
