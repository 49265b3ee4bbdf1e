"""Ragged, gappy, noisy paths as fixed rows of numbers for the rest predictor, many at a time.

A smoothing spline that favours oscillation bridges the gaps. Each path is then centred, scaled, and turned
about the vertical onto its main direction of swing, so the net need not learn those symmetries.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import solveh_banded

from app.models.arrays import Array

DETAIL_S = 3.0
"""The latest stretch is described in full; anything older, only by its means and spreads."""
SUMMARY_S = np.array([4.5, 7.0, 10.0])
NODES = 64
TERMS = 36
RECENT_S = np.arange(16) * 0.075
FEATURES = 3 * TERMS + 3 * len(RECENT_S) + NODES // 2 + 4 * len(SUMMARY_S) + 11

_USUAL_RAD_S = 2 * np.pi * 1.2
_STIFFNESS = 3e-8
_LEAST_SCALE_M = 0.003
_TAPER = np.sin(np.pi * (np.arange(NODES) + 0.5) / NODES)
_TAPER /= _TAPER.sum()
_COSINES = np.cos(np.pi * np.outer(np.arange(NODES) + 0.5, np.arange(TERMS)) / NODES) * 2 / NODES


class Swings(NamedTuple):
    features: Array
    """The first 3 x TERMS are each axis's cosine series."""
    centre_m: Array
    axes: Array
    """For each path, a matrix that takes the net's row vectors back to x, y, z."""
    scale_m: Array


def describe(table: Array, counts: Sequence[int] | Array) -> Swings:
    """`table` has rows of time, x, y, z, with y down: one path after another, of `counts` rows each."""
    paths = len(counts)
    ends = np.cumsum(counts)
    owner = np.repeat(np.arange(paths), counts)
    columns = np.ascontiguousarray(table.T, float)
    age_s = np.repeat(columns[0, ends - 1], counts) - columns[0]
    trust = _trust(columns[3], ends, ends - counts)
    span_s = age_s[ends - counts]
    detail_s = np.minimum(span_s, DETAIL_S)

    fresh = np.flatnonzero(age_s <= DETAIL_S)
    nodes_m, density, noise_m = _smooth(
        owner[fresh], age_s[fresh], columns[1:, fresh], trust[fresh], detail_s
    )
    centre_m = nodes_m @ _TAPER
    nodes_m -= centre_m[..., None]
    moments = nodes_m @ nodes_m.transpose(0, 2, 1) / NODES
    scale_m = np.sqrt(np.trace(moments, axis1=1, axis2=2) + _LEAST_SCALE_M**2)
    bearing = np.arctan2(2 * moments[:, 0, 2], moments[:, 0, 0] - moments[:, 2, 2]) / 2
    axes = np.zeros((paths, 3, 3))
    axes[:, 0, 0] = axes[:, 2, 2] = np.cos(bearing)
    axes[:, 0, 2], axes[:, 2, 0], axes[:, 1, 1] = np.sin(bearing), -np.sin(bearing), 1
    axes[:, ::2] *= np.where(axes[:, ::2] @ nodes_m[..., -1:] < 0, -1, 1)
    inward = axes / scale_m[:, None, None]
    nodes = inward @ nodes_m

    place = (1 - RECENT_S / detail_s[:, None]).clip(0, 1 - 1e-9) * (NODES - 1)
    node, share = place.astype(np.intp), (place % 1)[..., None]
    rows = np.arange(paths)[:, None]
    recent = nodes[rows, :, node] * (1 - share) + nodes[rows, :, node + 1] * share
    last = (inward @ (table[ends - 1, 1:] - centre_m)[..., None])[..., 0] - nodes[..., -1]

    means_m, spreads_m = _summaries(counts, age_s, columns[1:], trust, span_s, centre_m)
    is_long = (span_s > DETAIL_S)[:, None]
    rate_hz = (density.sum(1) / detail_s).clip(1, 120)
    scalars = [detail_s, span_s.clip(DETAIL_S, SUMMARY_S[-1]), scale_m, rate_hz, *noise_m.T]
    features = [
        (nodes @ _COSINES).reshape(paths, -1),
        recent.reshape(paths, -1),
        np.sqrt((density[:, ::2] + density[:, 1::2]) / density.sum(1, keepdims=True)),
        np.arcsinh(inward @ means_m).reshape(paths, -1) * is_long,
        np.log(spreads_m / scale_m[:, None] + 0.1) * is_long,
        np.tanh(last * trust[ends - 1, None]),
        np.log(np.array(scalars).T),
        axes[:, 0, :1] * axes[:, ::2, 0],
    ]
    return Swings(np.concatenate(features, axis=1, dtype=np.float32), centre_m, axes, scale_m)


