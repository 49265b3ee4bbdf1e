"""Bringing one set of labels into another: classes by their names, and images by what they show."""

import filecmp
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from app.models.errors import InputError
from app.models.images import read_reduced
from app.models.labels.checks import coincide
from app.models.labels.collection import Collection
from app.models.labels.types import Dataset, Label, LabelClass, LabelledImage, padded
from app.models.text import mark, tr

Image = TypeVar("Image", bound=LabelledImage)
_LIKENESS_PX = 64
_MOST_DIFFERENCE = 12


class Clash(StrEnum):
    """What to do with an image that has been labelled on both sides."""

    KEEP = mark("Keep mine")
    ADD = mark("Add theirs to mine")
    REPLACE = mark("Replace mine with theirs")


def fit_classes(into: Collection, dataset: Dataset, names: Mapping[str, str]) -> tuple[Collection, Dataset]:
    """Both with the same classes, and `into`'s numbers. `names` renames; no name leaves a class out."""
    numbers: list[int | None] = []
    for kind in dataset.classes:
        name = names.get(kind.name, kind.name).strip()
        number = into.class_named(name)
        if name and number is None:
            number = len(into.classes)
            into = replace(into, classes=(*into.classes, replace(kind, name=name)))
        if name and number is not None:
            into = _widened(into, number, kind)
            if into.class_named(kind.name) is None:
                into = replace(into, aliases={**into.aliases, kind.name.casefold(): number})
        numbers.append(number if name else None)
    orders = [
        None if number is None else _joint_order(kind, into.classes[number])
        for kind, number in zip(dataset.classes, numbers, strict=True)
    ]
    if all(
        number == old and order is None and len(into.classes[old].joints) == len(dataset.classes[old].joints)
        for old, (number, order) in enumerate(zip(numbers, orders, strict=True))
    ):
        return into, replace(dataset, classes=into.classes)

    def fitted(labels: Iterable[Label]) -> Iterable[Label]:
        for label in labels:
            if (number := numbers[label.class_id]) is not None:
                joints = padded(label.joints, len(into.classes[number].joints))
                if order := orders[label.class_id]:
                    joints = tuple(joints[place] for place in order)
                yield replace(label, class_id=number, joints=joints)

    images = tuple(replace(image, labels=tuple(fitted(image.labels))) for image in dataset.images)
    return into, replace(dataset, classes=into.classes, images=images)


def _widened(into: Collection, number: int, theirs: LabelClass) -> Collection:
    """With room in that class's skeleton for all of `theirs`."""
    ours = into.classes[number]
    if len(theirs.joints) <= len(ours.joints):
        return into
    unknown = [name for name in theirs.joints if name.casefold() not in map(str.casefold, ours.joints)]
    joints = (*ours.joints, *unknown[len(ours.joints) - len(theirs.joints) :])
    classes = (*into.classes[:number], replace(ours, joints=joints), *into.classes[number + 1 :])
    return replace(into, classes=classes)


def _joint_order(theirs: LabelClass, ours: LabelClass) -> list[int] | None:
    """Which of their joints is each of ours, where the names agree and the order does not."""
    their_names, our_names = ([name.casefold() for name in kind.joints] for kind in (theirs, ours))
    if not set(their_names) <= set(our_names) or their_names == our_names[: len(their_names)]:
        return None
    absent = len(our_names) - 1  # Theirs are fewer, and have been padded.
    return [their_names.index(name) if name in their_names else absent for name in our_names]


def united(mine: Sequence[Label], theirs: Sequence[Label]) -> tuple[Label, ...]:
    """Mine, and those of theirs that are other objects. A bare box of mine takes its twin's joints."""
    same = coincide(mine, theirs)
    labels = list(mine)
    for row, column in zip(*np.nonzero(same), strict=True):
        if labels[row].class_id == theirs[column].class_id and not labels[row].has_joints:
            labels[row] = replace(labels[row], joints=theirs[column].joints)
    return (*labels, *(label for label, twins in zip(theirs, same.T, strict=True) if not twins.any()))


def joined(mine: Image, theirs: LabelledImage) -> Image:
    """With what either knows of the image. Its labels are still mine."""
    return replace(
        mine,
        width=theirs.width,
        height=theirs.height,
        tags=tuple(dict.fromkeys((*mine.tags, *theirs.tags))),
        split=mine.split or theirs.split,
        group=mine.group or theirs.group,
        frame=mine.frame if mine.group else theirs.frame,
    )


class Twins:
    """Finds the known image that another file is a copy of. A name is no proof: cameras reuse them."""

    def __init__(self, known: Mapping[str, int]) -> None:
        self._known = known
        self._by_name = defaultdict(list)
        for path in known:
            self._by_name[path.replace("\\", "/").rpartition("/")[2].casefold()].append(path)

    def of(self, path: Path) -> int | None:
        if (key := self._known.get(str(path))) is not None:
            return key
        namesakes = self._by_name.get(path.name.casefold(), ())
        return next((self._known[other] for other in namesakes if _show_the_same(path, Path(other))), None)


def _show_the_same(one: Path, other: Path) -> bool:
    """An export may have encoded a photo again, to turn it upright."""
    try:
        if filecmp.cmp(one, other, shallow=False):
            return True
        (first, size), (second, other_size) = (read_reduced(path, _LIKENESS_PX) for path in (one, other))
    except (OSError, InputError):
        return False
    small = [cv2.resize(each, (_LIKENESS_PX,) * 2, interpolation=cv2.INTER_AREA) for each in (first, second)]
    return size == other_size and cv2.absdiff(*small).max() <= _MOST_DIFFERENCE


def combine(datasets: Sequence[Dataset], names: Mapping[str, str]) -> Dataset:
    """One data set with everyone's labels. An object that two have marked counts once."""
    known = {kind.name.casefold(): kind.name for dataset in datasets for kind in dataset.classes}
    for name in names:
        if name.casefold() not in known:
            raise InputError(
                tr(
                    "There is no class {name}. There are: {names}.",
                    name=name,
                    names=", ".join(known.values()),
                )
            )
    if len(datasets) == 1 and not names:
        return datasets[0]
    renamed = {name.casefold(): new for name, new in names.items()}
    names = {
        kind.name: renamed.get(kind.name.casefold(), kind.name) for each in datasets for kind in each.classes
    }
    whole = Collection(0, "")
    for dataset in datasets:  # Every skeleton has its full length before any label is fitted to it.
        whole, _ = fit_classes(replace(whole, aliases={}), replace(dataset, images=()), names)
    images: list[LabelledImage] = []
    for dataset in datasets:
        twins = Twins({str(image.path): place for place, image in enumerate(images)})
        for image in fit_classes(replace(whole, aliases={}), dataset, names)[1].images:
            if (place := twins.of(image.path)) is None:
                images.append(image)
            else:
                mine = images[place]
                images[place] = replace(joined(mine, image), labels=united(mine.labels, image.labels))
    problems = tuple(line for dataset in datasets for line in dataset.problems)
    return Dataset(
        whole.classes, tuple(images), problems, tuple(line for each in datasets for line in each.notes)
    )
