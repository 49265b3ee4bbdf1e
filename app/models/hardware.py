"""The protocols that drivers and simulated devices implement. Failures raise DeviceError."""

from dataclasses import dataclass
from typing import Protocol

from app.models.arrays import Array, Rgb, Transform
from app.models.frames import Frame


class Clock(Protocol):
    def now_s(self) -> float: ...

    def sleep(self, duration_s: float) -> None: ...


class Camera(Protocol):
    @property
    def identity(self) -> str:
        """Stays the same across restarts, so a calibration can be bound to it."""

    def read(self, timeout_s: float) -> Frame | None:
        """The newest frame not yet returned, or None if none comes in time."""

    def lock_exposure(self, locked: bool) -> bool:
        """Freeze or free exposure and white balance. Returns whether both read back as locked."""

    def close(self) -> None: ...


@dataclass(frozen=True, eq=False)
class ArmState:
    time_s: float
    joints_rad: Array
    base_T_flange: Transform
    moving: bool
    """True from the moment a move is accepted until the arm is at rest with nothing queued."""
    fault: str | None = None
    """Why the controller will not move, such as a protective stop or a lost link."""


class Arm(Protocol):
    """Moves return at once and run in order. Only `MotionGuard` may command one."""

    @property
    def identity(self) -> str: ...

    def state(self) -> ArmState: ...

    def move_joints(self, joints_rad: Array, speed_rad_s: float, accel_rad_s2: float) -> None:
        """A straight line in joint space; the limits apply to the joint that turns furthest."""

    def move_line(self, base_T_flange: Transform, speed_m_s: float, accel_m_s2: float) -> None:
        """A straight line of the flange, turning evenly on the way."""

    def stop(self) -> None:
        """Brake, hold position under power and discard queued moves. Any thread; never blocks."""

    def recover(self) -> None:
        """Clear a fault. Moves nothing and never releases the arm."""

    def hand_guide(self, enabled: bool) -> None: ...

    def close(self) -> None: ...


class Gripper(Protocol):
    """Commands return at once; the caller waits out the closing time."""

    def grip(self) -> None: ...

    def release(self) -> None: ...

    def set_cutter(self, on: bool) -> None: ...

    def holds_fruit(self) -> bool | None:
        """The fruit-present input, or None if the gripper has none."""


class Lamp(Protocol):
    def set_colour(self, rgb: Rgb) -> None:
        """Returns once the lamp has taken the colour."""

    def colour(self) -> Rgb | None:
        """What it shows now, or None if that is not known. It changes nothing, so it tests the link."""

    def close(self) -> None: ...
