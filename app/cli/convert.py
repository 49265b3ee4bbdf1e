"""`pickdesk convert`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from app.cli.output import JsonFlag, emit, progress, warn
from app.models.errors import InputError
from app.models.images import find_images
from app.models.labels.export import check_free, export_dataset, losses
from app.models.labels.formats.registry import FormatName, read_dataset
from app.models.labels.merge import combine
from app.models.text import tr


def convert(
    source: Path,
    target: Path,
    /,
    *,
    to: FormatName,
    only: Annotated[FormatName | None, Parameter(name="--from")] = None,
    rename: Annotated[list[str] | None, Parameter(name="--map")] = None,
    also: list[Path] | None = None,
    images: Path | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Convert labels from one format to another.

    Parameters
    ----------
    source
        A folder, a zip archive or one label file. Its format is recognised.
    target
        A new or empty folder, for the labels and copies of the images.
    to
        The format to write.
    only
        The format to read, where a folder holds several.
    rename
        OLD=NEW renames a class, or merges it into another; OLD= leaves it out. May be repeated.
    also
        Another export to merge in. May be repeated.
    images
        The folder of images, for labels that came without them.
    """
    check_free(target)
    if any("=" not in pair for pair in rename or ()):
        raise InputError(tr("Write --map as OLD=NEW, such as orange=citrus."))
    names = {old.strip(): new for old, _, new in (pair.partition("=") for pair in rename or ())}
    photos = find_images(images.absolute()) if images else []
    if images and not photos:
        raise InputError(tr("{folder} holds no images.", folder=images))
    with progress(tr("Reading")) as show:
        sources = [
            read_dataset(source, show, only=only, images=photos),
            *(read_dataset(path, show) for path in also or ()),
        ]
        dataset = combine(sources, names)
    lost = losses(dataset, to)
    for line in (*dataset.problems, *dataset.notes, *lost.sentences):
        warn(line)
    with progress(tr("Writing")) as show:
        written = export_dataset(dataset, target, to, show)
    for line in written.problems:
        warn(line)
    totals = {"images": len(written.images), "objects": written.object_count}
    emit(
        totals
        | {
            "dropped": lost.objects,
            "losses": lost.sentences,
            "problems": [*dataset.problems, *written.problems],
        },
        tr("{objects} objects on {images} images, written to {folder}.", **totals, folder=target),
        as_json=as_json,
    )
