"""The `sway` tracker: fruit as oscillators in the arm's base frame, so that the camera may move.

A box with no depth is still a ray, and its size gives a rough distance along it, so the one method also
serves holes in the depth, plain video and files of boxes.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.frames import Frame, Intrinsics
from app.models.perception.oscillators import OscillatorBank
from app.models.perception.settings import CONFIRM_COUNT, START_CONF
from app.models.perception.types import Sighting

MEMORY_S = 3.0
CENTRE_ERROR = 0.045
"""Across the line of sight, in diameters."""
DEPTH_ERROR = 0.012
"""As a share of the distance."""
SIZE_ERROR = 0.1
# Costs are negative log-likelihoods. A match must cost less than calling the sighting a new fruit.
NEW_FRUIT_COST = 7.0
WEAK_BOX_COST = 2.0
UNCONFIRMED_COST = 2.0
HIDDEN_COST = 1.0
MAX_JUMP = 3.0
"""In diameters."""

_ROW = np.dtype(
    [("id", int), ("count", int), ("misses", int), ("seen_s", float), ("size_m", float), ("metric", bool)]
)


class _Rays:
    """One frame's sightings, as seen from the lens."""

    def __init__(self, frame: Frame, sightings: Sequence[Sighting]) -> None:
        height, width = frame.bgr.shape[:2]
        focal_px = max(width, height) or 5000  # Without a lens, any plausible one keeps pixels apart.
        lens = frame.intrinsics or Intrinsics(focal_px, focal_px, width / 2, height / 2)
        pose = np.eye(4) if frame.base_T_camera is None else frame.base_T_camera
        self.origin_m = pose[:3, 3]
        detections = [sighting.detection for sighting in sightings]
        boxes = np.array([detection.box for detection in detections], float).reshape(-1, 4)
        aims_px = (boxes[:, :2] + boxes[:, 2:]) / 2
        for row, detection in enumerate(detections):
            if detection.joints:
                aims_px[row] = detection.joints[0]
        slopes = lens.lift(aims_px - 0.5, 1.0)
        stretch = np.sqrt((slopes * slopes).sum(1, keepdims=True))
        extents = (boxes[:, 2:] - boxes[:, :2]) / (lens.fx, lens.fy) / np.hypot(1, slopes[:, :2]) / stretch
        self.apparent = extents.max(1).clip(1e-6)
        """Size for each metre of distance."""
        self.strong = np.array([detection.score >= START_CONF for detection in detections], bool)
        self.measured = np.array([sighting.centre_m is not None for sighting in sightings], bool)
        offsets = slopes @ pose[:3, :3].T
        if self.measured.any():
            centres_m = [sighting.centre_m for sighting in sightings if sighting.centre_m is not None]
            offsets[self.measured] = np.array(centres_m) - self.origin_m
        self.distance_m = np.sqrt((offsets * offsets).sum(1))
        """Only where measured."""
        self.directions = offsets / self.distance_m[:, None]


