"""`pickdesk eval`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from app.cli.output import JsonFlag, emit, progress, warn
from app.models.evaluation.report import HEADLINES, evaluate
from app.models.evaluation.report_files import check_report_path, write_report
from app.models.labels.formats.registry import read_dataset
from app.models.learning.data.split import accepted, split_dataset
from app.models.text import tr


def eval(
    dataset: Path,
    /,
    *,
    model: str = "fruit",
    split: Literal["auto", "val", "test", "all"] = "auto",
    conf: float | None = None,
    report: list[Path] | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Score a model on a labelled data set.

    Parameters
    ----------
    dataset
        A labelled data set, in any format that `convert` reads.
    model
        A shipped model's name, an ONNX file or a training run's folder.
    split
        The photos to score. `auto` takes the data set's own `val`, else its `test`, else all. Where it
        names no split, `val` is what `train` holds out.
    conf
        The threshold for precision, recall and F1. By default, the model's own.
    report
        Write the full report to this .html or .csv file.
    """
    for path in report or ():
        check_report_path(path)
    data = read_dataset(dataset)
    classes, images = data.classes, accepted(data)
    named = {image.split for image in images}
    if split == "auto":
        split = "val" if "val" in named else "test" if "test" in named else "all"
    if split == "val" and "val" not in named:
        made = split_dataset(data, warn)
        classes, images = made.classes, list(made.val)
    else:
        images = [image for image in images if split in ("all", image.split)]
        for problem in data.problems:
            warn(problem)
    with progress(tr("Scoring")) as show:
        result = evaluate(model, classes, images, warn, show, conf)
    for path in report or ():
        write_report(path, [result])
    scores = result.model_dump(include=set(HEADLINES)) | result.more
    lines = [
        tr(
            "{photos} photos ({split}) at a threshold of {conf:.2f}; F1 suggests {best:.2f}.",
            photos=result.photos,
            split=split,
            conf=result.conf,
            best=result.suggested_conf,
        ),
        summary(scores),
        *(
            f"  {tr(row.kind):<10} {row.title:<22} {row.labels:>6}  mAP50 {100 * row.map50:5.1f}  F1 {100 * row.f1:5.1f}"
            for row in result.slices
        ),
    ]
    details = result.model_dump(mode="json", include={"photos", "labels", "conf", "suggested_conf", "slices"})
    emit(scores | {"split": split} | details, "\n".join(lines), as_json=as_json)


def summary(scores: Mapping[str, float]) -> str:
    return ", ".join(
        f"{tr(HEADLINES[key])} {100 * value:.1f}" if key in HEADLINES else f"{key} {value:.4g}"
        for key, value in scores.items()
    )
