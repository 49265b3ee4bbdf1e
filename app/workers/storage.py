"""Writes to the store, in order, off the threads that cannot wait for a disk."""

import queue
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from app.workers.thread import Thread, explain

_DRAIN_MS = 15_000


class StorageWorker(QObject):
    written = Signal()
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._writes = queue.SimpleQueue[Callable[[], object] | None]()
        self._thread = Thread("storage", self._run)
        self._thread.begin()

    def submit(self, write: Callable[[], object]) -> None:
        """Any thread."""
        self._writes.put(write)

    def close(self) -> None:
        """Waits until everything submitted is written."""
        self._writes.put(None)
        self._thread.wait(_DRAIN_MS)

    def _run(self) -> None:
        for write in iter(self._writes.get, None):
            try:
                write()
            except Exception as error:
                self.failed.emit(explain(error))
            else:
                self.written.emit()
