"""An image's labels as arrays, to draw and to point at hundreds of them in a moment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.models.arrays import Array, Point
from app.models.labels.edits import place_of
from app.models.labels.types import Label

_JOINT_REACH_PX = 7
_LINE_REACH_PX = 4


class Hit(NamedTuple):
    label: Label
    joint: int | None = None
    sides: tuple[int, ...] = ()
    """Which of the box's four numbers a drag would change."""
    grabs: bool = True
    """False inside a box, where a click selects but a drag draws the fruit behind."""


def handles(label: Label) -> dict[tuple[int, ...], Point]:
    """A bud's box has only its corners: any more would crowd its joints."""
    x1, y1, x2, y2 = label.box
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    corners: dict[tuple[int, ...], Point] = {
        (0, 1): (x1, y1),
        (2, 1): (x2, y1),
        (2, 3): (x2, y2),
        (0, 3): (x1, y2),
    }
    return (
        corners
        if label.has_joints
        else corners | {(0,): (x1, y), (1,): (x, y1), (2,): (x2, y), (3,): (x, y2)}
    )


class Scene:
    def __init__(self, labels: Sequence[Label]) -> None:
        self.labels = labels
        self.boxes = np.array([label.box for label in labels], float).reshape(-1, 4)
        rows = [
            (x, y, seen, owner, index)
            for owner, label in enumerate(labels)
            for index, (x, y, seen) in enumerate(label.joints)
            if seen
        ]
        table = np.array(rows, float).reshape(-1, 5)
        self.points = table[:, :2]
        self.visibilities, self.owners, self.indices = table[:, 2:].astype(int).T
        joined = self.owners[1:] == self.owners[:-1]
        self.segments = np.hstack([self.points[:-1], self.points[1:]])[joined]
        self.segment_owners = self.owners[1:][joined]
        self.is_jointed = np.isin(np.arange(len(labels)), self.owners)

    def hit(self, point: Point, zoom: float, selected: Label | None) -> Hit | None:
        """What lies under the pointer. The selected object's parts come before any other's."""
        reach = _JOINT_REACH_PX / zoom
        if selected is not None:
            parts = [
                (Hit(selected, joint), place_of(selected, joint)) for joint in range(len(selected.joints))
            ]
            parts = parts if selected.has_joints else []
            nearest = _nearest(np.array([place for _, place in parts]), point, reach)
            if nearest is not None:
                return parts[nearest][0]
        if (nearest := _nearest(self.points, point, reach)) is not None:
            return Hit(self.labels[self.owners[nearest]], int(self.indices[nearest]))
        if selected is not None:
            places = handles(selected)
            if (nearest := _nearest(np.array(list(places.values())), point, reach)) is not None:
                return Hit(selected, sides=list(places)[nearest])
        return self._on_line(point, _LINE_REACH_PX / zoom) or self._on_box(
            point, _LINE_REACH_PX / zoom, selected
        )

    def _on_line(self, point: Point, reach: float) -> Hit | None:
        starts, steps = self.segments[:, :2], self.segments[:, 2:] - self.segments[:, :2]
        shares = (((point - starts) * steps).sum(1) / (steps * steps).sum(1).clip(1e-9)).clip(0, 1)
        nearest = _nearest(starts + shares[:, None] * steps, point, reach)
        return None if nearest is None else Hit(self.labels[self.segment_owners[nearest]])

    def _on_box(self, point: Point, reach: float, selected: Label | None) -> Hit | None:
        """A bud's box is mostly other things, so only a box with no joints counts."""
        depths = np.minimum(point - self.boxes[:, :2], self.boxes[:, 2:] - point).min(1)
        sides = self.boxes[:, 2:] - self.boxes[:, :2]
        near = np.flatnonzero((depths > -reach) & ~self.is_jointed)
        if not len(near):
            return None
        for place in near.tolist():
            if self.labels[place] == selected and depths[place] > sides[place].min() / 5:
                return Hit(self.labels[place])
        edge = near[abs(depths[near]).argmin()]
        if abs(depths[edge]) <= reach:
            return Hit(self.labels[edge])
        return Hit(self.labels[near[sides[near].prod(1).argmin()]], grabs=False)


def _nearest(places: Array, point: Point, reach: float) -> int | None:
    distances = np.hypot(*(places.reshape(-1, 2) - point).T)
    return int(distances.argmin()) if len(distances) and distances.min() <= reach else None
