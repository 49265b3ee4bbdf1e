"""Background work with progress and Cancel."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.workers.thread import JOIN_MS, Thread, explain

_REPORT_EVERY_S = 0.05


class Cancelled(BaseException):
    """Unwinds cancelled work. Not an Exception, so that work which skips bad items cannot swallow it."""


class Job:
    """The work's link to the window. Call it to report progress: that is where Cancel takes effect."""

    def __init__(self, task: "Task", work: Callable[["Job"], object], text: str) -> None:
        self.cancelled = threading.Event()
        self.text = text
        self._task = task
        self._work = work
        self._reported_s = 0.0

    def __call__(self, share: float | None = None, text: str | None = None) -> None:
        """`share` runs from 0 to 1, or is None if unknown."""
        if self.cancelled.is_set():
            raise Cancelled
        if text not in (None, self.text) or time.monotonic() > self._reported_s + _REPORT_EVERY_S:
            self._reported_s = time.monotonic()
            self.text = self.text if text is None else text
            self._post("progressed", share, self.text)

    def send(self, value: object) -> None:
        """Hand over a part of the result, as `Task.partial`."""
        self._post("partial", value)

    def run(self) -> None:
        try:
            self._post("done", self._work(self))
        except Cancelled:
            self._post("cancelled")
        except Exception as error:
            self._post("failed", explain(error))

    def _post(self, signal: str, *values: object) -> None:
        with suppress(RuntimeError):  # The page may have closed while this was stuck in a call.
            self._task.posted.emit((self, signal, values))


class Task(QObject):
    """Runs one piece of work at a time off the GUI thread. Its signals arrive on the GUI thread.

    Starting again cancels the work in hand and drops its result, so only the newest request is answered.
    Work that returns in spite of Cancel has happened, and is reported as done.
    """

    done = Signal(object)
    failed = Signal(str)
    cancelled = Signal()
    partial = Signal(object)
    progressed = Signal(object, str)
    running_changed = Signal(bool)
    posted = Signal(object)
    """Carries a job's news between the threads."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job | None = None
        self._next: Job | None = None
        self._thread: Thread | None = None
        self.posted.connect(self._on_posted)

    @property
    def running(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Job], object], text: str = "") -> None:
        """Call `work(job)` on a thread. It must not touch a widget."""
        job = Job(self, work, text)
        if self._job is None:
            self._begin(job)
            self.running_changed.emit(True)
        else:
            self._job.cancelled.set()
            self._next = job

    def cancel(self) -> None:
        if self._next is not None:
            self._next.cancelled.set()
        if self._job is not None:
            self._job.cancelled.set()

    def close(self) -> None:
        """Cancel, wait, and report nothing more."""
        self.cancel()
        self._job = self._next = None
        if self._thread is not None:
            self._thread.wait(JOIN_MS)

    def _begin(self, job: Job) -> None:
        self._job, self._next = job, None
        self._thread = Thread("task", job.run)
        self._thread.begin()
        self.progressed.emit(None, job.text)

    def _on_posted(self, news: tuple[Job, str, tuple[Any, ...]]) -> None:
        job, signal, values = news
        if job is not self._job:
            return
        ended = signal in ("done", "failed", "cancelled")
        if self._next is not None:
            if not ended:
                return
            if not self._next.cancelled.is_set():
                self._begin(self._next)
                return
            signal, values = "cancelled", ()
        if ended:
            self._job = self._next = None
            self.running_changed.emit(False)
        getattr(self, signal).emit(*values)
