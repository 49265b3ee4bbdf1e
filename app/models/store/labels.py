"""Collections of images and their labels. An image is one row, so an edit is stored whole or not at all."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Update,
    bindparam,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.dialects.sqlite import insert

from app.models.errors import InputError, StoreError
from app.models.images import image_size
from app.models.labels.bulk import uncollected
from app.models.labels.collection import Collection, Counts, Entry, Filter, Stage
from app.models.labels.types import Dataset, LabelClass
from app.models.progress import Advance, unwatched
from app.models.store.label_rows import entry_of, label_collections, label_images, values_of
from app.models.store.workspace import Workspace
from app.models.text import tr

_ROWS_AT_ONCE = 500
_image = label_images.c
_STAGES: dict[Stage, ColumnElement[bool]] = {
    Stage.UNLABELLED: ~_image.finished & (_image.accepted == 0),
    Stage.PROPOSED: _image.proposed > 0,
    Stage.UNFINISHED: ~_image.finished,
    Stage.FINISHED: _image.finished.is_(True),
    Stage.FLAGGED: _image.accepted > 0,  # Which of these look wrong is for the checks to say.
}


class LabelStore:
    """Any thread may use it."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.database = workspace.database

    def collections(self) -> list[Collection]:
        """The one opened last comes first."""
        with self.database.read() as connection:
            rows = connection.execute(
                select(label_collections).order_by(label_collections.c.opened_unix_s.desc())
            )
            return [self._collection(row) for row in rows]

    def collection(self, collection_id: int) -> Collection:
        for collection in self.collections():
            if collection.id == collection_id:
                return collection
        raise StoreError(tr("That collection of labels has been deleted."))

    def create(self, name: str, source: Path | None = None) -> Collection:
        taken = {collection.name for collection in self.collections()}
        names = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
        row = insert(label_collections).values(
            name=next(name for name in names if name not in taken),
            classes=[],
            aliases={},
            source=source and self.workspace.portable(source),
            opened_unix_s=time.time(),
        )
        with self.database.write() as connection:
            return self._collection(connection.execute(row.returning(label_collections)).one())

    def delete(self, collection_id: int) -> None:
        """Its labels go. No image file is touched."""
        with self.database.write() as connection:
            connection.execute(delete(label_collections).where(label_collections.c.id == collection_id))

    def move_source(self, collection_id: int, source: Path) -> None:
        header = update(label_collections).where(label_collections.c.id == collection_id)
        with self.database.write() as connection:
            connection.execute(header.values(source=self.workspace.portable(source)))

    def add_paths(self, collection_id: int, paths: Iterable[str]) -> None:
        """List these files, which are not opened. One that had been removed comes back."""
        rows = [(collection_id, self._portable(path)) for path in paths]
        if rows:
            with self.database.write() as connection:
                connection.exec_driver_sql(
                    "INSERT INTO label_images (collection_id, path) VALUES (?, ?) "
                    "ON CONFLICT DO UPDATE SET removed = 0 WHERE removed",
                    rows,
                )

    def save(self, collection: Collection, entries: Iterable[Entry] = ()) -> list[int]:
        """The collection's name and classes, and these images: all of it or none. See `save_images`."""
        header = update(label_collections).where(label_collections.c.id == collection.id)
        header = header.values(
            name=collection.name,
            classes=[astuple(kind) for kind in collection.classes],
            aliases=dict(collection.aliases),
            last_image_id=collection.last_image_id,
            opened_unix_s=time.time(),
        )
        return self.save_images(collection.id, entries, header)

    def save_images(self, collection_id: int, entries: Iterable[Entry], *also: Update) -> list[int]:
        """Entries whose id is 0 are added, and their ids returned in order."""
        known, fresh = [], []
        for entry in entries:
            if entry.id:
                known.append(values_of(entry) | {"key": entry.id})
            else:
                place = {"collection_id": collection_id, "path": self._portable(str(entry.path))}
                fresh.append(values_of(entry) | place)
        with self.database.write() as connection:
            for statement in also:
                connection.execute(statement)
            if known:
                size: ColumnElement[int] = func.coalesce(bindparam("file_bytes"), _image.file_bytes)
                changed = update(label_images).where(_image.id == bindparam("key")).values(file_bytes=size)
                connection.execute(changed, known)
            return _insert(connection, fresh)

    def entries(self, collection: Collection, ids: Sequence[int]) -> Iterator[Entry]:
        """In the order of `ids`, read a few at a time."""
        for start in range(0, len(ids), _ROWS_AT_ONCE):
            some = ids[start : start + _ROWS_AT_ONCE]
            with self.database.read() as connection:
                rows = {row.id: row for row in connection.execute(_BY_ID, {"ids": some})}
            yield from (
                entry_of(rows[key], collection.classes, self.workspace) for key in some if key in rows
            )

    def ids(self, collection_id: int, wanted: Filter | None = None) -> list[int]:
        """In the order in which they were added."""
        query = _listed(func.json_group_array(_image.id), collection_id, wanted or Filter())
        with self.database.read() as connection:  # One row of JSON is many times quicker than 100,000 rows.
            return sorted(json.loads(connection.execute(query).scalar_one()))

    def paths(self, collection_id: int) -> dict[str, int]:
        """The id of each file, whether or not it has been removed."""
        query = select(_image.path, _image.id).where(_image.collection_id == collection_id)
        with self.database.read() as connection:
            return {self.workspace.locate(path): key for path, key in connection.execute(query)}

    def holders(self, path: Path) -> dict[int, int]:
        """For each collection that lists this file, its id there."""
        query = select(_image.collection_id, _image.id).where(_image.path == self._portable(str(path)))
        with self.database.read() as connection:
            return dict(map(tuple, connection.execute(query.where(~_image.removed))))

    def counts(self, collection_id: int) -> Counts:
        tallies = (
            func.count(),
            func.count().filter(_image.finished),
            func.count().filter(~_image.finished & (_image.accepted > 0)),
            func.count().filter(_image.proposed > 0),
            func.coalesce(func.sum(_image.accepted), 0),
        )
        with self.database.read() as connection:
            query = _listed(tallies[0], collection_id, Filter()).add_columns(*tallies[1:])
            return Counts(*connection.execute(query).one())

    def tags(self, collection_id: int) -> list[str]:
        with self.database.read() as connection:
            lists = connection.execute(_listed(_image.tags, collection_id, Filter()).distinct()).scalars()
            return sorted({tag for text in lists for tag in json.loads(text)})

    def by_doubt(self, collection_id: int, wanted: Filter) -> list[int]:
        """Pre-labelled images that are not finished, with the one that the model is least sure of first."""
        query = _listed(_image.id, collection_id, wanted).where(~_image.finished, _image.doubt.is_not(None))
        with self.database.read() as connection:
            return list(connection.execute(query.order_by(_image.doubt.desc()).limit(1000)).scalars())

    @uncollected()
    def dataset(
        self, collection_id: int, advance: Advance = unwatched, *, unfinished: bool = False
    ) -> Dataset:
        """The finished images and, if asked for, the others that have labels. Proposals are left out."""
        collection = self.collection(collection_id)
        ids = self.ids(collection_id, Filter(Stage.FINISHED))
        if unfinished:
            ids = sorted({*ids, *self.ids(collection_id, Filter(Stage.FLAGGED))})
        images, problems = [], []
        for done, entry in enumerate(self.entries(collection, ids)):
            advance(done / len(ids))
            if problem := _unusable(entry):
                problems.append(problem)
            else:
                images.append(
                    replace(entry, labels=tuple(each for each in entry.labels if not each.proposed))
                )
        return Dataset(collection.classes, tuple(images), tuple(problems))

    def _portable(self, path: str) -> str:
        return self.workspace.portable(path) if path.startswith(str(self.workspace.folder)) else path

    def _collection(self, row: Row[*tuple[Any, ...]]) -> Collection:
        classes = tuple(LabelClass(name, tuple(joints), coco_id) for name, joints, coco_id in row.classes)
        source = row.source and Path(self.workspace.locate(row.source))
        return Collection(row.id, row.name, classes, row.aliases, source, row.last_image_id)


