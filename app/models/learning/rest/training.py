"""From random swings to the predictor's weights.

The detectors' loop does not serve here: on this small, exact regression Muon gets much further than AdamW.
"""

import sys
from pathlib import Path

import numpy as np
import torch

from app.models.learning.nets.cpu import has_bfloat16, keep_freed_memory
from app.models.learning.rest.examples import Examples, observe
from app.models.learning.rest.net import Batch, RestNet, leading_terms
from app.models.learning.rest.physics import simulate

LOOKS = 12
"""At each episode."""
BATCH = 1536
LEARNING_RATE = 4e-3
_CHUNK = 2000


def make_examples(episodes: int, *, stormy: bool) -> Examples:
    keep_freed_memory()
    rng = np.random.default_rng(0 if stormy else 1)
    parts: list[Examples] = []
    for done in range(0, episodes, _CHUNK):
        swings = simulate(rng, min(_CHUNK, episodes - done), stormy=stormy)
        looks = (observe(rng, swings) for _ in range(LOOKS))
        parts += (look._replace(features=look.features.astype(np.float16)) for look in looks)
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def train(examples: Examples, steps: int, out: Path, start: Path | None = None) -> None:
    """From nothing, or more gently from the weights in `start`."""
    keep_freed_memory()
    torch.manual_seed(0)
    sample = examples.features[:50_000].astype(np.float32)
    mean = sample.mean(0)
    # Neighbouring features are nearly alike, and what tells the rest point is in their small differences.
    powers, directions = np.linalg.eigh(np.cov(sample.T))
    whitening = ((directions / np.sqrt(powers + 0.003)) @ directions.T).astype(np.float32)
    blocks = np.array_split(examples.features, len(examples.features) // len(sample))
    whitened = torch.cat([torch.from_numpy((block - mean) @ whitening).bfloat16() for block in blocks])
    columns = [whitened, *map(torch.from_numpy, (leading_terms(examples.features), *examples[1:]))]

    net, rate = RestNet(), LEARNING_RATE / 3 if start else LEARNING_RATE
    if start:
        net.read(start, mean, whitening)
    hidden = [layer.weight for layer in (net.first, *net.widen, *net.narrow)]
    others = [value for value in net.parameters() if all(value is not weight for weight in hidden)]
    optimisers = [
        torch.optim.Muon(hidden, rate, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, rate / 3, betas=(0.9, 0.99), weight_decay=0, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
        for optimiser in optimisers
    ]
    for step in range(steps):
        rows = torch.randint(len(whitened), (BATCH,))
        batch = Batch(*(column.index_select(0, rows).float() for column in columns))
        with torch.autocast("cpu", enabled=has_bfloat16()):
            outputs = net(batch.features)
        terms = net.loss(outputs.float(), batch)
        net.zero_grad()
        torch.stack(list(terms.values())).sum().backward()  # type: ignore[no-untyped-call]
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        if (step + 1) % 500 == 0:
            print(step + 1, *(f"{name} {loss:.3f}" for name, loss in terms.items()), file=sys.stderr)
    net.write(out, mean, whitening)
