"""What the History page asks of the store."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.models.arrays import Image
from app.models.history.records import Filter, Record, details_of, newest
from app.models.history.summary import Summary, kinds, summarise
from app.models.images import read_image
from app.models.store.workspace import Workspace
from app.workers.task import Job

BATCH = 100


@dataclass(frozen=True)
class Listing:
    records: list[Record]
    summary: Summary
    crops: list[str]
    any_real: bool


@dataclass(frozen=True, eq=False)
class Dossier:
    record: Record
    details: dict[str, Any]
    snapshot_file: Path | None
    snapshot: Image | None


def read_listing(workspace: Workspace, wanted: Filter, before: Record | None, job: Job) -> Listing:
    summary = summarise(workspace, wanted)
    job()
    # Looking for what is not there would read every attempt.
    records = newest(workspace, wanted, min(BATCH, summary.listed), before)
    return Listing(records, summary, *kinds(workspace))


def read_dossier(workspace: Workspace, record: Record, job: Job) -> Dossier:
    details, file = details_of(workspace, record.id)
    return Dossier(record, details, file, None if file is None else read_image(file))
