"""From a net's candidates to one box for each object."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.geometry import box_iou
from app.models.perception.detector_info import DetectorInfo

MAX_OBJECTS = 300
_MAX_CANDIDATES = 1500
_SAME_OBJECT_IOU = 0.5
_VOTING_IOU = 0.65


class Found(NamedTuple):
    """N objects, best first, in the pixels of the net's input."""

    boxes: Array
    scores: Array
    classes: Array
    joints: Array | None = None
    """(N, K, 2)."""


def decode_boxes(outputs: Sequence[Array], info: DetectorInfo, conf: float) -> Found:
    rows = outputs[0][0]
    class_count = len(info.classes)
    class_scores = rows[4 : 4 + class_count * (1 + info.splits_occluded)]
    # Doubt over whether a fruit is occluded is no doubt that it is there.
    joined = class_scores[:class_count] + class_scores[class_count:] if info.splits_occluded else class_scores
    return _suppress(rows[:4], np.minimum(joined.max(axis=0), 1), class_scores, conf)


def decode_ultralytics(outputs: Sequence[Array], info: DetectorInfo, conf: float) -> Found:
    """Takes the three layouts that Ultralytics has exported; raises ValueError for another."""
    table, class_count = outputs[0][0], len(info.classes)
    if len(table) == 4 + class_count:
        return decode_boxes(outputs, info, conf)
    if table.shape[1] == 6 and len(table) <= 1000:  # End to end: corners, score and class of each object.
        kept = table[table[:, 4] >= conf]
        return Found(kept[:, :4], kept[:, 4], kept[:, 5].astype(int))
    if table.shape[1] == 5 + class_count:  # YOLOv5: a row for each candidate, with objectness.
        class_scores = (table[:, 5:] * table[:, 4:5]).T
        return _suppress(table[:, :4].T, class_scores.max(axis=0), class_scores, conf)
    raise ValueError("an unknown output layout")


def _suppress(centre_size: Array, scores: Array, class_scores: Array, conf: float) -> Found:
    """Suppression ignores class, since one fruit must never be two targets."""
    chosen = np.flatnonzero(scores >= conf)
    if len(chosen) > _MAX_CANDIDATES:
        chosen = chosen[np.argpartition(-scores[chosen], _MAX_CANDIDATES)[:_MAX_CANDIDATES]]
    centres, sizes, scores = centre_size[:2, chosen].T, centre_size[2:, chosen].T, scores[chosen]
    boxes = np.hstack([centres - sizes / 2, centres + sizes / 2])
    best = cv2.dnn.NMSBoxes(np.hstack([boxes[:, :2], sizes]), scores, 0, _SAME_OBJECT_IOU)  # type: ignore[arg-type]
    kept = np.array(best, int)[:MAX_OBJECTS]
    # The candidates that agree vote on the box, which steadies it from frame to frame.
    votes = (box_iou(boxes[kept], boxes) >= _VOTING_IOU) * scores**2
    votes[np.arange(len(kept)), kept] = scores[kept] ** 2 + 1e-12
    voted = votes @ boxes / votes.sum(axis=1, keepdims=True)
    return Found(voted, scores[kept], class_scores[:, chosen[kept]].argmax(axis=0))
