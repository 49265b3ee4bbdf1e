"""Lights a mesh and draws it from a viewpoint: sun with shadows, sky light, gloss and translucency."""

from dataclasses import dataclass
from functools import cache
from math import hypot

import cv2
import numpy as np

from app.models.arrays import Array, Image, Transform
from app.models.frames import Intrinsics
from app.models.geometry import invert
from app.sim.drawing.mesh import NOBODY, UP, Mesh, unit
from app.sim.drawing.raster import rasterise, sample
from app.sim.drawing.textures import atlas
from app.sim.layers import SKY_DEPTH_M, Layers

NEAR_M = 0.04
_THROUGH_LEAF_BGR = (0.35, 1.5, 1.45)


@dataclass(frozen=True, eq=False)
class View:
    base_T_camera: Transform
    intrinsics: Intrinsics
    size: tuple[int, int]
    """Width and height."""

    def scaled(self, factor: float) -> "View":
        """The same view with `factor` times as many pixels each way."""
        k = self.intrinsics
        lens = Intrinsics(k.fx * factor, k.fy * factor, *((c + 0.5) * factor - 0.5 for c in (k.cx, k.cy)))
        return View(self.base_T_camera, lens, (round(self.size[0] * factor), round(self.size[1] * factor)))

    def cropped(self, left: int, top: int, size: tuple[int, int]) -> "View":
        k = self.intrinsics
        return View(self.base_T_camera, Intrinsics(k.fx, k.fy, k.cx - left, k.cy - top), size)

    def project(self, points_m: Array) -> tuple[Array, Array]:
        """Pixels and depths of points in the base frame."""
        to_pixels = (self.intrinsics.matrix @ invert(self.base_T_camera)[:3]).astype(points_m.dtype)
        rays = points_m @ to_pixels[:, :3].T + to_pixels[:, 3]
        return rays[..., :2] / np.maximum(rays[..., 2:], NEAR_M), rays[..., 2]


def look_along(forward: Array, origin_m: Array, up: Array = UP) -> Transform:
    """The pose of an upright camera."""
    # In plain floats: this runs for every fruit of every frame.
    (x, y, z), (ux, uy, uz) = (forward / hypot(*forward)).tolist(), (up + 1e-6).tolist()
    across = (y * uz - z * uy, z * ux - x * uz, x * uy - y * ux)
    rx, ry, rz = (part / hypot(*across) for part in across)
    down = (y * rz - z * ry, z * rx - x * rz, x * ry - y * rx)
    return np.array([(rx, ry, rz, 0), (*down, 0), (x, y, z, 0), (*origin_m, 1)]).T


@dataclass(frozen=True, eq=False)
class Light:
    to_sun: Array
    sun_bgr: tuple[float, float, float]
    sky_bgr: tuple[float, float, float]


class Shadows:
    """How far the sun gets, within a radius of one point."""

    def __init__(self, mesh: Mesh, light: Light, centre_m: Array, radius_m: float, side_px: int) -> None:
        axes = look_along(-light.to_sun, centre_m)[:3, :3] * (*[side_px / (2 * radius_m)] * 2, -1)
        self._axes = axes.astype(np.float32)
        self._origin = ((side_px / 2, side_px / 2, 20) - centre_m @ axes).astype(np.float32)
        self._slack_m = 5 * radius_m / side_px
        points = self.locate(mesh.points_m)
        raster = rasterise(points[:, :2], points[:, 2], mesh.quads, mesh.finish[:, 2] > 0, (side_px, side_px))
        self._heights_m = raster.nearness if raster else np.zeros((side_px, side_px), np.float32)
        self._heights_m[[0, -1]] = self._heights_m[:, [0, -1]] = 0

    def locate(self, points_m: Array) -> Array:
        """Pixels of the shadow map, and height towards the sun."""
        located: Array = points_m @ self._axes + self._origin
        return located

    def sunlit(self, x: Array, y: Array, height_m: Array) -> Array:
        below_m = sample(self._heights_m, x, y) - height_m
        share: Array = cv2.blur((2 - below_m / self._slack_m).clip(0, 1), (5, 5))
        return share


@dataclass(frozen=True, eq=False)
class Drawing(Layers):
    """Black, and as deep as the sky, where the mesh is not."""

    covered: Array
    """uint8, 255 where the mesh is."""
    owner: Array


