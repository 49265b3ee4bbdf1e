"""Runs the training loop for a job: its time budget, its news, and checkpoints to resume from."""

import hashlib
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError

from app.models.learning.loop import Budget, DivergedError, Trainer
from app.models.learning.run import CHECKPOINT_FILE, TRAINING, Job, Progress, Tell
from app.models.text import tr

_NEWS_EVERY_S = 0.5
_CHECKPOINT_EVERY_S = 20
_WATCHING_SHARE = 0.04
_LEAST_TRAINING_SHARE = 0.25


def run_session(
    job: Job, trainer: Trainer[Any], tell: Tell, finishing_s: float, watch: Callable[[], float | None]
) -> None:
    """Train until `finishing_s` before the budget ends. `watch` scores the net so far, now and then."""
    checkpoint, identity = job.folder / CHECKPOINT_FILE, _identity(job)
    if checkpoint.exists():
        try:
            resumed = trainer.resume(checkpoint, identity)
        except (SafetensorError, KeyError, RuntimeError, ValueError):
            resumed = False
        if not resumed:
            warning = tr(
                "The checkpoint is damaged, or its labels or settings have changed. Starting afresh."
            )
            tell(Progress(TRAINING, warning=warning))
    trainer.save(checkpoint, identity)  # A full disk shows now, not at the end.
    total_s = 60 * job.options.minutes
    seconds = max(total_s - (time.time() - job.began_s) - finishing_s, _LEAST_TRAINING_SHARE * total_s)
    if job.options.learn_minutes:
        seconds = 60 * job.options.learn_minutes
    told_s = saved_s = trainer.seconds
    watch_s, recent = trainer.seconds + 3, []
    try:
        for step in trainer.run(Budget(seconds, job.options.steps)):
            recent.append(list(step.losses.values()))
            if step.seconds < told_s + _NEWS_EVERY_S and step.share < 1:
                continue
            score = None
            if step.seconds >= watch_s and step.share < 1:
                began_s = time.monotonic()
                score = watch()
                watch_s = step.seconds + max(
                    (time.monotonic() - began_s) / _WATCHING_SHARE, step.seconds / 10
                )
            if step.seconds >= saved_s + _CHECKPOINT_EVERY_S:
                trainer.save(checkpoint, identity)
                saved_s = step.seconds
            losses = dict(zip(step.losses, np.mean(recent, axis=0).tolist(), strict=True))
            left_s = step.seconds * (1 - step.share) / step.share + finishing_s
            tell(Progress(TRAINING, step.share, left_s, step.number, losses, score))
            told_s, recent = step.seconds, []
    except DivergedError:
        checkpoint.unlink()  # It is not worth resuming.
        raise
    except BaseException:
        with suppress(OSError):
            trainer.save(checkpoint, identity)
        raise
    trainer.save(checkpoint, identity)


@contextmanager
def finishing(job: Job) -> Iterator[Path]:
    """Yields a scratch folder to write the results in, which go to the job's folder only when all are whole.

    The files of an earlier model there move to `earlier-1`, `earlier-2` and so on.
    """
    with tempfile.TemporaryDirectory(prefix=".", dir=job.folder) as scratch:
        yield Path(scratch)
        # The model comes last, so that whoever finds it finds the rest.
        results = sorted(Path(scratch).iterdir(), key=lambda path: path.suffix == ".onnx")
        earlier = next(path for number in count(1) if not (path := job.folder / f"earlier-{number}").exists())
        for result in results:
            if (job.folder / result.name).exists():
                earlier.mkdir(exist_ok=True)
                (job.folder / result.name).replace(earlier / result.name)
            result.replace(job.folder / result.name)
    (job.folder / CHECKPOINT_FILE).unlink()


def _identity(job: Job) -> str:
    """Tells one job from another. A run may be resumed with a different length."""
    settings = job.options.model_dump(exclude={"minutes", "learn_minutes", "steps"})
    labels = [
        (dataset.classes, [(image.path.name, image.labels, image.split) for image in dataset.images])
        for dataset in (job.dataset, *job.extra)
    ]
    return hashlib.sha256(ascii((settings, labels)).encode()).hexdigest()
