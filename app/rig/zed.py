"""The console's side of a ZED: it restarts the camera's process whenever that fails or hangs."""

import threading
import time
from pathlib import Path
from typing import Any

from app.devices.zed_sdk import check_address
from app.models.errors import DeviceError, PickDeskError
from app.models.files import check_new
from app.models.frames import Frame
from app.models.text import tr
from app.rig.child import Child

OPEN_S = 600.0
"""The SDK spends minutes optimising its depth model the first time."""
HUNG_AFTER_S = 1.5
RETRY_S = 1.0
OLD_S = 0.2


class ZedCamera:
    """The Camera protocol. It connects, and reconnects, as it is read."""

    def __init__(self, address: str = "") -> None:
        self._address = address.strip()
        check_address(self._address)
        self.identity = "ZED"
        """With its serial number, once it has opened."""
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._fault: str | None = None
        self._retry_s = self._answer_by_s = 0.0
        self._open = self._asked = self._closed = self._locked = False
        self._start()

    def read(self, timeout_s: float) -> Frame | None:
        until_s = time.monotonic() + timeout_s
        with self._lock:
            while self._opened(until_s):
                stale = self._asked
                if not self._asked:
                    self._ask("frame")
                frame: Frame | None = self._answer(until_s)
                # An answer to an earlier read may have lain in the pipe.
                if frame is None or not stale or time.monotonic() - frame.time_s < OLD_S:
                    return frame
        return None

    def lock_exposure(self, locked: bool) -> bool:
        self._locked = bool(self._call("lock_exposure", locked))
        return self._locked

    def record_svo(self, path: Path | None) -> None:
        """Start recording in the SDK's own format, or with None end it."""
        if path is not None:
            check_new(path)
        if (code := self._call("record", path and str(path))) != "SUCCESS":
            raise DeviceError(tr("The ZED cannot record to {file} ({code}).", file=path, code=code))

    def close(self) -> None:
        self._closed = True
        with self._lock:
            self._end()

    def _call(self, *request: object) -> Any:
        with self._lock:
            if not self._opened(time.monotonic() + HUNG_AFTER_S):
                raise DeviceError(tr("The ZED is still starting."))
            while self._asked:
                self._answer(self._answer_by_s)
            self._ask(*request)
            while (answer := self._answer(self._answer_by_s)) is None:
                pass
            return answer

    def _opened(self, until_s: float) -> bool:
        if self._child is None:
            time.sleep(max(min(self._retry_s, until_s) - time.monotonic(), 0.0))
            if self._closed or time.monotonic() < self._retry_s:
                raise DeviceError(self._fault or tr("The console was closed."))
            self._start()
        if not self._open and (identity := self._answer(until_s)) is not None:
            self.identity, self._open, self._fault = identity, True, None
            if self._locked:  # A restart has freed the exposure; the answer is dropped below.
                self._ask("lock_exposure", True)
                while self._answer(self._answer_by_s) is None:
                    pass
        if self._fault:
            raise DeviceError(self._fault)
        return self._open

    def _start(self) -> None:
        self._child = Child(tr("Camera"), "app.devices.zed_sdk:serve", self._address)
        self._answer_by_s = time.monotonic() + OPEN_S

    def _ask(self, *request: object) -> None:
        assert self._child is not None
        self._asked, self._answer_by_s = True, time.monotonic() + HUNG_AFTER_S
        try:
            self._child.send(request)
        except DeviceError:
            self._answer(self._answer_by_s)  # Raises the reason that the process gave for ending.

    def _answer(self, until_s: float) -> Any:
        assert self._child is not None
        try:
            answer = self._child.receive(max(min(until_s, self._answer_by_s) - time.monotonic(), 0.0))
            if answer is None and time.monotonic() >= self._answer_by_s:
                raise DeviceError(tr("The ZED sends no frames. Check its cable; it will reconnect."))
        except PickDeskError as error:
            self._end(grace_s=0.0)
            self._fault, self._retry_s = str(error), time.monotonic() + RETRY_S
            raise DeviceError(self._fault) from None
        self._asked = self._asked and answer is None
        return answer

    def _end(self, grace_s: float = 2.0) -> None:
        if self._child is not None:
            self._child.close(grace_s)
        self._child, self._open, self._asked = None, False, False
