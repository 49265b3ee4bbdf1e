"""What a detector's file says about itself."""

import ast
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from app.models.errors import InputError
from app.models.labels.types import LabelClass
from app.models.resources import resource
from app.models.text import tr

NOTE = "pickdesk"
"""The key of our entry in an ONNX file's metadata."""
MODEL_FILE = "model.onnx"


@dataclass(frozen=True)
class DetectorInfo:
    classes: tuple[LabelClass, ...]
    conf: float = 0.25
    """The score below which a detection is dropped, unless the user gives another."""
    side_px: int = 640
    """Pictures are scaled so that their longer side is this long."""
    decoder: str = "boxes"
    """A key of `detector.DECODERS`."""
    splits_occluded: bool = False
    """The scores of all classes when clear are followed by their scores when occluded."""
    tuning: Mapping[str, float] = field(default_factory=dict)
    """Figures that the decoder needs."""
    about: Mapping[str, Any] = field(default_factory=dict)
    """For people: its recipe, data, settings, precision and scores."""

    def to_note(self) -> str:
        return json.dumps(asdict(self))


def info_from_notes(notes: Mapping[str, str]) -> DetectorInfo:
    """Reads our metadata, or that of an Ultralytics export. Raises ValueError for anything else."""
    try:
        if NOTE in notes:
            fields = json.loads(notes[NOTE])
            classes = tuple(LabelClass(each["name"], tuple(each["joints"])) for each in fields.pop("classes"))
            return DetectorInfo(classes, **fields)
        if notes.get("task", "detect") != "detect":
            raise ValueError("not a box detector")
        names = ast.literal_eval(notes["names"])
        return DetectorInfo(
            tuple(LabelClass(str(names[index])) for index in range(len(names))),
            side_px=max(ast.literal_eval(notes.get("imgsz", "[640]"))),
            decoder="ultralytics",
            about={"recipe": "Ultralytics"},
        )
    except (AttributeError, LookupError, SyntaxError, TypeError) as error:
        raise ValueError("not a detector's metadata") from error


def shipped_models() -> list[str]:
    return sorted(path.stem for path in resource("models").glob("*.onnx"))


def model_file(model: str | Path) -> Path:
    """The ONNX file of a shipped model's name, a file or a training run's folder."""
    if isinstance(model, str) and model in shipped_models():
        return resource("models", f"{model}.onnx")
    path = Path(model).expanduser()
    path = path / MODEL_FILE if path.is_dir() else path
    if not path.is_file():
        raise InputError(
            tr(
                "{file}: there is no such model. Give an .onnx file, or one of: {names}.",
                file=path,
                names=", ".join(shipped_models()),
            )
        )
    return path


def model_name(path: Path) -> str:
    return path.parent.name if path.name == MODEL_FILE else path.stem


def weights_file(model: Path) -> Path:
    """Where the weights to train on from lie, for a model that has them."""
    return model.with_suffix(".safetensors")
