"""What one jog button asks for."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.errors import RefusedError
from app.models.geometry import invert
from app.models.picking.moves import AlongLine, Goal, PathChecker, ToJoints

# In metres or radians. Even if nothing were left to brake it, a jog ends after the first.
STRETCHES = (0.2, 0.05, 0.01, 0.004)


@dataclass(frozen=True)
class Jog:
    frame: Literal["base", "tool", "joint"]
    axis: int
    """0-5: a joint, or x, y, z and then the turns about them, which pivot on the tool's origin."""
    sign: Literal[-1, 1]

    def furthest(self, checker: PathChecker, start_rad: Array, speed_m_s: float) -> Goal:
        """The longest stretch that passes the checks. Raises the RefusedError of the shortest."""
        for stretch in STRETCHES:
            goal = self._goal(checker, start_rad, self.sign * stretch * np.eye(6)[self.axis])
            try:
                checker.check(start_rad, goal, speed_m_s, may_escape=True)
            except RefusedError as error:
                refusal = error
            else:
                return goal
        raise refusal

    def _goal(self, checker: PathChecker, start_rad: Array, step: Array) -> Goal:
        if self.frame == "joint":
            return ToJoints(start_rad + step)
        base_T_tool = checker.base_T_tool(start_rad)
        axes = base_T_tool[:3, :3].copy() if self.frame == "tool" else np.eye(3)
        base_T_tool[:3, 3] += axes @ step[:3]
        # The flange goes straight, not round the tool, so a short turn keeps the pivot nearly still.
        base_T_tool[:3, :3] = cv2.Rodrigues(axes @ step[3:])[0] @ base_T_tool[:3, :3]
        return AlongLine(base_T_tool @ invert(checker.flange_T_tool))
