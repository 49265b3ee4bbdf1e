"""The `predict` method: a small net, run in NumPy, that reads a short path and tells what comes next."""

from functools import cache
from math import inf, log
from pathlib import Path

import numpy as np

from app.models.arrays import Array
from app.models.perception.swing_features import TERMS, describe
from app.models.perception.types import Forecast, RestEstimate
from app.models.resources import resource

AHEAD_S = np.arange(13) * 0.1
"""When the net gives a position."""
SWING_AHEAD_S = np.array([0.0, 0.5, 1.0, 2.0, 3.0, 4.5])
"""When it gives the swing: the furthest from rest over the following second."""
MIXED_TERMS = 12
"""The rest point is a weighted sum of this many of each axis's cosine terms, with weights from the net."""
OUTPUTS = (3 * MIXED_TERMS, 3, 1, 3 * len(AHEAD_S), len(AHEAD_S), len(SWING_AHEAD_S))
"""Mixing weights, rest point, its log radius, positions, their log radii, log swings."""
LONGEST_WAIT_S = 30.0
RADIUS_SHARES = (0.8, 0.03)
"""Of the net's own radius and of the swing, added in quadrature; set on the benchmark's swings.

The net's world is rougher than an orchard, and has no lens, whose distortion grows with the swing.
"""

_FINE_S = np.linspace(0, AHEAD_S[-1], 49)


class Predictor:
    def __init__(self, weights_file: Path) -> None:
        with np.load(weights_file) as stored:
            arrays = [stored[f"arr_{k}"].astype(np.float32) for k in range(len(stored))]
        self._layers = list(zip(arrays[::2], arrays[1::2], strict=True))
        self._parts = [slice(end - size, end) for size, end in zip(OUTPUTS, np.cumsum(OUTPUTS), strict=True)]
        # Interpolates through a swing's turning points, which straight lines would cut.
        near = [np.exp(-(((times[:, None] - AHEAD_S) / 0.25) ** 2)) for times in (AHEAD_S, _FINE_S)]
        self._to_fine = near[1] @ np.linalg.inv(near[0] + 1e-4 * np.eye(len(AHEAD_S)))
        self._to_fine_straight = np.array([np.interp(_FINE_S, AHEAD_S, row) for row in np.eye(len(AHEAD_S))])

    def estimate(
        self, table: Array, counts: list[int], clearance_m: float, axes: Array
    ) -> list[RestEstimate]:
        """See `describe` for the table. Results are turned by `axes` out of its frame."""
        swings = describe(table, counts)
        mix, rest, radius, ahead, ahead_radii, sizes = self.run(swings.features)
        terms = swings.features[:, : 3 * TERMS].reshape(-1, 3, TERMS)[..., :MIXED_TERMS]
        rest = rest + (mix.reshape(terms.shape) * terms).sum(2)
        scale_m = swings.scale_m[:, None]
        outward = swings.axes @ axes.T * scale_m[..., None]
        rests_m = (rest[:, None] @ outward)[:, 0] + swings.centre_m @ axes.T
        paths_m = (
            self._to_fine @ (ahead.reshape(len(rest), -1, 3) - rest[:, None]) @ outward + rests_m[:, None]
        )
        path_radii_m = np.exp(ahead_radii) @ self._to_fine_straight * scale_m
        shares = np.exp(np.hstack([radius, sizes[:, :1]])) * scale_m * RADIUS_SHARES
        radii_m, sizes_m = np.hypot(*shares.T).tolist(), (np.exp(sizes) * scale_m).tolist()
        estimates = []
        for k, now_s in enumerate(table[np.cumsum(counts) - 1, 0].tolist()):
            wait_s = _wait_s(sizes_m[k], clearance_m)
            if radii_m[k] > clearance_m:
                wait_s = max(wait_s, SWING_AHEAD_S[1])
            forecast = Forecast(now_s + _FINE_S, paths_m[k], path_radii_m[k])
            estimates.append(
                RestEstimate(now_s, rests_m[k], radii_m[k], sizes_m[k][0], now_s + wait_s, forecast=forecast)
            )
        return estimates

    def run(self, features: Array) -> list[Array]:
        """The net's raw `OUTPUTS`."""
        (weights, bias), *blocks, (last_weights, last_bias) = self._layers
        state = features @ weights + bias
        for (widen, widen_bias), (narrow, narrow_bias) in zip(blocks[::2], blocks[1::2], strict=True):
            both = state / np.sqrt((state * state).mean(1, keepdims=True) + 1e-6) @ widen + widen_bias
            half_gate, value = both[:, : len(narrow)] / 2, both[:, len(narrow) :]
            state += half_gate * (1 + np.tanh(half_gate)) * value @ narrow + narrow_bias  # SiLU.
        outputs = state @ last_weights + last_bias
        return [outputs[:, part] for part in self._parts]


def _wait_s(swings_m: list[float], clearance_m: float) -> float:
    """When the swing falls to the clearance, if it decays exponentially between and after the samples."""
    if swings_m[0] <= clearance_m:
        return 0.0
    k = next((k for k, swing_m in enumerate(swings_m) if swing_m <= clearance_m), len(swings_m) - 1)
    rate = log(swings_m[k - 1] / swings_m[k]) / (SWING_AHEAD_S[k] - SWING_AHEAD_S[k - 1])
    wait_s = float(SWING_AHEAD_S[k] + log(swings_m[k] / clearance_m) / rate) if rate > 0 else inf
    return wait_s if wait_s <= LONGEST_WAIT_S else inf


@cache
def shipped_predictor() -> Predictor:
    return Predictor(resource("models", "rest.npz"))
