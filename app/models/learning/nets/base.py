"""What the training loop and the exporter need of a detector."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Self

import torch
from torch import Tensor, nn

from app.models.labels.types import LabelClass
from app.models.learning.data.batches import Batch
from app.models.learning.data.photos import Photos
from app.models.learning.spec import NetSpec
from app.models.perception.detector_info import DetectorInfo


class DetectorNet(nn.Module, ABC):
    def __init__(self, spec: NetSpec) -> None:
        super().__init__()
        self.spec = spec

    @classmethod
    def survey(cls, photos: Photos) -> dict[str, list[float]]:
        """Measure on the labels what the net needs before it is built: its spec's `priors`."""
        return {}

    @abstractmethod
    def forward(self, images: Tensor) -> list[Tensor]:
        """Raw maps, from (B, 3, H, W) in BGR from 0 to 255. H and W are multiples of 32."""

    @abstractmethod
    def loss(self, maps: list[Tensor], batch: Batch) -> dict[str, Tensor]:
        """Named terms, which the loop sums."""

    @abstractmethod
    def decode(self, maps: list[Tensor]) -> list[Tensor]:
        """The exported outputs, in input pixels. It must work at any H and W.

        The first is (B, rows, candidates). Its rows are centre x, centre y, width and height; a score
        for each class; then x and y for each joint. Joints' heat maps may follow it.
        """

    def info(self) -> DetectorInfo:
        """How the runtime is to read the outputs."""
        return DetectorInfo(tuple(LabelClass(label_class.name) for label_class in self.spec.classes))

    def adopt(self, source: Self) -> None:
        """Take over every weight that fits, from a net that may know other classes."""
        own = self.state_dict()
        fitting = {
            name: value
            for name, value in source.state_dict().items()
            if name in own and own[name].shape == value.shape
        }
        self.load_state_dict(fitting, strict=False)

    @torch.no_grad()
    def adopt_outputs(
        self, source: Self, layers: Iterable[tuple[Any, Any]], lead: int, blocks: int = 1, anchors: int = 1
    ) -> None:
        """Carry over (own, source's) last convolutions, whose channels for each anchor are `lead` for the
        box and then `blocks` lists of class logits.

        A known class keeps its weights. A new one starts as the mean of the old ones: some kind of fruit.
        """
        known = [label_class.name.casefold() for label_class in source.spec.classes]
        names = [label_class.name.casefold() for label_class in self.spec.classes]
        for own_layer, old_layer in layers:
            for own, old in zip(own_layer.parameters(), old_layer.parameters(), strict=True):
                own, old = own.unflatten(0, (anchors, -1)), old.unflatten(0, (anchors, -1))
                own[:, :lead] = old[:, :lead]
                for block in range(blocks):
                    logits = old[:, lead + block * len(known) :][:, : len(known)]
                    for row, name in enumerate(names, lead + block * len(names)):
                        own[:, row] = logits[:, known.index(name)] if name in known else logits.mean(1)

    def load_pretrained(self) -> None:
        """Fetch a pretrained backbone from the model hub, if the recipe has one."""

    def fuse(self) -> None:
        """Simplify the net for export. Batch norms are folded without this."""


def cell_centres(level: Tensor) -> Tensor:
    """(2, H, W): x and y of each cell's centre in a map (B, C, H, W), counted in cells."""
    height, width = level.shape[2:]
    across = torch.arange(width, device=level.device).float()[None, :].expand(height, width)
    down = torch.arange(height, device=level.device).float()[:, None].expand(height, width)
    return torch.stack([across, down]) + 0.5
