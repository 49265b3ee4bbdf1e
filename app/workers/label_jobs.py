"""The Label page's slow work. Each function runs in a task."""

import shutil
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from app.models.arrays import Box
from app.models.errors import DeviceError, InputError
from app.models.images import image_size, read_reduced, write_image
from app.models.labels.checks import Norms, learn_norms, mistakes
from app.models.labels.collection import Collection, Counts, Entry, Filter, ShowImage, Stage
from app.models.labels.merge import Twins
from app.models.labels.proposals import DOUBT_CONF, Found
from app.models.labels.types import Dataset, LabelledImage
from app.models.labels.undo import State, Step
from app.models.parallel import map_ahead
from app.models.perception.detector import load_detector
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.workers.feed import Need
from app.workers.label_desk import Desk
from app.workers.session import Session
from app.workers.task import Job

if TYPE_CHECKING:
    from app.models.store.labels import LabelStore

Change = Callable[[Job, Collection, list[Entry]], tuple[Collection, Sequence[Entry]]]
"""Takes many images, in the order of their frames, and gives the collection and each as it should be."""
_NORM_IMAGES, _NORM_OBJECTS = 300, 1500
_CAMERA_WAIT_S = 5
_BURST_GAP_S = 30


class Arrival(NamedTuple):
    """Where a job leaves the page, and what it has to say."""

    store: "LabelStore"
    collection: Collection | None
    collections: list[Collection]
    image_id: int | None = None
    step: Step | None = None
    """Stored already."""
    message: str = ""
    problems: Sequence[str] = ()
    moved: bool = False
    """Its images have new paths."""
    box: Box | None = None
    """Where to look in the image."""


class Survey(NamedTuple):
    counts: Counts
    tags: list[str]
    norms: Norms


def open_store(workspace: Workspace) -> "LabelStore":
    from app.models.store.labels import LabelStore  # SQLAlchemy is slow to load.

    return LabelStore(workspace)


def arrive(store: "LabelStore", collection_id: int | None = None) -> Arrival:
    """At that collection, or else at the one used last."""
    collections = store.collections()
    wanted = (each for each in collections if collection_id in (None, each.id))
    return Arrival(store, next(wanted, None), collections)


def open_folder(job: Job, store: "LabelStore", folder: Path, into: Collection | None) -> Arrival:
    """Sends an Arrival as soon as there is something to look at."""
    from app.models.store import label_files

    problems: list[str] = []
    batches = label_files.image_batches(folder, problems.append)
    if (first := next(batches, None)) is None:
        raise InputError(problems[0] if problems else tr("{folder} holds no images.", folder=folder))
    collection = into or next((each for each in store.collections() if each.source == folder), None)
    message = ""
    if moved := collection is None and (collection := label_files.moved_to(store, folder)) is not None:
        assert collection is not None
        label_files.relink(store, collection, folder, job)
        message = tr(
            "These are the photos of {name}, which have moved. Their labels are here.", name=collection.name
        )
    if collection is None and _has_label_files(folder, Path(first[0])):
        message = tr("This folder seems to hold labels too. Use Import to bring them in.")
    collection = collection or store.create(_title(folder), folder)
    store.add_paths(collection.id, first)
    job.send(arrive(store, collection.id)._replace(moved=moved))
    for batch in batches:
        job()
        store.add_paths(collection.id, batch)
    return arrive(store, collection.id)._replace(message=message, problems=problems)


def _title(folder: Path) -> str:
    """Half the world's photos lie in a folder called `images`, so the one above says more."""
    is_usual = folder.name.casefold() in ("images", "jpegimages", "img", "imgs")
    return (folder.parent if is_usual else folder).name or str(folder)


def _has_label_files(folder: Path, image: Path) -> bool:
    beside = [image.with_suffix(suffix) for suffix in (".json", ".xml", ".txt")]
    usual = ("data.yaml", "labels", "annotations", "Annotations", "annotations.json", "annotations.xml")
    return any(path.exists() for path in (*beside, *(folder / name for name in usual)))


