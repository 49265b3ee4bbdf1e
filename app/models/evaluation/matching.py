"""Pairs detections with labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.models.arrays import Array
from app.models.geometry import box_iou
from app.models.labels.types import Label, LabelClass, LabelledImage, Visibility
from app.models.perception.polylines import segment_lengths
from app.models.perception.types import Detection

MATCH_IOU = 0.5
FOUND_ERROR = 0.9
"""A skeleton is found if its joints' errors add up to less than this share of its length."""
MAX_DETECTIONS = 100
_UNMARKED_IOU = 0.3  # A thin box overlaps little, even when it is right.
LEAST_SCORE = 0.01
"""Detect down to this score, so that a precision-recall curve is whole."""


@dataclass(frozen=True)
class Judged:
    """One photo, with what a model found in it."""

    image: LabelledImage
    detections: tuple[Detection, ...]
    """Best first."""
    class_ids: tuple[int, ...]
    """Each detection's class in the data set, or -1 if the data set has none of that name."""
    matches: tuple[int, ...]
    """For each detection, the index of the label that it found, or -1."""
    unjudged: tuple[float, ...] = ()
    """The scores of detections that were set aside, for lying on a label whose joints are not marked."""

    def count_at(self, conf: float) -> int:
        """How many detections score at least `conf`."""
        return sum(found.score >= conf for found in self.detections)


def judge(
    image: LabelledImage,
    classes: Sequence[LabelClass],
    detections: Sequence[Detection],
    *,
    by_joints: bool = False,
) -> Judged:
    """As in COCO: best first, each detection takes the free label of its class that it overlaps most.

    `by_joints`, a skeleton goes to the least joint error instead. As with COCO's keypoints, a label that
    has none of its joints marked is then no miss, and a detection of it is no false alarm.
    """
    ranked = sorted(detections, key=lambda found: -found.score)[: None if by_joints else MAX_DETECTIONS]
    ids = {label_class.name.casefold(): index for index, label_class in enumerate(classes)}
    class_ids = [ids.get(found.label.casefold(), -1) for found in ranked]
    labels = sorted(image.labels, key=lambda label: by_joints and _is_unmarked(label, classes))
    marked = sum(not (by_joints and _is_unmarked(label, classes)) for label in labels)
    overlaps = box_iou([found.box for found in ranked], [label.box for label in labels])
    fits = np.where(
        overlaps >= np.where(np.arange(len(labels)) < marked, MATCH_IOU, _UNMARKED_IOU), overlaps, 0
    )
    if by_joints:
        _fit_skeletons(fits, ranked, class_ids, labels[:marked])
    fits *= np.equal.outer(class_ids, [label.class_id for label in labels])
    matches = []
    for row in fits:
        best = int(row.argmax()) if row.any() else -1
        if best >= 0:
            fits[:, best] = 0
        matches.append(best)
    kept = [index for index, match in enumerate(matches) if match < marked]
    return Judged(
        replace(image, labels=tuple(labels[:marked])),
        tuple(ranked[index] for index in kept),
        tuple(class_ids[index] for index in kept),
        tuple(matches[index] for index in kept),
        tuple(found.score for found, match in zip(ranked, matches, strict=True) if match >= marked),
    )


def placed_joints(label: Label) -> tuple[list[int], Array, float]:
    """Which joints are marked, where, and their length; a lone joint takes its box's diagonal."""
    placed = [index for index, joint in enumerate(label.joints) if joint.visibility != Visibility.ABSENT]
    points = np.array([label.joints[index][:2] for index in placed]).reshape(-1, 2)
    x1, y1, x2, y2 = label.box
    return placed, points, float(segment_lengths(points).sum() or np.hypot(x2 - x1, y2 - y1) or 1)


def _is_unmarked(label: Label, classes: Sequence[LabelClass]) -> bool:
    return bool(classes[label.class_id].joints) and not any(joint.visibility for joint in label.joints)


def _fit_skeletons(
    fits: Array, ranked: Sequence[Detection], class_ids: list[int], labels: Sequence[Label]
) -> None:
    """Any skeleton that is found fits better than any box."""
    for class_id in {label.class_id for label in labels if label.joints} & set(class_ids):
        rows = np.flatnonzero(np.equal(class_ids, class_id))
        found = np.array([ranked[row].joints for row in rows.tolist()])
        for column, label in enumerate(labels):
            if label.class_id == class_id:
                placed, true, length = placed_joints(label)
                errors = np.linalg.norm(found[:, placed] - true, axis=2).sum(1) / length
                fits[rows, column] = np.where(errors < FOUND_ERROR, 2 - errors, 0)
