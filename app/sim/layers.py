"""A view of the scene before any sensor has seen it."""

from dataclasses import dataclass
from enum import IntEnum

from app.models.arrays import Array, Image

SKY_DEPTH_M = 100.0


class Material(IntEnum):
    SKY = 0
    LEAF = 1
    WOOD = 2
    FRUIT = 3
    ARM = 4
    GROUND = 5
    FLOWER = 6


@dataclass(frozen=True, eq=False)
class Layers:
    bgr: Image
    """By daylight."""
    depth_m: Array
    """float32, exact."""
    material: Array
    """uint8, a `Material`."""
    shading: Array
    """float32, about 0 to 1: the texture and slant of each surface, as a lamp on the camera shows them."""
