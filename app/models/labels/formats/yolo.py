"""YOLO: a text file for each image, with a row of shares of its size for each object."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from app.models.errors import InputError
from app.models.files import read_text, write_text
from app.models.labels.formats.class_lists import LIST_NAMES, write_yaml
from app.models.labels.formats.gather import OUTLINES, Gather, split_named
from app.models.labels.formats.shapes import hull, inside, joints_from, pairs
from app.models.labels.formats.tree import Match
from app.models.labels.formats.yolo_setup import MAX_CLASSES, Setup, read_setup, unnamed
from app.models.labels.types import (
    Dataset,
    Label,
    LabelClass,
    LabelledImage,
    Visibility,
    numbered_joints,
    padded,
)
from app.models.text import mark

Row = list[str]
_UNNAMED = mark("Classes that no data.yaml or classes.txt names, so they go by their numbers: {count}.")
_UNLABELLED = mark("Images that are left out, as they have no label file: {count}.")
_ROW = re.compile(r"\s*\d+(\.0*)?(\s+[-\d.,eE]+){4}")
_LARGEST_SHARE = 1.5
"""Past this, a row is in pixels."""
_ONE_IN = 5


def read(gather: Gather) -> None:
    tree = gather.tree
    if not tree.label_files(".txt") and tree.has_images:
        return
    setup = read_setup(tree)
    files = _label_files(gather)
    rows = [row for _, its_rows in files for row in its_rows]
    if not setup.classes:
        numbers = {int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) < len(str(MAX_CLASSES))}
        setup.classes = [LabelClass(unnamed(number)) for number in range(max(numbers, default=-1) + 1)]
        gather.notes[_UNNAMED] += len(setup.classes)
    if setup.joint_shape is None and (shape := _joint_shape(rows)):
        setup.joint_shape = shape
        setup.classes = [replace(kind, joints=numbered_joints(shape[0])) for kind in setup.classes]
    gather.declare(setup.classes)
    claimed, apart = set(), set()
    for path, its_rows in gather.each(files):
        with gather.guard(path):
            match = tree.image_for(path, own_name_first=True)
            claimed.add(match.path)
            if match.path.parent != path.parent:
                apart.add(match.path.parent)
            _add(gather, setup, path, match, its_rows)
    if files and tree.only is None:
        stems = {path.stem.casefold() for path in tree.files(".txt")} - {
            path.stem.casefold() for path, _ in files
        }
        for image in tree.images:
            if image not in claimed and image.stem.casefold() not in stems:
                # In the usual layout that marks a background; beside the images, work not yet done.
                if image.parent in apart:
                    with gather.guard(image):
                        _add(gather, setup, image, Match(image, ()), [])
                else:
                    gather.notes[_UNLABELLED] += 1


def _label_files(gather: Gather) -> list[tuple[Path, list[Row]]]:
    files = []
    paths = [path for path in gather.tree.label_files(".txt") if path.name.lower() not in LIST_NAMES]
    for done, path in enumerate(paths):
        gather.tree.advance(done / len(paths) / 2)
        expected = gather.tree.has_image_like(path)
        try:
            text = read_text(path)
        except InputError as error:
            gather.problems += [str(error)] * expected
            continue
        if expected or _ROW.match(text):
            files.append((path, [row for line in text.splitlines() if (row := _cells(line))]))
    return files


def _cells(line: str) -> Row:
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).replace("\ufeff", "")
    line = line.partition("#")[0]
    cells = line.split()
    if "," in line or ";" in line:  # A spreadsheet has been at it: separators, or decimal marks.
        cells = cells if len(cells) >= 5 else line.split(";" if ";" in line else ",")
        cells = [number for cell in cells if (number := cell.strip(',; "').replace(",", "."))]
    return cells


def _joint_shape(rows: Sequence[Row]) -> tuple[int, int] | None:
    """With no YAML, a pose row differs from an outline: each point has a visibility or is in its box."""
    lengths = {len(row) for row in rows} - {5}
    if len(lengths) != 1 or (extra := lengths.pop() - 5) < 3:
        return None
    try:
        table = [list(map(float, row)) for row in rows[:1000] if len(row) > 5]
    except ValueError:
        return None
    if extra % 3 == 0 and all(flag in (0, 1, 2) for row in table for flag in row[7::3]):
        return extra // 3, 3
    if extra % 2 == 0 and extra >= 6 and all(_fills_its_box(*row[1:]) for row in table):
        return extra // 2, 2
    return None


def _fills_its_box(x: float, y: float, w: float, h: float, *flat: float) -> bool:
    points = [point for point in pairs(flat) if point != (0, 0)]
    if not all(inside((x - w / 2, y - h / 2, x + w / 2, y + h / 2), point, 0.01) for point in points):
        return False
    spans = [max(axis) - min(axis) for axis in zip(*points, strict=True)]
    return len(points) < len(flat) // 2 or max(spans) > max(w, h) / 2


def _add(gather: Gather, setup: Setup, file: Path, match: Match, rows: list[Row]) -> None:
    folder = match.path.parts[:-1]
    split = setup.splits.get(folder[-2:]) or setup.splits.get(folder[-1:])
    gather.add(file, match, rows, partial(_label, gather, setup, *gather.size(match.path)), split=split)


def _label(gather: Gather, setup: Setup, width: int, height: int, row: Row) -> Label:
    number, *values = map(float, row)
    if not (number.is_integer() and 0 <= number < len(setup.classes)):
        raise ValueError("no such class")
    class_id, joints = int(number), ()
    count, each = setup.joint_shape or (0, 0)
    used = 4 + count * each if len(values) > 6 else 4
    if len(values) - used > 1 and not count and len(values) % 2 == 0:
        gather.notes[OUTLINES] += 1
        if max(values) > _LARGEST_SHARE:
            raise ValueError("in pixels")
        return Label(class_id, hull((x * width, y * height) for x, y in pairs(values)))
    x, y, w, h = values[:4]
    if not used <= len(values) <= used + 1 or max(x, y, w, h) > _LARGEST_SHARE:
        raise ValueError("not a row of shares")
    box = ((x - w / 2) * width, (y - h / 2) * height, (x + w / 2) * width, (y + h / 2) * height)
    flat = values[4:used]
    if each == 2:
        flat = [v for px, py in pairs(flat) for v in (px, py, Visibility.VISIBLE * (px > 0 or py > 0))]
    # One more number is a tracker's identity if it is whole, and otherwise a confidence.
    track_id = int(row[-1]) if len(values) > used and row[-1].isdecimal() else None
    return Label(class_id, box, joints_from(flat, width, height) if flat else joints, False, track_id)


def folder_for(dataset: Dataset) -> list[str]:
    """Where each image goes. Without both a `train` and a `val` they lie together, and lists divide them."""
    splits = [image.split or "train" for image in dataset.images]
    divided = {"train", "val"} <= set(splits)
    return [f"images/{split}" if divided else "images" for split in splits]


def write(dataset: Dataset, folder: Path, *, joints: bool = True) -> None:
    used = {label.class_id for image in dataset.images for label in image.labels}
    skeletons = {number: kind for number, kind in enumerate(dataset.classes) if kind.joints and joints}
    longest = max(
        (skeletons[number] for number in used & skeletons.keys()),
        key=lambda kind: len(kind.joints),
        default=None,
    )
    count = len(longest.joints) if longest else 0
    for image in dataset.images:
        path = folder.joinpath(
            "labels", *image.path.parts[len(folder.parts) + 1 : -1], f"{image.path.stem}.txt"
        )
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True)
        path.write_bytes("".join(_row(label, image, count) for label in image.labels).encode())
    document: dict[str, Any] = _splits(dataset.images, folder)
    if longest:
        document |= {"kpt_shape": [count, 3], "flip_idx": longest.mirror_order}
    document["names"] = {number: kind.name for number, kind in enumerate(dataset.classes)}
    if skeletons:
        document["kpt_names"] = {number: list(kind.joints) for number, kind in skeletons.items()}
    write_yaml(folder / "data.yaml", document)


def _row(label: Label, image: LabelledImage, count: int) -> str:
    width, height = image.width, image.height
    x1, y1, x2, y2 = label.box
    if x1 < 0 or y1 < 0 or x2 > width or y2 > height:
        x1, y1, x2, y2 = max(x1, 0), max(y1, 0), min(x2, width), min(y2, height)
    row = (
        f"{label.class_id} {(x1 + x2) / 2 / width:.8f} {(y1 + y2) / 2 / height:.8f} "
        f"{(x2 - x1) / width:.8f} {(y2 - y1) / height:.8f}"
    )
    for x, y, visibility in padded(label.joints, count):
        shown = visibility and 0 <= x <= width and 0 <= y <= height
        row += f" {x / width:.8f} {y / height:.8f} {visibility:d}" if shown else " 0 0 0"
    return row + "\n"


def _splits(images: Sequence[LabelledImage], folder: Path) -> dict[str, Any]:
    if named := {split_named([image.path.parent.name]) for image in images} - {None}:
        return {split: f"images/{split}" for split in ("train", "val", "test") if split in named}
    # A trainer needs both. A video stays on one side, and new images move no old ones.
    lots = [zlib.crc32((image.group or image.path.name).encode(errors="replace")) for image in images]
    labelled = sorted({lot for lot, image in zip(lots, images, strict=True) if image.labels} or set(lots))
    held_out = ({lot for lot in lots if lot < 2**32 / _ONE_IN} | {*labelled[:1]}) - {*labelled[-1:]}
    for split, wanted in (("train", False), ("val", bool(held_out))):
        names = [
            image.path.name for lot, image in zip(lots, images, strict=True) if (lot in held_out) == wanted
        ]
        write_text(folder / f"autosplit_{split}.txt", "".join(f"./images/{name}\n" for name in names))
    return {"train": "autosplit_train.txt", "val": "autosplit_val.txt"}
