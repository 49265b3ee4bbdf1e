"""A lens: measuring one, and placing a board through it."""

from collections.abc import Sequence

import cv2
import numpy as np
from pydantic import PositiveFloat, field_validator

from app.models.arrays import Array, Transform
from app.models.calibration.boards import Board
from app.models.calibration.finder import BoardView
from app.models.calibration.motions import motion
from app.models.errors import RefusedError
from app.models.frames import Intrinsics
from app.models.settings import Settings
from app.models.text import tr

FEWEST_VIEWS = 5
_MOST_VIEWS = 60
_WORST_ERROR_SHARE = 0.002  # Of the picture's width.
_WORST_FOCAL_DOUBT = 0.03
_LEAST_TILT_RAD = np.radians(2)
_EXACT = (cv2.TERM_CRITERIA_EPS + cv2.TERM_CRITERIA_COUNT, 30, 1e-6)


class Lens(Settings):
    """In pixels, with OpenCV's distortion coefficients."""

    fx: PositiveFloat
    fy: PositiveFloat
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()
    error_px: float | None = None
    """The RMS reprojection error, if PickDesk measured this lens."""

    @field_validator("distortion")
    @classmethod
    def _is_a_model(cls, coefficients: tuple[float, ...]) -> tuple[float, ...]:
        if len(coefficients) not in (0, 4, 5, 8, 12, 14):
            raise ValueError(tr("OpenCV has no lens model with this many coefficients."))
        return coefficients

    @classmethod
    def of(cls, pinhole: Intrinsics) -> "Lens":
        return cls(fx=pinhole.fx, fy=pinhole.fy, cx=pinhole.cx, cy=pinhole.cy)

    @classmethod
    def from_matrix(cls, matrix: Array, distortion: Array, error_px: float | None = None) -> "Lens":
        (fx, _, cx), (_, fy, cy), _ = matrix.tolist()
        return cls(fx=fx, fy=fy, cx=cx, cy=cy, distortion=tuple(distortion.ravel()), error_px=error_px)

    @property
    def pinhole(self) -> Intrinsics:
        return Intrinsics(self.fx, self.fy, self.cx, self.cy)

    def rays(self, view: BoardView) -> Array:
        """x/z and y/z of each corner; NaN where it is hidden."""
        rays = np.full_like(view.corners_px, np.nan)
        pixels, distortion = view.corners_px[view.seen, None], np.array(self.distortion or [0.0] * 4)
        undistorted = cv2.undistortImagePoints(pixels, self.pinhole.matrix, distortion, None, _EXACT)
        rays[view.seen] = undistorted[:, 0]
        return self.pinhole.lift(rays, 1.0)[:, :2]

    def locate(self, board: Board, view: BoardView) -> Transform:
        """camera_T_board."""
        points = board.corners_m[view.seen], self.rays(view)[view.seen], np.eye(3), np.zeros(4)
        _, turn, shift = cv2.solvePnP(*points, flags=cv2.SOLVEPNP_SQPNP)
        turn, shift = cv2.solvePnPRefineLM(*points, turn, shift, (_EXACT[0], 30, 1e-12))
        return motion(shift, turn)


def calibrate_lens(board: Board, views: Sequence[BoardView], *, rough: bool = False) -> Lens:
    """Raises RefusedError if the views do not pin it down. A `rough` one is only good to steer by."""
    if len(views) < FEWEST_VIEWS:
        raise RefusedError(tr("A lens needs {fewest} views of the board or more.", fewest=FEWEST_VIEWS))
    views = views[:: -(-len(views) // _MOST_VIEWS)]
    points = [board.corners_m[view.seen].astype(np.float32) for view in views]
    pixels = [view.corners_px[view.seen].astype(np.float32) for view in views]
    simple = cv2.CALIB_FIX_PRINCIPAL_POINT | cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K2 | cv2.CALIB_FIX_K3
    too_flat = RefusedError(
        tr("These views do not fix the lens. Tilt the board by 20° or more, in several directions.")
    )
    try:
        error_px, matrix, distortion, turns, _, doubts, _, _ = cv2.calibrateCameraExtended(  # type: ignore[call-overload]
            points, pixels, views[0].size, None, None, flags=simple if rough else 0
        )
    except cv2.error:
        raise too_flat from None
    if not error_px <= _WORST_ERROR_SHARE * views[0].size[0]:
        raise RefusedError(
            tr(
                "No lens fits these views: {error:.1f} px are left. Is the board flat, and the focus fixed?",
                error=error_px,
            )
        )
    normals = np.array([motion(turn_rad=turn)[:3, 2] for turn in turns])
    tilted = np.linalg.norm(normals.std(0)) >= _LEAST_TILT_RAD
    if not (matrix[0, 0] > 0 and tilted and (rough or doubts.flat[0] <= _WORST_FOCAL_DOUBT * matrix[0, 0])):
        raise too_flat
    return Lens.from_matrix(matrix, distortion, error_px)
