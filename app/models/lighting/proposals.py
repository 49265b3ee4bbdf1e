"""What the detector finds under a colour, and the regions that it proposes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np

from app.models.arrays import Box, Image, Point, Rgb
from app.models.crops import Crop
from app.models.errors import RefusedError
from app.models.lighting.colour import WHITE, rgb_text
from app.models.lighting.patches import Patches, Regions
from app.models.perception.settings import START_CONF
from app.models.perception.types import Detection, Detects
from app.models.text import tr

MOST_FRUIT = 6
_NEAR_SHARE = 0.65  # Smaller fruit than this, against the largest, is too far away to be picked.
_INNER_SHARE, _BUD_SHARE, _LEAF_SHARE = 0.5, 0.05, 0.14
_LEAVES_A_FRUIT = 2
_WIDEST_JOINT = 2

Finder: TypeAlias = Callable[[Image], list[Detection]]
Marking: TypeAlias = Regions | Patches | Finder
"""Where to look: at these places, wherever those patches now are, or as the detector proposes."""


@dataclass(frozen=True, eq=False)
class Sight:
    rgb: Rgb
    bgr: Image
    found: list[Detection]
    recall: tuple[int, int] | None = None
    """Where the truth is known: how many were found, and of how many."""

    @property
    def summary(self) -> str:
        light = tr("White light") if self.rgb == WHITE else rgb_text(self.rgb)
        if self.recall is None:
            return tr("{light}: {found} found", light=light, found=len(self.found))
        hits, present = self.recall
        return tr("{light}: {hits} of {present} found (simulated)", light=light, hits=hits, present=present)


def finder(detector: Detects, crop: Crop) -> Finder:
    """Only what picking would start to follow."""
    return lambda bgr: [
        found
        for found in detector.detect(bgr)
        if crop.counts(found.label, lamplit=True) and found.score >= START_CONF
    ]


def patches_for(bgr: Image, marking: Marking) -> Patches:
    if isinstance(marking, Patches):
        if (reading := marking.read(bgr)).moved:
            raise RefusedError(
                tr("The scene moved after the regions were marked. Mark them again, with the lamp on.")
            )
        return Patches(bgr, reading.regions)
    return Patches(bgr, marking if isinstance(marking, Regions) else propose_regions(bgr, marking(bgr)))


def propose_regions(bgr: Image, detections: Sequence[Detection]) -> Regions:
    """The middles of the nearest fruit and, beside each, the leaves that are most brightly lit."""
    if not detections:
        raise RefusedError(
            tr("No fruit was found. Check that the lamp lights the plant, or draw the regions yourself.")
        )
    largest = sorted(detections, key=lambda found: -found.size_px * found.score)[:MOST_FRUIT]
    near = [found for found in largest if found.size_px >= _NEAR_SHARE * largest[0].size_px]
    fruit = tuple(box for found in near for box in _inner_boxes(found))
    size_px = float(np.median([found.size_px for found in near]))
    side_px = max(3, round(size_px * (_BUD_SHARE if near[0].joints else _LEAF_SHARE)) | 1)
    leafiness = cv2.erode(
        _leafiness(bgr, fruit), np.ones((side_px + 2, side_px + 2), np.uint8), borderValue=(0,)
    )
    for found in detections:
        _around(leafiness, found.box, side_px)[:] = 0
    leaves = []
    for box in [found.box for found in near] * _LEAVES_A_FRUIT:
        reach_px = round(1.2 * size_px)
        _, best, _, (x, y) = cv2.minMaxLoc(_around(leafiness, box, reach_px))
        if best > 0:
            left, top = (max(round(edge - reach_px), 0) for edge in box[:2])
            leaves.append(_square((left + x + 0.5, top + y + 0.5), side_px))
            _around(leafiness, leaves[-1], 2 * side_px)[:] = 0
    if not leaves:
        raise RefusedError(tr("No leaves were found beside the fruit. Draw the leaf region yourself."))
    return Regions(fruit, tuple(leaves))


def _inner_boxes(found: Detection) -> list[Box]:
    if len(found.joints) > _WIDEST_JOINT:  # A bud is thin, and seldom upright.
        swell, widest = np.array(found.joints[_WIDEST_JOINT - 1 : _WIDEST_JOINT + 1])
        side_px = max(4, _BUD_SHARE * found.size_px)
        return [_square(tuple(widest + share * (swell - widest)), side_px) for share in (0, 0.17, 0.34)]
    x1, y1, x2, y2 = found.box
    return [_square(found.aim_px, max(4, _INNER_SHARE * min(x2 - x1, y2 - y1)))]


def _leafiness(bgr: Image, fruit: Sequence[Box]) -> Image:
    """Above 0 where it is less red than the fruit and, if the lamp has any green, green."""
    blue, green, red = cv2.split(cv2.blur(bgr, (3, 3)).astype(np.float32))
    total = blue + green + red
    fruit_red, fruit_green, fruit_total = (
        sum(float(_around(plane, box, 0).sum()) for box in fruit) for plane in (red, green, total)
    )
    leafiness: Image = total * (fruit_red / max(fruit_total, 1)) - red
    if fruit_green > 0.15 * fruit_total:
        leafiness *= green > np.maximum(red, blue)
    return leafiness


def _around(plane: Image, box: Box, margin_px: int) -> Image:
    x1, y1 = (max(round(edge - margin_px), 0) for edge in box[:2])
    x2, y2 = (max(round(edge + margin_px), 0) for edge in box[2:])
    return plane[y1:y2, x1:x2]


def _square(centre: Point, side_px: float) -> Box:
    side = round(side_px)
    left, top = (round(middle - side / 2) for middle in centre)
    return left, top, left + side, top + side
