"""The anchor-based head and loss that the published box detectors share."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar, Self

import numpy as np
import torch
from scipy.cluster.vq import kmeans
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from app.models.learning.data.batches import Batch
from app.models.learning.data.photos import Photos
from app.models.learning.nets.base import DetectorNet, cell_centres
from app.models.learning.nets.box_loss import box_loss, corners, iou
from app.models.learning.spec import NetSpec
from app.models.perception.detector_info import DetectorInfo

ANCHORS_PER_LEVEL = 3
_LEAD = 5
"""Channels before an anchor's classes: its box and its objectness."""
_MOST_STRETCH = 4
"""A box may be this many times its anchor's width or height."""
_OBJECTNESS_WEIGHTS = {4: 4.0, 8: 4.0, 16: 1.0, 32: 0.4}


class AnchoredNet(DetectorNet):
    """A subclass names its levels' strides and channels, and computes their `features`."""

    levels: ClassVar[dict[int, int]]
    splits_occluded: ClassVar[bool] = False

    def __init__(self, spec: NetSpec) -> None:
        super().__init__(spec)
        self.anchors: Tensor
        anchors = torch.tensor(spec.priors["anchors"]).reshape(len(self.levels), ANCHORS_PER_LEVEL, 2)
        self.register_buffer("anchors", anchors, persistent=False)
        self._rows = _LEAD + len(spec.classes) * (1 + self.splits_occluded)
        outputs = [nn.Conv2d(width, ANCHORS_PER_LEVEL * self._rows, 1) for width in self.levels.values()]
        for output, stride in zip(outputs, self.levels, strict=True):
            assert output.bias is not None
            output.bias.data[4 :: self._rows] = math.log(8 * (stride / 640) ** 2)  # Eight objects a photo.
        self.outputs = nn.ModuleList(outputs)

    @classmethod
    def survey(cls, photos: Photos) -> dict[str, list[float]]:
        """K-means on the logarithms of the labels' sizes, so that a ratio counts the same at any size."""
        count = len(cls.levels) * ANCHORS_PER_LEVEL
        sizes = np.log(np.concatenate([objects.sides for objects in photos.objects]).astype(float))
        found, _ = kmeans(sizes, min(count, len(sizes)), iter=5, seed=0)
        found = np.resize(found, (count, 2))  # Too few different labels: some anchors come twice.
        return {"anchors": np.exp(found[found.sum(axis=1).argsort()]).round(1).ravel().tolist()}

    @abstractmethod
    def features(self, images: Tensor) -> list[Tensor]:
        """A map for each of `levels`, from images scaled to between 0 and 1."""

    def forward(self, images: Tensor) -> list[Tensor]:
        return [
            output(level) for output, level in zip(self.outputs, self.features(images / 255), strict=True)
        ]

    def info(self) -> DetectorInfo:
        return replace(super().info(), splits_occluded=self.splits_occluded)

    def adopt(self, source: Self) -> None:
        super().adopt(source)
        layers = zip(self.outputs, source.outputs, strict=True)
        self.adopt_outputs(source, layers, _LEAD, 1 + self.splits_occluded, ANCHORS_PER_LEVEL)

    def decode(self, maps: list[Tensor]) -> list[Tensor]:
        rows = []
        for level, stride, anchors in zip(maps, self.levels, self.anchors, strict=True):
            for cells, anchor in zip(torch.split(level.sigmoid(), self._rows, 1), anchors, strict=True):
                centres, sizes = _box(cells[:, :4], cell_centres(level), anchor[:, None, None], stride)
                rows.append(torch.cat([centres, sizes, cells[:, _LEAD:] * cells[:, 4:5]], 1).flatten(2))
        return [torch.cat(rows, 2)]

    def loss(self, maps: list[Tensor], batch: Batch) -> dict[str, Tensor]:
        centres, sides = (
            (batch.boxes[:, :2] + batch.boxes[:, 2:]) / 2,
            batch.boxes[:, 2:] - batch.boxes[:, :2],
        )
        classes = batch.classes + batch.occluded * len(self.spec.classes) * self.splits_occluded
        stretches = (sides[:, None, None] / self.anchors).log().abs().amax(-1)
        # An object that fits no anchor is still learned by its nearest.
        fits = (stretches < math.log(_MOST_STRETCH)) | (stretches == stretches.amin((1, 2), keepdim=True))
        terms = dict.fromkeys(("class", "box", "objectness"), maps[0].new_zeros(()))
        for index, (level, stride) in enumerate(zip(maps, self.levels, strict=True)):
            cells = torch.unflatten(level, 1, (ANCHORS_PER_LEVEL, -1)).permute(0, 1, 3, 4, 2)
            objects, anchors, places = _responsible(fits[:, index], centres / stride, level)
            chosen = (batch.owners[objects], anchors, places[:, 1], places[:, 0])
            objectness = torch.zeros_like(cells[..., 4])
            if len(objects):
                raw, true = cells[chosen], batch.boxes[objects]
                found = corners(
                    torch.cat(
                        _box(raw[:, :4].sigmoid(), places + 0.5, self.anchors[index, anchors], stride), 1
                    )
                )
                objectness[chosen] = iou(found.detach(), true)
                wanted = nn.functional.one_hot(classes[objects], self._rows - _LEAD).float()
                terms["box"] = terms["box"] + box_loss(self.spec.box_loss, found, true).mean()
                terms["class"] = terms["class"] + 0.5 * cross_entropy(raw[:, _LEAD:], wanted)
            weight = 10 * _OBJECTNESS_WEIGHTS[stride]
            terms["objectness"] = terms["objectness"] + weight * cross_entropy(cells[..., 4], objectness)
        return terms


def _box(shares: Tensor, cell: Tensor, anchor: Tensor, stride: int) -> tuple[Tensor, Tensor]:
    """Centre and size in pixels, from four sigmoids along the second axis."""
    return (cell + 2 * shares[:, :2] - 1) * stride, anchor * _MOST_STRETCH * shares[:, 2:].square()


def _responsible(fits: Tensor, centres: Tensor, level: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Object, anchor and cell (x, y): each fitting anchor, in the centre's cell and the two nearest."""
    objects, anchors = fits.nonzero().unbind(1)
    own = centres[objects].floor()
    towards = torch.where(centres[objects] - own < 0.5, -1, 1)
    places = torch.cat([own + towards * centres.new_tensor(axis) for axis in ((0, 0), (1, 0), (0, 1))]).long()
    inside = ((places >= 0) & (places < places.new_tensor([level.shape[3], level.shape[2]]))).all(1)
    return objects.repeat(3)[inside], anchors.repeat(3)[inside], places[inside]
