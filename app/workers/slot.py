"""A newest-only hand-over between threads."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")


class Newest(QObject, Generic[T]):
    """Holds one value. A slow reader skips values, so nothing piles up and nothing grows old."""

    changed = Signal()
    """On the GUI thread, once for however many values have come since it last had time."""
    _arrived = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.value: T | None = None
        self.count = 0
        self._announcing = False
        self._condition = threading.Condition()
        self._arrived.connect(self._announce, Qt.ConnectionType.QueuedConnection)

    def put(self, value: T | None) -> None:
        with self._condition:
            self.value = value
            self.count += 1
            announced, self._announcing = self._announcing, True
            self._condition.notify_all()
        if not announced:
            self._arrived.emit()

    def settle(self, value: T | None) -> None:
        """Put `value` only if it is news."""
        if value != self.value:
            self.put(value)

    def reader(self) -> Callable[[float], T | None]:
        """For one worker: a function of a timeout that gives the newest value put since now, once each."""
        seen = self.count

        def read(timeout_s: float) -> T | None:
            nonlocal seen
            with self._condition:
                if not self._condition.wait_for(lambda: self.count != seen, timeout_s):
                    return None
                seen = self.count
                return self.value

        return read

    def _announce(self) -> None:
        self._announcing = False
        self.changed.emit()
