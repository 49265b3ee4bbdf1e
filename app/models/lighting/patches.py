"""Fruit and leaf regions, followed from one photograph to the next, and the colours in them."""

from dataclasses import dataclass
from math import ceil, floor
from statistics import median

import cv2
import numpy as np

from app.models.arrays import Array, Box, Image
from app.models.errors import RefusedError
from app.models.lighting.colour import colour_distance
from app.models.text import tr

FRUIT, LEAF, PEAK = range(3)
"""The rows of a reading's `levels`."""
CLIPPED_LEVEL = 250
PEAK_SHARE = 0.95
DARK_LEVEL = 80
_JITTER_LEVELS = 4
MIN_SIDE_PX = 3
_REACH_SHARE = 0.018  # Of the picture's width: gusts move a fruit less than this, and a knock more.
_NO_MATCH, _GOOD_MATCH = 0.25, 0.45
_LIT_LEVEL = 38

Corners = tuple[int, int, int, int]


@dataclass(frozen=True)
class Regions:
    fruit: tuple[Box, ...] = ()
    leaf: tuple[Box, ...] = ()


@dataclass(frozen=True, eq=False)
class Reading:
    levels: Array
    """(3, RGB): the fruit's mean, the leaves' mean, and the level that 95% of the fruit is under."""
    regions: Regions
    """Where they were in this photograph."""
    moved: bool = False

    @property
    def distance(self) -> float:
        return float(distance_of(self.levels))

    @property
    def clipped(self) -> bool:
        return bool(self.levels[PEAK].max() > CLIPPED_LEVEL)

    @property
    def dark(self) -> bool:
        return bool(self.levels[FRUIT].max() < DARK_LEVEL)

    @property
    def allowed(self) -> bool:
        return not (self.clipped or self.dark)

    @property
    def borderline(self) -> bool:
        """Past the limit of clipping, but by no more than a gust can cause."""
        return self.clipped and bool(self.levels[PEAK].max() < CLIPPED_LEVEL + _JITTER_LEVELS)

    @property
    def merit(self) -> float:
        return float(merit_of(self.levels))


def distance_of(levels: Array) -> Array:
    return colour_distance(levels[..., FRUIT, :], levels[..., LEAF, :])


def merit_of(levels: Array, margin: float = 0.0) -> Array:
    """What every search maximises: the distance, or outside the limits a number below 0 that points back."""
    brightest = np.maximum(np.maximum(levels[..., 0], levels[..., 1]), levels[..., 2])
    fruit = brightest[..., FRUIT]
    merit = np.where(fruit < DARK_LEVEL + margin, fruit - 256, distance_of(levels))
    return np.where(brightest[..., PEAK] > CLIPPED_LEVEL - margin, -fruit, merit)


def levels_of(fruit_rgb: Array, leaf_rgb: Array) -> Array:
    """From pixels (N, 3), uint8."""
    shares = (np.bincount(channel, minlength=256).cumsum() / len(channel) for channel in fruit_rgb.T)
    peak = [np.interp(PEAK_SHARE, [0, *share], np.arange(257) - 0.5) for share in shares]
    return np.array([fruit_rgb.mean(axis=0), leaf_rgb.mean(axis=0), peak]).clip(0, 255)


class Patches:
    """The regions as they look in one photograph. Raises RefusedError if either kind is empty."""

    def __init__(self, bgr: Image, regions: Regions) -> None:
        self._shape = bgr.shape
        self._reach_px = ceil(_REACH_SHARE * bgr.shape[1])
        # An outline that runs straight matches all along itself: the least move wins.
        steps = np.linspace(-1, 1, 2 * self._reach_px + 1, dtype=np.float32) ** 2
        self._reluctance = 0.4 * (steps + steps[:, None])
        self._fruit, self._leaf = (
            [corners for box in boxes if (corners := _inside(box, bgr))]
            for boxes in (regions.fruit, regions.leaf)
        )
        if not self._fruit:
            raise RefusedError(tr("The fruit region is empty. Draw a box inside a fruit."))
        if not self._leaf:
            raise RefusedError(tr("The leaf region is empty. Draw a box on leaves beside the fruit."))
        self._looks = {box: _edges(_cut(bgr, box, _surround_px(box))) for box in (*self._fruit, *self._leaf)}

    def read(self, bgr: Image) -> Reading:
        """A region that cannot be found again is read where it was."""
        if bgr.shape != self._shape:
            raise RefusedError(tr("The picture has changed its size. Mark the regions again."))
        kinds, moved = [], False
        for boxes in (self._fruit, self._leaf):
            places, matches = zip(*(self._follow(bgr, box) for box in boxes), strict=True)
            kinds.append(places)
            # One leaf has usually just uncovered another, but one fruit that has gone spoils the mean.
            moved |= median(matches) < _GOOD_MATCH or (boxes is self._fruit and min(matches) < _NO_MATCH)
        pixels = (np.vstack([_cut(bgr, box, 0).reshape(-1, 3) for box in boxes])[:, ::-1] for boxes in kinds)
        return Reading(levels_of(*pixels), Regions(*kinds), moved)

    def _follow(self, bgr: Image, box: Corners) -> tuple[Corners, float]:
        """Where it is, and how well it matches there: by edges, which stay when light turns to dark."""
        reach_px = self._reach_px
        around = _cut(bgr, box, _surround_px(box) + reach_px)
        matches = cv2.matchTemplate(_edges(around), self._looks[box], cv2.TM_CCOEFF_NORMED)
        x, y = cv2.minMaxLoc(matches - self._reluctance)[3]
        right, down = x - reach_px, y - reach_px
        match = float(matches[y, x]) if max(abs(right), abs(down)) < reach_px else 0.0
        if match >= _GOOD_MATCH:
            return (box[0] + right, box[1] + down, box[2] + right, box[3] + down), match
        too_dark_to_tell = max(cv2.mean(around)) < _LIT_LEVEL
        return box, _GOOD_MATCH if too_dark_to_tell else match


def _inside(box: Box, bgr: Image) -> Corners | None:
    height, width = bgr.shape[:2]
    x1, y1, x2, y2 = (
        max(ceil(box[0]), 0),
        max(ceil(box[1]), 0),
        min(floor(box[2]), width),
        min(floor(box[3]), height),
    )
    return (x1, y1, x2, y2) if min(x2 - x1, y2 - y1) >= MIN_SIDE_PX else None


def _surround_px(box: Corners) -> int:
    """Enough to take in the outline of the fruit that the box lies in."""
    return min(max(16, (box[2] - box[0] + box[3] - box[1]) // 4 + 5), 60)


def _cut(bgr: Image, box: Corners, margin_px: int) -> Image:
    """Past the picture's edge, the last pixel is repeated."""
    x1, y1, x2, y2 = box
    size = (x2 - x1 + 2 * margin_px, y2 - y1 + 2 * margin_px)
    return cv2.getRectSubPix(bgr, size, ((x1 + x2 - 1) / 2, (y1 + y2 - 1) / 2))


def _edges(bgr: Image) -> Array:
    brightness = cv2.GaussianBlur(cv2.transform(bgr.astype(np.float32), np.ones((1, 3))), (0, 0), 1.2)
    logged = cv2.log(brightness + 20)
    return cv2.sqrt(cv2.magnitude(cv2.Sobel(logged, -1, 1, 0), cv2.Sobel(logged, -1, 0, 1)))
