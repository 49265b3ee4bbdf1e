"""How well a model does on some photos, where it does worse, and its worst mistakes."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel

from app.models.arrays import Box
from app.models.errors import InputError
from app.models.evaluation.joints import OKS_SIGMA, has_same_skeletons, joint_scores
from app.models.evaluation.matching import LEAST_SCORE, MATCH_IOU, Judged, judge
from app.models.evaluation.scores import Belongs, coco_maps, map50, rank
from app.models.geometry import box_iou
from app.models.labels.types import LabelClass, LabelledImage
from app.models.parallel import map_ahead
from app.models.perception.detector import load_detector
from app.models.perception.runtime import usable_cores
from app.models.text import mark, tr

CLASS, CONDITION, SIZE, OCCLUSION = mark("Class"), mark("Condition"), mark("Size"), mark("Occlusion")
SIZES_PX = {mark("small"): (0, 32), mark("medium"): (32, 96), mark("large"): (96, math.inf)}
"""By the root of a box's area, when the photo's longer side is 640 px."""
RENDER_TAGS = mark("simulated"), mark("dawn"), mark("arm")  # Conditions that the Label page does not offer.
VIEWS = {mark("clear"): False, mark("occluded"): True}
HEADLINES = {
    "map50": "mAP50",
    "map50_95": "mAP50-95",
    "precision": mark("Precision"),
    "recall": mark("Recall"),
    "f1": "F1",
}
THRESHOLDS = np.arange(1, 100) / 100
_MOST_MISTAKES = 150
_MOST_TAGS = 24


class Scores(BaseModel, frozen=True):
    labels: int
    map50: float
    precision: float
    recall: float
    f1: float


class Slice(Scores, frozen=True):
    kind: str
    name: str
    condition: str = ""
    """Set where a slice is further cut by a condition tag."""

    @property
    def title(self) -> str:
        name = self.name if self.kind == CLASS else tr(self.name)
        return tr("{name}, {condition}", name=name, condition=tr(self.condition)) if self.condition else name


class Mistake(BaseModel, frozen=True):
    kind: Literal["miss", "false_alarm"]
    image: Path
    box: Box
    label: str
    score: float | None = None


class Report(Scores, frozen=True):
    """Precision, recall, F1, the confusion table and the mistakes are at the threshold `conf`."""

    model: str
    photos: int
    map50_95: float
    conf: float
    suggested_conf: float
    classes: tuple[str, ...]
    slices: tuple[Slice, ...]
    precisions: dict[str, list[float]]
    """For each class, at each of `scores.RECALLS`."""
    f1s: list[float]
    """At each of `THRESHOLDS`."""
    confusion: list[list[int]]
    """Rows are labels and columns detections, by class; the last of each is the background."""
    mistakes: tuple[Mistake, ...]
    more: dict[str, float] = {}
    """Scores that only some models have, under their JSON keys."""


def evaluate(
    model: str | Path,
    classes: Sequence[LabelClass],
    images: Sequence[LabelledImage],
    warn: Callable[[str], None],
    show: Callable[[float], None] = lambda share: None,
    conf: float | Literal["suggested"] | None = None,
) -> Report:
    """Score a model's file, by default at its own threshold. `show` is given the share done."""
    detector = load_detector(model, None if conf == "suggested" else conf, parallel=True)
    chosen = None if conf == "suggested" else detector.conf
    detector.conf = min(LEAST_SCORE, detector.conf)
    names = [label_class.name for label_class in classes]
    if not {name.casefold() for name in names} & {name.casefold() for name in detector.classes}:
        raise InputError(
            tr(
                "The model finds {known}, but the labels are of {labelled}. Choose a model that knows them.",
                known=", ".join(detector.classes),
                labelled=", ".join(names),
            )
        )
    by_joints = has_same_skeletons(detector.info.classes, classes, images)
    detectors = [detector, detector.without_correction()] if by_joints else [detector]
    passes: list[list[Judged]] = [[] for _ in detectors]
    results = map_ahead(
        lambda image: [each.detect_file(image.path) for each in detectors], images, usable_cores()
    )
    for done, (image, result) in enumerate(results, 1):
        if isinstance(result, InputError):
            warn(str(result))
        else:
            for photos, detections in zip(passes, result, strict=True):
                photos.append(judge(image, classes, detections, by_joints=by_joints))
        show(done / len(images))
    if not any(photo.image.labels for photo in passes[0]):
        raise InputError(tr("There are no labelled photos to score on. Label some first."))
    report = build_report(detector.name, classes, passes[0], chosen)
    if not by_joints:
        return report
    corrected, plain = (joint_scores(classes, photos, report.conf) for photos in passes)
    more = (
        corrected | {"oks_sigma": OKS_SIGMA} | {f"uncorrected_{key}": value for key, value in plain.items()}
    )
    return report.model_copy(update={"more": more})


