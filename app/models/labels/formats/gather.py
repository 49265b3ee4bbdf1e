"""Collects what a reader finds, checks it against the real images, and names whatever is left out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from app.models.errors import InputError
from app.models.images import image_size, natural_key
from app.models.labels.edits import mapped
from app.models.labels.formats.tree import Match, Tree, missing_image
from app.models.labels.orientation import orientation, upright_point
from app.models.labels.types import Dataset, Label, LabelClass, LabelledImage, padded
from app.models.text import mark, tr

T = TypeVar("T")
MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""What reading raises when a field is missing or is not what it should be."""
OUTLINES = mark("Outlines, lines and turned shapes that became their bounding boxes: {count}.")
_TURNED = mark("Photos that were labelled sideways, whose labels have been turned upright: {count}.")
_RESIZED = mark("Images that were resized after labelling, whose labels have been scaled to fit: {count}.")
_MISSIZED = mark("Images that are not the size that their labels state, which is ignored: {count}.")
_SPLIT = re.compile(r"(train|val|test)(?:ing|id|idation)?[\d_ -]*(?:set|images)?", re.IGNORECASE)
_FURTHEST_PX = 1e7


class Gather:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.classes: list[LabelClass] = []
        self.images: dict[Path, LabelledImage] = {}
        self.problems: list[str] = []
        self.doubtful: set[Path] = set()
        self.notes = Counter[str]()
        """Sentences with a {count}."""
        self.size: Callable[[Path], tuple[int, int]] = cache(image_size)
        self._ids: dict[str, int] = {}
        self._declared = 0
        self._claims: dict[Path, tuple[Match, Path]] = {}

    def declare(self, classes: Iterable[LabelClass]) -> None:
        """These keep their order. Classes that are only met in labels follow, in the order of their names."""
        for kind in classes:
            self._ids.setdefault(kind.name, len(self.classes))
            self.classes.append(kind)
        self._declared = len(self.classes)

    def class_id(self, name: str, joints: Sequence[str] = ()) -> int:
        """The class's number. It is added, or its skeleton lengthened, if need be."""
        name = name.strip()
        if (class_id := self._ids.get(name)) is None:
            if not name:
                raise ValueError("no class")
            class_id = self._ids[name] = len(self.classes)
            self.classes.append(LabelClass(name))
        if len(joints) > len(known := self.classes[class_id].joints):
            self.classes[class_id] = replace(self.classes[class_id], joints=(*known, *joints[len(known) :]))
        return class_id

    def each(self, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.tree.advance(0.5 + done / len(items) / 2)
            yield item

    @contextmanager
    def guard(self, file: Path) -> Iterator[None]:
        """What goes wrong inside is named as a problem with `file`, and reading goes on after it."""
        try:
            yield
        except InputError as error:
            self.problems.append(str(error))
        except KeyError as error:
            self.problems.append(tr("{file}: the key {key} is missing.", file=file, key=error))
        except MALFORMED as error:
            self.problems.append(
                tr("{file}: it is not laid out as expected ({cause}).", file=file, cause=error)
            )

    def add(
        self,
        file: Path,
        match: Match,
        items: Iterable[T],
        read: Callable[[T], Label],
        stated_size: tuple[Any, Any] = (0, 0),
        **facts: Any,
    ) -> None:
        """One image, with `read` of each item as its labels. `facts` are more fields of a LabelledImage."""
        path = match.path
        width, height = self.size(path)
        move = self._correction(path, stated_size)
        labels, bad = [], []
        for number, item in enumerate(items, 1):
            try:
                label = read(item) if move is None else mapped(read(item), move)
                x1, y1, x2, y2 = label.box
                sound = -_FURTHEST_PX < x1 < x2 < _FURTHEST_PX and -_FURTHEST_PX < y1 < y2 < _FURTHEST_PX
                if not (sound and x2 > 0 and y2 > 0 and x1 < width and y1 < height):
                    raise ValueError("no box")
                labels.append(label)
            except MALFORMED:
                bad.append(str(number))
        if bad:
            self.doubtful.add(path)
            self.problems.append(
                tr(
                    "{file}: these objects of {image} are left out, as they have no known class, no area "
                    "inside the image, or a field that cannot be read: {numbers}.",
                    file=file,
                    image=path.name,
                    numbers=", ".join(bad[:10] + ["…"] * (len(bad) > 10)),
                )
            )
        if labels or not bad:  # An image whose labels cannot be read must not pass for an empty one.
            self._claim(file, match, LabelledImage(path, width, height, tuple(labels), **facts))

    def dataset(self) -> Dataset:
        met = range(self._declared, len(self.classes))
        order = [*range(self._declared), *sorted(met, key=lambda each: natural_key(self.classes[each].name))]
        places = {old: new for new, old in enumerate(order)}
        counts = [len(kind.joints) for kind in self.classes]

        def settled(label: Label) -> Label:
            old = label.class_id
            if places[old] == old and len(label.joints) == counts[old]:
                return label
            return Label(
                places[old], label.box, padded(label.joints, counts[old]), label.occluded, label.track_id
            )

        return Dataset(
            tuple(self.classes[old] for old in order),
            tuple(replace(image, labels=tuple(map(settled, image.labels))) for image in self.images.values()),
            tuple(self.problems),
            tuple(tr(note, count=count) for note, count in self.notes.items() if count),
            frozenset(self.doubtful),
        )

    def _claim(self, file: Path, match: Match, image: LabelledImage) -> None:
        if image.path in self._claims:
            rival, rival_file = self._claims[image.path]
            if rival.fit != match.fit:
                loser = file if rival.fit > match.fit else rival_file
                self.problems.append(str(missing_image(loser, image.path.name)))
                if rival.fit > match.fit:
                    return
            else:  # COCO's files of boxes and of keypoints describe the same objects.
                both = sorted(self.images[image.path].labels + image.labels, key=lambda each: each.has_joints)
                image = replace(
                    image, labels=tuple({(each.class_id, each.box): each for each in both}.values())
                )
        self._claims[image.path] = match, file
        self.images[image.path] = image

    def _correction(
        self, path: Path, stated_size: tuple[Any, Any]
    ) -> Callable[[float, float], tuple[float, float]] | None:
        """How to move labels that were drawn on another size of the image, or on its unturned pixels."""
        width, height = self.size(path)
        try:
            across, down = map(float, stated_size)
        except MALFORMED:
            return None
        if (across, down) == (width, height) or not (1 <= across < _FURTHEST_PX and 1 <= down < _FURTHEST_PX):
            return None
        if (across, down) == (height, width) and (turn := orientation(path)) >= 5:
            self.notes[_TURNED] += 1
            return lambda x, y: upright_point(x, y, turn, width, height)
        if abs(across / down * height / width - 1) < 0.01:
            self.notes[_RESIZED] += 1
            return lambda x, y: (x * width / across, y * height / down)
        self.notes[_MISSIZED] += 1
        return None


def split_named(names: Iterable[str]) -> str | None:
    """The split that the last such name among `names` stands for."""
    found = [named[1].lower() for name in names if (named := _SPLIT.fullmatch(name))]
    return found[-1] if found else None
