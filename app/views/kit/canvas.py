"""The one image canvas: zoom, pan, overlays, and the pointer in image pixels."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.models.arrays import Array, Box, Image, Point
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.ink import Ink
from app.views.kit.layout import holder, row
from app.views.kit.picture import Picture
from app.views.kit.theme import Colours

MAX_ZOOM = 40.0
_DRAG_FROM_PX = 6


class Pointer(NamedTuple):
    """In image pixels, which may lie outside the picture."""

    x: float
    y: float
    button: Qt.MouseButton
    """The button pressed or released; while moving, those held."""
    modifiers: Qt.KeyboardModifier


class Canvas(QWidget):
    """The wheel zooms at the cursor; the middle and right buttons pan, and the left while `drag_pans`.

    `still_overlays` are painted once and kept with the picture until the view changes or `redraw()` is
    called. `overlays` are painted at every `update()`. Keep what is being dragged in the second.
    """

    pressed = Signal(object)
    moved = Signal(object)
    released = Signal(object)
    clicked = Signal(object)
    """A press and release of any button, with no drag between."""
    double_clicked = Signal(object)
    pointer_left = Signal()

    def __init__(self, hint: str = "", *, zoom_buttons: bool = True) -> None:
        super().__init__()
        self.hint = hint
        """Shown while there is no picture."""
        self._has_buttons = zoom_buttons
        self.drag_pans = True
        self.still_overlays: list[Callable[[Ink], None]] = []
        self.overlays: list[Callable[[Ink], None]] = []
        self.picture: Picture | None = None
        self.zoom = 1.0
        """Screen pixels to one image pixel."""
        self._origin = QPointF()
        self._fitted = True
        self._lut: Array | None = None
        self._still: QPixmap | None = None
        self._press: QPointF | None = None
        self._pan_from: QPointF | None = None
        self.zoom_buttons = holder(
            row(
                Button("", "minus", lambda: self.zoom_by(1 / 1.5), tip=tr("Zoom out")),
                Button("", "plus", lambda: self.zoom_by(1.5), tip=tr("Zoom in")),
                Button("", "fit-to-screen-outline", self.fit, tip=tr("Fit to the view")),
                gap=0,
            )
        )
        self.zoom_buttons.setObjectName("zoom")
        # Spares it each frame's repaint.
        self.zoom_buttons.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.zoom_buttons.setParent(self)
        self.zoom_buttons.hide()
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_image(self, bgr: Image | None, size: tuple[int, int] | None = None) -> None:
        """Show `bgr`, keeping the view if the size is unchanged. Give a reduced copy its full `size`."""
        old, new = self.picture, None if bgr is None else Picture(bgr, size)
        self.picture = new
        if not (old and new and (old.width, old.height) == (new.width, new.height)):
            self.zoom_buttons.setVisible(self._has_buttons and new is not None)
            self.fit()
        self.redraw()

    def set_hint(self, hint: str) -> None:
        if hint != self.hint:
            self.hint = hint
            self.redraw()

    def set_lut(self, lut: Array | None) -> None:
        """Show the picture through 256 uint8 values, for brightness and contrast."""
        self._lut = lut
        self.redraw()

    def redraw(self) -> None:
        self._still = None
        self.update()

    def fit(self) -> None:
        if self.picture is not None:
            self.zoom_to((0, 0, self.picture.width, self.picture.height), margin=0)
        self._fitted = True

    def zoom_to(self, box: Box, margin: float = 0.15) -> None:
        """Fill the view with `box`, and `margin` of its size on each side."""
        x1, y1, x2, y2 = box
        zoom = min(self.width() / max(x2 - x1, 1), self.height() / max(y2 - y1, 1)) / (1 + 2 * margin)
        zoom = min(zoom, MAX_ZOOM)
        self._set_view(zoom, self._area().center() - QPointF(x1 + x2, y1 + y2) * zoom / 2)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        if self.picture is None:
            return
        whole = min(self.width() / self.picture.width, self.height() / self.picture.height)
        zoom = min(self.zoom * factor, MAX_ZOOM)
        if zoom <= whole:
            self.fit()
        else:
            fixed = self._area().center() if about is None else about
            self._set_view(zoom, fixed - (fixed - self._origin) * (zoom / self.zoom))

    def to_image(self, position: QPointF) -> Point:
        point = (position - self._origin) / self.zoom
        return point.x(), point.y()

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(*point) * self.zoom + self._origin

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._still is None:
            self._still = self._paint_still()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            self._paint_overlays(painter, self.overlays)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom_buttons.adjustSize()
        room = self.size() - self.zoom_buttons.size()
        self.zoom_buttons.move(room.width() - 8, room.height() - 8)
        if self._fitted:
            self.fit()
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.25 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press = event.position()
        if self.drag_pans or event.button() != Qt.MouseButton.LeftButton:
            self._pan_from = event.position()
        elif self.picture is not None:
            self.pressed.emit(self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and (event.position() - self._press).manhattanLength() > _DRAG_FROM_PX:
            self._press = None
        if self.picture is None:
            return
        if self._pan_from is None:
            self.moved.emit(self._pointer(event))
        elif self._press is None:
            self._set_view(self.zoom, self._origin + event.position() - self._pan_from)
            self._pan_from = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        panned, still = self._pan_from is not None, self._press is not None
        self._pan_from = self._press = None
        if self.picture is None:
            return
        if not panned:
            self.released.emit(self._pointer(event))
        if still:
            self.clicked.emit(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # Two quick clicks are still two clicks.
        if self.picture is not None:
            self.double_clicked.emit(self._pointer(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer_left.emit()

    def _pointer(self, event: QMouseEvent) -> Pointer:
        button = event.buttons() if event.type() == QEvent.Type.MouseMove else event.button()
        return Pointer(*self.to_image(event.position()), button, event.modifiers())

    def _area(self) -> QRectF:
        return QRectF(self.rect())

    def _set_view(self, zoom: float, origin: QPointF) -> None:
        if self.picture is not None:  # The middle of the view stays on the picture, so it cannot be lost.
            middle = self._area().center()
            origin.setX(min(max(origin.x(), middle.x() - self.picture.width * zoom), middle.x()))
            origin.setY(min(max(origin.y(), middle.y() - self.picture.height * zoom), middle.y()))
        self.zoom, self._origin, self._fitted = zoom, origin, False
        self.redraw()

    def _paint_still(self) -> QPixmap:
        still = QPixmap(self.size() * self.devicePixelRatioF())
        still.setDevicePixelRatio(self.devicePixelRatioF())
        still.fill(Colours.stage)
        with QPainter(still) as painter:
            painter.setFont(self.font())
            if self.picture is None:
                painter.setPen(Colours.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(24, 0, -24, 0), flags, self.hint)
            else:
                self.picture.draw(painter, self._area(), self.zoom, self._origin, self._lut)
                self._paint_overlays(painter, self.still_overlays)
        return still

    def _paint_overlays(self, painter: QPainter, overlays: list[Callable[[Ink], None]]) -> None:
        if self.picture is not None:
            ink = Ink(painter, self.zoom, self._origin, self._area())
            for overlay in overlays:
                overlay(ink)
