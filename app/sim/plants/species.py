"""The plants that the simulator can grow, by the label that a detector gives their fruit."""

from collections.abc import Callable

import numpy as np

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.text import tr
from app.sim.drawing.shading import View
from app.sim.plants.plant import Plant
from app.sim.plants.tree import APPLE, CITRUS

Species = Callable[[Crop, View, np.random.Generator, int, float], Plant]
"""Grows a plant with that many pickable fruit in view. The last number, 0 to 1, widens its range of looks."""

SPECIES: dict[str, Species] = {"citrus": CITRUS, "apple": APPLE}


def label_of(crop: Crop) -> str:
    """The first of the crop's classes that can be grown."""
    for label in crop.classes:
        if label in SPECIES:
            return label
    raise InputError(tr("The simulator cannot grow {crop}. Choose another crop, or a real rig.", crop=crop.name))
