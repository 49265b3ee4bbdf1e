"""The published daylily net: Focus, a shallow RepVGG, a residual neck, two anchored heads and heat maps."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from app.models.errors import InputError
from app.models.labels.types import Visibility
from app.models.learning.data.batches import Batch
from app.models.learning.data.photos import Photos
from app.models.learning.nets.anchor_code import ANCHORS, RELATIVES, AnchorCode, survey_joints
from app.models.learning.nets.base import DetectorNet, cell_centres
from app.models.learning.nets.blocks import Residual, conv, doubled
from app.models.learning.nets.joints import heat_layer, heat_loss, presence_loss, skeletons
from app.models.learning.spec import NetSpec
from app.models.perception.detector_info import DetectorInfo
from app.models.perception.detector_joints import USUAL_TUNING
from app.models.perception.polylines import WIDTH_SHARE
from app.models.text import tr

JOINTS = 4
STRIDES = (16, 32)
_WIDTHS = (32, 64, 96, 160)
_DEPTHS = (1, 2, 2, 2)


class Focus(nn.Module):
    """Halves the picture by folding each 2x2 block into channels, which loses nothing."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.mix = conv(12, outputs, act=nn.ReLU)

    def forward(self, images: Tensor) -> Tensor:
        parts = [images[..., row::2, column::2] for row in (0, 1) for column in (0, 1)]
        return self.mix(torch.cat(parts, 1))  # type: ignore[no-any-return]


