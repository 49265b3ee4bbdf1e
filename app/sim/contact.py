"""How each kind of grasp meets a fruit. Points are in the tool's frame: z in, the jaws closing along x."""

from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.picking.cell import Tool
from app.sim.drawing.mesh import unit

FINGER_THICKNESS_M = 0.008
PALM_Z_M = -0.055
MAX_SKEW_RAD = np.radians(20)
"""How far from square to the jaws a bud's stalk may lie."""
_TOOL_LENGTH_M = 0.3


@dataclass(frozen=True)
class Jaws:
    crop: Crop
    tool: Tool

    def can_hold(self, centre_m: Array, joints_m: Array | None) -> bool:
        """Whether a fruit is inside the clearance and, if it has an axis, square to the jaws."""
        square = joints_m is None or abs(unit(joints_m[1] - joints_m[0])[1]) >= np.cos(MAX_SKEW_RAD)
        return bool(square and np.linalg.norm(centre_m) <= self.crop.clearance_m)

    def gaps_m(self, points_m: Array) -> Array:
        """To each point (..., 3) from the nearest point of the open fingers or the body behind them."""
        inner_m = self.crop.gripper_opening_m / 2
        across_m = points_m[..., :2] + 1e-9  # Even a point on the tool's axis must have a nearest finger.
        radii_m = np.hypot(across_m[..., :1], across_m[..., 1:])
        outward, z_m = across_m / radii_m, points_m[..., 2:]
        if self.crop.grasp == "enclose":
            finger_m = outward * radii_m.clip(inner_m, inner_m + FINGER_THICKNESS_M)
        else:
            finger_m = np.sign(across_m) * (inner_m, 0)
        to_finger_m = points_m - np.concatenate([finger_m, z_m.clip(PALM_Z_M, self.tool.finger_reach_m)], -1)
        body_m = [outward * radii_m.clip(max=inner_m), z_m.clip(-_TOOL_LENGTH_M, PALM_Z_M)]
        to_body_m = points_m - np.concatenate(body_m, -1)
        nearer = (to_finger_m**2).sum(-1, keepdims=True) < (to_body_m**2).sum(-1, keepdims=True)
        gaps_m: Array = np.where(nearer, to_finger_m, to_body_m)
        return gaps_m
