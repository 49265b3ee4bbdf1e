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
ROOM_TO_ENTER = (2.0, 10.0), (0.65, 0.45)
ROOM_TO_CLOSE = (1.0, 4.0), (0.8, 0.3)
BLIND_ROOM = 0.2


@dataclass(frozen=True)
class Moment:
    now_s: float
    arm_clear_s: float
    """When the tool last left the canopy, or the job began."""
    clearance_m: float


@dataclass(frozen=True, eq=False)
class Visit:
    """When the jaws would be round the fruit, if the tool went on now."""

    entering_s: Array
    closing_s: Array
    way_in: Array
    waited_s: float
    blind: bool
    """The camera will lose the fruit on the way in, so there is no second look before closing."""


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
        path_m, radii_m = rest.at(np.concatenate([visit.entering_s, visit.closing_s]))
        # While the fingers slide past, only a swing across the way in can strike them.
        entering, along_m = len(visit.entering_s), path_m @ visit.way_in
        path_m[:entering] += np.outer(_middle(along_m[entering:]) - along_m[:entering], visit.way_in)
        aim_m = _middle(path_m)
        needed = np.interp(visit.waited_s, *ROOM_TO_ENTER) + BLIND_ROOM * visit.blind
        return aim_m if _room(path_m, radii_m, aim_m, moment) >= needed else None

    def may_close(self, rest: RestEstimate, moment: Moment, visit: Visit, aim_m: Array) -> bool:
        room = _room(*rest.at(visit.closing_s), aim_m, moment)
        return rest.forecast is None or bool(room >= np.interp(visit.waited_s, *ROOM_TO_CLOSE))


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
        path_m = _last_second_m(track)
        # A percentile, because depth noise alone throws the odd point that far.
        swing_m = np.percentile(np.linalg.norm(path_m - path_m.mean(0), axis=1), 90)
        return 0.0 if swing_m <= moment.clearance_m / 2 else inf

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, visit: Visit) -> Array | None:
        centre_m: Array = _last_second_m(track).mean(0)
        return centre_m


def _room(path_m: Array, radii_m: Array, aim_m: Array, moment: Moment) -> float:
    return float(((moment.clearance_m - np.linalg.norm(path_m - aim_m, axis=1)) / radii_m).min())


def _last_second_m(track: Track) -> Array:
    return track.path_m[track.times_s >= track.times_s[-1] - STILL_FOR_S]


def _middle(values: Array) -> Array:
    middle: Array = (values.min(0) + values.max(0)) / 2
    return middle


POLICIES: dict[str, Policy] = {"predict": Predict(), "midpoint": Midpoint(), "still": Still()}
