"""The newest observation, and what it is good for."""

from collections import deque

import numpy as np

from app.models.arrays import Array
from app.models.geometry import apply, invert
from app.models.hardware import Clock
from app.models.perception.types import Observation, Sighting, Track
from app.models.picking.cell import Region
from app.models.text import tr

STALE_S = 0.5
"""No move towards a fruit starts from a frame or a sighting older than this."""
LOST_S = 1.0
"""A cycle whose newest frame is older than this stops and latches."""
SAME_FRUIT_M = 0.04
RECENT = 45
LEAST_SCORE = 0.4
DOUBTFUL_SHARE = 0.75
"""Of the best score in view."""


class Sight:
    def __init__(self, clock: Clock, canopy: Region) -> None:
        self._clock, self._canopy = clock, canopy
        self.observation: Observation | None = None
        self._recent: dict[int, deque[Sighting]] = {}
        self._scores: dict[int, float] = {}

    def see(self, observation: Observation) -> None:
        self.observation = observation
        self._recent = {t.id: self._recent.get(t.id, deque(maxlen=RECENT)) for t in observation.tracks}
        before, self._scores = self._scores, {}
        for track in observation.tracks:
            self._recent[track.id].append(track.latest)
            score, share = track.latest.detection.score, 1 / min(track.count, RECENT / 2)
            self._scores[track.id] = share * score + (1 - share) * before.get(track.id, score)

    def shape_m(self, track: Track) -> Array:
        """A bud's joints from its cut point, steadier than one frame's. Round fruit is the one point."""
        own = list(self._recent[track.id])[-track.count :]  # A tracker that restarts uses its ids again.
        shapes_m = [seen.joints_m - seen.joints_m[0] for seen in own if seen.joints_m is not None]
        shape_m: Array = np.median(shapes_m or np.zeros((1, 1, 3)), axis=0)
        return shape_m

    def believes(self, track: Track) -> bool:
        """A weak box may carry a track past a leaf, but a track of weak boxes is likely to be the leaf."""
        return self._scores[track.id] >= LEAST_SCORE

    def plainest(self, tracks: list[Track]) -> list[Track]:
        """Occluded or doubtful fruit only when there is no other: picking the rest may uncover it."""
        clear = [track for track in tracks if not track.latest.detection.occluded] or tracks
        best = max((self._scores[track.id] for track in clear), default=0.0)
        return [track for track in clear if self._scores[track.id] >= DOUBTFUL_SHARE * best]

    @property
    def age_s(self) -> float:
        return self._clock.now_s() - self.observation.frame.time_s if self.observation else np.inf

    def refusal(self) -> str | None:
        """Why the camera cannot guide a pick."""
        if self.observation is None:
            return tr("No frame has come from the rig's camera yet.")
        frame = self.observation.frame
        if not frame.has_depth:
            return tr("This source has no depth, so it cannot guide the arm.")
        if frame.base_T_camera is None:
            return tr("The camera's place is unknown. Calibrate it on the Calibrate page.")
        if not 0 <= self.age_s <= STALE_S:
            return tr("The newest frame is stale. Check the camera.")
        return None

    def track_refusal(self, track: Track | None) -> str | None:
        """Why a track cannot be picked."""
        if track is None or self._clock.now_s() - track.latest.time_s > STALE_S:
            return tr("The fruit is no longer in view.")
        if track.refusal:
            return track.refusal
        if track.rest and not self._canopy.contains(track.rest.rest_m):
            return tr("It hangs outside the picking region.")
        return None if self.believes(track) else tr("The detector is not sure enough that this is a fruit.")

    def targets(self) -> list[Track]:
        """Tracks that may be picked and have a fresh rest point."""
        if self.observation is None or self.refusal():
            return []
        oldest_s = self._clock.now_s() - STALE_S
        fresh = (track for track in self.observation.tracks if track.rest and track.rest.time_s >= oldest_s)
        return [track for track in fresh if self.track_refusal(track) is None]

    def follow(self, fruit: Track | None) -> Track | None:
        """The same fruit as it is now, under its own id or a new one."""
        if fruit is None:
            return None
        same = [track for track in self.targets() if is_same_fruit(track, fruit)]
        return max(same, key=lambda track: (track.latest.time_s, track.id == fruit.id), default=None)

    def is_vacant(self, place_m: Array, radius_m: float) -> bool | None:
        """Whether a fruit has gone from its place, or None if the place is hidden."""
        if self.observation is None:
            return None
        for track in filter(self.observation.sees, self.observation.tracks):
            at_m = track.rest.rest_m if track.rest else track.latest.centre_m
            if at_m is not None and np.linalg.norm(at_m - place_m) < _same_within_m(track):
                return False
        frame = self.observation.frame
        depth_m = frame.whole_depth_m()
        if depth_m is None or frame.intrinsics is None or frame.base_T_camera is None:
            return None
        place_m = apply(invert(frame.base_T_camera), place_m)
        if place_m[2] < radius_m:
            return None
        x, y = frame.intrinsics.project(place_m).astype(int)
        half = int(frame.intrinsics.fx * radius_m / place_m[2] / 2) + 1
        if min(x, y) < half:
            return None
        depths_m = depth_m[y - half : y + half, x - half : x + half]
        # The fruit's skin was nearer than its centre. A hole in the depth proves nothing.
        return True if depths_m.size and (depths_m > place_m[2]).mean() > 0.5 else None


def is_same_fruit(a: Track, b: Track) -> bool:
    """Fruit keeps its place when its track is lost, so the place tells too."""
    if a.id == b.id:
        return True
    if a.rest is None or b.rest is None:
        return False
    return bool(np.linalg.norm(a.rest.rest_m - b.rest.rest_m) < _same_within_m(a))


def _same_within_m(track: Track) -> float:
    return SAME_FRUIT_M / (4 if track.latest.detection.joints else 1)  # Buds stand close on one stem.
