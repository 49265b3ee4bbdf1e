"""What is remembered of one fruit from frame to frame."""

from collections import defaultdict, deque
from math import dist
from statistics import median

import numpy as np

from app.models.arrays import Array
from app.models.perception.types import RestEstimate, Sighting

PATH_LENGTH = 720
TRAIL_LENGTH = 45
SIZE_LENGTH = 31
KNOCK_MARGIN_M = 0.010
KNOCK_COUNT = 3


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
    def __init__(self, first: Sighting) -> None:
        self.latest = first
        self.count = 0
        self.trail = _Log(TRAIL_LENGTH, 2)
        self.path = _Log(PATH_LENGTH, 4)
        """Time, x, y, z."""
        self.rest: RestEstimate | None = None
        self.since_s = first.time_s
        self._sizes_m: deque[float] = deque(maxlen=SIZE_LENGTH)
        self._votes: defaultdict[str, float] = defaultdict(float)
        self._calm: RestEstimate | None = None
        self._strays_s: list[float] = []

    def add(self, sighting: Sighting) -> None:
        self.latest = sighting
        self.count += 1
        x1, y1, x2, y2 = sighting.detection.box
        self.trail.add(((x1 + x2) / 2, (y1 + y2) / 2))
        for label in self._votes:
            self._votes[label] *= 0.95
        self._votes[sighting.detection.label] += sighting.detection.score
        if sighting.centre_m is not None:
            self.path.add((sighting.time_s, *sighting.centre_m.tolist()))
            self._watch_for_knock(sighting.time_s, sighting.centre_m)
        if sighting.size_m is not None:
            self._sizes_m.append(sighting.size_m)

    @property
    def label(self) -> str:
        return max(self._votes, key=self._votes.__getitem__)

    @property
    def size_m(self) -> float | None:
        return median(self._sizes_m) if self._sizes_m else None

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
            if self._strays_s[0] - self.since_s > 0.7:
                self.since_s = self._strays_s[0]
            self._calm = None
            self._strays_s.clear()
