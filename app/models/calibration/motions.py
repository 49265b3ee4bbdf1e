"""Rigid transforms by the stack: (..., 4, 4) and (..., 3, 3)."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Transform
from app.models.geometry import angles_rad, transform


def inverses(poses: Array) -> Array:
    inverted: Array = np.linalg.inv(poses)
    return inverted


def motion(shift_m: ArrayLike = (0, 0, 0), turn_rad: ArrayLike = (0, 0, 0)) -> Transform:
    """From a translation and a rotation vector."""
    return transform(cv2.Rodrigues(np.array(turn_rad, float))[0], shift_m)


def rotation_vectors(rotations: Array) -> Array:
    return np.array([cv2.Rodrigues(rotation)[0].ravel() for rotation in rotations[:, :3, :3]])


def are_near(poses: Array, pose: Transform, within_m: float, within_rad: float) -> Array:
    gaps_m = np.linalg.norm(poses[:, :3, 3] - pose[:3, 3], axis=1)
    near: Array = (gaps_m < within_m) & (angles_rad(poses, pose) < within_rad)
    return near


def cross_matrices(vectors: Array) -> Array:
    """M such that M @ w is the vector crossed with w."""
    return np.cross(np.eye(3), vectors[..., None, :])


def nearest_rotation(matrix: Array) -> Array:
    u, _, vt = np.linalg.svd(matrix)
    rotation: Array = u * (1, 1, np.linalg.det(u @ vt)) @ vt
    return rotation


def mean_pose(poses: Array) -> Transform:
    mean = poses.mean(0)
    return transform(nearest_rotation(mean[:3, :3]), mean[:3, 3])


def swings(poses: Array) -> tuple[Array, Array]:
    """How far the poses swing three directions of their moving frame, least first: RMS radians, and rows.

    An offset along a direction can be measured only as well as that direction is swung.
    """
    mean = poses[:, :3, :3].mean(0)
    variances, directions = np.linalg.eigh(np.eye(3) - mean.T @ mean)
    return np.sqrt(variances.clip(0)), directions.T


def rms(values: ArrayLike) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
