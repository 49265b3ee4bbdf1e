"""What lies behind the plant (sky, distant trees, ground), and the lens that throws it out of focus."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.models.arrays import Array, Image, Rgb
from app.sim.drawing.mesh import linear
from app.sim.drawing.shading import Drawing, View, expose
from app.sim.drawing.textures import smooth_noise
from app.sim.layers import SKY_DEPTH_M, Layers, Material

_TREES_AWAY_M = 7.0
_NOISE_PX = 256
_ALL = slice(None)


@dataclass(frozen=True)
class Landscape:
    ground_z_m: float
    seed: int = 0
    zenith: Rgb = (96, 158, 238)
    horizon: Rgb = (214, 232, 250)
    cloud: float = 0.3
    grass: Rgb = (98, 128, 58)
    soil: Rgb = (134, 124, 84)
    trees: Rgb = (74, 106, 72)
    tree_height: float = 0.2
    """As a slope from the camera."""
    brightness: float = 1.0

    def draw(self, view: View) -> Layers:
        coarse = view.scaled(min(1, 256 / view.size[0]))
        columns, rows = np.meshgrid(np.arange(coarse.size[0]), np.arange(coarse.size[1]))
        rays = coarse.intrinsics.lift(np.dstack([columns, rows]), 1.0) @ view.base_T_camera[:3, :3].T
        x, y, z = cv2.split(rays.astype(np.float32))
        level = np.hypot(x, y) + 1e-6
        bearing, slope = np.arctan2(y, x), z / level
        rng = np.random.default_rng(self.seed)
        size = (_NOISE_PX, _NOISE_PX)
        field = sum(smooth_noise(rng, size, (n, n)) * (8 / n) ** 0.6 for n in (8, 20, 50, 120)) * 0.7

        def noise(u: Array, v: Array) -> Array:
            # From the field's middle, or the view straight ahead would be mirrored about its edge.
            u, v = u + _NOISE_PX / 2, v + _NOISE_PX / 2
            return cv2.remap(np.asarray(field), u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)

        def mix(a: Array, b: Array, share: Array) -> Array:
            mixed: Array = a + (b - a) * share.clip(0, 1)[..., None]
            return mixed

        sky = mix(linear(self.horizon), linear(self.zenith), np.sqrt(abs(slope) * 1.5)) * 1.15
        clouds = noise(bearing * 60, slope.clip(-5, 5) * 170) * 0.6 + 2 * self.cloud - 0.7
        sky = mix(sky, np.full(3, 1.35, np.float32), clouds)
        ground_m = (view.base_T_camera[2, 3] - self.ground_z_m).item() / np.maximum(-z, 1e-3)
        u, v = (x * ground_m).clip(-99, 99), (y * ground_m).clip(-99, 99)
        ground = mix(linear(self.grass), linear(self.soil), noise(u * 25, v * 25))
        ground *= np.exp(0.4 * noise(v * 170, u * 170))[..., None]
        trees = linear(self.trees) * np.exp(0.6 * noise(bearing * 330, slope.clip(-5, 5) * 330))[..., None]

        is_ground = ground_m * level < _TREES_AWAY_M
        skyline = self.tree_height * (1 + 0.4 * noise(bearing * 130, slope.clip(-5, 5) * 90))
        kinds = [is_ground, slope < skyline]
        radiance = np.select([kind[..., None] for kind in kinds], [ground, trees], sky) * self.brightness
        depth_m = np.select(kinds, [ground_m, _TREES_AWAY_M / level], SKY_DEPTH_M).astype(np.float32)
        material = np.select(kinds, [Material.GROUND, Material.LEAF], Material.SKY).astype(np.uint8)
        shading = np.where(material == Material.SKY, 0, 0.4).astype(np.float32)
        planes = (
            cv2.resize(p, view.size, interpolation=cv2.INTER_NEAREST) for p in (depth_m, material, shading)
        )
        return Layers(cv2.resize(expose(radiance.astype(np.float32)), view.size), *planes)


def overlay(drawing: Drawing | None, behind: Layers, rows: slice = _ALL, onto: slice = _ALL) -> Layers:
    """Copy those rows of a drawing onto those of `behind`, in place."""
    if drawing:
        for name in ("bgr", "depth_m", "material", "shading"):
            cv2.copyTo(getattr(drawing, name)[rows], drawing.covered[rows], getattr(behind, name)[onto])
    return behind


def defocus(bgr: Image, depth_m: Array, sharp_to_m: float, far_blur_px: float) -> Image:
    """Blur what lies beyond `sharp_to_m`, by up to `far_blur_px`."""
    blur_px = cv2.blur(cv2.erode((1 - sharp_to_m / depth_m).clip(0), np.ones((3, 3))), (3, 3)) * far_blur_px
    focused, reached_px = bgr, 0.0
    for sigma_px in (far_blur_px / 3, far_blur_px):
        share = ((blur_px - reached_px) / (sigma_px - reached_px)).clip(0, 1)
        focused = cv2.blendLinear(cv2.GaussianBlur(bgr, (0, 0), sigma_px), focused, share, 1 - share)
        reached_px = sigma_px
    return focused
