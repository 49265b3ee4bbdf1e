"""Times Ultralytics YOLO26n or its pose net on OpenVINO, in the peers' environment. Prints one JSON line.

Its weights are random, since the net's time does not depend on them. They would flood its suppression step,
so its threshold lets nothing through, which can only favour it. ByteTrack is fed the boxes that PickDesk
found, so that both follow the same fruit.
"""

import json
import os
import shutil
import statistics
import sys
import time
from pathlib import Path

TASK = sys.argv[2]
VARIANT = "-pose" if TASK == "pose" else ""
NAME = f"yolo26n{VARIANT}"
CACHE = Path(sys.prefix, NAME)
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_VERBOSE="0", YOLO_CONFIG_DIR=str(CACHE))
sys.modules["openvino_telemetry"] = None
CACHE.mkdir(exist_ok=True)
os.chdir(CACHE)

import numpy as np  # noqa: E402
import torch  # noqa: E402
from ultralytics import YOLO  # noqa: E402
from ultralytics.engine.results import Boxes  # noqa: E402
from ultralytics.trackers.byte_tracker import BYTETracker  # noqa: E402
from ultralytics.utils import ROOT, USER_CONFIG_DIR, YAML, IterableSimpleNamespace  # noqa: E402

SIZE = (384, 640)
OPTIONS = {"imgsz": SIZE, "conf": 1.0}
PRECISIONS = {"float": (f"{NAME}_openvino_model", None), "int8": (f"{NAME}_int8_openvino_model", 8)}


def export(photos: Path) -> None:
    (USER_CONFIG_DIR / "Arial.ttf").touch()  # Or it would try to download the font.
    shutil.rmtree("images", ignore_errors=True)
    Path("images").mkdir()
    for photo in sorted(photos.iterdir())[:8]:
        shutil.copy(photo, "images")
    outputs = {"nc": 1, "kpt_shape": [4, 3]} if VARIANT else {"nc": 2}
    YAML.save("data.yaml", {"path": str(CACHE), "train": "images", "val": "images", **outputs})
    YAML.save(f"{NAME}.yaml", YAML.load(ROOT / f"cfg/models/26/yolo26{VARIANT}.yaml") | outputs)
    model = YOLO(f"{NAME}.yaml")
    for layer in model.model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0  # So that one batch gives the activations a realistic range.
    with torch.no_grad():
        model.model.train()(torch.rand(2, 3, *SIZE))
    for _, bits in PRECISIONS.values():
        model.export(format="openvino", imgsz=SIZE, quantize=bits, data="data.yaml" if bits else None)


def time_photos(model: YOLO, photos: Path) -> float:
    began_s = time.perf_counter()
    count = sum(1 for _ in model.predict(photos, **OPTIONS, stream=True))
    return 1000 * (time.perf_counter() - began_s) / count


def time_live(model: YOLO, frames: np.ndarray, boxes: list[list[list[float]]]) -> float:
    tracker = BYTETracker(IterableSimpleNamespace(**YAML.load(ROOT / "cfg/trackers/bytetrack.yaml")))
    times_ms = []
    for frame, rows in zip(frames, boxes, strict=True):
        began_s = time.perf_counter()
        model.predict(frame, **OPTIONS)
        tracker.update(Boxes(np.array(rows, np.float32).reshape(-1, 6), frame.shape[:2]), frame)
        times_ms.append(1000 * (time.perf_counter() - began_s))
    return statistics.median(times_ms)


if __name__ == "__main__":
    work = Path(sys.argv[1])
    if not all(Path(folder).exists() for folder, _ in PRECISIONS.values()):
        export(work / "photos")
    frames, boxes = np.load(work / "frames.npy"), json.loads((work / "boxes.json").read_text("utf-8"))
    results = {}
    for precision, (folder, _) in PRECISIONS.items():
        model = YOLO(folder, task=TASK)
        model.predict(frames[0], **OPTIONS)
        results[precision] = [time_photos(model, work / "photos"), time_live(model, frames, boxes)]
    print(json.dumps(results))
