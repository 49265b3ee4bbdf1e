"""A new crop from 50 photos in two minutes, with default settings."""

import json
import tempfile

from benchmarks.common import DATA, command, report

LONG = True


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds, output = command("train", DATA / "pear", "--out", folder, "--minutes", 2, "--json")
        scores = json.loads(
            command("eval", DATA / "pear", "--model", json.loads(output)["model"], "--json")[1]
        )
    report("pickdesk train, whole command", seconds, "s", "120")
    report("Pear mAP50", 100 * scores["map50"], "%", "70")
    report("Pear mAP50-95", 100 * scores["map50_95"], "%")
