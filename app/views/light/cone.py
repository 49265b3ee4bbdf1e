"""The fruit's and the leaves' colours in the HSV cone."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.models.arrays import Array
from app.models.lighting.colour import CONE_HEIGHT, CONE_RADIUS, cone_point
from app.models.lighting.patches import FRUIT, LEAF, Reading
from app.models.text import tr
from app.views.kit.theme import Colours

_TILT = 0.36
_RIM_DEGREES = np.arange(0, 361, 6)


def shade_of(rgb: Array) -> QColor:
    return QColor(*rgb.round().astype(int).tolist())


class Cone(QWidget):
    """Seen from a little above, with red on the right and black at the tip."""

    def __init__(self) -> None:
        super().__init__()
        self._reading: Reading | None = None
        self.setMinimumSize(140, 110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_reading(self, reading: Reading | None) -> None:
        self._reading = reading
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_cone(painter)
            if self._reading is not None:
                self._paint_colours(painter, self._reading)

    def _paint_cone(self, painter: QPainter) -> None:
        angles = np.radians(_RIM_DEGREES)
        rim = [self._at(CONE_RADIUS * np.cos(a), CONE_RADIUS * np.sin(a), 0) for a in angles]
        top, tip = self._at(0, 0, 0), self._at(0, 0, CONE_HEIGHT)
        wash = QLinearGradient(top, tip)
        wash.setColorAt(0, QColor(160, 160, 160, 50))
        wash.setColorAt(1, QColor(0, 0, 0, 70))
        painter.setBrush(wash)
        painter.setPen(QPen(Colours.faint, 1))
        painter.drawPolygon(QPolygonF([rim[-3], *rim[: len(rim) // 2 + 3], tip]))
        painter.setPen(QPen(Colours.faint, 1, Qt.PenStyle.DotLine))
        painter.drawLine(top, tip)
        for hue, start, end in zip(_RIM_DEGREES.tolist(), rim, rim[1:], strict=False):
            painter.setPen(QPen(QColor.fromHsv(hue, 220, 240), 3))
            painter.drawLine(start, end)

    def _paint_colours(self, painter: QPainter, reading: Reading) -> None:
        points = cone_point(reading.levels)
        painter.setPen(QPen(Colours.text, 1.5))
        painter.drawLine(self._at(*points[FRUIT]), self._at(*points[LEAF]))
        for kind, name in ((LEAF, tr("Leaf")), (FRUIT, tr("Fruit"))):
            place, axis = self._at(*points[kind]), self._at(0, 0, points[kind, 2])
            radius = self._scale * CONE_RADIUS * (1 - points[kind, 2] / CONE_HEIGHT)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(Colours.faint, 1, Qt.PenStyle.DotLine))
            painter.drawEllipse(axis, radius, radius * _TILT)
            painter.drawLine(axis, place)
            painter.setPen(QPen(Colours.text, 1.5))
            painter.setBrush(shade_of(reading.levels[kind]))
            painter.drawEllipse(place, 7, 7)
            left = place.x() + 11 if place.x() + 50 < self.width() else place.x() - 44
            painter.drawText(QRectF(left, place.y() - 1, 60, 18), name)

    @property
    def _scale(self) -> float:
        across, down = 2 * CONE_RADIUS, CONE_HEIGHT + _TILT * CONE_RADIUS
        return float(min((self.width() - 24) / across, (self.height() - 12) / down))

    def _at(self, x: float, y: float, z: float) -> QPointF:
        middle = (CONE_HEIGHT - _TILT * CONE_RADIUS) / 2
        return QRectF(self.rect()).center() + QPointF(x, z - _TILT * y - middle) * self._scale
