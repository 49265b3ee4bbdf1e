"""Precision, recall and average precision of judged photos."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Box
from app.models.evaluation.matching import MAX_DETECTIONS, Judged
from app.models.labels.types import LabelledImage

RECALLS = np.linspace(0, 1, 101)
Belongs = Callable[[LabelledImage, Box, bool | None], bool]
"""Whether an object is in a slice, from its photo, its box and its occluded flag (None for a false alarm)."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """Detections, best first, and how many labels there were to find."""

    scores: Array
    right: Array
    labels: int

    def precisions(self) -> Array:
        """The best precision at each of `RECALLS` or beyond, as in COCO."""
        found = np.cumsum(self.right)
        precision = np.maximum.accumulate((found / np.arange(1, len(found) + 1))[::-1])[::-1]
        return np.asarray(np.append(precision, 0)[np.searchsorted(found / max(1, self.labels), RECALLS)])

    def at(self, conf: float) -> tuple[float, float, float]:
        """Precision, recall and F1 of the detections that score at least `conf`."""
        kept = self.right[self.scores >= conf]
        found = int(kept.sum())
        return (
            found / max(1, len(kept)),
            found / max(1, self.labels),
            2 * found / max(1, len(kept) + self.labels),
        )

    def best_conf(self) -> float:
        """The threshold with the best F1, smoothed so that a small set does not pick a lucky one."""
        thresholds = np.arange(1, 96) / 100
        f1 = np.convolve([self.at(conf)[2] for conf in thresholds], np.ones(9), "valid")
        return float(thresholds[4 + f1.argmax()])


def rank(photos: Sequence[Judged], class_id: int | None = None, belongs: Belongs | None = None) -> Ranking:
    """One class or all, in one slice or the whole. A right detection is in the slice that its label is in."""
    scores, right, labels = [], [], 0
    for photo in photos:
        counted = [
            class_id in (None, label.class_id)
            and (not belongs or belongs(photo.image, label.box, label.occluded))
            for label in photo.image.labels
        ]
        labels += sum(counted)
        for found, found_class, match in zip(photo.detections, photo.class_ids, photo.matches, strict=True):
            if class_id in (None, found_class) and (
                counted[match] if match >= 0 else not belongs or belongs(photo.image, found.box, None)
            ):
                scores.append(found.score)
                right.append(match >= 0)
    order = np.argsort(-np.array(scores), kind="stable")
    return Ranking(np.array(scores)[order], np.array(right, bool)[order], labels)


def map50(photos: Sequence[Judged], belongs: Belongs | None = None) -> float | None:
    """The mean over the classes that have labels; None if none has."""
    present = {label.class_id for photo in photos for label in photo.image.labels}
    rankings = [rank(photos, class_id, belongs) for class_id in present]
    each = [ranking.precisions().mean() for ranking in rankings if ranking.labels]
    return float(np.mean(each)) if each else None


def coco_maps(photos: Sequence[Judged]) -> tuple[float, float]:
    """mAP50 and mAP50-95 by the COCO reference rules."""
    precision = coco_precisions(photos)
    return float(precision[0].mean()), float(precision.mean())


def coco_precisions(photos: Sequence[Judged], only: int | None = None, sigmas: Sequence[float] = ()) -> Array:
    """By threshold, recall and class: of boxes or, with `sigmas`, of the joints of the class `only`."""
    from faster_coco_eval import COCO, COCOeval_faster

    labels, found = [], []
    for image_id, photo in enumerate(photos):
        labels += [
            _annotation(image_id, label.class_id, label.box, label.joints)
            for label in photo.image.labels
            if only in (None, label.class_id)
        ]
        found += [
            _annotation(image_id, class_id, each.box, [(*joint, 2) for joint in each.joints])
            | {"score": each.score}
            for each, class_id in zip(photo.detections, photo.class_ids, strict=True)
            if only in (None, class_id)
        ]
    if not labels or not found:
        return np.zeros((1, 1, 1))
    shared = {
        "images": [{"id": image_id} for image_id in range(len(photos))],
        "categories": [{"id": class_id} for class_id in {label["category_id"] for label in labels}],
    }
    truth, results = (
        COCO(shared | {"annotations": [row | {"id": number} for number, row in enumerate(rows, 1)]})
        for rows in (labels, found)
    )
    kind = "keypoints" if sigmas else "bbox"
    scorer = COCOeval_faster(
        truth, results, kind, print_function=lambda *_: None, kpt_oks_sigmas=sigmas or None
    )
    scorer.params.maxDets[-1] = MAX_DETECTIONS  # COCO allows only 20 skeletons a photo.
    scorer.evaluate()
    scorer.accumulate()
    return np.asarray(scorer.eval["precision"][..., 0, -1])  # Of all sizes.


def _annotation(
    image_id: int, class_id: int, box: Box, joints: Sequence[Sequence[float]]
) -> dict[str, object]:
    width, height = box[2] - box[0], box[3] - box[1]
    return {
        "image_id": image_id,
        "category_id": class_id,
        "bbox": [box[0], box[1], width, height],
        "area": width * height,
        "iscrowd": 0,
        "keypoints": [float(value) for joint in joints for value in joint],
        "num_keypoints": len(joints),
    }
