"""Other cameras and other light: colour, shade, lamps, blur and noise. Labels do not change."""

from functools import cache

import cv2
import numpy as np

from app.models.arrays import Array, Image

_GREY = np.tile([0.114, 0.587, 0.299], (3, 1))
_HUE_TURN = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / np.sqrt(3)
_LEVELS = np.linspace(0, 1, 256)
_NOISE_SIDE_PX = 1024


def relight(image: Image, rng: np.random.Generator, lamp_chance: float) -> Image:
    saturation = rng.uniform(0.6, 1.4)
    # Hue moves little, since it is what tells an orange from a red apple.
    colour = (saturation * np.eye(3) + (1 - saturation) * _GREY) @ (
        np.eye(3) + rng.normal(0, 0.07) * _HUE_TURN
    )
    gains = np.exp(rng.normal(0, 0.06, 3) + rng.normal(0, 0.18))
    if rng.random() < lamp_chance:
        colour = np.eye(3) * 0.85 + _GREY * 0.15
        gains = np.array([rng.uniform(0.1, 1.3), rng.uniform(0, 0.75) ** 3, rng.uniform(0.3, 1.2)])
    elif rng.random() < 0.1:
        gains *= rng.uniform(0.2, 0.6)
    image = cv2.transform(image, gains[:, None] * colour)
    haze = rng.uniform(-0.06, 0.1)
    curve = haze + (1 - haze) * _LEVELS ** np.exp(rng.normal(0, 0.2))
    image = cv2.LUT(image, (curve.clip(0, 1) * 255).round().astype(np.uint8))
    if rng.random() < 0.25:
        cells = rng.integers(3, 12)
        shade = np.repeat(rng.integers(60, 170, (cells, cells, 1), np.uint8), 3, axis=2)
        image = cv2.multiply(image, cv2.resize(shade, image.shape[1::-1]), scale=1 / 128)
    image = _blur_or_sharpen(image, rng)
    if rng.random() < 0.2:
        top, left = rng.integers(0, _NOISE_SIDE_PX - max(image.shape), 2)
        noise = _noise()[top : top + image.shape[0], left : left + image.shape[1]]
        strength = rng.uniform(0.05, 0.3)
        image = cv2.addWeighted(image, 1, noise, strength, -128 * strength)
    return image


def _blur_or_sharpen(image: Image, rng: np.random.Generator) -> Image:
    choice = rng.random()
    if choice < 0.08:
        return cv2.GaussianBlur(image, (5, 5), rng.uniform(0.6, 1.5))
    if choice < 0.16:
        streak = (int(rng.choice([3, 5, 7, 9])), int(rng.choice([1, 1, 3])))
        return cv2.blur(image, streak if rng.random() < 0.7 else streak[::-1])
    if choice < 0.28:
        amount = rng.uniform(0.3, 1.2)
        return cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (5, 5), 0), -amount, 0)
    return image


@cache
def _noise() -> Array:
    noise = np.random.default_rng(0).normal(128, 32, (_NOISE_SIDE_PX, _NOISE_SIDE_PX, 3))
    return noise.clip(0, 255).astype(np.uint8)
