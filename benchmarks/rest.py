"""The rest predictor against the midpoint rule, on modelled and on measured swings, and its speed."""

from typing import get_args

import numpy as np

from app.models.crops import shipped_crop
from app.models.perception.achieved import AFTER_S, accuracy
from app.models.perception.rest import estimate_rests
from app.models.perception.settings import RestMethod
from app.models.perception.track_files import read_path
from benchmarks.common import DATA, command, median_ms, report

CLEARANCE_M = shipped_crop("citrus").clearance_m


def main() -> None:
    for kind in "modelled", "measured":
        files = sorted((DATA / "sway" / kind).glob("*.csv"))
        truths_m = (
            np.loadtxt(DATA / "sway" / f"{kind}-truth.csv", delimiter=",", skiprows=1, usecols=(1, 2)) / 1000
        )
        whole = [read_path(file) for file in files]
        for after_s in (time_s for time_s in AFTER_S if time_s <= whole[0][-1, 0]):
            paths = [path[path[:, 0] <= after_s] for path in whole]
            for method in get_args(RestMethod):
                estimates = estimate_rests(method, paths, CLEARANCE_M)
                errors_m = np.hypot(*([estimate.rest_m[:2] for estimate in estimates] - truths_m).T)
                held = np.mean(errors_m <= [estimate.radius95_m for estimate in estimates])
                rest = f"%, mean error {1000 * errors_m.mean():.1f} mm, inside the radius {held:.0%}"
                report(f"{kind}, {after_s:g} s, {method}", 100 * accuracy(errors_m, CLEARANCE_M).mean(), rest)

    files = sorted((DATA / "sway" / "modelled").glob("*.csv"))
    for after_s in 1.5, 10:
        paths = [read_path(file, after_s) for file in files[:30]]
        for batch in paths[:1], paths:
            time_ms = median_ms(lambda batch=batch: estimate_rests("predict", batch, CLEARANCE_M), 101)
            report(
                f"predict: {len(batch)} tracks of {after_s} s, a track", time_ms / len(batch), "ms", "< 0.5"
            )
    for batch in files[:1], files:
        report(
            f"pickdesk rest, {len(batch)} files", command("rest", *batch, "--after", 1.5, "--json")[0], "s"
        )
