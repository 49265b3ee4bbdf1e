"""Sets faults and inputs on a running emulator."""

import json
import socket
from typing import Any

from app.models.errors import DeviceError
from app.models.text import tr
from app.sim.emulator.wire import HEADER, HOST, framed, payload_size

TIMEOUT_S = 10.0


class Remote:
    def __init__(self, port: int) -> None:
        self.port = port

    def call(self, name: str, *values: object) -> Any:
        """One of the server's own calls, on a connection of its own, so a restart does not matter."""
        request = json.dumps({"id": 0, "method": f"Emulator.{name}", "params": values}).encode()
        try:
            with (
                socket.create_connection((HOST, self.port), TIMEOUT_S) as link,
                link.makefile("rb") as replies,
            ):
                link.sendall(framed(request))
                size = payload_size(replies.read(HEADER.size).ljust(HEADER.size))
                return json.loads(replies.read(size))["result"]
        except (OSError, KeyError, ValueError):
            raise DeviceError(tr("No controller emulator answers on port {port}.", port=self.port)) from None
