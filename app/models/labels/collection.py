"""What the label store holds: collections of images, each with its labels and its state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from app.models.arrays import Box
from app.models.labels.types import LabelClass, LabelledImage
from app.models.text import mark

EXPORT_MARKER = ".pickdesk-export"
"""Keeps an export that lies inside a folder of photos from being taken for more photos."""


@dataclass(frozen=True)
class Collection:
    id: int
    name: str
    classes: tuple[LabelClass, ...] = ()
    """A class is numbered when it is first used, and keeps that number."""
    aliases: Mapping[str, int] = field(default_factory=dict)
    """Other names of its classes, in lower case: former ones, and those that an import mapped."""
    source: Path | None = None
    """The folder or the export that it began as."""
    last_image_id: int | None = None

    def class_named(self, name: str) -> int | None:
        names = [kind.name.casefold() for kind in self.classes]
        return names.index(name.casefold()) if name.casefold() in names else self.aliases.get(name.casefold())


@dataclass(frozen=True, slots=True)
class Entry(LabelledImage):
    """An image of a collection. Its width and height are 0 until it has been looked at."""

    id: int = 0
    finished: bool = False
    doubt: float | None = None
    """How unsure the model was of it."""
    removed: bool = False
    """Taken off the list. Its labels are kept, so that this can be undone."""

    @property
    def has_work(self) -> bool:
        """Whether a person has labelled it, if only as empty."""
        return self.finished or any(not label.proposed for label in self.labels)


class Stage(StrEnum):
    ALL = mark("All images")
    UNLABELLED = mark("Unlabelled")
    PROPOSED = mark("With proposals")
    UNFINISHED = mark("Not finished")
    FINISHED = mark("Finished")
    FLAGGED = mark("Likely mistakes")


@dataclass(frozen=True)
class Filter:
    stage: Stage = Stage.ALL
    class_id: int | None = None
    tag: str | None = None
    group: str | None = None


class Counts(NamedTuple):
    images: int = 0
    finished: int = 0
    labelled: int = 0
    """Images that have labels and are not finished."""
    proposed: int = 0
    """Images with proposals waiting."""
    objects: int = 0


@dataclass(frozen=True)
class ShowImage:
    """What another page sends to the Label page."""

    path: Path
    box: Box | None = None
    """Zoom to this."""
    collection_id: int | None = None
    """The collection that holds the image, if the sender knows."""
    source: Path | None = None
    """The data set that it belongs to, which is imported if no collection holds the image yet."""
    copy_into: str | None = None
    """For a file that may be deleted: the name of a collection to keep a copy in, made if need be."""
    tags: tuple[str, ...] = ()
    """Given to the image if it is new."""
    classes: tuple[LabelClass, ...] = ()
    """Given to the collection if it is new."""
