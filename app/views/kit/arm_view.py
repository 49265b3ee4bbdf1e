"""The arm in its cell, in three dimensions. Drag to look from another side."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.models.arrays import Array, Transform
from app.models.geometry import apply
from app.models.picking.body import FLANGE, Body
from app.models.picking.cell import Cell, Region
from app.models.picking.kinematics import Kinematics
from app.models.text import mark, tr
from app.views.kit.theme import Colours

# A box's corners are numbered by their bits: 4 is high x, 2 is high y and 1 is high z.
_EDGES = [(corner, corner | bit) for corner in range(8) for bit in (1, 2, 4) if not corner & bit]
_OPEN_BOX = [(0, 2, 6, 4), (0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6)]
_LID = (1, 3, 7, 5)
SHIPPED_KEEP_OUT = mark("camera")  # Its name is data, which `tr` would not otherwise find.
_TUBE, _JOINT, _TOOL, _FRUIT = (QColor(name) for name in ("#c9d1d9", "#5b6875", "#2f7fe0", "#f79a2b"))
_TUBE_FROM_M = 0.3
_HOME_VIEW_RAD = (0.22, 0.22)


class Fruit(NamedTuple):
    centre_m: Array
    radius_m: float
    is_target: bool = False


class ArmView(QWidget):
    """Call `set_cell` once, then `show_arm` as often as you like."""

    def __init__(self) -> None:
        super().__init__()
        self._cell: Cell | None = None
        self._body = Body(Kinematics(), ())
        self._joints_rad: Array | None = None
        self._fruit: Sequence[Fruit] = ()
        self._closed = False
        self._drawn: object = None
        self._turn_rad, self._tilt_rad = _HOME_VIEW_RAD
        self._axes, self._scale, self._shift = np.eye(3), 1.0, np.zeros(3)
        self._backdrop: QPixmap | None = None
        self._drag_from = QPointF()
        self.setMinimumSize(200, 130)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setToolTip(tr("Drag to look from another side. Double-click to go back."))

    def set_cell(self, cell: Cell, kinematics: Kinematics) -> None:
        self._cell = cell
        self._body = Body(kinematics, cell.tool.shape)
        self._redraw()

    def show_arm(
        self, joints_rad: Array | None, fruit: Sequence[Fruit] = (), *, closed: bool = False
    ) -> None:
        self._joints_rad, self._fruit, self._closed = joints_rad, fruit, closed
        places = [np.round(f.centre_m / 0.01).tobytes() + bytes([f.is_target]) for f in fruit]
        pose = None if joints_rad is None else joints_rad.round(3).tobytes()
        if (pose, places, closed) != self._drawn:  # Most of the time, nothing has visibly moved.
            self._drawn = pose, places, closed
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._cell is None:
            return
        if self._backdrop is None:
            self._backdrop = self._paint_backdrop(self._cell)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            parts = self._arm_parts(self._cell)
            parts += [(self._project(f.centre_m)[2], partial(self._paint_fruit, f)) for f in self._fruit]
            for _, paint in sorted(parts, key=lambda part: -part[0]):
                paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        step, self._drag_from = event.position() - self._drag_from, event.position()
        self._turn_rad += step.x() / 120
        self._tilt_rad = min(max(self._tilt_rad + step.y() / 120, 0), np.pi / 2)
        self._redraw()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._turn_rad, self._tilt_rad = _HOME_VIEW_RAD
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        self._backdrop = None
        self.update()

    def _project(self, points_m: ArrayLike) -> Array:
        """Screen x and y, and distance from the eye."""
        screen: Array = np.asarray(points_m) @ self._axes.T * self._scale + self._shift
        return screen

    def _frame_view(self, cell: Cell) -> None:
        right = np.array([np.cos(self._turn_rad), -np.sin(self._turn_rad), 0])
        away = np.cos(self._tilt_rad) * np.cross((0, 0, 1), right) - (0, 0, np.sin(self._tilt_rad))
        self._axes = np.array([right, np.cross(away, right), away])
        regions = [cell.basket, cell.canopy, *([cell.fence] if cell.fence else [])]
        arm_m = self._body.capsules(cell.home_rad).reshape(-1, 3)
        seen = np.vstack([arm_m - 0.08, arm_m + 0.08, *map(_corners, regions)]) @ self._axes[:2].T
        low, high = seen.min(0), seen.max(0)
        room = np.array([self.width(), self.height()])
        self._scale = float(((room - 8) / (high - low)).min())
        self._shift = np.append(room / 2 - (low + high) / 2 * self._scale, 0)

    def _paint_backdrop(self, cell: Cell) -> QPixmap:
        self._frame_view(cell)
        backdrop = QPixmap(self.size() * self.devicePixelRatioF())
        backdrop.setDevicePixelRatio(self.devicePixelRatioF())
        backdrop.fill(Qt.GlobalColor.transparent)
        with QPainter(backdrop) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            if cell.fence is not None:
                self._paint_floor(painter, cell.fence)
                self._paint_box(painter, cell.fence, tr("Fence"), Colours.faint, [], dashed=True)
            self._paint_box(painter, cell.canopy, tr("Canopy"), Colours.good, [*_OPEN_BOX, _LID], fill=10)
            self._paint_box(painter, cell.basket, tr("Basket"), Colours.warning, _OPEN_BOX)
            for region in cell.keep_out:
                self._paint_box(painter, region, tr(region.name), Colours.danger, [*_OPEN_BOX, _LID], fill=10)
            if cell.mount == "fixed":
                self._paint_camera(cell.mount_T_camera, painter)
        return backdrop

    def _paint_floor(self, painter: QPainter, fence: Region) -> None:
        (x1, y1, z), (x2, y2, _) = fence.low_m, fence.high_m
        lines = [[(x, y1, z), (x, y2, z)] for x in np.linspace(x1, x2, 9)]
        lines += [[(x1, y, z), (x2, y, z)] for y in np.linspace(y1, y2, 9)]
        self._paint_lines(painter, lines, QPen(Colours.line))

    def _paint_box(
        self,
        painter: QPainter,
        region: Region,
        name: str,
        colour: QColor,
        faces: Sequence[Sequence[int]],
        *,
        fill: int = 26,
        dashed: bool = False,
    ) -> None:
        corners_m = _corners(region)
        points = [QPointF(x, y) for x, y, _ in self._project(corners_m)]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_faded(colour, fill))
        for face in faces:
            painter.drawPolygon(QPolygonF([points[corner] for corner in face]))
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self._paint_lines(painter, corners_m[_EDGES], QPen(_faded(colour, 255 if dashed else 130), 1, style))
        painter.setPen(Colours.muted if dashed else colour)
        # A keep-out box often stands against the canopy, so their names go to opposite sides.
        if colour is Colours.good or colour is Colours.warning:
            corner = max(points, key=lambda point: point.x() - point.y())
        else:
            corner = min(points, key=lambda point: point.x() + point.y())
        width = painter.fontMetrics().horizontalAdvance(name)
        left = corner.x() - width * (0.5 if colour is not Colours.danger else 1.1)
        painter.drawText(QPointF(min(max(left, 2), self.width() - width - 2), max(corner.y() - 5, 11)), name)

    def _paint_camera(self, base_T_camera: Transform, painter: QPainter) -> None:
        apex, *rim = apply(
            base_T_camera, np.array([(0, 0, 0), (-7, -4, 11), (7, -4, 11), (7, 4, 11), (-7, 4, 11)]) / 100
        )
        lines = [(apex, corner) for corner in rim] + [(rim[k - 1], rim[k]) for k in range(4)]
        self._paint_lines(painter, lines, QPen(Colours.muted, 1.2))

    def _paint_lines(self, painter: QPainter, ends_m: ArrayLike, pen: QPen) -> None:
        painter.setPen(pen)
        painter.drawLines([QLineF(*ends) for ends in self._project(ends_m)[..., :2].reshape(-1, 4).tolist()])

    def _arm_parts(self, cell: Cell) -> list[tuple[float, Callable[[QPainter], None]]]:
        if self._joints_rad is None:
            return []
        body = self._body
        rods = [
            (ends, radius, _TUBE if np.linalg.norm(ends[1] - ends[0]) > _TUBE_FROM_M else _JOINT)
            for ends, radius, link in zip(
                body.capsules(self._joints_rad), body.capsule_radii_m, body.capsule_links, strict=True
            )
            if link != FLANGE
        ]
        base_T_flange = body.kinematics.forward(self._joints_rad)
        half_m, reach_m = 0.035 if self._closed else 0.062, cell.tool.finger_reach_m
        jaws = [
            (0, 0, -0.07),
            (-half_m, 0, -0.04),
            (-half_m, 0, reach_m),
            (half_m, 0, -0.04),
            (half_m, 0, reach_m),
        ]
        jaws_m = apply(base_T_flange @ cell.tool.flange_T_tool, jaws)
        rods.append((np.array([base_T_flange[:3, 3], jaws_m[0]]), 0.03, _TOOL))
        rods += [(jaws_m[[a, b]], 0.011, _TOOL) for a, b in ((0, 1), (1, 2), (0, 3), (3, 4))]
        parts: list[tuple[float, Callable[[QPainter], None]]] = []
        for ends_m, radius_m, colour in rods:
            ends = self._project(ends_m)
            width = 2 * radius_m * self._scale
            # A joint's housing covers the tube that runs into it.
            parts.append(
                (ends[:, 2].mean() - width / 2, partial(_paint_rod, QLineF(*ends[:, :2].flat), width, colour))
            )
        if cell.mount == "wrist":
            parts.append((-np.inf, partial(self._paint_camera, base_T_flange @ cell.mount_T_camera)))
        return parts

    def _paint_fruit(self, fruit: Fruit, painter: QPainter) -> None:
        centre = QPointF(*self._project(fruit.centre_m)[:2])
        radius = max(fruit.radius_m * self._scale, 2.5)
        painter.setPen(_FRUIT.darker(160))
        painter.setBrush(_FRUIT)
        painter.drawEllipse(centre, radius, radius)
        if fruit.is_target:
            painter.setPen(QPen(Colours.accent, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, radius + 3.5, radius + 3.5)


def _paint_rod(line: QLineF, width: float, colour: QColor, painter: QPainter) -> None:
    """Strokes that narrow and brighten towards the light read as a round rod."""
    for share, brightness in ((1.0, 58), (0.8, 88), (0.4, 108)):
        pen = QPen(colour.lighter(brightness), width * share, c=Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        lift = -width * (1 - share) * 0.2
        painter.drawLine(line.translated(lift, lift))


def _corners(region: Region) -> Array:
    return np.array(list(product(*zip(region.low_m, region.high_m, strict=True))))


def _faded(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)