_BY_ID = select(label_images).where(_image.id.in_(bindparam("ids", expanding=True)))


def _listed(column: ColumnElement[Any], collection_id: int, wanted: Filter) -> Select[Any]:
    query = select(column).where(_image.collection_id == collection_id, _image.removed.is_(False))
    if wanted.stage in _STAGES:
        query = query.where(_STAGES[wanted.stage])
    if wanted.group is not None:
        query = query.where(_image.video == wanted.group)
    for listing, value in ((_image.class_ids, wanted.class_id), (_image.tags, wanted.tag)):
        if value is not None:
            members = func.json_each(listing).table_valued("value")
            query = query.where(select(members).where(members.c.value == value).exists())
    return query


def _unusable(entry: Entry) -> str | None:
    if not entry.path.is_file():
        return tr("{file}: the image is missing. Find its folder on the Label page.", file=entry.path)
    try:
        if image_size(entry.path) != (entry.width, entry.height):
            return tr("{file}: its size has changed. Open it on the Label page.", file=entry.path)
    except InputError as error:
        return str(error)
    return None


def _insert(connection: Connection, rows: list[dict[str, Any]]) -> list[int]:
    if not rows:
        return []
    first: int = connection.execute(select(func.coalesce(func.max(_image.id), 0) + 1)).scalar_one()
    connection.execute(insert(label_images), [row | {"id": key} for key, row in enumerate(rows, first)])
    return list(range(first, first + len(rows)))
