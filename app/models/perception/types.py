"""What perception makes of a frame. Positions are in the arm's base frame (the camera's, with no rig)."""

from dataclasses import dataclass

from app.models.arrays import Array, Box, Point
from app.models.frames import Frame


@dataclass(frozen=True, slots=True)
class Detection:
    label: str
    score: float
    box: Box
    joints: tuple[Point, ...] = ()
    occluded: bool = False


@dataclass(frozen=True, eq=False)
class Sighting:
    """A detection, measured in 3-D where depth allows."""

    detection: Detection
    time_s: float
    centre_m: Array | None = None
    """The point to aim at: a fruit's centre, or a bud's cut point."""
    size_m: float | None = None
    joints_m: Array | None = None


@dataclass(frozen=True, eq=False)
class RestEstimate:
    time_s: float
    rest_m: Array
    radius95_m: float
    """Across the line of sight."""
    swing_m: float
    """How far from rest the fruit now swings."""
    ready_at_s: float
    """When the swing will fit the gripper: at most `time_s` if it does now, infinite if unknown."""


@dataclass(frozen=True, eq=False)
class Track:
    id: int
    count: int
    """Frames in which it was matched."""
    latest: Sighting
    trail_px: Array
    """Recent box centres, (N, 2), oldest first."""
    times_s: Array
    path_m: Array
    """Recent measured centres, (M, 3), one for each of `times_s`."""
    rest: RestEstimate | None = None
    refusal: str | None = None
    """Why it cannot be a target (another crop, wrong size, no depth), or None if it can."""


@dataclass(frozen=True, eq=False)
class Observation:
    frame: Frame
    tracks: tuple[Track, ...]
