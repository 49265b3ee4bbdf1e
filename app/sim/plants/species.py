"""The plants that the simulator can grow, by the label that a detector gives their fruit."""

from typing import Protocol

import numpy as np

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.text import tr
from app.sim.plants.daylily import DaylilyBed
from app.sim.plants.plant import Plant, Shot
from app.sim.plants.tree import APPLE, CITRUS


class Species(Protocol):
    def grow(self, crop: Crop, rng: np.random.Generator, count: int) -> Plant:
        """A plant in the cell, with that many pickable fruit."""

    def shot(self, crop: Crop, rng: np.random.Generator) -> Shot:
        """A plant with a much wider range of looks, seen from anywhere."""


SPECIES: dict[str, Species] = {"citrus": CITRUS, "apple": APPLE, "bud": DaylilyBed()}


def label_of(crop: Crop) -> str:
    """The first of the crop's classes that can be grown."""
    for label in crop.classes:
        if label in SPECIES:
            return label
    raise InputError(
        tr("The simulator cannot grow {crop}. Choose another crop, or a real rig.", crop=tr(crop.name))
    )
