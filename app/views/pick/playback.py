"""Pause, step and seek."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.fields import Slider
from app.views.kit.layout import row
from app.views.kit.text import Text
from app.workers.clip_feed import ClipFeed


class Playback(QWidget):
    """Hidden unless it has a feed."""

    def __init__(self, on_accuracy: Callable[[], object]) -> None:
        super().__init__()
        self._feed: ClipFeed | None = None
        self._playing = False
        self.back = Button("", "skip-previous", lambda: self.step(-1), tip=tr("Previous frame"))
        self.play = Button("", "play", self.toggle, tip=tr("Play or pause"))
        self.forward = Button("", "skip-next", lambda: self.step(1), tip=tr("Next frame"))
        self.slider = Slider(0, 0, 1)
        self.slider.changed.connect(self._seek)
        self.place = Text(role="muted")
        self.accuracy = Button(tr("Accuracy table"), "table", on_accuracy)
        self.setLayout(row(self.back, self.play, self.forward, (self.slider, 1), self.place, self.accuracy))
        self.hide()

    def set_feed(self, feed: ClipFeed | None) -> None:
        self._feed = None  # A new range moves the slider, which is no seek.
        self.setVisible(feed is not None and len(feed.clip) > 1)
        if feed is not None:
            self.slider.setRange(0, len(feed.clip) - 1)
            self.accuracy.setVisible(feed.clip.times_s is not None)
        self._feed = feed

    def toggle(self) -> None:
        if self._feed is not None:
            self._feed.play(not self._feed.playing)

    def step(self, by: int) -> None:
        if self._feed is not None:
            self._feed.step(by)

    def refresh(self) -> None:
        if (feed := self._feed) is None:
            return
        index, times_s = feed.position.value or 0, feed.clip.times_s
        if feed.playing != self._playing:
            self._playing = feed.playing
            self.play.relabel("", "pause" if feed.playing else "play")
        self.slider.show_value(index)
        place = f"{index + 1:,} / {len(feed.clip):,}"
        if times_s is not None:
            place += " · " + tr("{seconds:.2f} s", seconds=times_s[index] - times_s[0])
        elif frame := feed.frames.value:
            place += f" · {Path(frame.name).name[-32:]}"
        self.place.setText(place)

    def _seek(self, index: int) -> None:
        if self._feed is not None:
            self._feed.seek(index)
