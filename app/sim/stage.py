"""One plant made ready for live frames: scenery drawn once, and a card for each part that moves."""

from itertools import pairwise

import cv2
import numpy as np

from app.models.arrays import Array, Transform
from app.models.geometry import invert
from app.sim.drawing.cards import Card, Patch
from app.sim.drawing.landscape import defocus, overlay
from app.sim.drawing.mesh import UP, Mesh, join, unit
from app.sim.drawing.shading import NEAR_M, Light, Shadows, View, draw
from app.sim.layers import SKY_DEPTH_M, Layers
from app.sim.plants.plant import Plant
from app.sim.world import Moment

DAYLIGHT = Light(unit([-0.72, 0.42, 0.56]), (0.95, 1.1, 1.2), (0.6, 0.55, 0.5))
_SHARP_TO_M = 0.8
_FAR_BLUR_PX = 3.6
_OVERSCAN_PX = 120
_BANDS, _BAND_OVERLAP_PX = 4, 32


class Stage:
    def __init__(self, plant: Plant, view: View) -> None:
        self.plant, self.view = plant, view
        fixed = join([plant.scenery, *(fruit.mesh for fruit in plant.distant)])
        shadows = Shadows(fixed, DAYLIGHT, np.array([1.2, 0, 1.05]), 1.1, 512)
        still = _draw_in_bands(fixed, view, shadows, plant.landscape.draw(view))
        bgr = defocus(cv2.GaussianBlur(still.bgr, (3, 3), 0.6), still.depth_m, _SHARP_TO_M, _FAR_BLUR_PX)
        self._scenery = Layers(bgr, still.depth_m, still.material, still.shading)
        self._latest: tuple[Transform, Layers] = view.base_T_camera, self._scenery
        self._tips_m = np.array([branch.tip_m for branch in plant.branches])
        self._rests_m = np.array([fruit.rest_m for fruit in plant.fruit])
        self._branch_of = [fruit.branch for fruit in plant.fruit]
        self._fruit = [Card(fruit.mesh, fruit.rest_m, view, DAYLIGHT, shadows) for fruit in plant.fruit]
        self._branches = {
            index: Card(branch.mesh, branch.tip_m, view, DAYLIGHT, shadows)
            for index, branch in enumerate(plant.branches)
            if branch.mesh
        }
        width, height = (side + 2 * _OVERSCAN_PX for side in view.size)
        wider = view.cropped(-_OVERSCAN_PX, -_OVERSCAN_PX, (width, height))
        # From the usual viewpoint, leaves and young buds move by whole pixels, which is cheap.
        coarse = [(card, self._tips_m[index]) for index, card in self._branches.items()]
        coarse += [(card, f.rest_m) for card, f in zip(self._fruit, plant.fruit, strict=True) if not f.ripe]
        self._resting = {card: card.place(wider, origin_m, surface=True) for card, origin_m in coarse}

    def shows(self, plant: Plant, view: View) -> bool:
        return plant is self.plant and self._is_own(view)

    def scenery(self, view: View) -> Layers:
        """Shared: copy it before drawing on it."""
        if self._is_own(view):
            return self._scenery
        if not np.array_equal(view.base_T_camera, self._latest[0]):
            self._latest = view.base_T_camera, self._reprojected(view)
        return self._latest[1]

    def patches(
        self, view: View, moment: Moment, earlier: Moment, base_T_tool: Transform, *, surface: bool
    ) -> list[tuple[int | None, Patch]]:
        """The moving parts, far to near, each with its index if it is a fruit. `earlier` sets the blur."""
        tips_m = self._tips_m + moment.tip_offsets_m
        centres_m = self._rests_m + moment.fruit_offsets_m[self._branch_of]
        smears_px = view.project(centres_m)[0]
        smears_px -= view.project(self._rests_m + earlier.fruit_offsets_m[self._branch_of])[0]
        resting = self._resting if self._is_own(view) else {}
        shifts = _shifts(view, np.vstack([self._tips_m, self._rests_m]), np.vstack([tips_m, centres_m]))

        placed: list[tuple[float, int | None, Patch | None]] = []
        for index, card in self._branches.items():
            if patch := resting.get(card):
                patch = patch.shifted(*shifts[index], size=view.size)
            else:
                patch = card.place(view, tips_m[index], surface=surface)
            placed.append((tips_m[index, 0], None, patch))
        for index, (card, branch) in enumerate(zip(self._fruit, self._branch_of, strict=True)):
            if index == moment.held:
                placed.append(
                    (base_T_tool[0, 3], index, card.place(view, base_T_tool[:3, 3], surface=surface))
                )
            elif moment.hanging[index]:
                if patch := resting.get(card):
                    patch = patch.shifted(*shifts[len(tips_m) + index], size=view.size)
                else:
                    pendulum_m = self.plant.branches[branch].pendulum_m or 1.0
                    up = UP * pendulum_m + moment.tip_offsets_m[branch] - moment.fruit_offsets_m[branch]
                    patch = card.place(
                        view, centres_m[index], up=up, smear_px=smears_px[index], surface=surface
                    )
                placed.append((centres_m[index, 0], index, patch))
        return [(index, patch) for _, index, patch in sorted(placed, key=lambda item: -item[0]) if patch]

    def _is_own(self, view: View) -> bool:
        return bool(abs(view.base_T_camera - self.view.base_T_camera).max() < 1e-5)

    def _reprojected(self, view: View) -> Layers:
        """The scenery from another viewpoint, moved by its own depth. What it never saw has no depth."""
        step = 4
        old_T_new = invert(self.view.base_T_camera) @ view.base_T_camera
        coarse = view.scaled(1 / step)
        width, height = coarse.size
        rays = coarse.intrinsics.lift(np.indices(coarse.size).T, 1.0).astype(np.float32)
        old_depth_m = cv2.resize(self._scenery.depth_m, coarse.size, interpolation=cv2.INTER_NEAREST_EXACT)
        pixels, depths_m = View(old_T_new, coarse.intrinsics, coarse.size).project(
            rays * old_depth_m[..., None]
        )
        x, y = np.rint(pixels).astype(np.intp).transpose(2, 0, 1)
        seen = (depths_m > NEAR_M) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
        nearest_m = np.full((height, width), SKY_DEPTH_M, np.float32)
        np.minimum.at(nearest_m.ravel(), (y * width + x)[seen], depths_m[seen])
        depth_m = np.where(nearest_m < SKY_DEPTH_M, nearest_m, cv2.erode(nearest_m, np.ones((5, 5))))
        source_px = View(invert(old_T_new), view.intrinsics, view.size).project(rays * depth_m[..., None])[0]
        source_px = cv2.resize(source_px.clip(-5000, 5000), view.size)

        def fetch(plane: Array, interpolation: int) -> Array:
            return cv2.remap(plane, source_px, None, interpolation, borderMode=cv2.BORDER_REFLECT)

        return Layers(
            fetch(self._scenery.bgr, cv2.INTER_LINEAR),
            cv2.resize(depth_m, view.size, interpolation=cv2.INTER_NEAREST),
            fetch(self._scenery.material, cv2.INTER_NEAREST),
            fetch(self._scenery.shading, cv2.INTER_NEAREST),
        )


def _draw_in_bands(mesh: Mesh, view: View, shadows: Shadows, behind: Layers) -> Layers:
    """Drawn whole, a frame would take over 100 MB for a moment. Bands overlap so that shade has no seams."""
    width, height = view.size
    for top, bottom in pairwise(np.linspace(0, height, _BANDS + 1, dtype=int).tolist()):
        band = view.cropped(0, top - _BAND_OVERLAP_PX, (width, bottom - top + 2 * _BAND_OVERLAP_PX))
        own = np.s_[_BAND_OVERLAP_PX:-_BAND_OVERLAP_PX]
        overlay(draw(mesh, band, DAYLIGHT, shadows, 1.0), behind, own, np.s_[top:bottom])
    return behind


def _shifts(view: View, rests_m: Array, places_m: Array) -> list[tuple[int, int, float]]:
    """How far right, down and away each resting patch must go."""
    (rest_px, now_px), (rest_m, now_m) = view.project(np.stack([rests_m, places_m]))
    right, down = np.rint(now_px - rest_px - _OVERSCAN_PX).astype(int).T.tolist()
    return list(zip(right, down, (now_m - rest_m).tolist(), strict=True))
