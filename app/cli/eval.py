"""`pickdesk eval`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from app.cli.output import JsonFlag, emit, progress, warn
from app.models.evaluation.report import HEADLINES, Report, evaluate
from app.models.evaluation.report_files import check_report_path, write_report
from app.models.labels.formats.registry import read_dataset
from app.models.learning.data.split import scored_part
from app.models.text import tr


def eval(
    dataset: Path,
    /,
    *,
    model: str = "fruit",
    against: str | None = None,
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
    against
        A second model, to score on the same photos.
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
    if split == "auto":
        named = {image.split for image in data.images}
        split = "val" if "val" in named else "test" if "test" in named else "all"
    part = scored_part(data, split, warn)
    results = []
    for each in [model] if against is None else [model, against]:
        with progress(tr("Scoring")) as show:
            results.append(evaluate(each, part.classes, part.val, warn, show, conf))
    for path in report or ():
        write_report(path, results)
    for result in results:
        _print(result, split, as_json=as_json)


def _print(result: Report, split: str, *, as_json: bool) -> None:
    scores = result.model_dump(include=set(HEADLINES)) | result.more
    lines = [
        tr(
            "{model}: {photos} photos ({split}) at a threshold of {conf:.2f}; F1 suggests {best:.2f}.",
            model=result.model,
            photos=result.photos,
            split=split,
            conf=result.conf,
            best=result.suggested_conf,
        ),
        summary(scores),
        *(
            f"  {tr(row.kind):<10} {row.title:<22} {row.labels:>6}"
            f"  mAP50 {100 * row.map50:5.1f}  F1 {100 * row.f1:5.1f}"
            for row in result.slices
        ),
    ]
    details = result.model_dump(
        mode="json", include={"model", "photos", "labels", "conf", "suggested_conf", "slices"}
    )
    emit(scores | {"split": split} | details, "\n".join(lines), as_json=as_json)


def summary(scores: Mapping[str, float]) -> str:
    """A line of box scores, then one for each score of the joints."""
    lines = [
        ", ".join(f"{tr(title)} {100 * scores[key]:.1f}" for key, title in HEADLINES.items() if key in scores)
    ]
    for key, value in scores.items():
        if (plain := scores.get(f"uncorrected_{key}")) is not None:
            lines.append(
                f"  {key:<17} {100 * value:5.1f}  " + tr("uncorrected {score:.1f}", score=100 * plain)
            )
        elif key not in HEADLINES and not key.startswith("uncorrected_"):
            lines.append(f"  {key:<17} {value:5.4g}")
    return "\n".join(lines)
