"""The rail of pages."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QToolButton

from app.models.text import tr
from app.views.kit.layout import STRETCH, column
from app.views.kit.theme import icon
from app.views.pages import PAGES


class Rail(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.buttons: dict[str, QToolButton] = {}
        for entry in PAGES:
            button = self.buttons[entry.key] = QToolButton()
            button.setText(tr(entry.title))
            button.setIcon(icon(entry.icon))
            button.setIconSize(QSize(26, 26))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setFixedSize(72, 62)
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.clicked.connect(partial(self._on_clicked, entry.key))
        pages = [button for key, button in self.buttons.items() if key != "rig"]
        foot = [button for key, button in self.buttons.items() if key == "rig"]
        self.setLayout(column(*pages, STRETCH, *foot, gap=2, margin=4))

    def _on_clicked(self, key: str) -> None:
        self.chosen.emit(key)
