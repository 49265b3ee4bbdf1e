"""Scores of skeletons: the published ones, and stricter ones to show beside them."""

from collections.abc import Iterator, Sequence

import numpy as np

from app.models.arrays import Array
from app.models.evaluation.matching import FOUND_ERROR, Judged, placed_joints
from app.models.evaluation.scores import coco_precisions
from app.models.labels.types import LabelClass, LabelledImage
from app.models.perception.polylines import WIDTH_SHARE, angle_score, segment_lengths

OKS_SIGMA = 0.05
AFFINITIES = (0.5, 0.6, 0.7, 0.8, 0.9)
_SAMPLES = (np.arange(20) + 0.5) / 20


def has_same_skeletons(
    known: Sequence[LabelClass], classes: Sequence[LabelClass], images: Sequence[LabelledImage]
) -> bool:
    """Whether a model that knows those classes can be scored on these photos' joints."""
    counts = {label_class.name.casefold(): len(label_class.joints) for label_class in known}
    fits = all(counts.get(each.name.casefold(), len(each.joints)) == len(each.joints) for each in classes)
    joints = (joint for image in images for label in image.labels for joint in label.joints)
    return fits and any(counts.values()) and any(joint.visibility for joint in joints)


def joint_scores(classes: Sequence[LabelClass], photos: Sequence[Judged], conf: float) -> dict[str, float]:
    """Under their JSON keys, the headline first. All but `oks_ap` are at the threshold `conf`."""
    labelled = sum(bool(label.joints) for photo in photos for label in photo.image.labels)
    errors, angles, affinities = [], [], []
    by_joint: dict[str, list[float]] = {}
    for names, found, true, length in _pairs(classes, photos, conf):
        misses = np.linalg.norm(found - true, axis=1) / length
        errors.append(misses.sum())
        angles.append(angle_score(found, true))
        affinities.append(affinity(found, true).min(initial=1))
        for name, miss in zip(names, misses, strict=True):
            by_joint.setdefault(name, []).append(miss)

    def mean(values: Array) -> float:
        return float(values.sum() / max(1, len(values)))

    e = np.array(errors)
    lp = mean(np.exp(-e * (e >= FOUND_ERROR)))
    soa = lp * mean(np.array(angles))
    right = sum(match >= 0 for photo in photos for match in photo.matches[: photo.count_at(conf)])
    reported = sum(photo.count_at(conf) + sum(score >= conf for score in photo.unjudged) for photo in photos)
    return {
        "oks_ap": _oks_ap(classes, photos),
        "ap": len(e) / max(1, labelled) * lp,
        "lp": lp,
        "lp_exact": mean(np.exp(-e)),
        "soa": soa,
        **{
            f"ac_{xi}": soa * sum(float(each > xi) for each in affinities) / max(1, labelled)
            for xi in AFFINITIES
        },
        **{f"error_{name}": float(np.median(misses)) for name, misses in by_joint.items()},
        "strict_precision": right / max(1, reported),
    }


def affinity(found: Array, true: Array) -> Array:
    """The paper's E: the mean, along each found segment, of the true one's part-affinity field."""
    lengths = segment_lengths(true)
    along = np.diff(true, axis=0) / lengths[:, None].clip(1e-9)
    steps = np.diff(found, axis=0)
    offsets = (found - true)[:-1, None] + steps[:, None] * _SAMPLES[:, None]
    ahead = (offsets * along[:, None]).sum(-1)
    aside = np.linalg.norm(offsets - ahead[..., None] * along[:, None], axis=-1)
    within = (ahead >= 0) & (ahead <= lengths[:, None]) & (aside <= WIDTH_SHARE * lengths.sum())
    agreement: Array = within.mean(1) * (steps * along).sum(-1) / segment_lengths(found).clip(1e-9)
    return agreement


def _pairs(
    classes: Sequence[LabelClass], photos: Sequence[Judged], conf: float
) -> Iterator[tuple[list[str], Array, Array, float]]:
    """For each object found: its marked joints' names, found places and true places, and its length."""
    for photo in photos:
        for detection, match in zip(photo.detections, photo.matches[: photo.count_at(conf)], strict=False):
            if match >= 0 and (label := photo.image.labels[match]).joints and detection.joints:
                placed, true, length = placed_joints(label)
                names = [classes[label.class_id].joints[index] for index in placed]
                yield names, np.array(detection.joints)[placed], true, length


def _oks_ap(classes: Sequence[LabelClass], photos: Sequence[Judged]) -> float:
    """COCO's keypoint AP, over OKS 0.5 to 0.95 and over the classes that have skeletons."""
    present = {label.class_id for photo in photos for label in photo.image.labels if label.joints}
    each = [
        coco_precisions(photos, class_id, [OKS_SIGMA] * len(classes[class_id].joints)) for class_id in present
    ]
    return float(np.mean([precision.mean() for precision in each])) if each else 0.0
