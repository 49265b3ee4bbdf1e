"""The tool centre point, from touching one fixed point from several directions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.motions import rms, swings
from app.models.errors import RefusedError
from app.models.text import tr

FEWEST_TOUCHES = 4
LEAST_SWING_RAD = np.radians(10)
WORST_MISS_M = 0.002


@dataclass(frozen=True, eq=False)
class ToolPoint:
    tip_m: Array
    """In the flange's frame."""
    misses_m: Array
    """How far from the common point each touch puts the tip."""


def solve_tool_point(base_T_flanges: Sequence[Transform]) -> ToolPoint:
    """Raises RefusedError."""
    poses = np.array(base_T_flanges)
    if len(poses) < FEWEST_TOUCHES:
        raise RefusedError(tr("Touch the point from {fewest} directions or more.", fewest=FEWEST_TOUCHES))
    if swings(poses)[0][0] < LEAST_SWING_RAD:
        raise RefusedError(
            tr("The directions are too alike. Tilt the tool by 30° or more, to several sides.")
        )
    offsets = poses[:, :3] - poses[:, :3].mean(0)
    tip_m = np.linalg.lstsq(offsets[..., :3].reshape(-1, 3), -offsets[..., 3].ravel())[0]
    misses_m = np.linalg.norm(offsets @ np.append(tip_m, 1), axis=1)
    if rms(misses_m) > WORST_MISS_M:
        raise RefusedError(
            tr(
                "The touches miss one point by {miss:.1f} mm; touch {number} is the furthest off. "
                "Remove it and touch again.",
                miss=1000 * rms(misses_m),
                number=misses_m.argmax() + 1,
            )
        )
    return ToolPoint(tip_m, misses_m)
