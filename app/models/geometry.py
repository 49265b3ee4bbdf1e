"""Rigid transforms and box overlap."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Transform


def transform(rotation: ArrayLike, translation_m: ArrayLike) -> Transform:
    """Join a 3x3 rotation and a translation."""
    a_T_b = np.eye(4)
    a_T_b[:3, :3] = rotation
    a_T_b[:3, 3] = np.ravel(translation_m)
    return a_T_b


def invert(a_T_b: Transform) -> Transform:
    rotation = a_T_b[:3, :3].T
    return transform(rotation, -rotation @ a_T_b[:3, 3])


def apply(a_T_b: Transform, points_b_m: ArrayLike) -> Array:
    """Map points (..., 3) from frame b to frame a."""
    points_a_m: Array = np.asarray(points_b_m) @ a_T_b[:3, :3].T + a_T_b[:3, 3]
    return points_a_m


def from_pose(pose: ArrayLike) -> Transform:
    """From x, y, z, rx, ry, rz in metres and radians, where R = Rz Ry Rx, as AUBO's controller has it."""
    values = np.asarray(pose, float)
    rx, ry, rz = (cv2.Rodrigues(axis)[0] for axis in np.diag(values[3:]))
    return transform(rz @ ry @ rx, values[:3])


def to_pose(a_T_b: Transform) -> Array:
    """The inverse of `from_pose`."""
    r = a_T_b[:3, :3]
    rz = np.arctan2(r[1, 0], r[0, 0])
    cos, sin = np.cos(rz), np.sin(rz)
    # Taking rx from the rotation that rz leaves keeps the answer exact at ry = ±90°.
    rx = np.arctan2(sin * r[0, 2] - cos * r[1, 2], cos * r[1, 1] - sin * r[0, 1])
    ry = np.arctan2(-r[2, 0], cos * r[0, 0] + sin * r[1, 0])
    return np.array([*a_T_b[:3, 3], rx, ry, rz])


def angles_rad(a: Array, b: Array) -> Array:
    """Of the rotations that take each orientation in a stack to its fellow in the other."""
    chords = np.linalg.norm(a[..., :3, :3] - b[..., :3, :3], axis=(-2, -1)) / np.sqrt(8)
    angles: Array = 2 * np.arcsin(np.minimum(chords, 1))
    return angles


def angle_between_rad(a: Transform, b: Transform) -> float:
    return float(angles_rad(a, b))


def box_iou(boxes_a: ArrayLike, boxes_b: ArrayLike) -> Array:
    """Intersection over union of every box in a (rows) with every box in b (columns)."""
    a = np.asarray(boxes_a, float).reshape(-1, 1, 4)
    b = np.asarray(boxes_b, float).reshape(1, -1, 4)
    shared = (np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])).clip(0).prod(-1)
    union = (a[..., 2:] - a[..., :2]).prod(-1) + (b[..., 2:] - b[..., :2]).prod(-1) - shared
    iou: Array = shared / np.maximum(union, 1e-12)
    return iou
