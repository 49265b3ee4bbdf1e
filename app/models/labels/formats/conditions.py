"""Splits, tags and groups, which most formats have no field for. Ours lie beside them in `groups.csv`."""

import csv
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from app.models.files import read_text
from app.models.labels.formats.gather import Gather, split_named
from app.models.labels.types import LabelledImage
from app.models.tables import write_csv

FILE = "groups.csv"
_COLUMNS = ("image", "split", "tags", "group", "frame")
_PREFIX = re.compile(r"([a-z]{3,})_")
_MOST_PREFIXES = 12


def write_conditions(images: Sequence[LabelledImage], folder: Path) -> None:
    """`images` lie in `folder`."""
    if any(image.split or image.tags or image.group for image in images):
        rows = (
            (
                image.path.relative_to(folder).as_posix(),
                image.split,
                _cell(image.tags),
                image.group,
                image.frame,
            )
            for image in images
        )
        write_csv(folder / FILE, _COLUMNS, rows)


def read_conditions(gather: Gather, *, tag_by_prefix: bool) -> None:
    """Give the gathered images what their folders, the lists of splits and the table say of them."""
    tree, images = gather.tree, gather.images
    listed = {}
    for path in tree.files(".txt"):
        if (split := split_named([path.stem])) and not tree.has_image_like(path):
            with gather.guard(path):
                for line in read_text(path).splitlines():
                    name = line.strip().replace("\\", "/").rpartition("/")[2].casefold()
                    listed[name] = split
    by_folder = cache(lambda folder: split_named(folder.parts[len(tree.root.parts) :]))
    splits = {
        path: by_folder(path.parent) or listed.get(path.name.casefold()) or listed.get(path.stem.casefold())
        for path in images
    }
    splits = {path: images[path].split or split for path, split in splits.items()}
    if len(set(splits.values())) > 1:  # One split on its own is just a folder's name.
        images.update({path: replace(images[path], split=split) for path, split in splits.items()})
    tables = [path for path in tree.files(".csv") if path.name.lower() == FILE]
    for table in tables:
        with gather.guard(table):
            _apply_table(table, images)
    if tag_by_prefix and not tables:
        _tag_by_prefix(images)


def _apply_table(table: Path, images: dict[Path, LabelledImage]) -> None:
    lines = read_text(table).splitlines()
    start = next(
        (i for i, line in enumerate(lines) if "image" in re.split(r" *[^\w ]+ *", line.strip().lower())), None
    )
    if start is None:
        raise KeyError("image")
    separator = max(",;\t", key=lines[start].count)
    try:
        header, *rows = csv.reader(lines[start:], delimiter=separator)
    except csv.Error as error:
        raise ValueError(error) from None
    names = [name.strip().lower() for name in header]
    records = [dict(zip(names, map(_plain, row), strict=False)) for row in rows]
    by_name = {record.get("image", "").replace("\\", "/"): record for record in records}
    depth = len(table.parent.parts)
    for path, image in images.items():
        if record := by_name.get("/".join(path.parts[depth:])) or by_name.get(path.name):
            frame = record.get("frame", "")
            images[path] = replace(
                image,
                split=split_named([record["split"]]) if "split" in record else image.split,
                tags=tuple(
                    dict.fromkeys((*image.tags, *_tags(record.get("tags") or record.get("source", ""))))
                ),
                group=(record["group"] or None) if "group" in record else image.group,
                frame=int(float(frame)) if frame else None if "frame" in record else image.frame,
            )


def _tag_by_prefix(images: dict[Path, LabelledImage]) -> None:
    """Where every name starts with one of a few words, as in `night_012.jpg`, the word is a condition."""
    prefixes = {path: named[1] for path in images if (named := _PREFIX.match(path.name))}
    most = min(_MOST_PREFIXES, len(images) / 2)
    if len(prefixes) == len(images) and 1 < len(set(prefixes.values())) <= most:
        images.update({path: replace(images[path], tags=(prefix,)) for path, prefix in prefixes.items()})


def _cell(tags: tuple[str, ...]) -> str:
    plain = not any("|" in tag or tag.startswith("[") for tag in tags)
    return "|".join(tags) if plain else json.dumps(tags, ensure_ascii=False)


def _tags(cell: str) -> list[str]:
    return [
        str(tag).strip() for tag in (json.loads(cell) if cell.startswith("[") else cell.split("|")) if tag
    ]


def _plain(cell: str) -> str:
    """Less the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", cell.strip())
