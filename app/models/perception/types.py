"""What perception makes of a frame. Positions are in the arm's base frame (the camera's, with no rig)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Box, Image, Point
from app.models.frames import Frame


@dataclass(frozen=True, slots=True)
class Detection:
    label: str
    score: float
    box: Box
    joints: tuple[Point, ...] = ()
    occluded: bool = False


class Detects(Protocol):
    def detect(self, bgr: Image, /) -> list[Detection]: ...


@dataclass(frozen=True, eq=False)
class Sighting:
    """A detection, measured in 3-D where depth allows."""

    detection: Detection
    time_s: float
    centre_m: Array | None = None
    """The point to aim at: a fruit's centre, or a bud's cut point."""
    size_m: float | None = None
    joints_m: Array | None = None


class Tracker(Protocol):
    @property
    def ids(self) -> list[int]:
        """The tracks that may yet be matched again."""

    def update(self, frame: Frame, sightings: Sequence[Sighting]) -> list[int | None]:
        """Each sighting's track, or None if it is not worth one. Time must not run back."""


@dataclass(frozen=True, eq=False)
class Forecast:
    """Where a fruit is expected over the next moments."""

    times_s: Array
    path_m: Array
    radius95_m: Array
    """In 3-D, for each of `times_s`."""


@dataclass(frozen=True, eq=False)
class RestEstimate:
    time_s: float
    """Of the newest measurement behind it."""
    rest_m: Array
    radius95_m: float
    """Across the line of sight."""
    swing_m: float
    """How far from rest the fruit now swings."""
    ready_at_s: float
    """When the swing will fit the gripper: at most `time_s` if it does now, infinite if unknown."""
    since_s: float = 0.0
    """When this swing was first seen: the start of the track, or the latest knock."""
    forecast: Forecast | None = None

    def at(self, times_s: ArrayLike) -> tuple[Array, Array]:
        """Positions (N, 3) at future times (N,), and the radius (N,) that holds each 95% of the time.

        Past the forecast, or without one, that is the rest point with the whole swing around it.
        """
        times = np.atleast_1d(np.asarray(times_s, float))
        anywhere_m = self.swing_m + self.radius95_m
        if (ahead := self.forecast) is None:
            return np.tile(self.rest_m, (len(times), 1)), np.full(len(times), anywhere_m)
        axes = [np.interp(times, ahead.times_s, ahead.path_m[:, k], right=self.rest_m[k]) for k in range(3)]
        return np.stack(axes, axis=1), np.interp(times, ahead.times_s, ahead.radius95_m, right=anywhere_m)


@dataclass(frozen=True, eq=False)
class Track:
    id: int
    count: int
    """Frames in which it was matched."""
    latest: Sighting
    """Older than the frame while the fruit is hidden."""
    trail_px: Array
    """Recent box centres, (N, 2), oldest first."""
    times_s: Array
    path_m: Array
    """Recent measured centres, (M, 3), one for each of `times_s`."""
    rest: RestEstimate | None = None
    refusal: str | None = None
    """Why it cannot be a target (another crop, wrong size, no depth), or None if it can."""
    size_m: float | None = None
    """Steadier than one sighting's."""


@dataclass(frozen=True, eq=False)
class Observation:
    frame: Frame
    tracks: tuple[Track, ...]

    def track(self, track_id: int | None) -> Track | None:
        return next((track for track in self.tracks if track.id == track_id), None)

    def sees(self, track: Track) -> bool:
        """Whether the fruit was found in this very frame."""
        return track.latest.time_s == self.frame.time_s

    @property
    def most_counted(self) -> Track | None:
        """The Count rule: of the possible targets, the one matched in the most frames."""
        targets = (track for track in self.tracks if track.refusal is None)
        return max(targets, key=lambda track: track.count, default=None)
