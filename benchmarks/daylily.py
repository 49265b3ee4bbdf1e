"""The daylily model on 720p JPEGs and live frames of the simulated bed, beside YOLO26n-pose.

For the peer, set PICKDESK_PEERS as for the `detect` benchmark.
"""

import tempfile
from pathlib import Path

from app.models.crops import shipped_crop
from app.models.images import write_image
from app.models.perception.detector import load_detector
from app.models.perception.settings import DETECT_CONF
from app.rig.settings import RigSettings
from benchmarks.common import report
from benchmarks.detect import compare, film, time_live, time_photos, time_yolo26n


def main() -> None:
    settings = RigSettings().with_crop(shipped_crop("daylily"))
    frames, detector = film(settings), load_detector("daylily", DETECT_CONF)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        photos = [work / "photos" / f"{frame.index}.jpg" for frame in frames]
        for path, frame in zip(photos, frames, strict=True):
            write_image(path, frame.bgr)
        ours_ms = time_photos(photos, "daylily"), time_live(detector, frames, settings.crop)
        report("A JPEG, after start-up", ours_ms[0], "ms")
        report("Frame to target: detect, lift to 3-D, track, predict rest", ours_ms[1], "ms")
        for precision, times_ms in time_yolo26n(work, detector, frames, "pose").items():
            compare(f"YOLO26n-pose, OpenVINO {precision}", times_ms, ours_ms, "2x")
