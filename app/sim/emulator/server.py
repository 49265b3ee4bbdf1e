"""Serves the controller over TCP, with faults on demand through `Emulator.*` calls of our own."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from app.models.arrays import Array
from app.models.errors import DeviceError
from app.models.text import tr
from app.sim.emulator.controller import Controller, Handlers
from app.sim.emulator.wire import HEADER, HOST, framed, payload_size

OWN = "Emulator."
LOG_LENGTH = 10_000
_NOT_LOGGED = ("get", "is", "setInt32")
_BAD_REQUEST, _NO_METHOD, _BAD_PARAMETERS = -32700, -32601, -32602


def serve(port: int, joints_rad: Array, on_listening: Callable[[int], object]) -> None:
    """Runs until it is interrupted. Port 0 takes any free one."""

    async def run() -> None:
        try:
            listener = await asyncio.start_server(Server(Controller(joints_rad)).talk, HOST, port)
        except OSError as error:
            raise DeviceError(
                tr("Port {port} cannot be used ({cause}). Choose another.", port=port, cause=error.strerror)
            ) from None
        on_listening(listener.sockets[0].getsockname()[1])
        await asyncio.Future()

    asyncio.run(run())


class Server:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._refusals: dict[str, int] = {}
        self._delays_s: dict[str, float] = {}
        self._links: set[asyncio.StreamWriter] = set()
        self._log: deque[tuple[float, str, Any]] = deque(maxlen=LOG_LENGTH)
        own: Handlers = {
            # These two name a call without its prefix, such as "moveLine", and act on its next use.
            "refuse": self._refusals.__setitem__,
            "delay": self._delays_s.__setitem__,
            "drop_links": self._drop_links,
            "protective_stop": lambda: controller.safety_stop("ProtectiveStop"),
            "emergency_stop": controller.emergency_stop,
            "set_input": lambda bank, index, value: controller.inputs.update({(bank, index): value}),
            "place": controller.arm.place,
            "commands": lambda since_s: [entry for entry in self._log if entry[0] >= since_s],
            "state": self._state,
        }
        self._handlers = controller.handlers | {OWN + name: call for name, call in own.items()}

    async def talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Each connection's calls are answered in order, so a delay holds up that connection alone."""
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            while True:
                payload = await reader.readexactly(payload_size(await reader.readexactly(HEADER.size)))
                if payload.startswith(b"__login__"):
                    self._links.add(writer)
                    writer.write(framed(b"SUCCEED"))
                else:
                    writer.write(
                        framed(json.dumps({"jsonrpc": "2.0", **await self._answer(payload)}).encode())
                    )
                await writer.drain()
        self._links.discard(writer)

    async def _answer(self, payload: bytes) -> dict[str, object]:
        try:
            request = json.loads(payload)
            number, method, parameters = request.get("id"), str(request["method"]), request.get("params", [])
        except (ValueError, KeyError, AttributeError):
            return _error(None, _BAD_REQUEST, "parse error")
        if method not in self._handlers:
            return _error(number, _NO_METHOD, "method not found")
        name = method.rpartition(".")[2]
        if not method.startswith(OWN) and not name.startswith(_NOT_LOGGED):
            self._log.append((self._controller.clock.now_s(), name, parameters))
        if name in self._delays_s:
            await asyncio.sleep(self._delays_s.pop(name))
        if name in self._refusals:
            return {"id": number, "result": self._refusals.pop(name)}
        call = self._handlers[method]
        try:
            return {
                "id": number,
                "result": call(**parameters) if isinstance(parameters, dict) else call(*parameters),
            }
        except (TypeError, ValueError):
            return _error(number, _BAD_PARAMETERS, "invalid params")

    def _drop_links(self) -> None:
        """A queued move carries on: the vendor does not promise otherwise."""
        for link in self._links:
            link.transport.abort()

    def _state(self) -> dict[str, object]:
        controller, state = self._controller, self._controller.arm.state()
        return {
            "joints_rad": state.joints_rad.tolist(),
            "moving": bool(state.moving),
            "mode": controller.mode,
            "safety": controller.safety,
            "hand_guided": controller.arm.hand_guided,
            "high_outputs": [pin for pin, high in controller.outputs.items() if high],
        }


def _error(number: object, code: int, message: str) -> dict[str, object]:
    return {"id": number, "error": {"code": code, "message": message}}
