"""What the nets with joints share: the skeletons to learn, and the heat maps that correct them."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from app.models.labels.types import LabelClass, Visibility
from app.models.learning.data.batches import Batch
from app.models.perception.detector_joints import HEAT_STRIDE_PX

_LEAST_SPAN_PX = 12
_UNMARKED_WEIGHT = 0.25
_SIGMA_SHARE, _SIGMA_CELLS = 0.02, (0.8, 1.6)
_REACH_CELLS = 4


class Skeletons(NamedTuple):
    """The G objects of a batch that can be learned."""

    owners: Tensor
    classes: Tensor
    boxes: Tensor
    joints: Tensor
    """(G, K, 2). An absent joint is put on the nearest one in order, or else at the box's centre."""
    placed: Tensor
    spans: Tensor
    """The diagonal of the whole object, though the crop may have cut its box."""
    background: Tensor
    """(B, 1, H, W) at the heat maps' stride: how surely a place holds nothing that should be found."""

    def inside(self, points: Tensor) -> Tensor:
        """Which points (G, N, 2) are in their object's box, and so in the crop and its piece of a mosaic."""
        return ((points >= self.boxes[:, None, :2]) & (points < self.boxes[:, None, 2:])).all(-1)

    def background_at(self, stride: int) -> Tensor:
        return functional.avg_pool2d(self.background, stride // HEAT_STRIDE_PX)


def skeletons(batch: Batch, classes: tuple[LabelClass, ...]) -> Skeletons:
    """An object that has a box but none of its joints yet is neither learned nor counted as background."""
    placed = batch.joints[..., 2] > Visibility.ABSENT
    steps = torch.arange(placed.shape[1], device=placed.device)
    nearest = ((steps[:, None] - steps).abs() + len(steps) * ~placed[:, None]).argmin(2)
    joints = batch.joints[..., :2].gather(1, nearest[..., None].expand(-1, -1, 2))
    corners, marked = batch.boxes.view(-1, 2, 2), placed.any(1)
    joints = torch.where(marked[:, None, None], joints, corners.mean(1, keepdim=True))
    outline = torch.cat([corners, joints], 1)
    spans = (outline.amax(1) - outline.amin(1)).norm(dim=1)
    plain = torch.tensor([not label_class.joints for label_class in classes], device=placed.device)
    kept = (marked | plain[batch.classes]) & (spans >= _LEAST_SPAN_PX)

    count, _, height, width = batch.images.shape
    background = joints.new_ones(count, 1, height // HEAT_STRIDE_PX, width // HEAT_STRIDE_PX)
    cells = (batch.boxes[~kept] // HEAT_STRIDE_PX).long().tolist()
    for owner, (x1, y1, x2, y2) in zip(batch.owners[~kept].tolist(), cells, strict=True):
        background[owner, 0, y1 : y2 + 1, x1 : x2 + 1] = _UNMARKED_WEIGHT
    parts = (batch.owners, batch.classes, batch.boxes, joints, placed, spans)
    return Skeletons._make([*(part[kept] for part in parts), background])


def heat_layer(inputs: int, joint_count: int) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, joint_count, 1)
    assert layer.bias is not None
    nn.init.constant_(layer.bias, math.log(0.003))
    return layer


def heat_loss(logits: Tensor, true: Skeletons) -> Tensor:
    """Against a Gaussian about each joint's exact place, wider for a larger object."""
    _, joint_count, height, width = logits.shape
    objects, joints = (true.placed & true.inside(true.joints)).nonzero().T
    places = true.joints[objects, joints, None] / HEAT_STRIDE_PX
    steps = torch.arange(-_REACH_CELLS, _REACH_CELLS + 1, device=logits.device)
    cells = places.long() + torch.cartesian_prod(steps, steps)
    cells = cells.clamp(min=0).minimum(cells.new_tensor([width - 1, height - 1]))
    sigmas = (true.spans[objects, None] * _SIGMA_SHARE / HEAT_STRIDE_PX).clamp(*_SIGMA_CELLS)
    heights = torch.exp(-(cells + 0.5 - places).square().sum(-1) / (2 * sigmas**2))
    maps = (true.owners[objects] * joint_count + joints)[:, None]
    flat = (maps * height + cells[..., 1]) * width + cells[..., 0]
    wanted = logits.new_zeros(logits.numel()).scatter_reduce_(0, flat.flatten(), heights.flatten(), "amax")
    return presence_loss(logits, wanted.view(logits.shape), true.background)


def presence_loss(logits: Tensor, wanted: Tensor, background: Tensor) -> Tensor:
    weights = torch.where(wanted > 0.01, 1, background)
    loss = functional.binary_cross_entropy_with_logits(logits, wanted, weights, reduction="sum")
    return loss / wanted.sum().clamp(min=len(logits))
