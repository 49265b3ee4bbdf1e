"""Depth from a rectified pair on the CPU: around each fruit for every frame, and everywhere on request."""

from collections.abc import Callable
from functools import cached_property
from math import ceil

import cv2
import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Image

NEAREST_M = 0.2
FURTHEST_M = 20.0
MAX_BOXES = 16
"""Only the largest are matched, which are the nearest."""
MARGIN = 0.2
"""Of a box's side. What surrounds a fruit tells its skin from a leaf."""
_MATCHED_PX = 40
"""Past the whole frame's scale, a box is halved while it stays this large. Any less smooths a fruit away."""
_WHOLE_WIDTH_PX = 700
_BLOCK_PX = 5


class StereoPair:
    """The Stereo protocol. `right` is not called until the view is needed."""

    def __init__(self, left: Image, right: Callable[[], Array], focal_px: float, baseline_m: float) -> None:
        self._left, self._right = left, right
        self.baseline_m = baseline_m
        self._px_m = focal_px * baseline_m
        self._shrink = ceil(left.shape[1] / _WHOLE_WIDTH_PX)

    @cached_property
    def right(self) -> Array:
        return self._right()

    def depth_around(self, boxes: ArrayLike) -> Array:
        height, width = self._left.shape[:2]
        depth_m = np.full((height, width), np.nan, np.float32)
        corners = np.asarray(boxes, float).reshape(-1, 2, 2)
        sides = corners[:, 1] - corners[:, 0]
        for k in np.argsort(sides.prod(1), kind="stable")[-MAX_BOXES:]:
            shrink = self._shrink * 2 ** int(np.log2(max(sides[k].min() / self._shrink / _MATCHED_PX, 1)))
            margin = MARGIN * sides[k] + _BLOCK_PX // 2 * shrink
            low = (corners[k, 0] - margin).clip(0).astype(int) // shrink * shrink
            high = np.minimum(corners[k, 1] + margin + shrink, (width, height)).astype(int) // shrink * shrink
            if (high - low).min() > _BLOCK_PX * shrink:
                (x1, y1), (x2, y2) = low.tolist(), high.tolist()
                there = depth_m[y1:y2, x1:x2]
                np.copyto(there, self._match(x1, y1, x2, y2, shrink), where=np.isnan(there))
        return depth_m

    def whole_depth(self) -> Array:
        return self._whole_m

    @cached_property
    def _whole_m(self) -> Array:
        height, width = self._left.shape[:2]
        shrink = self._shrink
        depth_m = self._match(0, 0, width - width % shrink, height - height % shrink, shrink)
        return np.pad(depth_m, ((0, height % shrink), (0, width % shrink)), constant_values=np.nan)

    def _match(self, x1: int, y1: int, x2: int, y2: int, shrink: int) -> Array:
        """Semi-global matching over the whole range of depths: a guess from a box's size could mislead."""
        count = 16 * ceil(self._px_m / NEAREST_M / shrink / 16)
        start = max(x1 - count * shrink, 0)
        missing = count - (x1 - start) // shrink
        views = []
        for view in (
            cv2.cvtColor(self._left[y1:y2, start:x2], cv2.COLOR_BGR2GRAY),
            self.right[y1:y2, start:x2],
        ):
            small = cv2.resize(view, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
            views.append(cv2.copyMakeBorder(small, 0, 0, missing, 0, cv2.BORDER_REPLICATE))
        matcher = cv2.StereoSGBM.create(
            numDisparities=count,
            blockSize=_BLOCK_PX,
            P1=8 * _BLOCK_PX**2,
            P2=64 * _BLOCK_PX**2,
            disp12MaxDiff=1,
            preFilterCap=31,
            uniquenessRatio=10,
            speckleWindowSize=30,
            speckleRange=2,
            mode=cv2.STEREO_SGBM_MODE_SGBM_3WAY,
        )
        disparity_px = matcher.compute(*views)[:, count:] * np.float32(shrink / 16)
        # What would lie beyond the right picture's edge was matched against padding.
        seen = (disparity_px > self._px_m / FURTHEST_M) & (disparity_px <= np.arange(x1, x2, shrink))
        depth_m = np.float32(self._px_m) / np.where(seen, disparity_px, np.float32(np.nan))
        return cv2.resize(depth_m, (x2 - x1, y2 - y1), interpolation=cv2.INTER_NEAREST)
