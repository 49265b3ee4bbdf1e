"""A printed calibration board in the simulated cell, seen in place of the plant."""

from functools import cache

import cv2
import numpy as np

from app.models.arrays import Array, Image, Transform
from app.models.calibration.boards import Board
from app.models.calibration.motions import motion
from app.models.frames import Intrinsics
from app.models.geometry import apply, invert
from app.models.picking.cell import Cell
from app.models.picking.kinematics import Kinematics
from app.sim.plants.site import FRAME_SIZE

BLUR_PX = 0.8
"""The lens's, as a Gaussian's standard deviation."""
_FINER = 2
_SQUARE_PX = 50
_BORDER_PX = 30
_INK, _PAPER = 28, 226
_HANDLE_M, _HANDLE_BGR = 0.016, (74, 70, 66)
_WALL_M = 2.0
# The board's centre and its turn, as the camera would see them from home if it were mounted as drawn.
_CARRIED = (0.0, 0.11, 0.39), (-0.12, 0.03, 0.02)
_STANDING = {
    "fixed": ((0.0, 0.08, 0.5), (0.55, 0.03, 0.02)),
    "wrist": ((0.0, -0.06, 0.43), (0.1, 0.03, 0.02)),
}


class SimBoard:
    """A camera's `backdrop`. It is `carried` on a handle in the gripper, or stands where the plant was."""

    def __init__(self, board: Board, cell: Cell, kinematics: Kinematics, *, carried: bool) -> None:
        self.board, self.carried = board, carried
        self._tool_T_flange = invert(cell.tool.flange_T_tool)
        home = kinematics.forward(cell.home_rad)
        base_T_camera = (home if cell.mount == "wrist" else np.eye(4)) @ cell.mount_T_camera
        base_T_board = base_T_camera @ motion(*(_CARRIED if carried else _STANDING[cell.mount]))
        self.holder_T_board = (
            (invert(home) if carried else np.eye(4)) @ base_T_board @ motion(-board.centre_m)
        )
        """The truth."""
        pattern = board.picture(_SQUARE_PX) // 255 * np.uint8(_PAPER - _INK) + np.uint8(_INK)
        self._print = np.pad(pattern, _BORDER_PX, constant_values=_PAPER)
        # Pixels are counted by their centres, and the first inner corner is the origin.
        texel_m, origin_px = board.square_m / _SQUARE_PX, _BORDER_PX + _SQUARE_PX - 0.5
        self._texel_to_board = (
            np.array([[1, 0, -origin_px], [0, 1, -origin_px], [0, 0, 1 / texel_m]]) * texel_m
        )
        self._outline_m = board.outline_m(_BORDER_PX * texel_m)
        self._drawn: tuple[bytes, tuple[Image, Array]] | None = None

    def __call__(
        self, base_T_camera: Transform, lens: Intrinsics, base_T_tool: Transform
    ) -> tuple[Image, Array]:
        camera_T_tool = invert(base_T_camera) @ base_T_tool
        camera_T_holder = camera_T_tool @ self._tool_T_flange if self.carried else invert(base_T_camera)
        camera_T_board = camera_T_holder @ self.holder_T_board
        key = camera_T_board.tobytes()
        if self._drawn is None or self._drawn[0] != key:
            bgr, depth_m = _wall().copy(), np.full(FRAME_SIZE[::-1], _WALL_M, np.float32)
            if self.carried:
                _draw_handle(bgr, lens, camera_T_tool[:3, 3], apply(camera_T_board, self.board.centre_m))
            self._paint(bgr, depth_m, lens, camera_T_board)
            self._drawn = key, (bgr, depth_m)
        return self._drawn[1]

    def _paint(self, bgr: Image, depth_m: Array, lens: Intrinsics, camera_T_board: Transform) -> None:
        outline_m, normal = apply(camera_T_board, self._outline_m), camera_T_board[:3, 2]
        height_m = normal @ camera_T_board[:3, 3]
        if outline_m[:, 2].min() < 0.03 or height_m <= 0:  # Behind the lens, or seen from the back.
            return
        outline_px = lens.project(outline_m)
        left, top = (outline_px.min(0) - 4).clip(0, FRAME_SIZE).astype(int)
        right, bottom = (outline_px.max(0) + 5).clip(0, FRAME_SIZE).astype(int)
        if right <= left or bottom <= top:
            return
        # Drawn finer than the sensor and then averaged, as light is over a pixel.
        fine = np.array(
            [[_FINER, 0, _FINER * (0.5 - left) - 0.5], [0, _FINER, _FINER * (0.5 - top) - 0.5], [0, 0, 1]]
        )
        mapping = fine @ lens.matrix @ camera_T_board[:3, [0, 1, 3]] @ self._texel_to_board
        size = int(right - left), int(bottom - top)
        drawn = cv2.warpPerspective(
            self._print, mapping, (_FINER * size[0], _FINER * size[1]), borderValue=_PAPER
        )
        grey = cv2.GaussianBlur(cv2.resize(drawn, size, interpolation=cv2.INTER_AREA), (5, 5), BLUR_PX)
        covered = np.zeros(size[::-1], np.uint8)
        cv2.fillConvexPoly(covered, np.rint(outline_px - (left, top)).astype(np.int32), 1)
        cv2.copyTo(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), covered, bgr[top:bottom, left:right])
        xs, ys = (np.arange(left, right) - lens.cx) / lens.fx, (np.arange(top, bottom) - lens.cy) / lens.fy
        slopes = np.add.outer(
            (normal[1] * ys + normal[2]).astype(np.float32), (normal[0] * xs).astype(np.float32)
        )
        np.divide(height_m, slopes, out=depth_m[top:bottom, left:right], where=covered.view(bool))


def _draw_handle(bgr: Image, lens: Intrinsics, grip_m: Array, board_m: Array) -> None:
    if min(grip_m[2], board_m[2]) > 0.05:
        start, end = np.rint(lens.project([grip_m, board_m])).astype(int).tolist()
        cv2.line(bgr, start, end, _HANDLE_BGR, round(lens.fx * _HANDLE_M / grip_m[2]) + 1, cv2.LINE_AA)


@cache
def _wall() -> Image:
    shades = np.linspace((150, 142, 132), (96, 92, 88), FRAME_SIZE[1]).astype(np.uint8)
    return np.repeat(shades[:, None], FRAME_SIZE[0], axis=1)
