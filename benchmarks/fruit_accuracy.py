"""The shipped fruit model on real photos, and on simulated frames that it was not trained on."""

import json
import tempfile

from benchmarks.common import DATA, command, report

LONG = True


def main() -> None:
    real = json.loads(command("eval", DATA / "orchard", "--json")[1])
    report("Real photos: mAP50", 100 * real["map50"], "%", "68")
    for key in ("map50_95", "precision", "recall", "f1"):
        report(f"Real photos: {key}", 100 * real[key], "%")
    for row in real["slices"]:
        report(f"Real photos, {row['kind'].lower()} {row['name']}: mAP50", 100 * row["map50"], "%")
    for crop in ("citrus", "apple"):
        for light, night in (("by day", 0), ("under a lamp", 1)):
            with tempfile.TemporaryDirectory() as folder:
                command(
                    "render", "--crop", crop, "--count", 30, "--seed", 9000, "--night", night, "--out", folder
                )
                scores = json.loads(command("eval", folder, "--json")[1])
            report(f"Simulated {crop} {light}: mAP50", 100 * scores["map50"], "%")
