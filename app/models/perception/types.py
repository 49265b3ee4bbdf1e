"""What perception makes of a frame. Positions are in the arm's base frame (the camera's, with no rig)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import dist
from statistics import median
from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Box, Image, Point
from app.models.crops import Crop
from app.models.frames import Frame
from app.models.geometry import apply, invert


@dataclass(frozen=True, slots=True)
class Detection:
    label: str
    score: float
    box: Box
    joints: tuple[Point, ...] = ()
    occluded: bool = False

    @property
    def aim_px(self) -> Point:
        """A fruit's centre, or a bud's cut point."""
        x1, y1, x2, y2 = self.box
        return self.joints[0] if self.joints else ((x1 + x2) / 2, (y1 + y2) / 2)

    @property
    def size_px(self) -> float:
        """A fruit's diameter, or a bud's length."""
        x1, y1, x2, y2 = self.box
        return sum(map(dist, self.joints, self.joints[1:])) or (x2 - x1 + y2 - y1) / 2


class Detects(Protocol):
    def detect(self, bgr: Image, /, *, zoom: float = 1) -> list[Detection]: ...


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
class AccuracyTable:
    """How near each method came, across the line of sight, after watching one swing for each of `after_s`."""

    after_s: tuple[float, ...]
    accuracy: Mapping[str, tuple[float, ...]]
    error_m: Mapping[str, tuple[float, ...]]
    rest_m: Array
    swing_m: float
    settled: bool
    """False if `rest_m` had to be estimated, from the end of a film in which the fruit still swings."""


@dataclass(frozen=True)
class Plane:
    """Metres for a fruit with no depth: the picture, at the scale that the fruit's known size gives it."""

    origin_px: Point
    px_per_m: float

    @classmethod
    def scaled(cls, origin_px: Point, sizes_px: Iterable[float], crop: Crop) -> Self:
        size_m = crop.height_m if crop.joints else (crop.width_m + crop.height_m) / 2
        return cls(origin_px, median(sizes_px) / size_m)

    def path(self, aims: Array) -> Array:
        """Rows of time, x, y and a z of 0, from rows of time and pixels."""
        rows = np.zeros((len(aims), 4))
        rows[:, :3] = (aims - (0, *self.origin_px)) / (1, self.px_per_m, self.px_per_m)
        return rows


@dataclass(frozen=True, eq=False)
class Track:
    id: int
    count: int
    """Frames in which it was matched."""
    latest: Sighting
    """Older than the frame while the fruit is hidden."""
    trail_px: Array
    """Recent aim points, (N, 2), oldest first."""
    times_s: Array
    path_m: Array
    """Recent measured centres, (M, 3), one for each of `times_s`."""
    rest: RestEstimate | None = None
    refusal: str | None = None
    """Why it cannot be a target (another crop, wrong size, no depth), or None if it can."""
    size_m: float | None = None
    """Steadier than one sighting's."""
    plane: Plane | None = None
    """Set if the source has no depth. The path and the rest point then lie in it, and are only for show."""
    achieved: AccuracyTable | None = None
    """Of its latest swing, once it has settled."""


@dataclass(frozen=True, eq=False)
class Observation:
    frame: Frame
    tracks: tuple[Track, ...]

    def track(self, track_id: int | None) -> Track | None:
        return next((track for track in self.tracks if track.id == track_id), None)

    def sees(self, track: Track) -> bool:
        """Whether the fruit was found in this very frame."""
        return track.latest.time_s == self.frame.time_s

    def project(self, track: Track, points_m: ArrayLike) -> Array:
        """Where points (..., 3) of a track's path or rest lie in the picture, in the pixels of a box."""
        if track.plane:
            pixels: Array = np.asarray(points_m)[..., :2] * track.plane.px_per_m + track.plane.origin_px
            return pixels
        assert self.frame.intrinsics is not None
        return self.frame.intrinsics.project(self._in_camera_m(points_m)) + 0.5

    def px_per_m(self, track: Track) -> float:
        """The picture's scale at a track that has a path."""
        if track.plane:
            return track.plane.px_per_m
        assert self.frame.intrinsics is not None
        depth_m = self._in_camera_m(track.rest.rest_m if track.rest else track.path_m[-1])[2]
        return self.frame.intrinsics.fx / max(float(depth_m), 0.01)

    def _in_camera_m(self, points_m: ArrayLike) -> Array:
        pose = self.frame.base_T_camera
        return np.asarray(points_m, float) if pose is None else apply(invert(pose), points_m)

    @property
    def most_counted(self) -> Track | None:
        """The Count rule: of the possible targets, the one matched in the most frames."""
        targets = (track for track in self.tracks if track.refusal is None)
        return max(targets, key=lambda track: track.count, default=None)
