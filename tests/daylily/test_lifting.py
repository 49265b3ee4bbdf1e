"""A thin bud gets its own depth or none, never a blend."""

import cv2
import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.frames import Frame, Intrinsics
from app.models.geometry import apply
from app.models.perception.buds import measure_buds
from app.models.perception.types import Detection
from app.models.picking.cell import simulated_cell
from app.sim.arm import SimArm
from app.sim.camera import DELAY_S, SimCamera
from app.sim.clock import SimClock
from app.sim.world import World

CROP = shipped_crop("daylily")
LENS = Intrinsics(533, 533, 160, 120)
JOINTS = ((120, 200), (140, 165), (155, 120), (160, 70))


def scene(background_m=1.5, body_px=13, stalk_px=5):
    depth_m = np.full((240, 320), background_m, np.float32)
    cv2.line(depth_m, *JOINTS[:2], 0.45, stalk_px)
    return cv2.polylines(depth_m, [np.array(JOINTS[1:])], False, 0.45, body_px)


def measure(depth_m, joints=JOINTS):
    frame = Frame(np.zeros((240, 320, 3), np.uint8), 0, 0, depth_m, LENS)
    return measure_buds(frame, [Detection("bud", 1, (115, 65, 165, 205), joints)], CROP)[0]


@pytest.mark.parametrize("background_m", [0.5, 1.5, np.nan])
def test_a_joint_just_off_the_bud_still_takes_the_buds_depth(background_m):
    seen = measure(scene(background_m), ((116, 203), *JOINTS[1:3], (160, 60)))
    assert seen.joints_m[:, 2] == pytest.approx(0.453, abs=0.004)
    assert seen.size_m == pytest.approx(0.13, abs=0.004)


def test_a_leaf_across_it_and_holes_do_not_move_it():
    depth_m = scene()
    depth_m[110:135] = 0.38
    depth_m[np.random.default_rng(0).random(depth_m.shape) < 0.1] = np.nan
    assert measure(depth_m).joints_m[:, 2] == pytest.approx(0.453, abs=0.004)


@pytest.mark.parametrize("body_px", [3, 7, 13])
@pytest.mark.parametrize("background_m", [0.6, 1.5])
@pytest.mark.parametrize("blur_px", [0.7, 1.5, 3, 6])
def test_smeared_depth_is_right_or_refused(body_px, background_m, blur_px):
    seen = measure(cv2.GaussianBlur(scene(background_m, body_px, min(body_px, 5)), (0, 0), blur_px))
    assert seen.centre_m is None or seen.centre_m[2] == pytest.approx(0.452, abs=0.006)


@pytest.mark.parametrize("depth_m", [1.5, np.nan, 0, np.inf])
def test_a_bud_that_depth_does_not_show_is_refused(depth_m):
    assert measure(np.full((240, 320), depth_m, np.float32)).centre_m is None


def test_the_cut_point_moves_half_way_to_the_fork_of_stalk_and_stem():
    guess = ((123, 195), *JOINTS[1:])
    alone = measure(scene(), guess)
    forked = measure(cv2.line(scene(), (120, 239), (120, 150), 0.45, 3), guess)
    assert LENS.project(alone.centre_m) + 0.5 == pytest.approx(guess[0])
    assert LENS.project(forked.centre_m) == pytest.approx(np.mean([JOINTS[0], guess[0]], 0), abs=1.2)


def test_a_hidden_cut_point_is_not_guessed():
    depth_m = scene()
    depth_m[166:] = 0.35
    assert measure(depth_m).centre_m is None


def test_a_model_without_joints_gives_no_target():
    assert measure(scene(), ()).centre_m is None


def test_cut_points_in_the_simulated_bed_are_within_2_mm():
    clock, cell = SimClock(), simulated_cell()
    camera = SimCamera(World(CROP, 1, clock, cell, SimArm(clock, cell.home_rad)), cell.mount_T_camera)
    frame = camera.read(1.0)
    mature = {bud.id: bud for bud in camera.world.truth(frame.time_s - DELAY_S) if bud.pickable}
    labels = [label for label in camera.labels(frame) if label.track_id in mature]
    detections = [
        Detection("bud", 1, label.box, tuple(joint[:2] for joint in label.joints)) for label in labels
    ]
    misses_m = []
    for label, seen in zip(labels, measure_buds(frame, detections, CROP), strict=True):
        if seen.centre_m is not None:
            bud = mature[label.track_id]
            misses_m.append(np.linalg.norm(apply(cell.mount_T_camera, seen.centre_m) - bud.centre_m))
            assert seen.size_m == pytest.approx(bud.size_m, abs=0.006)
    assert len(misses_m) >= 5 and np.median(misses_m) < 0.002
