"""A model's detections as proposals, which wait for a person and never touch a person's work."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from app.models.labels.checks import coincide
from app.models.labels.collection import Collection, Entry
from app.models.labels.edits import Size, with_joints, within
from app.models.labels.types import Joint, Label, LabelClass, padded
from app.models.perception.types import Detection

DOUBT_CONF = 0.1
"""Run the detector at this: what it nearly proposed shows its doubt too."""
_DOUBTS_COUNTED = 5


class Found(NamedTuple):
    """What a model made of one image."""

    collection_id: int
    image_id: int
    size: Size
    detections: Sequence[Detection]
    classes: tuple[LabelClass, ...]
    least_score: float


def with_model_classes(collection: Collection, classes: Sequence[LabelClass]) -> Collection:
    """A collection that shares no class with the model takes on the model's."""
    if any(collection.class_named(kind.name) is not None for kind in classes):
        return collection
    return replace(collection, classes=(*collection.classes, *classes))


def as_proposal(collection: Collection, detection: Detection) -> Label | None:
    if (class_id := collection.class_named(detection.label)) is None:
        return None
    joints = tuple(Joint(round(x, 2), round(y, 2)) for x, y in detection.joints)
    x1, y1, x2, y2 = (round(value, 2) for value in detection.box)
    skeleton = padded(joints, len(collection.classes[class_id].joints))
    return Label(class_id, (x1, y1, x2, y2), skeleton, detection.occluded, None, round(detection.score, 3))


def unmarked(kept: Sequence[Label], proposals: Sequence[Label]) -> list[Label]:
    """The proposals that nobody has marked yet."""
    return [
        label for label, twins in zip(proposals, coincide(kept, proposals).T, strict=True) if not twins.any()
    ]


def with_proposals(collection: Collection, entry: Entry, found: Found) -> Entry:
    """They take the place of earlier proposals, except those that follow a fruit through a video."""
    kept = [label for label in entry.labels if not label.proposed or label.track_id is not None]
    candidates = [label for each in found.detections if (label := as_proposal(collection, each))]
    fresh = unmarked(kept, candidates)
    scores = [label.score or 0 for label in fresh]
    doubts = sorted((4 * score * (1 - score) for score in scores), reverse=True)
    sure = [
        with_joints(label, [_inside(joint, found.size) for joint in label.joints], found.size)
        for label, score in zip(fresh, scores, strict=True)
        if score >= found.least_score
    ]
    width, height = (entry.width, entry.height) if entry.width else found.size
    return replace(
        entry, width=width, height=height, labels=(*kept, *sure), doubt=sum(doubts[:_DOUBTS_COUNTED])
    )


def _inside(joint: Joint, size: Size) -> Joint:
    return Joint(*within(joint[:2], size), joint.visibility)


def without_proposals(entry: Entry) -> Entry:
    return replace(entry, labels=tuple(label for label in entry.labels if not label.proposed))
