"""Surface detail, drawn by code into one atlas: a colour multiplier and a roughness bump."""

from enum import IntEnum
from functools import cache

import cv2
import numpy as np

from app.models.arrays import Array

TILE_PX = 192


class Texture(IntEnum):
    PLAIN = 0
    VEINS = 1
    PEEL = 2
    STREAKS = 3
    BARK = 4
    STRAP = 5
    SEAMS = 6


def smooth_noise(rng: np.random.Generator, size: tuple[int, int], cells: tuple[int, int]) -> Array:
    """Noise of about unit spread, `size` pixels (width, height), with `cells` bumps across and down."""
    coarse = rng.standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


@cache
def atlas() -> Array:
    """One tile for each `Texture`, side by side. A patch's length runs down its tile."""
    rng = np.random.default_rng(0)
    along, across = np.meshgrid(np.linspace(0, 1, TILE_PX), np.linspace(-1, 1, TILE_PX), indexing="ij")

    def noise(columns: int, rows: int) -> Array:
        return smooth_noise(rng, (TILE_PX, TILE_PX), (columns, rows))

    def tile(grey: Array, bump: Array, marks: Array, mark_bgr: tuple[float, float, float]) -> Array:
        return np.dstack([(1 + grey)[..., None] * (1 + marks[..., None] * mark_bgr), bump])

    none = np.zeros_like(along)
    midrib = np.exp(-((across / (0.075 - 0.04 * along)) ** 2))
    ribs = np.cos(2 * np.pi * (8 * along - 1.9 * abs(across) ** 0.8 + 0.4 * (across > 0)))
    veins = midrib + 0.3 * np.exp(9 * (ribs - 1)) * (1 - 0.7 * abs(across)) + 0.4 * across**16
    pores = noise(150, 90)
    specks = (noise(150, 90) - 2.0).clip(0, 0.6)
    furrows = noise(26, 14) + 0.7 * noise(50, 80)
    fibres = noise(40, 3)
    seams = np.exp(22 * (np.cos(3 * np.pi * across + 1.2 * along) - 1)) * (along * 4 - 0.8).clip(0, 1)
    tiles = {
        Texture.PLAIN: tile(none, none, none, (0, 0, 0)),
        Texture.VEINS: tile(0.07 * noise(6, 9), 0.004 * (noise(9, 12) - ribs), veins, (0.5, 1.0, 1.5)),
        Texture.PEEL: tile(0.025 * (pores + noise(16, 9)), 0.011 * pores, specks, (0, -0.3, -0.2)),
        Texture.STREAKS: tile(
            0.07 * noise(90, 7), 0.002 * pores, specks + 0.1 * noise(110, 12), (0.8, 1.5, 0.1)
        ),
        Texture.BARK: tile(0.17 * furrows, 0.03 * furrows, noise(5, 12).clip(0), (0.1, 0.25, 0)),
        Texture.STRAP: tile(0.06 * fibres, 0.012 * fibres, midrib, (-0.25, -0.25, -0.25)),
        Texture.SEAMS: tile(0.035 * fibres, 0.01 * fibres, seams, (-0.45, -0.3, -0.38)),
    }
    return np.hstack([tiles[texture] for texture in Texture]).astype(np.float32)
