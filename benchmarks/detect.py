"""`pickdesk detect` on 720p JPEGs and the live frame-to-target path, beside YOLO26n and YOLOv5s.

For YOLO26n, set PICKDESK_PEERS to the Python of an environment that has ultralytics, lap, openvino and nncf.
"""

import io
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path

import cv2
import numpy as np

from app.cli.detect import detect
from app.models.crops import Crop
from app.models.frames import Frame
from app.models.images import find_images, read_image, write_image
from app.models.perception.detector import Detector, load_detector
from app.models.perception.pipeline import Perception
from app.models.perception.settings import DETECT_CONF
from app.models.store.workspace import Workspace
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.sim.clock import SimClock
from benchmarks.common import DATA, command, median_ms, report

FRAMES = 120


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        photos = write_photos(work / "photos")
        command("detect", photos[0])  # Fills the cache of compiled models.
        report("pickdesk detect, one JPEG, whole command", command("detect", photos[0])[0], "s")
        report(
            f"pickdesk detect, {len(photos)} JPEGs, whole command", command("detect", work / "photos")[0], "s"
        )
        frames = film(settings := RigSettings())
        detector = load_detector("fruit", DETECT_CONF)
        live_ms = time_live(detector, frames, settings.crop)
        photo_ms = time_photos(photos)
        report("A JPEG, after start-up", photo_ms, "ms")
        report("Frame to target: detect, measure, track, predict rest", live_ms, "ms")
        report("Of that, detection", median_ms(lambda: detector.detect(frames[-1].bgr), 40), "ms")
        one_core_ms = time_live(load_detector("fruit", DETECT_CONF, threads=1), frames, settings.crop)
        report("Frame to target on one core, as the window runs it", one_core_ms, "ms")
        for precision, times_ms in time_yolo26n(work, detector, frames).items():
            compare(f"YOLO26n, OpenVINO {precision}", times_ms, (photo_ms, live_ms), "2x")
        compare("YOLOv5s, eager torch", time_yolov5s(photos[0], frames[0]), (photo_ms, live_ms), "10x")


def compare(peer: str, theirs_ms: Sequence[float], ours_ms: Sequence[float], target: str) -> None:
    for job, theirs, ours in zip(("a JPEG", "a live frame"), theirs_ms, ours_ms, strict=True):
        report(f"{peer}: {job}", theirs, "ms")
        report(f"{peer}: {job}, over ours", theirs / ours, "x", target)


def write_photos(folder: Path) -> list[Path]:
    for source in find_images(DATA / "orchard" / "images" / "val"):
        photo = read_image(source)
        photo = cv2.resize(photo, (1280, max(720, 1280 * photo.shape[0] // photo.shape[1])))
        write_image(folder / f"{source.stem}.jpg", photo[:720])
    return find_images(folder)


def film(settings: RigSettings) -> list[Frame]:
    """A shaken plant, with depth."""
    with closing(Rig(settings, SimClock(), Workspace())) as rig:
        rig.world.shake()
        return [rig.read(1.0) for _ in range(FRAMES)]


def time_photos(photos: list[Path], model: str = "fruit") -> float:
    """What the command takes for each further photo."""
    with redirect_stdout(io.StringIO()):
        one_ms, all_ms = (
            median_ms(lambda paths=paths: detect(paths, model=model, as_json=True), 3, 0)
            for paths in (photos[:1], photos)
        )
    return (all_ms - one_ms) / (len(photos) - 1)


def time_live(detector: Detector, frames: list[Frame], crop: Crop) -> float:
    perception, times_ms = Perception(detector, crop), []
    for frame in frames:
        began_s = time.perf_counter()
        perception.process(frame)
        times_ms.append(1000 * (time.perf_counter() - began_s))
    return statistics.mean(times_ms[FRAMES // 2 :])  # By then, every other frame also predicts rest points.


def time_yolo26n(
    work: Path, detector: Detector, frames: list[Frame], task: str = "detect"
) -> dict[str, list[float]]:
    if not (python := os.environ.get("PICKDESK_PEERS")):
        report("YOLO26n: PICKDESK_PEERS is not set", "skipped")
        return {}
    boxes = [[[*found.box, found.score, 0] for found in detector.detect(frame.bgr)] for frame in frames]
    (work / "boxes.json").write_text(json.dumps(boxes), "utf-8")
    np.save(work / "frames.npy", [frame.bgr for frame in frames])
    script = Path(__file__).parent / "peers" / "yolo26n.py"
    done = subprocess.run([python, script, work, task], stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def time_yolov5s(photo: Path, frame: Frame) -> list[float]:
    """Our own `yolov5s` with its batch norms folded, at the same input size. It tracks nothing."""
    import torch

    from app.models.learning.recipes.yolov5 import Yolov5s
    from app.models.learning.spec import NetSpec

    net = Yolov5s(NetSpec(recipe="yolov5s", classes=[{"name": "citrus"}], priors={"anchors": [32] * 18}))
    for block in list(net.eval().modules()):
        if isinstance(block, torch.nn.Sequential) and isinstance(block[0], torch.nn.Conv2d):
            block[0], block[1] = torch.nn.utils.fuse_conv_bn_eval(block[0], block[1]), torch.nn.Identity()

    @torch.inference_mode()
    def run(images: np.ndarray) -> list[np.ndarray]:
        return [net.decode(net(torch.from_numpy(images).permute(0, 3, 1, 2).float()))[0].numpy()]

    detector = Detector("yolov5s", net.info(), run)
    return [
        median_ms(lambda: detector.detect(read_image(photo)), 15),
        median_ms(lambda: detector.detect(frame.bgr), 15),
    ]
