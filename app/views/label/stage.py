"""The canvas of the Label page: the photo, its labels, the gesture in hand and the loupe."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainterPath, QPen

from app.models.arrays import Array, Box, Point
from app.models.labels import edits
from app.models.labels.collection import Entry
from app.models.labels.types import Label
from app.models.text import tr
from app.views.kit.canvas import Canvas
from app.views.kit.ink import SHADE, WHITE, YELLOW, Ink
from app.views.kit.picture import Picture
from app.views.label import drawing
from app.views.label.editor import Editor
from app.views.label.hand import Hand
from app.views.label.scene import Scene
from app.workers.label_pictures import Pictures, Shot, Wish

_SURROUNDINGS = 1.0
_LOUPE_PX = 168
_LOUPE_POWER = 4
_SIDE_STEP_PX = 250
_SHAPE = Qt.CursorShape
_SIZING = {
    (0,): _SHAPE.SizeHorCursor,
    (2,): _SHAPE.SizeHorCursor,
    (1,): _SHAPE.SizeVerCursor,
    (3,): _SHAPE.SizeVerCursor,
    (0, 1): _SHAPE.SizeFDiagCursor,
    (2, 3): _SHAPE.SizeFDiagCursor,
}


class Stage(Canvas):
    """A reduced copy of the photo shows first; every pixel is decoded only when zoom or loupe needs it."""

    missing = Signal(bool)
    """Whether the image's file is gone."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.hand = editor, Hand(self, editor)
        self.pictures = Pictures("photos", spare=2)
        self.drag_pans = False
        self.shows_loupe = False
        self.ahead: list[Path] = []
        """The photos that are likely to be shown next."""
        self._whole: Picture | None = None
        self._tone: Array | None = None
        self._video: str | None = None
        self._drawn: object = None
        self._zoom_to: Box | None = None
        self.still_overlays.append(self._draw_still)
        self.overlays += [self._draw_gesture, self._draw_loupe]
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.pictures.arrived.connect(self._on_picture)
        self.hand.changed.connect(self._on_changed)
        editor.changed.connect(self._on_changed)

    def load(self) -> None:
        """Show the editor's image, as soon as it has been decoded."""
        self.hand.drop()
        self._whole = self._zoom_to = None
        self.pictures.forget_failures()
        self._wish()
        self._on_picture()
        if not self.editor.in_view:
            self.set_image(None)
            self.set_hint("" if self.editor.entry else tr("No image matches the filter."))

    def look_at(self, box: Box) -> None:
        """With its surroundings, as soon as the picture is there."""
        if self.editor.in_view:
            self.zoom_to(box, _SURROUNDINGS)
        else:
            self._zoom_to = box

    def set_tone(self, brightness: int, contrast: int) -> None:
        """Each from -100 to 100. Brightness bends the curve, so shade opens up and nothing burns out."""
        curve = np.linspace(0, 1, 256) ** 3 ** (-brightness / 100)
        levels = ((curve - 0.5) * 3 ** (contrast / 100) + 0.5).clip(0, 1)
        self._tone = (255 * levels).round().astype(np.uint8) if brightness or contrast else None
        self.set_lut(self._tone)

    def hide_labels(self, hidden: bool) -> None:
        self.hand.sees_labels = not hidden
        self._on_changed()

    def show_loupe(self, on: bool) -> None:
        self.shows_loupe = on
        self._wish()
        self.update()

    def _reduced(self, path: Path) -> Wish:
        side_px = max(self.width(), self.height()) * self.devicePixelRatioF()
        return Wish(path, -int(-side_px // _SIDE_STEP_PX) * _SIDE_STEP_PX)

    def _wish(self) -> None:
        if (entry := self.editor.entry) is None:
            return
        wishes = [self._reduced(path) for path in (entry.path, *self.ahead)]
        shot = self.pictures.get(wishes[0])
        if isinstance(shot, Shot) and shot.is_reduced and (self.shows_loupe or self._is_coarse()):
            wishes.insert(1, Wish(entry.path, None))
        self.pictures.want(wishes)

    def _is_coarse(self) -> bool:
        picture = self.picture
        if picture is None or picture.bgr.shape[1] >= picture.width:
            return False
        return bool(self.zoom * self.devicePixelRatioF() * picture.width > 1.1 * picture.bgr.shape[1])

    def _on_picture(self) -> None:
        if (entry := self.editor.entry) is None:
            return
        if not self.editor.in_view:
            shot = self.pictures.get(self._reduced(entry.path))
            if isinstance(shot, Shot):
                self._take(entry, shot)
            elif shot is not None:
                self.set_hint(shot)
                self.missing.emit(not entry.path.exists())
            else:
                self._wish()  # The canvas may have changed its size.
        elif self._whole is None and isinstance(whole := self.pictures.get(Wish(entry.path, None)), Shot):
            self._whole = Picture(*whole)
            self.set_image(*whole)

    def _take(self, entry: Entry, shot: Shot) -> None:
        editor = self.editor
        assert editor.desk is not None
        self.set_image(*shot)
        video = entry.group if entry.frame is not None else None
        if self._zoom_to is not None:
            self.zoom_to(self._zoom_to, _SURROUNDINGS)
        elif video is None or video != self._video:  # From frame to frame, the view stays on the fruit.
            self.fit()
        self._video, editor.in_view = video, True
        self.missing.emit(False)
        if (entry.width, entry.height) != shot.size:
            editor.desk.note([_resized(entry, shot.size)])
            if entry.labels and entry.width:
                editor.said.emit(
                    tr("This image has changed its size. Its labels are scaled to fit: check them.")
                )
        editor.changed.emit()
        self._wish()
        self._on_picture()  # Every pixel may still be at hand from the last visit.

    def _on_changed(self) -> None:
        editor, hand = self.editor, self.hand
        if editor.labels is not hand.scene.labels:
            hand.scene = Scene(editor.labels)
            hand.look()
        state = (hand.scene, editor.flags, self._skipped(), self.hand.sees_labels, editor.collection.classes)
        if state != self._drawn:
            self._drawn = state
            self.redraw()
        hit = hand.held or hand.hover
        if hit is None or not hit.grabs:
            self.setCursor(_SHAPE.CrossCursor if editor.ready else _SHAPE.ArrowCursor)
        elif hit.sides:
            self.setCursor(_SIZING.get(hit.sides, _SHAPE.SizeBDiagCursor))
        else:
            self.setCursor(_SHAPE.SizeAllCursor if hit.joint is None else _SHAPE.CrossCursor)
        self.update()

    def _skipped(self) -> Label | None:
        """The label that is being dragged, which leaves the still picture."""
        held, labels = self.hand.held, self.editor.labels
        is_dragged = held is not None and self.hand.dragged is not None and held.label in labels
        return labels[self.editor.place(held.label)] if held and is_dragged else None

    def _draw_still(self, ink: Ink) -> None:
        if self._is_coarse():
            self._wish()
        if self.hand.sees_labels:
            editor = self.editor
            drawing.draw_scene(ink, self.hand.scene, editor.collection.classes, editor.flags, self._skipped())

    def _draw_gesture(self, ink: Ink) -> None:
        editor, hand = self.editor, self.hand
        if not editor.ready:
            return
        if self.hand.sees_labels:
            hover = hand.hover
            if hover is not None and hover.label != editor.selected:
                drawing.draw_label(ink, hover.label, WHITE)
            if (label := hand.dragged or editor.selected) is not None:
                drawing.draw_selected(ink, label, editor.kind_of(label), editor.joint)
            if hover is not None and hover.joint is not None:
                name = editor.kind_of(hover.label).joints[hover.joint]
                drawing.draw_ring(ink, edits.place_of(hover.label, hover.joint), name)
        if hand.pointer is not None:
            self._draw_new(ink, hand.pointer)

    def _draw_new(self, ink: Ink, pointer: Point) -> None:
        hand = self.hand
        if hand.held is None and not (hand.hover and hand.hover.grabs):
            drawing.draw_crosshair(ink, pointer)
        if hand.draws_box:
            if start := hand.corner or next(iter(hand.stroke), None):
                ink.boxes(edits.box_between(start, pointer, self.editor.size), YELLOW)
        elif hand.clicks:
            ink.line([*edits.placed(hand.clicks)[-1:], pointer], YELLOW, 1, dashed=True)
            drawing.draw_joints(ink, hand.clicks, YELLOW)
            ink.tag((pointer[0] + 14 / ink.zoom, pointer[1]), hand.kind.joints[len(hand.clicks)], YELLOW)
        elif len(hand.stroke) > 2:
            drawing.draw_joints(ink, hand.joints_of(hand.stroke), YELLOW)

    def _draw_loupe(self, ink: Ink) -> None:
        pointer, picture = self.hand.pointer, self._whole or self.picture
        if not self.shows_loupe or pointer is None or picture is None:
            return
        area = QRectF(10, 10, _LOUPE_PX, _LOUPE_PX)
        if area.adjusted(-60, -60, 60, 60).contains(ink.at(pointer)):
            area.moveRight(ink.area.right() - 10)
        zoom, painter = ink.zoom * _LOUPE_POWER, ink.painter
        origin = area.center() - QPointF(*pointer) * zoom
        rim = QPainterPath()
        rim.addRoundedRect(area, 8, 8)
        painter.save()
        painter.setClipPath(rim)
        painter.fillRect(area, SHADE)
        picture.draw(painter, area, zoom, origin, self._tone)
        magnified = Ink(painter, zoom, origin, area)
        if (label := self.hand.dragged or self.editor.selected) is not None and self.hand.sees_labels:
            drawing.draw_label(magnified, label, WHITE)
        drawing.draw_joints(magnified, self.hand.clicks, YELLOW)
        drawing.draw_crosshair(magnified, pointer)
        painter.restore()
        painter.strokePath(rim, QPen(WHITE, 1.5))


def _resized(entry: Entry, size: tuple[int, int]) -> Entry:
    if not entry.width:
        return replace(entry, width=size[0], height=size[1])
    across, down = size[0] / entry.width, size[1] / entry.height
    labels = tuple(edits.mapped(label, lambda x, y: (x * across, y * down)) for label in entry.labels)
    return replace(entry, width=size[0], height=size[1], labels=labels, finished=False)
