"""Trains each box recipe on the orchard photos for the same time, and prints one table. Takes over two hours.

Runs are kept in the folder that PICKDESK_RUNS names, by default `build/recipes`. Run it again to carry on
after an interruption. PICKDESK_MINUTES changes each recipe's time.
"""

import os
from pathlib import Path

from app.models.learning.recipes.catalogue import RECIPES
from app.models.learning.run import PRETRAINED, SCRATCH
from app.models.perception.detector import frame_time_ms, load_detector
from app.models.perception.detector_info import MODEL_FILE
from benchmarks.common import DATA, command

LONG = True
NAMES = [name for name, recipe in RECIPES.items() if recipe.net and not recipe.needs_joints]
SCORES = ("precision", "recall", "f1", "map50", "map50_95")


def main() -> None:
    minutes = float(os.environ.get("PICKDESK_MINUTES", 20))
    runs = Path(os.environ.get("PICKDESK_RUNS", "build/recipes"), f"{minutes:g} minutes")
    print(f"{minutes:g} minutes of learning each, scored on val.\n")
    print(
        "| Recipe | Start | Steps | P | R | F1 | mAP50 | mAP50-95 | Weights (M) | Format | MB | ms a frame |"
    )
    print("|---" * 12 + "|", flush=True)
    for name in NAMES:
        model = runs / name / MODEL_FILE
        if not model.exists():
            # Never from the shipped weights, which have already seen these photos for much longer.
            start = PRETRAINED if RECIPES[name].has_pretrained else SCRATCH
            options = ("--recipe", name, "--start", start, "--learn-minutes", minutes)
            command("train", DATA / "orchard", "--out", model.parent, *options)
        print(table_row(model), flush=True)


def table_row(model: Path) -> str:
    detector = load_detector(model)
    about = detector.info.about
    cells = [
        *(about[key] for key in ("recipe", "start", "steps")),
        *(f"{100 * about['scores'][key]:.1f}" for key in SCORES),
        f"{about['parameters'] / 1e6:.1f}",
        about["number_format"],
        f"{model.stat().st_size / 1e6:.1f}",
        f"{frame_time_ms(detector):.1f}",
    ]
    return f"| {' | '.join(map(str, cells))} |"
