"""The photos to learn from: their labels as arrays, their pixels on demand, and how often each is drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.models.images import read_image
from app.models.labels.types import LabelClass, LabelledImage

SIDE_PX = 640
"""Models see a picture with its longer side at this length, in training and in use."""
_CACHED_PHOTOS = 1500
_EXTRA_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Objects:
    """The N labelled objects of one picture, in its pixels."""

    boxes: Array
    """(N, 4): x1, y1, x2, y2."""
    classes: Array
    occluded: Array
    joints: Array
    """(N, K, 3): x, y and `Visibility`. K is the longest skeleton's length; 0 for plain boxes."""

    def __len__(self) -> int:
        return len(self.boxes)

    def __getitem__(self, chosen: Array | slice) -> Self:
        return type(self)(
            self.boxes[chosen], self.classes[chosen], self.occluded[chosen], self.joints[chosen]
        )

    @property
    def sides(self) -> Array:
        return self.boxes[:, 2:] - self.boxes[:, :2]

    @property
    def centres(self) -> Array:
        centres: Array = (self.boxes[:, :2] + self.boxes[:, 2:]) / 2
        return centres

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__match_args__))


class Photos:
    """Photos scaled to `SIDE_PX`. Those in `extra` widen the training and fill a fixed share of it."""

    def __init__(
        self,
        classes: Sequence[LabelClass],
        images: Sequence[LabelledImage],
        extra: Sequence[LabelledImage] = (),
    ) -> None:
        self.classes = tuple(classes)
        self.images = (*images, *extra)
        joint_count = max(len(label_class.joints) for label_class in classes)
        self.objects = [_objects(image, joint_count) for image in self.images]
        self.chances = balanced_chances(images)
        if extra:
            self.chances = np.concatenate(
                [self.chances * (1 - _EXTRA_SHARE), balanced_chances(extra) * _EXTRA_SHARE]
            )
        self._cumulative = np.cumsum(self.chances)
        self.pixels = lru_cache(_CACHED_PHOTOS)(self._read)

    def draw(self, rng: np.random.Generator) -> int:
        return int(np.searchsorted(self._cumulative, rng.random() * self._cumulative[-1]))

    def _read(self, index: int) -> Image:
        image = self.images[index]
        scale = SIDE_PX / max(image.width, image.height)
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        return cv2.resize(read_image(image.path, SIDE_PX), size, interpolation=how)


def balanced_chances(images: Sequence[LabelledImage]) -> Array:
    """Lifts small sources and rare classes. Drawn evenly, a net learns that an orchard means apples."""
    sizes = Counter(image.tags for image in images)
    chances = np.array([sizes[image.tags] ** -0.5 for image in images])
    commonest = np.array(
        [
            Counter(label.class_id for label in image.labels).most_common(1)[0][0] if image.labels else -1
            for image in images
        ]
    )
    labelled = commonest >= 0
    present = np.unique(commonest[labelled])
    each = chances[labelled].sum() / max(1, len(present))
    for class_id in present:
        chances[commonest == class_id] *= each / chances[commonest == class_id].sum()
    chances[~labelled] *= 0.35
    chances = np.minimum(chances, 4 * chances.mean())
    return np.asarray(chances / chances.sum())


def _objects(image: LabelledImage, joint_count: int) -> Objects:
    scale = SIDE_PX / max(image.width, image.height)
    joints = np.zeros((len(image.labels), joint_count, 3), np.float32)
    for row, label in zip(joints, image.labels, strict=True):
        if label.joints:
            row[: len(label.joints)] = np.array(label.joints) * (scale, scale, 1)
    objects = Objects(
        np.array([label.box for label in image.labels], np.float32).reshape(-1, 4) * scale,
        np.array([label.class_id for label in image.labels], np.int64),
        np.array([label.occluded for label in image.labels], bool),
        joints,
    )
    return objects[objects.sides.min(axis=1) >= 1]
