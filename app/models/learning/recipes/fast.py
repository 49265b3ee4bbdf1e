"""Our own detector: a trimmed MobileNetV4, a light feature pyramid and an anchor-free head."""

import math
from typing import Self

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from app.models.learning.data.batches import Batch
from app.models.learning.nets.assign import SIZES_PX, Matches, assign
from app.models.learning.nets.attention import attention
from app.models.learning.nets.base import DetectorNet, cell_centres
from app.models.learning.nets.box_loss import box_loss, corners
from app.models.learning.spec import NetSpec

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
WIDTH = 64
STRIDES = tuple(SIZES_PX)
_CHANNELS = (64, 96, 128)
_LEVEL_WEIGHTS = {8: 1.0, 16: 1.5, 32: 3.0}
"""Near fruit is what gets picked, but far fruit outnumbers it many times in the labels."""


def _unit(inputs: int, kernel: int) -> nn.Sequential:
    conv = nn.Conv2d(inputs, WIDTH, kernel, padding=kernel // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(WIDTH), nn.ReLU(inplace=True))


class Backbone(nn.Module):
    """Features at strides 4, 8, 16 and 32.

    The stem and the wide or strided depthwise filters stay as pretrained: they are generic, and on a
    CPU their gradients would cost more than all the others.
    """

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__()
        net = timm.create_model(BACKBONE, pretrained=pretrained)
        # The first layer takes over the colour order and the normalisation, so that a frame goes in as it is.
        mean, spread = (255 * torch.tensor(net.pretrained_cfg[key])[:, None, None] for key in ("mean", "std"))
        weight = net.conv_stem.weight.data / spread
        net.bn1.running_mean += (weight * mean).sum((1, 2, 3))
        net.conv_stem.weight.data = weight.flip(1)
        layers: list[nn.Module] = []
        for conv, norm in [(net.conv_stem, net.bn1), *((unit.conv, unit.bn1) for unit in net.blocks[0])]:
            layers += [nn.utils.fuse_conv_bn_eval(conv.eval(), norm.eval()), nn.ReLU(inplace=True)]
        self.stem = nn.Sequential(*layers).requires_grad_(False)
        self.stages = nn.ModuleList(net.blocks[1:4])
        for layer in self.stages.modules():
            if (
                isinstance(layer, nn.Conv2d)
                and layer.groups > 1
                and layer.kernel_size[0] * layer.stride[0] > 3
            ):
                layer.requires_grad_(False)

    def forward(self, images: Tensor) -> list[Tensor]:
        features = [self.stem(images)]
        for stage in self.stages:
            features.append(stage(features[-1]))
        return features


class FastNet(DetectorNet):
    """A cell's channels: its box (4), a logit for each class, then `extra` more for a subclass to use."""

    def __init__(self, spec: NetSpec, extra: int = 0) -> None:
        super().__init__(spec)
        self.scored = slice(4, 4 + len(spec.classes))
        self.backbone = Backbone(pretrained=False)
        self.attention = nn.ModuleList(attention(spec.attention, channels) for channels in _CHANNELS)
        self.laterals = nn.ModuleList(_unit(channels, 1) for channels in _CHANNELS)
        self.blends = nn.ModuleList(_unit(WIDTH, 3) for _ in STRIDES)
        self.towers = nn.ModuleList(_unit(WIDTH, 3) for _ in STRIDES)
        outputs = [nn.Conv2d(WIDTH, self.scored.stop + extra, 1) for _ in STRIDES]
        for output in outputs:
            assert output.bias is not None
            nn.init.normal_(output.weight, std=0.01)
            nn.init.zeros_(output.bias)
            output.bias.data[self.scored] = math.log(0.005)
        self.outputs = nn.ModuleList(outputs)

    def adopt(self, source: Self) -> None:
        super().adopt(source)
        self.adopt_outputs(source, zip(self.outputs, source.outputs, strict=True), lead=4)

    def load_pretrained(self) -> None:
        self.backbone = Backbone(pretrained=True)

    def pyramid(self, features: list[Tensor]) -> list[Tensor]:
        """`WIDTH` channels at each of `STRIDES`."""
        levels: list[Tensor] = []
        for index, feature in reversed(list(enumerate(features))):
            feature = self.laterals[index](self.attention[index](feature))
            if levels:
                feature = feature + functional.interpolate(levels[0], scale_factor=2.0)
            levels.insert(0, self.blends[index](feature))
        return levels

    def heads(self, levels: list[Tensor]) -> list[Tensor]:
        return [
            output(tower(level))
            for level, tower, output in zip(levels, self.towers, self.outputs, strict=True)
        ]

    def forward(self, images: Tensor) -> list[Tensor]:
        return self.heads(self.pyramid(self.backbone(images)[1:]))

    def candidates(self, maps: list[Tensor]) -> Tensor:
        """(B, channels, N) for all cells: centre and size in pixels, and the other channels raw."""
        levels = []
        for level, stride in zip(maps, STRIDES, strict=False):
            centres = (cell_centres(level) + level[:, :2]) * stride
            sizes = level[:, 2:4].clamp(max=4).exp() * (4 * stride)
            levels.append(torch.cat([centres, sizes, level[:, 4:]], 1).flatten(2))
        return torch.cat(levels, 2)

    def decode(self, maps: list[Tensor]) -> list[Tensor]:
        cells = self.candidates(maps)
        return [torch.cat([cells[:, :4], cells[:, self.scored].sigmoid()], 1)]

    def loss(self, maps: list[Tensor], batch: Batch) -> dict[str, Tensor]:
        return self.box_terms(self.candidates(maps).transpose(1, 2), batch)[0]

    def box_terms(self, cells: Tensor, batch: Batch) -> tuple[dict[str, Tensor], Matches]:
        """The losses of candidates (B, N, channels), and which cells learn which objects."""
        boxes, logits = corners(cells), cells[..., self.scored]
        matches = assign(boxes, logits, batch)
        wanted = torch.zeros_like(logits)
        wanted[matches.owners, matches.cells, batch.classes[matches.objects]] = matches.quality
        area_px = batch.images[0, 0].numel()
        weights = torch.cat(
            [cells.new_full((area_px // stride**2,), weight) for stride, weight in _LEVEL_WEIGHTS.items()]
        )
        shares = matches.quality * weights[matches.cells]
        total = shares.sum().clamp(min=len(cells))
        misses = box_loss(
            self.spec.box_loss, boxes[matches.owners, matches.cells], batch.boxes[matches.objects]
        )
        return {
            "class": functional.binary_cross_entropy_with_logits(
                logits, wanted, weights[:, None], reduction="sum"
            )
            / total,
            "box": 3 * (misses * shares).sum() / total,
        }, matches
