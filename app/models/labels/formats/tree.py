"""The files of an export as it lies on disk, and which image each label file is about."""

import json
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from app.models.errors import InputError
from app.models.files import read_bytes, read_text
from app.models.images import is_image_name, visible_in_order
from app.models.progress import Advance
from app.models.text import tr

MAX_FILES = 2_000_000
MAX_UNZIPPED_GB = 50
_IMAGE_FOLDER = re.compile(r"image|img|jpe?g|photo|pic|图|^(train|val|test)", re.IGNORECASE)
_USUAL_FOLDERS = ("images", "jpegimages")
_SETUP_SUFFIXES = (".yaml", ".yml", ".names", ".data")
_LABEL_SUFFIXES = (".json", ".xml", ".txt")


class Match(NamedTuple):
    path: Path
    fit: tuple[int, ...]
    """Higher is surer. Two label files may claim one image when another of its name is missing."""


class Tree:
    def __init__(
        self, source: Path, scratch: Callable[[], Path], advance: Advance, images: Sequence[Path] = ()
    ) -> None:
        """`scratch` gives a folder for images that come packed. Labels sent alone are about `images`."""
        self.scratch, self.advance = scratch, advance
        self.images: list[Path] = []
        self.broken: dict[Path, str] = {}
        self._by_stem: dict[str, list[Path]] = defaultdict(list)
        self._by_suffix: dict[str, list[Path]] = defaultdict(list)
        self._walked: set[str] = set()
        if not source.exists():
            raise InputError(tr("{file}: there is no such file or folder.", file=source))
        source = Path(os.path.normpath(source.absolute()))
        if source.is_file() and source.suffix.lower() == ".zip":
            source = _unzip(source, scratch() / "unzipped", advance)
        if source.is_file() and source.suffix.lower() not in (*_LABEL_SUFFIXES, *_SETUP_SUFFIXES):
            raise InputError(tr("{file}: this is not a label file, a zip archive or a folder.", file=source))
        self.root = source if source.is_dir() else source.parent
        self.only = source if source.is_file() and source.suffix.lower() in _LABEL_SUFFIXES else None
        """The one label file that was asked for."""
        self.chosen = source
        self.walk(self.root)
        if images:  # None of them joins `self.images`: one that has no label file is no part of the export.
            self.images.clear()
            self._by_stem.clear()
            for image in images:
                self._by_stem[image.stem.casefold()].append(image)
        for above in self.root.parents[:2]:  # The labels' own folder was chosen, so the images lie beside it.
            if not self.has_images:
                for folder in sorted(above.glob("*/")):
                    if _IMAGE_FOLDER.search(folder.name):
                        self.walk(folder, images_only=True)

    def walk(self, folder: Path, *, images_only: bool = False) -> None:
        for parent, folders, names in os.walk(folder, followlinks=True):
            self.advance(0)
            if (real := os.path.realpath(parent)) in self._walked:
                folders.clear()
                continue
            self._walked.add(real)
            folders[:] = visible_in_order(folders)
            base = Path(parent)
            for name in visible_in_order(names):
                stem, _, suffix = name.casefold().rpartition(".")
                if is_image_name(name):
                    self.images.append(base / name)
                    self._by_stem[stem].append(self.images[-1])
                elif not images_only:
                    self._by_suffix[f".{suffix}"].append(base / name)
            if len(self.images) + sum(map(len, self._by_suffix.values())) > MAX_FILES:
                raise InputError(tr("{folder}: it holds over {limit} files.", folder=folder, limit=MAX_FILES))

    def files(self, *suffixes: str) -> list[Path]:
        return [path for suffix in suffixes for path in self._by_suffix.get(suffix, ())]

    def label_files(self, suffix: str) -> list[Path]:
        return [path for path in self.files(suffix) if self.only in (None, path)]

    @cached_property
    def json(self) -> list[tuple[Path, dict[str, Any]]]:
        documents = self._parsed(".json", lambda text: json.loads(text, object_hook=_without_picture))
        return [(path, document) for path, document in documents if isinstance(document, dict)]

    @cached_property
    def xml(self) -> list[tuple[Path, ElementTree.Element]]:
        return self._parsed(".xml", lambda text: ElementTree.fromstring(text.strip()))

    @property
    def has_images(self) -> bool:
        return bool(self._by_stem)

    def has_image_like(self, label_file: Path) -> bool:
        return label_file.stem.casefold() in self._by_stem

    def image_for(self, label_file: Path, name: str = "", *, own_name_first: bool = False) -> Match:
        """The image that `label_file` calls `name`, often a path on someone else's computer.

        With `own_name_first`, one named like the label file comes first: renaming both leaves `name` stale.
        """
        wanted = [part for part in name.strip().casefold().replace("\\", "/").split("/") if part] or [""]
        stems = [wanted[-1].rpartition(".")[0], wanted[-1]]
        if own_name_first:
            own = label_file.stem.casefold()
            stems = [own, own.rpartition(".")[0], *stems] if is_image_name(own) else [own, *stems]
        candidates = next((self._by_stem[stem] for stem in stems if stem in self._by_stem), [])
        matches = [Match(path, _fit(path, label_file, wanted, own_name_first)) for path in candidates]
        matches.sort(key=lambda match: match.fit, reverse=True)
        is_tied = len(matches) > 1 and matches[0].fit == matches[1].fit
        if is_tied and read_bytes(matches[0].path) != read_bytes(matches[1].path):
            raise InputError(
                tr(
                    "{file}: it could be about {one} or {other}. Rename one of them.",
                    file=label_file,
                    one=matches[0].path,
                    other=matches[1].path,
                )
            )
        if matches:
            return matches[0]
        relative = name.replace("\\", "/")
        beside = os.path.normpath(f"{label_file.parent}/{relative}")
        if is_image_name(wanted[-1]) and os.path.isfile(beside):  # noqa: PTH113 (it never raises)
            return Match(Path(beside), ())
        raise missing_image(label_file, name or label_file.stem)

    def _parsed(self, suffix: str, parse: Callable[[str], Any]) -> list[tuple[Path, Any]]:
        documents = []
        paths = self.label_files(suffix)
        for done, path in enumerate(paths):
            self.advance(done / len(paths) / 2)
            try:
                documents.append((path, parse(read_text(path))))
            except InputError as error:
                self.broken[path] = str(error)
            except (ValueError, RecursionError, ElementTree.ParseError) as error:
                self.broken[path] = tr(
                    "{file}: it is damaged or cut short ({cause}).", file=path, cause=error
                )
        return documents


