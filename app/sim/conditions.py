"""Random weather, lamps and camera faults for training pictures."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.sim.drawing.landscape import Landscape
from app.sim.drawing.mesh import unit
from app.sim.drawing.shading import Light, View
from app.sim.drawing.textures import smooth_noise

# What a camera's blue, green and red (rows) make of a lamp's blue, green and red (columns).
_CROSSTALK = np.array([[1.0, 0.2, 0.01], [0.2, 1.0, 0.07], [0.05, 0.1, 1.0]])
_SHARES = {"front-lit": 0.4, "back-lit": 0.13, "overcast": 0.2, "dawn": 0.09, "night": 0.18}


@dataclass(frozen=True, eq=False)
class Conditions:
    tag: str
    light: Light
    landscape: Landscape
    lamp_bgr: Array | None = None
    """Set at night."""


def random_conditions(
    rng: np.random.Generator, view: View, landscape: Landscape, *, night: bool
) -> Conditions:
    shares = np.array([share * (night or tag != "night") for tag, share in _SHARES.items()])
    tag = str(rng.choice(list(_SHARES), p=shares / shares.sum()))
    ahead = view.base_T_camera[:3, 2]
    landscape = replace(
        landscape,
        cloud=1.2 if tag == "overcast" else rng.uniform(-0.3, 0.7),
        grass=tuple(np.multiply(landscape.grass, rng.normal(1, 0.06, 3) * rng.uniform(0.55, 1.25))),
        soil=tuple(np.multiply(landscape.soil, rng.normal(1, 0.04, 3) * rng.uniform(0.5, 1.3))),
        tree_height=rng.uniform(0, 0.5),
        brightness=rng.uniform(0.5, 1.4),
    )
    if tag == "night":
        lamp = np.ones(3) if rng.random() < 0.35 else rng.uniform((0.1, 0, 0.2), (1, 0.08, 1))
        lamp_bgr = _CROSSTALK @ lamp
        light = Light(unit(rng.normal(0, 0.12, 3) - ahead), (1.5, 1.5, 1.5), (0.1, 0.1, 0.1))
        return Conditions(tag, light, landscape, lamp_bgr / lamp_bgr.max())
    bearing = np.arctan2(ahead[1], ahead[0]) + rng.normal(0 if tag == "back-lit" else np.pi, 0.9)
    height = rng.uniform(0.1, 0.4) if tag == "dawn" else rng.uniform(0.4, 1.4)
    to_sun = np.array([np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height)])
    sun = rng.uniform(0.05, 0.35) if tag == "overcast" else rng.uniform(0.8, 2.0)
    sky = rng.uniform(0.8, 1.3) if tag in ("overcast", "back-lit") else rng.uniform(0.35, 0.85)
    warmth = rng.uniform(0.25, 0.55) if tag == "dawn" else rng.uniform(0, 0.15)
    light = Light(to_sun, (sun * (1 - warmth), sun, sun * (1 + warmth / 2)), (sky * 1.07, sky, sky * 0.95))
    return Conditions(tag, light, landscape)


def photograph(bgr: Image, depth_m: Array, conditions: Conditions, rng: np.random.Generator) -> Image:
    """Add the lamp's fall-off at night, then a random exposure, white balance, shake and noise."""
    picture = bgr.astype(np.float32)
    gains = rng.normal(1, 0.04, 3) * rng.uniform(0.8, 1.2)
    noise = rng.uniform(0, 3.5)
    if conditions.lamp_bgr is not None:
        lit_m = np.quantile(depth_m[::8, ::8], 0.05) * rng.uniform(0.55, 1.3)
        picture *= cv2.blur((lit_m / depth_m).clip(max=1.4) ** (2 / 2.2), (3, 3))[..., None]
        gains *= conditions.lamp_bgr ** (1 / 2.2)
        noise += 2
    if rng.random() < 0.5:  # Dew, dust and dappled light.
        size, grain_px = depth_m.shape[::-1], rng.uniform(2, 14)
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
    picture += noise * rng.standard_normal((*depth_m.shape, 1), np.float32)
    levels = np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.25)
    levels -= rng.uniform(0, 0.12) * np.sin(2 * np.pi * levels)  # Most cameras add contrast.
    return cv2.LUT(picture.clip(0, 255).astype(np.uint8), (255 * levels).round().astype(np.uint8))
