"""Our fast net with a joint head: every cell along an object predicts all of its joints."""

import math

import torch
from torch import Tensor, nn

from app.models.learning.data.batches import Batch
from app.models.learning.nets.base import cell_centres
from app.models.learning.nets.blocks import conv, doubled
from app.models.learning.nets.box_loss import corners
from app.models.learning.nets.joints import Skeletons, heat_layer, heat_loss, presence_loss, skeletons
from app.models.learning.recipes.fast import STRIDES, WIDTH, FastNet
from app.models.learning.spec import NetSpec
from app.models.perception.detector_info import DetectorInfo
from app.models.perception.detector_joints import USUAL_TUNING

_SPANS_PX = ((0, 112), (64, 224), (160, math.inf))
"""For each stride, the sizes of object that it learns."""
_ALONG = torch.linspace(0.28, 0.94, 10)
"""Where along a skeleton its cells lie. Objects often share their first joint, or crowd about it."""
_REACH_CELLS = 4
_STEM_WIDTH, _HEAT_WIDTH = 32, 32


class FastJoints(FastNet):
    def __init__(self, spec: NetSpec) -> None:
        joint_count = max(len(label_class.joints) for label_class in spec.classes)
        super().__init__(spec, extra=2 * joint_count)
        self._joint_count = joint_count
        self.heat_context = conv(WIDTH, _HEAT_WIDTH, act=nn.Identity)
        self.heat_detail = conv(_STEM_WIDTH, _HEAT_WIDTH, act=nn.Identity)
        blend = conv(_HEAT_WIDTH, _HEAT_WIDTH // 2, 3, act=nn.ReLU)
        self.heat = nn.Sequential(nn.ReLU(), blend, heat_layer(_HEAT_WIDTH // 2, joint_count))

    def forward(self, images: Tensor) -> list[Tensor]:
        stem, *features = self.backbone(images)
        levels = self.pyramid(features)
        heat = self.heat(doubled(self.heat_context(levels[0])) + self.heat_detail(stem))
        return [*self.heads(levels), heat]

    def info(self) -> DetectorInfo:
        return DetectorInfo(self.spec.classes, decoder="joints", tuning=USUAL_TUNING)

    def decode(self, maps: list[Tensor]) -> list[Tensor]:
        return [torch.cat([*super().decode(maps), self._joints(maps)], 1), maps[-1].sigmoid()]

    def loss(self, maps: list[Tensor], batch: Batch) -> dict[str, Tensor]:
        true = skeletons(batch, self.spec.classes)
        objects, cells = _assign(true, maps)
        owners, spans, placed = true.owners[objects], true.spans[objects, None], true.placed[objects]
        candidates = self.candidates(maps).transpose(1, 2)
        joints = self._joints(maps).transpose(1, 2)[owners, cells].view(-1, self._joint_count, 2)
        misses = ((joints - true.joints[objects]).square().sum(-1) + 0.01).sqrt() / spans
        weights = placed.float()
        weights[:, 0] *= 2  # The first joint is where the cut is made.
        joint_miss = (misses * weights).sum(1) / weights.sum(1).clamp(min=1)
        box_miss = ((corners(candidates[owners, cells]) - true.boxes[objects]).abs() / spans).mean(1)

        # A cell's score says how well it places its object, so that the best one leads the vote.
        quality = torch.exp(-4 * torch.where(placed.any(1), joint_miss, box_miss)).detach()
        logits = candidates[..., self.scored]
        wanted = torch.zeros_like(logits)
        wanted[owners, cells, true.classes[objects]] = quality
        background = torch.cat([true.background_at(stride).flatten(1) for stride in STRIDES], 1)
        count = max(len(objects), 1)
        return {
            "class": 1.3 * presence_loss(logits, wanted, background[..., None]),
            "joints": 12 * joint_miss.sum() / count,
            "box": 3 * box_miss.sum() / count,
            "heat": 1.3 * heat_loss(maps[-1], true),
        }

    def _joints(self, maps: list[Tensor]) -> Tensor:
        """(B, 2K, N): x and y of each joint, for all cells."""
        levels = []
        for level, stride in zip(maps, STRIDES, strict=False):
            offsets = level[:, self.scored.stop :]
            centres = torch.cat([cell_centres(level)] * self._joint_count)
            levels.append(((centres + _REACH_CELLS * offsets) * stride).flatten(2))
        return torch.cat(levels, 2)


def _assign(true: Skeletons, maps: list[Tensor]) -> tuple[Tensor, Tensor]:
    """Pairs of an object and a cell. A cell that two skeletons cross learns the one nearer its centre."""
    last = true.joints.shape[1] - 1
    along = _ALONG.to(true.joints.device) * last
    before = along.long()
    points = true.joints[:, before].lerp(true.joints[:, (before + 1).clamp(max=last)], (along % 1)[:, None])
    inside, pairs, first = true.inside(points), [], 0
    for level, stride, (least, most) in zip(maps, STRIDES, _SPANS_PX, strict=False):
        objects, samples = (inside & ((true.spans >= least) & (true.spans < most))[:, None]).nonzero().T
        places = points[objects, samples] / stride
        cells = first + places[:, 1].long() * level.shape[3] + places[:, 0].long()
        pairs.append((objects, cells, (places % 1 - 0.5).norm(dim=1)))
        first += level.shape[2] * level.shape[3]
    objects, cells, gaps = (torch.cat(parts) for parts in zip(*pairs, strict=True))
    keys = true.owners[objects] * first + cells
    order = (keys.double() + gaps).argsort()
    nearest = order[keys[order].diff(prepend=keys.new_tensor([-1])) > 0]
    return objects[nearest], cells[nearest]
