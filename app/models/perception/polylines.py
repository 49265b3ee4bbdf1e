"""Measures of ordered joints, (..., K, 2). Two sets of them broadcast against each other."""

from typing import Any, TypeVar

import numpy as np

from app.models.arrays import Array

Angles = TypeVar("Angles")
WIDTH_SHARE = 0.1
"""A bud's width as a share of its length."""
_ANGLE_PENALTY = 5


def segment_lengths(joints: Array) -> Array:
    steps = joints[..., 1:, :] - joints[..., :-1, :]
    lengths: Array = np.sqrt((steps * steps).sum(-1))
    return lengths


def segment_angles(joints: Array) -> Array:
    steps = np.diff(joints, axis=-2)
    angles: Array = np.arctan2(steps[..., 1], steps[..., 0])
    return angles


def wrapped(angles: Angles) -> Angles:
    """Into -pi to pi. They may be an array or a tensor."""
    within: Any = angles
    return (within + np.pi) % (2 * np.pi) - np.pi  # type: ignore[no-any-return]


def joint_errors(found: Array, true: Array) -> Array:
    """Each joint's miss, as a share of the true length. Their sum is the paper's e."""
    length = np.maximum(segment_lengths(true).sum(-1, keepdims=True), 1e-9)
    errors: Array = np.linalg.norm(found - true, axis=-1) / length
    return errors


def angle_score(found: Array, true: Array) -> Array:
    """1 for parallel segments, and 0 if any is 36° or more out."""
    half_turns = abs(wrapped(segment_angles(found) - segment_angles(true))).max(-1, initial=0) / np.pi
    score: Array = (1 - _ANGLE_PENALTY * half_turns).clip(0)
    return score


def kmeans(values: Array, count: int = 3) -> Array:
    """The centres, in rising order, of that many clusters of plain numbers."""
    centres: Array = np.quantile(values, (np.arange(count) + 0.5) / count)
    for _ in range(50):
        members = abs(values[:, None] - centres).argmin(1)
        sizes = np.bincount(members, minlength=count)
        moved = np.where(sizes > 0, np.bincount(members, values, count) / sizes.clip(1), centres)
        if (moved == centres).all():
            break
        centres = moved
    return np.sort(centres)
