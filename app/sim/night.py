"""The simulated night: an RGB lamp on the camera, a little ambient light, and a camera with its own ideas.

Only the light itself adds up. The lamp's dimming curves, its heat and its supply, and the camera's colour
matrix, tone curve and clipping all bend the sum, each differently for every seed.
"""

from collections import deque
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Image, Rgb
from app.models.errors import DeviceError
from app.models.hardware import Clock
from app.models.text import tr
from app.sim import spectra
from app.sim.camera import DELAY_S, SimCamera
from app.sim.layers import Layers

FADE_S = 0.05
"""The time constant with which the lamp follows a new colour."""
_NEAREST_M = 0.27
_MOST_GAIN = 8000.0
_FLICKER = 0.004
_SLACK_PX = 64
_TO_SRGB = np.array([[1.6, -0.45, -0.15], [-0.25, 1.5, -0.25], [0.0, -0.5, 1.5]])


class SimLamp:
    """The Lamp protocol. It starts white."""

    def __init__(self, clock: Clock) -> None:
        self.plugged = True
        self._clock = clock
        self._orders: deque[tuple[float, Rgb]] = deque([(-np.inf, (255, 255, 255))], maxlen=16)

    def set_colour(self, rgb: Rgb) -> None:
        self.colour()
        self._orders.append((self._clock.now_s(), rgb))

    def colour(self) -> Rgb:
        if not self.plugged:
            raise DeviceError(tr("The simulated lamp does not answer. Plug it in again."))
        return self._orders[-1][1]

    def close(self) -> None:
        pass

    def drive_at(self, time_s: float) -> Array:
        """The truth: how far the fade between colours had got."""
        times_s, colours = zip(*self._orders.copy(), strict=True)
        arrived = -np.expm1(-(time_s - np.array(times_s[1:])).clip(0) / FADE_S)
        drive: Array = colours[0] + arrived @ np.diff(colours, axis=0)
        return drive.clip(0, 255)


