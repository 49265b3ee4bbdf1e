"""Keeps the console's memory flat without stalling it."""

import ctypes
import gc
import platform

from PySide6.QtCore import QObject, QTimer

from app.workers.thread import Loop

_SETTLED_AFTER_S = 8
_FULL_EVERY_S = 20
_TRIM_EVERY_S = 3.0


class Housekeeper(QObject):
    """Collects cycles on the GUI thread alone: a worker that freed a Qt object could crash the process."""

    def __init__(self) -> None:
        super().__init__()
        gc.disable()
        self._age_s = 0
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._collect)
        self._timer.start()
        self._trimming = Loop("memory", self._trim, on_error=lambda message: None)
        if platform.libc_ver()[0] == "glibc":
            self._trimming.begin()

    def close(self) -> None:
        self._timer.stop()
        self._trimming.close()
        self._trimming.join()
        gc.unfreeze()
        gc.enable()

    def _collect(self) -> None:
        self._age_s += 1
        if self._age_s == _SETTLED_AFTER_S:
            gc.freeze()  # What start-up loaded lives for good, and walking it would stall every thread.
        elif self._age_s > _SETTLED_AFTER_S:
            gc.collect(1 if self._age_s % _FULL_EVERY_S else 2)

    def _trim(self) -> None:
        """glibc keeps each thread's high-water mark, which comes to some 80 MB where pictures pass."""
        self._trimming.rest(_TRIM_EVERY_S)
        ctypes.CDLL(None).malloc_trim(0)
