"""Waits for the first frame that shows a new light as it will stay."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from app.models.errors import DeviceError, RefusedError
from app.models.frames import Frame
from app.models.hardware import Clock
from app.models.text import tr

Read: TypeAlias = Callable[[float], Frame | None]
"""The newest frame, stamped with its exposure, or None after that many seconds."""

SILENT_S = 20.0
_POLL_S = 0.1
_APART_S = 0.1
_MOST_LOOKS = 50
_STEADY_SHARE, _STEADY_LEVELS = 0.015, 0.3


def settled_frame(read: Read, clock: Clock, from_s: float, alive: Callable[[], None]) -> Frame:
    """Drops frames exposed before `from_s`, and then any while a slow fade or the exposure still moves."""
    earlier = None
    for _ in range(_MOST_LOOKS):
        frame = _first_from(read, clock, from_s, alive)
        levels = frame.bgr[::8, ::8].mean(axis=(0, 1))
        if earlier is not None and np.allclose(levels, earlier, _STEADY_SHARE, _STEADY_LEVELS):
            return frame
        earlier, from_s = levels, frame.time_s + _APART_S
    raise RefusedError(tr("The light does not settle. Look for a flickering lamp, or movement in the view."))


def _first_from(read: Read, clock: Clock, from_s: float, alive: Callable[[], None]) -> Frame:
    while (early_s := from_s - clock.now_s()) > 1e-6:
        alive()
        clock.sleep(min(early_s, _POLL_S))
    clock.sleep(_POLL_S)  # Frames arrive late, and reading one is not free.
    until_s = clock.now_s() + SILENT_S
    while clock.now_s() < until_s:
        alive()
        if (frame := read(_POLL_S)) is not None and frame.time_s >= from_s:
            return frame
    raise DeviceError(tr("The camera sends no frames. Check its cable; it will reconnect."))
