"""The Stop key."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

STOP_KEY_NAME = "F12"
STOP_KEYS = (Qt.Key.Key_F12, Qt.Key.Key_Pause)


class StopKey(QObject):
    """Watches whichever window has the keyboard, so it works over menus and modal dialogs.

    A shortcut would be blocked by a modal dialog, and a filter on the whole application would call into
    Python for every paint and timer event.
    """

    def __init__(self, window: QWidget, stop: Callable[[], None]) -> None:
        super().__init__(window)
        self._stop = stop
        window.installEventFilter(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._watch)
        app.focusObjectChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in STOP_KEYS:
            self._stop()
            return True
        return False

    def _watch(self, focused: QObject | None) -> None:
        if isinstance(focused, QWidget):
            focused = focused.window()
        if focused is not None:
            focused.installEventFilter(self)
