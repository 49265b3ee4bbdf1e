"""A webcam or network stream, drained by its own thread so that a slow reader never gets an old frame."""

import atexit
import os
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from app.models.errors import DeviceError, InputError
from app.models.frames import Frame
from app.models.text import tr

STREAM_SCHEMES = ("rtsp", "rtsps", "rtmp", "http", "https", "tcp", "udp")
OPEN_LIMIT_S = 5.0
STALE_S = 1.5
RETRY_S = 0.5
# CAP_PROP_AUTO_EXPOSURE passes each system's own values through.
MANUAL_EXPOSURE, AUTO_EXPOSURE = (1, 3) if sys.platform == "linux" else (0, 1)


class Webcam:
    """A Camera. It connects, and reconnects, in the background: keep calling `read`."""

    # USB 2 carries 720p at full rate only if it is compressed. A camera that cannot keeps its own mode.
    def __init__(self, address: int | str, size: tuple[int, int] = (1280, 720), coding: str = "MJPG") -> None:
        self._size, self._coding = size, coding
        self._address, self._shown = _parse(address)
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._newest: Frame | None = None
        self._count = 0
        self._fault: str | None = None
        self._silent_after_s = time.monotonic() + OPEN_LIMIT_S
        self._wants_lock: bool | None = None
        self._is_locked: bool | None = None
        """None until the capture thread has tried what is wanted."""
        self._thread = threading.Thread(target=self._run, name="webcam", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    @property
    def identity(self) -> str:
        """On Linux, the model and serial number; a camera's number can change at a restart."""
        device = Path(f"/dev/video{self._address}" if isinstance(self._address, int) else self._shown)
        links = (link for link in Path("/dev/v4l/by-id").glob("*") if link.resolve() == device.resolve())
        return f"webcam:{next((link.name for link in links), self._shown)}"

    def read(self, timeout_s: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not None or self._closed.is_set(), timeout_s)
            frame, self._newest = self._newest, None
            if time.monotonic() > self._silent_after_s or (frame is None and self._fault):
                raise DeviceError(self._fault or self._silence())
            return frame

    def lock_exposure(self, locked: bool) -> bool:
        with self._changed:
            self._wants_lock, self._is_locked = locked, None
            self._changed.wait_for(lambda: self._is_locked is not None, OPEN_LIMIT_S)
            return bool(self._is_locked)

    def close(self) -> None:
        """Returns at once; the thread lets go of the device when its present call ends."""
        self._closed.set()
        with self._changed:
            self._changed.notify_all()

    def _finish(self) -> None:
        # A thread that comes back from OpenCV while Python shuts down aborts the process.
        self.close()
        self._thread.join(OPEN_LIMIT_S + STALE_S)

    def _silence(self) -> str:
        return tr("Camera {camera} sends no frames. Check its cable; it will reconnect.", camera=self._shown)

    def _run(self) -> None:
        while not self._closed.is_set():
            capture = self._open()
            try:
                if capture.isOpened():
                    self._drain(capture)
                    fault = self._silence()
                else:
                    fault = tr(
                        "Cannot open camera {camera}. Check that it is connected and not in use.",
                        camera=self._shown,
                    )
            finally:
                capture.release()
            with self._changed:
                self._fault, self._is_locked = fault, None
            self._closed.wait(RETRY_S)
        atexit.unregister(self._finish)

    def _open(self) -> cv2.VideoCapture:
        # Their own messages would repeat at every retry, and print a stream's password.
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        if isinstance(self._address, str) and "://" in self._address:
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, int(OPEN_LIMIT_S * 1000)]
            limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, int(STALE_S * 1000)]
            # Each decoding thread would hold back one frame.
            return cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [*limits, cv2.CAP_PROP_N_THREADS, 1])
        capture = cv2.VideoCapture(self._address, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*self._coding))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._size[1])
        return capture

    def _drain(self, capture: cv2.VideoCapture) -> None:
        while not self._closed.is_set():
            try:
                arrived, bgr = capture.read()
            except cv2.error:
                return
            if not arrived:
                return
            with self._changed:
                self._newest = Frame(bgr, time.monotonic(), self._count)
                self._count += 1
                self._fault, self._silent_after_s = None, self._newest.time_s + STALE_S
                if self._wants_lock is not None and self._is_locked is None:
                    self._is_locked = _set_lock(capture, self._wants_lock)
                self._changed.notify_all()


def _set_lock(capture: cv2.VideoCapture, locked: bool) -> bool:
    """Many drivers accept these settings and ignore them, so they are read back."""
    wanted = {
        cv2.CAP_PROP_AUTO_EXPOSURE: MANUAL_EXPOSURE if locked else AUTO_EXPOSURE,
        cv2.CAP_PROP_AUTO_WB: 0 if locked else 1,
    }
    taken = [
        capture.set(setting, value) and capture.get(setting) == value for setting, value in wanted.items()
    ]
    return locked and all(taken)


def _parse(address: int | str) -> tuple[int | str, str]:
    """What to open, and a name for it that leaves out any password."""
    text = str(address).strip()
    if text.isdecimal() and len(text) <= 3:
        return int(text), text
    if text.startswith(("/dev/video", "/dev/v4l/")):
        return text, text
    refusal = InputError(tr("Give a camera's number, such as 0, or a stream's address, such as rtsp://…"))
    try:
        url = urlsplit(text)
    except ValueError:
        raise refusal from None
    if url.scheme not in STREAM_SCHEMES or not url.hostname:
        raise refusal
    return url.scheme + text[len(url.scheme) :], f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
