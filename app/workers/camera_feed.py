"""Live frames: one thread captures and another perceives, each only while someone needs it."""

import threading
import time
from collections.abc import Callable

from app.devices.webcam import Webcam
from app.models.errors import DeviceError
from app.models.frames import Frame
from app.models.text import tr
from app.workers.feed import Feed, Need, Recipe
from app.workers.thread import Loop

_POLL_S = 0.1
_SILENT_AFTER_S = 1.5
_IDLE_LOOK_S = 1.0
"""With no one watching, an occasional frame still shows whether the camera is there."""


class CameraFeed(Feed):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self._read: Callable[[float], Frame | None] | None = None
        self._reading = threading.Lock()
        self._needs: dict[object, Need] = {}
        self._heard_s = time.monotonic()
        self._next_frame = self.frames.reader()
        self._capture = Loop("capture", self._capture_one, self.source_problem.settle)
        self._perceiving = Loop("perception", self._perceive_one, self._on_perception_error)
        self._capture.begin()
        self._perceiving.begin()

    def attach(self, read: Callable[[float], Frame | None] | None) -> None:
        """Take frames from `read`, a function of a timeout, or from nowhere. It waits out a read in hand."""
        self._read, self._heard_s = read, time.monotonic()
        if self._reading.acquire(timeout=_SILENT_AFTER_S):
            self._reading.release()
        for slot in (self.frames, self.observations, self.source_problem):
            slot.put(None)
        self._capture.wake()

    def want(self, who: object, need: Need) -> None:
        if need:
            self._needs[who] = need
        else:
            self._needs.pop(who, None)
        self._capture.wake()

    @property
    def need(self) -> Need:
        return max(self._needs.copy().values(), default=Need.NOTHING)

    def close(self) -> None:
        for loop in (self._capture, self._perceiving):
            loop.close()

    def join(self) -> None:
        for loop in (self._capture, self._perceiving):
            loop.join()

    def _capture_one(self) -> None:
        if (read := self._read) is None:
            self._capture.rest(_IDLE_LOOK_S)
            return
        try:
            with self._reading:
                frame = read(_POLL_S) if read is self._read else None
        except DeviceError:
            if read is self._read:
                raise
            return
        if read is not self._read:  # The rig was replaced meanwhile.
            return
        if frame is not None:
            self.source_problem.settle(None)
            self.frames.put(frame)
            if not self.need:
                self._capture.rest(_IDLE_LOOK_S)
            self._heard_s = time.monotonic()
        elif self.frames.value is not None and time.monotonic() > self._heard_s + _SILENT_AFTER_S:
            self.source_problem.settle(tr("The camera sends no frames. Check its cable; it will reconnect."))

    def _perceive_one(self) -> None:
        if self.need == Need.TRACKS:
            self._current_perception()  # The model loads while the camera starts.
        frame = self._next_frame(_POLL_S)
        if self.need < Need.TRACKS:
            self.observations.settle(None)
        elif frame is not None:
            self._perceive(frame)


class WebcamFeed(CameraFeed):
    """A camera to look through that is no part of the rig. Raises InputError for a bad address."""

    def __init__(self, recipe: Recipe, address: str) -> None:
        self._webcam = Webcam(address)
        super().__init__(recipe)
        self.name = self._webcam.identity.removeprefix("webcam:")
        self.attach(self._webcam.read)

    def close(self) -> None:
        super().close()
        self._webcam.close()
