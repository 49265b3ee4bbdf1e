"""What a YOLO export says of itself: its classes, its joints and the folders of its splits."""

from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from app.models.errors import InputError
from app.models.labels.formats.class_lists import LIST_NAMES, list_files, nearby, read_list, read_yaml
from app.models.labels.formats.gather import MALFORMED
from app.models.labels.formats.tree import Tree
from app.models.labels.types import LabelClass, numbered_joints
from app.models.text import tr

MAX_CLASSES = 10_000
MAX_JOINTS = 1000
_DATA_KEYS = {"names", "train", "val", "kpt_shape"}


@dataclass
class Setup:
    classes: list[LabelClass] = field(default_factory=list)
    """Empty if nothing names them."""
    joint_shape: tuple[int, int] | None = None
    """How many joints a row has, and how many numbers each."""
    splits: dict[tuple[str, ...], str] = field(default_factory=dict)
    """By the last parts of a folder of images."""


def read_setup(tree: Tree) -> Setup:
    yamls = sorted(
        tree.files(".yaml", ".yml"),
        key=lambda path: (path != tree.chosen, len(path.parts), not path.stem.startswith("data")),
    )
    lists = list_files(tree)
    if not yamls and not lists:
        yamls, lists = list(nearby(tree, "data.yaml", "dataset.yaml")), list(nearby(tree, *LIST_NAMES[:2]))
    listed = read_list(lists[0]) if lists else []
    for path in yamls:
        document = read_yaml(path)
        if (
            _DATA_KEYS & document.keys() and "epochs" not in document
        ):  # A run's own settings have a `val` too.
            if not tree.has_images and isinstance(root := document.get("path"), str) and root.strip("/\\"):
                tree.walk(path.parent / root if not root.startswith(("//", "\\\\")) else path.parent)
            return _from_yaml(path, document, listed)
    return Setup(listed)


def _from_yaml(path: Path, document: dict[str, Any], listed: list[LabelClass]) -> Setup:
    key = "names"
    try:
        names = [kind.name for kind in listed] if listed and key not in document else _names(document)
        key = "kpt_shape"
        shape = _joint_shape(document[key]) if key in document else None
        key = "kpt_names"
        skeletons = _skeletons(document.get(key), names, shape)
    except MALFORMED:
        raise InputError(tr("{file}: the key {key} is missing or wrong.", file=path, key=key)) from None
    splits: dict[tuple[str, ...], str] = {}
    for split in ("test", "val", "train"):  # A folder that serves twice is for training.
        folders = document.get(split) or []
        for folder in folders if isinstance(folders, list) else [folders]:
            if isinstance(folder, str):
                splits[tuple(part for part in PureWindowsPath(folder).parts if part != "..")[-2:]] = split
    splits.pop((), None)
    return Setup(list(map(LabelClass, names, skeletons)), shape, splits if len(splits) > 1 else {})


def _names(document: dict[str, Any]) -> list[str]:
    names = (
        document["names"] if "nc" not in document else document.get("names", {int(document["nc"]) - 1: ""})
    )
    if not isinstance(names, list | dict):
        raise TypeError
    numbered = {
        int(key): name for key, name in (enumerate(names) if isinstance(names, list) else names.items())
    }
    if not 0 <= min(numbered) <= max(numbered) < MAX_CLASSES:
        raise ValueError
    return [numbered.get(number, "").strip() or unnamed(number) for number in range(max(numbered) + 1)]


def unnamed(number: int) -> str:
    return f"class{number}"


def _joint_shape(shape: list[str]) -> tuple[int, int]:
    joints, numbers = map(int, shape)
    if not isinstance(shape, list) or not 0 < joints <= MAX_JOINTS or numbers not in (2, 3):
        raise ValueError
    return joints, numbers


def _skeletons(named: Any, names: list[str], shape: tuple[int, int] | None) -> list[tuple[str, ...]]:
    if not named:
        return [numbered_joints(shape[0]) if shape else ()] * len(names)
    by_class = named if isinstance(named, dict) else dict.fromkeys(names, named)
    skeletons = [by_class.get(str(number)) or by_class.get(name) or [] for number, name in enumerate(names)]
    return [tuple(joint.strip() for joint in joints) for joints in skeletons]
