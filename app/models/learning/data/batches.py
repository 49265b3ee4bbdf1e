"""Crops, stacked into tensors."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from app.models.learning.data.crops import Cropper, CropStyle
from app.models.learning.data.photos import Objects, Photos


class Batch(NamedTuple):
    """B crops, and all their G objects in one list. See `Objects`."""

    images: Tensor
    """(B, 3, H, W), uint8, BGR."""
    owners: Tensor
    """(G,): the crop that each object is in."""
    boxes: Tensor
    classes: Tensor
    occluded: Tensor
    joints: Tensor


class Batches:
    """Each step's batch follows from the seed, so a resumed run sees what an unbroken one would."""

    def __init__(self, photos: Photos, style: CropStyle, seed: int) -> None:
        self._cropper, self._style, self._seed = Cropper(photos, style), style, seed

    def __call__(self, step: int) -> Batch:
        rng = np.random.default_rng([self._seed, step])
        side = self._style.sides_px[step % len(self._style.sides_px)]
        crops = [self._cropper.crop(side, rng) for _ in range(max(2, self._style.batch_px // side**2))]
        objects = Objects.joined([found for _, found in crops])
        owners = np.repeat(np.arange(len(crops)), [len(found) for _, found in crops])
        images = np.stack([image for image, _ in crops]).transpose(0, 3, 1, 2)
        arrays = (images, owners, objects.boxes, objects.classes, objects.occluded, objects.joints)
        return Batch(*map(torch.from_numpy, arrays))
