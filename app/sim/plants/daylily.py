"""Grows a daylily bed: forked scapes above a mass of strap leaves, with buds of every age at their tops."""

import math
from dataclasses import replace

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.frames import Intrinsics
from app.sim.drawing.landscape import Landscape
from app.sim.drawing.mesh import UP, Mesh, arcs, join, unit
from app.sim.drawing.shading import View, look_along
from app.sim.plants import lily_parts as parts
from app.sim.plants.lily_parts import GROWN_M, Cultivar
from app.sim.plants.plant import Branch, Fruit, Plant, Shot
from app.sim.plants.site import GROUND_Z_M, nominal_view

MATURE_M = (0.095, 0.140)
YOUNG_M = (0.045, 0.075)
"""Of the oldest bud that is not ready; those above it are smaller still."""
VIEWS = {
    "close-up": (0.22, 220, 500),
    "in-flower": (0.22, 170, 520),
    "near": (0.25, 100, 230),
    "field": (0.14, 60, 150),
}
"""Each kind's share of the training pictures, and the range of a grown bud's length in pixels.
The rest are of the robot's own bed."""
_PICTURE = (640, 384)
_STEM_STEPS = np.linspace(0, 1, 9) ** 2.3
_NODES = 4
_FLECK_PX = 22
"""Where a grown bud would be shorter than this, the bed is drawn as flecks."""


class DaylilyBed:
    def grow(self, crop: Crop, rng: np.random.Generator, count: int) -> Plant:
        return _cell_bed(crop, rng, count, Cultivar.edible(rng))

    def shot(self, crop: Crop, rng: np.random.Generator) -> Shot:
        kind = Cultivar.random(rng) if rng.random() < 0.85 else Cultivar.edible(rng)
        shares = [share for share, _, _ in VIEWS.values()]
        name = str(rng.choice([*VIEWS, "cell"], p=[*shares, 1 - sum(shares)]))
        if name == "cell":
            plant, usual = _cell_bed(crop, rng, int(rng.integers(4, 8)), kind), nominal_view()
            forward, eye_m = rng.normal(usual.base_T_camera[:3, 2:], (0.06, 0.02)).T
            view = _view(look_along(forward, eye_m), usual.intrinsics.fx / 2 * rng.uniform(0.95, 1.3))
            return Shot(plant, view, 0.6, rng.uniform(1, 2.2), has_room_for_robot=True, tags=(name,))
        focal_px, bud_px = 380 * 2 ** rng.uniform(0, 1.5), math.exp(rng.uniform(*np.log(VIEWS[name][1:])))
        away_m, pitch = focal_px * GROWN_M / bud_px, np.radians(rng.triangular(-12, 12, 58))
        pitch = max(pitch, 0.17) if name == "field" else pitch
        forward = np.array([np.cos(pitch), 0, -np.sin(pitch)])
        view = _view(look_along(forward, 1.05 * UP - away_m * forward, rng.normal(UP, 0.07)), focal_px)
        blur_px = 0.8 if name == "field" else 0.6 + bud_px / 30 * rng.random() ** 2
        return Shot(_open_bed(crop, rng, kind, view, away_m, name), view, away_m, blur_px, False, (name,))


def _view(base_T_camera: Array, focal_px: float) -> View:
    return View(
        base_T_camera, Intrinsics(focal_px, focal_px, *((side - 1) / 2 for side in _PICTURE)), _PICTURE
    )


