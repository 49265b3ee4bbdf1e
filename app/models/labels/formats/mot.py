"""MOTChallenge: a folder for each video, with numbered frames in `img1` and its boxes in `gt/gt.txt`."""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path

from app.models.errors import InputError
from app.models.files import write_text
from app.models.labels.formats.class_lists import read_list, write_list
from app.models.labels.formats.gather import Gather
from app.models.labels.formats.shapes import short
from app.models.labels.formats.tree import Match, missing_image
from app.models.labels.formats.yolo_setup import unnamed
from app.models.labels.types import Dataset, Label, LabelledImage
from app.models.tables import read_numbers
from app.models.text import mark, tr

_IGNORED = mark("Boxes that are left out, as the file marks them to be ignored: {count}.")
_CLEAR_FROM = 0.85
_STILLS = "stills"


def read(gather: Gather) -> None:
    tree = gather.tree
    for path in tree.label_files(".txt"):
        if path.name.lower() == "gt.txt" or (path == tree.only and not tree.has_image_like(path)):
            with gather.guard(path):
                _read_video(gather, path)


def _read_video(gather: Gather, path: Path) -> None:
    folder = path.parent.parent if path.parent.name.lower() == "gt" else path.parent
    images = [image for image in gather.tree.images if image.parts[: len(folder.parts)] == folder.parts]
    if not images:
        raise InputError(
            tr("{file}: its frames are missing. Put them in a folder img1 beside it.", file=path)
        )
    listing = path.with_name("labels.txt")
    kinds = read_list(listing) if listing.is_file() else []
    gather.declare(kind for kind in kinds if kind not in gather.classes)
    frames = defaultdict(list)
    for row in read_numbers(path):
        if row[6:7] == [0]:
            gather.notes[_IGNORED] += 1
        else:
            frames[int(row[0])].append(row)
    numbered = _numbered(images, first_row=min(frames, default=1))
    first = min(1, *numbered)
    label = partial(_label, gather, [kind.name for kind in kinds])
    for number in gather.each(sorted(numbered.keys() | frames.keys())):
        with gather.guard(path):
            if number not in numbered:
                raise missing_image(path, f"{number:06}")
            match = Match(numbered[number], ())
            gather.add(path, match, frames[number], label, group=folder.name, frame=number - first)


def _numbered(images: list[Path], first_row: int) -> dict[int, Path]:
    """By the numbers in their names, moved on by one where those start at 0 and the rows do not."""
    digits = [re.findall(r"\d+", image.stem) for image in images]
    numbers = [int(found[-1]) for found in digits if found]
    if len(set(numbers)) < len(images) or max(numbers) > 1e6:  # Time stamps, or no numbers.
        numbers = list(range(len(images)))
    shift = int(min(numbers) == 0 and first_row > 0)
    return {number + shift: image for number, image in zip(numbers, images, strict=True)}


def _label(gather: Gather, names: list[str], row: list[float]) -> Label:
    _, track_id, x, y, width, height = row[:6]
    number, visible = row[7:] if len(row) == 9 else (-1, 1)  # Ten columns end in a place in the world.
    place = max(int(number), 1) - 1
    name = names[place] if names else unnamed(place)
    identity = int(track_id) if track_id >= 0 else None
    return Label(
        gather.class_id(name), (x, y, x + width, y + height), (), 0 <= visible < _CLEAR_FROM, identity
    )


def frame_names(dataset: Dataset) -> list[tuple[str, int]]:
    """Each image's video and its frame number there, from 1. Images of no video make one of their own."""
    videos: dict[str, list[int]] = defaultdict(list)
    for place, image in enumerate(dataset.images):
        videos[image.group if image.group and image.frame is not None else _STILLS].append(place)
    named: dict[int, tuple[str, int]] = {}
    for video, places in videos.items():
        frames = [
            frame for place in places if (frame := dataset.images[place].frame) is not None and frame >= 0
        ]
        numbers = frames if len(set(frames)) == len(places) else range(len(places))
        named |= {place: (video, number + 1) for place, number in zip(places, numbers, strict=True)}
    return [named[place] for place in range(len(dataset.images))]


def write(dataset: Dataset, folder: Path) -> None:
    videos: dict[Path, list[LabelledImage]] = defaultdict(list)
    for image in sorted(dataset.images, key=lambda image: int(image.path.stem)):
        videos[image.path.parent.parent].append(image)
    for video, images in videos.items():
        rows = (_row(int(image.path.stem), label) for image in images for label in image.labels)
        write_text(video / "gt" / "gt.txt", "".join(rows))
        write_list(video / "gt" / "labels.txt", dataset.classes)
        last = images[-1]
        write_text(
            video / "seqinfo.ini",
            f"[Sequence]\nname={video.name}\nimDir=img1\nframeRate=30\nseqLength={int(last.path.stem)}\n"
            f"imWidth={last.width}\nimHeight={last.height}\nimExt={last.path.suffix}\n",
        )


def _row(frame: int, label: Label) -> str:
    x1, y1, x2, y2 = label.box
    box = ",".join(map(short, (x1, y1, x2 - x1, y2 - y1)))
    identity = -1 if label.track_id is None else label.track_id
    return f"{frame},{identity},{box},1,{label.class_id + 1},{0.5 if label.occluded else 1}\n"
