"""What a stereo camera makes of a perfect picture: noise, holes, and false depths at edges."""

from functools import cache

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.sim.drawing.textures import smooth_noise

BASELINE_M = 0.12
DEPTH_RANGE_M = (0.2, 20.0)
DISPARITY_NOISE_PX = 0.45
HOLE_SHARE = 0.03
COLOUR_NOISE = 2.0
"""In levels out of 255."""

_SLACK_PX = 96  # Each frame takes its noise from another place in a bank this much larger than itself.
_EDGE_PX = 7.0  # A step in disparity that the matcher cannot follow.


class Sensor:
    def __init__(self, size: tuple[int, int], focal_px: float, seed: int) -> None:
        self._size, self._seed = size, seed
        self._disparity_px_m = focal_px * BASELINE_M

    def colour(self, bgr: Image, index: int) -> Image:
        raised, lowered = (bank[self._window(index, self._size)] for bank in _colour_banks(self._size))
        noisy = cv2.add(bgr, raised)
        return cv2.subtract(noisy, lowered, noisy)

    def depth(self, true_m: Array, index: int) -> Array:
        """Matched at half size, as the camera does, so that a pixel astride an edge lies between the two."""
        size = (self._size[0] // 2, self._size[1] // 2)
        noise_px, chance = (bank[self._window(index, size)] for bank in _depth_banks(size))
        disparity_px: Array = self._disparity_px_m / cv2.resize(true_m, size, interpolation=cv2.INTER_AREA)
        coarse_px = cv2.convertScaleAbs(disparity_px, alpha=0.75)
        # The right lens cannot see a strip to the left of anything near.
        hidden = cv2.subtract(cv2.dilate(coarse_px, np.ones((1, 6), np.uint8), anchor=(0, 0)), coarse_px)
        edges = cv2.subtract(cv2.dilate(coarse_px, np.ones((3, 3), np.uint8)), coarse_px)
        lost = (hidden > 3 * _EDGE_PX) | ((edges > _EDGE_PX) & chance)
        disparity_px += noise_px
        nearest_px, furthest_px = (self._disparity_px_m / limit_m for limit_m in DEPTH_RANGE_M)
        lost |= (disparity_px > nearest_px) | (disparity_px < furthest_px)
        cv2.copyTo(_unknown(size), lost.view(np.uint8), disparity_px)
        depth_m: Array = np.divide(self._disparity_px_m, disparity_px, out=disparity_px)
        return cv2.resize(depth_m, self._size, interpolation=cv2.INTER_NEAREST)

    def _window(self, index: int, size: tuple[int, int]) -> tuple[slice, slice]:
        top, left = divmod(hash((self._seed, index)) % _SLACK_PX**2, _SLACK_PX)
        return slice(top, top + size[1]), slice(left, left + size[0])


@cache
def _unknown(size: tuple[int, int]) -> Array:
    return np.full(size[::-1], np.nan, np.float32)


@cache
def _colour_banks(size: tuple[int, int]) -> tuple[Array, Array]:
    """What to add and what to take away: unsigned sums are much the quickest."""
    tile = np.random.default_rng(1).normal(0, COLOUR_NOISE / np.sqrt(2), (2, 251, 257, 3))
    noise = np.rint(tile[0] + tile[1, ..., :1]).astype(np.int8)
    bank = np.tile(noise, ((size[1] + _SLACK_PX) // 251 + 1, (size[0] + _SLACK_PX) // 257 + 1, 1))
    return bank.clip(0).view(np.uint8), (-bank).clip(0).view(np.uint8)


@cache
def _depth_banks(size: tuple[int, int]) -> tuple[Array, Array]:
    """Disparity noise, in blotches and with holes; and a coin toss for each pixel."""
    rng = np.random.default_rng(2)
    width, height = size[0] + _SLACK_PX, size[1] + _SLACK_PX

    def noise(grain_px: int) -> Array:
        field = smooth_noise(rng, (width, height), (width // grain_px, height // grain_px))
        scaled: Array = field / field.std()
        return scaled

    noise_px = (noise(2) + noise(14)) * np.float32(DISPARITY_NOISE_PX / np.sqrt(2))
    holes = noise(3) + noise(9)
    noise_px[holes > np.quantile(holes[::5, ::5], 1 - HOLE_SHARE)] = np.nan
    return noise_px, noise(2) > 0
