"""The thread under every worker, and what becomes of an error on it."""

import logging
from collections.abc import Callable

from PySide6.QtCore import QThread

from app.models.errors import PickDeskError
from app.models.text import tr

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
