"""What every arm and gripper promises, held against the simulated ones and the AUBO driver alike."""

import numpy as np
import pytest

from app.models.clock import WallClock
from app.models.errors import DeviceError
from app.models.geometry import transform
from app.models.picking.cell import simulated_cell
from app.rig.aubo import WiredGripper
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.sim.arm import SimArm

HOME_RAD = np.array(simulated_cell().home_rad)
TURN_RAD = np.array([1.0, 0, 0, 0, 0, 0])


@pytest.fixture(params=["simulated", "aubo"])
def kind(request):
    return request.param


@pytest.fixture
def arm(kind, request):
    return SimArm(WallClock(), HOME_RAD) if kind == "simulated" else request.getfixturevalue("aubo")


@pytest.fixture
def trip(kind, arm, request):
    if kind == "simulated":
        return lambda: arm.fail("Protective stop.")
    return lambda: request.getfixturevalue("emulator").call("protective_stop")


@pytest.fixture
def gripper(kind, request):
    if kind == "simulated":
        return Rig(RigSettings()).gripper
    return WiredGripper(request.getfixturevalue("aubo"), cut_s=0.1)


def test_it_rests_where_its_own_kinematics_say(arm):
    state = arm.state()
    assert arm.identity and not state.moving and state.fault is None
    assert np.allclose(arm.kinematics.forward(state.joints_rad), state.base_T_flange, atol=1e-6)


def test_a_move_counts_as_moving_from_its_acceptance_to_its_end(arm, until):
    goal = HOME_RAD + 0.2 * TURN_RAD
    arm.move_joints(goal, 0.3, 2.0)
    assert arm.state().moving
    until(lambda: not arm.state().moving)
    assert np.allclose(arm.state().joints_rad, goal, atol=1e-4)


def test_a_move_too_short_for_the_controller_to_show_still_ends(arm, until):
    goal = HOME_RAD + 0.002 * TURN_RAD
    arm.move_joints(goal, 1.0, 5.0)
    until(lambda: not arm.state().moving)
    assert np.allclose(arm.state().joints_rad, goal, atol=1e-4)


def test_a_line_is_the_flanges_and_keeps_to_its_speed(arm, until):
    start = arm.state()
    goal = transform(np.eye(3), (0, 0.08, 0)) @ start.base_T_flange
    arm.move_line(goal, 0.2, 2.0)
    states = []
    until(lambda: states.append(arm.state()) or not states[-1].moving)
    path_m = np.array([state.base_T_flange[:3, 3] for state in states]) - start.base_T_flange[:3, 3]
    assert np.abs(path_m[:, [0, 2]]).max() < 2e-4
    assert np.allclose(states[-1].base_T_flange, goal, atol=1e-4)
    assert states[-1].time_s - start.time_s >= 0.08 / 0.2


def test_stop_discards_the_queue_and_a_later_move_runs(arm, until):
    arm.move_joints(HOME_RAD + TURN_RAD, 0.05, 2.0)
    arm.move_joints(HOME_RAD - TURN_RAD, 0.05, 2.0)
    until(lambda: arm.state().joints_rad[0] > HOME_RAD[0] + 0.005)
    arm.stop()
    until(lambda: not arm.state().moving, 10)
    assert 0 < arm.state().joints_rad[0] - HOME_RAD[0] < 0.5
    arm.move_joints(HOME_RAD, 1.0, 5.0)
    until(lambda: not arm.state().moving)
    assert np.allclose(arm.state().joints_rad, HOME_RAD, atol=1e-4)


def test_a_fault_refuses_moves_and_recovery_moves_nothing(arm, trip, until):
    arm.move_joints(HOME_RAD + TURN_RAD, 0.05, 2.0)
    trip()
    until(lambda: arm.state().fault and not arm.state().moving)
    with pytest.raises(DeviceError):
        arm.move_joints(HOME_RAD - TURN_RAD, 0.5, 2.0)
    stopped_rad = arm.state().joints_rad
    arm.recover()
    later_s = arm.state().time_s + 0.2
    until(lambda: arm.state().time_s > later_s)
    assert arm.state().fault is None
    assert np.allclose(arm.state().joints_rad, stopped_rad, atol=1e-3)


@pytest.mark.parametrize("goal", [HOME_RAD + 9 * TURN_RAD, HOME_RAD * np.nan])
def test_a_joint_goal_that_makes_no_sense_is_refused(arm, goal):
    with pytest.raises(DeviceError):
        arm.move_joints(goal, 0.5, 2.0)
    assert not arm.state().moving


def test_a_pose_out_of_reach_is_refused(arm):
    with pytest.raises(DeviceError):
        arm.move_line(transform(np.eye(3), (3, 0, 0)), 0.1, 1.0)


def test_it_takes_no_move_while_it_is_guided_by_hand(arm):
    arm.hand_guide(True)
    with pytest.raises(DeviceError):
        arm.move_joints(HOME_RAD + TURN_RAD, 0.5, 2.0)
    arm.hand_guide(False)
    arm.move_joints(HOME_RAD + 0.01 * TURN_RAD, 0.5, 2.0)


def test_it_remembers_where_it_was(arm, until):
    before_s = arm.state().time_s
    arm.move_joints(HOME_RAD + 0.2 * TURN_RAD, 0.4, 4.0)
    states = []
    until(lambda: states.append(arm.state()) or not states[-1].moving)
    middle = states[len(states) // 2]
    assert np.allclose(arm.joints_at(before_s), HOME_RAD, atol=1e-4)
    assert np.allclose(arm.joints_at(middle.time_s), middle.joints_rad, atol=1e-4)


def test_empty_jaws_hold_nothing(gripper):
    gripper.grip()
    gripper.set_cutter(True)
    gripper.set_cutter(False)
    assert gripper.holds_fruit() is False
    gripper.release()
