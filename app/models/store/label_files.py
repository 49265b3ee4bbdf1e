"""Getting images into a collection, and finding them again after they have moved."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sqlalchemy import bindparam, select, update

from app.models.errors import InputError
from app.models.files import read_bytes, write_bytes
from app.models.images import image_size, is_image_name, natural_key, visible_in_order
from app.models.labels.bulk import uncollected
from app.models.labels.collection import EXPORT_MARKER, Collection, Entry
from app.models.labels.formats.tree import shared_start
from app.models.labels.merge import Clash, Twins, fit_classes, joined, united
from app.models.labels.types import Dataset, LabelledImage
from app.models.labels.undo import State, Step
from app.models.progress import Advance
from app.models.store.label_rows import label_images
from app.models.store.labels import LabelStore
from app.models.text import tr

OWN_FOLDER = "label-images"
"""In the workspace, for images that have no other home: frames, captures and unpacked archives."""
_FIRST_BATCH, _BATCH = 100, 5000
_SAMPLE = 20
_image = label_images.c


def image_batches(folder: Path, warn: Callable[[str], None]) -> Iterator[list[str]]:
    """The images below a folder in natural order, the first few at once so that work can start."""
    paths = _walk(folder, warn)
    size = _FIRST_BATCH
    while batch := list(islice(paths, size)):
        yield batch
        size = _BATCH


def _walk(folder: Path, warn: Callable[[str], None]) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        warn(tr("{file}: cannot be read ({cause}).", file=error.filename, cause=error.strerror))

    for parent, folders, names in os.walk(folder, onerror=refuse):
        if parent != str(folder) and EXPORT_MARKER in names:
            folders.clear()
            continue
        folders[:] = visible_in_order(folders)
        for name in sorted(filter(is_image_name, names), key=natural_key):
            if _is_storable(path := f"{parent}{os.sep}{name}"):
                yield path
            else:
                warn(_misnamed(path))


def _is_storable(path: str) -> bool:
    """A name in another encoding, as an archive from Windows can leave, is not text that SQLite takes."""
    return path.isascii() or not any("\ud800" <= letter <= "\udfff" for letter in path)


def _misnamed(path: str) -> str:
    return tr("{file}: its name is not valid text. Rename it.", file=path.encode(errors="replace").decode())


def keep_copy(store: LabelStore, path: Path) -> Path:
    """A copy in the workspace, named by its content so that a second one is the same file."""
    image_size(path)
    data = read_bytes(path)
    target = store.workspace.subfolder(OWN_FOLDER) / f"{hashlib.sha256(data).hexdigest()[:16]}{path.suffix}"
    write_bytes(target, data)
    return target


def add_image(store: LabelStore, collection: Collection, image: LabelledImage) -> int:
    """Its id. One that is listed already stays as it is."""
    is_new = collection.id not in store.holders(image.path)
    store.add_paths(collection.id, [str(image.path)])
    (entry,) = store.entries(collection, [store.holders(image.path)[collection.id]])
    if is_new:
        store.save_images(collection.id, [joined(entry, image)])
    return entry.id


@uncollected()
def import_dataset(
    store: LabelStore,
    collection: Collection,
    dataset: Dataset,
    advance: Advance,
    *,
    names: Mapping[str, str],
    clash: Clash = Clash.KEEP,
    finished: bool = True,
) -> tuple[Step, int]:
    """All of it is stored or none. Returns the step that was taken, and how many images `clash` decided."""
    widened, dataset = fit_classes(collection, dataset, names)
    twins = Twins(store.paths(collection.id))
    pairs: dict[int, LabelledImage] = {}
    fresh = []
    for done, image in enumerate(dataset.images):
        advance(done / len(dataset.images) / 2)
        if not _is_storable(str(image.path)):
            raise InputError(_misnamed(str(image.path)))
        if (key := twins.of(image.path)) is None:
            fresh.append(image)
        elif key in pairs:
            pairs[key] = replace(image, labels=united(pairs[key].labels, image.labels))
        else:
            pairs[key] = image

    def taken(mine: Entry, theirs: LabelledImage) -> Entry:
        is_whole = finished and theirs.path not in dataset.doubtful
        return replace(joined(mine, theirs), labels=theirs.labels, finished=is_whole, removed=False)

    before, after, clashes = list(store.entries(widened, list(pairs))), [], 0
    for mine in before:
        theirs = pairs[mine.id]
        kept = [label for label in mine.labels if not label.proposed]
        clashes += mine.has_work
        if not mine.has_work or clash == Clash.REPLACE:
            after.append(taken(mine, theirs))
        elif clash == Clash.ADD:
            after.append(replace(joined(mine, theirs), labels=united(kept, theirs.labels), removed=False))
        else:
            after.append(replace(mine, removed=False))
    added = [taken(Entry(image.path, 0, 0), image) for image in fresh]
    advance(0.6)
    for key, entry in zip(store.save(widened, after + added), added, strict=True):
        before.append(Entry(entry.path, 0, 0, id=key, removed=True))
        after.append(replace(entry, id=key))
    return Step(State(collection, tuple(before)), State(widened, tuple(after))), clashes


def relink(store: LabelStore, collection: Collection, folder: Path, advance: Advance) -> tuple[int, int]:
    """Look for the missing images below `folder`. Returns how many were found, and how many not."""
    listed = _listed(store, collection.id)
    missing = [row for row in listed if not os.path.exists(row[1])]  # noqa: PTH110 (many times quicker)
    taken = {path for _, path, _ in listed}
    namesakes: dict[str, list[str]] = {}
    for path in _walk(folder, lambda problem: None):
        if path not in taken:
            namesakes.setdefault(path.rpartition(os.sep)[2], []).append(path)
    moves: dict[str, tuple[int, int]] = {}
    for done, (key, old, file_bytes) in enumerate(missing):
        advance(done / len(missing))
        parts = old.replace("\\", "/").split("/")[::-1]
        fits = [(_tail(new, parts), new) for new in namesakes.get(parts[0], ()) if _could_be(new, file_bytes)]
        fits.sort(reverse=True)
        if fits and (len(fits) == 1 or fits[0][0] > fits[1][0]):
            moves[fits[0][1]] = max(moves.get(fits[0][1], (0, 0)), (fits[0][0], key))
    if moves:
        rows = [{"key": key, "path": store.workspace.portable(new)} for new, (_, key) in moves.items()]
        with store.database.write() as connection:
            connection.execute(update(label_images).where(_image.id == bindparam("key")), rows)
        if collection.source is not None and not collection.source.exists():
            store.move_source(collection.id, folder)
    return len(moves), len(missing) - len(moves)


def moved_to(store: LabelStore, folder: Path) -> Collection | None:
    """The collection whose own folder is gone, and whose labelled photos lie in `folder` to the byte."""
    for collection in store.collections():
        if (source := collection.source) is not None and not source.exists():
            seen = [
                row for row in _listed(store, collection.id) if row[2] and Path(row[1]).is_relative_to(source)
            ]
            sample = [(folder / Path(old).relative_to(source), size) for _, old, size in seen[:_SAMPLE]]
            if 2 * sum(new.is_file() and _could_be(str(new), size) for new, size in sample) > len(sample):
                return collection
    return None


def _listed(store: LabelStore, collection_id: int) -> list[tuple[int, str, int | None]]:
    query = select(_image.id, _image.path, _image.file_bytes).where(_image.collection_id == collection_id)
    with store.database.read() as connection:
        return [(key, store.workspace.locate(path), size) for key, path, size in connection.execute(query)]


def _could_be(path: str, file_bytes: int | None) -> bool:
    return file_bytes is None or Path(path).stat().st_size == file_bytes


def _tail(path: str, reversed_parts: list[str]) -> int:
    """How many parts at the end of two paths agree."""
    return shared_start(reversed(path.split(os.sep)), reversed_parts)  # noqa: PTH206
