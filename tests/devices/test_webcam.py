import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

import cv2
import numpy as np
import pytest

from app.devices.webcam import Webcam
from app.models.errors import DeviceError, InputError


class Stream:
    """An MJPEG camera on loopback. Its grey level is `level`, and it hangs while not `flowing`."""

    def __init__(self):
        self.level, self.flowing, self.open = 40, True, True
        self.server = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://user:secret@127.0.0.1:{self.server.getsockname()[1]}/video.mjpg"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self.send, args=self.server.accept()[:1], daemon=True).start()

    def send(self, client):
        with client, suppress(OSError):
            client.recv(4096)
            client.sendall(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=cut\r\n\r\n")
            while self.open:
                if self.flowing:
                    jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), self.level, np.uint8))[1].tobytes()
                    head = b"--cut\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    client.sendall(head + jpeg + b"\r\n")
                time.sleep(0.01)


@pytest.fixture
def stream():
    stream = Stream()
    yield stream
    stream.open = False
    stream.server.close()


def until(camera, wanted):
    """The first frame or error that `wanted` accepts."""
    deadline_s = time.monotonic() + 60
    while time.monotonic() < deadline_s:
        try:
            result = camera.read(0.05)
        except DeviceError as error:
            result = error
        if result is not None and wanted(result):
            return result
    raise AssertionError("it never came")


def is_fault(result):
    return isinstance(result, DeviceError)


def test_a_slow_reader_gets_the_newest_frame(stream):
    camera = Webcam(stream.address)
    before = until(camera, lambda result: not is_fault(result))
    for _ in range(100):
        time.sleep(0.2)
        after = until(camera, lambda result: not is_fault(result))
        if after.index > before.index + 3:
            break
        before = after
    assert after.index > before.index + 3
    camera.close()


def test_a_hung_stream_is_reported_and_resumes_unaided(stream):
    camera = Webcam(stream.address)
    until(camera, lambda result: not is_fault(result))
    stream.flowing = False
    assert "secret" not in str(until(camera, is_fault)) + camera.identity
    stream.level, stream.flowing = 200, True
    until(camera, lambda result: not is_fault(result) and result.bgr.mean() > 190)
    assert not camera.lock_exposure(True)
    camera.close()


def test_quitting_during_a_stuck_read_exits_cleanly(stream):
    stream.flowing = False
    script = f"from app.devices.webcam import Webcam; c = Webcam({stream.address!r}); c.read(0.3); c.close()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, b"")


class Capture:
    """Stands in for OpenCV's device, which may be absent, or accept settings and ignore them."""

    present, obeys = True, True

    def __init__(self, *arguments):
        self.values = {cv2.CAP_PROP_AUTO_WB: 1}

    def isOpened(self):
        return self.present

    def read(self):
        time.sleep(0.005)
        locked = self.values[cv2.CAP_PROP_AUTO_WB] == 0
        return self.present, np.full((4, 4, 3), locked, np.uint8)

    def set(self, setting, value):
        if self.obeys:
            self.values[setting] = value
        return True

    def get(self, setting):
        return self.values.get(setting, -1)

    def release(self):
        pass


@pytest.mark.parametrize("obeys", [True, False])
def test_the_exposure_lock_is_read_back_and_outlasts_unplugging(monkeypatch, obeys):
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(Capture, "obeys", obeys)
    camera = Webcam("0")
    assert camera.lock_exposure(True) == obeys
    monkeypatch.setattr(Capture, "present", False)
    until(camera, lambda result: "Cannot open camera 0" in str(result))
    monkeypatch.setattr(Capture, "present", True)
    until(camera, lambda result: not is_fault(result) and result.bgr.max() == obeys)
    camera.close()


@pytest.mark.parametrize("address", ["", "-1", "film.mp4", "rtsp://", "http://[bad"])
def test_a_mistyped_address_is_refused_at_once(address):
    with pytest.raises(InputError, match="such as 0"):
        Webcam(address)
