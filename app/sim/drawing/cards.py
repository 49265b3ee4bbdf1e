"""Cards: a moving part is drawn once, then pasted into each frame with its own depth."""

from dataclasses import dataclass

import cv2
import numpy as np

from app.models.arrays import Array, Box
from app.models.frames import Intrinsics
from app.sim.drawing.mesh import NOBODY, UP, Mesh
from app.sim.drawing.shading import NEAR_M, Light, Shadows, View, draw, look_along
from app.sim.layers import Layers

_SUPERSAMPLING = 2
_MARGIN_PX = 3
_MIN_SIDE_PX = 5  # OpenCV takes a smaller array for a scalar.


@dataclass(frozen=True, eq=False)
class Patch:
    """A piece of a frame, with soft edges."""

    window: tuple[slice, slice]
    bgra: Array
    """Premultiplied."""
    depth_m: Array
    surface: Array | None
    """Material, shading, and 1 on a fruit's own skin."""

    def paste(self, canvas: Layers, *, surface: bool) -> None:
        bgr, depth_m = canvas.bgr[self.window], canvas.depth_m[self.window]
        nearer: Array = cv2.compare(self.depth_m, depth_m, cv2.CMP_LT)
        alpha: Array = cv2.extractChannel(self.bgra, 3)
        behind = cv2.multiply(bgr, cv2.cvtColor(~alpha, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        cv2.copyTo(cv2.add(behind, cv2.cvtColor(self.bgra, cv2.COLOR_BGRA2BGR)), nearer, bgr)
        solid = alpha & 128 & nearer
        cv2.copyTo(self.depth_m, solid, depth_m)
        if surface and self.surface is not None:
            cv2.copyTo(self.surface[..., 0].astype(np.uint8), solid, canvas.material[self.window])
            cv2.copyTo(self.surface[..., 1], solid, canvas.shading[self.window])

    def shifted(self, right_px: int, down_px: int, away_m: float, size: tuple[int, int]) -> "Patch | None":
        """Moved by whole pixels, and cut to a frame of that size."""
        window, part = [], []
        for span, shift, limit in zip(self.window, (down_px, right_px), size[::-1], strict=True):
            start, stop = max(span.start + shift, 0), min(span.stop + shift, limit)
            if stop - start < _MIN_SIDE_PX:
                return None
            window.append(slice(start, stop))
            part.append(slice(start - span.start - shift, stop - span.start - shift))
        bgra, depth_m = self.bgra[*part], self.depth_m[*part] + away_m
        return Patch(
            (window[0], window[1]), bgra, depth_m, None if self.surface is None else self.surface[*part]
        )

    def outline(self, canvas: Layers) -> tuple[Box, float] | None:
        """The box of the fruit on it, hidden parts included, and the share of it that shows."""
        assert self.surface is not None
        skin = (self.surface[..., 2] > 0) & (self.bgra[..., 3] > 127)
        if not skin.any():
            return None
        x, y, width, height = cv2.boundingRect(skin.view(np.uint8))
        x, y = x + self.window[1].start, y + self.window[0].start
        shows = self.depth_m[skin] <= canvas.depth_m[self.window][skin]
        return (x, y, x + width, y + height), float(shows.mean())


class Card:
    """A part as seen straight on. It always turns to the camera, which is exact for a sphere."""

    def __init__(self, mesh: Mesh, origin_m: Array, view: View, light: Light, shadows: Shadows) -> None:
        eye_m = view.base_T_camera[:3, 3]
        self._range_m = float(np.linalg.norm(origin_m - eye_m))
        pose, focal_px = look_along(origin_m - eye_m, eye_m), view.intrinsics.fx * 1.1
        pixels = View(pose, Intrinsics(focal_px, focal_px, 0, 0), (0, 0)).project(mesh.points_m)[0]
        low = np.floor(pixels.min(0)).clip(-view.size[1]) - _MARGIN_PX
        width, height = (
            (np.ceil(pixels.max(0)).clip(max=view.size[1]) + _MARGIN_PX - low).astype(int).tolist()
        )
        own_view = View(pose, Intrinsics(focal_px, focal_px, *-low), (width, height))
        drawing = draw(mesh, own_view.scaled(_SUPERSAMPLING), light, shadows)
        assert drawing is not None

        def shrink(image: Array) -> Array:
            return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)

        self._bgra = shrink(cv2.merge([drawing.bgr, drawing.covered]))
        # Depth is carried a little past the edge, so that soft and blurred pixels have one too.
        depth_m = np.where(drawing.covered, drawing.depth_m, cv2.erode(drawing.depth_m, np.ones((7, 7))))
        self._relief_m = shrink(np.where(depth_m > 10, np.float32(0), depth_m - self._range_m))
        planes = [drawing.material, drawing.shading, drawing.owner != NOBODY]
        surface = cv2.merge([plane.astype(np.float32) for plane in planes])
        self._surface = cv2.dilate(surface, np.ones((3, 3)))[::_SUPERSAMPLING, ::_SUPERSAMPLING].copy()
        self._pixels_to_m = np.linalg.inv(own_view.intrinsics.matrix) * [
            [self._range_m],
            [self._range_m],
            [1],
        ]
        self._corners = np.array([[0, width, width, 0], [0, 0, height, height], [1, 1, 1, 1]], float)

    def place(
        self, view: View, origin_m: Array, *, up: Array = UP, smear_px: Array | None = None, surface: bool
    ) -> Patch | None:
        """None if it is out of view. `smear_px` is how far it moves while the shutter is open."""
        rotation, eye_m = view.base_T_camera[:3, :3], view.base_T_camera[:3, 3]
        centre_m = (origin_m - eye_m) @ rotation
        axes = look_along(centre_m, centre_m, up @ rotation)
        warp = view.intrinsics.matrix @ axes[:3, [0, 1, 3]] @ self._pixels_to_m
        corners = warp @ self._corners
        if corners[2].min() < NEAR_M:
            return None
        xs, ys = (corners[:2] / corners[2]).tolist()
        left, top = max(int(min(xs)), 0), max(int(min(ys)), 0)
        right, bottom = min(int(max(xs)) + 1, view.size[0]), min(int(max(ys)) + 1, view.size[1])
        if min(right - left, bottom - top) < _MIN_SIDE_PX:
            return None
        warp -= np.outer((left, top, 0), warp[2])
        size = (right - left, bottom - top)
        bgra = cv2.warpPerspective(self._bgra, warp, size)
        if smear_px is not None and abs(smear_px).max() > 2:
            bgra = cv2.blur(bgra, tuple((abs(smear_px).clip(max=21) // 2 * 2 + 1).astype(int).tolist()))

        k, (ax, ay, az) = view.intrinsics, axes[:3, 2].tolist()
        across = (np.arange(left, right, dtype=np.float32) - k.cx) * (ax / k.fx) + az
        down = (np.arange(top, bottom, dtype=np.float32) - k.cy) * (ay / k.fy)
        depth_m: Array = cv2.warpPerspective(self._relief_m, warp, size)
        depth_m += float(np.linalg.norm(centre_m))
        depth_m /= across + down[:, None]
        planes = cv2.warpPerspective(self._surface, warp, size, flags=cv2.INTER_NEAREST) if surface else None
        return Patch((slice(top, bottom), slice(left, right)), bgra, depth_m, planes)
