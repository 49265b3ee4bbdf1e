"""The timing of one move from rest to rest."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from app.models.arrays import Array


def steepest(path_rad: Array) -> Array:
    """How far each joint would turn over a whole path (N, 6) if it kept up its largest step. Never zero."""
    turns_rad: Array = np.maximum(np.abs(np.diff(path_rad, axis=0)).max(0) * (len(path_rad) - 1), 1e-9)
    return turns_rad


@dataclass(frozen=True)
class Profile:
    """A trapezoid of speed. The limits are in shares of the path, a second and a second squared."""

    speed: float
    accel: float

    @property
    def peak(self) -> float:
        return min(self.speed, sqrt(self.accel))

    @property
    def duration_s(self) -> float:
        return 1 / self.peak + self.peak / self.accel

    def rate(self, time_s: float) -> float:
        return max(min(self.accel * time_s, self.peak, self.accel * (self.duration_s - time_s)), 0.0)

    def time_s(self, share: float) -> float:
        """How long the first, or equally the last, share of the path takes."""
        ramp = self.peak**2 / (2 * self.accel)
        if share > 0.5:
            return self.duration_s - self.time_s(1 - share)
        return sqrt(2 * min(share, ramp) / self.accel) + max(share - ramp, 0.0) / self.peak

    def share(self, time_s: float) -> float:
        """How much of the path is done, from 0 to 1."""
        ramp_s, left_s = self.peak / self.accel, self.duration_s - time_s
        if time_s < ramp_s:
            return self.accel * max(time_s, 0.0) ** 2 / 2
        if left_s < ramp_s:
            return 1 - self.accel * max(left_s, 0.0) ** 2 / 2
        return self.peak * (time_s - ramp_s / 2)
