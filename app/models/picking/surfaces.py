"""A depth image as points in the arm's base frame, to check paths against."""

from typing import NamedTuple

import numpy as np

from app.models.arrays import Array, Transform
from app.models.frames import Frame
from app.models.geometry import apply
from app.models.picking.body import squared_distances

GRID_RAD = 0.011  # 5 mm at 0.45 m.
EDGE_M = 0.02
# A twig 4 mm thick across the tool's width is solid; a fruit's stem or a few stray pixels are not.
SOLID_M2 = 4e-4


class Surfaces(NamedTuple):
    points_m: Array
    areas_m2: Array
    bgr: Array

    def only(self, chosen: Array) -> "Surfaces":
        return Surfaces(*(part[chosen] for part in self))


def surfaces_in(frame: Frame, base_T_camera: Transform) -> Surfaces | None:
    """None if the frame has no depth."""
    whole_m = frame.whole_depth_m()
    if whole_m is None or frame.intrinsics is None:
        return None
    step = max(round(GRID_RAD * frame.intrinsics.fx), 1)
    depth_m = whole_m[:-1:step, :-1:step]
    # At an edge, stereo invents points between the near surface and the far one.
    with np.errstate(invalid="ignore"):  # A ZED gives infinity for what is too far.
        steady = np.abs(depth_m - whole_m[1::step, 1::step]) < EDGE_M
    rows, columns = np.nonzero(steady & (depth_m > 0) & (depth_m < 2.0))
    depths_m = depth_m[rows, columns]
    pixels = np.stack([columns, rows], axis=1) * step + 0.5
    return Surfaces(
        apply(base_T_camera, frame.intrinsics.lift(pixels, depths_m)),
        np.square(depths_m * step / frame.intrinsics.fx),
        frame.bgr[rows * step, columns * step],
    )


def inside(points_m: Array, centres_m: Array, radii_m: Array) -> Array:
    """Which points lie in any of the spheres (..., 3), such as the body's at every step of a move."""
    radii_m = np.broadcast_to(radii_m, centres_m.shape[:-1]).ravel()
    centres_m = centres_m.reshape(-1, 3)
    within = np.zeros(len(points_m), bool)
    # Most points and most spheres are far from the other set; their boxes rule those out cheaply.
    near = np.flatnonzero(_near_box(points_m, centres_m, radii_m.max()))
    if len(near):
        close = _near_box(centres_m, points_m[near], radii_m[:, None])
        squared_m2 = squared_distances(points_m[near].astype(np.float32), centres_m[close].astype(np.float32))
        within[near] = (squared_m2 < np.square(radii_m[close], dtype=np.float32)).any(1)
    return within


def _near_box(points_m: Array, box_of_m: Array, within_m: Array) -> Array:
    near: Array = ((points_m > box_of_m.min(0) - within_m) & (points_m < box_of_m.max(0) + within_m)).all(1)
    return near
