"""What one depth image shows in the arm's way."""

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.errors import RefusedError
from app.models.geometry import apply, invert
from app.models.perception.types import Track
from app.models.picking.body import squared_distances
from app.models.picking.grasps import GRASPS, radius_m
from app.models.picking.moves import Move, PathChecker
from app.models.picking.sight import Sight
from app.models.picking.types import PickPlan
from app.models.text import tr

GRID_RAD = 0.011  # 5 mm at 0.45 m.
EDGE_M = 0.02
OWN_BODY_M = 0.025
OWN_TARGET_M = 0.02
# A twig 4 mm thick across the tool's width is solid; a fruit's stem or a few stray pixels are not.
SOLID_M2 = 4e-4
# Leaves give way, but more green than two whole leaves is treated as solid too.
FOLIAGE_M2 = 50e-4
JOSTLE_WEIGHT = 30


class Obstacles:
    """Everything with depth except the arm and the target. What the camera cannot see is not in it."""

    def __init__(self, sight: Sight, target: Track, crop: Crop, checker: PathChecker) -> None:
        observation, shape_m, body = sight.observation, sight.shape_m(target), checker.body
        assert observation is not None
        frame = observation.frame
        whole_m = frame.whole_depth_m()
        if whole_m is None or frame.intrinsics is None or frame.base_T_camera is None:
            raise RefusedError(tr("This source has no depth, so it cannot guide the arm."))
        step = max(round(GRID_RAD * frame.intrinsics.fx), 1)
        depth_m = whole_m[:-1:step, :-1:step]
        # At an edge, stereo invents points between the near surface and the far one.
        steady = np.abs(depth_m - whole_m[1::step, 1::step]) < EDGE_M
        rows, columns = np.nonzero(steady & (depth_m > 0) & (depth_m < 2.0))
        depths_m = depth_m[rows, columns]
        pixels = np.stack([columns, rows], axis=1) * step + 0.5
        points_m = apply(frame.base_T_camera, frame.intrinsics.lift(pixels, depths_m))

        own_m = min(OWN_TARGET_M, crop.width_m / 2)
        foreign = ~_inside(points_m, _core_m(target, shape_m), np.array(radius_m(target, crop) + own_m))
        if frame.joints_rad is not None:
            foreign &= ~_inside(points_m, body.spheres(frame.joints_rad), body.sphere_radii_m + OWN_BODY_M)
        blue, green, red = frame.bgr[rows * step, columns * step][foreign].T.astype(np.int16)
        self._points_m = points_m[foreign]
        self._areas_m2 = np.square(depths_m[foreign] * step / frame.intrinsics.fx)
        self._leafy = (green >= red) & (green > blue)
        self._radii_m, self._grasp, self._tool = body.sphere_radii_m, GRASPS[crop.grasp], checker.cell.tool
        self._opening_m = crop.gripper_opening_m
        self.negligible_m2 = crop.width_m**2 / 3
        """Foliage that is not worth seeking another way for."""
        # Other fruit counts whatever its colour, and with its far side, which depth does not show.
        self._fruit = [
            (track.rest.rest_m, radius_m(track, crop))
            for track in observation.tracks
            if track.rest
            and not crop.joints
            and observation.sees(track)
            and sight.believes(track)
            and track.id != target.id
        ]

    def cost_m2(self, plan: PickPlan) -> float:
        """The weighted area of leaves that a plan brushes. Raises RefusedError at anything solid."""
        travel, entry = self._swept(plan.transit, plan.carry), self._swept(plan.entry)
        for fruit_m, fruit_radius_m in self._fruit:
            if any(
                _inside(fruit_m[None], at_m, radii_m + fruit_radius_m)[0] for at_m, radii_m in (travel, entry)
            ):
                raise RefusedError(tr("Another fruit is in the way."))
        from_tool_m = apply(invert(plan.base_T_tool), self._points_m)
        spared = self._grasp.spares(from_tool_m, self._tool)
        hit = _inside(self._points_m, *travel) | (_inside(self._points_m, *entry) & ~spared)
        if self._areas_m2[hit & ~self._leafy].sum() > SOLID_M2:
            raise RefusedError(tr("Something solid is in the way."))
        if (foliage_m2 := float(self._areas_m2[hit].sum())) > FOLIAGE_M2:
            raise RefusedError(tr("Dense foliage is in the way."))
        jostled = self._grasp.jostles(from_tool_m, self._tool, self._opening_m)
        return foliage_m2 + JOSTLE_WEIGHT * float(self._areas_m2[jostled].sum())

    def _swept(self, *moves: Move) -> tuple[Array, Array]:
        centres_m = np.concatenate([move.spheres_m for move in moves]).reshape(-1, 3)
        return centres_m, np.resize(self._radii_m, len(centres_m))


def _core_m(target: Track, shape_m: Array) -> Array:
    """Points along the middle of the target, where it was last measured."""
    between_m = np.linspace(shape_m[:-1], shape_m[1:], 8).reshape(-1, 3)
    core_m: Array = target.path_m[-1] + np.concatenate([shape_m, between_m])
    return core_m


def _inside(points_m: Array, centres_m: Array, radii_m: Array) -> Array:
    """Which points lie in any of the spheres."""
    radii_m = np.broadcast_to(radii_m, len(centres_m))
    inside = np.zeros(len(points_m), bool)
    # Most points and most spheres are far from the other set; their boxes rule those out cheaply.
    near = np.flatnonzero(_near_box(points_m, centres_m, radii_m.max()))
    if len(near):
        close = _near_box(centres_m, points_m[near], radii_m[:, None])
        squared_m2 = squared_distances(points_m[near].astype(np.float32), centres_m[close].astype(np.float32))
        inside[near] = (squared_m2 < np.square(radii_m[close], dtype=np.float32)).any(1)
    return inside


def _near_box(points_m: Array, box_of_m: Array, within_m: Array) -> Array:
    near: Array = ((points_m > box_of_m.min(0) - within_m) & (points_m < box_of_m.max(0) + within_m)).all(1)
    return near
