"""Grows a fruit tree in front of the camera: limbs, leafy shoots, and fruit on stems."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Rgb
from app.models.crops import Crop
from app.models.frames import Intrinsics
from app.models.geometry import from_pose
from app.sim.drawing.landscape import Landscape
from app.sim.drawing.mesh import UP, Mesh, Surface, arcs, cross, join, linear, ribbons, tubes, unit
from app.sim.drawing.shading import View, look_along
from app.sim.drawing.textures import Texture
from app.sim.layers import Material
from app.sim.plants.plant import Branch, Fruit, Plant, Shot
from app.sim.plants.round_fruit import apple, orange
from app.sim.plants.site import GROUND_Z_M, distance_to_segments_m, nominal_view, pickable_places

STEM_M = (0.060, 0.160)
FAR_FRUIT = 8
_WOOD = Surface(Material.WOOD, Texture.BARK, 0.05)
_STALK = Surface(Material.WOOD, gloss=0.15)


@dataclass(frozen=True)
class Tree:
    fruit: Callable[[np.random.Generator, float, float, int, float], Mesh]
    leaf_rgb: Rgb
    young_leaf_rgb: Rgb
    twig_rgb: Rgb
    bark_rgb: Rgb
    leaf_length_m: float
    leaf_slimness: float
    leaf_gloss: float
    leaf_ripple: float

    def grow(self, crop: Crop, rng: np.random.Generator, count: int) -> Plant:
        return _Growth(self, crop, rng, count, 0.0).plant()

    def shot(self, crop: Crop, rng: np.random.Generator) -> Shot:
        plant = _Growth(self, crop, rng, int(rng.integers(3, 10)), 1.0).plant()
        aim_m = plant.fruit[0].rest_m + rng.normal(0, 0.06, 3)
        eye_m = rng.normal((0.38, 0, 1.05), (0.07, 0.2, 0.17))
        focal_px = 250 * 2 ** rng.uniform(0, 1.8)
        pose = look_along(aim_m - eye_m, eye_m, rng.normal(UP, 0.12))
        view = View(pose, Intrinsics(focal_px, focal_px, 319.5, 191.5), (640, 384))
        return Shot(plant, view, 0.62, rng.uniform(0.5, 4.5), has_room_for_robot=True, night_share=0.18)


CITRUS = Tree(orange, (42, 90, 32), (112, 156, 44), (84, 116, 52), (112, 98, 78), 0.098, 2.15, 0.2, 0.03)
APPLE = Tree(apple, (66, 114, 52), (132, 168, 70), (104, 78, 54), (108, 90, 78), 0.085, 1.75, 0.1, 0.1)


class _Growth:
    def __init__(self, tree: Tree, crop: Crop, rng: np.random.Generator, count: int, variety: float) -> None:
        self.tree, self.crop, self.rng, self.variety = tree, crop, rng, variety
        self.tint = rng.normal(1, 0.02 + 0.1 * variety, 3) * rng.normal(1, 0.15 * variety)
        self.near_m = pickable_places(rng, count, spacing_m=0.14)
        # Leaves stay off the line of sight to each pickable fruit, and off the tool's way up to it.
        eye_m = np.broadcast_to(nominal_view().base_T_camera[:3, 3], self.near_m.shape)
        ways_in_m = np.stack([self.near_m, self.near_m - (0.16, 0, 0.15)], axis=1)
        self.kept_clear_m = np.concatenate([np.stack([self.near_m, eye_m], axis=1), ways_in_m])

    def plant(self) -> Plant:
        rng = self.rng
        side_m = rng.choice([-1, 1]) * rng.uniform(0.1, 0.25)
        sides_m = (
            side_m + (rng.permutation(FAR_FRUIT) + rng.uniform(0.2, 0.8, FAR_FRUIT)) * 1.4 / FAR_FRUIT - 0.7
        )
        far_m = np.column_stack(
            [rng.uniform(1.11, 1.22, FAR_FRUIT), sides_m, rng.uniform(0.7, 1.3, FAR_FRUIT)]
        )
        fruit, branches = zip(*map(self._bearing, range(99), [*self.near_m, *far_m]), strict=False)
        crown_m = np.array([1.62, side_m, 1.1])
        limbs = self._limbs(crown_m, np.array([branch.tip_m for branch in branches]))
        scenery = join([*limbs, *self._crown(crown_m), *self._boughs(side_m)])
        return Plant(fruit, branches, scenery, Landscape(GROUND_Z_M, int(rng.integers(1 << 30))))

    def _bearing(self, index: int, centre_m: Array) -> tuple[Fruit, Branch]:
        """A fruit on its stem, and the leafy twig that it hangs from."""
        rng, pickable = self.rng, index < len(self.near_m)
        width_m, height_m = rng.uniform(0.92, 1.08) * np.array([self.crop.width_m, self.crop.height_m])
        pose = from_pose([*centre_m, *rng.normal(0, 0.17, 2), rng.uniform(0, 7)])
        body = self.tree.fruit(rng, width_m, height_m, index, self.variety).moved(pose)
        pendulum_m = height_m / 2 + rng.uniform(*STEM_M)
        tip_m, top_m = centre_m + UP * pendulum_m, centre_m + pose[:3, 2] * height_m * 0.3
        bow_m = (pose[:3, 2] - UP)[None] * pendulum_m * 0.6
        stem = arcs(top_m[None], tip_m - top_m + bow_m, -bow_m, np.linspace(0, 1, 7))
        stalk = tubes(stem, [np.linspace(0.0017, 0.0024, 7)], linear(self.tree.twig_rgb), _STALK)
        fruit = Fruit(index, centre_m, (width_m + height_m) / 2, width_m / 2, join([body, stalk]), pickable)
        if not pickable:
            return fruit, Branch(tip_m, pendulum_m, None)
        reach_m = rng.normal((0.05, 0, 0.07), (0.01, 0.035, 0.01), (1, 3))
        twig = arcs(tip_m[None], reach_m, np.array([[0.1, 0, -0.01]]), np.linspace(0, 1, 7))
        wood = tubes(twig, [np.linspace(0.0026, 0.004, 7)], linear(self.tree.twig_rgb), _STALK)
        turns = rng.uniform(0, 7) + 2.4 * np.arange(7)
        headings = np.column_stack([rng.normal(0.1, 0.3, 7), np.cos(turns), 0.7 * np.sin(turns) - 0.3])
        leaves = self._leaves(twig[0, [0, 0, 0, 1, 2, 3, 4]], headings, rng.uniform(0, 0.6, 7), 12, 5, 0.82)
        return fruit, Branch(tip_m, pendulum_m, join([wood, leaves]))

    def _limbs(self, crown_m: Array, tips_m: Array) -> list[Mesh]:
        rng, steps = self.rng, np.linspace(0, 1, 14)
        fork_m = crown_m + (-0.2, 0, -0.55)
        foot_m = np.array([[*fork_m[:2] + rng.normal(0, 0.04, 2), GROUND_Z_M]])
        trunk = arcs(foot_m, fork_m - foot_m + (0, 0.08, 0.04), np.array([[0, -0.08, 0]]), steps)
        ends_m = np.vstack([tips_m + (0.16, 0, 0.06), crown_m + rng.normal(0, (0.1, 0.6, 0.3), (5, 3))])
        ends_m[:, 0] = ends_m[:, 0].clip(1.08)
        droop_m = rng.normal((-0.12, 0, -0.3), 0.07, ends_m.shape)
        limbs = arcs(np.tile(fork_m, (len(ends_m), 1)), ends_m - fork_m - droop_m, droop_m, steps)
        limbs += rng.normal(0, 0.004, limbs.shape).cumsum(axis=1) * np.sin(np.pi * steps)[:, None]
        radii_m = 0.003 + rng.uniform(0.01, 0.028, (len(limbs), 1)) * (1 - steps) ** 1.2
        bark = linear(self.tree.bark_rgb)
        return [
            tubes(trunk, [0.065 - 0.018 * steps], bark, _WOOD, sides=10),
            tubes(limbs, radii_m, bark, _WOOD),
        ]

    def _crown(self, crown_m: Array) -> list[Mesh]:
        """Shoots all over the camera's side of the crown, and larger, darker leaves inside it."""
        rng = self.rng
        outward = unit(rng.normal(size=(330, 3)) * (0.8, 1, 1))
        outward[:, 0] = -abs(outward[:, 0])
        outward = outward[outward[:, 2] > -0.72]
        starts_m = crown_m + outward * (0.42, 1.0, 0.68) * rng.uniform(0.75, 1.05, (len(outward), 1))
        inner_m = crown_m + rng.uniform(-1, 1, (420, 3)) * (0.12, 0.85, 0.46) + (0.05, 0, 0.08)
        inner = self._leaves(inner_m, rng.normal(size=inner_m.shape), rng.uniform(-0.5, 0.2, 420), 5, 3, 1.5)
        return [*self._shoots(starts_m, outward * (0.5, 1, 1), 7, 3), inner]

    def _boughs(self, side_m: float) -> list[Mesh]:
        """Near foliage: just behind the pickable fruit, above it, and beside it."""
        rng = self.rng
        behind_m = rng.uniform((1.1, -0.6, 0.85), (1.16, 0.6, 1.45), (22, 3))
        above_m = rng.uniform((0.85, -0.45, 1.35), (1.05, 0.45, 1.45), (16, 3))
        beside_m = rng.uniform((0.82, 0.55, 0.9), (1.05, 0.75, 1.4), (12, 3)) * (1, np.sign(side_m), 1)
        starts_m = np.vstack([behind_m, above_m, beside_m])
        return self._shoots(starts_m, np.tile((-0.15, 0, -0.1), (len(starts_m), 1)), 11, 5)

    def _shoots(self, starts_m: Array, outward: Array, rows: int, columns: int) -> list[Mesh]:
        rng, count, nodes = self.rng, len(starts_m), 8
        headings = unit(outward + rng.normal(0, (0.2, 0.6, 0.5), (count, 3)))
        lengths_m = rng.uniform(0.1, 0.19, (count, 1))
        spines = arcs(starts_m, headings * lengths_m, -0.25 * UP * lengths_m, np.linspace(0, 1, nodes))
        first = unit(cross(headings, UP))[:, None]
        turns = (rng.uniform(0, 7, (count, 1)) + 2.4 * np.arange(nodes))[..., None]
        around = first * np.cos(turns) + cross(headings[:, None], first) * np.sin(turns)
        leaf_headings = (0.7 * headings[:, None] + around * (0.6, 1, 1) - 0.3 * UP).reshape(-1, 3)
        youth = rng.random((count, 1)) ** 3 * np.linspace(0.5, 1.1, nodes) + rng.normal(
            0, 0.08, (count, nodes)
        )
        twigs = spines[self._is_clear(spines)][:, [0, 3, 5, 7]]
        return [
            tubes(twigs, [np.linspace(0.003, 0.0012, 4)], linear(self.tree.twig_rgb), _STALK, sides=4),
            self._leaves(spines.reshape(-1, 3), leaf_headings, youth.ravel(), rows, columns),
        ]

    def _leaves(
        self, starts_m: Array, headings: Array, youth: Array, rows: int, columns: int, scale: float = 1.0
    ) -> Mesh:
        rng, tree, count = self.rng, self.tree, len(starts_m)
        steps = np.linspace(0, 1, rows)
        lengths_m = scale * tree.leaf_length_m * rng.uniform(0.7, 1.15, (count, 1))
        facing = unit(rng.normal((-0.8, 0, 0.65), 0.42, (count, 3)))
        curl_m = -(facing * rng.uniform(0, 0.3, (count, 1)) + 0.15 * UP) * lengths_m
        spines = arcs(starts_m, unit(headings) * lengths_m, curl_m, steps)
        outline = np.sin(np.pi * steps**0.95).clip(0) ** 0.85 * (1 - 0.25 * steps**4) + 0.035
        folds = rng.uniform(0.1, 0.55, (count, 1)) + rng.normal(0, tree.leaf_ripple, (count, rows))
        rgb = np.add(tree.leaf_rgb, np.subtract(tree.young_leaf_rgb, tree.leaf_rgb) * youth[:, None])
        albedo = linear(rgb * self.tint * rng.normal(1, 0.04, (count, 3)))[:, None, None]
        kept = self._is_clear(spines)
        kept[0] |= not kept.any()
        half_widths_m = outline * lengths_m / (2 * tree.leaf_slimness)
        surface = Surface(Material.LEAF, Texture.VEINS, tree.leaf_gloss, 0.55)
        return ribbons(
            spines[kept], facing[kept, None], half_widths_m[kept], folds[kept], albedo[kept], surface, columns
        )

    def _is_clear(self, spines_m: Array) -> Array:
        distances_m = distance_to_segments_m(spines_m[:, [spines_m.shape[1] // 2, -1]], self.kept_clear_m)
        clear: Array = distances_m.min(axis=(1, 2)) > 0.052
        return clear
