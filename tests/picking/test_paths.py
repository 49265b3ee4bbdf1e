"""Kinematics, the path checks and the speeds that the arm really reaches."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.models.errors import DeviceError, RefusedError
from app.models.geometry import angle_between_rad, from_pose, transform
from app.models.picking.cell import Region, simulated_cell
from app.models.picking.kinematics import Kinematics
from app.models.picking.moves import AlongLine, PathChecker, ToJoints
from app.sim.arm import SimArm
from app.sim.clock import SimClock

I10 = Kinematics()
CELL = simulated_cell()
HOME = np.array(CELL.home_rad)
EVERYWHERE = Region(low_m=(-3, -3, -3), high_m=(3, 3, 3))
FAR = Region(low_m=(2, 2, 0), high_m=(3, 3, 1))


def shifted(*shift_m):
    return AlongLine(transform(np.eye(3), shift_m) @ I10.forward(HOME))


def test_forward_kinematics_agree_with_a_real_controller():
    flange = I10.forward([1.8848975, 0.1476996, 1.6888472, -0.0134086, 1.5720546, 0.2291649])
    reported = from_pose([0.0015094, 0.6403135, 0.7297229, 3.1236320, -0.0023462, -3.0544315])
    assert np.linalg.norm(flange[:3, 3] - reported[:3, 3]) < 0.003
    assert angle_between_rad(flange, reported) < 0.006


@given(st.integers(0, 10_000))
def test_inverse_kinematics_return_the_joints_of_a_factory_calibrated_arm(seed):
    arm = Kinematics(a_m=(0, 0.0004, 0.6478, 0.5999, 0, 0), d_m=(0.1632, 0.2009, 0, 0, 0.1031, 0.094))
    joints_rad = HOME + np.random.default_rng(seed).uniform(-0.5, 0.5, 6)
    found_rad = arm.inverse(arm.forward(joints_rad), joints_rad + 0.02)
    assert found_rad == pytest.approx(joints_rad, abs=1e-3)


def test_a_line_is_straight():
    flange_m = I10.forward(I10.line(HOME, shifted(0, 0.3, 0).base_T_flange))[:, :3, 3]
    assert np.ptp(flange_m, axis=0) == pytest.approx((0, 0.3, 0), abs=1e-5)


@pytest.mark.parametrize(
    ("changes", "goal", "reason"),
    [
        ({}, shifted(2, 0, 0), "reach|singularity"),
        ({}, ToJoints(np.r_[HOME[:5], 3.1]), "limit"),
        ({}, shifted(0, 0.85, 0), "fence"),
        ({}, shifted(0.1, 0, -0.25), "basket"),
        ({}, ToJoints(np.full(6, np.nan)), "not a valid pose"),
        ({}, ToJoints(np.zeros(5)), "not a valid pose"),
        ({"fence": None}, shifted(0, 0.01, 0), "fence"),
        ({"fence": EVERYWHERE, "basket": FAR}, ToJoints(np.array([0.6, 0.6, 3.0, -1, -1, 0])), "itself"),
    ],
)
def test_a_bad_path_is_refused_with_its_reason(changes, goal, reason):
    with pytest.raises(RefusedError, match=reason):
        PathChecker(CELL.changed(**changes), I10).check(HOME, goal, 0.5)


def test_a_keep_out_box_stops_the_elbow_halfway_though_the_tool_and_both_ends_are_clear():
    start, end = HOME + (0.8, 0, 0, 0, 0, 0), HOME - (0.8, 0, 0, 0, 0, 0)
    elbow_m = I10.frames(HOME)[3, :3, 3]
    post = Region(name="post", low_m=tuple(elbow_m - 0.005), high_m=tuple(elbow_m + 0.005))
    free = PathChecker(CELL.changed(fence=EVERYWHERE), I10)
    assert post.distance_m(free.check(start, ToJoints(end), 0.5).tool_path_m).min() > 0.5
    checker = PathChecker(free.cell.changed(keep_out=(post,)), I10)
    for joints_rad in (start, end):
        checker.check(joints_rad, ToJoints(joints_rad), 0.5)
    with pytest.raises(RefusedError, match="post"):
        checker.check(start, ToJoints(end), 0.5)


def test_the_simulated_arm_keeps_to_its_joint_speeds_and_brakes_along_its_path():
    clock = SimClock()
    arm = SimArm(clock, np.zeros(6))
    arm.move_joints(np.array([0, 1.25, 2.5, 0, 0, 0]), 99, 99)
    arm.move_joints(np.ones(6), 1, 1)
    elbow_rad = [arm.joints_at(time_s)[2] for time_s in np.arange(0, 1.2, 0.01)]
    assert np.diff(elbow_rad).max() / 0.01 == pytest.approx(I10.max_speed_rad_s[2])
    clock.sleep(0.5)
    before = arm.state().joints_rad
    arm.stop()
    clock.sleep(0.1)
    state = arm.state()
    assert not state.moving
    assert 0 < state.joints_rad[2] - before[2] < 0.12
    assert state.joints_rad[2] == pytest.approx(2 * state.joints_rad[1])
    arm.fail("Protective stop.")
    with pytest.raises(DeviceError, match="Protective stop"):
        arm.move_joints(np.zeros(6), 1, 1)
