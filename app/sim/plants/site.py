"""Where a plant stands in the simulated cell, in the arm's base frame."""

from functools import cache

import numpy as np

from app.models.arrays import Array
from app.models.frames import Intrinsics
from app.models.picking.cell import simulated_cell
from app.sim.drawing.shading import View

LENS = Intrinsics(533.0, 533.0, 639.5, 359.5)
FRAME_SIZE = (1280, 720)
GROUND_Z_M = -0.1
REACH_M = np.array([[0.74, -0.27, 0.88], [0.97, 0.27, 1.16]])
WORKING_DEPTH_M = (0.34, 0.57)
_SWING_ROOM_M = (0.135, 0.10)


@cache
def nominal_view() -> View:
    """What a fixed camera sees, and a wrist camera from home, if it is mounted exactly as drawn."""
    return View(simulated_cell().mount_T_camera, LENS, FRAME_SIZE)


def pickable_places(rng: np.random.Generator, count: int, spacing_m: float) -> Array:
    """Places (count, 3) in reach, apart as the camera sees them, with room to swing in the picture."""
    view, places_m = nominal_view(), rng.uniform(REACH_M[0], REACH_M[1], (600, 3))
    pixels, depths_m = view.project(places_m)
    margins_m = np.minimum(pixels, view.size - pixels) * depths_m[:, None] / view.intrinsics.fx
    good = (margins_m > _SWING_ROOM_M).all(1) & (depths_m.clip(*WORKING_DEPTH_M) == depths_m)
    places_m, across_m = places_m[good], pixels[good] * WORKING_DEPTH_M[1] / view.intrinsics.fx
    across_m *= (1, 0.4)  # One above another needs more room, for the stem between them.
    chosen: list[int] = []
    apart_m = np.full(len(places_m), np.inf)
    for _ in range(count):
        # The first with room enough or, on a crowded plant, the one with most.
        chosen.append(int(apart_m.clip(max=spacing_m).argmax()))
        for points_m in (places_m, across_m):
            apart_m = np.minimum(apart_m, np.linalg.norm(points_m - points_m[chosen[-1]], axis=1))
    spread_m: Array = places_m[chosen]
    return spread_m


def distance_to_segments_m(points_m: Array, segments_m: Array) -> Array:
    """From points (..., 3) to segments (N, 2, 3): (..., N)."""
    offsets_m, spans_m = points_m[..., None, :] - segments_m[:, 0], segments_m[:, 1] - segments_m[:, 0]
    shares = ((offsets_m * spans_m).sum(-1) / (spans_m**2).sum(-1)).clip(0, 1)
    distances_m: Array = np.linalg.norm(offsets_m - shares[..., None] * spans_m, axis=-1)
    return distances_m
