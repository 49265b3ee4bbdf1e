"""The files that name an export's classes and joints: a YAML, or a plain list."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from app.models.errors import InputError
from app.models.files import read_text, write_text
from app.models.labels.formats.tree import Tree
from app.models.labels.types import LabelClass
from app.models.text import tr

LIST_NAMES = ("classes.txt", "obj.names", "_darknet.labels", "labels.txt", "class_names.txt")
_MAX_SETUP_MB = 5
_LABELME_BUILT_INS = ("__ignore__", "_background_")


def read_yaml(path: Path) -> dict[str, Any]:
    """Every value is text, so that a class called `no` or `1.0` keeps its name."""
    try:
        document = yaml.load(read_text(path, _MAX_SETUP_MB).replace("\t", "  "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(tr("{file}: this is not valid YAML ({cause}).", file=path, cause=cause)) from None
    return document if isinstance(document, dict) else {}


def write_yaml(path: Path, document: dict[str, Any]) -> None:
    write_text(path, yaml.safe_dump(document, allow_unicode=True, sort_keys=False, default_flow_style=None))


def nearby(tree: Tree, *names: str) -> Iterator[Path]:
    """Files of these names in the two folders above, where they lie when one split was chosen."""
    return (path for above in tree.root.parents[:2] for name in names if (path := above / name).is_file())


def list_files(tree: Tree) -> list[Path]:
    """The likeliest first."""
    found = [path for path in tree.files(".txt") if path.name.lower() in LIST_NAMES]
    found += tree.files(".names", ".labels")
    return sorted(found, key=lambda path: (path.name.lower() == "labels.txt", len(path.parts)))


def read_list(path: Path) -> list[LabelClass]:
    """A name a line, perhaps after its number."""
    names = [line.strip() for line in read_text(path, _MAX_SETUP_MB).splitlines()]
    names = [name for name in names if name and name not in _LABELME_BUILT_INS]
    numbered = [re.fullmatch(rf"{number}[\s:,]+(.+)", name) for number, name in enumerate(names)]
    return [
        LabelClass(bare[1] if bare and all(numbered) else name)
        for name, bare in zip(names, numbered, strict=True)
    ]


def listed_classes(tree: Tree) -> list[LabelClass]:
    """For formats whose labels name their classes, so that a list only fixes the order."""
    files = list_files(tree)
    return list(dict.fromkeys(read_list(files[0]))) if files else []


def write_list(path: Path, classes: tuple[LabelClass, ...]) -> None:
    write_text(path, "".join(re.sub(r"[\r\n]", " ", kind.name) + "\n" for kind in classes))
