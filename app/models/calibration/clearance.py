"""A pick's own checks of a path, with the board added to the cell."""

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.boards import Board
from app.models.errors import RefusedError
from app.models.geometry import apply, invert
from app.models.picking.cell import Capsule
from app.models.picking.guard import MotionGuard
from app.models.picking.moves import Goal, PathChecker
from app.models.text import tr

BORDER_M = 0.03
"""How far a board is taken to reach beyond its squares, and in front of and behind them."""


class BoardClearance:
    """A `carried` board is part of the tool. One that stands still is an obstacle."""

    def __init__(self, guard: MotionGuard, board: Board, holder_T_board: Transform, *, carried: bool) -> None:
        self._checker, self._speed_m_s = guard.checker, guard.cell.speeds.manual_m_s
        self._board, self._board_T_base = board, None if carried else invert(holder_T_board)
        if carried:
            cell, corners_m = guard.cell, apply(holder_T_board, board.outline_m())
            bars = int(board.rows * board.square_m / BORDER_M) + 2
            starts_m, ends_m = np.linspace(corners_m[[0, 1]], corners_m[[3, 2]], bars).swapaxes(0, 1).tolist()
            shape = (
                Capsule(start_m=a, end_m=b, radius_m=BORDER_M) for a, b in zip(starts_m, ends_m, strict=True)
            )
            tool = cell.tool.changed(shape=(*cell.tool.shape, *shape))
            self._checker = PathChecker(cell.changed(tool=tool), guard.checker.kinematics)

    def check(self, start_rad: Array, goal: Goal) -> None:
        """Raises RefusedError. The arm may start close to the board, as long as it comes no closer."""
        move = self._checker.check(start_rad, goal, self._speed_m_s)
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
