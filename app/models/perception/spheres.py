"""A round fruit's centre and diameter, from its box and the depth of its own skin.

Each side of the box spans a plane with the lens, and the fruit touches all four. That holds at the edge of a
wide lens too, where a ball is drawn as an ellipse. A side that a leaf or the picture's border has cut off is
hardly trusted, and the curve of the skin takes its place. All the fruit in a frame is solved at once.
"""

from collections.abc import Sequence

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.frames import Frame, Intrinsics
from app.models.perception.types import Detection, Sighting

MIN_OWN_SHARE = 0.2
"""Of the outline, at least this much must have depth on the skin."""
MIN_SIDE_PX = 6
# Lengths below are in radii of the fruit.
SKIN_BAND = 0.35
SKIN_ERROR = 0.16
SIDE_ERROR = 0.04
CUT_SIDE_ERROR = 0.5
INDEPENDENT_SAMPLES = 30
"""Depth errors are shared between neighbours, so more samples than this add no certainty."""
_CANDIDATES = 10


def _pattern() -> tuple[Array, int]:
    """Where depth is read, in half-widths of the box: a sunflower inside, then a row beyond each side."""
    count = 72
    turn = np.arange(count) * np.pi * (3 - np.sqrt(5))
    inside = 0.9 * np.sqrt((np.arange(count) + 0.5) / count) * np.array([np.cos(turn), np.sin(turn)])
    along, out = np.linspace(-0.6, 0.6, 5), np.full(5, 1.18)
    return np.concatenate([inside, [-out, along], [along, -out], [out, along], [along, out]], axis=1), count


_PATTERN, _INSIDE = _pattern()
_INWARD = np.array([1.0, 1.0, -1.0, -1.0])


def measure_spheres(frame: Frame, detections: Sequence[Detection], crop: Crop) -> list[Sighting]:
    """Sightings in the camera's frame; one with too little depth of its own has no centre."""
    assert frame.depth_m is not None and frame.intrinsics is not None
    boxes = np.array([detection.box for detection in detections], float)
    with np.errstate(all="ignore"):
        spheres, found = _fit(frame.depth_m, frame.intrinsics, boxes)
    return [
        Sighting(detection, frame.time_s, sphere[:3], 2 * float(sphere[3]))
        if ok
        else Sighting(detection, frame.time_s)
        for detection, sphere, ok in zip(detections, spheres, found.tolist(), strict=True)
    ]


def _fit(depth_m: Array, lens: Intrinsics, boxes: Array) -> tuple[Array, Array]:
    """Rows of x, y, z and radius, and which of them can be believed."""
    slopes = (boxes - 0.5 - (lens.cx, lens.cy, lens.cx, lens.cy)) / (lens.fx, lens.fy, lens.fx, lens.fy)
    angles = np.arctan(slopes)
    axis = np.ones((len(boxes), 3))
    axis[:, :2] = np.tan((angles[:, :2] + angles[:, 2:]) / 2)
    axis /= np.sqrt((axis * axis).sum(1, keepdims=True))
    sides = np.zeros((len(boxes), 4, 4))  # Times a sphere, each row gives its gap from one side's plane.
    sides[:, (0, 1, 2, 3), (0, 1, 0, 1)] = np.cos(angles) * _INWARD
    sides[:, :, 2] = -np.sin(angles) * _INWARD
    sides[:, :, 3] = -1
    half_extents = (sides[:, :2, :3] @ axis[:, :, None])[..., 0]
    radius = half_extents.max(1, keepdims=True)  # Per metre of distance; hiding only ever shrinks a box.

    points = _sample(depth_m, lens, boxes)
    along = (axis[:, None] @ points)[:, 0]
    distance, own = _own_skin(points, along, radius)
    found = (own.sum(1) >= MIN_OWN_SHARE * _INSIDE) & ((boxes[:, 2:] - boxes[:, :2]).min(1) >= MIN_SIDE_PX)
    radius_m = radius * distance

    height, width = depth_m.shape
    at_border = (boxes - (0, 0, width, height)) * _INWARD < 2
    covered = (along[:, _INSIDE:] < distance - 0.5 * radius_m).reshape(-1, 4, 5).sum(2) / 4
    # A side can only have been cut if the box is shorter that way than the other.
    short = np.tile((1 - half_extents / radius) / 0.15, 2).clip(0.25, 1)
    cut = np.maximum(at_border, (covered.clip(0, 1) * short) ** 2)
    side_weights = 1 / (SIDE_ERROR + CUT_SIDE_ERROR * cut) ** 2

    spheres = np.concatenate([axis * distance, radius_m], axis=1)
    spheres[~found] = 0, 0, 1, 1
    sides[~found] = np.eye(4)
    side_weights[~found] = 1
    skin = np.where(own[:, None], points[..., :_INSIDE], 0.0)
    spheres = _refine(spheres, sides, side_weights, skin, own & found[:, None])
    change = spheres[:, 3] / radius_m[:, 0]
    return spheres, found & (change > 0.6) & (change < 1.6)


