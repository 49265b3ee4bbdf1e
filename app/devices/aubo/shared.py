"""What the console and the arm's two processes exchange."""

import ctypes
import time
from dataclasses import dataclass

from app.models.hardware import ArmState
from app.models.picking.kinematics import Kinematics

FROZEN_AFTER_S = 1.0


class Board(ctypes.Structure):
    """Shared memory, which a hung pipe or a busy process cannot hold up. Each field has one writer."""

    _fields_ = (
        ("stops", ctypes.c_long),  # The console counts each Stop,
        ("pulse_s", ctypes.c_double),  # and stamps each beat of the thread that takes Stop.
        ("stops_taken", ctypes.c_long),  # The stop process counts those that it has begun,
        ("stops_done", ctypes.c_long),  # and finished,
        ("freezes", ctypes.c_long),  # and those that it made for a frozen console.
        ("driving", ctypes.c_bool),  # The command process has a move under way.
    )
    stops: int
    pulse_s: float
    stops_taken: int
    stops_done: int
    freezes: int
    driving: bool

    @property
    def frozen(self) -> bool:
        return time.monotonic() - self.pulse_s > FROZEN_AFTER_S


@dataclass(frozen=True, eq=False)
class ArmFacts:
    """Read from the controller."""

    model: str
    identity: str
    emulated: bool
    software: int
    kinematics: Kinematics
    tool_speed_limit_m_s: float
    payload_kg: float
    tool_pose: tuple[float, ...]
    """The controller's own tool offset, which it gets back when the console lets go."""
    state: ArmState


@dataclass(frozen=True)
class Request:
    number: int
    stops: int
    """The board's count when it was made: it is dropped if a Stop has come since."""
    name: str
    arguments: tuple[object, ...]


@dataclass(frozen=True, eq=False)
class Reply:
    number: int
    value: object
    error: Exception | None
