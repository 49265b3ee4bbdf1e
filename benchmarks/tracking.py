"""The speed of the trackers, of `pickdesk track`, of recording, and of a ZED without its SDK."""

import json
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from app.devices.clips import open_clip
from app.devices.recording import Recorder
from app.devices.stereo import StereoPair
from app.devices.zed_uvc import FactoryFile, Rectifier
from app.models.crops import shipped_crop
from app.models.frames import Frame, Intrinsics
from app.models.images import read_image
from app.models.perception.detector import load_detector
from app.models.perception.pipeline import Perception, make_tracker
from app.models.perception.settings import DETECT_CONF
from app.models.perception.types import Detection, Sighting
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.sim.clock import SimClock
from benchmarks.common import DATA, command, median_ms, report

CROP = shipped_crop("citrus")
LENS = Intrinsics(533, 533, 639.5, 359.5)


def swinging(count: int, frames: int) -> list[list[Sighting]]:
    rng = np.random.default_rng(0)
    rests_m, rates = (
        rng.uniform((-0.5, -0.3, 0.5), (0.5, 0.3, 0.9), (count, 3)),
        rng.uniform(5, 12, (count, 3)),
    )
    film = []
    for time_s in np.arange(frames) / 30:
        centres_m = rests_m + 0.04 * np.sin(rates * time_s)
        pixels, halves = LENS.project(centres_m), 0.034 * LENS.fx / centres_m[:, 2:]
        boxes = np.hstack([pixels - halves, pixels + halves]).tolist()
        pairs = zip(boxes, centres_m, strict=True)
        film.append([Sighting(Detection("citrus", 0.9, tuple(box)), time_s, at, 0.068) for box, at in pairs])
    return film


def trackers() -> None:
    bgr = np.zeros((720, 1280, 3), np.uint8)
    for method, count, frames in ("sway", 30, 300), ("deepsort", 3, 40), ("deepsort", 30, 20):
        tracker, times_ms = make_tracker(method, CROP), []
        for sightings in swinging(count, frames):
            start_s = time.perf_counter()
            tracker.update(Frame(bgr, sightings[0].time_s, intrinsics=LENS), sightings)
            times_ms.append(1000 * (time.perf_counter() - start_s))
        report(
            f"{method}, {count} fruit, a frame", np.median(times_ms), "ms", "< 1" if method == "sway" else ""
        )
    with tempfile.TemporaryDirectory() as folder:
        boxes = Path(folder, "det.txt")
        rows = [
            (number, -1, x1, y1, x2 - x1, y2 - y1, 0.9)
            for number, sightings in enumerate(swinging(30, 1800), 1)
            for x1, y1, x2, y2 in (seen.detection.box for seen in sightings)
        ]
        np.savetxt(boxes, rows, "%g", ",")
        seconds = command("track", boxes, "--out", Path(folder, "out.txt"))[0]
        report("pickdesk track, a minute of 30 boxes a frame", seconds, "s")


def recording() -> None:
    with closing(Rig(RigSettings(), SimClock())) as rig:
        rig.world.shake()
        frames = [rig.read(1.0) for _ in range(30)]
    with tempfile.TemporaryDirectory() as folder:
        with closing(Recorder(Path(folder))) as recorder:
            waiting = iter(frames)
            report(
                "Recording 720p colour and depth, a frame",
                median_ms(lambda: recorder.add(next(waiting)), 29),
                "ms",
            )
        report(
            "Recording, on disk", sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6, "MB/s"
        )
        with closing(open_clip([Path(folder)])) as clip:
            numbers = iter(range(30))
            report("Replaying, a frame", median_ms(lambda: clip.read(next(numbers)), 29), "ms")


def stereo() -> None:
    folder = DATA / "rgbd" / "zed-stereo-pair"
    both, camera = read_image(folder / "side_by_side.jpg"), json.loads((folder / "camera.json").read_text())
    left, right = np.hsplit(both, 2)
    grey, focal_px, baseline_m = (
        cv2.cvtColor(right, cv2.COLOR_BGR2GRAY),
        camera["fx"],
        camera["baseline"] / 1000,
    )
    pair = StereoPair(left, lambda: grey, focal_px, baseline_m)
    # The real pair has no true depth, so features matched by another method stand in for it.
    sift = cv2.SIFT.create(1500)
    (here, ours), (there, theirs) = (sift.detectAndCompute(view, None) for view in (left, right))
    matches = [a for a, b in cv2.BFMatcher().knnMatch(ours, theirs, 2) if a.distance < 0.6 * b.distance]
    x, y, right_x, right_y = np.array([(*here[m.queryIdx].pt, *there[m.trainIdx].pt) for m in matches]).T
    good = (abs(y - right_y) < 1) & (x - right_x > focal_px * baseline_m / 3)
    spots = np.column_stack([x, y])[good]
    wanted_m = focal_px * baseline_m / (x - right_x)[good]
    around_m = [pair.depth_around([(*spot - 50, *spot + 50)])[int(spot[1]), int(spot[0])] for spot in spots]
    for name, found_m in (
        ("around a box", around_m),
        ("whole", pair.whole_depth()[*spots.astype(int).T[::-1]]),
    ):
        errors = np.abs(found_m / wanted_m - 1)
        shares = f"%, at the {np.isfinite(errors).mean():.0%} of {len(spots)} with depth"
        report(f"Real ZED pair, {name}: median depth error against SIFT", 100 * np.nanmedian(errors), shares)

    rectifier = Rectifier(FactoryFile(DATA / "rgbd" / "zed-conf-breckon" / "zed-cam-sn-1010.conf"), "HD")
    raw = cv2.cvtColor(cv2.resize(both, (2560, 720), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2YUV_YUYV)
    detector = load_detector(CROP.model, DETECT_CONF, threads=1)

    class Planted:
        """The desk has no fruit, so the detector is run for its time, and boxes are supplied."""

        def __init__(self, count: int) -> None:
            self.found = [seen.detection for seen in swinging(count, 1)[0]]

        def detect(self, bgr: np.ndarray, zoom: float) -> list[Detection]:
            detector.detect(bgr)
            return self.found

    def arrive() -> Frame:
        return rectifier.split(Frame(cv2.cvtColor(raw, cv2.COLOR_YUV2BGR_YUYV), time.monotonic()))

    for count in 6, 30:
        perception = Perception(Planted(count), CROP)
        frame_ms = median_ms(lambda perception=perception: perception.process(arrive()), 45)
        report(
            f"ZED over UVC, raw 720p frame to targets, {count} fruit", 1000 / frame_ms, "frames/s", ">= 30"
        )
    report("ZED over UVC, raw frame to whole depth", median_ms(lambda: arrive().whole_depth_m()), "ms")


def main() -> None:
    trackers()
    recording()
    stereo()