def missing_image(label_file: Path, name: str) -> InputError:
    return InputError(tr("{file}: its image {name} is missing.", file=label_file, name=name))


def _fit(image: Path, label_file: Path, wanted: list[str], nearest_first: bool) -> tuple[int, ...]:
    named = shared_start(map(str.casefold, reversed(image.parts)), reversed(wanted))
    here, there = image.parts[:-1], label_file.parts[:-1]
    shared = shared_start(here, there)
    # labels/train pairs with images/train, and instances_val2017.json with val2017.
    echoes = sum(part in there[shared:] or f"_{part}." in f"_{label_file.name}" for part in here[shared:])
    is_usual = any(part.casefold() in _USUAL_FOLDERS for part in here[shared:])  # Not a mask or a preview.
    near = (shared, echoes, shared == len(here), is_usual, shared - len(here))
    is_namesake = image.stem.casefold() == label_file.stem.casefold()
    return (is_namesake, *near, named) if nearest_first else (named, *near)


def shared_start(some: Iterable[str], others: Iterable[str]) -> int:
    """How many parts they begin with in common."""
    return sum(takewhile(bool, map(str.__eq__, some, others)))


def _without_picture(entry: dict[str, Any]) -> dict[str, Any]:
    """LabelMe packs each photo into its file, and thousands would fill the memory."""
    if "imageData" in entry:
        entry["imageData"] = bool(entry["imageData"])
    return entry


def _unzip(archive: Path, folder: Path, advance: Advance) -> Path:
    try:
        # Windows writes Chinese names in its own code page, without saying so.
        with zipfile.ZipFile(archive, metadata_encoding="gb18030") as zipped:
            members = zipped.infolist()
            if (
                sum(member.file_size for member in members) > MAX_UNZIPPED_GB * 1e9
                or len(members) > MAX_FILES
            ):
                raise InputError(
                    tr("{file}: it is too large to unpack here. Unpack it yourself first.", file=archive)
                )
            for member in members:
                advance(0)
                zipped.extract(member, folder)  # This keeps every member inside the folder.
    except (zipfile.BadZipFile, RuntimeError, ValueError, EOFError) as error:
        raise InputError(
            tr(
                "{file}: it cannot be unpacked ({cause}). Unpack it yourself first.",
                file=archive,
                cause=error,
            )
        ) from None
    folder.mkdir(parents=True, exist_ok=True)
    return folder
