"""What one depth image shows in the arm's way."""

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.errors import RefusedError
from app.models.geometry import apply, invert
from app.models.perception.types import Track
from app.models.picking.grasps import GRASPS, radius_m
from app.models.picking.moves import PathChecker
from app.models.picking.sight import Sight
from app.models.picking.surfaces import SOLID_M2, inside, surfaces_in
from app.models.picking.types import PickPlan
from app.models.text import tr

OWN_BODY_M = 0.025
OWN_TARGET_M = 0.02
# Leaves give way, but more green than two whole leaves is treated as solid too.
FOLIAGE_M2 = 50e-4
JOSTLE_WEIGHT = 30


class Obstacles:
    """Everything with depth except the arm and the target. What the camera cannot see is not in it."""

    def __init__(self, sight: Sight, target: Track, crop: Crop, checker: PathChecker) -> None:
        observation, shape_m, body = sight.observation, sight.shape_m(target), checker.body
        assert observation is not None
        frame = observation.frame
        seen = None if frame.base_T_camera is None else surfaces_in(frame, frame.base_T_camera)
        if seen is None:
            raise RefusedError(tr("This source has no depth, so it cannot guide the arm."))
        own_m = min(OWN_TARGET_M, crop.width_m / 2)
        foreign = ~inside(seen.points_m, _core_m(target, shape_m), np.array(radius_m(target, crop) + own_m))
        if frame.joints_rad is not None:
            foreign &= ~inside(
                seen.points_m, body.spheres(frame.joints_rad), body.sphere_radii_m + OWN_BODY_M
            )
        self._points_m, self._areas_m2, bgr = seen.only(foreign)
        blue, green, red = bgr.T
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
        travel_m = np.concatenate([plan.transit.spheres_m, plan.carry.spheres_m])
        entry_m, radii_m = plan.entry.spheres_m, self._radii_m
        for fruit_m, fruit_radius_m in self._fruit:
            if any(inside(fruit_m[None], at_m, radii_m + fruit_radius_m)[0] for at_m in (travel_m, entry_m)):
                raise RefusedError(tr("Another fruit is in the way."))
        from_tool_m = apply(invert(plan.base_T_tool), self._points_m)
        spared = self._grasp.spares(from_tool_m, self._tool)
        hit = inside(self._points_m, travel_m, radii_m) | (inside(self._points_m, entry_m, radii_m) & ~spared)
        if self._areas_m2[hit & ~self._leafy].sum() > SOLID_M2:
            raise RefusedError(tr("Something solid is in the way."))
        if (foliage_m2 := float(self._areas_m2[hit].sum())) > FOLIAGE_M2:
            raise RefusedError(tr("Dense foliage is in the way."))
        jostled = self._grasp.jostles(from_tool_m, self._tool, self._opening_m)
        return foliage_m2 + JOSTLE_WEIGHT * float(self._areas_m2[jostled].sum())


def _core_m(target: Track, shape_m: Array) -> Array:
    """Points along the middle of the target, where it was last measured."""
    between_m = np.linspace(shape_m[:-1], shape_m[1:], 8).reshape(-1, 3)
    core_m: Array = target.path_m[-1] + np.concatenate([shape_m, between_m])
    return core_m