def draw(mesh: Mesh, view: View, light: Light, shadows: Shadows | None, gloom: float = 0.0) -> Drawing | None:
    """None if nothing is in view. `gloom` dims what lies behind its surroundings, as foliage does."""
    pixels, depths_m = view.project(mesh.points_m)
    nearness = (depths_m > NEAR_M) / np.maximum(depths_m, NEAR_M)
    raster = rasterise(pixels, nearness, mesh.quads, mesh.finish[:, 2] > 0, view.size)
    if raster is None:
        return None
    lookup = raster.lookup()

    def interpolate(*values: Array) -> list[Array]:
        return list(cv2.split(sample(raster.table(np.column_stack(values)), *lookup)))

    sun, sky, highlight, facing, through, sheen = _vertex_light(mesh, view, light)
    *albedo, gloss = interpolate(mesh.albedo, mesh.finish[:, 0])
    sun, sky, highlight, facing = interpolate(sun, sky, highlight, facing)
    atlas_x, atlas_y, through, sheen = interpolate(mesh.atlas_px, through, sheen)
    *detail, bump = cv2.split(sample(atlas(), atlas_x, atlas_y))
    depth_m = 1 / np.maximum(raster.nearness, 1 / SKY_DEPTH_M)

    highlight = cv2.pow((highlight + bump).clip(0.6, 1), 12)
    highlight = gloss * (cv2.pow(highlight, 5) + 0.1 * highlight)
    sun *= 1 + 3 * bump
    if shadows:
        sunlit = shadows.sunlit(*interpolate(shadows.locate(mesh.points_m), depths_m)[:3])
        for term in (sun, highlight, through):
            term *= sunlit
    if gloom:
        openness = _openness(depth_m, gloom)
        sky *= openness
        sheen *= openness

    radiance = [
        albedo[c] * detail[c] * (sun_c * (sun + _THROUGH_LEAF_BGR[c] * through) + sky_c * sky)
        + (sun_c * highlight + sky_c * sheen)
        for c, (sun_c, sky_c) in enumerate(zip(light.sun_bgr, light.sky_bgr, strict=True))
    ]
    covered = raster.nearness > 0
    mask = covered.view(np.uint8) * np.uint8(255)
    return Drawing(
        cv2.copyTo(expose(cv2.merge(radiance)), mask),
        depth_m,
        raster.flat(mesh.material) & mask,
        facing * detail[1] * covered,
        mask,
        np.where(covered, raster.flat(mesh.owner), np.int16(NOBODY)),
    )


def expose(radiance: Array) -> Image:
    """Linear light as a camera encodes it."""
    return cv2.LUT(cv2.convertScaleAbs(cv2.sqrt(cv2.max(radiance, (0, 0, 0, 0))), alpha=170), _tone_curve())


@cache
def _tone_curve() -> Array:
    encoded = (np.arange(256) / 170) ** (2 / 2.2)
    curve: Array = (268 * encoded / (1 + encoded**5) ** 0.2 * 0.98).clip(0, 255).astype(np.uint8)
    return curve


def _vertex_light(mesh: Mesh, view: View, light: Light) -> tuple[Array, Array, Array, Array, Array, Array]:
    gloss, translucency, sheet = mesh.finish.T
    to_sun = light.to_sun.astype(np.float32)
    to_eye = unit(view.base_T_camera[:3, 3].astype(np.float32) - mesh.points_m)
    facing = np.einsum("ij,ij->i", mesh.normals, to_eye)
    side = np.where((facing < 0) & (sheet > 0), np.float32(-1), np.float32(1))
    facing, sunward, upward = facing * side, mesh.normals @ to_sun * side, mesh.normals[:, 2] * side
    highlight = (sunward + facing) / np.sqrt(2.001 + 2 * to_eye @ to_sun)
    facing = facing.clip(0, 1)
    mirrored_upward = 2 * facing * upward - to_eye[:, 2]
    sheen = gloss * (0.07 + 0.5 * (1 - facing) ** 3) * (0.3 + mirrored_upward).clip(0.03, 1)
    sky = 0.5 + 0.35 * upward + 0.25 * facing
    through = translucency * (0.15 - sunward).clip(0)
    return ((sunward + 0.15) / 1.15).clip(0), sky, highlight, facing, through, sheen


def _openness(depth_m: Array, gloom: float) -> Array:
    height, width = depth_m.shape
    log_depth = cv2.log(np.minimum(depth_m, 3))
    coarse = cv2.resize(log_depth, (160, 160 * height // width), interpolation=cv2.INTER_NEAREST)
    around = cv2.resize(cv2.GaussianBlur(coarse, (0, 0), 2.5), (width, height))
    openness: Array = cv2.exp((around - log_depth).clip(-0.25, 0.02) * (8 * gloom))
    return openness
