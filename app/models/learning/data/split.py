"""Checks a data set, and divides it into photos to learn from and photos to score on."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.images import read_image
from app.models.labels.types import Dataset, LabelClass, LabelledImage
from app.models.parallel import map_ahead
from app.models.perception.runtime import usable_cores
from app.models.text import tr

_HELD_OUT_SHARE = 0.2
_THUMBNAIL_PX = 24
_BURST_LIKENESS = 0.85
Warn = Callable[[str], None]
Part = Literal["val", "test", "all"]


@dataclass(frozen=True)
class Split:
    classes: tuple[LabelClass, ...]
    train: tuple[LabelledImage, ...]
    val: tuple[LabelledImage, ...]


def split_dataset(dataset: Dataset, warn: Warn) -> Split:
    """Leaves out damaged photos and classes with no examples, and warns of each."""
    for problem in dataset.problems:
        warn(problem)
    thumbnails = readable([image for image in accepted(dataset) if image.split != "test"], warn)
    if not any(image.labels for image in thumbnails):
        raise InputError(tr("No photo has a label. Label some fruit first: 50 photos are a good start."))
    if len(thumbnails) < 2:
        raise InputError(
            tr("One photo is too few, as some must be kept to score on. Label more: 50 are a good start.")
        )
    held_out = _held_out(thumbnails)
    train = [image for image in thumbnails if image not in held_out]
    present = {label.class_id for image in train for label in image.labels}
    for class_id, label_class in enumerate(dataset.classes):
        if class_id not in present:
            warn(
                tr(
                    "The class {name} has no examples to learn from, so it is left out. Label some.",
                    name=label_class.name,
                )
            )
    classes = tuple(dataset.classes[class_id] for class_id in sorted(present))
    val = [image for image in thumbnails if image in held_out]
    return Split(classes, *(renumbered(side, dataset.classes, classes) for side in (train, val)))


def scored_part(dataset: Dataset, part: Part, warn: Warn) -> Split:
    """Its `val` holds the photos of that part. Where none is named, `val` is what training holds out."""
    images = accepted(dataset)
    if part == "val" and not any(image.split == "val" for image in images):
        return split_dataset(dataset, warn)
    for problem in dataset.problems:
        warn(problem)
    return Split(dataset.classes, (), tuple(image for image in images if part in ("all", image.split)))


def accepted(dataset: Dataset) -> list[LabelledImage]:
    """A photo with a proposal that nobody has judged is not fully labelled yet."""
    return [image for image in dataset.images if not any(label.proposed for label in image.labels)]


def has_joints(images: Sequence[LabelledImage]) -> bool:
    return any(joint.visibility for image in images for label in image.labels for joint in label.joints)


def readable(images: Sequence[LabelledImage], warn: Warn) -> dict[LabelledImage, Array]:
    """The photos that can be decoded, each with a thumbnail of unit length."""
    thumbnails = {}
    for image, result in map_ahead(_thumbnail, images, usable_cores()):
        if isinstance(result, InputError):
            warn(tr("{problem} It is left out; replace or remove it.", problem=result))
        else:
            thumbnails[image] = result
    return thumbnails


def renumbered(
    images: Sequence[LabelledImage], old: Sequence[LabelClass], new: Sequence[LabelClass]
) -> tuple[LabelledImage, ...]:
    """With labels numbered by `new`, matched by name. Labels of other classes are dropped."""
    ids = {label_class.name.casefold(): index for index, label_class in enumerate(new)}
    moved = [ids.get(label_class.name.casefold(), -1) for label_class in old]

    def renumber(image: LabelledImage) -> LabelledImage:
        labels = (replace(label, class_id=moved[label.class_id]) for label in image.labels)
        return replace(image, labels=tuple(label for label in labels if label.class_id >= 0))

    return tuple(map(renumber, images))


def _held_out(thumbnails: dict[LabelledImage, Array]) -> set[LabelledImage]:
    """The data set's own choice, if any. Else a group's name decides, so new photos move no old ones."""
    named = {image for image in thumbnails if image.split == "val"}
    if any(image.labels for image in named) and any(image.labels for image in thumbnails.keys() - named):
        groups = {image.group for image in named} - {None}
        return named | {image for image in thumbnails if image.split is None and image.group in groups}
    groups_by_name = _groups(thumbnails, find_bursts=True)
    if len(_labelled(groups_by_name)) < 2:
        groups_by_name = _groups(thumbnails, find_bursts=False)
    labelled = sorted(_labelled(groups_by_name), key=_lot)
    if len(labelled) < 2:
        raise InputError(
            tr(
                "All the labels are in one photo, video or burst, which leaves nothing fair to score on. "
                "Label photos of another scene too."
            )
        )
    names = {name for name in groups_by_name if _lot(name) < _HELD_OUT_SHARE} | {labelled[0]}
    names.discard(labelled[-1])
    return {image for name in names for image in groups_by_name[name]}


def _groups(thumbnails: dict[LabelledImage, Array], *, find_bursts: bool) -> dict[str, list[LabelledImage]]:
    """A photo with no group that looks like the one before it is taken to be of the same burst."""
    groups = defaultdict(list)
    name, before = "", None
    for image, thumbnail in thumbnails.items():
        if image.group or not find_bursts or before is None or thumbnail @ before < _BURST_LIKENESS:
            name = image.group or image.path.name
        groups[name].append(image)
        before = thumbnail
    return groups


def _labelled(groups: dict[str, list[LabelledImage]]) -> list[str]:
    return [name for name, members in groups.items() if any(image.labels for image in members)]


def _lot(name: str) -> float:
    return int.from_bytes(hashlib.sha256(name.encode(errors="replace")).digest()[:4]) / 2**32


def _thumbnail(image: LabelledImage) -> Array:
    grey = cv2.cvtColor(read_image(image.path, _THUMBNAIL_PX), cv2.COLOR_BGR2GRAY).astype(np.float32)
    small = cv2.resize(grey, (_THUMBNAIL_PX, _THUMBNAIL_PX), interpolation=cv2.INTER_AREA)
    # Only detail counts, since most orchard photos have sky above and grass below.
    detail = (small - cv2.blur(small, (9, 9))).ravel()
    return np.asarray(detail / (np.linalg.norm(detail) + 1e-6))
