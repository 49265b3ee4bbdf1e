"""The table of formats, and reading a data set in whichever of them is there."""

import atexit
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Literal

from app.models.errors import InputError
from app.models.labels.bulk import uncollected
from app.models.labels.formats import coco, cvat, labelme, mot, voc, yolo
from app.models.labels.formats.conditions import read_conditions
from app.models.labels.formats.gather import Gather
from app.models.labels.formats.tree import Tree
from app.models.labels.types import Dataset
from app.models.progress import Advance, unwatched
from app.models.text import mark, tr

FormatName = Literal["coco", "yolo", "yolo-detect", "voc", "labelme", "cvat", "mot"]


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    """Of its label files."""
    read: Callable[[Gather], None] | None
    write: Callable[[Dataset, Path], None]
    """Writes the label files of images that are in their places already."""
    image_folder: str = "images"
    keeps_joints: bool = True
    keeps_occlusion: bool = True
    keeps_identities: bool = True
    keeps_outside: bool = True
    """Whether a box or a joint may lie past the image's edge."""


_YOLO = Format(
    mark("YOLO (pose if there are joints)"),
    ".txt",
    yolo.read,
    yolo.write,
    keeps_occlusion=False,
    keeps_identities=False,
    keeps_outside=False,
)
FORMATS: dict[FormatName, Format] = {
    "coco": Format("COCO", ".json", coco.read, coco.write),
    "labelme": Format("LabelMe, X-AnyLabeling", ".json", labelme.read, labelme.write, image_folder=""),
    "cvat": Format("CVAT XML", ".xml", cvat.read, cvat.write),
    "voc": Format(
        "Pascal VOC", ".xml", voc.read, voc.write, "JPEGImages", keeps_joints=False, keeps_identities=False
    ),
    "mot": Format("MOT", ".txt", mot.read, mot.write, "img1", keeps_joints=False),
    "yolo": _YOLO,
    "yolo-detect": replace(
        _YOLO,
        title=mark("YOLO (boxes only)"),
        read=None,
        write=partial(yolo.write, joints=False),
        keeps_joints=False,
    ),
}


@uncollected()
def read_dataset(
    source: Path,
    advance: Advance = unwatched,
    *,
    only: FormatName | None = None,
    scratch: Path | None = None,
    images: Sequence[Path] = (),
) -> Dataset:
    """`source` is a folder, a zip archive or one label file. Labels that came alone are about `images`.

    Images that come packed are unpacked into `scratch`, or into a folder that goes when the program ends.
    """
    tree = Tree(source, (lambda: scratch) if scratch else cache(_passing_folder), advance, images)
    found: dict[FormatName, Gather] = {}
    for name, each in FORMATS.items():
        if each.read is not None and only in (None, name):
            found[name] = gather = Gather(tree)
            with gather.guard(source):
                each.read(gather)
    filled = [name for name, gather in found.items() if gather.images]
    if not filled:
        problems = [*(line for gather in found.values() for line in gather.problems), *tree.broken.values()]
        raise InputError(
            problems[0]
            if problems
            else tr("{file}: it holds no labels as COCO, YOLO, VOC, LabelMe, CVAT or MOT.", file=source)
        )
    best = max(filled, key=lambda name: _richness(found[name]))
    read_conditions(found[best], tag_by_prefix=best == "yolo")
    dataset = found[best].dataset()
    broken = [line for path, line in tree.broken.items() if path.suffix.lower() == FORMATS[best].suffix]
    notes = [
        tr("It was read as {format}; its {other} files are ignored.", format=best, other=other)
        for other in filled
        if other != best
    ]
    return replace(dataset, problems=(*broken, *dataset.problems), notes=(*notes, *dataset.notes))


def _richness(gather: Gather) -> tuple[bool, int]:
    """Of two copies of the same labels, the one that has lost less."""
    jointed = any(kind.joints for kind in gather.classes)
    return jointed, sum(len(image.labels) for image in gather.images.values())


def _passing_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="pickdesk-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
