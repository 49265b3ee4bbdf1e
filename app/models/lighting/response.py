"""Predicts a reading under any lamp colour, from readings under a few.

Light adds: each level is tone(ambient + the sum, over the three LEDs, of gain x curve(drive)). The gains,
the lamp's curves and the camera's tone are all fitted together, and nothing is known of them beforehand.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import least_squares

from app.models.arrays import Array, Rgb
from app.models.lighting.patches import FRUIT, PEAK, merit_of

# What is usual, and how far from it a device may be.
_USUAL, _SPREAD = np.array(
    [
        (0.45, 0.5),  # The log of the lamp's exponent,
        *[(0, 0.12)] * 3,  # each LED's departure from it,
        *[(0, 0.3)] * 3,  # and how that changes towards off.
        (0, 0.3),  # Dimming when the LEDs share a supply.
        (0.79, 0.15),  # The log of the camera's gamma,
        (-5.5, 1),  # of its toe,
        (0, 0.3),  # and its contrast,
        (0, 0.15),  # shoulder
        (2, 5),  # and black level.
    ]
).T
_CURVES, _TOE = len(_USUAL), 9
_MOST_NEGATIVE = np.repeat([0.1, 0.1, 0.1, 0.0003], 9)
"""A colour matrix can make an LED's gain negative, but hardly that of broad ambient light."""
_SCALES = np.concatenate([_SPREAD, np.repeat([0.1, 0.1, 0.1, 0.003], 9)])
_NOISE_LEVELS, _NOISE_SHARE = 0.5, 0.002
_SWAY_SHARE = 0.004
_SWAYING = np.array([[1, 0, 1], [0, 1, 0], [1, 0, 3]])
"""How the fruit, the leaves and the peak vary together. The peak is mostly one fruit's, so it varies most."""
_SATURATED, _CLIPPED_DOUBT = 254, 4
_OWN_LEVELS, _OTHER_LEVELS, _LOCAL_DOUBT = 50, 200, 1.5
_STEP = 1e-5


