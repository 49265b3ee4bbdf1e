"""The Train page's background work. Each function runs in a task, and sends its warnings as text."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from app.models.evaluation.report import Report, evaluate
from app.models.labels.types import Dataset
from app.models.learning import run as learning
from app.models.learning.data.split import scored_part
from app.models.store.models import ModelEntry, ModelLibrary, Run, Source
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.rig.training import train_in_child
from app.workers.task import Job


def list_sources(workspace: Workspace) -> list[Source]:
    """The Label page's collections that have something to learn from."""
    from app.models.store.labels import LabelStore

    store = LabelStore(workspace)
    return [
        Source(
            name=collection.name,
            collection_id=collection.id,
            has_joints=any(kind.joints for kind in collection.classes),
        )
        for collection in store.collections()
        if store.counts(collection.id).finished
    ]


def read_source(workspace: Workspace, source: Source) -> Dataset:
    from app.models.labels.formats.registry import read_dataset
    from app.models.store.labels import LabelStore

    if source.collection_id is not None:
        return LabelStore(workspace).dataset(source.collection_id)
    assert source.folder is not None
    return read_dataset(source.folder)


def train(workspace: Workspace, run: Run, folder: Path | None, job: Job) -> ModelEntry:
    """Start a run, or resume the one in `folder`. Also sends each `Progress`."""

    share: float | None = None

    def tell(news: learning.Progress | None) -> None:
        nonlocal share
        if news is not None:
            job.send(news.warning or news)
            share = news.share if news.stage == learning.TRAINING else None
        job(share, tr(news.stage) if news else None)

    library = ModelLibrary(workspace)
    dataset = read_source(workspace, run.source)
    folder = folder or library.begin_run(run)
    try:
        model = train_in_child(learning.Job(dataset, run.source.name, folder, run.options), tell)
    finally:
        library.end_run(folder)
    return library.entry(str(model))


def score(workspace: Workspace, source: Source, models: Sequence[ModelEntry], job: Job) -> list[Report]:
    """On the photos that training holds out, which are the same for every model."""

    def show(done: int, share: float) -> None:
        job((done + share) / len(models))

    part = scored_part(read_source(workspace, source), "val", job.send)
    return [
        evaluate(entry.model, part.classes, part.val, job.send, partial(show, done))
        for done, entry in enumerate(models)
    ]


def list_models(library: ModelLibrary, job: Job, *, measure: bool) -> None:
    """Sends the list, and sends it again as each missing speed is measured."""
    entries = library.entries(job.send)
    job.send(tuple(entries))
    for index, entry in enumerate(entries):
        if measure and entry.frame_ms is None:
            job()
            entries[index] = library.measure(entry)
            job.send(tuple(entries))
