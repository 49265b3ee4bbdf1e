"""Sharpens a bud's cut point to where its stalk's line meets its stem's.

A detector sees a reduced picture, in which a millimetre is less than a pixel. In the depth image the stalk
and the stem stand clear of the leaves behind them, and a line fitted along each gives a second opinion.
"""

import numpy as np

from app.models.arrays import Array
from app.models.frames import Intrinsics

MOST_MOVE_M = 0.009
_REACH_M, _STEP_M = 0.036, 0.0015
_SAME_DEPTH_M = 0.02
_CLEAR_OF_FORK_M = (0.011, 0.004)
_BANDS_M = ((0.006, 0.012), (0.0055, 0.005), (0.005, 0.003))
"""For each round, how far from its line a pixel of the stalk, and one of the stem, may lie."""
_LEAST_SPREAD_M, _MOST_THICKNESS_M = 0.003, 0.0027
"""Standard deviations of a part's pixels, along it and across it."""
_STRAIGHT_SHARE = 0.9
_AT_FORK_M, _SKIN_M = 0.006, 0.0014
_LEAST_SINE = 0.25
_GRID_M = np.mgrid[-_REACH_M:_REACH_M:_STEP_M, -_REACH_M:_REACH_M:_STEP_M].reshape(2, -1).T + _STEP_M / 2
_GRID_M = _GRID_M[np.hypot(*_GRID_M.T) < _REACH_M]
_SQUARES = (_GRID_M**2).sum(1)
_NEARNESS = np.exp(-_SQUARES / 0.015**2)
_POWERS = np.column_stack([np.ones(len(_GRID_M)), _GRID_M, _GRID_M**2, _GRID_M.prod(1)])


def find_forks(depth_m: Array, lens: Intrinsics, stalks_m: Array) -> Array:
    """Cut points (N, 3), from stalks (N, 2, 3) in the camera's frame. One with no clear fork stays put."""
    ends_px, away_m = lens.project(stalks_m), stalks_m[:, 0, 2:]
    px_per_m = lens.fx / away_m
    readings_m = read_depths(depth_m, ends_px[:, :1] + 0.5 + _GRID_M * px_per_m[..., None])
    solid = abs(readings_m - away_m) < _SAME_DEPTH_M
    reach_m = (ends_px[:, 1] - ends_px[:, 0]) / px_per_m
    length_m = np.hypot(reach_m[:, :1], reach_m[:, 1:])
    ahead = reach_m / length_m
    along_m = ahead @ _GRID_M.T

    stalk = solid & (along_m > _CLEAR_OF_FORK_M[0]) & (along_m < _STRAIGHT_SHARE * length_m)
    stem = solid & (along_m < -_CLEAR_OF_FORK_M[1])
    # The stem is the part behind the cut point that comes nearest to it.
    on_stem_m = (stem * _NEARNESS) @ _GRID_M / (stem @ _NEARNESS)[:, None]
    on_stalk_m, stalk_ways = 0 * ahead, ahead
    stem_ways = on_stem_m / np.hypot(on_stem_m[:, :1], on_stem_m[:, 1:])
    for stalk_band_m, stem_band_m in _BANDS_M:
        off_stem_m = _distances_m(on_stem_m, stem_ways)
        on_stem_m, stem_ways, stem_is_clear = _line(stem & (off_stem_m < stem_band_m), stem_ways)
        # The stem goes on past the fork, close beside the stalk.
        own = _distances_m(on_stalk_m, stalk_ways) < np.minimum(stalk_band_m, 2 * off_stem_m)
        on_stalk_m, stalk_ways, stalk_is_clear = _line(stalk & own, ahead)

    sines = _cross(stalk_ways, stem_ways)
    moves_m = on_stalk_m + stalk_ways * (_cross(on_stem_m - on_stalk_m, stem_ways) / sines)[:, None]
    clear = stalk_is_clear & stem_is_clear & (abs(sines) > _LEAST_SINE) & (np.hypot(*moves_m.T) < MOST_MOVE_M)
    moves_m[~clear] = 0
    near = (moves_m @ _GRID_M.T * -2 + _SQUARES + (moves_m**2).sum(1, keepdims=True)) < _AT_FORK_M**2
    near &= abs(readings_m - away_m) < _AT_FORK_M
    # The depth that was carried down the stalk counts as one more reading.
    depths_m = (np.where(near, readings_m + _SKIN_M, 0).sum(1) + away_m[:, 0]) / (near.sum(1) + 1)
    return lens.lift(ends_px[:, 0] + moves_m * px_per_m, depths_m)


def read_depths(depth_m: Array, pixels: Array) -> Array:
    """At pixels (..., 2), counted from the picture's corner; NaN where there is none."""
    columns, rows = np.moveaxis(np.floor(pixels).astype(np.intp), -1, 0)
    height, width = depth_m.shape
    z = depth_m[rows.clip(0, height - 1), columns.clip(0, width - 1)]
    usable = (z > 0) & (z < np.inf) & (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    return np.where(usable, z, np.nan)


def _line(chosen: Array, ways: Array) -> tuple[Array, Array, Array]:
    """The middle and direction of sets of the grid's points, regressed along `ways`, and if each is a rod."""
    sums = chosen @ _POWERS
    _, x, y, xx, yy, xy = (sums / sums[:, :1]).T
    xx, yy, xy, (u, v) = xx - x * x, yy - y * y, xy - x * y, ways.T
    u, v = xx * u + xy * v, xy * u + yy * v
    u, v = u / np.hypot(u, v), v / np.hypot(u, v)
    spread = xx * u * u + 2 * xy * u * v + yy * v * v
    is_rod = (spread > _LEAST_SPREAD_M**2) & (xx + yy - spread < _MOST_THICKNESS_M**2)
    return np.column_stack([x, y]), np.column_stack([u, v]), is_rod


def _distances_m(middles_m: Array, ways: Array) -> Array:
    """Of every point of the grid from each line."""
    normals = ways[:, ::-1] * (1, -1)
    distances_m: Array = abs(normals @ _GRID_M.T - (normals * middles_m).sum(1, keepdims=True))
    return distances_m


def _cross(a: Array, b: Array) -> Array:
    product: Array = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    return product
