"""Oranges and apples, each about its own centre."""

import numpy as np

from app.models.arrays import Array
from app.sim.drawing.mesh import Mesh, Surface, linear, patches
from app.sim.drawing.textures import Texture, smooth_noise
from app.sim.layers import Material

_ROWS, _COLUMNS = 22, 33
_POLAR, _AROUND = np.meshgrid(
    np.linspace(0.01, np.pi - 0.01, _ROWS), np.linspace(2 * np.pi, 0, _COLUMNS), indexing="ij"
)


def orange(rng: np.random.Generator, width_m: float, height_m: float, owner: int, variety: float) -> Mesh:
    ripe = np.array([252, rng.normal(140, 7 + 14 * variety), 14 + 25 * variety * rng.random()])
    unripe = (rng.random() < 0.2 * variety) * rng.random() * 1.3 + 0.12
    green = unripe * (1 + 0.35 * _blotches(rng, 6) + 0.5 * np.cos(_POLAR)) - 0.13
    rgb = _mix(ripe, np.array([128, 158, 36]), green)
    rgb = _mix(rgb, np.array([84, 110, 40]), (0.2 - _POLAR) * 20)
    radius = 1 - 0.05 * np.exp(-((_POLAR / 0.3) ** 2)) + 0.005 * _blotches(rng, 6)
    return _body(radius, width_m, height_m, rgb, Surface(Material.FRUIT, Texture.PEEL, 0.42, 0.06), owner)


def apple(rng: np.random.Generator, width_m: float, height_m: float, owner: int, variety: float) -> Mesh:
    red = rng.normal((172, 32, 40), np.array([10, 5, 4]) * (1 + variety))
    ground = rng.normal((196, 190, 76), np.array([6, 4, 6]) * (1 + 2 * variety))
    cover = rng.uniform(0.7 - 1.5 * variety * (rng.random() < 0.4), 1.1)
    blush = cover + 0.42 * np.sin(_POLAR) * np.cos(_AROUND - rng.uniform(0, 7)) + 0.13 * _blotches(rng, 24, 5)
    rgb = _mix(ground, red, blush - 1.1 * np.exp(-((_POLAR / 0.45) ** 2)))
    radius = 1.015 + 0.17 * np.cos(_POLAR) * np.sin(_POLAR) ** 2
    radius += 0.015 * np.cos(5 * _AROUND) * np.sin(_POLAR / 2) ** 6 + 0.006 * _blotches(rng, 5)
    radius -= 0.3 * np.exp(-((_POLAR / 0.33) ** 2)) + 0.2 * np.exp(-(((np.pi - _POLAR) / 0.3) ** 2))
    surface = Surface(Material.FRUIT, Texture.STREAKS, 0.38, 0.03)
    return _body(radius, width_m / 1.03, height_m * 1.1, rgb, surface, owner)


def _blotches(rng: np.random.Generator, around: int, down: int = 5) -> Array:
    noise = smooth_noise(rng, (_COLUMNS, _ROWS), (around, down))
    noise[:, -1] = noise[:, 0]
    return noise


def _mix(rgb: Array, other_rgb: Array, share: Array) -> Array:
    mixed: Array = rgb + (other_rgb - rgb) * share.clip(0, 1)[..., None]
    return mixed


def _body(radius: Array, width_m: float, height_m: float, rgb: Array, surface: Surface, owner: int) -> Mesh:
    ring = np.sin(_POLAR) * width_m
    shape = np.dstack([ring * np.cos(_AROUND), ring * np.sin(_AROUND), np.cos(_POLAR) * height_m])
    return patches((shape * radius[..., None] / 2)[None], linear(rgb), surface, owner, closed=True)
