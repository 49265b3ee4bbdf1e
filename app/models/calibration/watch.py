"""Follows the board from frame to frame, and tells when both it and the arm are still."""

from dataclasses import dataclass

import numpy as np

from app.models.calibration.boards import Board
from app.models.calibration.finder import BoardFinder, BoardView
from app.models.calibration.lens import Lens
from app.models.calibration.shots import Shot
from app.models.errors import InputError
from app.models.frames import Frame
from app.models.hardware import ArmState
from app.models.text import tr

STILL_S = 0.3
STILL_RAD = 3e-4
STILL_PX = 0.3
FRESH_S = 1.5


@dataclass(frozen=True, eq=False)
class Look:
    frame: Frame
    view: BoardView | None
    shot: Shot | None
    """Set once arm and picture have been still for long enough."""
    why_no_shot: str = ""


class Watch:
    """For one thread at a time."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._finder = BoardFinder(board)
        self._still_since: Look | None = None

    def look(self, frame: Frame, arm: ArmState | None) -> Look:
        try:
            view = self._finder.find(frame.bgr)
        except InputError as error:
            self._still_since = None
            return Look(frame, None, None, str(error))
        if arm is None or arm.fault or not abs(arm.time_s - frame.time_s) < FRESH_S:
            self._still_since = None
            return Look(frame, view, None, tr("There is no fresh pose of the arm to go with the picture."))
        moving = Look(frame, view, None, tr("Waiting for the arm to be still."))
        if arm.moving or not _stood_at(frame, arm):
            self._still_since = None
            return moving
        settling, first = (
            Look(frame, view, None, tr("Waiting for the picture to be still.")),
            self._still_since,
        )
        if not (
            first and first.view and _stood_at(first.frame, arm) and _drift_px(first.view, view) < STILL_PX
        ):
            self._still_since = settling
        elif frame.time_s - first.frame.time_s >= STILL_S:
            return Look(
                frame,
                view,
                Shot(arm.base_T_flange, view, Lens.of(frame.intrinsics) if frame.intrinsics else None),
            )
        return settling


def _stood_at(frame: Frame, arm: ArmState) -> bool:
    return frame.joints_rad is not None and bool(np.abs(frame.joints_rad - arm.joints_rad).max() < STILL_RAD)


def _drift_px(before: BoardView, now: BoardView) -> float:
    drifts_px = np.linalg.norm(now.corners_px - before.corners_px, axis=1)[now.seen & before.seen]
    return float(np.median(drifts_px)) if len(drifts_px) else np.inf
