"""The paper's rest position: on each axis, halfway between the latest two extremes."""

import numpy as np

from app.models.arrays import Array
from app.models.perception.types import RestEstimate

PROMINENCE_M = 0.003


def extremes(values_m: Array) -> tuple[float, float]:
    """The latest trough and peak, or the lowest and highest value until there is one of each.

    A turning point counts if the path comes 3 mm towards it and has since gone 3 mm back.
    """
    values: list[float] = values_m.tolist()
    turns: list[float] = []
    low = high = values[-1]
    heading = 0
    for value in reversed(values):  # From the end, so that a long track costs no more than a short one.
        low, high = min(low, value), max(high, value)
        if heading >= 0 and high - value >= PROMINENCE_M:
            turns += [high] if heading else []
            heading, low = -1, value
        elif heading <= 0 and value - low >= PROMINENCE_M:
            turns += [low] if heading else []
            heading, high = 1, value
        if len(turns) == 2:
            return min(turns), max(turns)
    return min(values), max(values)


def midpoint_rest(times_s: Array, path_m: Array, clearance_m: float) -> RestEstimate:
    """The rule has no measure of its own error, so the radius is half the swing across the line of sight.

    `path_m` is in axes whose z is the line of sight.
    """
    low_m, high_m = np.array([extremes(axis) for axis in path_m.T]).T
    rest_m, half_m = (low_m + high_m) / 2, (high_m - low_m) / 2
    swing_m = max(float(np.linalg.norm(half_m)), float(np.linalg.norm(path_m[-1] - rest_m)))
    now_s = float(times_s[-1])
    return RestEstimate(
        time_s=now_s,
        rest_m=rest_m,
        radius95_m=max(float(np.hypot(*half_m[:2])) / 2, PROMINENCE_M),
        swing_m=swing_m,
        ready_at_s=now_s if swing_m <= clearance_m else np.inf,
        since_s=float(times_s[0]),
    )
