"""The stop process. It has its own connection and asks the controller nothing, so it is never busy."""

import os
import sys
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from app.devices.aubo.link import Link
from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.devices.aubo.shared import Board
from app.models.errors import DeviceError

REQUEST_TIMEOUT_S = 0.5
LOOK_S = 0.05


def serve(pipe: Connection, settings: ArmSettings, wiring: GripperSettings, board: Board) -> None:
    """Runs until the pipe closes or the link drops. The console takes its end for a fault."""
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.nice(-10)
    with closing(Link(settings, wiring, REQUEST_TIMEOUT_S)) as link:
        pipe.send(True)
        try:
            while link.connected:
                _take_one(pipe, link, board)
        finally:
            if board.driving or board.stops != board.stops_done:  # The console has died or closed.
                link.halt()
        raise DeviceError(link.lost("connection closed"))


def _take_one(pipe: Connection, link: Link, board: Board) -> None:
    if (stops := board.stops) != board.stops_taken:
        board.stops_taken = stops
        link.halt()
        board.stops_done = stops
        return
    if board.driving and board.frozen:
        board.freezes += 1
        link.halt()
    if pipe.poll(LOOK_S):
        pipe.recv()  # Only a wake-up: the board says what is wanted.
