"""Depth as a picture."""

import cv2
import numpy as np
from PySide6.QtCore import QRectF, Qt

from app.models.arrays import Array, Image
from app.views.kit.ink import SHADE, WHITE, Ink
from app.views.kit.picture import to_qimage

_RAMP = cv2.applyColorMap(np.linspace(255, 20, 256).astype(np.uint8)[:, None], cv2.COLORMAP_INFERNO)
_COLOURS = np.concatenate([np.zeros((1, 1, 3), np.uint8), _RAMP[1:]])


def depth_picture(depth_m: Array, far_m: float, width_px: float) -> Image:
    """Near is bright, `far_m` and beyond is dark, and unknown is black. It is at least `width_px` wide."""
    step = max(int(depth_m.shape[1] / max(width_px, 1)), 1)
    levels = cv2.convertScaleAbs(depth_m[::step, ::step], alpha=255 / far_m)  # NaN becomes 0.
    return cv2.applyColorMap(levels, _COLOURS)


def draw_depth_scale(ink: Ink, far_m: float) -> None:
    plate = QRectF(ink.area.left() + 6, ink.area.bottom() - 23, 118, 17)
    ink.painter.fillRect(plate, SHADE)
    ink.painter.drawImage(plate.adjusted(17, 6, -41, -6), to_qimage(_RAMP.reshape(1, -1, 3)))
    ink.painter.setPen(WHITE)
    for text, side in (("0", Qt.AlignmentFlag.AlignLeft), (f"{far_m:.1f} m", Qt.AlignmentFlag.AlignRight)):
        ink.painter.drawText(plate.adjusted(5, 0, -5, 0), side | Qt.AlignmentFlag.AlignVCenter, text)
