"""A WLED controller, through its JSON interface."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from app.devices.lamps.network import silent_lamp
from app.models.arrays import Rgb
from app.models.errors import DeviceError
from app.models.text import tr

ANSWER_S = 3.0
_MOST_BYTES = 1 << 20


class WledLamp:
    """The Lamp protocol. http.client follows no redirect and uses no proxy, so only the lamp is contacted."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port

    def set_colour(self, rgb: Rgb) -> None:
        # No fade (tt), no effect (fx), no white LED, in every selected segment; v asks for the new state.
        segments = {"on": True, "bri": 255, "fx": 0, "col": [[*rgb, 0]]}
        shown = self._exchange({"on": True, "bri": 255, "tt": 0, "seg": segments, "v": True})
        if shown != rgb:
            raise DeviceError(
                tr(
                    "The lamp at {host} was sent {rgb}, but reports {shown}. Turn off its playlists.",
                    host=self._host,
                    rgb=rgb,
                    shown=shown,
                )
            )

    def colour(self) -> Rgb:
        return self._exchange(None)

    def close(self) -> None:
        pass

    def _exchange(self, order: dict[str, object] | None) -> Rgb:
        try:
            with closing(HTTPConnection(self._host, self._port, timeout=ANSWER_S)) as link:
                body = None if order is None else json.dumps(order).encode()
                link.request(
                    "POST" if body else "GET", "/json/state", body, {"Content-Type": "application/json"}
                )
                state = json.loads(link.getresponse().read(_MOST_BYTES))
            segment = next((each for each in state["seg"] if each.get("sel")), state["seg"][0])
            share = bool(state["on"]) * state["bri"] / 255
            red, green, blue = (round(level * share) for level in segment["col"][0][:3])
        except OSError as error:
            raise silent_lamp(self._host, error) from None
        except (HTTPException, ValueError, LookupError, TypeError, AttributeError):
            raise DeviceError(
                tr("{host} answers, but not as a WLED lamp does. Check the address.", host=self._host)
            ) from None
        return red, green, blue