def _sample(depth_m: Array, lens: Intrinsics, boxes: Array) -> Array:
    """Points (fruit, 3, sample) in the camera's frame; NaN where there is no depth."""
    middle, half = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]) / 2
    pixels = np.floor(middle[..., None] + half[..., None] * _PATTERN).astype(np.intp)
    columns, rows = pixels[:, 0], pixels[:, 1]
    height, width = depth_m.shape
    z = depth_m[rows % height, columns % width]
    usable = (z > 0) & (z < np.inf) & (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    points = np.empty((len(boxes), 3, _PATTERN.shape[1]))
    points[:, 2] = np.where(usable, z, np.nan)
    points[:, 0] = (columns - lens.cx) / lens.fx * points[:, 2]
    points[:, 1] = (rows - lens.cy) / lens.fy * points[:, 2]
    return points


def _own_skin(points: Array, along: Array, radius: Array) -> tuple[Array, Array]:
    """The distance to the fruit's centre, and which of the inner samples lie on it.

    Every sample votes for the distance that would put it on the skin. A leaf in front and the gap behind
    vote too, but both carry on beyond the box, and only a leaf has things farther off inside the outline.
    """
    off_axis = ((points * points).sum(1) / along**2 - 1) / radius**2
    off_axis[:, _INSIDE:] = 0.4
    votes = (along / (1 - radius * np.sqrt((1 - off_axis).clip(0)))).astype(np.float32)
    ordered = np.sort(votes[:, :_INSIDE], axis=1)
    valid = np.isfinite(ordered).sum(1, keepdims=True)
    fruit = np.arange(len(votes))[:, None]
    candidates = ordered[fruit, (valid * (np.arange(_CANDIDATES) + 0.5) / _CANDIDATES).astype(np.intp)]
    misses = (votes[:, None] / candidates[..., None] - 1) / (radius[..., None] * SKIN_BAND).astype(np.float32)
    near = np.abs(misses) < 1
    support = near @ np.where(np.arange(votes.shape[1]) < _INSIDE, 1, -1.3 * _INSIDE / 20).astype(np.float32)
    scores = support - 0.5 * (misses[..., :_INSIDE] > 3).sum(2)
    best = scores.argmax(1)[:, None]
    stands_out = support[fruit, best] >= 0.5 * MIN_OWN_SHARE * _INSIDE
    own = (np.abs(misses[fruit, best, :_INSIDE][:, 0]) < 1.5) & stands_out
    distance = np.where(own, votes[:, :_INSIDE], 0).sum(1, keepdims=True) / own.sum(1, keepdims=True)
    return distance, own


def _refine(spheres: Array, sides: Array, side_weights: Array, skin: Array, own: Array) -> Array:
    """Robust least squares over the four planes and the skin."""
    weighted_sides = sides.transpose(0, 2, 1) * side_weights[:, None]
    side_normal = weighted_sides @ sides + 1e-6 * np.eye(4)
    slopes = np.full((len(spheres), 4, _INSIDE), -1.0)
    tolerance_m = SKIN_ERROR * spheres[:, 3:]
    for leniency in (2.0, 1.0, 0.7):
        offsets = spheres[:, :3, None] - skin
        reach = np.sqrt((offsets * offsets).sum(1))
        slopes[:, :3] = offsets / reach[:, None]
        gaps = reach - spheres[:, 3:]
        weights = own / (1 + (gaps / (leniency * tolerance_m)) ** 2) ** 2
        weighted = slopes * (weights * (INDEPENDENT_SAMPLES / _INSIDE / SKIN_ERROR**2))[:, None]
        normal = side_normal + weighted @ slopes.transpose(0, 2, 1)
        gradient = side_normal @ spheres[..., None] + weighted @ gaps[..., None]
        spheres = spheres - np.linalg.solve(normal, gradient)[..., 0]
    return spheres
