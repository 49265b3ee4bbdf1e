"""A DMX fixture behind an Art-Net node. Packets go to that node alone, and are never broadcast."""

import socket
import struct
import threading
from contextlib import suppress

from app.devices.lamps.network import silent_lamp
from app.devices.lamps.settings import LampSettings
from app.models.arrays import Rgb
from app.models.errors import DeviceError

RESEND_S = 0.25
"""A node goes dark when packets cease, and UDP may lose one: this is within the usual settling time."""
_REFUSAL_S = 0.05
_POLL = b"Art-Net\0\x00\x20\x00\x0e\x00\x00"
_DMX = b"Art-Net\0\x00\x50\x00\x0e"


class ArtNetLamp:
    """The Lamp protocol. Art-Net confirms nothing: a dead fixture shows only in the photographs."""

    def __init__(self, settings: LampSettings) -> None:
        self._settings = settings
        self._rgb: Rgb | None = None
        self._sequence = 0
        self._sending = threading.RLock()
        self._closed = threading.Event()
        threading.Thread(target=self._resend, name="art-net", daemon=True).start()

    def set_colour(self, rgb: Rgb) -> None:
        with self._sending:
            self._send(self._packet(rgb))
            self._rgb = rgb

    def colour(self) -> Rgb | None:
        self._send(_POLL)
        return self._rgb

    def close(self) -> None:
        with self._sending:
            self._rgb = None
            self._closed.set()

    def _packet(self, rgb: Rgb) -> bytes:
        settings, levels = self._settings, bytearray(512)
        levels[settings.channel - 1 : settings.channel + 2] = rgb
        if settings.dimmer_channel:
            levels[settings.dimmer_channel - 1] = 255
        self._sequence = self._sequence % 255 + 1
        return (
            _DMX + struct.pack("<BBH", self._sequence, 0, settings.universe) + struct.pack(">H", 512) + levels
        )

    def _send(self, packet: bytes) -> None:
        host, port = self._settings.endpoint
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link, suppress(TimeoutError):
                link.settimeout(_REFUSAL_S)
                link.connect((host, port))
                link.send(packet)
                link.recv(1024)  # A host on which nothing listens says so here.
        except OSError as error:
            raise silent_lamp(host, error) from None

    def _resend(self) -> None:
        while not self._closed.wait(RESEND_S):
            with self._sending, suppress(DeviceError):  # The next change of colour reports it.
                if self._rgb is not None:
                    self._send(self._packet(self._rgb))
