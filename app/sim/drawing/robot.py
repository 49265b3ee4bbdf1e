"""The arm and its gripper as meshes."""

import cv2
import numpy as np

from app.models.arrays import Array, Rgb, Transform
from app.models.crops import Crop
from app.sim.contact import FINGER_THICKNESS_M, PALM_Z_M
from app.sim.drawing.cards import Patch
from app.sim.drawing.mesh import Mesh, Surface, join, linear, tubes
from app.sim.drawing.shading import Light, View, draw
from app.sim.layers import Material

_PAINT = Surface(Material.ARM, gloss=0.4)
LINK_RGB: Rgb = (205, 208, 212)
_DARK_RGB, _BAND_RGB, _STEEL_RGB = (52, 56, 62), (40, 120, 190), (176, 182, 190)
_CAP = np.radians([89.5, 75, 60, 46, 44, 30, 15, 0])
_MOST_DRAWN_PX = 60_000  # The more of the frame it fills, the nearer the lens and the more blurred it is.


def links(ends_m: Array, radii_m: Array, rgb: Rgb = LINK_RGB) -> Mesh:
    """Capsules (N, 2, 3), with dark caps."""
    shares = np.concatenate([np.zeros_like(_CAP), np.linspace(0.01, 0.99, 8), np.ones_like(_CAP)])
    beyond = np.concatenate([-np.sin(_CAP), np.zeros(8), np.sin(_CAP[::-1])])
    spans_m = ends_m[:, 1:] - ends_m[:, :1]
    reach_m = spans_m / np.linalg.norm(spans_m, axis=2, keepdims=True) * radii_m[:, None, None]
    spines_m = ends_m[:, :1] + spans_m * shares[:, None] + reach_m * beyond[:, None]
    albedo = np.where(abs(beyond[:, None, None]) > 0.71, linear(_DARK_RGB), linear(rgb))
    return tubes(spines_m, radii_m[:, None] * np.sqrt(1 - beyond**2), albedo, _PAINT, sides=20)


def gripper(base_T_tool: Transform, crop: Crop, finger_reach_m: float, closure: float) -> Mesh:
    heights_m = np.array(
        [-0.2, -0.199, -0.15, -0.149, -0.136, -0.135, -0.085, -0.075, -0.06, -0.056, PALM_Z_M]
    )
    radii_m = [0.001, 0.04, 0.04, 0.042, 0.042, 0.039, 0.039, 0.046, 0.046, 0.04, 0.001]
    rgb = [_STEEL_RGB] * 3 + [_BAND_RGB] * 2 + [_DARK_RGB] * 6
    body = tubes(np.outer(heights_m, (0, 0, 1))[None], [radii_m], linear(rgb)[:, None], _PAINT, sides=18)

    half_m = FINGER_THICKNESS_M / 2
    gap_m = (crop.gripper_opening_m + closure * (crop.width_m - crop.gripper_opening_m)) / 2 + half_m
    encloses = crop.grasp == "enclose"
    bearings = np.radians([-32, 32, 148, 212] if encloses else [0, 180])
    z_m = np.array([PALM_Z_M - 0.01, -0.045, -0.028, -0.027, 0, finger_reach_m - 0.004, finger_reach_m])
    tip_m = gap_m - 0.012 * closure * encloses
    out_m = np.array([0.036, (0.05 + gap_m) / 2, gap_m, gap_m, gap_m, tip_m, tip_m])
    outward = np.column_stack([np.cos(bearings), np.sin(bearings), 0 * bearings])
    spines_m = outward[:, None] * out_m[:, None] + np.outer(z_m, (0, 0, 1))
    thickness_m = half_m * np.array([[1.9, 1.7, 1.4, 1.4, 1.2, 1.1, 0.2]])
    fingers = tubes(spines_m, thickness_m, linear([_STEEL_RGB] * 3 + [_DARK_RGB] * 4)[:, None], _PAINT)
    return join([body, fingers]).moved(base_T_tool)


def robot_patch(mesh: Mesh, view: View, light: Light, *, surface: bool) -> Patch | None:
    """Draws only the part of the frame that the robot can cover."""
    pixels, depths_m = view.project(mesh.points_m)
    corners = pixels[mesh.quads[(depths_m[mesh.quads] > 0.04).all(axis=1)]]
    low, high = corners.min(axis=1), corners.max(axis=1)
    seen = ((high > 0) & (low < view.size)).all(axis=1)
    if not seen.any():
        return None
    left, top = ((low[seen].min(axis=0) - 4).clip(0) // 2 * 2).astype(int).tolist()
    right, bottom = ((high[seen].max(axis=0) + 6).clip(max=view.size) // 2 * 2).astype(int).tolist()
    size = (right - left, bottom - top)
    scale = min(0.5, (_MOST_DRAWN_PX / (size[0] * size[1])) ** 0.5)
    drawing = draw(mesh, view.cropped(left, top, size).scaled(scale), light, None)
    if drawing is None:
        return None
    bgra = cv2.resize(cv2.GaussianBlur(cv2.merge([drawing.bgr, drawing.covered]), (3, 3), 0.7), size)
    depth_m = cv2.resize(cv2.erode(drawing.depth_m, np.ones((3, 3))), size, interpolation=cv2.INTER_NEAREST)
    window = (slice(top, bottom), slice(left, right))
    if not surface:
        return Patch(window, bgra, depth_m, None)
    none = np.zeros_like(drawing.shading)
    planes = cv2.merge([none + int(Material.ARM), drawing.shading, none])
    return Patch(window, bgra, depth_m, cv2.resize(planes, size, interpolation=cv2.INTER_NEAREST))
