"""Other tools' shapes as boxes and joints."""

import math
from collections.abc import Iterable, Sequence

from app.models.arrays import Box, Point
from app.models.labels.types import NO_JOINT, Joint, Visibility

_VISIBILITIES: dict[float, Visibility] = {float(each): each for each in Visibility}


def hull(points: Iterable[Sequence[float]]) -> Box:
    """At least a pixel each way, since a level line is an object too."""
    xs, ys = zip(*((float(point[0]), float(point[1])) for point in points), strict=True)
    if not math.isfinite(sum(xs) + sum(ys)):
        raise ValueError("not a number")
    x1, y1, x2, y2 = min(xs), min(ys), max(xs), max(ys)
    wider, taller = 0.5 * (x1 == x2), 0.5 * (y1 == y2)
    return x1 - wider, y1 - taller, x2 + wider, y2 + taller


def joints_hull(joints: Iterable[Joint]) -> Box:
    return hull(joint for joint in joints if joint.visibility)


def turned(centre: Point, half_sides: Point, angle_rad: float, *, ellipse: bool = False) -> Box:
    """The upright box around a turned rectangle or ellipse."""
    (x, y), (a, b) = centre, half_sides
    cos, sin = abs(math.cos(angle_rad)), abs(math.sin(angle_rad))
    reaches = ((a * cos, b * sin), (a * sin, b * cos))
    across, down = (math.hypot(*reach) if ellipse else sum(reach) for reach in reaches)
    return x - across, y - down, x + across, y + down


def pairs(flat: Sequence[float]) -> list[Point]:
    return list(zip(flat[::2], flat[1::2], strict=True))


def joints_from(flat: Sequence[float], width: float = 1, height: float = 1) -> tuple[Joint, ...]:
    """From x, y and visibility in turn. A model writes its confidence in place of the visibility."""
    joints = []
    for x, y, flag in zip(flat[::3], flat[1::3], flat[2::3], strict=True):
        visibility = _VISIBILITIES.get(flag)
        if visibility is None:
            if not 0 < flag < 1:
                raise ValueError("not a visibility")
            visibility = Visibility.VISIBLE if flag >= 0.5 else Visibility.ABSENT
        if visibility and not math.isfinite(x + y):
            raise ValueError("not a number")
        joints.append(Joint(x * width, y * height, visibility) if visibility else NO_JOINT)
    return tuple(joints)


def joint_at(point: Sequence[float | str], *, hidden: bool = False) -> Joint:
    x, y = map(float, point)
    if not math.isfinite(x + y):
        raise ValueError("not a number")
    return Joint(x, y, Visibility.OCCLUDED if hidden else Visibility.VISIBLE)


def inside(box: Box, point: Sequence[float], slack: float = 0) -> bool:
    x, y = point
    return box[0] - slack <= x <= box[2] + slack and box[1] - slack <= y <= box[3] + slack


def short(value: float) -> str:
    """A place in pixels as text. A whole number has no point, as the oldest readers need."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def is_yes(value: object) -> bool:
    return str(value).strip().lower() in ("1", "true", "yes")
