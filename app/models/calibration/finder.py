"""Finds a board's corners in a picture."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.models.calibration.boards import Board
from app.models.errors import InputError
from app.models.text import tr

FEWEST_CORNERS = 8
_SEARCH_SIDE_PX = 1600  # A larger photo is searched at about this size, and measured at its own.
_CLOSE_ENOUGH = (cv2.TERM_CRITERIA_EPS + cv2.TERM_CRITERIA_COUNT, 30, 0.003)
_CHESSBOARD_FLAGS = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | cv2.CALIB_CB_FAST_CHECK


@dataclass(frozen=True, eq=False)
class BoardView:
    corners_px: Array
    """One for each of the board's corners, NaN where it is hidden. (0, 0) is the first pixel's centre."""
    size: tuple[int, int]

    @property
    def seen(self) -> Array:
        seen: Array = np.isfinite(self.corners_px[:, 0])
        return seen


class BoardFinder:
    """For one thread at a time."""

    def __init__(self, board: Board) -> None:
        self.board = board
        if board.kind == "charuco":
            layouts = (False, True) if board.rows % 2 == 0 else (False,)
            self._layouts = [_charuco_detector(board.changed(legacy=legacy)) for legacy in layouts]

    def find(self, bgr: Image) -> BoardView:
        """Raises InputError, with what to try, if the board is not there."""
        grey = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
        shrink = -(-max(grey.shape) // _SEARCH_SIDE_PX)
        small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        corners_px = self._charuco(small) if self.board.kind == "charuco" else self._chessboard(small)
        view = BoardView((corners_px + 0.5) * shrink - 0.5, (grey.shape[1], grey.shape[0]))
        self._sharpen(grey, view)
        return view

    def _charuco(self, grey: Array) -> Array:
        board, markers, marker_ids = self.board, None, None
        for detector in self._layouts:
            found, ids, markers, marker_ids = detector.detectBoard(grey, None, None, markers, marker_ids)
            if ids is not None and _spans_a_plane(board.corners_m[ids.ravel()]):
                corners_px = np.full((len(board.corners_m), 2), np.nan)
                corners_px[ids.ravel()] = found.reshape(-1, 2)
                return corners_px
            if marker_ids is None or not len(marker_ids):
                raise InputError(tr("No board is in view, or its markers are from another dictionary."))
        if len(marker_ids) < 2 * FEWEST_CORNERS:  # type: ignore[arg-type]
            raise InputError(tr("Too little of the board is in view, or its squares are counted wrongly."))
        raise InputError(
            tr(
                "Markers are in view, but they do not form a board of {columns} × {rows} squares. "
                "Count the squares again, and try columns and rows the other way round.",
                columns=board.columns,
                rows=board.rows,
            )
        )

    def _chessboard(self, grey: Array) -> Array:
        columns, rows = self.board.columns - 1, self.board.rows - 1
        found, corners = cv2.findChessboardCorners(grey, (columns, rows), flags=_CHESSBOARD_FLAGS)
        if not found:
            raise InputError(
                tr(
                    "No whole chessboard of {columns} × {rows} squares ({across} × {down} inner corners) "
                    "is in view.",
                    columns=columns + 1,
                    rows=rows + 1,
                    across=columns,
                    down=rows,
                )
            )
        grid = corners.reshape(rows, columns, 2).astype(float)
        mirrored = np.linalg.det([grid[0, -1] - grid[0, 0], grid[-1, 0] - grid[0, 0]]) < 0
        return (grid[::-1] if mirrored else grid).reshape(-1, 2)

    def _sharpen(self, grey: Array, view: BoardView) -> None:
        """In place. OpenCV's releases disagree by half a pixel on where a ChArUco corner is."""
        board, rough_px = self.board, view.corners_px[view.seen].astype(np.float32)
        gaps_px = np.linalg.norm(rough_px[:, None] - rough_px, axis=2)
        square_px = np.median(np.sort(gaps_px, axis=1)[:, 1])
        # The window must stay clear of the markers, whose edges would pull the corner.
        share = (1 - board.marker_share) / 2 if board.kind == "charuco" else 0.48
        reach_px = max(int(share * square_px), 2)
        sharp_px = cv2.cornerSubPix(grey, rough_px, (reach_px, reach_px), (-1, -1), _CLOSE_ENOUGH)
        view.corners_px[view.seen] = sharp_px.reshape(-1, 2)


def _charuco_detector(board: Board) -> Any:
    markers = cv2.aruco.DetectorParameters()
    markers.adaptiveThreshWinSizeMin, markers.adaptiveThreshWinSizeMax = 9, 29
    markers.adaptiveThreshWinSizeStep = 20
    return cv2.aruco.CharucoDetector(board.charuco(), detectorParams=markers)


def _spans_a_plane(corners_m: Array) -> bool:
    """Whether there are enough corners, and at least three of them off the fullest row and column."""
    fullest = max(np.unique(corners_m[:, axis], return_counts=True)[1].max(initial=0) for axis in (0, 1))
    return bool(len(corners_m) >= max(FEWEST_CORNERS, fullest + 3))
