"""The simulator's frames, through the shipped detector, as a recording and as a plain video."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from app.devices.clips import open_clip, readable_frames
from app.devices.recording import Recorder
from app.models.crops import shipped_crop
from app.models.perception.detector import load_detector
from app.models.perception.mot_files import read_mot
from app.models.perception.pipeline import Perception
from app.models.perception.settings import DETECT_CONF
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.sim.clock import SimClock

CITRUS = shipped_crop("citrus")


@pytest.fixture(scope="module")
def frames():
    with closing(Rig(RigSettings(), SimClock())) as rig:
        rig.world.shake()
        return [rig.read(1.0) for _ in range(16)]


def test_a_recording_replays_with_the_same_results(frames, tmp_path):
    def results(frames):
        perception = Perception(load_detector("fruit", DETECT_CONF), CITRUS)
        return [
            (track.id, track.latest.detection, track.refusal, track.rest and track.rest.rest_m.tolist())
            for frame in frames
            for track in perception.process(frame).tracks
        ]

    with closing(Recorder(tmp_path)) as recorder:
        for frame in frames:
            recorder.add(frame)
    live = results(frames)
    assert sum(rest is not None for *_, rest in live) >= 6
    assert results(readable_frames(open_clip([tmp_path]), pytest.fail)) == live


@pytest.fixture(scope="module")
def video(frames, tmp_path_factory):
    """One frame's best fruit, cut out and swung for five seconds as a pendulum of 0.2 m."""
    x1, y1, x2, y2 = load_detector("fruit").detect(frames[0].bgr)[0].box
    px_per_m = (x2 - x1 + y2 - y1) / 2 / 0.068
    path = tmp_path_factory.mktemp("video") / "swing.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 256))
    disc = cv2.circle(
        np.zeros((720, 1280), np.uint8),
        (round((x1 + x2) / 2), round((y1 + y2) / 2)),
        round(0.04 * px_per_m),
        1,
        -1,
    )
    scene = np.where(disc[..., None], frames[0].bgr, np.uint8([40, 90, 50]))
    for time_s in np.arange(75) / 15:
        angle = 0.45 * np.exp(-1.1 * time_s) * np.cos(7 * time_s)
        x, y = (320, 140) + 0.2 * px_per_m * np.array([np.sin(angle), np.cos(angle) - 1])
        shift = np.array([[1, 0, x - (x1 + x2) / 2], [0, 1, y - (y1 + y2) / 2]])
        writer.write(cv2.warpAffine(scene, shift, (640, 256), borderMode=cv2.BORDER_REPLICATE))
    writer.release()
    return path


def test_a_video_is_tracked(pickdesk, video, tmp_path):
    assert pickdesk("track", video, "--out", tmp_path / "a.txt", "--json").records == [
        {"frames": 75, "tracks": 1}
    ]
    assert read_mot(tmp_path / "a.txt")[:, 0].tolist() == list(range(1, 76))


def test_a_video_gives_the_table_of_accuracy_against_time(pickdesk, video):
    (record,) = pickdesk("rest", video, "--diameter-mm", 68, "--json").records
    assert (record["after_s"], record["settled"]) == ([1, 1.5, 2, 3], True)
    assert record["accuracy"]["predict"][1] > max(0.75, record["accuracy"]["midpoint"][1])
