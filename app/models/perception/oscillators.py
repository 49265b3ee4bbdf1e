"""A bank of Kalman filters for each fruit, one for each way that it might be moving.

The state is position, velocity and rest point. A swinging model pulls towards the rest point, so a hidden
fruit is expected to turn round and come back, where a constant-velocity filter would have it fly off.
A camera measures well across its line of sight and badly along it, so each has its own covariance.
"""

import numpy as np

from app.models.arrays import Array

# Frequency in Hz, damping ratio, and the power of the unexplained acceleration in m²/s³.
_MODELS = np.array(
    [
        (1.3, 0.50, 0.002),  # Hanging almost still.
        (0.7, 0.08, 0.03),
        (1.0, 0.08, 0.06),
        (1.35, 0.08, 0.10),
        (1.75, 0.08, 0.15),
        (2.2, 0.08, 0.20),
        (0.01, 0.0, 0.002),  # Drifting, as when a camera of unknown pose pans.
        (0.01, 0.0, 1.0),  # Jolted.
    ]
)
_OMEGA, _ZETA, _POWER = 2 * np.pi * _MODELS[:, 0], _MODELS[:, 1], _MODELS[:, 2]
_REST_WANDER_M2_S = 4e-5
_START_SPREAD = np.array([0.0, 0.4, 0.04]) ** 2
_EVIDENCE_LIFE_S = 0.35


class OscillatorBank:
    """Rows are fruit. Variances come in pairs: across the line of sight (on each axis), then along it."""

    def __init__(self) -> None:
        self._state = np.empty((0, len(_MODELS), 3, 3))  # Fruit, model, state, axis.
        self._covariance = np.empty((0, len(_MODELS), 2, 3, 3))
        self._evidence = np.empty((0, len(_MODELS)))
        self._fading = 1.0

    def add(self, points_m: Array, variances_m2: Array) -> None:
        state = np.zeros((len(points_m), *self._state.shape[1:]))
        state[:, :, ::2] = points_m[:, None, None]
        covariance = np.zeros((len(points_m), *self._covariance.shape[1:])) + np.diag(_START_SPREAD)
        covariance[..., ::2, ::2] += variances_m2[:, None, :, None, None]
        self._state = np.concatenate([self._state, state])
        self._covariance = np.concatenate([self._covariance, covariance])
        self._evidence = np.concatenate([self._evidence, np.zeros((len(points_m), len(_MODELS)))])

    def keep(self, rows: Array) -> None:
        self._state, self._covariance = self._state[rows], self._covariance[rows]
        self._evidence = self._evidence[rows]

    def rescale(self, row: int, origin_m: Array, factor: float) -> None:
        """Slide a fruit along the rays from `origin_m`, when its guessed distance is first measured."""
        self._state[row] *= factor
        self._state[row, :, ::2] += (1 - factor) * origin_m

    def predict(self, step_s: float) -> tuple[Array, Array]:
        """Move on in time. Returns each fruit's expected position, and its variances."""
        ringing = _OMEGA * np.sqrt(1 - _ZETA**2)
        decay = np.exp(-_ZETA * _OMEGA * step_s)
        cos, sin = decay * np.cos(ringing * step_s), decay * np.sin(ringing * step_s) / ringing
        step = np.zeros((len(_MODELS), 3, 3))
        step[:, 0, 0], step[:, 0, 1] = cos + _ZETA * _OMEGA * sin, sin
        step[:, 1, 0], step[:, 1, 1] = -(_OMEGA**2) * sin, cos - _ZETA * _OMEGA * sin
        step[:, :, 2] = (1, 0, 1) - step[:, :, 0]
        pushed = np.array([[step_s**2 / 3, step_s / 2, 0], [step_s / 2, 1, 0], [0, 0, 0]]) * step_s
        noise = _POWER[:, None, None] * pushed
        noise[:, 2, 2] = _REST_WANDER_M2_S * step_s
        self._state = step @ self._state
        self._covariance = step[:, None] @ self._covariance @ step.transpose(0, 2, 1).copy()[:, None]
        self._covariance += noise[:, None]

        weights = np.exp(self._evidence)
        weights = (weights / weights.sum(1, keepdims=True))[:, None]
        self._fading = np.exp(-step_s / _EVIDENCE_LIFE_S)
        positions = self._state[:, :, 0]
        mean = weights @ positions
        disagreement = ((positions - mean) ** 2).sum(2, keepdims=True) / 2
        return mean[:, 0], (weights @ (self._covariance[..., 0, 0] + disagreement))[:, 0]

    def update(self, rows: Array, points_m: Array, rays: Array, variances_m2: Array) -> None:
        state, covariance = self._state[rows], self._covariance[rows]
        miss = points_m[:, None] - state[:, :, 0]
        miss_along = (miss @ rays[..., None]) * rays[:, None]
        misses = np.stack([miss - miss_along, miss_along], axis=2)
        spread = covariance[..., 0, 0] + variances_m2[:, None]
        gain = covariance[..., 0] / spread[..., None]
        self._state[rows] = state + gain.transpose(0, 1, 3, 2) @ misses
        self._covariance[rows] = covariance - gain[..., None] * covariance[..., None, 0, :]
        surprise = np.log1p((misses * misses).sum(3) / (6 * spread)) @ (4, 3.5) + np.log(spread) @ (1, 0.5)
        evidence = self._evidence[rows] * self._fading - surprise
        self._evidence[rows] = evidence - evidence.max(1, keepdims=True)
