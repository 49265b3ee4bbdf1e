"""Picking trials on the simulated rig: each crop, and the three policies side by side on one seed."""

import json

from benchmarks.common import command, report

LONG = True
COUNT, SEED = 30, 2027


def trial(crop: str, *options: str) -> tuple[int, float]:
    _, out = command("pick", "--crop", crop, "--count", COUNT, "--seed", SEED, "--json", *options)
    record = json.loads(out)
    name = " ".join(("simulated", crop, *options))
    report(f"{name}: picked", f"{record['picked']}/{COUNT}", f"{record['tries']} tries")
    report(f"{name}: cycle", record["mean_cycle_s"], "s")
    return record["picked"], record["mean_cycle_s"]


def main() -> None:
    _, calm_s = trial("citrus", "--no-sway")
    (picked, predict_s), (midpoint_picked, midpoint_s), _ = (
        trial("citrus", "--policy", policy) for policy in ("predict", "midpoint", "still")
    )
    report("predict: picked", 100 * picked / COUNT, "%", ">= 95")
    report("predict: picked beyond midpoint", picked - midpoint_picked, "fruit", ">= 0")
    report("predict: cycle", predict_s, "s", "<= 6.4")
    report(
        "time lost to sway, predict / midpoint", (predict_s - calm_s) / (midpoint_s - calm_s), "", "<= 0.5"
    )
    for crop in ("apple", "daylily"):
        report(f"{crop}: picked", 100 * trial(crop)[0] / COUNT, "%", ">= 90")
