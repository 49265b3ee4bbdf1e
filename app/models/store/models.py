"""The models of a workspace: a folder each, holding a finished model or a run that can be resumed."""

import re
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.evaluation.report import Report
from app.models.files import read_bytes, read_text, write_bytes, write_text
from app.models.learning.run import CHECKPOINT_FILE, REPORT_FILE, TrainOptions
from app.models.perception.detector import frame_time_ms, load_detector
from app.models.perception.detector_info import (
    MODEL_FILE,
    DetectorInfo,
    model_file,
    shipped_models,
    weights_file,
)
from app.models.settings import Settings
from app.models.store.workspace import Workspace

_RUN_FILE = "run.json"
_KEPT_USES = 50


@dataclass(frozen=True)
class ModelEntry:
    model: str
    """A shipped name or a file, as a crop holds it."""
    name: str
    info: DetectorInfo
    size_mb: float
    has_weights: bool
    """Whether it can be fine-tuned."""
    frame_ms: float | None = None
    """On one core of this computer, once measured."""

    @property
    def shipped(self) -> bool:
        return self.model == self.name


class Source(Settings):
    """Labelled data: a collection of the Label page, or a folder."""

    name: str
    collection_id: int | None = None
    folder: Path | None = None
    has_joints: bool | None = None
    """Not known of a folder until it is read."""


class Run(Settings):
    """What it takes to start a run again."""

    source: Source
    options: TrainOptions


class Use(Settings):
    crop: str
    model: str
    classes: tuple[str, ...]


class _Uses(Settings):
    earlier: tuple[Use, ...] = ()


class ModelLibrary:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.folder = workspace.folder / "models"
        self._known: dict[str, ModelEntry] = {}

    def entries(self, warn: Callable[[str], None]) -> list[ModelEntry]:
        """The newest first, then the shipped ones."""
        found = []
        for path in self._newest_first(MODEL_FILE):
            try:
                found.append(self.entry(str(path)))
            except InputError as error:
                warn(str(error))
        for name in shipped_models():
            with suppress(InputError):  # Not every shipped net is a detector.
                found.append(self.entry(name))
        return found

    def entry(self, model: str) -> ModelEntry:
        if model not in self._known:
            detector, path = load_detector(model), model_file(model)
            size_mb, has_weights = path.stat().st_size / 1e6, weights_file(path).exists()
            self._known[model] = ModelEntry(model, detector.name, detector.info, size_mb, has_weights)
        return self._known[model]

    def measure(self, entry: ModelEntry) -> ModelEntry:
        self._known[entry.model] = replace(
            entry, frame_ms=frame_time_ms(load_detector(entry.model, threads=1))
        )
        return self._known[entry.model]

    def report(self, entry: ModelEntry) -> tuple[Report, Source] | None:
        """The one that its training here ended with, and the data that it is of."""
        folder = model_file(entry.model).parent
        try:
            return Report.model_validate_json(read_text(folder / REPORT_FILE)), _run_in(folder).source
        except (InputError, ValidationError):
            return None

    def import_file(self, path: Path) -> ModelEntry:
        """Copy in an ONNX detector, and its weights if they lie beside it."""
        name = load_detector(path).name
        with tempfile.TemporaryDirectory(prefix=".", dir=self._workspace.subfolder("models")) as scratch:
            copy = Path(scratch, "copy", MODEL_FILE)
            write_bytes(copy, read_bytes(path))
            if weights_file(path).is_file():
                write_bytes(weights_file(copy), read_bytes(weights_file(path)))
            folder = copy.parent.rename(self._free_folder(name))
        return self.entry(str(folder / MODEL_FILE))

    def export(self, entry: ModelEntry, path: Path) -> None:
        write_bytes(path, read_bytes(model_file(entry.model)))

    def remove(self, folder: Path) -> None:
        """Delete a model or an unfinished run."""
        shutil.rmtree(self.folder / folder.name)
        gone = self._workspace.portable(folder / MODEL_FILE)
        self._save_uses([use for use in self._uses() if use.model != gone])
        self._known.pop(str(folder / MODEL_FILE), None)

    def begin_run(self, run: Run) -> Path:
        folder = self._free_folder(f"{run.source.name} {time.strftime('%m-%d %H%M')}")
        write_text(folder / _RUN_FILE, run.model_dump_json())
        return folder

    def end_run(self, folder: Path) -> None:
        """Tidy up after a run that finished, failed or was cancelled. What can be resumed is kept."""
        for leftover in folder.glob(".*"):
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        if not (folder / MODEL_FILE).exists() and not (folder / CHECKPOINT_FILE).exists():
            shutil.rmtree(folder)

    def unfinished(self) -> tuple[Path, Run] | None:
        """The latest run that was cut short."""
        for checkpoint in self._newest_first(CHECKPOINT_FILE):
            with suppress(InputError, ValidationError):
                return checkpoint.parent, _run_in(checkpoint.parent)
        return None

    def remember(self, crop: Crop) -> None:
        """Note what is in use, as it is being replaced."""
        use = Use(crop=crop.name, model=self._workspace.portable(crop.model), classes=crop.classes)
        self._save_uses([*self._uses(), use][-_KEPT_USES:])

    def previous(self) -> Use | None:
        uses = self._uses()
        return uses[-1].changed(model=self._workspace.locate(uses[-1].model)) if uses else None

    def forget_previous(self) -> None:
        self._save_uses(self._uses()[:-1])

    def _newest_first(self, name: str) -> list[Path]:
        return sorted(self.folder.glob(f"[!.]*/{name}"), key=lambda path: -path.stat().st_mtime)

    def _free_folder(self, title: str) -> Path:
        name = re.sub(r"[^\w .-]", "_", title)[-60:].strip(" .") or "model"
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        return next(
            self.folder / name
            for name in names
            if name not in shipped_models() and not (self.folder / name).exists()
        )

    def _uses(self) -> list[Use]:
        return list(self._workspace.load("model-history", _Uses).earlier)

    def _save_uses(self, uses: list[Use]) -> None:
        self._workspace.save("model-history", _Uses(earlier=tuple(uses)))


def _run_in(folder: Path) -> Run:
    return Run.model_validate_json(read_text(folder / _RUN_FILE))