def relink(job: Job, store: "LabelStore", collection: Collection, folder: Path) -> Arrival:
    from app.models.store import label_files

    found, missing = label_files.relink(store, collection, folder, job)
    message = tr("Images found again: {found:,}. Still missing: {missing:,}.", found=found, missing=missing)
    return arrive(store, collection.id)._replace(message=message, moved=bool(found))


def read_export(job: Job, source: Path, scratch: Path, desk: Desk | None) -> Dataset:
    """Labels that come with none of their images are taken to be about the open collection's."""
    from app.models.labels.formats.registry import read_dataset

    try:
        return read_dataset(source, job, scratch=scratch)
    except InputError:
        if desk is None:
            raise
    own = list(map(Path, desk.store.paths(desk.collection.id)))
    dataset = read_dataset(source, job, scratch=scratch, images=own)
    note = tr("The labels came without images, so they are matched to this collection's by name.")
    return replace(dataset, notes=(note, *dataset.notes))


def finished_part(dataset: Dataset) -> Dataset:
    """Of one from the store."""
    return replace(
        dataset, images=tuple(each for each in dataset.images if isinstance(each, Entry) and each.finished)
    )


def video_length(path: Path) -> int:
    from app.devices.clips import open_film

    with closing(open_film(path)) as clip:
        return len(clip)


def add_video(job: Job, store: "LabelStore", path: Path, every: int, into: Collection | None) -> Arrival:
    from app.devices.clips import open_film
    from app.models.labels.export import free_folder
    from app.models.store.label_files import OWN_FOLDER

    folder = free_folder(store.workspace.subfolder(OWN_FOLDER), path.stem)
    entries, problems = [], list[str]()
    try:
        with closing(open_film(path)) as clip:
            problems += filter(None, [clip.problem])
            for index in range(0, len(clip), every):
                job(index / len(clip))
                try:
                    bgr = clip.read(index).bgr
                except InputError as error:
                    problems.append(str(error))
                    continue
                write_image(file := folder / f"{folder.name}_{index + 1:06}.jpg", bgr, 95)
                entries.append(Entry(file, bgr.shape[1], bgr.shape[0], group=folder.name, frame=index))
        if not entries:
            raise InputError(problems[0])
        collection = into or store.create(path.stem)
        ids = store.save_images(collection.id, entries)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    message = tr("{count} frames were added.", count=len(ids))
    return arrive(store, collection.id)._replace(image_id=ids[0], message=message, problems=problems)


def capture(job: Job, session: Session, into: Collection | None, last: Entry | None) -> Arrival:
    """Photos taken soon after `last` are of one burst, which training keeps on one side of its split."""
    from app.models.store.label_files import OWN_FOLDER, add_image

    read = session.live.frames.reader()
    with session.live.wanting(job, Need.FRAMES):
        frame = read(_CAMERA_WAIT_S)
    if frame is None:
        raise DeviceError(
            session.live.source_problem.value or session.why_no_rig or tr("The camera gave no picture.")
        )
    store = open_store(session.workspace)
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 1_000_000 % 1000:03}"
    write_image(path := store.workspace.subfolder(OWN_FOLDER) / f"{name}.jpg", frame.bgr, 95)
    is_recent = (
        last and last.frame is None and last.path.parent == path.parent and _age_s(last) < _BURST_GAP_S
    )
    burst = last.group if last and is_recent else None
    tags = ("simulated",) if session.settings.camera.kind == "simulated" else ()
    image = LabelledImage(path, frame.bgr.shape[1], frame.bgr.shape[0], tags=tags, group=burst or name)
    collection = into or store.create(tr("Camera"))
    return arrive(store, collection.id)._replace(image_id=add_image(store, collection, image))


def _age_s(entry: Entry) -> float:
    return time.time() - entry.path.stat().st_mtime if entry.path.exists() else float("inf")


