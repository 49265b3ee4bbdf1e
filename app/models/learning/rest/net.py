"""The rest predictor as it is trained. `Predictor` runs the same layers in NumPy."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from app.models.arrays import Array
from app.models.files import replacing
from app.models.perception.predictor import MIXED_TERMS, OUTPUTS
from app.models.perception.swing_features import FEATURES, TERMS

WIDTH = 192
BLOCKS = 4


class Batch(NamedTuple):
    """`Examples` as tensors, with the features whitened."""

    features: Tensor
    terms: Tensor
    rest: Tensor
    ahead: Tensor
    swings: Tensor
    sight: Tensor
    scale_m: Tensor


def leading_terms(features: Array) -> Array:
    return features[:, : 3 * TERMS].reshape(-1, 3, TERMS)[..., :MIXED_TERMS]


class RestNet(nn.Module):
    """Gated blocks, since reading a frequency off a path and then applying it takes products."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(FEATURES, WIDTH)
        self.widen = nn.ModuleList(nn.Linear(WIDTH, 2 * WIDTH) for _ in range(BLOCKS))
        self.narrow = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(BLOCKS))
        self.last = nn.Linear(WIDTH, sum(OUTPUTS))
        nn.init.zeros_(self.last.weight)

    def forward(self, features: Tensor) -> Tensor:
        state = self.first(features)
        for widen, narrow in zip(self.widen, self.narrow, strict=True):
            gate, value = widen(state * (state.square().mean(1, keepdim=True) + 1e-6).rsqrt()).chunk(2, dim=1)
            state = state + narrow(functional.silu(gate) * value)
        outputs: Tensor = self.last(state)
        return outputs

    def loss(self, outputs: Tensor, batch: Batch) -> dict[str, Tensor]:
        mix, rest, radius, ahead, ahead_radii, swings = outputs.split(OUTPUTS, dim=1)  # type: ignore[no-untyped-call]
        miss = rest + (mix.view_as(batch.terms) * batch.terms).sum(2) - batch.rest
        along = (miss * batch.sight).sum(1)
        across = (miss.square().sum(1) - along.square()).clamp(min=1e-8).sqrt()
        # Errors count in millimetres at first, then by their logarithm: hopeless cases must not rule.
        soft = 0.004 / batch.scale_m
        known = batch.ahead[..., 0].isfinite()
        ahead_miss = ((ahead.view_as(batch.ahead) - batch.ahead.nan_to_num()).square().sum(2) + 1e-8).sqrt()
        swing_miss = (swings - (batch.swings.nan_to_num() + 0.02).log()).abs() * batch.swings.isfinite()
        return {
            "rest": (across / soft).log1p().mean() + 0.3 * (along.abs() / soft).log1p().mean(),
            "radius": _pinball(radius[:, 0], across).mean(),
            "ahead": 0.4 * ((ahead_miss / soft[:, None]).log1p() * known).mean(),
            "ahead_radii": 0.5 * (_pinball(ahead_radii, ahead_miss) * known).mean(),
            "swings": 0.2 * swing_miss.mean(),
        }

    def write(self, path: Path, mean: Array, whitening: Array) -> None:
        """Save for `Predictor`, with the whitening folded into the first layer."""
        arrays = [value.detach().cpu().numpy().T for value in self._in_order()]
        arrays[0] = whitening @ arrays[0]
        arrays[1] = arrays[1] - mean @ arrays[0]
        with replacing(path) as scratch:
            np.savez(scratch, *arrays[:2], *(array.astype(np.float16) for array in arrays[2:]))

    @torch.no_grad()
    def read(self, path: Path, mean: Array, whitening: Array) -> None:
        with np.load(path) as stored:
            arrays = list(stored.values())
        arrays[:2] = np.linalg.solve(whitening, arrays[0]), arrays[1] + mean @ arrays[0]
        for value, array in zip(self._in_order(), arrays, strict=True):
            value.copy_(torch.from_numpy(array.T))

    def _in_order(self) -> list[Tensor]:
        blocks = (layer for pair in zip(self.widen, self.narrow, strict=True) for layer in pair)
        return [value for layer in (self.first, *blocks, self.last) for value in layer.parameters()]


def _pinball(log_radius: Tensor, error: Tensor) -> Tensor:
    """Least when the radius holds the error 95% of the time."""
    excess = error.detach().log() - log_radius
    return torch.maximum(0.95 * excess, -0.05 * excess)
