"""Copy and paste: round fruit on other backgrounds, so that a class is learned from the fruit itself."""

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.models.learning.data.photos import Objects, Photos

_LEAST_SOURCE_PX = 30
_MOST_COVERED = 0.25


class Paster:
    def __init__(self, photos: Photos) -> None:
        self._photos = photos
        self._whole = [_whole_fruit(objects) for objects in photos.objects]
        self._empty = [index for index, objects in enumerate(photos.objects) if not len(objects)]

    def paste(self, crop: Image, objects: Objects, rng: np.random.Generator) -> Objects:
        """Draws on `crop`, and returns its objects with the new ones."""
        for _ in range(rng.integers(1, 5)):
            index = self._photos.draw(rng)
            if not len(self._whole[index]):
                continue
            fruit = self._whole[index][rng.integers(len(self._whole[index]), size=1)]
            x1, y1, x2, y2 = fruit.boxes[0].round().astype(int)
            box = _blend(crop, self._photos.pixels(index)[y1:y2, x1:x2], objects, rng)
            if box is not None:
                objects = Objects.joined([objects, Objects(box, fruit.classes, fruit.occluded, fruit.joints)])
        # A decoy, or the net would learn that any pasted oval is a fruit.
        if self._empty and rng.random() < 0.6:
            photo = self._photos.pixels(int(rng.choice(self._empty)))
            side = rng.integers(40, 200)
            top, left = (rng.random(2) * np.maximum(0, np.array(photo.shape[:2]) - side)).astype(int)
            _blend(crop, photo[top : top + side, left : left + side], objects, rng)
        return objects


def _covered(objects: Objects, boxes: Array) -> Array:
    """The share of each object's box that lies under `boxes`, summed over them."""
    low = np.maximum(objects.boxes[:, None, :2], boxes[:, :2])
    high = np.minimum(objects.boxes[:, None, 2:], boxes[:, 2:])
    return np.asarray((high - low).clip(0).prod(axis=2).sum(axis=1) / objects.sides.prod(axis=1))


def _whole_fruit(objects: Objects) -> Objects:
    """Those that are large, nearly round and clear of their neighbours."""
    sides = objects.sides
    overlap = _covered(objects, objects.boxes) - 1
    is_round = sides.max(axis=1) < 1.25 * sides.min(axis=1)
    large = sides.min(axis=1) >= _LEAST_SOURCE_PX
    return objects[is_round & large & (overlap < 0.15) & ~objects.occluded & (objects.boxes.min(axis=1) >= 0)]


def _blend(crop: Image, patch: Image, objects: Objects, rng: np.random.Generator) -> Array | None:
    """Blend in the oval inside `patch` and return its box (1, 4), unless it would hide a labelled object."""
    if not patch.size:
        return None
    longest = min(2.5 * max(patch.shape), 0.6 * len(crop))
    scale = np.exp(rng.uniform(np.log(min(18, longest)), np.log(longest))) / max(patch.shape)
    width, height = (max(4, round(side * scale)) for side in patch.shape[1::-1])
    left, top = rng.integers(0, len(crop) - width), rng.integers(0, len(crop) - height)
    box = np.array([[left, top, left + width, top + height]], np.float32)
    if (_covered(objects, box) > _MOST_COVERED).any():
        return None
    patch = cv2.resize(
        patch, (width, height), interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    )
    across, down = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in (width, height))
    alpha = ((1.04 - across - down[:, None]) * float(width / rng.uniform(5, 12))).clip(0, 1)
    under = crop[top : top + height, left : left + width]
    under[:] = cv2.blendLinear(cv2.flip(patch, 1) if rng.random() < 0.5 else patch, under, alpha, 1 - alpha)
    return box