def _cell_bed(crop: Crop, rng: np.random.Generator, count: int, kind: Cultivar) -> Plant:
    """A row in the arm's reach, with one mature bud on each scape, and the next rows out of reach."""
    view = nominal_view()
    places = (rng.permutation(count) + rng.uniform(0.3, 0.7, count)) / count
    pixels = np.column_stack([290 + 700 * places, rng.uniform(300, 480, count)])
    near_m = view.intrinsics.lift(pixels, rng.uniform(0.37, 0.45, count))
    near_m = near_m @ view.base_T_camera[:3, :3].T + view.base_T_camera[:3, 3]
    # The rows are planted across the camera's view, so buds lean mostly to its left or right.
    bearings = np.pi / 2 * np.sign(near_m[:, 1] + rng.normal(0, 0.1, count)) + rng.normal(0, 0.35, count)
    near = _Scapes(crop, rng, kind, near_m, bearings, rng.uniform(*MATURE_M, count), flowering=0.25, sides=9)
    far_m = rng.uniform((1.3, -1.3, 0.78), (2.0, 1.3, 1.08), (22, 3))
    far = _Scapes.wild(crop, rng, kind, far_m, flowering=0.25, sides=5)
    crowns_m = rng.uniform((0.98, -1.0, GROUND_Z_M), (1.5, 1.0, GROUND_Z_M), (30, 3))
    crowns_m = np.vstack([crowns_m, rng.uniform((1.5, -2.2, GROUND_Z_M), (2.8, 2.2, GROUND_Z_M), (55, 3))])
    crowns_m = crowns_m.repeat(18, axis=0)
    scenery = [
        *far.stems,
        *far.blooms(),
        parts.straps(rng, kind, crowns_m, rng.uniform(0.5, 0.9, len(crowns_m))),
        parts.far_bed(rng, kind, rng.uniform((2.6, -6, 0.8), (6, 6, 1.15), (1500, 3))),
    ]
    fruit = [replace(bud, pickable=bud.ripe) for bud in near.buds(0)]
    fruit += near.blooms_as_fruit()
    branches = (Branch(node_m, None, stem) for node_m, stem in zip(near_m, near.stems, strict=True))
    distant = tuple(far.buds(len(fruit)))
    return Plant(tuple(fruit), tuple(branches), join(scenery), _landscape(rng, kind, 0.7), distant)


def _open_bed(
    crop: Crop, rng: np.random.Generator, kind: Cultivar, view: View, away_m: float, name: str
) -> Plant:
    """Only what that view can see is grown."""

    def seen(
        count: int, nearest: float, furthest: float, height_m: float, spread_m: float, top: float = 0.15
    ) -> Array:
        """Places in view, at those multiples of the subject's distance, below that share of its height."""
        depths_m = away_m * np.sqrt(rng.uniform(nearest**2, furthest**2, 8 * count))
        pixels = rng.uniform((0, top), 1, (8 * count, 2)) * view.size
        places_m = view.intrinsics.lift(pixels, depths_m) @ view.base_T_camera[:3, :3].T
        places_m += view.base_T_camera[:3, 3]
        misfits = abs(places_m[:, 2] - height_m) / spread_m - rng.random(8 * count)
        chosen_m: Array = places_m[misfits.argsort()[:count]]
        return chosen_m

    if name == "field":
        heads_m = seen(int(rng.uniform(12, 48)), 0.75, rng.uniform(1.3, 2.2), 1.0, 0.15)
    else:
        count = int(rng.integers(2, 9) if name == "near" else rng.integers(1, 4))
        heads_m = np.vstack(
            [seen(count, 0.92, 1.25, 1.0, 0.3, 0.45), seen(int(rng.integers(1, 6)), 1.8, 4, 1.0, 0.15)]
        )
    flowering = 0 if rng.random() < 0.35 else rng.uniform(0.1, 0.4 if name == "field" else 0.7)
    flowering = 0.9 if name == "in-flower" else flowering
    scapes = _Scapes.wild(crop, rng, kind, heads_m, flowering, {"field": 5, "near": 8}.get(name, 12))

    leaf_top_m = rng.uniform(0.6, 1.0)
    clumps = int(rng.uniform(25, 70) if rng.random() < (0.9 if name == "field" else 0.55) else 3)
    crowns_m = seen(clumps, 1.0, 1.8 + 1.6 / away_m, leaf_top_m - 0.15, 0.3) * (1, 1, 0)
    crowns_m[:, 0] = crowns_m[:, 0].clip(0.5 - away_m / 2)  # Few leaves come before the subject.
    crowns_m = (crowns_m + UP * GROUND_Z_M).repeat(16, axis=0)
    heights_m = (leaf_top_m - GROUND_Z_M) * rng.uniform(0.6, 1.05, len(crowns_m))
    scenery = [*scapes.stems, *scapes.blooms(), parts.straps(rng, kind, crowns_m, heights_m, rows=9)]
    if name == "field" or rng.random() < 0.5:
        beyond = view.intrinsics.fx * GROWN_M / _FLECK_PX / away_m
        scenery.append(parts.far_bed(rng, kind, seen(700, beyond, 2.2 * beyond, 1.1, 0.1)))
    return Plant(tuple(scapes.buds(0)), (), join(scenery), _landscape(rng, kind, rng.uniform(0.15, 1.3)))


