"""A lamp with no computer link: a person dials each colour."""

import threading
from collections.abc import Callable

from app.models.arrays import Rgb
from app.models.errors import DeviceError
from app.models.text import tr

_POLL_S = 0.05


class HandLamp:
    """The Lamp protocol. Show `wanted` to the person, and `confirm` when they have dialled it."""

    def __init__(self) -> None:
        self.wanted: Rgb | None = None
        self._dialled: Rgb | None = None
        self._closed = False
        self._changed = threading.Condition()

    def ask(self, rgb: Rgb) -> None:
        """Want a colour, without waiting for it."""
        with self._changed:
            # While a request is open the dials may be anywhere.
            if self.wanted is not None or rgb != self._dialled:
                self.wanted, self._dialled = rgb, None

    def confirm(self, rgb: Rgb) -> None:
        """`rgb` is what the person was shown, so that a late press cannot confirm the next colour."""
        with self._changed:
            if rgb == self.wanted:
                self.wanted, self._dialled = None, rgb
                self._changed.notify_all()

    def set_colour(self, rgb: Rgb, while_waiting: Callable[[], None] = lambda: None) -> None:
        """`while_waiting` may raise, to give up."""
        self.ask(rgb)
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: self._dialled == rgb, _POLL_S):
                    return
            if self._closed:
                raise DeviceError(tr("The rig was closed before the lamp had been set."))
            while_waiting()

    def colour(self) -> Rgb | None:
        return self._dialled

    def close(self) -> None:
        self._closed = True