def show(job: Job, store: "LabelStore", request: ShowImage) -> Arrival:
    """Find the image that another page asks for, bringing it in if it is new."""
    from app.models.labels.formats.registry import read_dataset
    from app.models.store.label_files import add_image, import_dataset, keep_copy

    path = keep_copy(store, request.path) if request.copy_into else request.path.absolute()
    collections, holders = store.collections(), store.holders(path)
    if holders:
        wanted = [request.collection_id, *(each.id for each in collections)]
        holder = next(each for each in wanted if each is not None and each in holders)
        return arrive(store, holder)._replace(image_id=holders[holder])
    image = LabelledImage(path, *image_size(path), tags=request.tags)
    collection, message = None, ""
    if request.source is not None:
        source = request.source.absolute()
        if (collection := next((each for each in collections if each.source == source), None)) is None:
            dataset = read_dataset(source, job, scratch=unpacking_folder(store.workspace))
            collection = store.create(source.name, source)
            import_dataset(store, collection, dataset, job, names={})
            message = tr("The labels are imported. Edits stay here: train on this collection, or export it.")
    name = request.copy_into or path.parent.name
    collection = collection or next((each for each in collections if each.name == name), None)
    if collection is None:
        collection = replace(store.create(name), classes=request.classes)
        store.save(collection, [])
    # An image that came packed has been unpacked to another place than the sender's.
    twin = Twins(store.paths(collection.id)).of(path) if request.source else None
    return arrive(store, collection.id)._replace(
        image_id=twin or add_image(store, collection, image), message=message
    )


def unpacking_folder(workspace: Workspace) -> Path:
    """A new place for the images that an export has packed inside it. It is made only if there are any."""
    from app.models.store.label_files import OWN_FOLDER

    return workspace.folder / OWN_FOLDER / uuid.uuid4().hex[:12]


def listing(job: Job, desk: Desk, wanted: Filter) -> list[int]:
    desk.flush()
    ids = desk.store.ids(desk.collection.id, wanted)
    if wanted.stage != Stage.FLAGGED:
        return ids
    norms = _norms(desk)
    return [entry.id for entry in _watched(job, desk, ids) if mistakes(entry, norms)]


def survey(desk: Desk) -> Survey:
    desk.flush()
    return Survey(desk.store.counts(desk.collection.id), desk.store.tags(desk.collection.id), _norms(desk))


def _norms(desk: Desk) -> Norms:
    ids = desk.store.ids(desk.collection.id, Filter(Stage.FLAGGED))
    sample, objects = [], 0
    for entry in desk.store.entries(desk.collection, ids[:: len(ids) // _NORM_IMAGES + 1]):
        sample.append(entry)
        if (objects := objects + len(entry.labels)) > _NORM_OBJECTS:
            break
    return learn_norms(sample)


def rewrite(job: Job, desk: Desk, which: Filter | Sequence[int], change: Change) -> Step:
    """What `change` would make of those images. Nothing is stored."""
    desk.flush()
    ids = desk.store.ids(desk.collection.id, which) if isinstance(which, Filter) else which
    collection, old = desk.collection, list(_watched(job, desk, ids))
    old.sort(key=lambda entry: entry.frame or 0)
    changed, new = change(job, collection, old)
    pairs = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    return Step(State(collection, tuple(a for a, _ in pairs)), State(changed, tuple(b for _, b in pairs)))


def pre_label(
    job: Job,
    desk: Desk,
    ids: Sequence[int],
    model: str,
    least_score: float = 0,
    *,
    finished_too: bool = False,
) -> list[str]:
    """Sends a Found for each image, and returns the problems. A `least_score` of 0 means the model's own."""
    desk.flush()
    detector = load_detector(model, DOUBT_CONF, threads=1)
    info = detector.info
    least_score = least_score or info.conf
    detector.conf = min(DOUBT_CONF, least_score)
    entries = (entry for entry in _watched(job, desk, ids) if finished_too or not entry.finished)
    problems = []
    for entry, read in map_ahead(lambda entry: read_reduced(entry.path, info.side_px), entries, 1):
        if isinstance(read, InputError):
            problems.append(str(read))
        else:
            job.send(
                Found(
                    desk.collection.id, entry.id, read[1], detector.detect(*read), info.classes, least_score
                )
            )
    return problems


def _watched(job: Job, desk: Desk, ids: Sequence[int]) -> Iterator[Entry]:
    for done, entry in enumerate(desk.store.entries(desk.collection, ids)):
        job(done / len(ids))
        yield entry
