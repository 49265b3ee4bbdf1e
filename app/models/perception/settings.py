"""The choices on the Pick page."""

from pathlib import Path
from typing import Literal, Self

from pydantic import PositiveFloat, PositiveInt, model_validator

from app.models.settings import Settings
from app.models.text import tr

TrackerName = Literal["sway", "deepsort"]
RestMethod = Literal["predict", "midpoint"]

DETECT_CONF = 0.15
"""Run the detector at this: a weak box can carry a track past a leaf, though it never starts one."""
START_CONF = 0.35
CONFIRM_COUNT = 3
"""A track is believed once it has been matched in this many frames."""


class PerceptionSettings(Settings):
    tracker: TrackerName = "sway"
    appearance_model: Path | None = None
    """DeepSORT's, from the recipe `reid`; by default, the shipped one."""
    rest_method: RestMethod = "predict"
    depth_range_m: tuple[PositiveFloat, PositiveFloat] = (0.2, 1.0)
    """The working distance, along the camera's axis. Fruit outside it is never a target."""
    cap: PositiveInt | None = None
    """Track at most this many fruit, and none outside the working distance."""

    @model_validator(mode="after")
    def _near_before_far(self) -> Self:
        if self.depth_range_m[0] >= self.depth_range_m[1]:
            raise ValueError(tr("The near limit must be less than the far limit."))
        return self


PAPER = PerceptionSettings(tracker="deepsort", rest_method="midpoint", depth_range_m=(0.3, 0.6), cap=3)