def _landscape(rng: np.random.Generator, kind: Cultivar, brightness: float) -> Landscape:
    """Between the leaves there are only more leaves, in shade."""
    grass, soil = (tuple(kind.leaf_rgb * brightness * share) for share in (1, 0.5))
    return Landscape(0.3, int(rng.integers(1 << 30)), grass=grass, soil=soil, tree_height=0.1)


class _Scapes:
    """Each scape forks into two sprays. A spray's lowest node bears its oldest bud, or a flower."""

    def __init__(
        self,
        crop: Crop,
        rng: np.random.Generator,
        kind: Cultivar,
        heads_m: Array,
        bearings: Array,
        oldest_m: Array,
        flowering: float,
        sides: int,
        *,
        tidy: bool = True,
    ) -> None:
        """The first spray of each has a bud `oldest_m` long at `heads_m`, which leans towards its bearing.
        On `tidy` scapes, picked over the day before, no other bud is ready, and the second spray leans
        back, out of the way of the camera and the tool."""
        self._crop, self._rng, self._kind, self._sides = crop, rng, kind, sides
        count = len(heads_m)
        lean = _tilted(bearings, np.pi / 2)
        aside_m = rng.uniform(0.03, 0.06, (count, 1)) if tidy else rng.uniform(0.015, 0.08, (count, 1))
        second_m = (
            heads_m - lean * aside_m + rng.normal((0.05 * tidy, 0, -0.02), (0.01, 0.01, 0.025), (count, 3))
        )
        opposite = bearings + np.pi + rng.normal(0, 0.5, count)
        bearings = np.concatenate([bearings, np.sin(opposite) if tidy else opposite])
        axes = _tilted(bearings, rng.uniform(-0.1, 0.15 if tidy else 0.5, 2 * count))
        leads_m = np.vstack([heads_m, second_m])

        feet_m = heads_m * (1, 1, 0) + rng.normal((0.1, 0, GROUND_Z_M), (0.06, 0.1, 0), (count, 3))
        main = arcs(heads_m, -0.3 * axes[:count], feet_m - heads_m + 0.3 * axes[:count], _STEM_STEPS)
        fork = arcs(second_m, -0.05 * axes[count:], main[:, 5] - second_m + 0.05 * axes[count:], _STEM_STEPS)
        gaps_m = rng.uniform(0.014, 0.024, (2 * count, _NODES, 1)) * (1 if tidy else rng.uniform(0.3, 1.1))
        gaps_m[:, 0] = 0
        # The nodes zigzag: each bud leans one way, and the stem goes on the other.
        turns = bearings[:, None] + np.pi * np.arange(_NODES) + rng.normal(0, 0.8, (2 * count, _NODES))
        turns[:, 0] = bearings
        self._nodes_m = leads_m[:, None] + (unit(axes[:, None] + 0.2 * _tilted(turns, 1.5)) * gaps_m).cumsum(
            1
        )
        tilts = rng.uniform(0.25, 0.85, turns.shape) * (1, 0.9, 0.6, 0.3)
        tilts[:, 0] = rng.uniform(0.5, 0.95, 2 * count) if tidy else rng.triangular(0.1, 0.9, 1.7, 2 * count)
        self._headings = _tilted(turns, tilts)

        second_oldest_m = rng.uniform(*YOUNG_M, count) if tidy else _any_lengths_m(rng, count)
        shrinking = rng.uniform(0.42, 0.53 if tidy else 0.85, turns.shape)
        shrinking[:, 0] = np.concatenate([oldest_m, second_oldest_m])
        self._lengths_m = shrinking.cumprod(axis=1).clip(0.009)
        self._blooming = np.zeros(turns.shape, bool)
        self._blooming[count * tidy :, 0] = rng.random(count * (2 - tidy)) < flowering
        self._spent = rng.random(turns.shape) < 0.2
        self._scape = np.tile(np.arange(count), 2)[:, None].repeat(_NODES, axis=1)

        below = np.concatenate([main, fork])
        spines_m = np.hstack([self._nodes_m[:, :0:-1], below])
        radii_m = np.linspace(0.0012, 0.0032, spines_m.shape[1]) ** np.repeat([[1], [1.02]], count, axis=0)
        wood = parts.stems(rng, kind, spines_m, radii_m, min(sides, 6)).split(2 * count)
        stumps_m = below[:, 2:4].reshape(-1, 3)
        stumps = parts.scars(rng, stumps_m, _tilted(rng.uniform(0, 7, len(stumps_m)), 0.9)).split(2 * count)
        self.stems = [join([*wood[index::count], *stumps[index::count]]) for index in range(count)]

    @classmethod
    def wild(
        cls,
        crop: Crop,
        rng: np.random.Generator,
        kind: Cultivar,
        heads_m: Array,
        flowering: float,
        sides: int,
    ) -> "_Scapes":
        count = len(heads_m)
        bearings = rng.choice([-1, 1], count) * np.pi / 2 + rng.normal(0, 0.7, count)
        oldest_m = _any_lengths_m(rng, count)
        return cls(crop, rng, kind, heads_m, bearings, oldest_m, flowering, sides, tidy=False)

    def buds(self, first_owner: int) -> list[Fruit]:
        kept = ~self._blooming
        owners = first_owner + np.arange(kept.sum())
        poses = self._nodes_m[kept], self._headings[kept], self._lengths_m[kept]
        meshes, joints_m, radii_m = parts.buds(self._rng, self._kind, *poses, owners, self._sides)
        lengths_m = np.linalg.norm(np.diff(joints_m, axis=1), axis=2).sum(axis=1).tolist()
        ready_m = self._crop.size_range_m[0]
        return [
            Fruit(int(scape), joints[0], length_m, radius_m, mesh, False, joints, ripe=length_m >= ready_m)
            for scape, joints, length_m, radius_m, mesh in zip(
                self._scape[kept], joints_m, lengths_m, radii_m, meshes, strict=True
            )
        ]

    def blooms(self) -> list[Mesh]:
        if not (chosen := self._blooming).any():
            return []
        poses = self._nodes_m[chosen], self._headings[chosen], self._spent[chosen]
        return [parts.flowers(self._rng, self._kind, *poses, rows=6 if self._sides < 6 else 11)]

    def blooms_as_fruit(self) -> list[Fruit]:
        """So that they sway, and can be harmed."""
        fruit = []
        for spray in np.flatnonzero(self._blooming[:, 0]):
            node_m, heading = self._nodes_m[spray, :1], self._headings[spray, :1]
            mesh = parts.flowers(self._rng, self._kind, node_m, heading, self._spent[spray, :1], rows=11)
            axis_m = node_m + heading * np.linspace(0, 0.09, 4)[:, None]
            scape = int(self._scape[spray, 0])
            fruit.append(Fruit(scape, node_m[0], 0.09, 0.01, mesh, False, axis_m, labelled=False, ripe=False))
        return fruit


def _tilted(bearings: Array, tilts: Array | float) -> Array:
    """Unit vectors, tilted from upright towards those bearings."""
    level = np.sin(tilts)
    return np.stack([level * np.cos(bearings), level * np.sin(bearings), np.cos(tilts) + 0 * bearings], -1)


def _any_lengths_m(rng: np.random.Generator, count: int) -> Array:
    return rng.triangular(YOUNG_M[0], GROWN_M, MATURE_M[1] + 0.005, count)
