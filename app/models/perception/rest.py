"""Where swinging fruit will come to rest, by either method."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.models.arrays import Array, Transform
from app.models.perception.midpoint import midpoint_rest
from app.models.perception.settings import RestMethod
from app.models.perception.types import RestEstimate

MIN_SPAN_S = 0.4
MIN_POINTS = 5


def is_long_enough(times_s: Array) -> bool:
    return len(times_s) >= MIN_POINTS and bool(times_s[-1] - times_s[0] >= MIN_SPAN_S - 1e-6)


def level_axes(base_T_camera: Transform | None) -> Array:
    """Columns x, y, z of a level camera that faces the same way: y is down, as gravity is."""
    if base_T_camera is None:
        return np.eye(3)
    x, y = base_T_camera[:2, 2] if abs(base_T_camera[2, 2]) < 0.99 else base_T_camera[:2, 1]
    x, y = np.array([x, y]) / np.hypot(x, y)
    return np.array([[y, 0, x], [-x, 0, y], [0, -1, 0]])


def estimate_rests(
    method: RestMethod, paths: Sequence[Array], clearance_m: float, axes: Array | None = None
) -> list[RestEstimate]:
    """One estimate for each path: rows of time, x, y, z that are long enough.

    `axes` comes from `level_axes`; without it, y is down and z is the line of sight.
    """
    axes = np.eye(3) if axes is None else axes
    if method == "predict":
        from app.models.perception.predictor import shipped_predictor

        table = np.concatenate(paths)
        table[:, 1:] = table[:, 1:] @ axes
        return shipped_predictor().estimate(table, [len(path) for path in paths], clearance_m, axes)
    estimates = [midpoint_rest(path[:, 0], path[:, 1:] @ axes, clearance_m) for path in paths]
    return [replace(estimate, rest_m=axes @ estimate.rest_m) for estimate in estimates]
