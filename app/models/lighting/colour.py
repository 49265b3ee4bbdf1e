"""The HSV cone, and the distance between two colours in it. Colours are RGB, out of 255."""

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Rgb

OFF: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
CONE_RADIUS = 100 * np.sin(np.radians(30))
CONE_HEIGHT = 100 * np.cos(np.radians(30))


def hsv(rgb: ArrayLike) -> tuple[Array, Array, Array]:
    """Hue in degrees, and saturation and value from 0 to 1, of colours (..., 3)."""
    red, green, blue = np.moveaxis(np.asarray(rgb, float), -1, 0)
    top = np.maximum(np.maximum(red, green), blue)
    spread = top - np.minimum(np.minimum(red, green), blue)
    sixths = np.where(
        red == top, green - blue, np.where(green == top, blue - red + 2 * spread, red - green + 4 * spread)
    )
    return 60 * sixths / np.maximum(spread, 1e-9) % 360, spread / np.maximum(top, 1e-9), top / 255


def cone_point(rgb: ArrayLike) -> Array:
    """(..., 3), with white at the origin and black at the tip, CONE_HEIGHT along z."""
    hue, saturation, value = hsv(rgb)
    radius, angle = CONE_RADIUS * value * saturation, np.radians(hue)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle), CONE_HEIGHT * (1 - value)], axis=-1)


def colour_distance(rgb: ArrayLike, other_rgb: ArrayLike) -> Array:
    """From 0 to 100."""
    distance: Array = np.linalg.norm(cone_point(rgb) - cone_point(other_rgb), axis=-1)
    return distance


def rgb_text(rgb: Rgb) -> str:
    return "R {} G {} B {}".format(*rgb)
