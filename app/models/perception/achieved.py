"""How good the predictions were, once a fruit's true rest point has been seen."""

from typing import get_args

import numpy as np

from app.models.arrays import Array
from app.models.perception.rest import estimate_rests, is_long_enough
from app.models.perception.settings import RestMethod
from app.models.perception.types import AccuracyTable

AFTER_S = (1.0, 1.5, 2.0, 3.0, 5.0, 7.0, 10.0)
SETTLED_M = 0.005
"""Gusts never quite stop, so a fruit has settled when it stays this near one point."""
SETTLED_FOR_S = 2.0


def accuracy(error_m: Array, clearance_m: float) -> Array:
    """The paper's score: 1 at the true rest point, and 0 from the indicator circle outwards."""
    return (1 - error_m / clearance_m).clip(0)


def taper(times_s: Array) -> Array:
    """Weights for a mean over a stretch that need not hold a whole number of swings."""
    weights: Array = np.sin(np.pi * (times_s - times_s[0]) / (times_s[-1] - times_s[0])) ** 2 + 1e-9
    return weights


def settled_point(path: Array, axes: Array) -> Array | None:
    """Where the fruit has hung of late, or None if it still swings. `path` has rows of time, x, y, z."""
    recent = path[path[:, 0] >= path[-1, 0] - SETTLED_FOR_S]
    times_s, points_m = recent[:, 0], recent[:, 1:] @ axes
    if np.diff(times_s, prepend=times_s[-1] - SETTLED_FOR_S).max() > SETTLED_FOR_S / 4:
        return None
    # Depth is noisier, and now and then a leaf's, so it is judged by medians.
    point_m = np.append(np.average(points_m[:, :2], 0, taper(times_s)), np.median(points_m[:, 2]))
    x, y, z = (points_m - point_m).T
    if np.percentile(np.hypot(x, y), 90) > SETTLED_M or np.median(np.abs(z)) > SETTLED_M:
        return None
    settled_m: Array = axes @ point_m
    return settled_m


def accuracy_table(
    swing: Array, rest_m: Array, clearance_m: float, axes: Array, *, settled: bool = True
) -> AccuracyTable | None:
    """What each method makes of the first seconds of one swing. None if it was too slight or too brief."""
    age_s = swing[:, 0] - swing[0, 0]
    seen = {after_s: swing[age_s <= after_s + 1e-6] for after_s in AFTER_S if after_s <= age_s[-1] + 1e-6}
    seen = {after_s: rows for after_s, rows in seen.items() if is_long_enough(rows[:, 0])}
    swing_m = float(np.percentile(np.linalg.norm(swing[age_s <= 1.5, 1:] - rest_m, axis=1), 90))
    if not seen or swing_m <= max(clearance_m, 2 * SETTLED_M):
        return None
    errors_m, accuracies = {}, {}
    for method in get_args(RestMethod):
        estimates = estimate_rests(method, list(seen.values()), clearance_m, axes)
        x, y, _ = ((np.array([estimate.rest_m for estimate in estimates]) - rest_m) @ axes).T
        errors_m[method] = tuple(np.hypot(x, y).tolist())
        accuracies[method] = tuple(accuracy(np.hypot(x, y), clearance_m).tolist())
    return AccuracyTable(tuple(seen), accuracies, errors_m, rest_m, swing_m, settled)
