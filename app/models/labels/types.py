"""Labels as plain frozen values, in pixels of the upright image."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from app.models.arrays import Box

_OTHER_SIDE = {"left": "right", "right": "left", "左": "右", "右": "左"}


class Visibility(IntEnum):
    """Numbered as in COCO."""

    ABSENT = 0
    OCCLUDED = 1
    VISIBLE = 2


class Joint(NamedTuple):
    x: float
    y: float
    visibility: Visibility = Visibility.VISIBLE


NO_JOINT = Joint(0.0, 0.0, Visibility.ABSENT)


@dataclass(frozen=True, slots=True)
class LabelClass:
    name: str
    joints: tuple[str, ...] = ()
    """Names of the skeleton's joints, in order; empty for a plain box."""
    coco_id: int | None = field(default=None, compare=False, repr=False)
    """Its number in the COCO file that it came from, which need not follow on from the one before."""

    @property
    def mirror_order(self) -> list[int]:
        """Which joint each one becomes in a mirror: itself, unless it is named left or right."""
        names = [name.lower() for name in self.joints]
        twins = [re.sub("|".join(_OTHER_SIDE), lambda side: _OTHER_SIDE[side[0]], name) for name in names]
        return [names.index(twin) if twin in names else index for index, twin in enumerate(twins)]


@dataclass(frozen=True, slots=True)
class Label:
    """A box and, if its class has a skeleton, one joint for each of the skeleton's."""

    class_id: int
    """An index into the data set's classes."""
    box: Box
    joints: tuple[Joint, ...] = ()
    occluded: bool = False
    track_id: int | None = None
    score: float | None = None
    """Set on a model's proposal, which is not a label until someone accepts it."""

    @property
    def proposed(self) -> bool:
        return self.score is not None

    @property
    def has_joints(self) -> bool:
        """Whether any joint has been placed."""
        return any(joint.visibility for joint in self.joints)


@dataclass(frozen=True, slots=True)
class LabelledImage:
    path: Path
    width: int
    height: int
    labels: tuple[Label, ...] = ()
    tags: tuple[str, ...] = ()
    """Conditions, such as back-lit or night."""
    split: str | None = None
    """`train`, `val` or `test`, where the source fixes it."""
    group: str | None = None
    """The video or burst it belongs to; a split keeps a group on one side."""
    frame: int | None = None
    """Its place in that video, from 0."""


@dataclass(frozen=True, slots=True)
class Dataset:
    classes: tuple[LabelClass, ...]
    images: tuple[LabelledImage, ...]
    problems: tuple[str, ...] = ()
    """One line for each file that could not be read."""
    notes: tuple[str, ...] = ()
    """What reading changed or passed over, such as outlines that became boxes."""
    doubtful: frozenset[Path] = frozenset()
    """Images that were read only in part, which someone should look at."""

    @property
    def object_count(self) -> int:
        return sum(len(image.labels) for image in self.images)


def numbered_joints(count: int) -> tuple[str, ...]:
    """Names for the joints of a skeleton that came without any."""
    return tuple(f"P{number}" for number in range(1, count + 1))


def padded(joints: tuple[Joint, ...], count: int) -> tuple[Joint, ...]:
    """Exactly `count` joints, with any that are lacking absent."""
    return joints[:count] + (NO_JOINT,) * (count - len(joints))
