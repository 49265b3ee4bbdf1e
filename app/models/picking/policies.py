"""Which fruit to go for, when to set off, and when to close in."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf

import numpy as np

from app.models.arrays import Array
from app.models.perception.settings import RestMethod
from app.models.perception.types import RestEstimate, Track
from app.models.text import mark

WATCH_S = 3.0
STILL_FOR_S = 1.0
WIDEST_SWING_M = 0.08
"""A wider swing could reach the waiting tool."""
# The room that a forecast must leave inside the clearance, in its own 95% radii: seconds waited, and the
# room then. A miss costs about five seconds, so the first seconds are well spent; but gusts never quite stop.
ROOM_TO_ENTER = (2.0, 10.0), (0.9, 0.55)
ROOM_TO_CLOSE = (1.0, 4.0), (0.8, 0.3)
LAST_TRY_CALM_S = 2.0
"""Branch and stem can beat, so that a swing seems to die and then returns. A last try sits that out."""


@dataclass(frozen=True)
class Moment:
    now_s: float
    arm_clear_s: float
    """When the tool last left the canopy, or the job began."""
    clearance_m: float


@dataclass(frozen=True, eq=False)
class Visit:
    """When the jaws would be round the fruit, if the tool went on now."""

    times_s: Array
    to_go: Array
    """At each of those times, the share of the way in that is left: 0 while the jaws close."""
    start_m: Array
    way_in: Array
    side_m: float
    """Between this very fruit and each finger. A large fruit has less than the crop's clearance."""
    waited_s: float
    last_try: bool


class Policy(ABC):
    title: str
    rest_method: RestMethod
    """The rest predictor that belongs with it."""
    head_start_s = 0.0
    """How long before a fruit is ready the arm sets off."""

    @abstractmethod
    def ready_in_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        """0 if the fruit can be had now, and infinite if there is no telling."""

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, visit: Visit) -> Array | None:
        """Where to close, or None to wait."""
        return rest.rest_m

    def may_close(self, rest: RestEstimate, moment: Moment, visit: Visit, aim_m: Array) -> bool:
        """The last word, with the open jaws already round the fruit."""
        return True

    def soonest(self, tracks: list[Track], moment: Moment) -> tuple[Track | None, float]:
        """The next target, and how long until the arm may set off. Among equals, the Count rule decides."""
        waits = [(self.ready_in_s(track, track.rest, moment), track) for track in tracks if track.rest]
        ready_in_s, best = min(waits, key=lambda pair: (pair[0], -pair[1].count), default=(inf, None))
        return best, ready_in_s - self.head_start_s


class Predict(Policy):
    """Sets off early for the fruit that can be had soonest, and goes in when it will stay in the jaws."""

    title = mark("Predict")
    rest_method = "predict"
    head_start_s = 3.0

    def ready_in_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        least_s = self.head_start_s + 0.1 if rest.swing_m > WIDEST_SWING_M else 0.0
        return max(rest.ready_at_s - moment.now_s, least_s)

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, visit: Visit) -> Array | None:
        if rest.forecast is None:
            return rest.rest_m if rest.ready_at_s <= moment.now_s else None
        if visit.last_try and _spread_m(_latest_m(track, LAST_TRY_CALM_S)) > moment.clearance_m:
            return None
        path_m = rest.at(visit.times_s)[0]
        # While the fingers slide past, only a swing across the way in matters.
        along_m = path_m[visit.to_go == 0] @ visit.way_in
        aim_m: Array = _middle(_across(path_m, visit.way_in)) + _middle(along_m) * visit.way_in
        needed = np.interp(visit.waited_s, *ROOM_TO_ENTER)
        return aim_m if _room(rest, visit, aim_m, moment.clearance_m) >= needed else None

    def may_close(self, rest: RestEstimate, moment: Moment, visit: Visit, aim_m: Array) -> bool:
        reach_m = np.linalg.norm(rest.rest_m - aim_m) + rest.swing_m + rest.radius95_m
        if rest.forecast is None or reach_m > visit.side_m:
            return True  # Waiting would only let it strike a finger.
        room = _room(rest, visit, aim_m, moment.clearance_m)
        return bool(room >= np.interp(visit.waited_s, *ROOM_TO_CLOSE))


class Midpoint(Policy):
    """The published method: watch for 3 s, then go for the most counted fruit, swinging or not."""

    title = mark("Watch 3 s")
    rest_method = "midpoint"

    def ready_in_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        return max(max(moment.arm_clear_s, rest.since_s) + WATCH_S - moment.now_s, 0.0)


class Still(Policy):
    """Sets off once a fruit has stayed within half the clearance for a second."""

    title = mark("Wait until still")
    rest_method = "midpoint"

    def ready_in_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        if track.times_s[0] > rest.time_s - STILL_FOR_S:
            return inf
        return 0.0 if _spread_m(_latest_m(track, STILL_FOR_S)) <= moment.clearance_m / 2 else inf

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, visit: Visit) -> Array | None:
        centre_m: Array = _latest_m(track, STILL_FOR_S).mean(0)
        return centre_m


def _room(rest: RestEstimate, visit: Visit, aim_m: Array, clearance_m: float) -> float:
    """The least that the forecast keeps from the fingers, and inside the clearance, in its 95% radii."""
    path_m, radii_m = rest.at(visit.times_s)
    from_tool_m = path_m - aim_m - np.outer(visit.to_go, visit.start_m - aim_m)
    beside = (visit.side_m - np.linalg.norm(_across(from_tool_m, visit.way_in), axis=1)) / radii_m
    inside = (clearance_m - np.linalg.norm(from_tool_m, axis=1)) / radii_m
    return float(min(beside.min(), inside[visit.to_go == 0].min()))


def _across(path_m: Array, way_in: Array) -> Array:
    across_m: Array = path_m - np.outer(path_m @ way_in, way_in)
    return across_m


def _latest_m(track: Track, span_s: float) -> Array:
    path_m: Array = track.path_m[track.times_s >= track.times_s[-1] - span_s]
    return path_m


def _spread_m(path_m: Array) -> float:
    """A percentile, because depth noise alone throws the odd point further."""
    return float(np.percentile(np.linalg.norm(path_m - path_m.mean(0), axis=1), 90))


def _middle(values: Array) -> Array:
    middle: Array = (values.min(0) + values.max(0)) / 2
    return middle


POLICIES: dict[str, Policy] = {"predict": Predict(), "midpoint": Midpoint(), "still": Still()}