class RepBlock(nn.Module):
    """Learns as a 3x3, a 1x1 and an identity branch; runs as one 3x3 convolution."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.branches = nn.ModuleList(conv(inputs, outputs, side, stride, act=nn.Identity) for side in (3, 1))
        if inputs == outputs and stride == 1:
            self.branches.append(nn.BatchNorm2d(outputs))

    def forward(self, x: Tensor) -> Tensor:
        total, *others = (branch(x) for branch in self.branches)
        return functional.relu(sum(others, total))

    @torch.no_grad()
    def fuse(self) -> None:
        branches: list[Any] = list(self.eval().branches)
        wide, narrow, *identity = branches
        fused, point = (nn.utils.fuse_conv_bn_eval(branch[0], branch[1]) for branch in (wide, narrow))
        points = [point]
        for norm in identity:
            same = nn.Conv2d(point.in_channels, point.in_channels, 1, bias=False)
            nn.init.dirac_(same.weight)
            points.append(nn.utils.fuse_conv_bn_eval(same.eval(), norm))
        for layer in points:
            fused.weight[..., 1:2, 1:2] += layer.weight
            fused.bias += layer.bias
        self.branches = nn.ModuleList([fused])


def _merge(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(conv(inputs, outputs, act=nn.ReLU), Residual(RepBlock(outputs, outputs)))


class Head(nn.Module):
    """Four branches: confidence, the two anchors' classes, the relative values, and P2's offset."""

    def __init__(self, inputs: int, sizes: list[int]) -> None:
        super().__init__()
        half = inputs // 2
        outputs = [nn.Conv2d(half, size, 1) for size in sizes]
        assert outputs[0].bias is not None
        nn.init.constant_(outputs[0].bias, math.log(0.01))
        self.branches = nn.ModuleList(
            nn.Sequential(conv(inputs, half, act=nn.ReLU), Residual(conv(half, half, 3, act=nn.ReLU)), output)
            for output in outputs
        )

    def forward(self, x: Tensor) -> Tensor:
        return torch.cat([branch(x) for branch in self.branches], 1)


class DaylilyRepVgg(DetectorNet):
    def __init__(self, spec: NetSpec) -> None:
        super().__init__(spec)
        self.code = AnchorCode(spec.priors)
        self._sizes = [len(spec.classes), 2 * ANCHORS, RELATIVES, 2]
        w4, w8, w16, w32 = _WIDTHS
        self.focus = Focus(w4 // 2)
        self.stages = nn.ModuleList(
            nn.Sequential(RepBlock(inputs, width, 2), *(RepBlock(width, width) for _ in range(depth - 1)))
            for inputs, width, depth in zip((w4 // 2, *_WIDTHS), _WIDTHS, _DEPTHS, strict=False)
        )
        self.deepest = Residual(RepBlock(w32, w32))
        self.fine, self.coarse = _merge(w32 + w16, w16), _merge(w16 + w32, w32)
        self.down = conv(w16, w16, 3, 2, act=nn.ReLU)
        self.heads = nn.ModuleList(Head(width, self._sizes) for width in (w16, w32))
        self.rising = nn.ModuleList(
            nn.Sequential(conv(inputs, width, act=nn.ReLU), conv(width, width, 3, act=nn.ReLU))
            for inputs, width in ((w32 + w16, 64), (64 + w8, 32), (32 + w4, 16))
        )
        self.heat = heat_layer(16, JOINTS)

    @classmethod
    def survey(cls, photos: Photos) -> dict[str, list[float]]:
        joints = np.concatenate([objects.joints for objects in photos.objects])
        whole = joints[(joints[..., 2] > Visibility.ABSENT).all(axis=1), :, :2]
        if any(len(label_class.joints) != JOINTS for label_class in photos.classes) or not len(whole):
            raise InputError(tr("This recipe needs four joints on every object. Choose fast-joints instead."))
        return survey_joints(whole)

    def forward(self, images: Tensor) -> list[Tensor]:
        features = [self.focus(images)]
        for stage in self.stages:
            features.append(stage(features[-1]))
        _, at4, at8, at16, at32 = features
        fine = self.fine(torch.cat([doubled(self.deepest(at32)), at16], 1))
        heat = coarse = self.coarse(torch.cat([self.down(fine), at32], 1))
        for merge, skip in zip(self.rising, (fine, at8, at4), strict=True):
            heat = merge(torch.cat([doubled(heat), skip], 1))
        return [self.heads[0](fine), self.heads[1](coarse), self.heat(heat)]

    def fuse(self) -> None:
        for block in [module for module in self.modules() if isinstance(module, RepBlock)]:
            block.fuse()

    def info(self) -> DetectorInfo:
        return DetectorInfo(self.spec.classes, decoder="soa", tuning=USUAL_TUNING)

    def decode(self, maps: list[Tensor]) -> list[Tensor]:
        levels = []
        for level, stride in zip(maps, STRIDES, strict=False):
            scores, anchors, relatives, offsets = torch.split(
                level.flatten(2).transpose(1, 2), self._sizes, 2
            )
            p2 = (cell_centres(level).flatten(1).T + offsets.sigmoid() - 0.5) * stride
            length_ids, angle_ids = (logits.argmax(2) for logits in anchors.chunk(2, 2))
            joints = self.code.decode(p2, length_ids, angle_ids, self.code.relatives(relatives))
            low, high = joints.amin(2), joints.amax(2)
            sizes = high - low + WIDTH_SHARE / 2 * (high - low).amax(2, keepdim=True)
            levels.append(torch.cat([(low + high) / 2, sizes, scores.sigmoid(), joints.flatten(2)], 2))
        return [torch.cat(levels, 1).transpose(1, 2), maps[-1].sigmoid()]

    def loss(self, maps: list[Tensor], batch: Batch) -> dict[str, Tensor]:
        true = skeletons(batch, self.spec.classes)
        length_ids, angle_ids, relatives = self.code.encode(true.joints)
        usable = true.placed.all(1) & true.inside(true.joints)[:, 1]
        terms = dict.fromkeys(("confidence", "anchor", "relative", "offset"), maps[0].new_zeros(()))
        for index, (level, stride) in enumerate(zip(maps, STRIDES, strict=False)):
            # The fine head learns the short and middle anchors, and the coarse one the middle and long.
            own = usable & (length_ids != 2 - 2 * index)
            places, owners = true.joints[own, 1] / stride, true.owners[own]
            x, y = places.long().T
            logits = level[:, : self._sizes[0]]
            wanted = torch.zeros_like(logits)
            wanted[owners, true.classes[own], y, x] = 1
            _, anchors, found, offsets = torch.split(level[owners, :, y, x], self._sizes, 1)
            chosen = functional.one_hot(torch.stack([length_ids[own], angle_ids[own]], 1), ANCHORS)
            misses = {
                "anchor": functional.binary_cross_entropy_with_logits(
                    anchors, chosen.flatten(1).float(), reduction="none"
                ),
                "relative": (self.code.relatives(found) - relatives[own]).abs(),
                "offset": (offsets.sigmoid() - places % 1).abs(),
            }
            added = {name: miss.sum() / max(len(miss), 1) for name, miss in misses.items()}
            added["confidence"] = presence_loss(logits, wanted, true.background_at(stride))
            terms = {name: term + added[name] / len(STRIDES) for name, term in terms.items()}
        return terms | {"heat": heat_loss(maps[-1], true)}
