"""Making and changing one label. Each function returns a new one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import atan2, degrees, dist

import numpy as np

from app.models.arrays import Box, Point
from app.models.labels.types import NO_JOINT, Joint, Label, Visibility

Size = tuple[int, int]
BUD_SHARES = (0.0, 0.3, 0.67, 1.0)
"""How far along a daylily bud each of its joints usually lies."""
_MARGIN_SHARE = 0.06
"""About half a bud's width, as a share of its length."""
_LEAST_MARGIN_PX = 2
_STROKE_STEPS = 24


def within(point: Point, size: Size) -> Point:
    """The nearest place in the image, to a hundredth of a pixel."""
    return round(min(max(point[0], 0.0), size[0]), 2), round(min(max(point[1], 0.0), size[1]), 2)


def box_between(one: Point, other: Point, size: Size) -> Box:
    (x1, x2), (y1, y2) = map(sorted, zip(within(one, size), within(other, size), strict=True))
    return x1, y1, x2, y2


def placed(joints: Sequence[Joint]) -> list[Point]:
    return [(x, y) for x, y, visibility in joints if visibility]


def length(points: Sequence[Point]) -> float:
    return sum(map(dist, points, points[1:]))


def segments(joints: Sequence[Joint]) -> list[tuple[float, float] | None]:
    """Each one's length in pixels and angle above the horizontal in degrees, if its ends are placed."""
    return [
        (dist(a[:2], b[:2]), degrees(atan2(a.y - b.y, b.x - a.x))) if a.visibility and b.visibility else None
        for a, b in pairwise(joints)
    ]


def box_around(joints: Sequence[Joint], size: Size) -> Box:
    points = placed(joints)
    margin = max(_MARGIN_SHARE * length(points), _LEAST_MARGIN_PX)
    xs, ys = zip(*points, strict=True)
    return box_between((min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin), size)


def joints_along(stroke: Sequence[Point], shares: Sequence[float], size: Size) -> tuple[Joint, ...]:
    """Joints at those shares of a stroke's length."""
    points = np.array(stroke, float)
    # Measured in a few even steps first, so that a hand's tremor does not count as length.
    for wanted in (np.linspace(0, 1, _STROKE_STEPS), np.array(shares)):
        walked = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
        points = np.column_stack([np.interp(wanted * walked[-1], walked, axis) for axis in points.T])
    return tuple(Joint(*within((x, y), size)) for x, y in points.tolist())


def with_joints(label: Label, joints: Sequence[Joint], size: Size) -> Label:
    """A box that was made from the joints follows them. One that was drawn only grows to hold them."""
    points = placed(joints)
    if not points:
        return replace(label, joints=tuple(joints))
    if label.has_joints and np.allclose(label.box, box_around(label.joints, size), rtol=0, atol=0.05):
        return replace(label, joints=tuple(joints), box=box_around(joints, size))
    xs, ys = zip(label.box[:2], label.box[2:], *points, strict=True)
    return replace(label, joints=tuple(joints), box=(min(xs), min(ys), max(xs), max(ys)))


def with_joint_at(label: Label, index: int, point: Point, size: Size) -> Label:
    joints = list(label.joints)
    joints[index] = Joint(*within(point, size), joints[index].visibility or Visibility.VISIBLE)
    return with_joints(label, joints, size)


def with_visibility(label: Label, index: int, visibility: Visibility) -> Label:
    """An absent joint remembers its place, so that it can come back. One that has none gets a likely one."""
    joints = list(label.joints)
    joints[index] = Joint(*place_of(label, index), visibility)
    return replace(label, joints=tuple(joints))


def place_of(label: Label, index: int) -> Point:
    """Where a joint is, or would be: between its neighbours, beside the nearest, or amid the box."""
    if label.joints[index] != NO_JOINT:
        return label.joints[index][:2]
    x1, y1, x2, y2 = label.box
    known = [(place, x, y) for place, (x, y, seen) in enumerate(label.joints) if seen]
    if not known:
        return (x1 + x2) / 2, y2 - (y2 - y1) * (index + 0.5) / len(label.joints)
    places, xs, ys = zip(*known, strict=True)
    beyond = min(index - places[0], 0) + max(index - places[-1], 0)
    lift = beyond * (y2 - y1) / 10
    return float(np.interp(index, places, xs)), min(max(float(np.interp(index, places, ys)) - lift, y1), y2)


def mapped(label: Label, move: Callable[[float, float], Point]) -> Label:
    """With each corner and joint put through `move`, which may turn or mirror."""
    (x1, x2), (y1, y2) = map(sorted, zip(move(*label.box[:2]), move(*label.box[2:]), strict=True))
    joints = tuple(
        each if each == NO_JOINT else Joint(*move(each.x, each.y), each[2]) for each in label.joints
    )
    return replace(label, box=(x1, y1, x2, y2), joints=joints)


def moved(label: Label, across: float, down: float, size: Size) -> Label:
    """It stops at the image's edge."""
    x1, y1, x2, y2 = label.box
    across = min(max(across, min(-x1, 0)), max(size[0] - x2, 0))
    down = min(max(down, min(-y1, 0)), max(size[1] - y2, 0))
    return mapped(label, lambda x, y: (round(x + across, 4), round(y + down, 4)))


def resized(label: Label, sides: Sequence[int], point: Point, size: Size) -> Label:
    """With those of the box's four numbers taken from `point`. It is never less than a pixel across."""
    box, place = list(label.box), within(point, size)
    for side in sides:
        box[side] = place[side % 2]
    (x1, x2), (y1, y2) = sorted(box[::2]), sorted(box[1::2])
    return replace(label, box=(x1, y1, x2, y2)) if x2 - x1 >= 1 and y2 - y1 >= 1 else label


def reversed_ends(label: Label) -> Label:
    return replace(label, joints=label.joints[::-1])


def accepted(label: Label) -> Label:
    return replace(label, score=None) if label.proposed else label
