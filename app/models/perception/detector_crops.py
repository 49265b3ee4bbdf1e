"""Which crop a detector can be used for."""

from collections.abc import Iterable, Mapping

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.labels.types import LabelClass
from app.models.perception.detector_info import DetectorInfo
from app.models.text import tr


def fitting_crop(crops: Iterable[Crop], model: str, info: DetectorInfo) -> Crop | None:
    """The first of `crops` that the model finds, with all its joints, set to use it."""
    for crop in crops:
        wanted = {name.casefold() for name in crop.classes}
        found = [kind for kind in info.classes if kind.name.casefold() in wanted]
        if found and all(len(kind.joints) >= len(crop.joints) for kind in found):
            return crop.changed(model=model, classes=tuple(kind.name for kind in found))
    return None


def new_crop(
    crops: Mapping[str, Crop],
    model: str,
    kind: LabelClass,
    size_range_m: tuple[float, float],
    opening_m: float,
) -> Crop:
    """It is taken in the way of the known crop that has as many joints, or else as a round fruit."""
    for known in crops.values():
        if kind.name.casefold() in map(str.casefold, (known.name, *known.classes)):
            raise InputError(
                tr("This model cannot be used for {crop}: its classes or joints differ.", crop=tr(known.name))
            )
    like = next((crop for crop in crops.values() if len(crop.joints) == len(kind.joints)), crops["citrus"])
    usual_m = sum(size_range_m) / 2
    crop = like.changed(
        name=kind.name,
        classes=(kind.name,),
        model=model,
        joints=kind.joints if like.joints else (),
        size_range_m=size_range_m,
        width_m=like.width_m if like.joints else usual_m,
        height_m=usual_m,
        gripper_opening_m=opening_m,
    )
    if size_range_m[0] >= size_range_m[1]:
        raise InputError(tr("The smallest size must be less than the largest."))
    if crop.clearance_m <= 0:
        raise InputError(tr("Fruit of this size does not fit the gripper's opening."))
    return crop
