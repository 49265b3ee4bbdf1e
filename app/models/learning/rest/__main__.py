"""Trains the rest predictor on its own physics alone: `python -m app.models.learning.rest OUT.npz`."""

import sys
from pathlib import Path

from app.models.learning.rest.training import make_examples, train

if __name__ == "__main__":
    out = Path(sys.argv[1])
    train(make_examples(180_000, stormy=True), 10_000, out)
    # Left at that, it would allow for a storm in every short track, and its radii would be twice too wide.
    train(make_examples(60_000, stormy=False), 2500, out, start=out)
