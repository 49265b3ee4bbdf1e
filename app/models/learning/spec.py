"""What it takes to build a net again. It is saved with the weights."""

from typing import Literal

from pydantic import BaseModel

from app.models.labels.types import LabelClass

Attention = Literal["none", "ca", "se", "simam", "cbam"]
BoxLoss = Literal["ciou", "diou", "eiou", "giou", "siou"]


class NetSpec(BaseModel, frozen=True):
    recipe: str
    classes: tuple[LabelClass, ...]
    attention: Attention = "none"
    box_loss: BoxLoss = "ciou"
    priors: dict[str, list[float]] = {}
    """What the recipe measured on the labels, such as anchors."""
