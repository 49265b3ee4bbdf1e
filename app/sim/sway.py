"""Branches as damped springs, with fruit as pendulums on their tips, driven by gusts and knocks."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from app.models.arrays import Array

BRANCH_HZ = (0.7, 2.2)
DAMPING_RATIO = (0.04, 0.12)
SWING_M = (0.090, 0.110)
"""How far from rest a pick or a shake takes a fruit."""
GUST_RMS_M = 0.003
"""How far from rest a wind of strength 1 keeps a fruit."""
STEPS_PER_S = 120

_GRAVITY_M_S2 = 9.81
_STEP_S = 1 / STEPS_PER_S
_GUST_S = 0.5
_GUST_AXES = np.array([1.0, 1.0, 0.4])
_HISTORY_STEPS = 15 * STEPS_PER_S
_MAX_ANGLE_RAD = 1.4
_WHIP = 0.8  # A shake jerks the fruit by this share of its tip's speed, rather than leaving it behind.


class Sway:
    """Steps on a fixed grid of times, so the motion does not depend on when or how often it is read."""

    def __init__(self, pendulums_m: Sequence[float | None], seed: Sequence[int], start_s: float) -> None:
        self._seed, self._rng = list(seed), np.random.default_rng([*seed, 0])
        count = len(pendulums_m)
        self._hangs = np.array([[length is not None] for length in pendulums_m], float)
        self._length_m = np.array([[length or 1.0] for length in pendulums_m])
        omega = 2 * np.pi * self._rng.uniform(*BRANCH_HZ, (count, 1))
        self._stiffness, self._drag = omega**2, 2 * omega * self._rng.uniform(*DAMPING_RATIO, (count, 1))
        self._stem_drag = 2 * np.sqrt(_GRAVITY_M_S2 / self._length_m)
        self._stem_drag *= self._rng.uniform(*DAMPING_RATIO, (count, 1))
        self._gust_gain = self._gain_for_unit_gusts()
        self._gust = np.zeros((count, 3))
        self._gusts: tuple[int, Array] = (-1, np.empty(0))
        self._state = np.zeros((count, 10))  # Tip, its velocity, two stem angles, their rates.
        self._step = int(start_s * STEPS_PER_S) - 1
        self._history = deque([self._state.copy()] * 2, _HISTORY_STEPS)

    def advance(self, time_s: float, wind: float) -> None:
        last = int(time_s * STEPS_PER_S) + 1
        self._step = max(self._step, last - _HISTORY_STEPS)  # After a long pause, all has died away.
        while self._step < last:
            self._step += 1
            self._gust += (self._gust_noise() - self._gust) * (_STEP_S / _GUST_S)
            self._integrate(self._state, self._gust * (self._gust_gain * wind))
            self._history.append(self._state.copy())

    def offsets_m(self, time_s: float) -> tuple[Array, Array]:
        """How far each branch's tip, and each one's fruit, is from rest."""
        back = min(max(self._step - time_s * STEPS_PER_S, 0.0), len(self._history) - 1.000001)
        later, earlier = self._history[-1 - int(back)], self._history[-2 - int(back)]
        return self._offsets_m(later + (earlier - later) * (back % 1))

    def shake(self, shares: Array | float = 1.0) -> None:
        """Swing every fruit, mostly one way, by its share of the full swing."""
        rng, count = self._rng, len(self._state)
        bearings = rng.uniform(0, 2 * np.pi) + rng.normal(0, 0.5, count)
        push = np.column_stack([np.cos(bearings), np.sin(bearings), rng.normal(0, 0.3, count)]) * 0.4
        kick = np.zeros_like(self._state)
        kick[:, 3:6], kick[:, 8:] = push, push[:, :2] * (_WHIP - 1) / self._length_m
        # A stem in tune with its branch swings much further than another, so try the kick and scale it.
        trial, furthest_m = kick.copy(), np.zeros(count)
        for step in range(2 * STEPS_PER_S):
            self._integrate(trial, 0.0)
            if step % 4 == 0:
                furthest_m = np.maximum(furthest_m, np.linalg.norm(self._offsets_m(trial)[1], axis=1))
        shares = np.broadcast_to(shares, count)
        self._state *= 1 - 0.7 * shares[:, None]  # Whatever grabs the branch first checks its motion.
        self._state[:, :3] = self._history[-1][:, :3]
        self._state[:, 6:8] = self._history[-1][:, 6:8]
        self._state += kick * (shares * rng.uniform(*SWING_M, count) / furthest_m)[:, None]

    def knock(self, branch: int, velocity_m_s: Array) -> None:
        """Strike the fruit itself."""
        hangs = self._hangs[branch]
        self._state[branch, 3:6] += velocity_m_s * (1 - hangs * (0.7, 0.7, 0.3))
        self._state[branch, 8:] += velocity_m_s[:2] * 0.7 / self._length_m[branch]

    def _integrate(self, state: Array, force: Array | float) -> None:
        tip, velocity, angles, rates = state[:, :3], state[:, 3:6], state[:, 6:8], state[:, 8:]
        accel = force - self._stiffness * tip - self._drag * velocity
        torque = (_GRAVITY_M_S2 + accel[:, 2:]) * np.sin(angles) + accel[:, :2] * np.cos(angles)
        velocity += accel * _STEP_S
        rates -= (torque / self._length_m + self._stem_drag * rates) * _STEP_S
        tip += velocity * _STEP_S
        np.minimum(np.maximum(angles + rates * _STEP_S, -_MAX_ANGLE_RAD), _MAX_ANGLE_RAD, out=angles)

    def _offsets_m(self, state: Array) -> tuple[Array, Array]:
        tilt = np.hypot(state[:, 6:7], state[:, 7:8]) + 1e-12
        swing = np.hstack([state[:, 6:8] * np.sin(tilt) / tilt, 1 - np.cos(tilt)])
        return state[:, :3], state[:, :3] + swing * self._length_m * self._hangs

    def _gust_noise(self) -> Array:
        """Drawn a second at a time from the seed and the time alone. Half of it is common to the plant."""
        second, step = divmod(self._step, STEPS_PER_S)
        if self._gusts[0] != second:
            rng = np.random.default_rng([*self._seed, 1, second])
            noise = rng.standard_normal((STEPS_PER_S, 1 + len(self._state), 3))
            self._gusts = second, (noise[:, :1] + noise[:, 1:]) * _GUST_AXES / np.sqrt(2)
        noise_now: Array = self._gusts[1][step]
        return noise_now

    def _gain_for_unit_gusts(self) -> Array:
        """From the frequency response: the force that keeps each fruit GUST_RMS_M from rest."""
        step_hz = 0.01
        s = 2j * np.pi * np.arange(step_hz / 2, 6, step_hz)
        tip = 1 / ((s**2 + self._drag * s + self._stiffness) * (1 + _GUST_S * s))
        fruit = tip * (1 - self._hangs * s**2 / (s**2 + self._stem_drag * s + _GRAVITY_M_S2 / self._length_m))
        power = 2 * abs(fruit) ** 2 + abs(tip * _GUST_AXES[2]) ** 2
        gain: Array = GUST_RMS_M / np.sqrt(2 * _STEP_S * step_hz * power.sum(axis=1, keepdims=True))
        return gain
