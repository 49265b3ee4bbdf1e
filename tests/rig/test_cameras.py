"""What every camera promises, held against the simulated one and the ZED driver; then the ZED's own ways."""

import time
from contextlib import closing, suppress

import numpy as np
import pytest

from app.models.errors import DeviceError, InputError
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.rig.zed import ZedCamera


def next_frame(camera, limit_s=30):
    until_s = time.monotonic() + limit_s
    while time.monotonic() < until_s:
        with suppress(DeviceError):
            if frame := camera.read(0.1):
                return frame
    raise AssertionError("No frame came.")


def next_error(camera, limit_s=30):
    until_s = time.monotonic() + limit_s
    with pytest.raises(DeviceError) as caught:
        while time.monotonic() < until_s:
            camera.read(0.1)
    return str(caught.value)


@pytest.fixture
def zed(zed_sdk):
    with closing(ZedCamera()) as camera:
        yield camera


@pytest.fixture(params=["simulated", "zed"])
def camera_and_plug(request):
    if request.param == "zed":
        condition = request.getfixturevalue("zed_sdk")
        return request.getfixturevalue("zed"), lambda plugged: condition("" if plugged else "unplugged")
    camera = Rig(RigSettings()).camera
    return camera, lambda plugged: setattr(camera, "plugged", plugged)


def test_the_camera_contract(camera_and_plug):
    camera, plug = camera_and_plug
    started_s = time.monotonic()
    first = next_frame(camera)
    kept, identity = first.bgr.copy(), camera.identity
    assert first.bgr.dtype == np.uint8 and first.bgr.shape == (*first.depth_m.shape, 3)
    assert first.depth_m.dtype == np.float32 and not np.isinf(first.depth_m).any()
    assert 0.2 < np.nanmedian(first.depth_m) < 20 and first.intrinsics.fx > 0
    assert started_s - 0.2 < first.time_s <= time.monotonic()

    time.sleep(0.5)  # A slow reader gets the newest frame, not the next in a queue.
    asked_s = time.monotonic()
    second = next_frame(camera)
    assert second.index > first.index and second.time_s > asked_s - 0.25
    assert np.array_equal(first.bgr, kept)

    assert camera.lock_exposure(True) and not camera.lock_exposure(False)

    plug(False)
    assert next_error(camera)
    plug(True)
    assert next_frame(camera).time_s > second.time_s and camera.identity == identity


def test_depth_is_in_metres_invalid_depth_is_nan_and_torn_frames_are_dropped(zed, zed_sdk):
    zed_sdk("torn")
    frames = [next_frame(zed) for _ in range(4)]
    assert all(frame.bgr[..., 1].max() == 0 and frame.bgr[0, 0, 2] == 200 for frame in frames)
    assert np.isnan(frames[0].depth_m[0, :3]).all() and frames[0].depth_m[5, 5] == 0.75
    assert frames[0].intrinsics.cx == 64 and zed.identity == "ZED 31415926"


def test_a_grab_that_hangs_for_good_is_reported_and_its_process_replaced(zed, zed_sdk):
    next_frame(zed)
    zed_sdk("hung")
    assert "sends no frames" in next_error(zed)
    zed_sdk("stubborn")
    next_frame(zed)
    assert zed.lock_exposure(True) is False  # The settings were accepted, but did not read back.


def test_an_svo_recording_plays_back_but_never_as_the_camera_itself(zed, tmp_path):
    path = tmp_path / "果园.svo2"
    next_frame(zed)
    with pytest.raises(DeviceError, match="cannot record"):
        zed.record_svo(tmp_path / "absent" / "a.svo2")
    zed.record_svo(path)
    next_frame(zed)
    zed.record_svo(None)
    with pytest.raises(InputError, match="exists"):
        zed.record_svo(path)
    length = path.stat().st_size
    with closing(ZedCamera(str(path))) as playback:
        places = [next_frame(playback).bgr[0, 0, 0] for _ in range(length + 2)]
        assert max(places) <= length and playback.identity != zed.identity


def test_an_address_that_is_neither_a_serial_number_nor_an_svo_is_refused():
    with pytest.raises(InputError, match="serial number"):
        ZedCamera("left camera")
