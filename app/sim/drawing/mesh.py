"""Meshes of quadrilaterals, built many patches at a time: tubes for wood and buds, ribbons for leaves."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Transform
from app.sim.drawing.textures import TILE_PX, Texture
from app.sim.layers import Material

UP = np.array([0.0, 0.0, 1.0])
NOBODY = -1


@dataclass(frozen=True)
class Surface:
    material: Material
    texture: Texture = Texture.PLAIN
    gloss: float = 0.1
    translucency: float = 0.0
    """The share of light that comes through from behind."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Every array but `quads` has one row for each vertex."""

    quads: Array
    points_m: Array
    normals: Array
    albedo: Array
    """Linear BGR."""
    atlas_px: Array
    finish: Array
    """Gloss, translucency, and 1 if it is a sheet that shows both sides."""
    material: Array
    owner: Array
    """The index of the fruit it belongs to, or NOBODY."""

    def moved(self, a_T_b: Transform) -> "Mesh":
        rotation, shift_m = a_T_b[:3, :3].T.astype(np.float32), a_T_b[:3, 3].astype(np.float32)
        return replace(self, points_m=self.points_m @ rotation + shift_m, normals=self.normals @ rotation)

    def split(self, count: int) -> list["Mesh"]:
        """Into equal runs of patches."""
        quads = self.quads[: len(self.quads) // count]
        columns = [getattr(self, field.name) for field in fields(self)[1:]]
        runs = (column.reshape(count, -1, *column.shape[1:]) for column in columns)
        return [Mesh(quads, *run) for run in zip(*runs, strict=True)]


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0, *(len(part.points_m) for part in parts[:-1])])
    quads = np.concatenate([part.quads + start for part, start in zip(parts, starts, strict=True)])
    return Mesh(quads, *(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Mesh)[1:]))


def unit(vectors: ArrayLike) -> Array:
    values = np.asarray(vectors)
    units: Array = values / np.sqrt(np.einsum("...i,...i", values, values) + 1e-24)[..., None]
    return units


def cross(a: Array, b: Array) -> Array:
    """As `np.cross`, which takes several times as long."""
    (ax, ay, az), (bx, by, bz) = ((v[..., 0], v[..., 1], v[..., 2]) for v in (a, b))
    return np.stack([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx], axis=-1)


def slopes(values: Array, axis: int = 1) -> Array:
    """The difference between each value's two neighbours."""
    steps = np.arange(values.shape[axis])
    difference: Array = values.take(steps + 1, axis, mode="clip") - values.take(steps - 1, axis, mode="clip")
    return difference


def linear(rgb: ArrayLike) -> Array:
    """The albedo of a colour given as a screen shows it, R, G, B from 0 to 255."""
    albedo: Array = (np.asarray(rgb, np.float32)[..., ::-1].clip(0) / 255) ** 2.2
    return albedo


def patches(
    points_m: Array, albedo: ArrayLike, surface: Surface, owner: ArrayLike = NOBODY, *, closed: bool = False
) -> Mesh:
    """From grids of points (patches, along, across, 3). A closed patch's last column repeats its first."""
    points_m = points_m.astype(np.float32)
    count, rows, columns = grid = points_m.shape[:3]
    sideways = slopes(points_m, 2)
    if closed:
        sideways[:, :, 0] = sideways[:, :, -1] = sideways[:, :, 0] + sideways[:, :, -1]
    corners = np.arange(count * rows * columns).reshape(grid)[:, :-1, :-1].reshape(-1, 1)
    atlas_px = np.empty((rows, columns, 2), np.float32)
    atlas_px[..., 0] = 1 + np.arange(columns) * (TILE_PX - 3) / (columns - 1) + surface.texture * TILE_PX
    atlas_px[..., 1] = 1 + np.arange(rows)[:, None] * (TILE_PX - 3) / (rows - 1)

    def spread(values: ArrayLike, width: int, dtype: type = np.float32) -> Array:
        filled: Array = np.empty((*grid, width), dtype)
        filled[:] = values
        return filled.reshape(-1, width)

    return Mesh(
        corners + np.array([0, 1, columns + 1, columns]),
        points_m.reshape(-1, 3),
        unit(cross(sideways, slopes(points_m))).reshape(-1, 3),
        spread(albedo, 3),
        spread(atlas_px, 2),
        spread((surface.gloss, surface.translucency, not closed), 3),
        spread(surface.material, 1, np.uint8)[:, 0],
        spread(np.reshape(owner, (-1, 1, 1, 1)), 1, np.int16)[:, 0],
    )


def tubes(
    spines_m: Array,
    radii_m: ArrayLike,
    albedo: ArrayLike,
    surface: Surface,
    owner: ArrayLike = NOBODY,
    sides: int = 6,
) -> Mesh:
    """Around spines (tubes, along, 3), with radii (tubes, along)."""
    tangents = unit(slopes(spines_m))
    least_aligned = np.eye(3)[abs(tangents).max(axis=1).argmin(axis=1)]
    first = unit(cross(tangents, least_aligned[:, None]))[:, :, None]
    second = cross(tangents[:, :, None], first)
    angles = np.arange(sides + 1)[:, None] * (2 * np.pi / sides)
    rings_m = (first * np.cos(angles) + second * np.sin(angles)) * np.asarray(radii_m)[..., None, None]
    return patches(spines_m[:, :, None] + rings_m, albedo, surface, owner, closed=True)


def ribbons(
    spines_m: Array,
    facing: Array,
    half_widths_m: Array,
    folds: Array,
    albedo: ArrayLike,
    surface: Surface,
    columns: int = 3,
) -> Mesh:
    """Blades along spines (blades, along, 3), turned towards `facing`, with edges raised by `folds`."""
    tangents = unit(slopes(spines_m))
    sideways = unit(cross(tangents, facing))
    lifts = cross(sideways, tangents) * folds[..., None]
    across = np.linspace(-1, 1, columns)[:, None]
    sections = sideways[:, :, None] * across + lifts[:, :, None] * abs(across) ** 1.3
    return patches(spines_m[:, :, None] + sections * half_widths_m[..., None, None], albedo, surface)


def arcs(starts_m: Array, reaches_m: Array, bends_m: Array, steps: ArrayLike) -> Array:
    """Parabolas (arcs, steps, 3) that set off along `reaches_m` and end `bends_m` to one side."""
    t = np.asarray(steps)[..., None]
    points_m: Array = starts_m[:, None] + reaches_m[:, None] * t + bends_m[:, None] * t**2
    return points_m
