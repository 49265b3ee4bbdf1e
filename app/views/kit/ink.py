"""Drawing over a picture: places are in image pixels, while widths and text keep their size on screen."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from app.models.arrays import Array

WHITE, CYAN, YELLOW, PINK, GREEN, GREY = (
    QColor(name) for name in ("#ffffff", "#35d6ff", "#ffe14a", "#ff6fd0", "#5cf59a", "#b4bec7")
)
"""These stand out on foliage and fruit, whatever the theme."""
SHADE = QColor(10, 14, 18, 190)
_CYCLE = (CYAN, YELLOW, PINK, GREEN, QColor("#ff9d4a"), QColor("#b89bff"), WHITE, QColor("#ff6b6b"))

Place = Sequence[float] | Array


def nth_colour(number: int) -> QColor:
    """A steady colour for a class or an identity."""
    return _CYCLE[number % len(_CYCLE)]


class Ink:
    """Handed to a canvas's overlays. For anything more, use `painter`, in screen pixels, with `at`."""

    def __init__(self, painter: QPainter, zoom: float, origin: QPointF, area: QRectF) -> None:
        self.painter = painter
        self.zoom = zoom
        self.area = area
        self._x, self._y = origin.x(), origin.y()
        self._plates: list[QRectF] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setPixelSize(11)
        font.setWeight(font.Weight.DemiBold)
        painter.setFont(font)
        self._metrics = painter.fontMetrics()
        self._edges = area.left(), area.top(), area.right(), area.bottom()

    def at(self, point: Place) -> QPointF:
        return QPointF(point[0] * self.zoom + self._x, point[1] * self.zoom + self._y)

    def boxes(
        self, boxes: ArrayLike, colour: QColor, width: int = 2, *, dashed: bool = False, fill: int = 0
    ) -> None:
        """One box, or many at once, which is much faster. `fill` is an opacity, up to 255."""
        corners = self._screen(boxes).reshape(-1, 4).round()
        self._pen(colour, width, dashed=dashed, fill=fill)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.drawRects([QRectF(x1, y1, x2 - x1, y2 - y1) for x1, y1, x2, y2 in corners.tolist()])
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def line(self, points: ArrayLike, colour: QColor, width: float = 2, *, dashed: bool = False) -> None:
        self.lines([points], colour, width, dashed=dashed)

    def lines(
        self, paths: Iterable[ArrayLike], colour: QColor, width: float = 2, *, dashed: bool = False
    ) -> None:
        # Qt draws separate segments many times faster than one wide path.
        ends = [np.hstack([path[:-1], path[1:]]) for path in map(self._screen, paths)]
        if ends:
            self._pen(colour, width, dashed=dashed)
            self.painter.drawLines([QLineF(*segment) for segment in np.concatenate(ends).tolist()])

    def barbs(self, start: Place, end: Place) -> Array:
        """The head of an arrow, as a path."""
        tip = complex(*end)
        back = complex(*start) - tip
        points = tip + back / (abs(back) or 1) * 9 / self.zoom * np.exp([0.5j, 0, -0.5j]) * (1, 0, 1)
        return np.column_stack([points.real, points.imag])

    def dots(self, points: ArrayLike, colour: QColor, radius: float = 4, *, hollow: bool = False) -> None:
        """`radius` is in screen pixels."""
        self._pen(colour if hollow else SHADE, 1.5 if hollow else 1)
        self.painter.setBrush(SHADE if hollow else colour)
        for x, y in self._screen(points).tolist():
            self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def circle(
        self, centre: Place, radius_px: float, colour: QColor, width: float = 2, *, fill: int = 0
    ) -> None:
        """`radius_px` is in image pixels."""
        self._pen(colour, width, fill=fill)
        self.painter.drawEllipse(self.at(centre), radius_px * self.zoom, radius_px * self.zoom)

    def tag(
        self, point: Place, text: str, colour: QColor = WHITE, *, below: bool = False, shy: bool = False
    ) -> None:
        """A label with its left corner at `point`. A `shy` one gives way to any that it would cover."""
        corner = self.at(point)
        if self.area.adjusted(-40, -40, 0, 40).contains(corner):
            self._plate(corner + QPointF(-1, 2 if below else -19), text, colour, shy=shy)

    def notes(self, lines: Iterable[str], colour: QColor = WHITE) -> None:
        """Labels in the canvas's top left corner."""
        for index, text in enumerate(lines):
            self._plate(self.area.topLeft() + QPointF(8, 8 + 21 * index), text, colour)

    def _plate(self, corner: QPointF, text: str, colour: QColor, *, shy: bool = False) -> None:
        width = self._metrics.horizontalAdvance(text) + 10
        left, top, right, bottom = self._edges
        x, y = max(min(corner.x(), right - width), left), max(min(corner.y(), bottom - 17), top)
        plate = QRectF(round(x), round(y), width, 17)
        if shy and any(map(plate.intersects, self._plates)):
            return
        self._plates.append(plate)
        self.painter.fillRect(plate, SHADE)
        self.painter.setPen(colour)
        self.painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def _screen(self, points: ArrayLike) -> Any:
        return np.asarray(points, float).reshape(-1, 2) * self.zoom + (self._x, self._y)

    def _pen(self, colour: QColor, width: float, *, dashed: bool = False, fill: int = 0) -> None:
        self.painter.setPen(QPen(colour, width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
        wash = QColor(colour.red(), colour.green(), colour.blue(), fill)
        self.painter.setBrush(wash if fill else Qt.BrushStyle.NoBrush)
