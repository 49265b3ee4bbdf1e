"""Whether `fast-joints` learns from real traced polylines: barley roots, scored on the held-out photos.

The data may only be used for scoring, so the model is thrown away.
"""

import json
import tempfile
from pathlib import Path

import numpy as np

from app.models.labels.export import export_dataset
from app.models.labels.types import Dataset, Joint, Label, LabelClass, LabelledImage
from benchmarks.common import DATA, command, report

LONG = True
STEPS = 300
KEYS = ("oks_ap", "ap", "precision", "lp_exact", "error_P1", "error_P4")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        roots = Path(scratch, "roots")
        export_dataset(read_roots(), roots, "coco")
        for steps in (1, STEPS):
            model = Path(scratch, str(steps))
            command("train", roots, "--recipe", "fast-joints", "--steps", steps, "--out", model)
            scores = json.loads(command("eval", roots, "--model", model, "--split", "test", "--json")[1])
            for key in KEYS:
                report(f"After {steps} steps: {key}", scores.get(key, "none found"))


def read_roots() -> Dataset:
    folder, images = DATA / "slender" / "barley-roots", []
    for name, photo in json.loads((folder / "polylines.json").read_text("utf-8")).items():
        labels = tuple(
            Label(
                0,
                (*(np.min(root["polyline"], 0) - 3).tolist(), *(np.max(root["polyline"], 0) + 3).tolist()),
                tuple(Joint(x, y) for x, y in root["p1_p4"]),
            )
            for root in photo["objects"]
        )
        split = "train" if photo["split"] == "train" else "test"
        images.append(LabelledImage(folder / "images" / name, *photo["size"], labels, split=split))
    return Dataset((LabelClass("root", ("P1", "P2", "P3", "P4")),), tuple(images))
