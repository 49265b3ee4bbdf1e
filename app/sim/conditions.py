"""Random weather and camera faults for training pictures."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.sim.drawing.landscape import Landscape
from app.sim.drawing.shading import Light, View
from app.sim.drawing.textures import smooth_noise

NIGHT = "night"
_DAYS = {"front-lit": 0.48, "back-lit": 0.16, "overcast": 0.25, "dawn": 0.11}


@dataclass(frozen=True, eq=False)
class Conditions:
    tag: str
    light: Light
    landscape: Landscape


def random_conditions(
    rng: np.random.Generator, view: View, landscape: Landscape, *, night: bool
) -> Conditions:
    tag = NIGHT if night else str(rng.choice(list(_DAYS), p=list(_DAYS.values())))
    ahead = view.base_T_camera[:3, 2]
    landscape = replace(
        landscape,
        cloud=1.2 if tag == "overcast" else rng.uniform(-0.3, 0.7),
        grass=tuple(np.multiply(landscape.grass, rng.normal(1, 0.06, 3) * rng.uniform(0.55, 1.25))),
        soil=tuple(np.multiply(landscape.soil, rng.normal(1, 0.04, 3) * rng.uniform(0.5, 1.3))),
        tree_height=rng.uniform(0, 0.5),
        brightness=rng.uniform(0.5, 1.4),
    )
    bearing = np.arctan2(ahead[1], ahead[0]) + rng.normal(0 if tag == "back-lit" else np.pi, 0.9)
    height = rng.uniform(0.1, 0.4) if tag == "dawn" else rng.uniform(0.4, 1.4)
    to_sun = np.array([np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height)])
    sun = rng.uniform(0.05, 0.35) if tag == "overcast" else rng.uniform(0.8, 2.0)
    sky = rng.uniform(0.8, 1.3) if tag in ("overcast", "back-lit") else rng.uniform(0.35, 0.85)
    warmth = rng.uniform(0.25, 0.55) if tag == "dawn" else rng.uniform(0, 0.15)
    light = Light(to_sun, (sun * (1 - warmth), sun, sun * (1 + warmth / 2)), (sky * 1.07, sky, sky * 0.95))
    return Conditions(tag, light, landscape)


def photograph(bgr: Image, rng: np.random.Generator) -> Image:
    """Add a random exposure, white balance, shake and noise."""
    picture: Array = bgr.astype(np.float32)
    gains = rng.normal(1, 0.04, 3) * rng.uniform(0.8, 1.2)
    noise = rng.uniform(0, 3.5)
    if rng.random() < 0.5:  # Dew, dust and dappled light.
        size, grain_px = bgr.shape[1::-1], rng.uniform(2, 14)
        cells = (int(size[0] / grain_px), int(size[1] / grain_px))
        picture *= 1 + rng.uniform(0.02, 0.08) * smooth_noise(rng, size, cells)[..., None]
    saturation = rng.uniform(0.75, 1.3)
    picture = cv2.transform(picture, np.diag(gains) @ (saturation * np.eye(3) + (1 - saturation) / 3))
    if rng.random() < 0.15:
        streak = np.zeros((7, 7), np.float32)
        cv2.line(streak, (3, 3), rng.integers(0, 7, 2).tolist(), 1)
        picture = cv2.filter2D(picture, -1, (streak + streak[::-1, ::-1]) / (2 * streak.sum()))
    elif rng.random() < 0.3:  # Phones sharpen.
        picture = cv2.addWeighted(picture, 1.7, cv2.GaussianBlur(picture, (0, 0), 1.3), -0.7, 0)
    picture = picture + noise * rng.standard_normal((*bgr.shape[:2], 1), np.float32)
    levels = np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.25)
    levels -= rng.uniform(0, 0.12) * np.sin(2 * np.pi * levels)  # Most cameras add contrast.
    return cv2.LUT(picture.clip(0, 255).astype(np.uint8), (255 * levels).round().astype(np.uint8))
