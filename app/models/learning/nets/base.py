"""What the training loop and the exporter need of a detector."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from app.models.learning.data.batches import Batch
from app.models.learning.spec import NetSpec


class DetectorNet(nn.Module, ABC):
    def __init__(self, spec: NetSpec) -> None:
        super().__init__()
        self.spec = spec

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
        for each class; then x, y and a score for each joint. Joints' heat maps may follow it.
        """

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
