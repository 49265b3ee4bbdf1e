"""A crop is data: what to look for, how large it is and how it is taken."""

import tomllib
from typing import Literal

from pydantic import Field, PositiveFloat

from app.models.errors import InputError
from app.models.resources import resource
from app.models.settings import Settings
from app.models.text import mark, tr

# The shipped crops and classes, which are data, so that `tr(crop.name)` finds them.
SHIPPED_NAMES = mark("citrus"), mark("apple"), mark("daylily"), mark("bud")


class Crop(Settings):
    name: str
    classes: tuple[str, ...]
    """The detector's labels that count as this crop."""
    look_alikes: tuple[str, ...] = ()
    """Labels that count too by lamplight, in which an orange is as red as an apple."""
    model: str
    """A shipped model's name, or a model file."""
    joints: tuple[str, ...] = ()
    """Names of the ordered joints, from the cut point to the tip; empty for round fruit."""
    grasp: Literal["enclose", "across_axis"] = "enclose"
    size_range_m: tuple[PositiveFloat, PositiveFloat]
    """A target's diameter, or its length if it has joints, must be inside this."""
    width_m: PositiveFloat
    height_m: PositiveFloat
    gripper_opening_m: PositiveFloat = 0.100
    cut_tolerance_m: PositiveFloat | None = None
    """Set where the cut, not the gripper's opening, limits the aim."""
    zoom: float = Field(1, ge=0.5, le=3)
    """How much larger than usual the model sees a frame that guides the arm. It costs time, as its square."""

    def counts(self, label: str, *, lamplit: bool) -> bool:
        return label in self.classes or (lamplit and label in self.look_alikes)

    @property
    def clearance_m(self) -> float:
        """The radius of the indicator circle: how far the aim may be off."""
        return self.cut_tolerance_m or (2 * self.gripper_opening_m - self.width_m - self.height_m) / 4


def shipped_crops() -> dict[str, Crop]:
    tables = tomllib.loads(resource("crops.toml").read_text("utf-8"))
    return {name: Crop(name=name, **table) for name, table in tables.items()}


def shipped_crop(name: str) -> Crop:
    crops = shipped_crops()
    try:
        return crops[name.strip().lower()]
    except KeyError:
        raise InputError(
            tr("There is no crop called {name}. Choose from: {crops}.", name=name, crops=", ".join(crops))
        ) from None
