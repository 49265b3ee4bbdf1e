"""What is remembered of one fruit from frame to frame."""

from collections import defaultdict, deque
from dataclasses import replace
from math import dist
from statistics import median

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.perception.achieved import AFTER_S, SETTLED_M, accuracy_table, settled_point
from app.models.perception.types import AccuracyTable, Plane, RestEstimate, Sighting, Track

PATH_LENGTH = 720
TRAIL_LENGTH = 45
SIZE_LENGTH = 31
KNOCK_MARGIN_M = 0.010
KNOCK_COUNT = 3
_LOOK_EVERY_S = 0.5


class _Log:
    """The latest rows. A row is written once, so a view that was handed out never changes."""

    def __init__(self, length: int, width: int) -> None:
        self._length = length
        self._rows = np.empty((2 * length, width))
        self._end = 0

    def add(self, row: tuple[float, ...]) -> None:
        if self._end == len(self._rows):
            self._rows, self._end = np.concatenate([self.rows, self.rows]), self._length
        self._rows[self._end] = row
        self._end += 1

    @property
    def rows(self) -> Array:
        return self._rows[max(self._end - self._length, 0) : self._end]


class History:
    def __init__(self, first: Sighting, crop: Crop, *, has_depth: bool) -> None:
        self.latest = first
        self.count = 0
        self.size_m: float | None = None
        self.path: Array = np.empty((0, 4))
        """Time, x, y, z."""
        self.rest: RestEstimate | None = None
        self._crop, self._has_depth = crop, has_depth
        self._aims, self._centres = _Log(PATH_LENGTH, 3), _Log(PATH_LENGTH, 4)
        self._origin_px = first.detection.aim_px
        self._plane: Plane | None = None
        self._sizes_px: deque[float] = deque(maxlen=SIZE_LENGTH)
        self._sizes_m: deque[float] = deque(maxlen=SIZE_LENGTH)
        self._votes: defaultdict[str, float] = defaultdict(float)
        self._calm: RestEstimate | None = None
        self._strays_s: list[float] = []
        self._begin_swing(first.time_s)

    def _begin_swing(self, time_s: float) -> None:
        self._since_s, self._look_at_s = time_s, time_s + AFTER_S[0]
        self._swing: Array = np.empty((0, 4))
        """Its first seconds, which the path may have forgotten by the time it settles."""
        self._achieved: AccuracyTable | None = None

    def add(self, sighting: Sighting) -> None:
        self.latest = sighting
        self.count += 1
        self._aims.add((sighting.time_s, *sighting.detection.aim_px))
        for label in self._votes:
            self._votes[label] *= 0.95
        self._votes[sighting.detection.label] += sighting.detection.score
        if sighting.size_m is not None:
            self._sizes_m.append(sighting.size_m)
            self.size_m = median(self._sizes_m)
        if not self._has_depth:
            self._sizes_px.append(sighting.detection.size_px)
            self._plane = Plane.scaled(self._origin_px, self._sizes_px, self._crop)
            self.path = self._plane.path(self._aims.rows)
        elif sighting.centre_m is not None:
            self._centres.add((sighting.time_s, *sighting.centre_m.tolist()))
            self.path = self._centres.rows
        else:
            return
        self._watch_for_knock(sighting.time_s, self.path[-1, 1:])

    def set_rest(self, estimate: RestEstimate, axes: Array) -> None:
        """Take the newest estimate and, if the fruit has now settled, score this swing's predictions."""
        self.rest = replace(estimate, since_s=self._since_s)
        if estimate.time_s < self._look_at_s:
            return
        self._look_at_s = estimate.time_s + _LOOK_EVERY_S
        if not len(self._swing) or self._swing[-1, 0] - self._swing[0, 0] < AFTER_S[-1]:
            self._swing = self.path[self.path[:, 0] >= self._since_s]
        if estimate.swing_m < 5 * SETTLED_M and (settled_m := settled_point(self.path, axes)) is not None:
            self._achieved = accuracy_table(self._swing, settled_m, self._crop.clearance_m, axes)
            self._look_at_s = np.inf

    def as_track(self, track_id: int, refusal: str | None) -> Track:
        return Track(
            track_id,
            self.count,
            self.latest,
            self._aims.rows[-TRAIL_LENGTH:, 1:],
            self.path[:, 0],
            self.path[:, 1:],
            None if refusal and self._has_depth else self.rest,
            refusal,
            self.size_m,
            self._plane,
            self._achieved,
        )

    @property
    def label(self) -> str:
        return max(self._votes, key=self._votes.__getitem__)

    def _watch_for_knock(self, time_s: float, centre_m: Array) -> None:
        """A swing only dies down, so several points in a row well outside it mean a new one."""
        # The estimate is held back a little, since a fresh one already allows for the knock.
        if self._calm is None or (not self._strays_s and time_s - self._calm.time_s > 0.3):
            self._calm = self.rest
        if (calm := self._calm) is None:
            return
        limit_m = 1.3 * calm.swing_m + calm.radius95_m + KNOCK_MARGIN_M
        if dist(centre_m.tolist(), calm.rest_m.tolist()) < limit_m:
            self._strays_s.clear()
            return
        self._strays_s.append(time_s)
        if len(self._strays_s) == KNOCK_COUNT:
            if self._strays_s[0] - self._since_s > 0.7:
                self._begin_swing(self._strays_s[0])
            self._calm = None
            self._strays_s.clear()
