"""A pick's own checks of a path, with the board added to the cell."""

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.boards import Board
from app.models.errors import RefusedError
from app.models.frames import Frame
from app.models.geometry import apply, invert
from app.models.picking.cell import Capsule
from app.models.picking.guard import MotionGuard
from app.models.picking.moves import Goal, PathChecker
from app.models.picking.surfaces import SOLID_M2, Surfaces, inside, surfaces_in
from app.models.text import tr

BORDER_M = 0.03
"""How far a board is taken to reach beyond its squares, and in front of and behind them."""
OWN_BODY_M = 0.04
"""Depth this near the arm is the arm. It is more than a pick allows, as the camera's place is only rough."""


class BoardClearance:
    """A `carried` board is part of the tool. One that stands still is an obstacle."""

    def __init__(self, guard: MotionGuard, board: Board, holder_T_board: Transform, *, carried: bool) -> None:
        self._checker, self._speed_m_s = guard.checker, guard.cell.speeds.manual_m_s
        self._board, self._board_T_base = board, None if carried else invert(holder_T_board)
        self._seen: Surfaces | None = None
        if carried:
            cell, corners_m = guard.cell, apply(holder_T_board, board.outline_m())
            bars = int(board.rows * board.square_m / BORDER_M) + 2
            starts_m, ends_m = np.linspace(corners_m[[0, 1]], corners_m[[3, 2]], bars).swapaxes(0, 1).tolist()
            shape = (
                Capsule(start_m=a, end_m=b, radius_m=BORDER_M) for a, b in zip(starts_m, ends_m, strict=True)
            )
            grip_m, middle_m = cell.tool.flange_T_tool[:3, 3].tolist(), corners_m.mean(0).tolist()
            handle = Capsule(start_m=grip_m, end_m=middle_m, radius_m=BORDER_M)
            tool = cell.tool.changed(shape=(*cell.tool.shape, *shape, handle))
            self._checker = PathChecker(cell.changed(tool=tool), guard.checker.kinematics)

    def see(self, frame: Frame, joints_rad: Array, mount_T_camera: Transform) -> None:
        """From now on, keep clear of what this frame's depth shows. The arm stood still at `joints_rad`."""
        checker = self._checker
        on_wrist = checker.cell.mount == "wrist"
        base_T_mount = checker.kinematics.forward(joints_rad) if on_wrist else np.eye(4)
        if (seen := surfaces_in(frame, base_T_mount @ mount_T_camera)) is not None:
            radii_m = checker.body.sphere_radii_m + OWN_BODY_M
            self._seen = seen.only(~inside(seen.points_m, checker.body.spheres(joints_rad), radii_m))

    def check(self, start_rad: Array, goal: Goal) -> None:
        """Raises RefusedError. The arm may start close to the board, as long as it comes no closer."""
        move = self._checker.check(start_rad, goal, self._speed_m_s)
        if self._seen is not None:
            hit = inside(self._seen.points_m, move.spheres_m, self._checker.body.sphere_radii_m)
            if self._seen.areas_m2[hit].sum() > SOLID_M2:
                raise RefusedError(tr("Something solid is in the way."))
        if self._board_T_base is None:
            return
        spheres_m, outline_m = apply(self._board_T_base, move.spheres_m), self._board.outline_m()
        distances_m = np.linalg.norm(spheres_m - spheres_m.clip(outline_m[0], outline_m[2]), axis=-1)
        gaps_m = (distances_m - self._checker.body.sphere_radii_m).min(1)
        if gaps_m.min() < min(BORDER_M, gaps_m[0] - 1e-4):
            raise RefusedError(tr("The arm would hit the board."))

    def allows(self, start_rad: Array, goal: Goal) -> bool:
        try:
            self.check(start_rad, goal)
        except RefusedError:
            return False
        return True
