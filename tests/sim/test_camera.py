import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.errors import DeviceError
from app.models.geometry import apply, invert
from app.models.picking.cell import simulated_cell
from app.sim.arm import SimArm
from app.sim.camera import DELAY_S, SimCamera
from app.sim.clock import SimClock
from app.sim.drawing.raster import rasterise
from app.sim.sensor import Sensor
from app.sim.world import World


def make_camera(crop="citrus", mount="fixed"):
    clock, cell = SimClock(), simulated_cell(mount)
    world = World(shipped_crop(crop), 0, clock, cell, SimArm(clock, cell.home_rad))
    return SimCamera(world, cell.mount_T_camera, on_wrist=mount == "wrist")


@pytest.fixture(scope="module")
def camera():
    return make_camera()


def sightings(camera, frame, time_s):
    """Each pickable fruit, with its true centre in the camera's frame and in the picture."""
    camera_T_base = invert(camera.base_T_camera(time_s))
    for fruit in camera.world.truth(time_s):
        if fruit.pickable:
            centre_m = apply(camera_T_base, fruit.centre_m)
            yield fruit, centre_m, frame.intrinsics.project(centre_m)


def label_misses_px(camera, frame, time_s):
    middles = {label.track_id: np.reshape(label.box, (2, 2)).mean(0) for label in camera.labels(frame)}
    seen = sightings(camera, frame, time_s)
    return [np.linalg.norm(middles[fruit.id] - pixel) for fruit, _, pixel in seen if fruit.id in middles]


def test_a_frame_shows_the_fruit_where_it_was_80_ms_before(camera):
    camera.world.shake()
    camera.world.clock.sleep(0.5)
    camera.read(1.0)
    frame = camera.read(1.0)
    assert frame.time_s == pytest.approx(camera.world.clock.now_s())
    assert np.median(label_misses_px(camera, frame, frame.time_s - DELAY_S)) < 3
    assert np.median(label_misses_px(camera, frame, frame.time_s)) > 8


def test_a_slow_reader_gets_the_newest_frame_and_an_eager_one_waits(camera):
    first = camera.read(1.0)
    camera.world.clock.sleep(1.0)
    assert camera.read(1.0).index == first.index + 30
    assert camera.read(0.001) is None


@pytest.mark.parametrize("mount", ["fixed", "wrist"])
def test_colour_and_depth_agree_with_the_truth(mount, camera):
    if mount == "wrist":
        camera = make_camera(mount=mount)
        camera.world.arm.place(np.add(camera.world.cell.home_rad, (0.04, 0.03, 0, 0, 0.03, 0)))
    camera.world.clock.sleep(20)
    frame = camera.read(1.0)
    for fruit, centre_m, pixel in sightings(camera, frame, frame.time_s - DELAY_S):
        x, y = pixel.round().astype(int)
        around = np.s_[y - 6 : y + 7, x - 6 : x + 7]
        blue, green, red = np.median(frame.bgr[around], axis=(0, 1))
        assert red > green > blue
        skin_m = centre_m[2] * (1 - fruit.size_m / 2 / np.linalg.norm(centre_m))
        assert np.nanmedian(frame.depth_m[around]) == pytest.approx(skin_m, abs=0.005)


def test_true_joints_lie_on_the_drawn_buds():
    camera = make_camera("daylily")
    frame = camera.read(1.0)
    labels = {label.track_id: label for label in camera.labels(frame)}
    misses_m = []
    for bud, _, cut_px in sightings(camera, frame, frame.time_s - DELAY_S):
        p1, _, p3, _ = labels[bud.id].joints
        assert p1[:2] == pytest.approx(cut_px + 0.5, abs=0.1)
        widest_m = apply(invert(camera.base_T_camera(0)), bud.joints_m[2])
        misses_m.append(widest_m[2] - frame.depth_m[int(p3.y), int(p3.x)])
    assert 0.002 < np.nanmedian(misses_m) < 0.011  # The skin is one radius before the middle.


def test_the_arm_hides_the_fruit_behind_it(camera):
    arm, before = camera.world.arm, camera.read(1.0)
    base_T_flange = np.eye(4)
    base_T_flange[:3] = [[0, 0, 1, 0.5], [-1, 0, 0, 0], [0, -1, 0, 0.98]]
    arm.place(arm.kinematics.inverse(base_T_flange, camera.world.cell.home_rad))
    camera.world.clock.sleep(0.2)
    after = camera.read(1.0)
    arm.place(camera.world.cell.home_rad)
    assert (after.depth_m < 0.3).mean() > (before.depth_m < 0.3).mean() + 0.005


def test_an_unplugged_camera_says_so_and_comes_back(camera):
    camera.plugged = False
    with pytest.raises(DeviceError, match="unplugged"):
        camera.read(1.0)
    camera.plugged = True
    assert camera.read(1.0) is not None


def test_stereo_depth_has_holes_blended_edges_and_noise_that_grows_with_distance():
    true_m = np.full((360, 640), 1.6, np.float32)
    true_m[:, :321] = 0.4
    depth_m = Sensor((640, 360), 533, 0).depth(true_m, 0)
    near, far = depth_m[:, :300], depth_m[:, 340:]
    assert 0.01 < np.isnan(near).mean() < 0.08
    assert 0.0005 < np.nanstd(near) < 0.002
    assert np.nanstd(far) / np.nanstd(near) == pytest.approx(16, rel=0.3)
    assert 0.6 < np.nanmedian(depth_m[:, 320]) < 1.4


def test_the_rasteriser_keeps_the_nearer_of_two_crossing_sheets():
    corners = np.array([(1.5, 1.5), (17.5, 1.5), (17.5, 7.5), (1.5, 7.5)] * 2)
    nearness = np.array([1, 3, 3, 1, 2, 2, 2, 2], np.float32)
    raster = rasterise(corners, nearness, np.arange(8).reshape(2, 4), np.ones(8, bool), (20, 10))
    assert (raster.nearness > 0).sum() == 16 * 6
    assert raster.flat(np.arange(8) // 4)[4, 2:18].tolist() == [1] * 8 + [0] * 8
    assert raster.nearness[4, 17] == pytest.approx(1 + 2 * 15.5 / 16, abs=1e-3)
