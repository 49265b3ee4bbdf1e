"""Widgets that tell: banners, chips, figures, progress and empty states."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.layout import STRETCH, column, row
from app.views.kit.text import NO_VALUE, ShortText, Text, plain_tip, restyle
from app.views.kit.theme import Colours, Tone, icon, tone_icon
from app.workers.task import Task


class Glyph(QWidget):
    """An icon on its own."""

    def __init__(self, shown: QIcon, size: int = 18) -> None:
        super().__init__()
        self._icon = shown
        self.setFixedSize(size, size)

    def set_icon(self, shown: QIcon) -> None:
        self._icon = shown
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


class _Toned(QFrame):
    def __init__(self, text: Text, glyph_size: int) -> None:
        super().__init__()
        self._text = text
        self._glyph = Glyph(QIcon(), glyph_size)

    def text(self) -> str:
        return self._text.text()

    def _set(self, text: str, tone: Tone) -> None:
        self._text.setText(text)
        if self.property("tone") != tone:
            self._glyph.set_icon(tone_icon(tone))
            restyle(self, "tone", tone)


class Chip(_Toned):
    """A state in a word or two. A `quiet` one is filled only when something is wrong."""

    def __init__(self, *, quiet: bool = False) -> None:
        super().__init__(Text(), 16)
        self.setProperty("quiet", quiet)
        self.setLayout(row(self._glyph, self._text, gap=5))
        self.setContentsMargins(8, 0, 10, 0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(28)
        self.show_state("", "neutral")

    def show_state(self, text: str, tone: Tone, tip: str = "") -> None:
        self._set(text, tone)
        self.setToolTip(plain_tip(tip))

    def make_room_for(self, texts: Iterable[str]) -> None:
        """For a state that changes faster than the layout follows."""
        self._text.ensurePolished()
        self._text.setMinimumWidth(max(map(self._text.fontMetrics().horizontalAdvance, texts)) + 2)


class Banner(_Toned):
    """A message in a sentence or two, hidden while it has none. `actions` are shown beside it."""

    def __init__(self, *actions: Button, closable: bool = True) -> None:
        super().__init__(Text(wrap=True), 20)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setMinimumWidth(80)
        self._text.setContentsMargins(0, 6, 0, 6)
        layout = row(self._glyph, (self._text, 1), *actions)
        if closable:
            layout.addWidget(Button("", "close", self.clear, kind="flat", tip=tr("Dismiss")))
        self.setLayout(layout)
        self.setContentsMargins(10, 2, 4, 2)
        self.hide()

    def say(self, text: str, tone: Tone = "info") -> None:
        self._set(text, tone)
        self.setVisible(bool(text))

    def error(self, text: str) -> None:
        self.say(text, "danger")

    def clear(self) -> None:
        self._text.clear()
        self.hide()


class Stat(QWidget):
    """A large figure with its unit, under its name."""

    def __init__(self, name: str, unit: str = "") -> None:
        super().__init__()
        self._value = Text(NO_VALUE, "value")
        unit_text = Text(unit, "muted")
        unit_text.setAlignment(Qt.AlignmentFlag.AlignBottom)
        unit_text.setContentsMargins(0, 0, 0, 2)
        self.setLayout(column(Text(name, "caption"), row(self._value, unit_text, STRETCH, gap=3), gap=1))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._value.text()

    def show_value(self, value: float | str | None, decimals: int = 0) -> None:
        if value is None:
            value = NO_VALUE
        self._value.setText(value if isinstance(value, str) else f"{value:z,.{decimals}f}")


class Progress(QWidget):
    """Shows while `task` runs: what it is doing, how far it is, and Cancel."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self._text = ShortText(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self.cancel = Button(tr("Cancel"), on_click=task.cancel)
        self.setLayout(row((column(self._text, self._bar, gap=4), 1), self.cancel))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()
        task.running_changed.connect(self.setVisible)
        task.progressed.connect(self._on_progress)

    def _on_progress(self, share: float | None, text: str) -> None:
        self._text.setText(text)
        self._bar.setRange(0, 0 if share is None else 1000)
        self._bar.setValue(round(1000 * (share or 0)))


class EmptyState(QWidget):
    """Stands where content will be, and says what to do next."""

    def __init__(self, icon_name: str, title: str, hint: str, *actions: Button) -> None:
        super().__init__()
        self.title = Text(title, "title")
        self.hint = Text(hint, "muted", wrap=True)
        self.hint.setMaximumWidth(440)
        for text in (self.title, self.hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        glyph = row(STRETCH, Glyph(icon(icon_name, Colours.faint), 56), STRETCH)
        hint_row = row(STRETCH, (self.hint, 20), STRETCH)
        buttons = row(STRETCH, *actions, STRETCH)
        self.setLayout(column(STRETCH, glyph, self.title, hint_row, buttons, STRETCH, gap=12, margin=12))
