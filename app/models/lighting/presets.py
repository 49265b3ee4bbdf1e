"""A lamp colour that is worth keeping."""

from dataclasses import dataclass

from app.models.arrays import Rgb

MAX_NAME_LENGTH = 60


@dataclass(frozen=True)
class Preset:
    crop: str
    name: str
    rgb: Rgb
    distance: float
    method: str
    simulated: bool
    """A colour found on the simulator is never offered for a real lamp."""
