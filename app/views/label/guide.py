"""A small picture of where a skeleton's joints go."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from app.models.labels.checks import stroke_shares
from app.models.labels.edits import BUD_SHARES
from app.models.labels.types import LabelClass
from app.models.text import mark, tr
from app.views.kit.theme import Colours

_BUD_PARTS = (mark("Cut point"), mark("Swell starts"), mark("Widest"), mark("Tip"))
_BUD_HALF_WIDTHS_PX = (
    (0, 2.5),
    (0.28, 2.5),
    (0.34, 6),
    (0.45, 9.5),
    (0.67, 11.5),
    (0.85, 9),
    (0.95, 5),
    (1, 0.5),
)
_MOST_NAMED = 6


class Guide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._kind, self._next = LabelClass(""), -1
        self.setFixedHeight(76)

    def show_kind(self, kind: LabelClass, next_joint: int) -> None:
        if (kind, next_joint) != (self._kind, self._next):
            self._kind, self._next = kind, next_joint
            self.setVisible(bool(kind.joints))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        names = self._kind.joints
        is_bud = names == ("P1", "P2", "P3", "P4")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            if is_bud:
                self._paint_bud(painter)
            places = [
                self._at(share) for share in (BUD_SHARES if is_bud else stroke_shares(self._kind, None))
            ]
            painter.setPen(QPen(Colours.text, 1.2))
            painter.drawPolyline(QPolygonF(places))
            for index, (name, place) in enumerate(zip(names, places, strict=True)):
                colour = Colours.warning if index == self._next else Colours.text
                painter.setPen(QPen(Colours.panel, 1))
                painter.setBrush(colour)
                dot = QRectF(place.x() - 4.5, place.y() - 4.5, 9, 9)
                painter.drawEllipse(dot) if index else painter.drawRect(dot)
                if len(names) <= _MOST_NAMED or index == self._next:
                    self._write(painter, place.x(), 42, name, colour)
                if is_bud:
                    self._write(painter, place.x(), 57, tr(_BUD_PARTS[index]), Colours.muted)

    def _at(self, share: float, aside_px: float = 0) -> QPointF:
        return QPointF(28 + share * (self.width() - 44), 28 - 10 * np.sin(2 * share) + aside_px)

    def _paint_bud(self, painter: QPainter) -> None:
        base = self._at(0)
        painter.setPen(QPen(QColor("#4f8f3f"), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(base + QPointF(-9, 10), base + QPointF(2, -22))
        shares = np.linspace(0, 1, 40)
        halves = np.interp(shares, *np.transpose(_BUD_HALF_WIDTHS_PX))
        outline = [*map(self._at, shares, halves), *map(self._at, shares[::-1], -halves[::-1])]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#94a838"))
        painter.drawPolygon(QPolygonF(outline))

    def _write(self, painter: QPainter, x: float, y: float, text: str, colour: QColor) -> None:
        painter.setPen(colour)
        painter.drawText(QRectF(x - 40, y, 80, 16), Qt.AlignmentFlag.AlignCenter, text)