def _trust(depth_m: Array, ends: Array, starts: Array) -> Array:
    """Nearly 0 for a depth far from the median of its neighbours, and 1 for the rest."""
    a, b, c, d = (np.roll(depth_m, shift) for shift in (2, 1, -1, -2))
    for rows, inward, outer, inner in (starts, 1, a, b), (ends - 1, -1, d, c):
        inner[rows], outer[rows] = depth_m[rows + inward], depth_m[rows + 2 * inward]
        outer[rows + inward] = depth_m[rows + 3 * inward]
    low, high = np.maximum(np.minimum(a, b), np.minimum(c, d)), np.minimum(np.maximum(a, b), np.maximum(c, d))
    median_m = np.minimum(np.maximum(depth_m, np.minimum(low, high)), np.maximum(low, high))
    allowed_m = 0.018 + 1.2 * np.minimum(np.abs(a - b), np.abs(c - d))
    return np.where(np.abs(depth_m - median_m) > allowed_m, 1e-4, 1.0)


def _smooth(owner: Array, age_s: Array, points_m: Array, trust: Array, span_s: Array) -> tuple[Array, ...]:
    """Evenly spaced points (path, 3, node), the samples near each, and the noise across and along.

    It penalises x''' + ω²x', which is 0 for a swing at the usual frequency about any centre. All paths
    go into one banded system.
    """
    paths, size = len(span_s), len(span_s) * NODES
    place = (1 - age_s / span_s[owner]).clip(0, 1 - 1e-9) * (NODES - 1)
    node = place.astype(np.intp)
    share = place - node
    node += owner * NODES
    early, late = trust * (1 - share), trust * share

    def spread(to_early: Array, to_late: Array) -> Array:
        return np.bincount(node, to_early, size) + np.bincount(node + 1, to_late, size)

    step_s = span_s[:, None] / (NODES - 1)
    middle = 1 + 2 * np.cos(_USUAL_RAD_S * step_s)
    taps = np.concatenate([np.ones_like(middle), -middle, middle, -np.ones_like(middle)], axis=1)
    taps *= np.sqrt(_STIFFNESS / step_s**5)
    bands: Array = np.zeros((4, paths, NODES))
    for k in range(4):
        bands[: 4 - k, :, k : NODES - 3 + k] += (taps[:, k:] * taps[:, k : k + 1]).T[..., None]
    # A touch of tension keeps a long gap, or a path of very few points, from ballooning.
    tension = 2e-5 / step_s
    bands[0, :, 1:] += tension
    bands[0, :, :-1] += tension
    bands[1, :, :-1] -= tension
    bands = bands.reshape(4, size)
    bands[0] += spread(early * (1 - share), late * share)
    bands[1] += np.bincount(node, early * share, size)
    sums = np.array([spread(early * axis, late * axis) for axis in points_m])
    nodes_m = solveh_banded(bands, sums.T, lower=True, check_finite=False).T

    misses_m = np.abs(nodes_m.take(node, 1) * (1 - share) + nodes_m.take(node + 1, 1) * share - points_m)
    density = spread(early, late).reshape(paths, NODES)
    noise_m = [np.bincount(owner, miss * trust, paths) for miss in (misses_m[0] + misses_m[1], misses_m[2])]
    nodes_m = nodes_m.reshape(3, paths, NODES).transpose(1, 0, 2).copy()
    return nodes_m, density, np.array(noise_m).T / density.sum(1, keepdims=True) + 1e-4


def _summaries(
    counts: Sequence[int] | Array, age_s: Array, points_m: Array, trust: Array, span_s: Array, centre_m: Array
) -> tuple[Array, Array]:
    """Tapered means (path, 3, window) and spreads (path, window) about the centre, over longer windows."""
    starts = np.cumsum(counts) - counts
    windows_s = np.minimum(span_s, SUMMARY_S[:, None]).astype(np.float32)
    phase = age_s.astype(np.float32) / np.repeat(windows_s, counts, axis=1)
    weights = (phase * (1 - phase)).clip(1e-9) * trust.astype(np.float32)
    offsets_m = (points_m - np.repeat(centre_m.T, counts, axis=1)).astype(np.float32)
    values = np.concatenate([offsets_m, (offsets_m * offsets_m).sum(0, keepdims=True)])
    means = np.add.reduceat(values[:, None] * weights, starts, axis=2) / np.add.reduceat(
        weights, starts, axis=1
    )
    return means[:3].transpose(2, 0, 1), np.sqrt(means[3].T)