class Response:
    def __init__(self, colours: Sequence[Rgb], levels: ArrayLike, start: "Response | None" = None) -> None:
        """`levels` are (N, 3, 3), as in a reading. `start`, an earlier fit of the same scene, saves time."""
        self._drives, self._levels = np.array(colours, float), np.asarray(levels, float)
        noise = _NOISE_LEVELS + _NOISE_SHARE * self._levels
        # A clipped peak says only that the light was at least this bright, and it casts doubt on the fruit.
        self._floors = np.zeros(self._levels.shape, bool)
        self._floors[:, PEAK] = self._levels[:, PEAK] > _SATURATED
        clipped = self._floors.any(axis=(1, 2))
        noise[clipped, FRUIT] *= _CLIPPED_DOUBT
        noise[clipped, PEAK] *= _CLIPPED_DOUBT
        self._weights = _weights(self._levels, noise)
        first = self._first_guess(noise) if start is None else start._fitted
        self._fitted: Array = least_squares(
            self._misfits, first, self._slopes, x_scale=_SCALES, ftol=1e-3, max_nfev=60
        ).x
        left = self._left_over(self._fitted)
        self.misfit_levels = float(np.sqrt(np.mean(left[~clipped] ** 2) if not clipped.all() else 0))
        """How far the photographs are from adding up."""
        # What the curves cannot explain is carried to colours near each photograph.
        doubt = np.diag(_LOCAL_DOUBT * np.where(clipped, _CLIPPED_DOUBT**2, 1))
        self._corrections = np.linalg.solve(self._nearness(self._drives) + doubt, left.transpose(2, 0, 1))

    def predict(self, colours: ArrayLike) -> Array:
        """Levels (..., 3, 3) for colours (..., 3)."""
        drives = np.asarray(colours, np.float32)
        flat = drives.reshape(-1, 3)
        levels = _model(self._fitted.astype(np.float32), flat)
        levels += (self._nearness(flat) @ self._corrections.astype(np.float32)).transpose(1, 2, 0)
        return levels.clip(0, 255).reshape(*drives.shape, 3)

    def best(self, margin: float = 0.0) -> Rgb:
        """The best colour in the cube, `margin` levels inside the limits. An LED never lit stays off."""
        most = np.where(self._drives.any(axis=0), 255, 0)
        best = np.full(3, 128)
        for reach, step in ((128, 8), (16, 2), (3, 1)):
            axes = [
                np.unique((middle + np.arange(-reach, reach + 1, step)).clip(0, top))
                for middle, top in zip(best, most, strict=True)
            ]
            colours = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)
            best = colours[merit_of(self.predict(colours), margin).argmax()]
        red, green, blue = best.tolist()
        return red, green, blue

    def _nearness(self, drives: Array) -> Array:
        """(3, colours, photographs): each of the camera's channels follows mostly its own LED."""
        lengths = np.where(np.eye(3), _OWN_LEVELS, _OTHER_LEVELS)[:, None]
        here, there = ((each / lengths).astype(drives.dtype) for each in (drives, self._drives))
        squares = (here**2).sum(-1)[..., None] + (there**2).sum(-1)[:, None]
        nearness: Array = np.exp(here @ there.transpose(0, 2, 1) - squares / 2)
        return nearness

    def _first_guess(self, noise: Array) -> Array:
        """With a plain gamma the gains follow by linear least squares, for each of a range of lamps."""
        black, guesses = max(self._levels.min() - 1, 0), []
        tone = (self._levels.reshape(-1, 9).T - black) / 255
        trust = ~self._floors.reshape(-1, 9).T / (noise.reshape(-1, 9).T * (tone + 0.1) ** 1.2)
        toe = np.exp(_USUAL[_TOE])
        light = (tone + toe ** (1 / 2.2)) ** 2.2 - toe
        for exponent in np.geomspace(0.7, 3.2, 12):
            lit = np.column_stack([(self._drives / 255) ** exponent, np.ones(len(self._drives))])
            gains = (np.linalg.pinv(lit * trust[..., None]) @ (light * trust)[..., None])[..., 0]
            guesses.append(
                np.concatenate([[np.log(exponent)], _USUAL[1:-1], [black], gains.T.clip(1e-4).ravel()])
            )
        guess: Array = guesses[(self._misfits(np.array(guesses)) ** 2).sum(axis=1).argmin()]
        return guess

    def _left_over(self, parameters: Array) -> Array:
        left = self._levels - _model(parameters, self._drives)
        bounded: Array = np.where(self._floors, left.clip(0), left)
        return bounded

    def _misfits(self, parameters: Array) -> Array:
        """For one set of parameters, or a stack of them."""
        stack = parameters.shape[:-1]
        misfits = (self._weights @ self._left_over(parameters).reshape(*stack, -1, 9, 1)).reshape(*stack, -1)
        unusual = (parameters[..., :_CURVES] - _USUAL) / _SPREAD
        return np.concatenate(
            [misfits, unusual, parameters[..., _CURVES:].clip(max=0) / _MOST_NEGATIVE], axis=-1
        )

    def _slopes(self, parameters: Array) -> Array:
        nudged = self._misfits(parameters + _STEP * np.eye(len(parameters)))
        slopes: Array = (nudged - self._misfits(parameters)).T / _STEP
        return slopes


def _weights(levels: Array, noise: Array) -> Array:
    """(N, 9, 9), which make the errors independent: a region that sways nearer brightens as a whole."""
    swayed = _SWAY_SHARE * levels.reshape(-1, 9)
    shared = swayed[:, :, None] * swayed[:, None] * np.kron(_SWAYING, np.ones((3, 3)))
    return np.linalg.inv(np.linalg.cholesky(shared + noise.reshape(-1, 9, 1) ** 2 * np.eye(9)))


def _model(parameters: Array, drives: Array) -> Array:
    """Levels (..., N, 3, 3) for parameters (..., P) and drives (N, 3)."""
    p = parameters[..., None, :]
    sag, log_gamma, log_toe, contrast, shoulder, black = (p[..., i, None] for i in range(7, _CURVES))
    share = drives / 255
    output = share ** np.exp(p[..., :1] + p[..., 1:4] + p[..., 4:7] * (1 - share))
    output = output * np.exp(-sag * output.mean(axis=-1, keepdims=True))
    gains = parameters[..., _CURVES:].reshape(*parameters.shape[:-1], 4, 9)
    light = output @ gains[..., :3, :] + gains[..., 3:, :]
    light = (light + np.sqrt(light**2 + 1e-6)) / 2
    power, toe = np.exp(-log_gamma), np.exp(log_toe)
    tone = (light + toe) ** power - toe**power
    within = np.minimum(tone, 1)
    tone = tone + within * (1 - within) * (shoulder + contrast * (2 * within - 1))
    levels: Array = (black + 255 * tone).reshape(*tone.shape[:-1], 3, 3)
    # The mean loses what the brightest pixels lose to clipping; the peak tells how widely they spread.
    fruit = levels[..., FRUIT, :]
    spread = 0.35 * (levels[..., PEAK, :] - fruit).clip(3)
    fruit -= spread * np.log1p(np.exp(((fruit - 255) / spread).clip(-30, 30)))
    return levels
