"""The ways the tool may face a target, best first. Each is a rotation in the base frame."""

from collections.abc import Callable

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.perception.types import Sighting

UP = np.array([0.0, 0.0, 1.0])
# Rise and turn in degrees. From below, the tool hides little and the stem enters between the jaws.
ROUND_FRUIT_WAYS = ((50, 0), (35, 0), (62, 0), (45, 25), (45, -25), (20, 0), (30, 35), (30, -35))
ROUND_THE_AXIS_DEG = (0, 25, -25, 50, -50)


def enclose(aim_m: Array, sighting: Sighting) -> list[Array]:
    rise, turn = np.radians(ROUND_FRUIT_WAYS).T
    bearing = np.arctan2(aim_m[1], aim_m[0]) + turn
    ways_in = np.stack([np.cos(rise) * np.cos(bearing), np.cos(rise) * np.sin(bearing), np.sin(rise)], axis=1)
    return [_facing(way_in, -UP) for way_in in ways_in]


def across_axis(aim_m: Array, sighting: Sighting) -> list[Array]:
    """Square to the bud's axis, which then lies along the tool's y, between the jaws."""
    if sighting.joints_m is None:
        return []
    axis = _unit(sighting.joints_m[-1] - sighting.joints_m[0])
    # The jaws are symmetric, so take the end that turns the wrist less.
    axis = -axis if axis @ UP > 0 else axis
    outwards = _unit(aim_m * (1, 1, 0)) + UP / 2
    way_in = _unit(outwards - (outwards @ axis) * axis)
    return [_facing(cv2.Rodrigues(axis * turn)[0] @ way_in, axis) for turn in np.radians(ROUND_THE_AXIS_DEG)]


GRASPS: dict[str, Callable[[Array, Sighting], list[Array]]] = {"enclose": enclose, "across_axis": across_axis}


def _facing(way_in: Array, down: Array) -> Array:
    across = _unit(np.cross(down, way_in))
    return np.stack([across, np.cross(way_in, across), way_in], axis=1)


def _unit(vector: Array) -> Array:
    unit: Array = vector / max(float(np.linalg.norm(vector)), 1e-9)
    return unit
