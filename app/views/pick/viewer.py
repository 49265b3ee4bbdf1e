"""The colour and depth views. One is large, and the other small beside it."""

import time
from collections import deque

from PySide6.QtCore import QObject, Qt, Signal

from app.models.frames import Frame
from app.models.text import tr
from app.views.kit.canvas import Canvas, Pointer
from app.views.kit.depth import depth_picture, draw_depth_scale
from app.views.kit.fields import Check, Segmented
from app.views.kit.ink import SHADE, YELLOW, Ink
from app.views.pick.overlay import Scene, draw_rest, draw_tracks, track_at

_RATE_OVER_S = 2.0


class Viewer(QObject):
    chosen = Signal(object)
    """The id of the track that was clicked, or None for a click beside all."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.large, self.small = Canvas(), Canvas(zoom_buttons=False)
        self.mode = Segmented([("colour", tr("Colour")), ("depth", tr("Depth"))])
        self.trails = Check(tr("Trails"), True)
        self.indicator = Check(tr("Indicator circle"), True)
        self.frame: Frame | None = None
        self.scene: Scene | None = None
        self.far_m = 2.0
        self.notes: list[str] = []
        self.stale = False
        self._small_frame: Frame | None = None
        self._shown_s: deque[float] = deque(maxlen=90)
        self.large.overlays.append(self._draw_large)
        self.small.overlays.append(self._draw_small)
        for canvas in (self.large, self.small):
            canvas.clicked.connect(self._on_clicked)
        for control in (self.mode, self.trails, self.indicator):
            control.changed.connect(self._show_again)

    @property
    def frames_per_s(self) -> float:
        """Of those shown lately."""
        times_s = [shown_s for shown_s in self._shown_s if shown_s > time.monotonic() - _RATE_OVER_S]
        return (len(times_s) - 1) / (times_s[-1] - times_s[0]) if len(times_s) > 2 else 0.0

    def show(self, frame: Frame | None, scene: Scene | None) -> None:
        self.scene = scene
        if frame is not self.frame:
            self.frame = frame
            self._shown_s.append(time.monotonic())
            self._fill(self.large, depth=self.mode.value() == "depth")

    def refresh(self, hint: str, *, stale: bool) -> None:
        """The small view keeps this slower pace. `hint` stands in for a missing picture."""
        if self._small_frame is not self.frame:
            self._small_frame = self.frame
            self._fill(self.small, depth=self.mode.value() == "colour")
        self.stale = stale
        self.large.set_hint(hint if self.frame is None else tr("This source has no depth."))
        self.small.set_hint("" if self.frame is None else tr("This source has no depth."))
        if not self._shown_s or time.monotonic() > self._shown_s[-1] + 0.2:
            self.large.update()

    def _show_again(self) -> None:
        self._fill(self.large, depth=self.mode.value() == "depth")
        self._small_frame = None

    def _fill(self, canvas: Canvas, *, depth: bool) -> None:
        if (frame := self.frame) is None or not depth:
            canvas.set_image(None if frame is None else frame.bgr)
        elif frame.depth_m is None:
            canvas.set_image(None)
        else:
            height, width = frame.depth_m.shape
            shown_px = max(canvas.width(), width * canvas.zoom if canvas.picture else 0)
            canvas.set_image(depth_picture(frame.depth_m, self.far_m, shown_px), (width, height))

    def _draw_large(self, ink: Ink) -> None:
        if self.scene is not None:
            draw_tracks(ink, self.scene, trails=self.trails.value())
            draw_rest(ink, self.scene, indicator=self.indicator.value())
        if self.mode.value() == "depth":
            draw_depth_scale(ink, self.far_m)
        if self.stale:
            ink.painter.fillRect(ink.area, SHADE)
            ink.notes([tr("Stale: this is the last frame that came")], YELLOW)
        else:
            ink.notes(self.notes)

    def _draw_small(self, ink: Ink) -> None:
        if self.scene is not None and self.scene.target is not None:
            ink.boxes(self.scene.target.latest.detection.box, YELLOW, 1)
        if self.mode.value() == "colour":
            draw_depth_scale(ink, self.far_m)

    def _on_clicked(self, pointer: Pointer) -> None:
        if self.scene is not None and pointer.button == Qt.MouseButton.LeftButton:
            track = track_at(self.scene.observation, (pointer.x, pointer.y))
            self.chosen.emit(None if track is None else track.id)
