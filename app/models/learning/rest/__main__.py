"""Trains the rest predictor from nothing but its own physics: `python -m app.models.learning.rest OUT.npz`."""

import sys
from pathlib import Path

from app.models.learning.rest.training import make_examples, train

EPISODES = 180_000
STEPS = 10_000

if __name__ == "__main__":
    train(make_examples(EPISODES), STEPS, Path(sys.argv[1]))