def build_report(
    model: str, classes: Sequence[LabelClass], photos: Sequence[Judged], conf: float | None
) -> Report:
    """With no `conf`, at the threshold that F1 suggests."""
    names = tuple(label_class.name for label_class in classes)
    everything = rank(photos)
    suggested = everything.best_conf()
    conf = suggested if conf is None else conf
    precision, recall, f1 = everything.at(conf)
    at50, over_all = coco_maps(photos)
    by_class = {name: rank(photos, class_id) for class_id, name in enumerate(names)}
    return Report(
        model=model,
        photos=len(photos),
        labels=everything.labels,
        map50=at50,
        map50_95=over_all,
        precision=precision,
        recall=recall,
        f1=f1,
        conf=conf,
        suggested_conf=suggested,
        classes=names,
        slices=tuple(_slices(names, photos, conf)),
        precisions={name: each.precisions().tolist() for name, each in by_class.items() if each.labels},
        f1s=[everything.at(threshold)[2] for threshold in THRESHOLDS],
        confusion=_confusion(len(names), photos, conf),
        mistakes=_mistakes(names, photos, conf),
    )


def _slices(names: Sequence[str], photos: Sequence[Judged], conf: float) -> Iterator[Slice]:
    def cut(
        kind: str, name: str, tag: str = "", belongs: Belongs | None = None, class_id: int | None = None
    ) -> Iterator[Slice]:
        chosen = tagged[tag] if tag else photos
        ranking = rank(chosen, class_id, belongs)
        if ranking.labels:
            precision, recall, f1 = ranking.at(conf)
            average = map50(chosen, belongs) if class_id is None else float(ranking.precisions().mean())
            yield Slice(
                kind=kind,
                name=name,
                condition="" if kind == CONDITION else tag,
                labels=ranking.labels,
                map50=average or 0,
                precision=precision,
                recall=recall,
                f1=f1,
            )

    tagged: dict[str, list[Judged]] = {}
    for photo in photos:
        for tag in photo.image.tags:
            tagged.setdefault(tag, []).append(photo)
    tags = sorted(sorted(tagged, key=lambda tag: -len(tagged[tag]))[:_MOST_TAGS])
    for class_id, name in enumerate(names):
        yield from cut(CLASS, name, class_id=class_id)
    for tag in tags:
        yield from cut(CONDITION, tag, tag)
    for name, (least, most) in SIZES_PX.items():
        yield from cut(SIZE, name, belongs=_sized(least, most))
    if any(label.occluded for photo in photos for label in photo.image.labels):
        for tag in ["", *tags] if len(tags) > 1 else [""]:
            for name, occluded in VIEWS.items():
                yield from cut(OCCLUSION, name, tag, _viewed(occluded))


def _size_px(image: LabelledImage, box: Box) -> float:
    return math.sqrt(abs((box[2] - box[0]) * (box[3] - box[1]))) * 640 / max(image.width, image.height)


def _sized(least_px: float, most_px: float) -> Belongs:
    return lambda image, box, _: least_px <= _size_px(image, box) < most_px


def _viewed(wanted: bool) -> Belongs:
    """A false alarm is neither clear nor occluded, so it counts against both."""
    return lambda _image, _box, occluded: occluded in (wanted, None)


def _confusion(class_count: int, photos: Sequence[Judged], conf: float) -> list[list[int]]:
    table = np.zeros((class_count + 1, class_count + 1), int)
    for photo in photos:
        labels, matches = photo.image.labels, photo.matches[: photo.count_at(conf)]
        free = [index for index in range(len(labels)) if index not in matches]
        for found, class_id, match in zip(photo.detections, photo.class_ids, matches, strict=False):
            if match < 0 and free:  # It may have found a fruit and called it something else.
                overlaps = box_iou([found.box], [labels[index].box for index in free])[0]
                match = free.pop(int(overlaps.argmax())) if overlaps.max() >= MATCH_IOU else -1
            if match >= 0 or class_id >= 0:
                table[labels[match].class_id if match >= 0 else -1, class_id] += 1
        for index in free:
            table[labels[index].class_id, -1] += 1
    return table.tolist()


def _mistakes(names: Sequence[str], photos: Sequence[Judged], conf: float) -> tuple[Mistake, ...]:
    """The largest misses and the surest false alarms, which teach the most."""
    misses, alarms = [], []
    for photo in photos:
        image, matches = photo.image, photo.matches[: photo.count_at(conf)]
        for index, label in enumerate(image.labels):
            if index not in matches:
                miss = Mistake(kind="miss", image=image.path, box=label.box, label=names[label.class_id])
                misses.append((_size_px(image, label.box), miss))
        for found, match in zip(photo.detections, matches, strict=False):
            if match < 0:
                alarm = Mistake(
                    kind="false_alarm", image=image.path, box=found.box, label=found.label, score=found.score
                )
                alarms.append((found.score, alarm))
    return tuple(
        mistake
        for kind in (misses, alarms)
        for _, mistake in sorted(kind, key=lambda row: -row[0])[:_MOST_MISTAKES]
    )
