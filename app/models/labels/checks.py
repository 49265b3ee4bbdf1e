"""What a collection's objects are usually like, and which labels look like mistakes beside that."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from app.models.arrays import Array
from app.models.geometry import box_iou
from app.models.labels.edits import BUD_SHARES
from app.models.labels.types import Label, LabelClass, LabelledImage
from app.models.perception.polylines import segment_angles, segment_lengths, wrapped
from app.models.text import tr

_LEAST_EXAMPLES = 12
_SPREADS = 4.0
"""How many standard deviations out counts as unusual."""
_SAME_OBJECT_IOU = 0.5
_DUPLICATE_IOU = 0.8
_SAME_JOINTS_SHARE = 0.15
_SHARPEST_BEND_RAD = np.radians(60)
_ONE_WAY = 0.6
"""The least mean of their unit directions at which a class's objects are said to point one way."""


class Range(NamedTuple):
    middle: Array
    spread: Array

    @classmethod
    def of(cls, values: Array, least_spread: float) -> "Range":
        middle = np.median(values, axis=0)
        return cls(middle, np.maximum(1.4826 * np.median(abs(values - middle), axis=0), least_spread))

    def excludes(self, values: Array) -> Array:
        outside: Array = abs(values - self.middle) > _SPREADS * self.spread
        return outside.reshape(len(values), -1).any(1)  # type: ignore[return-value]


@dataclass(frozen=True)
class Norm:
    """What is usual for a class. A field is None until there are examples enough."""

    size: Range | None = None
    """The logarithm of an object's length as a share of its image's."""
    shares: Range | None = None
    """How far along it each joint lies."""
    bends: Range | None = None
    heading: complex | None = -1j
    """The way from first joint to last, if most agree. Until labels show otherwise, plants grow up."""


Norms = Mapping[int, Norm]


def learn_norms(images: Iterable[LabelledImage]) -> dict[int, Norm]:
    sizes, skeletons = defaultdict(list), defaultdict(list)
    for image in images:
        for label in image.labels:
            if not label.proposed:
                sizes[label.class_id].append(_size(label, image))
                if _is_whole(label):
                    skeletons[label.class_id].append(label)
    norms = {}
    for class_id, its_sizes in sizes.items():
        size = Range.of(np.array(its_sizes), 0.3) if len(its_sizes) >= _LEAST_EXAMPLES else None
        norms[class_id] = Norm(size)
        if len(skeletons[class_id]) >= _LEAST_EXAMPLES:
            shares, bends, headings = _shapes(skeletons[class_id])
            mean = complex(headings.mean())
            heading = mean / abs(mean) if abs(mean) >= _ONE_WAY else None
            norms[class_id] = Norm(size, Range.of(shares, 0.05), Range.of(bends, 0.2), heading)
    return norms


def stroke_shares(kind: LabelClass, norm: Norm | None) -> Sequence[float]:
    """Where a stroke puts the joints: where this collection's labels have them, once there are enough."""
    if norm is not None and norm.shares is not None and len(norm.shares.middle) == len(kind.joints):
        return norm.shares.middle.tolist()  # type: ignore[no-any-return]
    return BUD_SHARES if len(kind.joints) == len(BUD_SHARES) else np.linspace(0, 1, len(kind.joints)).tolist()


def mistakes(image: LabelledImage, norms: Norms) -> dict[int, str]:
    """A sentence for each label that looks wrong, by its place in the image's labels."""
    found: dict[int, str] = {}
    by_class = defaultdict(list)
    for place, label in enumerate(image.labels):
        if not label.proposed:
            by_class[label.class_id].append(place)
    for class_id, places in by_class.items():
        norm = norms.get(class_id, Norm())
        if norm.size is not None:
            odd = norm.size.excludes(np.array([_size(image.labels[place], image) for place in places]))
            found |= dict.fromkeys(np.array(places)[odd].tolist(), tr("Its size is far from the usual."))
        if whole := [place for place in places if _is_whole(image.labels[place])]:
            for text, odd in _odd_shapes([image.labels[place] for place in whole], norm):
                found |= dict.fromkeys(np.array(whole)[odd].tolist(), text)
    kept = sorted(place for places in by_class.values() for place in places)
    labels = [image.labels[place] for place in kept]
    twice = np.tril(coincide(labels, labels, _DUPLICATE_IOU), -1).any(1)
    return found | dict.fromkeys(np.array(kept)[twice].tolist(), tr("It seems to be marked twice."))


def coincide(some: Sequence[Label], others: Sequence[Label], least_iou: float = _SAME_OBJECT_IOU) -> Array:
    """Which of `some` (rows) and `others` are one object. Buds that cross share a box, but not joints."""
    overlaps = box_iou([label.box for label in some], [label.box for label in others])
    same: Array = overlaps >= least_iou
    for row, column in zip(*np.nonzero(overlaps > 0.1), strict=True):
        one, other = some[row], others[column]
        if one is not other and len(one.joints) == len(other.joints) and _is_whole(one) and _is_whole(other):
            first, second = (np.array(label.joints)[:, :2] for label in (one, other))
            apart = min(np.hypot(*(first - way).T).mean() for way in (second, second[::-1]))
            same[row, column] = apart <= _SAME_JOINTS_SHARE * segment_lengths(first).sum()
    return same


def _odd_shapes(labels: Sequence[Label], norm: Norm) -> Iterable[tuple[str, Array]]:
    """The later a finding comes, the more it explains."""
    shares, bends, headings = _shapes(labels)
    learnt = norm.shares is not None and norm.shares.middle.shape == shares.shape[1:]
    if learnt and norm.shares is not None and norm.bends is not None:
        yield tr("Its segments are far from their usual lengths."), norm.shares.excludes(shares)
        if bends.size:
            yield tr("It bends unusually. Are its joints in order?"), norm.bends.excludes(bends)
        backwards = norm.shares.excludes(shares) & ~norm.shares.excludes(1 - shares[:, ::-1])
        yield tr("It may be reversed: its joints are spaced as if from the tip."), backwards
    else:
        yield tr("It bends unusually. Are its joints in order?"), (abs(bends) > _SHARPEST_BEND_RAD).any(1)
    if norm.heading is not None:
        yield (
            tr("It may be reversed: it points against the usual way."),
            (headings / norm.heading).real < -0.5,
        )


def _is_whole(label: Label) -> bool:
    return len(label.joints) > 1 and all(joint.visibility for joint in label.joints)


def _size(label: Label, image: LabelledImage) -> float:
    x1, y1, x2, y2 = label.box
    return log(max(x2 - x1, y2 - y1, 1) / max(image.width, image.height, 1))


def _shapes(labels: Sequence[Label]) -> tuple[Array, Array, Array]:
    """For whole skeletons of one class: the joints' shares, the bends between segments, and unit headings."""
    points = np.array([label.joints for label in labels], float)[..., :2]
    walked = np.pad(segment_lengths(points).cumsum(1), ((0, 0), (1, 0)))
    spans = (points[:, -1] - points[:, 0]) @ (1, 1j)
    bends = wrapped(np.diff(segment_angles(points), axis=1))
    return walked / walked[:, -1:].clip(1e-9), bends, spans / abs(spans).clip(1e-9)
