"""YOLOv5s, and the three published detectors that are changes to it."""

from itertools import pairwise
from typing import ClassVar

import torch
from torch import Tensor, nn

from app.models.learning.nets.anchored import AnchoredNet
from app.models.learning.nets.attention import attention
from app.models.learning.nets.blocks import (
    C3,
    Spp,
    TransformerUnit,
    Unit,
    WeightedSum,
    conv,
    doubled,
    ghost_unit,
    plain_unit,
    residual_unit,
)
from app.models.learning.spec import Attention, NetSpec

_WIDTHS = (64, 128, 256, 512)


class CspDarknet(nn.Module):
    """Features at strides 4, 8, 16 and 32, with attention after each C3."""

    def __init__(
        self,
        kind: Attention,
        repeats: tuple[int, ...] = (1, 2, 3, 1),
        units: tuple[Unit, ...] = (residual_unit,) * 4,
        *,
        dense_pooling: bool = False,
    ) -> None:
        super().__init__()
        self.stem = conv(3, 32, 6, 2)
        self.stages = nn.ModuleList(
            nn.Sequential(
                conv(width // 2, width, 3, 2), C3(width, width, count, unit), attention(kind, width)
            )
            for width, count, unit in zip(_WIDTHS, repeats, units, strict=True)
        )
        self.pool = Spp(512, 512, dense=dense_pooling)

    def forward(self, images: Tensor) -> list[Tensor]:
        features = [self.stem(images)]
        for stage in self.stages:
            features.append(stage(features[-1]))
        return [*features[1:-1], self.pool(features[-1])]


class PathAggregation(nn.Module):
    """YOLOv5's neck: down from stride 32 to 8, and up again."""

    def __init__(self, unit: Unit = plain_unit) -> None:
        super().__init__()
        self.narrow32, self.down16 = conv(512, 256), C3(512, 256, unit=unit)
        self.narrow16, self.down8 = conv(256, 128), C3(256, 128, unit=unit)
        self.shrink8, self.up16 = conv(128, 128, 3, 2), C3(256, 256, unit=unit)
        self.shrink16, self.up32 = conv(256, 256, 3, 2), C3(512, 512, unit=unit)

    def forward(self, features: list[Tensor]) -> list[Tensor]:
        _, at8, at16, at32 = features
        at32 = self.narrow32(at32)
        at16 = self.narrow16(self.down16(torch.cat([doubled(at32), at16], 1)))
        at8 = self.down8(torch.cat([doubled(at16), at8], 1))
        at16 = self.up16(torch.cat([self.shrink8(at8), at16], 1))
        return [at8, at16, self.up32(torch.cat([self.shrink16(at16), at32], 1))]


class Bifpn(nn.Module):
    """Down from stride 32 to 4 and up again by weighted sums, with the backbone fed in on both ways."""

    def __init__(self) -> None:
        super().__init__()
        pairs = list(pairwise(_WIDTHS))
        self.narrow = nn.ModuleList(conv(coarse, fine) for fine, coarse in pairs)
        self.down_sums = nn.ModuleList(WeightedSum(2) for _ in pairs)
        self.down = nn.ModuleList(C3(fine, fine) for fine, _ in pairs)
        self.shrink = nn.ModuleList(conv(fine, coarse, 3, 2) for fine, coarse in pairs)
        self.up_sums = nn.ModuleList(WeightedSum(count) for count in (3, 3, 2))
        self.up = nn.ModuleList([C3(128, 128), C3(256, 256), C3(512, 512, unit=TransformerUnit)])

    def forward(self, features: list[Tensor]) -> list[Tensor]:
        downward = list(features)
        for index in (2, 1, 0):
            coarser = doubled(self.narrow[index](downward[index + 1]))
            downward[index] = self.down[index](self.down_sums[index](features[index], coarser))
        upward = downward[:1]
        for index in (0, 1, 2):
            sideways = (features[index + 1], downward[index + 1]) if index < 2 else (features[3],)
            upward.append(self.up[index](self.up_sums[index](self.shrink[index](upward[-1]), *sideways)))
        return upward


class Yolov5s(AnchoredNet):
    levels: ClassVar[dict[int, int]] = {8: 128, 16: 256, 32: 512}

    def __init__(self, spec: NetSpec) -> None:
        super().__init__(spec)
        self.body, self.neck = self.parts(spec.attention)

    def parts(self, kind: Attention) -> tuple[nn.Module, nn.Module]:
        return CspDarknet(kind), PathAggregation()

    def features(self, images: Tensor) -> list[Tensor]:
        return self.neck(self.body(images))  # type: ignore[no-any-return]


class Yolov5sCbam(Yolov5s):
    """Its CBAM and SIoU are the recipe's default options."""

    splits_occluded = True


class Yolov5sGhost(Yolov5s):
    def parts(self, kind: Attention) -> tuple[nn.Module, nn.Module]:
        return CspDarknet(kind, units=(ghost_unit,) * 4, dense_pooling=True), PathAggregation(ghost_unit)


class Yolov5sBifpn(Yolov5s):
    levels: ClassVar[dict[int, int]] = {4: 64, 8: 128, 16: 256, 32: 512}

    def parts(self, kind: Attention) -> tuple[nn.Module, nn.Module]:
        units = (residual_unit, residual_unit, residual_unit, TransformerUnit)
        return CspDarknet(kind, (1, 1, 2, 1), units), Bifpn()
