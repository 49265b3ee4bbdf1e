"""Turning arrays into pixels on screen, at a cost set by the screen and not by the picture."""

import math

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from app.models.arrays import Array, Image

_SHOW_PIXELS_FROM_ZOOM = 6


def to_qimage(bgr: Image) -> QImage:
    """A copy in the format that Qt draws fastest. Safe on any thread."""
    height, width = bgr.shape[:2]
    image = QImage(width, height, QImage.Format.Format_RGB32)
    cv2.cvtColor(bgr, cv2.COLOR_BGR2BGRA, np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4))
    return image


class Picture:
    """An image with halved copies, made when first needed. `size` is the size that it stands for."""

    def __init__(self, bgr: Image, size: tuple[int, int] | None = None) -> None:
        self.bgr = bgr
        self.width: int = size[0] if size else bgr.shape[1]
        self.height: int = size[1] if size else bgr.shape[0]
        self._levels = [bgr]

    def draw(self, painter: QPainter, area: QRectF, zoom: float, origin: QPointF, lut: Array | None) -> None:
        """Paint the part that falls in `area`, with the picture's corner at `origin`."""
        ratio = painter.device().devicePixelRatioF()
        level = self._level(self.width * zoom * ratio)
        spans = []
        for low, high, start, count, full in (
            (area.left(), area.right(), origin.x(), level.shape[1], self.width),
            (area.top(), area.bottom(), origin.y(), level.shape[0], self.height),
        ):
            step = zoom * full / count
            first = max(math.floor((low - start) / step), 0)
            last = min(math.ceil((high - start) / step), count)
            near, far = (round((start + edge * step) * ratio) for edge in (first, last))
            if far <= near:
                return
            spans.append((slice(first, last), near, far - near))
        (columns, left, width), (rows, top, height) = spans
        blocky = zoom * self.width / level.shape[1] >= _SHOW_PIXELS_FROM_ZOOM
        method = cv2.INTER_NEAREST_EXACT if blocky else cv2.INTER_LINEAR
        shown = cv2.resize(level[rows, columns], (width, height), interpolation=method)
        image = to_qimage(shown if lut is None else cv2.LUT(shown, lut))
        image.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(left / ratio, top / ratio), image)

    def _level(self, width_shown: float) -> Image:
        """The smallest copy that is no narrower than it will be shown."""
        index = 0
        while self._levels[index].shape[1] >= 2 * width_shown and min(self._levels[index].shape[:2]) > 1:
            if index + 1 == len(self._levels):
                height, width = self._levels[index].shape[:2]
                self._levels.append(cv2.resize(self._levels[index], (width // 2, height // 2)))
            index += 1
        return self._levels[index]
