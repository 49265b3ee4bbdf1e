"""The tables of labels, and how an image with its labels is kept in one row."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    Row,
    Table,
    Text,
    UniqueConstraint,
)

from app.models.labels.collection import Entry
from app.models.labels.types import Joint, Label, LabelClass, Visibility, padded
from app.models.store.database import metadata
from app.models.store.workspace import Workspace

_VISIBILITIES = tuple(Visibility)

label_collections = Table(
    "label_collections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("classes", JSON, nullable=False),
    Column("aliases", JSON, nullable=False),
    Column("source", Text),
    Column("last_image_id", Integer),
    Column("opened_unix_s", Float, nullable=False),
    sqlite_autoincrement=True,
)
label_images = Table(
    "label_images",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("collection_id", ForeignKey("label_collections.id", ondelete="CASCADE"), nullable=False),
    Column("path", Text, nullable=False),
    Column("file_bytes", Integer),  # Tells a moved photo from another of the same name.
    Column("width", Integer, nullable=False, server_default="0"),
    Column("height", Integer, nullable=False, server_default="0"),
    Column("finished", Boolean, nullable=False, server_default="0"),
    Column("removed", Boolean, nullable=False, server_default="0"),
    Column("doubt", Float),
    Column("split", Text),
    Column("video", Text),
    Column("frame", Integer),
    Column("tags", Text, nullable=False, server_default="[]"),
    # The next three repeat what `labels` holds, so that a filter need not parse it.
    Column("accepted", Integer, nullable=False, server_default="0"),
    Column("proposed", Integer, nullable=False, server_default="0"),
    Column("class_ids", Text, nullable=False, server_default="[]"),
    Column("labels", Text, nullable=False, server_default="[]"),
    UniqueConstraint("path", "collection_id"),
    Index(None, "collection_id", "removed", "finished", "accepted", "proposed"),
    Index(None, "collection_id", "doubt"),
)


def entry_of(row: Row[*tuple[Any, ...]], classes: Sequence[LabelClass], workspace: Workspace) -> Entry:
    key, _, path, _, width, height, finished, removed, doubt, split, video, frame, tags, *_, text = row
    labels = tuple(
        Label(
            class_id,
            tuple(box),
            # A skeleton may have been extended since.
            padded(tuple(Joint(x, y, _VISIBILITIES[v]) for x, y, v in joints), len(classes[class_id].joints)),
            *rest,
        )
        for class_id, box, joints, *rest in json.loads(text)
        if class_id < len(classes)  # A proposal may outlive a class whose adding was undone.
    )
    file, conditions = Path(workspace.locate(path)), tuple(json.loads(tags))
    return Entry(file, width, height, labels, conditions, split, video, frame, key, finished, doubt, removed)


def values_of(entry: Entry) -> dict[str, Any]:
    labels = entry.labels
    proposed = sum(label.proposed for label in labels)
    try:
        file_bytes = entry.path.stat().st_size
    except OSError:
        file_bytes = None
    return {
        "file_bytes": file_bytes,
        "width": entry.width,
        "height": entry.height,
        "finished": entry.finished,
        "removed": entry.removed,
        "doubt": entry.doubt,
        "split": entry.split,
        "video": entry.group,
        "frame": entry.frame,
        "tags": json.dumps(entry.tags),
        "accepted": len(labels) - proposed,
        "proposed": proposed,
        "class_ids": json.dumps(sorted({label.class_id for label in labels})),
        "labels": json.dumps(
            [
                (each.class_id, each.box, each.joints, each.occluded, each.track_id, each.score)
                for each in labels
            ],
            separators=(",", ":"),
        ),
    }
