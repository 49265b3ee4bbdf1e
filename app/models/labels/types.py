"""Labels as plain frozen values, in pixels of the upright image."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from app.models.arrays import Box


class Visibility(IntEnum):
    """Numbered as in COCO."""

    ABSENT = 0
    OCCLUDED = 1
    VISIBLE = 2


class Joint(NamedTuple):
    x: float
    y: float
    visibility: Visibility = Visibility.VISIBLE


@dataclass(frozen=True, slots=True)
class LabelClass:
    name: str
    joints: tuple[str, ...] = ()
    """Names of the skeleton's joints, in order; empty for a plain box."""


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
