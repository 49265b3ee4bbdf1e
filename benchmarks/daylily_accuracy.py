"""A daylily model's scores on unseen rendered scenes, and on real photos that no model was trained on.

PICKDESK_MODEL names the model; by default, the shipped one.
"""

import json
import os
import tempfile
from collections import Counter

import numpy as np

from app.models.geometry import box_iou
from app.models.perception.detector import Detector, load_detector
from benchmarks.common import DATA, command, report

LONG = True
SCENES, SEED = 150, 900
END_SHARE = 0.3
TARGETS = {"ap": ">= 0.955", "precision": ">= 0.95", "error_P1": "< 0.03"}


def main() -> None:
    model = os.environ.get("PICKDESK_MODEL", "daylily")
    with tempfile.TemporaryDirectory() as scenes:
        command("render", "--crop", "daylily", "--count", SCENES, "--seed", SEED, "--out", scenes)
        scores = json.loads(command("eval", scenes, "--model", model, "--json")[1])
    for key, value in scores.items():
        if isinstance(value, float):
            report(f"Rendered: {key}", value, target=TARGETS.get(key, ""))
    for row in scores["slices"]:
        if not row["condition"]:
            report(
                f"Rendered, {row['name']}: recall, precision", f"{row['recall']:.3f} {row['precision']:.3f}"
            )
    counts = score_photos(load_detector(model))
    report("Real: mature buds found", f"{counts['found']} of {counts['mature']}", target=">= 60%")
    for place in ("on a labelled bud", "on an open flower", "elsewhere"):
        report(f"Real: detections {place}", counts[place])


def score_photos(detector: Detector) -> Counter[str]:
    """Dense scenes are only partly labelled, so a detection elsewhere may well be a bud."""
    folder, counts = DATA / "slender" / "daylily-photos", Counter[str]()
    for name, photo in json.loads((folder / "buds.json").read_text("utf-8")).items():
        detections = detector.detect_file(folder / "images" / name)
        ends = np.array([(found.joints[0], found.joints[-1]) for found in detections]).reshape(-1, 2, 2)
        for bud in (each for each in photo["objects"] if "base" in each):
            true = np.array([bud["base"], bud["tip"]])
            misses = np.linalg.norm(ends - true, axis=2).max(axis=1)
            counts["mature"] += 1
            counts["found"] += bool((misses < END_SHARE * np.linalg.norm(true[1] - true[0])).any())
        buds, flowers = (
            np.reshape([each["xyxy"] for each in photo["objects"] if (each["cls"] > 2) == is_open], (-1, 4))
            for is_open in (False, True)
        )
        for found in detections:
            widest = np.array(found.joints[2])
            if box_iou([found.box], buds).max(initial=0) >= 0.25:
                counts["on a labelled bud"] += 1
            elif ((flowers[:, :2] < widest) & (widest < flowers[:, 2:])).all(axis=1).any():
                counts["on an open flower"] += 1
            else:
                counts["elsewhere"] += 1
    return counts
