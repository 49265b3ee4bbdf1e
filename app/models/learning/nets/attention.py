"""Attention that rescales a feature map, for the papers' ablations."""

import torch
from torch import Tensor, nn

from app.models.learning.spec import Attention


def attention(kind: Attention, channels: int) -> nn.Module:
    kinds = {"none": nn.Identity, "ca": Coordinate, "se": SqueezeExcite, "simam": SimAM, "cbam": Cbam}
    return kinds[kind](channels)  # type: ignore[no-any-return]


def _bottleneck(channels: int) -> nn.Sequential:
    narrow = max(4, channels // 16)
    return nn.Sequential(nn.Conv2d(channels, narrow, 1), nn.ReLU(), nn.Conv2d(narrow, channels, 1))


class SqueezeExcite(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.weigh = _bottleneck(channels)

    def forward(self, x: Tensor) -> Tensor:
        return x * torch.sigmoid(self.weigh(x.mean((2, 3), keepdim=True)))


class Cbam(nn.Module):
    """Weighs channels, then places, each from a mean and a maximum."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.weigh_channels = _bottleneck(channels)
        self.weigh_places = nn.Conv2d(2, 1, 7, padding=3, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        mean, peak = x.mean((2, 3), keepdim=True), x.amax((2, 3), keepdim=True)
        x = x * torch.sigmoid(self.weigh_channels(mean) + self.weigh_channels(peak))
        return x * torch.sigmoid(self.weigh_places(torch.stack([x.mean(1), x.amax(1)], 1)))


class Coordinate(nn.Module):
    """Weighs rows and columns, each from its own mean."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        narrow = max(8, channels // 32)
        self.mix = nn.Sequential(nn.Conv2d(channels, narrow, 1), nn.BatchNorm2d(narrow), nn.Hardswish())
        self.weigh_rows, self.weigh_columns = nn.Conv2d(narrow, channels, 1), nn.Conv2d(narrow, channels, 1)

    def forward(self, x: Tensor) -> Tensor:
        height = x.shape[2]
        mixed = self.mix(torch.cat([x.mean(3), x.mean(2)], 2)[..., None])
        rows, columns = mixed[:, :, :height], mixed[:, :, height:].transpose(2, 3)
        return x * torch.sigmoid(self.weigh_rows(rows)) * torch.sigmoid(self.weigh_columns(columns))


class SimAM(nn.Module):
    """Has no weights: a place counts for more the further it is from its channel's mean."""

    def __init__(self, channels: int) -> None:
        super().__init__()

    def forward(self, x: Tensor) -> Tensor:
        apart = (x - x.mean((2, 3), keepdim=True)).square()
        return x * torch.sigmoid(apart / (4 * (apart.mean((2, 3), keepdim=True) + 1e-4)) + 0.5)
