import csv
from pathlib import Path

import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from app.models.evaluation.matching import judge
from app.models.evaluation.report import build_report
from app.models.evaluation.report_files import write_report
from app.models.evaluation.scores import map50
from app.models.labels.types import Label, LabelClass, LabelledImage
from app.models.perception.types import Detection

CLASSES = (LabelClass("citrus"), LabelClass("<b>apple"))
SMALL, MEDIUM, LARGE, NOWHERE = (0, 0, 20, 20), (50, 0, 110, 60), (200, 0, 400, 200), (0, 300, 60, 360)


@pytest.fixture
def report():
    """By day all is found. At night one fruit is missed, one is misnamed, and a leaf is taken for one."""
    labels = (Label(0, SMALL, occluded=True), Label(0, MEDIUM), Label(1, LARGE))
    day = [
        Detection("citrus", 0.9, SMALL),
        Detection("citrus", 0.9, MEDIUM),
        Detection("<b>apple", 0.9, LARGE),
    ]
    night = [
        Detection("citrus", 0.8, MEDIUM),
        Detection("citrus", 0.4, LARGE),
        Detection("citrus", 0.3, NOWHERE),
    ]
    photos = [
        judge(LabelledImage(Path(f"{tag}.jpg"), 640, 480, labels, (tag,)), CLASSES, found)
        for tag, found in (("day", day), ("=night", night))
    ]
    return build_report("trial", CLASSES, photos, 0.25)


def test_totals_confusion_and_threshold(report):
    assert (report.precision, report.recall, report.f1) == pytest.approx((4 / 6, 4 / 6, 4 / 6))
    assert report.confusion == [[3, 0, 1], [1, 1, 0], [1, 0, 0]]
    assert 0.4 < report.suggested_conf <= 0.8


def test_each_breakdown_counts_its_own_labels(report):
    recalls = {row.title: (row.labels, row.recall) for row in report.slices}
    assert recalls["citrus"] == (4, 0.75)
    assert recalls["day"] == (3, 1) and recalls["=night"] == (3, pytest.approx(1 / 3))
    assert (recalls["small"], recalls["medium"], recalls["large"]) == ((2, 0.5), (2, 1), (2, 0.5))
    assert recalls["occluded"] == (2, 0.5) and recalls["occluded, =night"] == (1, 0)


def test_the_worst_mistakes_come_first(report):
    mistakes = [(mistake.kind, mistake.box) for mistake in report.mistakes]
    assert mistakes == [("miss", LARGE), ("miss", SMALL), ("false_alarm", LARGE), ("false_alarm", NOWHERE)]


def test_exports_keep_names_as_text(report, tmp_path):
    for name in ("report.html", "report.csv"):
        write_report(tmp_path / name, [report, report.model_copy(update={"model": "other"})])
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;b&gt;apple" in page and "<b>" not in page and page.count("<svg") == 4
    rows = list(csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines()))
    assert {row["model"] for row in rows} == {"trial", "other"}
    assert next(row for row in rows if row["name"] == "'=night")["recall"] == "0.3333"


def test_map_agrees_with_pycocotools():
    rng, photos, truth, results = np.random.default_rng(0), [], [], []
    for image_id in range(20):
        labels, found = [], []
        for class_id in rng.integers(2, size=6).tolist():
            box = np.r_[rng.uniform(0, 300, 2), rng.uniform(30, 90, 2)]
            seen, seen_as, score = box + rng.normal(0, 6, 4), class_id ^ (rng.random() < 0.2), rng.random()
            labels.append(Label(class_id, (*box[:2], *(box[:2] + box[2:]))))
            found.append(Detection(CLASSES[seen_as].name, score, (*seen[:2], *(seen[:2] + seen[2:]))))
            shared = {"image_id": image_id, "id": len(truth) + 1, "iscrowd": 0, "area": 1}
            truth.append(shared | {"category_id": class_id, "bbox": box.tolist()})
            results.append(shared | {"category_id": seen_as, "bbox": seen.tolist(), "score": score})
        photos.append(judge(LabelledImage(Path("photo.jpg"), 400, 400, tuple(labels)), CLASSES, found))
    coco = COCO()
    images = [{"id": image_id} for image_id in range(20)]
    coco.dataset = {"info": {}, "images": images, "categories": [{"id": 0}, {"id": 1}], "annotations": truth}
    coco.createIndex()
    reference = COCOeval(coco, coco.loadRes(results), "bbox")
    for step in (reference.evaluate, reference.accumulate, reference.summarize):
        step()
    report = build_report("trial", CLASSES, photos, None)
    assert (report.map50_95, report.map50) == pytest.approx(reference.stats[:2])
    assert map50(photos) == pytest.approx(reference.stats[1])
