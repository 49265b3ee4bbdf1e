"""Which fruit to go for, when to set off, and when to close in."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf
from typing import Literal

import numpy as np

from app.models.arrays import Array
from app.models.perception.types import RestEstimate, Track
from app.models.text import mark

WATCH_S = 3.0
STILL_FOR_S = 1.0
# How long before a fruit is ready the arm sets off: about the trip, and a little waiting beside it.
HEAD_START_S = 2.5
WIDEST_SWING_M = 0.08


@dataclass(frozen=True)
class Moment:
    now_s: float
    arm_clear_s: float
    """When the tool last left the canopy, or the job began."""
    clearance_m: float


class Policy(ABC):
    title: str
    rest_method: Literal["predict", "midpoint"]
    """The rest predictor that belongs with it."""

    @abstractmethod
    def wait_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        """How long until the arm may set off for this fruit. The least goes first, once it is at most 0."""

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, inside_s: Array) -> Array | None:
        """Where to close, or None to wait. If it goes now, the jaws are round the fruit at `inside_s`."""
        return rest.rest_m


class Predict(Policy):
    """Sets off early for the fruit that can be had soonest, and goes in when it will stay in the jaws."""

    title = mark("Predict")
    rest_method = "predict"

    def wait_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        if rest.swing_m > WIDEST_SWING_M:  # It could reach the waiting tool.
            return max(rest.ready_at_s - moment.now_s - HEAD_START_S, 0.1)
        return rest.ready_at_s - moment.now_s - HEAD_START_S

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, inside_s: Array) -> Array | None:
        path_m, radius_m = rest.at(inside_s)
        centre_m: Array = (path_m.min(0) + path_m.max(0)) / 2
        if (np.linalg.norm(path_m - centre_m, axis=1) + radius_m).max() <= moment.clearance_m:
            return centre_m
        return rest.rest_m if rest.ready_at_s <= inside_s[0] else None


class Midpoint(Policy):
    """The published method: watch for 3 s, then go for the most counted fruit, swinging or not."""

    title = mark("Watch 3 s")
    rest_method = "midpoint"

    def wait_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        left_s = max(moment.arm_clear_s, rest.since_s) + WATCH_S - moment.now_s
        return left_s if left_s > 0 else -track.count


class Still(Policy):
    """Sets off once a fruit has stayed within half the clearance for a second."""

    title = mark("Wait until still")
    rest_method = "midpoint"

    def wait_s(self, track: Track, rest: RestEstimate, moment: Moment) -> float:
        if track.times_s[0] > rest.time_s - STILL_FOR_S:
            return inf
        path_m = _last_second_m(track)
        # A percentile, because depth noise alone throws the odd point that far.
        swing_m = np.percentile(np.linalg.norm(path_m - path_m.mean(0), axis=1), 90)
        return -track.count if swing_m <= moment.clearance_m / 2 else inf

    def aim(self, track: Track, rest: RestEstimate, moment: Moment, inside_s: Array) -> Array | None:
        centre_m: Array = _last_second_m(track).mean(0)
        return centre_m


def _last_second_m(track: Track) -> Array:
    return track.path_m[track.times_s >= track.times_s[-1] - STILL_FOR_S]


POLICIES: dict[str, Policy] = {"predict": Predict(), "midpoint": Midpoint(), "still": Still()}
