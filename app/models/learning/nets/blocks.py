"""The convolutional blocks of the YOLO family."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

Activation = Callable[[], nn.Module]
Unit = Callable[[int], nn.Module]
"""Makes a block that keeps the given number of channels."""


def conv(
    inputs: int, outputs: int, kernel: int = 1, stride: int = 1, groups: int = 1, act: Activation = nn.SiLU
) -> nn.Sequential:
    """Convolution, batch norm and activation."""
    layer = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, groups=groups, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), act())


def separable(
    inputs: int, outputs: int, kernel: int, stride: int = 1, act: Activation = nn.SiLU
) -> nn.Sequential:
    return nn.Sequential(conv(inputs, inputs, kernel, stride, inputs, act), conv(inputs, outputs, act=act))


def doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)


def pooled(x: Tensor, size: int) -> Tensor:
    """A max-pool of 1, 5, 9 or 13 that keeps the map's size. Pools of 5 in a row give the same, sooner."""
    for _ in range(size // 4):
        x = functional.max_pool2d(x, 5, 1, 2)
    return x


class Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)  # type: ignore[no-any-return, no-untyped-call]


def plain_unit(channels: int) -> nn.Module:
    return nn.Sequential(conv(channels, channels), conv(channels, channels, 3))


def residual_unit(channels: int) -> nn.Module:
    return Residual(plain_unit(channels))


class Ghost(nn.Module):
    """Half of its channels are cheap depthwise copies of the other half."""

    def __init__(self, inputs: int, outputs: int, act: Activation) -> None:
        super().__init__()
        half = outputs // 2
        self.primary, self.cheap = conv(inputs, half, act=act), conv(half, half, 3, groups=half, act=act)

    def forward(self, x: Tensor) -> Tensor:
        x = self.primary(x)
        return torch.cat([x, self.cheap(x)], 1)


def ghost_unit(channels: int) -> nn.Module:
    return Residual(Ghost(channels, 2 * channels, nn.ReLU), Ghost(2 * channels, channels, nn.Identity))


class TransformerUnit(nn.Module):
    """Self-attention over all places of a map, with four heads and a learned position term."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.place = nn.Linear(channels, channels)
        self.ask, self.join = nn.Linear(channels, 3 * channels), nn.Linear(channels, channels)
        self.think = nn.Sequential(nn.Linear(channels, channels), nn.SiLU(), nn.Linear(channels, channels))
        self._head_width = channels // 4

    def forward(self, x: Tensor) -> Tensor:
        tokens = x.flatten(2).transpose(1, 2)
        tokens = tokens + self.place(tokens)
        heads = self.ask(tokens).reshape(x.shape[0], -1, 12, self._head_width).transpose(1, 2)
        seen = functional.scaled_dot_product_attention(heads[:, :4], heads[:, 4:8], heads[:, 8:])
        tokens = tokens + self.join(seen.transpose(1, 2).flatten(2))
        tokens = tokens + self.think(tokens)
        return tokens.transpose(1, 2).reshape_as(x)  # type: ignore[no-any-return]


class C3(nn.Module):
    """A cross-stage block: half of the channels go through the units, and half go round them."""

    def __init__(self, inputs: int, outputs: int, repeats: int = 1, unit: Unit = plain_unit) -> None:
        super().__init__()
        half = outputs // 2
        self.through = nn.Sequential(conv(inputs, half), *(unit(half) for _ in range(repeats)))
        self.round, self.join = conv(inputs, half), conv(outputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.join(torch.cat([self.through(x), self.round(x)], 1))  # type: ignore[no-any-return]


class Spp(nn.Module):
    """Spatial pyramid pooling. If `dense`, each pool is fed the sum of the input and all earlier pools."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        sizes: tuple[int, ...] = (1, 5, 9, 13),
        *,
        dense: bool = False,
        act: Activation = nn.SiLU,
    ) -> None:
        super().__init__()
        self.narrow, self.join = (
            conv(inputs, outputs // 2, act=act),
            conv(outputs // 2 * len(sizes), outputs, act=act),
        )
        self._sizes, self._dense = sizes, dense

    def forward(self, x: Tensor) -> Tensor:
        x = self.narrow(x)
        branches = []
        for size in self._sizes:
            branches.append(pooled(x, size))
            if self._dense:
                x = x + branches[-1]
        return self.join(torch.cat(branches, 1))  # type: ignore[no-any-return]


class WeightedSum(nn.Module):
    """BiFPN's fast normalised fusion."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.ones(count))

    def forward(self, *maps: Tensor) -> Tensor:
        shares = self.weights.relu() / (self.weights.relu().sum() + 1e-4)
        total = maps[0] * shares[0]
        for index in range(1, len(maps)):
            total = total + maps[index] * shares[index]
        return total