class SwayTracker:
    def __init__(self, crop: Crop) -> None:
        self._usual_size_m = max(crop.width_m, crop.height_m)
        self._overlap = 0.5 * min(crop.width_m, crop.height_m) / self._usual_size_m
        self._rows = np.empty(0, _ROW)
        self._bank = OscillatorBank()
        self._time_s = -np.inf
        self._next_id = 1

    @property
    def ids(self) -> list[int]:
        return list(self._rows["id"].tolist())

    def update(self, frame: Frame, sightings: Sequence[Sighting]) -> list[int | None]:
        self._forget(frame.time_s)
        step_s, self._time_s = min(frame.time_s - self._time_s, MEMORY_S), frame.time_s
        expected_m, variances_m2 = self._bank.predict(step_s)
        self._rows["misses"] += 1
        if not sightings:
            return []
        rays = _Rays(frame, sightings)
        offsets_m = expected_m - rays.origin_m
        along_m = offsets_m @ rays.directions.T
        across_m2 = ((offsets_m * offsets_m).sum(1, keepdims=True) - along_m**2).clip(0)
        costs = self._costs(rays, along_m, across_m2, variances_m2)
        rows, columns = linear_sum_assignment(np.minimum(costs, NEW_FRUIT_COST))
        good = costs[rows, columns] < NEW_FRUIT_COST
        rows, columns = rows[good], columns[good]
        self._correct(rays, rows, columns, along_m[rows, columns], variances_m2[rows, 1])

        ids = np.zeros(len(sightings), int)
        ids[columns] = self._rows["id"][rows]
        for column in np.flatnonzero(rays.strong & (ids == 0)).tolist():
            if not self._is_echo(rays, column, np.flatnonzero(ids)):
                ids[column] = self._start(rays, column)
        return [track_id or None for track_id in ids.tolist()]

    def _forget(self, now_s: float) -> None:
        rows = self._rows
        kept = (now_s - rows["seen_s"] <= MEMORY_S) & (
            (rows["count"] >= CONFIRM_COUNT) | (rows["misses"] < 3)
        )
        if not kept.all():
            self._rows = rows[kept]
            self._bank.keep(kept)

    def _costs(self, rays: _Rays, along_m: Array, across_m2: Array, variances_m2: Array) -> Array:
        """Tracks by sightings. Every term has heavy tails: a knock, a leaf or a bad depth is no rarity."""
        rows = self._rows
        size_m = rows["size_m"][:, None]
        ahead_m = along_m.clip(1e-3)
        spread_m2 = variances_m2[:, :1] + (CENTRE_ERROR * size_m) ** 2
        costs: Array = 2.5 * np.log1p(across_m2 / (3 * spread_m2)) + np.log(2 * np.pi * spread_m2 / size_m**2)
        costs += 1.5 * np.log1p((np.log(rays.apparent * ahead_m / size_m) / (2 * SIZE_ERROR)) ** 2)
        depth_m2 = variances_m2[:, 1:] + (DEPTH_ERROR * rays.distance_m) ** 2
        depth = 2 * np.log1p((along_m - rays.distance_m) ** 2 / (3 * depth_m2)) + np.log(depth_m2 / 0.01) / 2
        costs += np.minimum(depth, 4.0) * (rows["metric"][:, None] & rays.measured)
        doubt = HIDDEN_COST * ((rows["misses"] > 1) + self._time_s - rows["seen_s"])
        costs += (doubt + UNCONFIRMED_COST * (rows["count"] < CONFIRM_COUNT))[:, None]
        costs += WEAK_BOX_COST * ~rays.strong
        costs[(across_m2 > (MAX_JUMP * size_m) ** 2) | (along_m <= 0)] = NEW_FRUIT_COST
        return costs

    def _correct(self, rays: _Rays, rows: Array, columns: Array, along_m: Array, along_m2: Array) -> None:
        tracks = self._rows[rows]
        measured, apparent = rays.measured[columns], rays.apparent[columns]
        distance_m = np.where(measured, rays.distance_m[columns], tracks["size_m"] / apparent)
        # A young track's depth may have been a leaf's, so it gives way at once.
        doubtful = (tracks["count"] < CONFIRM_COUNT) & (np.abs(distance_m - along_m) > tracks["size_m"])
        for k in np.flatnonzero(measured & (~tracks["metric"] | doubtful)):
            self._bank.rescale(rows[k], rays.origin_m, distance_m[k] / along_m[k])
            tracks["size_m"][k], along_m[k] = apparent[k] * distance_m[k], distance_m[k]
        tracks["metric"] |= measured
        size_miss_m = apparent * along_m - tracks["size_m"]
        guess_error = np.where(tracks["metric"], 5 * SIZE_ERROR, SIZE_ERROR)
        depth_m2 = (np.where(measured, DEPTH_ERROR, guess_error) * along_m) ** 2
        depth_m2 = np.maximum(depth_m2, (distance_m - along_m) ** 2 / 4 - along_m2)
        centre_m2 = (CENTRE_ERROR * tracks["size_m"]) ** 2 + (size_miss_m / 2) ** 2
        directions = rays.directions[columns]
        points_m = rays.origin_m + directions * distance_m[:, None]
        self._bank.update(rows, points_m, directions, np.stack([centre_m2, depth_m2], axis=1))
        tracks["count"] += 1
        tracks["size_m"] += size_miss_m * measured * np.maximum(1 / tracks["count"], 0.05)
        tracks["misses"], tracks["seen_s"] = 0, self._time_s
        self._rows[rows] = tracks

    def _is_echo(self, rays: _Rays, column: int, taken: Array) -> bool:
        """Whether this is a second box on a fruit that has one already: two solids cannot overlap."""
        angles = np.arccos((rays.directions[taken] @ rays.directions[column]).clip(-1, 1))
        size = np.maximum(rays.apparent[taken], rays.apparent[column])
        gap = np.abs(rays.distance_m[taken] / rays.distance_m[column] - 1)
        both = rays.measured[taken] & rays.measured[column]
        return bool(np.where(both, np.hypot(angles, gap) < self._overlap * size, angles < 0.1 * size).any())

    def _start(self, rays: _Rays, column: int) -> int:
        measured, apparent = rays.measured[column], rays.apparent[column]
        distance_m = rays.distance_m[column] if measured else self._usual_size_m / apparent
        size_m = apparent * distance_m
        errors_m = CENTRE_ERROR * size_m, (DEPTH_ERROR if measured else SIZE_ERROR) * distance_m
        self._bank.add(rays.origin_m + rays.directions[[column]] * distance_m, np.square([errors_m]))
        row = np.array([(self._next_id, 1, 0, self._time_s, size_m, measured)], _ROW)
        self._rows = np.concatenate([self._rows, row])
        self._next_id += 1
        return self._next_id - 1
