"""From a trained net to a model's files: export, quantise, score and describe."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.models.evaluation.report import HEADLINES, Report, evaluate
from app.models.files import write_text
from app.models.labels.types import LabelledImage
from app.models.learning.data.photos import SIDE_PX, Photos
from app.models.learning.data.split import Split
from app.models.learning.export import Decoding, quantise, to_onnx, write_onnx
from app.models.learning.nets.base import DetectorNet
from app.models.learning.run import REPORT_FILE
from app.models.learning.weights import save_net
from app.models.perception.detector import fit_picture
from app.models.perception.detector_info import MODEL_FILE, NOTE, weights_file
from app.models.text import tr

MOST_INT8_LOSS = 0.01
"""int8 is kept only if it costs less mAP50 than this."""
_SCORED_PHOTOS = 400
_USELESS_MAP50 = 0.1


def calibration_count(photos: Photos) -> int:
    return min(96, max(16, len(photos.images) // 10))


def scored_count(split: Split) -> int:
    return min(_SCORED_PHOTOS, len(split.val))


def write_model(
    net: DetectorNet,
    photos: Photos,
    split: Split,
    folder: Path,
    name: str,
    about: Mapping[str, object],
    warn: Callable[[str], None],
) -> None:
    """Write the model, its weights and its report into `folder`."""
    model = folder / MODEL_FILE
    save_net(weights_file(model), net)
    net.fuse()
    rng = np.random.default_rng(0)
    samples = [
        fit_picture(photos.pixels(photos.draw(rng)), SIDE_PX)[0][None]
        for _ in range(calibration_count(photos))
    ]
    full = to_onnx(Decoding(net))
    graphs = {"float32": full, "int8": quantise(full, samples)}
    scored = spread(split.val, scored_count(split))
    reports = {}
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        for precision, graph in graphs.items():
            trial = Path(scratch, f"{precision}.onnx")
            write_onnx(trial, graph, {NOTE: net.info().to_note()})
            reports[precision] = evaluate(trial, split.classes, scored, warn, conf="suggested")
    precision = "int8" if int8_will_do(reports["float32"], reports["int8"]) else "float32"
    report = reports[precision].model_copy(update={"model": name})
    if report.map50 < _USELESS_MAP50:
        warn(tr("The model finds almost nothing yet. Train it for longer, or check the labels."))
    facts = {
        "number_format": precision,
        "int8_map50_loss": reports["float32"].map50 - reports["int8"].map50,
        "scores": report.model_dump(include=set(HEADLINES)) | report.more,
    }
    info = replace(net.info(), conf=report.conf, about={**about, **facts})
    write_text(folder / REPORT_FILE, report.model_dump_json())
    write_onnx(model, graphs[precision], {NOTE: info.to_note()})


def int8_will_do(full: Report, int8: Report) -> bool:
    return full.map50 - int8.map50 < MOST_INT8_LOSS


def spread(images: Sequence[LabelledImage], count: int) -> list[LabelledImage]:
    """At most `count` photos from all through the list, at least one of them labelled."""
    first = next((index for index, image in enumerate(images) if image.labels), 0)
    chosen = {(first + index * len(images) // count) % len(images) for index in range(count)}
    return [images[index] for index in sorted(chosen)]
