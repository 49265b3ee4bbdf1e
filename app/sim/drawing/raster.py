"""A z-buffer rasteriser in array operations. Pixel centres lie at whole coordinates, as in OpenCV."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from app.models.arrays import Array

# A fragment is one integer, nearness above triangle number, so that the largest is the one that shows.
_ID_BITS = 22
_NEARNESS_STEPS = 2.0**22
_FRAGMENTS_A_BATCH = 60_000  # Small enough to stay in the processor's cache.
_QUADS_A_ROW = 128
_HALVES = np.array([[0, 1, 3], [2, 3, 1]])


@dataclass(frozen=True, eq=False)
class Raster:
    quads: Array
    corners_px: Array
    """x and y, of three corners, of two triangles for each quad: (2, 3, triangles)."""
    triangle: Array
    """For each pixel; meaningless where `nearness` is 0."""
    nearness: Array

    def lookup(self) -> tuple[Array, Array]:
        """Where each pixel falls in a table made by `table`, as two maps for `cv2.remap`."""
        x, y = self.corners_px
        number = np.arange(x.shape[1])
        quad, second = number >> 1, (number & 1).astype(np.float32)
        scale = (1 - 2 * second) / _nonzero(_double_areas(x, y))
        height, width = self.triangle.shape
        columns, rows = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
        maps = []
        for per_x, per_y, block in (
            ((y[2] - y[0]) * scale, (x[0] - x[2]) * scale, quad % _QUADS_A_ROW),
            ((y[0] - y[1]) * scale, (x[1] - x[0]) * scale, quad // _QUADS_A_ROW),
        ):
            share = (second - per_x * x[0] - per_y * y[0]).take(self.triangle)
            share += per_x.take(self.triangle) * columns
            share += per_y.take(self.triangle) * rows
            share.clip(0, 1, out=share)
            share += (2 * block).astype(np.float32).take(self.triangle)
            maps.append(share)
        return maps[0], maps[1]

    def table(self, values: Array) -> Array:
        """Values (vertices, 4) as an image with 2x2 pixels for each quad, which `cv2.remap` interpolates."""
        corners = np.zeros((-(-len(self.quads) // _QUADS_A_ROW) * _QUADS_A_ROW, 4), np.intp)
        corners[: len(self.quads)] = self.quads[:, [0, 1, 3, 2]]
        blocks = corners.reshape(-1, _QUADS_A_ROW, 2, 2).swapaxes(1, 2).reshape(-1, 2 * _QUADS_A_ROW)
        return values.astype(np.float32, copy=False).take(blocks, axis=0)

    def flat(self, values: Array) -> Array:
        """For each pixel, the value at the first vertex of its quad."""
        return values.take(self.quads[:, 0]).repeat(2).take(self.triangle)


def sample(image: Array, x: Array, y: Array) -> Array:
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def rasterise(
    pixels: Array, nearness: Array, quads: Array, two_sided: Array, size: tuple[int, int]
) -> Raster | None:
    """Find the nearest quad at each pixel, or None if none is in view.

    `nearness` must vary linearly across the picture, as 1/depth does. A quad is left out if any corner's is
    not positive, or if it is one-sided and faces away.
    """
    width, height = size
    all_x, all_y = pixels.T.astype(np.float32)
    x, y = all_x.take(quads.T), all_y.take(quads.T)
    facing = (x[2] - x[0]) * (y[3] - y[1]) < (x[3] - x[1]) * (y[2] - y[0])
    in_view = (x.max(0) > 0) & (x.min(0) < width) & (y.max(0) > 0) & (y.min(0) < height)
    quads = quads[in_view & (nearness.take(quads.T).min(0) > 0) & (facing | two_sided.take(quads[:, 0]))]
    if not len(quads):
        return None
    corners = np.ascontiguousarray(quads[:, _HALVES].reshape(-1, 3).T)
    x, y = all_x.take(corners), all_y.take(corners)
    fragments = _nearest_fragments(x, y, nearness.astype(np.float32).take(corners), width, height)
    return Raster(
        quads,
        np.stack([x, y]),
        fragments & (1 << _ID_BITS) - 1,
        (fragments >> _ID_BITS).astype(np.float32) / np.float32(_NEARNESS_STEPS),
    )


def _double_areas(x: Array, y: Array) -> Array:
    areas: Array = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])
    return areas


def _nonzero(values: Array) -> Array:
    return np.where(abs(values) < 1e-4, np.float32(1e-4), values)


def _spans(x: Array, y: Array, width: int, height: int) -> tuple[Array, Array, Array, Array]:
    """The triangle, row, first column and length of every run of pixels."""
    order = y.argsort(axis=0)
    (x0, x1, x2), (y0, y1, y2) = np.take_along_axis(x, order, 0), np.take_along_axis(y, order, 0)
    top = np.ceil(y0).clip(0, height)
    counts = (np.ceil(y2).clip(0, height) - top).astype(np.intp)
    triangle = np.arange(len(counts)).repeat(counts)
    row = (np.arange(len(triangle)) - (counts.cumsum() - counts - top).take(triangle)).astype(np.float32)
    long_slope = (x2 - x0) / _nonzero(y2 - y0)
    short_slopes = np.stack([(x1 - x0) / _nonzero(y1 - y0), (x2 - x1) / _nonzero(y2 - y1)], axis=1)
    below_middle = row - y1.take(triangle)
    long_x = (x0 + (y1 - y0) * long_slope).take(triangle) + below_middle * long_slope.take(triangle)
    short_x = x1.take(triangle) + below_middle * short_slopes.take(2 * triangle + (below_middle > 0))
    # A hair's overlap, so that rounding opens no crack between neighbours.
    left = np.ceil(np.minimum(long_x, short_x) - 0.002).clip(0, width)
    lengths = (np.ceil(np.maximum(long_x, short_x) + 0.002).clip(0, width) - left).astype(np.intp)
    kept = np.flatnonzero(lengths > 0)
    return triangle.take(kept), row.take(kept), left.take(kept), lengths.take(kept)


def _nearest_fragments(x: Array, y: Array, nearness: Array, width: int, height: int) -> Array:
    triangle, row, left, lengths = _spans(x, y, width, height)
    areas = _nonzero(_double_areas(x, y))
    per_x = (_double_areas(nearness, y) / areas).take(triangle)
    per_y = (_double_areas(x, nearness) / areas).take(triangle)
    first = nearness[0].take(triangle) + per_x * (left - x[0].take(triangle))
    first += per_y * (row - y[0].take(triangle))
    first.clip(nearness.min(0).take(triangle), nearness.max(0).take(triangle), out=first)

    ends = lengths.cumsum()
    starts = ends - lengths
    step = (per_x * _NEARNESS_STEPS).astype(np.int64) << _ID_BITS
    base = ((first * _NEARNESS_STEPS).astype(np.int64) << _ID_BITS | triangle) - starts * step
    place = row.astype(np.intp) * width + left.astype(np.intp) - starts
    nearest = np.zeros(height * width, np.int64)
    batches = np.searchsorted(starts, np.arange(0, lengths.sum(), _FRAGMENTS_A_BATCH))
    for begin, end in pairwise(np.unique([*batches, len(starts)])):
        counts, running = lengths[begin:end], np.arange(starts[begin], ends[end - 1])
        fragments = step[begin:end].repeat(counts) * running + base[begin:end].repeat(counts)
        np.maximum.at(nearest, place[begin:end].repeat(counts) + running, fragments)
    return nearest.reshape(height, width)
