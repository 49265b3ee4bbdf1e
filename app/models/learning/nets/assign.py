"""Task-aligned assignment: an object is learned by the nearby cells that already predict it best."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from app.models.learning.data.batches import Batch
from app.models.learning.nets.box_loss import iou

SIZES_PX = {8: (0, 96), 16: (32, 224), 32: (96, math.inf)}
"""For each stride, the lengths of object that it learns."""
_REACH_CELLS = 2
_CELLS_PER_OBJECT = 8


class Matches(NamedTuple):
    """P pairs of a cell and an object."""

    owners: Tensor
    cells: Tensor
    """Counted through all levels, row by row."""
    objects: Tensor
    quality: Tensor
    """The score that the cell should give, which also weighs its other losses."""


@torch.no_grad()
def assign(boxes: Tensor, logits: Tensor, batch: Batch) -> Matches:
    """`boxes` (B, N, 4) and `logits` (B, N, C) are the predictions of all N cells."""
    cells, allowed = _candidates(batch)
    owners = batch.owners[:, None].expand_as(cells)
    overlap = iou(boxes[owners, cells], batch.boxes[:, None]) * allowed
    alignment = logits[owners, cells, batch.classes[:, None]].sigmoid().sqrt() * overlap**4
    alignment, best = alignment.topk(_CELLS_PER_OBJECT, dim=1)
    cells, overlap, owners = cells.gather(1, best), overlap.gather(1, best), owners.gather(1, best)
    # A cell that two objects want goes to the one it overlaps more.
    keys = owners * boxes.shape[1] + cells
    highest = overlap.new_zeros(boxes.shape[0] * boxes.shape[1])
    highest.scatter_reduce_(0, keys.flatten(), overlap.flatten(), "amax")
    kept = (overlap > 0) & (overlap >= highest[keys])
    alignment = alignment * kept
    quality = alignment / (alignment.amax(1, keepdim=True) + 1e-12) * (overlap * kept).amax(1, keepdim=True)
    return Matches(owners[kept], cells[kept], kept.nonzero()[:, 0], quality[kept])


def _candidates(batch: Batch) -> tuple[Tensor, Tensor]:
    """The cells about each object's centre on every level, and which of them may learn it."""
    height, width = batch.images.shape[2:]
    centres, sides = (batch.boxes[:, :2] + batch.boxes[:, 2:]) / 2, batch.boxes[:, 2:] - batch.boxes[:, :2]
    lengths = sides.amax(1, keepdim=True)
    steps = torch.arange(-_REACH_CELLS, _REACH_CELLS + 1, device=centres.device)
    around = torch.cartesian_prod(steps, steps)
    cells, allowed, first = [], [], 0
    for stride, (shortest, longest) in SIZES_PX.items():
        columns, rows = width // stride, height // stride
        places = (centres // stride).long()[:, None] + around
        x, y = places.unbind(-1)
        # An object smaller than a cell still gets its nearest ones.
        near = (
            ((places + 0.5) * stride - centres[:, None]).abs() < (sides / 2).clamp(min=stride)[:, None]
        ).all(-1)
        inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        allowed.append(near & inside & (lengths >= shortest) & (lengths < longest))
        cells.append((first + y * columns + x) * inside)
        first += rows * columns
    return torch.cat(cells, 1), torch.cat(allowed, 1)
