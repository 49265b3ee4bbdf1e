"""Child processes, for native code that can hang, crash or hold the GIL."""

import logging
import multiprocessing
import os
import pkgutil
import signal
import threading
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from app.models.errors import DeviceError, PickDeskError
from app.models.text import tr

log = logging.getLogger(__name__)
SPAWN = multiprocessing.get_context("spawn")  # A fork would copy Qt's and OpenVINO's threads' locks.
ORPHAN_GRACE_S = 3.0


class ChildEndedError(DeviceError):
    """The child has exited or been killed."""


@dataclass(frozen=True)
class Failure:
    """Sent by a child to make `receive` raise."""

    error: BaseException


class Child:
    """Runs `function(pipe, *arguments)` in a new process that cannot outlive this one.

    `target` is "package.module:function", so that the parent never imports what the child needs.
    `title` names the job in messages.
    """

    def __init__(self, title: str, target: str, *arguments: object) -> None:
        self.title = title
        self._pipe, far_end = SPAWN.Pipe()
        self._sending = threading.Lock()
        self._process = SPAWN.Process(target=_run, args=(target, far_end, arguments), daemon=True)
        self._process.start()
        far_end.close()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def send(self, message: object) -> None:
        try:
            with self._sending:
                self._pipe.send(message)
        except OSError:
            raise self._ended() from None

    def receive(self, timeout_s: float) -> Any:
        """The next message, or None if none comes in time. Raises what the child raised."""
        try:
            message = self._pipe.recv() if self._pipe.poll(timeout_s) else None
        except (EOFError, OSError):
            raise self._ended() from None
        if isinstance(message, Failure):
            raise message.error
        return message

    def close(self, grace_s: float = 1.0) -> None:
        """Close the pipe, which asks the child to finish, and kill it if it has not in time."""
        with self._sending:
            self._pipe.close()
        self._process.join(grace_s)
        self._process.kill()
        self._process.join()

    def _ended(self) -> ChildEndedError:
        return ChildEndedError(tr("{title}: its process ended unexpectedly.", title=self.title))


def _run(target: str, pipe: Connection, arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    multiprocessing.current_process().daemon = False  # It may start workers of its own.
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        pkgutil.resolve_name(target)(pipe, *arguments)
    except (EOFError, BrokenPipeError, ConnectionResetError):
        pass  # The parent has closed its end.
    except Exception as error:
        if not isinstance(error, PickDeskError):
            log.exception("%s failed", target)
            error = PickDeskError(f"{type(error).__name__}: {error}")
        with suppress(OSError):
            pipe.send(Failure(error))


def _follow_parent() -> None:
    """The grace lets a child that has seen its pipe close stop the arm first."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    threading.Event().wait(ORPHAN_GRACE_S)
    os._exit(1)