class Night:
    """One lamp, one camera and one evening."""

    def __init__(self, seed: int) -> None:
        rng = self._rng = np.random.default_rng([abs(seed), 7])
        self.ambient = float(np.exp(rng.uniform(np.log(0.002), np.log(0.04))))
        """Against the white lamp's light at the nearest fruit."""
        self._glow = spectra.glow(rng.uniform(2700, 12000))
        self._peaks_nm = rng.normal((628, 522, 460), (4, 4, 5))
        self._widths_nm = rng.normal((20, 33, 23), 2)
        self._powers = rng.uniform(0.75, 1.25, 3) / 3
        self._dimming = rng.uniform(1.0, 2.5) * rng.uniform(0.93, 1.07, 3)
        self._dead = rng.uniform(0, 0.04, 3)
        self._droop = rng.uniform((0.08, 0.04, 0.02), (0.25, 0.15, 0.08))
        self._sag = rng.uniform(0.02, 0.1)
        self._beam_edge = float(rng.uniform(0.35, 0.8))
        self._responses = spectra.reflectances(rng)[:, None] * spectra.sensitivities(rng)
        self._matrix = np.eye(3) + rng.uniform(0, 0.8) * (_TO_SRGB - np.eye(3))
        self._gamma, self._toe = rng.uniform(1.9, 2.5), rng.uniform(0.002, 0.008)
        self._contrast, self._black = rng.uniform(0, 0.05), rng.uniform(0, 5)
        self.noise = rng.uniform(1.5, 3.5)
        self._aim = rng.uniform(0.65, 1.5)  # Against a dark field, many cameras burn out what is near.
        self._gains = np.ones(3)

    def fall_on(self, camera: SimCamera, lamp: SimLamp) -> None:
        """From now on `camera` sees this night, by the light of `lamp`."""
        clock = camera.world.clock
        camera.develop = lambda layers: self.develop(
            layers, lamp.drive_at(clock.now_s() - DELAY_S), locked=camera.locked
        )

    def develop(self, layers: Layers, drive: ArrayLike, *, locked: bool) -> Image:
        """Unless `locked`, exposure and white balance follow the scene."""
        surfaces, levels = self.surfaces(layers)
        if not locked:
            self._meter(self._raw(drive, surfaces[4::16, 4::16].ravel(), levels[4::16, 4::16].ravel()))
        # Every surface at every level of light is far fewer values than the picture has.
        flickered = np.arange(256) * np.sqrt(self._rng.normal(1, _FLICKER))
        table = self.expose(drive, np.arange(len(self._responses))[:, None], flickered)
        places = cv2.merge([levels, surfaces]).astype(np.int16)
        clean = cv2.remap(np.rint(table[..., ::-1] * 16).astype(np.int16), places, None, cv2.INTER_NEAREST)
        height, width = levels.shape
        top, left = self._rng.integers(_SLACK_PX, size=2)
        noise = _noise(width, height)[top : top + height, left : left + width]
        # Photon noise grows as the root of the light, so after a gamma near 2 it is nearly even.
        blurred = cv2.GaussianBlur(clean, (3, 3), 0.7)
        bgr: Image = cv2.addWeighted(blurred, 1 / 16, noise, self.noise / 64, 0, dtype=cv2.CV_8U)
        return bgr

    def surfaces(self, layers: Layers) -> tuple[Array, Array]:
        """For each pixel, its row of `spectra.reflectances`, and the root of the lamp's light on it."""
        green, red = cv2.extractChannel(layers.bgr, 1), cv2.extractChannel(layers.bgr, 2)
        share = cv2.divide(red, cv2.addWeighted(red, 0.5, green, 0.5, 1), scale=128)
        surfaces = cv2.scaleAdd(layers.material, spectra.SHADES, cv2.LUT(share, _SHADE_OF_SHARE))
        lit = cv2.sqrt(cv2.multiply(layers.shading, _beam(*layers.shading.shape, self._beam_edge)))
        return surfaces, cv2.divide(lit, layers.depth_m, scale=255 * _NEAREST_M, dtype=cv2.CV_8U)

    def expose(self, drive: ArrayLike, surfaces: Array, levels: Array) -> Array:
        """The truth: RGB out of 255, before noise, with the exposure as it stands."""
        wells = np.minimum(self._raw(drive, surfaces, levels) * self._gains.astype(np.float32), 1.3)
        linear = (wells @ self._matrix.T.astype(np.float32)).clip(0, 1.15)
        power, toe = 1 / self._gamma, self._toe
        encoded = ((linear + np.float32(toe)) ** np.float32(power) - float(toe**power)) / float(
            (1 + toe) ** power - toe**power
        )
        encoded -= float(self._contrast) * np.sin(2 * np.pi * encoded)
        rgb: Array = float(self._black) + float(255 - self._black) * encoded
        return rgb

    def _raw(self, drive: ArrayLike, surfaces: Array, levels: Array) -> Array:
        duty = ((np.asarray(drive) / 255 - self._dead) / (1 - self._dead)).clip(0) ** self._dimming
        output = self._powers * duty * (1 - self._droop * duty) * (1 - self._sag * duty.mean())
        warmed_nm = self._peaks_nm + (4, 2, 1) * duty
        lamp = self._responses @ (output @ spectra.leds(warmed_nm, self._widths_nm))
        ambient = self._responses @ self._glow * (self.ambient * (_NEAREST_M / 0.4) ** 2)
        light = (levels.astype(np.float32)[..., None] / 255) ** 2
        raw: Array = lamp.astype(np.float32)[surfaces] * light + ambient.astype(np.float32)[surfaces]
        return raw

    def _meter(self, raw: Array) -> None:
        mean = raw.mean(axis=0) + 1e-9
        balance = ((mean[1] / mean) ** 0.3).clip(0.6, 1.7)
        bright = np.quantile((raw * balance).max(axis=1), 0.995)
        self._gains = balance * min(self._aim / (bright + 1e-9), _MOST_GAIN)


_SHADE_OF_SHARE = np.interp(np.arange(256) / 256, spectra.RED_SHARES, range(spectra.SHADES)).astype(np.uint8)


def training_night(layers: Layers, rng: np.random.Generator) -> Image:
    """A picture under a new lamp of a random colour, mostly the reds and magentas that tuning finds."""
    night = Night(int(rng.integers(1 << 30)))
    white = night.develop(layers, (255, 255, 255), locked=False)
    if rng.random() < 0.2:
        return white
    drive = rng.uniform((150, 0, 0), 255) * (1, rng.random() ** 2, rng.random() < 0.75)
    return night.develop(layers, drive, locked=rng.random() < 0.85)


@lru_cache(4)
def _beam(height: int, width: int, edge: float) -> Array:
    y, x = np.ogrid[:height, :width]
    beam: Array = edge ** (((x - width / 2) ** 2 + (y - height / 2) ** 2) / (width / 2) ** 2)
    return beam.astype(np.float32)


@lru_cache(2)
def _noise(width: int, height: int) -> Array:
    """In 64ths of a standard deviation. Each frame takes its noise from another place in it."""
    tile = np.random.default_rng(3).normal(0, 64, (241, 251, 3)).astype(np.int16)
    return np.tile(tile, ((height + _SLACK_PX) // 241 + 1, (width + _SLACK_PX) // 251 + 1, 1))
