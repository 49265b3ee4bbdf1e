"""DeepSORT: a constant-velocity Kalman filter on boxes, a matching cascade on appearance, then overlap.

As published, it counts in frames and works in pixels, so it knows nothing of time, depth or a moving camera.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from app.models.arrays import Array
from app.models.frames import Frame
from app.models.geometry import box_iou
from app.models.perception.appearance import Appearance
from app.models.perception.settings import CONFIRM_COUNT, START_CONF
from app.models.perception.types import Sighting

MAX_AGE = 70
GALLERY = 100
GATE = 9.4877
"""The 95% point of chi-squared with four degrees of freedom."""
MAX_OVERLAP_COST = 0.7

_POSITION_ERROR, _SPEED_ERROR = 1 / 20, 1 / 160
_STEP = np.eye(8) + np.eye(8, k=4)


def _variances(height: float, share: float, aspect_error: float) -> Array:
    return np.square([share * height, share * height, aspect_error, share * height])


@dataclass(eq=False)
class _Track:
    """The state is the box's centre, aspect ratio and height, and their rates."""

    id: int
    mean: Array
    covariance: Array
    gallery: Array
    hits: int = 1
    age: int = 0
    """Frames since it was last matched."""

    @property
    def confirmed(self) -> bool:
        return self.hits >= CONFIRM_COUNT

    @property
    def box(self) -> Array:
        half = np.array([self.mean[2], 1]) * self.mean[3] / 2
        return np.concatenate([self.mean[:2] - half, self.mean[:2] + half])

    def predict(self) -> None:
        height = self.mean[3]
        noise = [*_variances(height, _POSITION_ERROR, 1e-2), *_variances(height, _SPEED_ERROR, 1e-5)]
        self.mean, self.covariance = _STEP @ self.mean, _STEP @ self.covariance @ _STEP.T + np.diag(noise)
        self.age += 1

    def distances(self, shapes: Array) -> Array:
        """Squared Mahalanobis distances."""
        misses = shapes - self.mean[:4]
        squares: Array = (misses @ self._precision() * misses).sum(1)
        return squares

    def correct(self, shape: Array, look: Array) -> None:
        gain = self.covariance[:, :4] @ self._precision()
        self.mean = self.mean + gain @ (shape - self.mean[:4])
        self.covariance = self.covariance - gain @ self.covariance[:4]
        self.gallery = np.concatenate([self.gallery[1 - GALLERY :], look[None]])
        self.hits, self.age = self.hits + 1, 0

    def _precision(self) -> Array:
        return np.linalg.inv(
            self.covariance[:4, :4] + np.diag(_variances(self.mean[3], _POSITION_ERROR, 0.1))
        )


class DeepSort:
    """Without `appearance`, as for a file of boxes, the cascade ranks by the filter's distance alone."""

    def __init__(self, appearance: Appearance | None) -> None:
        self._appearance = appearance
        self._tracks: list[_Track] = []
        self._next_id = 1

    @property
    def ids(self) -> list[int]:
        return [track.id for track in self._tracks]

    def update(self, frame: Frame, sightings: Sequence[Sighting]) -> list[int | None]:
        for track in self._tracks:
            track.predict()
        strong = [k for k, sighting in enumerate(sightings) if sighting.detection.score >= START_CONF]
        boxes = np.array([sightings[k].detection.box for k in strong], float).reshape(-1, 4)
        sides = boxes[:, 2:] - boxes[:, :2]
        shapes = np.column_stack([boxes[:, :2] + sides / 2, sides[:, 0] / sides[:, 1], sides[:, 1]])
        looks = self._appearance.describe(frame.bgr, boxes) if self._appearance else np.empty((len(boxes), 0))

        matches: dict[int, _Track] = {}
        confirmed = [track for track in self._tracks if track.confirmed]
        for age in sorted({track.age for track in confirmed}):
            level = [track for track in confirmed if track.age == age]
            _assign(level, np.array([self._costs(track, shapes, looks) for track in level]), matches)
        recent = [track for track in self._tracks if track.age == 1 and track not in matches.values()]
        _assign(recent, (1 - box_iou([track.box for track in recent], boxes)) / MAX_OVERLAP_COST, matches)

        ids: list[int | None] = [None] * len(sightings)
        for column, k in enumerate(strong):
            if column in matches:
                matches[column].correct(shapes[column], looks[column])
            else:
                matches[column] = self._start(shapes[column], looks[column])
            ids[k] = matches[column].id
        self._tracks = [track for track in self._tracks if track.age <= MAX_AGE * track.confirmed]
        return ids

    def _costs(self, track: _Track, shapes: Array, looks: Array) -> Array:
        """Over 1 where either gate refuses."""
        motion = track.distances(shapes) / GATE
        if self._appearance is None:
            return motion
        return np.where(motion > 1, motion, (1 - track.gallery @ looks.T).min(0) / self._appearance.gate)

    def _start(self, shape: Array, look: Array) -> _Track:
        height = shape[3]
        spread = [
            *_variances(height, 2 * _POSITION_ERROR, 1e-2),
            *_variances(height, 10 * _SPEED_ERROR, 1e-5),
        ]
        self._tracks.append(_Track(self._next_id, np.pad(shape, (0, 4)), np.diag(spread), look[None]))
        self._next_id += 1
        return self._tracks[-1]


def _assign(tracks: list[_Track], costs: Array, matches: dict[int, _Track]) -> None:
    """Add to `matches` the best pairs that cost at most 1, among the boxes that are still free."""
    costs[:, list(matches)] = np.inf
    for row, column in zip(*linear_sum_assignment(np.minimum(costs, 1 + 1e-5)), strict=True):
        if costs[row, column] <= 1:
            matches[int(column)] = tracks[row]
