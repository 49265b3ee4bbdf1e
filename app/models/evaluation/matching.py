"""Pairs detections with labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.models.geometry import box_iou
from app.models.labels.types import LabelClass, LabelledImage
from app.models.perception.types import Detection

MATCH_IOU = 0.5
MAX_DETECTIONS = 100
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

    def count_at(self, conf: float) -> int:
        """How many detections score at least `conf`."""
        return sum(found.score >= conf for found in self.detections)


def judge(image: LabelledImage, classes: Sequence[LabelClass], detections: Sequence[Detection]) -> Judged:
    """As in COCO: best first, each detection takes the free label of its class that it overlaps most."""
    ranked = sorted(detections, key=lambda found: -found.score)[:MAX_DETECTIONS]
    ids = {label_class.name.casefold(): index for index, label_class in enumerate(classes)}
    class_ids = [ids.get(found.label.casefold(), -1) for found in ranked]
    overlaps = box_iou([found.box for found in ranked], [label.box for label in image.labels])
    overlaps *= np.equal.outer(class_ids, [label.class_id for label in image.labels])
    matches = []
    for row in overlaps:
        best = int(row.argmax()) if row.size and row.max() >= MATCH_IOU else -1
        if best >= 0:
            overlaps[:, best] = 0
        matches.append(best)
    return Judged(image, tuple(ranked), tuple(class_ids), tuple(matches))
