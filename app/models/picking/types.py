"""What the picker shows and what it reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

import numpy as np

from app.models.arrays import Array, Transform
from app.models.frames import Frame
from app.models.perception.types import Track
from app.models.picking.moves import Move
from app.models.text import mark


class Phase(StrEnum):
    IDLE = auto()
    OBSERVE = auto()
    PLAN = auto()
    APPROACH = auto()
    WAIT = auto()
    """Just short of the fruit, until its swing fits the gripper."""
    GRIP = auto()
    CUT = auto()
    RETREAT = auto()
    DROP = auto()
    BACK_OUT = auto()
    HOME = auto()
    STOPPED = auto()


class Outcome(StrEnum):
    PICKED = auto()
    """The gripper's input reported the fruit all the way to the basket."""
    SEEN_GONE = auto()
    """The gripper has no such input, but the camera saw that the fruit had gone."""
    UNVERIFIED = auto()
    MISSED = auto()
    SKIPPED = auto()
    """It swung too much, or was lost from view."""
    REFUSED = auto()
    STOPPED = auto()
    DRY_RUN = auto()

    @property
    def in_basket(self) -> bool:
        return self in (Outcome.PICKED, Outcome.SEEN_GONE, Outcome.UNVERIFIED)


class Action(Enum):
    PICK = auto()
    AUTO = auto()
    END_AUTO = auto()
    """Finish the fruit in hand, and take no other."""
    HOME = auto()
    BACK_OUT = auto()
    OPEN_GRIPPER = auto()
    EMPTY_BASKET = auto()
    RESET = auto()
    ENABLE = auto()
    DISABLE = auto()


PHASE_NAMES = {
    Phase.IDLE: mark("Idle"),
    Phase.OBSERVE: mark("Observe"),
    Phase.PLAN: mark("Plan"),
    Phase.APPROACH: mark("Approach"),
    Phase.WAIT: mark("Wait"),
    Phase.GRIP: mark("Grip"),
    Phase.CUT: mark("Cut"),
    Phase.RETREAT: mark("Retreat"),
    Phase.DROP: mark("Drop"),
    Phase.BACK_OUT: mark("Back out"),
    Phase.HOME: mark("Home"),
    Phase.STOPPED: mark("Stopped"),
}
OUTCOME_NAMES = {
    Outcome.PICKED: mark("Picked"),
    Outcome.SEEN_GONE: mark("Picked, verified by sight"),
    Outcome.UNVERIFIED: mark("Picked, unverified"),
    Outcome.MISSED: mark("Missed"),
    Outcome.SKIPPED: mark("Skipped"),
    Outcome.REFUSED: mark("Refused"),
    Outcome.STOPPED: mark("Stopped"),
    Outcome.DRY_RUN: mark("Dry run"),
}


@dataclass(frozen=True, eq=False)
class PickPlan:
    """Every move of one pick, checked before the first starts."""

    time_s: float
    base_T_tool: Transform
    """At the grasp."""
    transit: Move
    """To the stand-off, just short of the fruit."""
    entry: Move
    retreat: Move
    carry: Move

    @property
    def aim_m(self) -> Array:
        return self.base_T_tool[:3, 3]

    @property
    def way_in_m(self) -> Array:
        return np.concatenate([self.transit.tool_path_m, self.entry.tool_path_m])


@dataclass(frozen=True, eq=False)
class PickResult:
    outcome: Outcome
    reason: str
    """Empty if the fruit was picked."""
    crop: str
    policy: str
    started_s: float
    timings_s: Mapping[Phase, float]
    times_s: Array
    joints_rad: Array
    """The arm's path, (N, 6), one row for each of `times_s`."""
    tool_path_m: Array
    track: Track | None
    """The target, with its path and its predicted rest, when the tool last aimed."""
    frame: Frame | None
    """The frame of that moment."""
    aim_m: Array | None

    @property
    def duration_s(self) -> float:
        return sum(self.timings_s.values())


@dataclass(frozen=True, eq=False)
class PickerStatus:
    phase: Phase
    message: str
    """What it is waiting for, or how the last job ended."""
    unavailable: Mapping[Action, str]
    """Why an action cannot be taken now. The others can."""
    auto: bool
    target_id: int | None
    """The track being picked, or the one that Pick would take."""
    chosen_id: int | None
    plan: PickPlan | None
    basket_count: int
    basket_capacity: int
    gripper_closed: bool
    joints_rad: Array | None
    latched: str | None
    enabled: bool
