"""The thread under every worker, and what becomes of an error on it."""

import logging
import threading
from collections.abc import Callable

from PySide6.QtCore import QThread

from app.models.errors import PickDeskError
from app.models.text import tr

JOIN_MS = 3000
_RETRY_S = 0.5
_log = logging.getLogger(__name__)
_started: set["Thread"] = set()


def explain(error: Exception) -> str:
    """What to tell the user. An error that we did not foresee is logged with its trace."""
    if isinstance(error, PickDeskError | OSError):
        return str(error)
    _log.error("Unexpected error", exc_info=error)
    return tr("Something went wrong: {error}. The log has the details.", error=repr(error))


class Thread(QThread):
    """Runs one function. It is held until it ends, because Qt aborts if a running thread is destroyed."""

    def __init__(self, name: str, work: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName(name)
        self._work = work

    def begin(self) -> None:
        _started.intersection_update(running_threads())
        _started.add(self)
        self.start()

    def run(self) -> None:
        self._work()


def running_threads() -> list[Thread]:
    return [thread for thread in list(_started) if not thread.wait(0)]


class Loop:
    """Calls `step` on its own thread until closed. After an error, it tells `on_error`, rests and goes on."""

    def __init__(
        self,
        name: str,
        step: Callable[[], None],
        on_error: Callable[[str], object],
        on_end: Callable[[], None] | None = None,
    ) -> None:
        self._step, self._on_error, self._on_end = step, on_error, on_end
        self._closed = threading.Event()
        self._woken = threading.Event()
        self._thread = Thread(name, self._run)

    def begin(self) -> None:
        self._thread.begin()

    def rest(self, duration_s: float) -> None:
        """For `step` to call: returns early on `wake` or `close`."""
        if not self._closed.is_set() and self._woken.wait(duration_s):
            self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        """Ask it to end; `join` waits."""
        self._closed.set()
        self.wake()

    def join(self) -> None:
        self._thread.wait(JOIN_MS)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._step()
            except Exception as error:
                self._on_error(explain(error))
                self.rest(_RETRY_S)
        if self._on_end is not None:
            self._on_end()
