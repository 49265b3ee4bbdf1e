"""The IoU family of box losses, between matching rows of x1, y1, x2, y2."""

import math

import torch
from torch import Tensor

from app.models.learning.spec import BoxLoss

_TINY = 1e-7


def corners(centre_size: Tensor) -> Tensor:
    centre, size = centre_size[..., :2], centre_size[..., 2:4]
    return torch.cat([centre - size / 2, centre + size / 2], -1)


def iou(found: Tensor, true: Tensor) -> Tensor:
    shared, union = _shared_and_union(found, true)
    return shared / union


def box_loss(kind: BoxLoss, found: Tensor, true: Tensor) -> Tensor:
    shared, union = _shared_and_union(found, true)
    miss = 1 - shared / union
    hull = found[..., 2:].maximum(true[..., 2:]) - found[..., :2].minimum(true[..., :2]) + _TINY
    if kind == "giou":
        return miss + 1 - union / hull.prod(-1)
    apart = (found[..., :2] + found[..., 2:] - true[..., :2] - true[..., 2:]) / 2
    size, true_size = _size(found), _size(true)
    if kind == "siou":
        # The angle cost is sin 2a, for the angle a between the centres' line and either axis.
        angle = 2 * apart.prod(-1).abs() / (apart.square().sum(-1) + _TINY)
        distance = 1 - torch.exp((angle[..., None] - 2) * (apart / hull).square())
        shape = 1 - torch.exp(-(size - true_size).abs() / size.maximum(true_size))
        return miss + (distance + shape).sum(-1) / 2
    diou = miss + apart.square().sum(-1) / hull.square().sum(-1)
    if kind == "diou":
        return diou
    if kind == "eiou":
        return diou + ((size - true_size) / hull).square().sum(-1)
    aspect = (2 / math.pi * (torch.atan2(*true_size.unbind(-1)) - torch.atan2(*size.unbind(-1)))).square()
    return diou + aspect * (aspect / (miss + aspect + _TINY)).detach()


def _size(boxes: Tensor) -> Tensor:
    return boxes[..., 2:] - boxes[..., :2]


def _shared_and_union(found: Tensor, true: Tensor) -> tuple[Tensor, Tensor]:
    sides = (found[..., 2:].minimum(true[..., 2:]) - found[..., :2].maximum(true[..., :2])).clamp(min=0)
    shared = sides[..., 0] * sides[..., 1]
    return shared, _size(found).prod(-1) + _size(true).prod(-1) - shared + _TINY
