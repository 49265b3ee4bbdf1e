"""Scenes in which no search could mean anything."""

from collections.abc import Sequence

from app.models.arrays import Rgb
from app.models.errors import RefusedError
from app.models.lighting.colour import OFF, rgb_text
from app.models.lighting.patches import CLIPPED_LEVEL, FRUIT, LEAF, Reading
from app.models.text import tr

DROWNED_SHARE = 0.75
"""After the camera's gamma, this is ambient light about as strong as the lamp's."""
_UNCHANGED_LEVELS, _UNCHANGED_SHARE = 1.5, 0.015


def check_light(dim: Reading, bright: Reading) -> None:
    """Raises RefusedError unless the lamp, turned up from `dim` to `bright`, clearly lights both regions."""
    if dim.levels[FRUIT].max() > CLIPPED_LEVEL:
        raise RefusedError(
            tr("The fruit region is clipped even in the dimmest photograph. Move it off the glare.")
        )
    if dim.levels[LEAF].max() > CLIPPED_LEVEL:
        raise RefusedError(
            tr("The leaf region is clipped even in the dimmest photograph. Move it off the glare.")
        )
    low, high = (reading.levels[[FRUIT, LEAF]].mean(axis=1) for reading in (dim, bright))
    unchanged = high - low < _UNCHANGED_LEVELS + _UNCHANGED_SHARE * high
    if unchanged.all():
        raise RefusedError(
            tr("The picture does not change with the lamp. The lamp does not answer, or daylight drowns it.")
        )
    if low.sum() > DROWNED_SHARE * high.sum():
        raise RefusedError(tr("Daylight drowns the lamp. Wait until it is darker, or move the lamp closer."))
    if unchanged[FRUIT]:
        raise RefusedError(tr("The fruit region is empty: the lamp lights nothing there. Draw it again."))
    if unchanged[LEAF]:
        raise RefusedError(tr("The leaf region is empty: the lamp lights nothing there. Draw it again."))


def check_still(rgb: Rgb, reading: Reading) -> None:
    """With the lamp off, light comes from elsewhere and casts other shadows: nothing can be told."""
    if reading.moved and rgb != OFF:
        raise RefusedError(
            tr(
                "The scene moved before the photograph under {rgb}. Fix the camera; let the plant settle.",
                rgb=rgb_text(rgb),
            )
        )


def no_colour_allowed(readings: Sequence[Reading]) -> RefusedError:
    if any(reading.clipped for reading in readings):
        return RefusedError(
            tr("The fruit region is clipped under every colour that is bright enough. Move it off the glare.")
        )
    return RefusedError(
        tr("The fruit is too dark under every colour. Move the lamp closer, or mark nearer fruit.")
    )
