"""A training run as its caller sees it: options in, progress out. Needs no torch until it starts."""

import errno
import importlib.util
import pkgutil
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from app.models.errors import PickDeskError, StoreError
from app.models.labels.types import Dataset
from app.models.learning.recipes.catalogue import recipe_named
from app.models.learning.spec import Attention, BoxLoss
from app.models.settings import Settings
from app.models.text import mark, tr

CHECKPOINT_FILE = "checkpoint.safetensors"
REPORT_FILE = "report.json"
SCRATCH, PRETRAINED = mark("scratch"), mark("pretrained")
CHECKING, TRAINING, EXPORTING = mark("Checking the photos"), mark("Training"), mark("Exporting and scoring")
_NEEDED = ("torch", "timm", "safetensors", "onnx", "onnxruntime", "nncf")


class TrainOptions(Settings):
    """None leaves a choice to the recipe."""

    recipe: str = "fast"
    minutes: float = Field(default=2.5, gt=0, le=7 * 24 * 60)
    """Wall time for the whole run, export included."""
    learn_minutes: float | None = Field(default=None, gt=0, le=7 * 24 * 60)
    """If given, the loop runs this long and the export comes on top, which is fair to a larger net."""
    steps: int | None = Field(default=None, gt=0)
    """If given, the run takes this many steps, however long they take."""
    start: str | None = None
    """`SCRATCH`, `PRETRAINED` or a model of the same recipe."""
    attention: Attention | None = None
    box_loss: BoxLoss | None = None
    learning_rate: float | None = Field(default=None, gt=0)
    seed: int = Field(default=0, ge=0, lt=2**32)


@dataclass(frozen=True)
class Progress:
    stage: str
    share: float = 0.0
    """Of the training, from 0 to 1."""
    seconds_left: float | None = None
    step: int = 0
    losses: Mapping[str, float] = field(default_factory=dict)
    map50: float | None = None
    """Now and then, on a sample of the held-out photos."""
    warning: str | None = None


@dataclass(frozen=True)
class Job:
    dataset: Dataset
    name: str
    """The data set's, for the model's description."""
    folder: Path
    options: TrainOptions
    extra: tuple[Dataset, ...] = ()
    """More data to learn from, which is never scored."""
    began_s: float = field(default_factory=time.time)
    """When the time budget began."""


Tell = Callable[[Progress], None]
"""Is given each piece of news. It cancels the run by raising."""


def why_cannot_train() -> str | None:
    missing = [name for name in _NEEDED if importlib.util.find_spec(name) is None]
    if not missing:
        return None
    return tr(
        "Training needs {packages}, which this computer lacks. Run the set-up again without --no-train.",
        packages=", ".join(missing),
    )


def train_model(job: Job, tell: Tell) -> Path:
    """Train, or carry on from the checkpoint of the same job, and return the model's file."""
    recipe = recipe_named(job.options.recipe)
    if reason := why_cannot_train():
        raise PickDeskError(reason)
    try:
        model: Path = pkgutil.resolve_name(recipe.job)(job, tell)
    except ImportError as error:
        raise PickDeskError(
            tr("Training cannot start ({cause}). Run the set-up again to mend it.", cause=error)
        ) from error
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise StoreError(
            tr("The disk that holds {folder} is full. Free some space and train again.", folder=job.folder)
        ) from None
    return model
