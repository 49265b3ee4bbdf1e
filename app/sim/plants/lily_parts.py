"""The parts of a daylily, each built many at a time: buds, flowers, stems and strap leaves."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from app.models.arrays import Array
from app.sim.drawing.mesh import UP, Mesh, Surface, arcs, cross, join, linear, ribbons, slopes, tubes, unit
from app.sim.drawing.textures import Texture, smooth_noise
from app.sim.layers import Material

GROWN_M = 0.125
"""The length of a bud on the day before it opens."""
# A bud's rows: three along its stalk, then its body, with each row's share of the greatest width.
_STALK = np.array([0, 0.3, 0.65])
_BODY = np.array([0, 0.04, 0.1, 0.2, 0.35, 0.5, 0.65, 0.78, 0.88, 0.95, 0.985, 1])
_SWELL = np.array([0, 0.35, 0.66, 0.84, 0.95, 1, 0.96, 0.85, 0.68, 0.47, 0.28, 0.03])
_JOINT_ROWS = [0, 3, 8, 14]
_RIPE_RGB = ((190, 205, 60), (170, 196, 52), (222, 220, 70), (238, 196, 44), (214, 176, 84), (232, 232, 140))
_PETAL_RGB = ((248, 226, 56), (250, 200, 30), (246, 238, 130), (232, 226, 90), (250, 150, 30), (240, 110, 36))


@dataclass(frozen=True, eq=False)
class Cultivar:
    """What all the plants of one bed share."""

    ripe_rgb: Array
    young_rgb: Array
    stem_rgb: Array
    leaf_rgb: Array
    petal_rgb: Array
    plumpness: float
    stalk_share: float
    dark_tips: float
    gloss: float
    glow: float

    @classmethod
    def edible(cls, rng: np.random.Generator) -> Self:
        """The lemon-yellow kind that is grown for its buds."""
        colours = ((208, 212, 62), (132, 176, 50), (104, 150, 62), (58, 112, 46), _PETAL_RGB[0])
        ripe, young, stem, leaf, petal = rng.normal(colours, 3)
        return cls(ripe, young, stem, leaf, petal, 1.0, 0.27, 0.4, 0.12, 0.4)

    @classmethod
    def random(cls, rng: np.random.Generator) -> Self:
        ripe, petal = (
            rng.normal(shades[rng.integers(len(shades))], (10, 8, 14)) for shades in (_RIPE_RGB, _PETAL_RGB)
        )
        young = rng.normal((128, 170, 46), (18, 12, 16)) * rng.uniform(0.75, 1.2)
        stem = young * rng.uniform(0.65, 1.15) + rng.normal((-8, 0, 12), (8, 4, 12))
        young += (ripe - young) * 0.7 * rng.random() ** 2
        leaf = rng.normal((72, 122, 52), (14, 8, 16)) * rng.uniform(0.55, 1.5)
        shape = rng.uniform((0.72, 0.2, 0, 0.02, 0.05), (1.35, 0.35, 0.9, 0.25, 0.9)).tolist()
        return cls(ripe, young, stem, leaf, petal, *shape)


def buds(
    rng: np.random.Generator,
    kind: Cultivar,
    nodes_m: Array,
    headings: Array,
    lengths_m: Array,
    owners: Array,
    sides: int,
) -> tuple[list[Mesh], Array, Array]:
    """A mesh, four joints and the greatest radius of each bud. They curve up from their headings."""
    count, length_m = len(nodes_m), lengths_m[:, None]
    age = (length_m / GROWN_M).clip(max=1)
    neck = kind.stalk_share * (0.55 + 0.45 * age) * rng.uniform(0.85, 1.15, (count, 1))
    along = np.hstack([neck * _STALK, neck + (1 - neck) * _BODY])
    # Most of a bud's turn is a kink where it leaves its stalk; the rest is a gentle bow.
    kink, bow = rng.uniform((0, 0), (0.42, 0.85), (count, 1, 2)).transpose(2, 0, 1) * age
    turn = kink * ((along - neck) / 0.1 + 0.3).clip(0, 1) + bow * (along - neck).clip(0)
    towards = unit(UP + rng.normal(0, 0.25, (count, 3)))
    directions = unit(headings[:, None] + towards[:, None] * turn[..., None] * 1.7)
    steps_m = directions * (np.diff(along, prepend=0) * length_m)[..., None]
    spines_m = nodes_m[:, None] + steps_m.cumsum(axis=1)

    widest_m = (0.0018 + 0.037 * length_m) * kind.plumpness * rng.uniform(0.85, 1.18, (count, 1))
    stalk_m = np.minimum(0.0012 + 0.0014 * age, 0.55 * widest_m) * rng.uniform(0.85, 1.35, (count, 1))
    swell = _SWELL ** np.where(
        _BODY < 0.5, *rng.uniform((0.55, 0.7), (1.7, 1.35), (count, 1, 2)).transpose(2, 0, 1)
    )
    body_m = np.where(_BODY < 0.5, stalk_m + (widest_m - stalk_m) * swell, widest_m * swell)
    radii_m = np.hstack([stalk_m * rng.uniform((0.85, 0.95, 0.9), (1.1, 1.3, 1.05), (count, 3)), body_m])

    ripeness = (1.9 * age - 0.75 + rng.normal(0, 0.15, (count, 1))).clip(0, 1)
    greener = rng.uniform(0.1, 0.8, (count, 1)) * (1 - along / (neck + 0.2)).clip(0) ** 0.6
    greener += rng.uniform(0, 0.7, (count, 1)) * along**4
    rgb = kind.young_rgb + (kind.ripe_rgb - kind.young_rgb) * (ripeness * (1 - greener))[..., None]
    rgb[:, 0] = (rgb[:, 0] + kind.stem_rgb) / 2
    rgb[:, -3:] *= 1 - kind.dark_tips * rng.random((count, 1, 1)) * [[0.15], [0.8], [1]] * (0.7, 1, 0.7)
    rgb *= rng.normal(1, 0.06, (count, 1, 1)) * rng.normal(1, 0.025, (count, 1, 3))
    # Faint ribs from end to end, and blotches.
    grain = rng.normal(0, 0.07, (count, 1, sides + 1)) + rng.normal(0, 0.03, (*along.shape, sides + 1))
    albedo = linear(rgb[:, :, None] * (1 + grain * rng.uniform(0.2, 1.5))[..., None])
    surface = Surface(Material.FRUIT, Texture.SEAMS, kind.gloss, kind.glow)
    mesh = tubes(spines_m, radii_m, albedo, surface, owners, sides)
    return mesh.split(count), spines_m[:, _JOINT_ROWS], widest_m[:, 0]


def flowers(
    rng: np.random.Generator, kind: Cultivar, nodes_m: Array, headings: Array, spent: Array, rows: int = 9
) -> Mesh:
    """Six tepals on a tube, from just parted to curled right back. `spent` ones have shrivelled shut."""
    count, steps = len(nodes_m), np.linspace(0, 1, rows)
    tube_m = rng.uniform(0.022, 0.05, (count, 1))
    throats = arcs(nodes_m, headings * tube_m, 0 * headings, [0, 0.3, 0.9, 1.12])
    tube_rgb = (kind.young_rgb + kind.ripe_rgb) / 2
    tube = tubes(throats, [[0.0022, 0.0026, 0.0025, 0.0048]], linear(tube_rgb), Surface(Material.FLOWER))

    first = unit(cross(headings, UP + 0.01))[:, None]
    turns = (rng.uniform(0, 7, (count, 1)) + np.arange(6) * np.pi / 3)[..., None]
    outward = (first * np.cos(turns) + cross(headings[:, None], first) * np.sin(turns))[:, :, None]
    ahead, spent = headings[:, None, None], spent[:, None, None]
    opening = rng.triangular(0.2, 1, 2.8, (count, 1, 1)) * rng.uniform(0.7, 1.3, (count, 6, 1))
    flare = 0.1 + opening * (0.12 + steps ** rng.uniform(1.4, 3.2, (count, 1, 1)))
    wrinkles = 0.4 - 0.6 * steps**0.6 + rng.normal(0, 0.2, (count, 6, rows))
    flare = np.where(spent, wrinkles, flare)[..., None]
    length_m = rng.uniform(0.075, 0.115, (count, 1, 1)) * np.where(spent, 0.8, 1)
    directions = ahead * np.cos(flare) + outward * np.sin(flare) - UP * (0.7 * spent * steps**2)[..., None]
    spines_m = throats[:, None, 2:3] + (directions * (length_m / rows)[..., None]).cumsum(axis=2)
    spines_m -= directions[:, :, :1] * (length_m / rows)[..., None]
    facing = ahead * np.sin(flare) - outward * np.cos(flare)
    outline = np.sin(np.pi * (0.04 + 0.955 * steps**1.15)) ** 0.75
    breadth_m = (
        rng.uniform(0.005, 0.013, (count, 1, 1)) * np.tile([[0.8], [1.2]], (3, 1)) * (1 - 0.55 * spent)
    )
    throat_rgb = kind.petal_rgb + (np.array([214, 206, 40]) - kind.petal_rgb) * (
        1 - 2.2 * steps[:, None]
    ).clip(0)
    wilt = spent[..., None] * rng.uniform(0.1, 1, (count, 1, 1, 1))
    rgb = (throat_rgb + ((150, 96, 44) - throat_rgb) * wilt) * rng.normal(1, 0.03, (count, 6, rows, 1))
    tepals = ribbons(
        spines_m.reshape(-1, rows, 3),
        facing.reshape(-1, rows, 3),
        (outline * breadth_m).reshape(-1, rows),
        rng.uniform(0.15, 0.7, (6 * count, 1)) + rng.normal(0, 0.1, (6 * count, rows)),
        linear(rgb.reshape(-1, rows, 1, 3)),
        Surface(Material.FLOWER, Texture.STRAP, 0.04, 0.3 + kind.glow),
        columns=5 if rows > 6 else 3,
    )

    reaches_m = (ahead[:, 0] + 0.13 * outward[:, :, 0]) * length_m * rng.uniform(0.55, 0.8, (count, 6, 1))
    reaches_m = (reaches_m * (1 - 0.7 * spent)).reshape(-1, 3)
    lifts_m = np.tile(UP * 0.012, (len(reaches_m), 1))
    threads = arcs(throats[:, 2].repeat(6, axis=0), reaches_m, lifts_m, [0, 0.55, 0.88, 0.9, 1])
    thread_rgb = np.repeat(np.vstack([kind.petal_rgb, (190, 110, 24)]), (3, 2), axis=0)
    thickness_m = [[0.0007, 0.0007, 0.0005, 0.0013, 0.001]]
    stamens = tubes(threads, thickness_m, linear(thread_rgb)[:, None], Surface(Material.FLOWER), sides=3)
    return join([tube, tepals, stamens])


def stems(rng: np.random.Generator, kind: Cultivar, spines_m: Array, radii_m: Array, sides: int) -> Mesh:
    rgb = kind.stem_rgb * rng.normal(1, 0.07, (len(spines_m), 1, 1, 1))
    surface = Surface(Material.WOOD, gloss=kind.gloss, translucency=kind.glow / 2)
    return tubes(
        spines_m, radii_m * rng.uniform(0.8, 1.25, (len(spines_m), 1)), linear(rgb), surface, sides=sides
    )


def scars(rng: np.random.Generator, nodes_m: Array, headings: Array) -> Mesh:
    """The pale stumps that picked buds leave."""
    spines_m = arcs(
        nodes_m, headings * rng.uniform(0.004, 0.009, (len(nodes_m), 1)), 0 * headings, [0, 0.9, 1]
    )
    rgb = np.array([200, 186, 140]) * rng.uniform(0.45, 1.2, (len(nodes_m), 1, 1, 1))
    return tubes(spines_m, [[0.0014, 0.002, 0.0002]], linear(rgb), Surface(Material.WOOD), sides=4)


def straps(
    rng: np.random.Generator, kind: Cultivar, crowns_m: Array, heights_m: Array, rows: int = 10
) -> Mesh:
    """Leaves that rise from their crowns to those heights; most then arch over."""
    count, steps = len(crowns_m), np.linspace(0.2, 1, rows)
    bearings = rng.uniform(0, 2 * np.pi, count)
    outward = np.column_stack([np.cos(bearings), np.sin(bearings), 0 * bearings])
    crest = rng.uniform(0.62, 1.15, (count, 1))  # How far along a leaf its highest point is.
    rise_m = heights_m[:, None] * UP
    spread_m = outward * rng.uniform(0.12, 0.5, (count, 1))
    spines_m = arcs(crowns_m, 2 * rise_m / crest + 0.3 * spread_m, spread_m - rise_m / crest**2, steps)
    twist = rng.normal(0, 0.5, (count, 1, 1)) + rng.normal(0, 1, (count, 1, 1)) * steps[:, None]
    sideways = cross(outward, UP)[:, None]
    facing = cross(sideways, unit(slopes(spines_m))) * np.cos(twist) + sideways * np.sin(twist)
    half_widths_m = rng.uniform(0.0035, 0.009, (count, 1)) * (1.02 - steps**7)
    # A few are yellowing, to the very colour of a bud.
    fading = (rng.random((count, 1, 1)) ** 14 + 0.1 * steps[:, None] ** 3).clip(0, 1)
    rgb = kind.leaf_rgb * rng.normal(1, 0.13, (count, 1, 1)) * rng.normal(1, 0.04, (count, 1, 3))
    rgb = (rgb + (kind.ripe_rgb * 0.85 - rgb) * fading) * (0.35 + 0.65 * (steps[:, None] / 0.55).clip(max=1))
    surface = Surface(Material.LEAF, Texture.STRAP, kind.gloss + 0.05, 0.45)
    folds = rng.uniform(0.2, 0.9, (count, 1)).repeat(rows, axis=1)
    return ribbons(spines_m, facing, half_widths_m, folds, linear(rgb)[:, :, None], surface)


def far_bed(rng: np.random.Generator, kind: Cultivar, tops_m: Array) -> Mesh:
    """Scapes so far off that each is one stroke, with a fleck of bud or flower at its top."""
    count = len(tops_m)
    drops_m = np.array([[0.5], [0.13], [0.1], [0.05], [0]]) * UP
    spines_m = tops_m[:, None] - drops_m
    spines_m[:, 3:, :2] += rng.normal(0, 0.025, (count, 1, 2)) * [[1], [1.7]]
    patch = smooth_noise(rng, (count, 1), (max(count // 40, 2), 1)).reshape(-1, 1, 1)
    top_rgb = np.where(rng.random((count, 1, 1)) < 0.1 + 0.1 * patch, kind.petal_rgb, kind.ripe_rgb)
    top_rgb = top_rgb + (kind.young_rgb - top_rgb) * rng.random((count, 1, 1))
    rgb = np.hstack([np.broadcast_to([kind.leaf_rgb, *[kind.stem_rgb] * 2], (count, 3, 3)), top_rgb, top_rgb])
    radii_m = np.array([0.006, 0.003, 0.003, 0.008, 0.003]) * rng.uniform(0.6, 1.3, (count, 1))
    surface = Surface(Material.LEAF, translucency=0.4)
    return tubes(spines_m, radii_m, linear(rgb)[:, :, None], surface, sides=3)
