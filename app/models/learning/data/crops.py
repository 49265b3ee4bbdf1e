"""Square training crops: mosaics of turned, mirrored and rescaled pieces of photos."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.models.learning.data.light import relight
from app.models.learning.data.paste import Paster
from app.models.learning.data.photos import Objects, Photos
from app.models.learning.data.warp import clip_objects, mirror_orders, warp_objects

_BLANK = (114, 114, 114)


@dataclass(frozen=True)
class CropStyle:
    """How a recipe likes its crops."""

    sides_px: tuple[int, ...] = (256, 320, 320, 448)
    """Batches take these in turn. Large crops hold whole close-ups; small ones give more variety."""
    batch_px: int = 14 * 320 * 320
    mosaic_chance: float = 0.5
    paste_chance: float = 0.3
    """Objects with joints are never pasted: they are not oval."""
    lamp_chance: float = 0.07
    rescale_chance: float = 0.4
    """How often a piece is scaled to give one object a random size, rather than kept near its own scale."""
    turn_deg: float = 12
    """The spread of the usual turn. One piece in ten is turned by any angle."""


class Cropper:
    def __init__(self, photos: Photos, style: CropStyle) -> None:
        self._photos, self._style = photos, style
        self._orders = mirror_orders(photos.classes)
        self._paster = None if self._orders.size else Paster(photos)

    def crop(self, side: int, rng: np.random.Generator) -> tuple[Image, Objects]:
        windows = [(0, 0, side, side)]
        if rng.random() < self._style.mosaic_chance:
            x, y = (int(value) for value in rng.uniform(0.3, 0.7, 2) * side)
            windows = [(0, 0, x, y), (x, 0, side, y), (0, y, x, side), (x, y, side, side)]
        crop = np.empty((side, side, 3), np.uint8)
        objects = Objects.joined([self._fill(crop, window, rng) for window in windows])
        if self._paster and rng.random() < self._style.paste_chance:
            objects = self._paster.paste(crop, objects, rng)
        return relight(crop, rng, self._style.lamp_chance), objects

    def _fill(self, crop: Image, window: tuple[int, int, int, int], rng: np.random.Generator) -> Objects:
        index = self._photos.draw(rng)
        photo, objects = self._photos.pixels(index), self._photos.objects[index]
        x1, y1, x2, y2 = window
        matrix = self._view(np.array(photo.shape[1::-1]), objects, np.array([x2 - x1, y2 - y1]), rng)
        # OpenCV counts from a pixel's centre, and labels from its corner.
        between_centres = matrix.copy()
        between_centres[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
        crop[y1:y2, x1:x2] = cv2.warpAffine(photo, between_centres, (x2 - x1, y2 - y1), borderValue=_BLANK)
        matrix[:, 2] += (x1, y1)
        return clip_objects(warp_objects(objects, matrix, self._orders), window)

    def _view(self, photo_size: Array, objects: Objects, size: Array, rng: np.random.Generator) -> Array:
        """A random affine map from a photo to a window of `size`, most often with an object in it."""
        scale = np.exp(rng.normal(0, 0.25))
        centre = rng.random(2) * photo_size
        if len(objects) and rng.random() < 0.8:
            chosen = rng.integers(len(objects))
            length = objects.sides[chosen].max()
            if rng.random() < self._style.rescale_chance:
                wanted = np.exp(rng.uniform(np.log(min(24, size.min() / 2)), np.log(0.95 * size.min())))
                scale = np.clip(wanted / length, 0.35, 3.5)
            scale = min(scale, max(0.25, 1.05 * size.min() / length))
            slack = np.maximum(size / scale - length, 0.2 * length)
            centre = objects.centres[chosen] + rng.uniform(-0.5, 0.5, 2) * slack
        reach = np.minimum(size / scale, photo_size) / 2
        centre = centre.clip(reach, photo_size - reach)
        turn = (
            rng.uniform(-np.pi, np.pi)
            if rng.random() < 0.1
            else np.radians(rng.normal(0, self._style.turn_deg))
        )
        stretch = np.exp(rng.normal(0, 0.07))
        linear = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) * (
            scale * np.array([stretch * rng.choice([-1, 1]), 1 / stretch])
        )
        return np.column_stack([linear, size / 2 - linear @ centre])
