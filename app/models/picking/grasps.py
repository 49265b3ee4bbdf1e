"""How the tool meets each kind of crop."""

from abc import ABC, abstractmethod

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.perception.types import Track
from app.models.picking.cell import Tool

UP = np.array([0.0, 0.0, 1.0])
# Rise and turn in degrees. From below, the tool hides little and the stem enters between the jaws.
ROUND_FRUIT_WAYS = ((50, 0), (35, 0), (62, 0), (45, 25), (45, -25), (20, 0), (30, 35), (30, -35))
# From under a leaning bud, the jaws straddle its stem and pass the rest of the cluster.
ROUND_THE_AXIS_DEG = (50, 35, 65, 20, 0, 80, -25, -50)
BESIDE_JAWS_M = 0.005
JOSTLE_M = 0.016
CLUSTER_M = 0.1


class Grasp(ABC):
    @abstractmethod
    def ways_in(self, aim_m: Array, shape_m: Array) -> list[list[Array]]:
        """Best first, each as the tool's rotations that serve it. `shape_m` is the joints, from the aim."""

    def spares(self, points_m: Array, tool: Tool) -> Array:
        """Which points, in the tool's frame at the grasp, the jaws miss although their outline does not."""
        return np.zeros(len(points_m), bool)

    def jostles(self, points_m: Array, tool: Tool, opening_m: float) -> Array:
        """Which of those points it may brush so near the target that the target would be set swinging."""
        return np.zeros(len(points_m), bool)


class Enclose(Grasp):
    def ways_in(self, aim_m: Array, shape_m: Array) -> list[list[Array]]:
        rise, turn = np.radians(ROUND_FRUIT_WAYS).T
        bearing = np.arctan2(aim_m[1], aim_m[0]) + turn
        ways_in = np.stack([np.cos(rise) * np.cos(bearing), np.cos(rise) * np.sin(bearing), np.sin(rise)], 1)
        return [[_facing(way_in, -UP)] for way_in in ways_in]


class AcrossAxis(Grasp):
    """Two flat jaws, square to the bud's axis at the cut: a bud curves, so that is its first segment."""

    def ways_in(self, aim_m: Array, shape_m: Array) -> list[list[Array]]:
        if len(shape_m) < 2:
            return []
        axis = _unit(shape_m[1] - shape_m[0])
        outwards = _unit(aim_m * (1, 1, 0)) + UP / 2
        way_in = _unit(outwards - (outwards @ axis) * axis)
        turns = np.copysign(1, np.cross(axis, way_in) @ UP) * np.radians(ROUND_THE_AXIS_DEG)
        ways_in = [cv2.Rodrigues(axis * turn)[0] @ way_in for turn in turns]
        return [[_facing(way_in, axis), _facing(way_in, -axis)] for way_in in ways_in]

    def spares(self, points_m: Array, tool: Tool) -> Array:
        _, y_m, z_m = points_m.T
        spared: Array = (abs(y_m) > tool.finger_width_m / 2 + BESIDE_JAWS_M) & (
            z_m > BESIDE_JAWS_M - tool.palm_m
        )
        return spared

    def jostles(self, points_m: Array, tool: Tool, opening_m: float) -> Array:
        x_m, y_m, z_m = points_m.T
        by_finger = (np.hypot(abs(x_m) - opening_m / 2, y_m) < JOSTLE_M) & (
            z_m < tool.finger_reach_m + JOSTLE_M
        )
        by_palm = (np.hypot(x_m, y_m) < opening_m / 2 + JOSTLE_M) & (z_m < JOSTLE_M - tool.palm_m)
        jostled: Array = (by_finger | by_palm) & (np.linalg.norm(points_m, axis=1) < CLUSTER_M)
        return jostled


GRASPS: dict[str, Grasp] = {"enclose": Enclose(), "across_axis": AcrossAxis()}


def radius_m(track: Track, crop: Crop) -> float:
    """Of a fruit, or across a bud."""
    return (crop.width_m if crop.joints else track.size_m or crop.width_m) / 2


def _facing(way_in: Array, down: Array) -> Array:
    across = _unit(np.cross(down, way_in))
    return np.stack([across, np.cross(way_in, across), way_in], axis=1)


def _unit(vector: Array) -> Array:
    unit: Array = vector / max(float(np.linalg.norm(vector)), 1e-9)
    return unit
