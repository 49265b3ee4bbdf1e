"""From random swings to the predictor's weights."""

import sys
from pathlib import Path

import numpy as np
import torch

from app.models.learning.loop import Budget, Trainer
from app.models.learning.rest.examples import Examples, observe
from app.models.learning.rest.net import Batch, RestNet, leading_terms
from app.models.learning.rest.physics import simulate

LOOKS = 6
"""At each episode."""
BATCH = 512
LEARNING_RATE = 3e-3
_CHUNK = 2000


def make_examples(episodes: int, seed: int = 0) -> Examples:
    rng = np.random.default_rng(seed)
    parts: list[Examples] = []
    for done in range(0, episodes, _CHUNK):
        swings = simulate(rng, min(_CHUNK, episodes - done))
        looks = (observe(rng, swings) for _ in range(LOOKS))
        parts += (look._replace(features=look.features.astype(np.float16)) for look in looks)
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def train(examples: Examples, steps: int, out: Path) -> None:
    sample = examples.features[:50_000].astype(np.float32)
    mean = sample.mean(0)
    # Neighbouring features are nearly alike, and what tells the rest point is in their small differences.
    powers, directions = np.linalg.eigh(np.cov(sample.T))
    whitening = ((directions / np.sqrt(powers + 0.003)) @ directions.T).astype(np.float32)
    targets = [torch.from_numpy(part) for part in examples[1:]]
    features = torch.from_numpy(examples.features)

    def batch_at(step: int) -> Batch:
        rows = torch.from_numpy(np.random.default_rng(step).integers(len(features), size=BATCH))
        raw = features[rows].float().numpy()
        inputs = torch.from_numpy(raw - mean) @ torch.from_numpy(whitening)
        return Batch(inputs, torch.from_numpy(leading_terms(raw)), *(part[rows] for part in targets))

    torch.manual_seed(0)
    trainer = Trainer(RestNet(), batch_at, LEARNING_RATE)
    for step in trainer.run(Budget(steps=steps)):
        if step.number % 1000 == 0:
            print(step.number, *(f"{name} {loss:.3f}" for name, loss in step.losses.items()), file=sys.stderr)
    trainer.average.write(out, mean, whitening)
