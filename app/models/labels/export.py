"""Writing a data set into a folder of its own, and saying first what the format cannot hold."""

import re
import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from app.models.errors import InputError
from app.models.files import unwritable
from app.models.labels.collection import EXPORT_MARKER
from app.models.labels.formats import mot, yolo
from app.models.labels.formats.conditions import write_conditions
from app.models.labels.formats.registry import FORMATS, FormatName
from app.models.labels.formats.shapes import inside
from app.models.labels.orientation import copy_upright
from app.models.labels.types import Dataset, Label, LabelledImage
from app.models.progress import Advance, unwatched
from app.models.text import mark, tr

_UNFINISHED = ".unfinished"
_UNSAFE = re.compile(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]')
_LONGEST_NAME_BYTES = 200


class Losses(NamedTuple):
    objects: int
    """How many lose something."""
    sentences: list[str]


def losses(dataset: Dataset, name: FormatName) -> Losses:
    kept = FORMATS[name]
    tests: dict[str, Callable[[Label, LabelledImage], bool]] = {}
    if not kept.keeps_joints:
        tests[mark("This format drops the joints of {count} objects.")] = lambda label, _: label.has_joints
    if not kept.keeps_occlusion:
        tests[mark("This format drops the occluded mark of {count} objects.")] = lambda label, _: (
            label.occluded
        )
    if not kept.keeps_identities:
        tests[mark("This format drops the identities of {count} objects.")] = _has_identity
    if not kept.keeps_outside:
        tests[mark("This format drops what lies outside the image of {count} objects.")] = _juts_out
    objects = [(label, image) for image in dataset.images for label in image.labels]
    hit = {text: [i for i, each in enumerate(objects) if test(*each)] for text, test in tests.items()}
    sentences = [tr(text, count=len(places)) for text, places in hit.items() if places]
    return Losses(len({place for places in hit.values() for place in places}), sentences)


def _has_identity(label: Label, _: LabelledImage) -> bool:
    return label.track_id is not None


def _juts_out(label: Label, image: LabelledImage) -> bool:
    """By more than another tool's rounding."""
    (x1, y1, x2, y2), frame = label.box, (0, 0, image.width, image.height)
    if x1 < -1 or y1 < -1 or x2 > image.width + 1 or y2 > image.height + 1:
        return True
    return any(seen and not inside(frame, (x, y)) for x, y, seen in label.joints)


def is_free(folder: Path) -> bool:
    """Whether an export may go there. None ever replaces a file."""
    return not folder.exists() or (folder.is_dir() and all(p.name == _UNFINISHED for p in folder.iterdir()))


def check_free(folder: Path) -> None:
    if not is_free(folder):
        raise InputError(tr("{folder} is already in use. Choose a new or empty folder.", folder=folder))


def free_folder(parent: Path, name: str) -> Path:
    """A new folder in `parent`, named as nearly as it can be."""
    folder, number = parent / safe_name(name), 1
    while folder.exists():
        number += 1
        folder = parent / f"{safe_name(name)}-{number}"
    return folder


def export_dataset(dataset: Dataset, folder: Path, name: FormatName, advance: Advance = unwatched) -> Dataset:
    """Write it whole or not at all. Returns what was written, with a problem for each image that was not."""
    check_free(folder)
    existed, scratch = folder.exists(), folder / _UNFINISHED
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        scratch.mkdir(parents=True)
        copied = _copy_images(dataset, scratch, name, advance)
        FORMATS[name].write(copied, scratch)
        if name != "coco":
            write_conditions(copied.images, scratch)
        (scratch / EXPORT_MARKER).touch()
        for path in list(scratch.iterdir()):
            path.rename(folder / path.name)
    except OSError as error:
        raise unwritable(folder, error) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        if not existed and folder.is_dir() and is_free(folder):
            folder.rmdir()
    return copied


def _copy_images(dataset: Dataset, folder: Path, name: FormatName, advance: Advance) -> Dataset:
    places = _places(dataset, name)
    for parent in {place.rpartition("/")[0] for place in places}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    images, problems = [], []
    for done, (image, place) in enumerate(zip(dataset.images, places, strict=True)):
        advance(0.8 * done / len(places))
        try:
            copy_upright(image.path, target := folder / place)
            images.append(replace(image, path=target))
        except InputError as error:
            problems.append(str(error))
    if not images:
        raise InputError(problems[0] if problems else tr("There are no images to export."))
    return Dataset(dataset.classes, tuple(images), tuple(problems))


def _places(dataset: Dataset, name: FormatName) -> list[str]:
    """Where each image goes. Only the last part of a path is used, so none can lead outside the folder."""
    suffixes = [image.path.suffix for image in dataset.images]
    if name == "mot":
        frames = mot.frame_names(dataset)
        videos = list(dict.fromkeys(video for video, _ in frames))
        folders = dict(zip(videos, _distinct(videos), strict=True))
        stems = [f"{folders[video]}/img1/{number:06}" for video, number in frames]
    else:
        shared = [FORMATS[name].image_folder] * len(suffixes)
        parents = yolo.folder_for(dataset) if name.startswith("yolo") else shared
        names = _distinct([image.path.stem for image in dataset.images], reserved=("classes", "labels"))
        stems = [f"{parent}/{stem}".lstrip("/") for parent, stem in zip(parents, names, strict=True)]
    return [stem + suffix for stem, suffix in zip(stems, suffixes, strict=True)]


def safe_name(name: str) -> str:
    """Fit to be one part of a path on any system."""
    plain = _UNSAFE.sub("_", name).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return plain.strip(". ") or "_"


def _distinct(names: list[str], reserved: Iterable[str] = ()) -> list[str]:
    """Label files are named after their images, so no two may share a name, even in another case."""
    taken = dict.fromkeys(reserved, 1)
    distinct = []
    for name in map(safe_name, names):
        fresh = name
        while fresh.casefold() in taken:
            taken[name.casefold()] += 1
            fresh = f"{name}_{taken[name.casefold()]}"
        taken[fresh.casefold()] = 1
        distinct.append(fresh)
    return distinct
