"""Text on screen. It is always plain, so a file or class named `<b>` shows as typed."""

import html
from typing import Literal, TypeAlias

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from app.models.text import in_present_language

Role: TypeAlias = Literal["body", "muted", "caption", "heading", "title", "value"]
NO_VALUE = "–"


def plain_tip(text: str) -> str:
    """`text`, made safe for a tool tip, which Qt would otherwise read as HTML."""
    return f'<p style="white-space: pre-wrap">{html.escape(in_present_language(text))}</p>' if text else ""


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Text(QLabel):
    def __init__(self, text: str = "", role: Role = "body", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)
        if role == "value":  # Digits of one width keep a changing number still.
            font = self.font()
            font.setFeature(QFont.Tag("tnum"), 1)
            self.setFont(font)

    def setText(self, text: str) -> None:
        super().setText(in_present_language(text))


class ShortText(Text):
    """One line that never widens the window: a long path or name loses its middle."""

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(plain_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)
