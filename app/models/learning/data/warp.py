"""Moves labels with their pixels."""

from collections.abc import Sequence

import numpy as np

from app.models.arrays import Array
from app.models.labels.types import LabelClass, Visibility
from app.models.learning.data.photos import Objects

_LEAST_SHARE_IN_VIEW = 0.25
_LEAST_SIDE_PX = 3


def mirror_orders(classes: Sequence[LabelClass]) -> Array:
    """Each class's `mirror_order`, padded to the longest skeleton."""
    orders = np.tile(np.arange(max(len(label_class.joints) for label_class in classes)), (len(classes), 1))
    for order, label_class in zip(orders, classes, strict=True):
        order[: len(label_class.joints)] = label_class.mirror_order
    return orders


def warp_objects(objects: Objects, matrix: Array, orders: Array) -> Objects:
    """Apply a 2x3 affine map. `orders` is from `mirror_orders`."""
    linear, shift = matrix[:, :2], matrix[:, 2]
    centres = objects.centres @ linear.T + shift
    # Turning the ellipse inside a box keeps a round fruit's box tight; turning its corners would not.
    halves = np.sqrt((objects.sides / 2) ** 2 @ (linear**2).T)
    boxes = np.hstack([centres - halves, centres + halves])
    joints = objects.joints.copy()
    if joints.size:
        determinant = np.linalg.det(linear)
        joints[..., :2] = joints[..., :2] @ linear.T + shift
        whole = (joints[..., 2] > Visibility.ABSENT).all(axis=1) & (joints.shape[1] > 1)
        # A thin object's box follows its skeleton, with the margin that it had.
        margins = (objects.sides - np.ptp(objects.joints[..., :2], axis=1)).mean(axis=1, keepdims=True) / 2
        margins = np.maximum(margins * abs(determinant) ** 0.5, _LEAST_SIDE_PX)
        hulls = np.hstack([joints[..., :2].min(axis=1) - margins, joints[..., :2].max(axis=1) + margins])
        boxes[whole] = hulls[whole]
        if determinant < 0:
            joints = np.take_along_axis(joints, orders[objects.classes][..., None], axis=1)
    return Objects(boxes.astype(np.float32), objects.classes, objects.occluded, joints)


def clip_objects(objects: Objects, window: tuple[int, int, int, int]) -> Objects:
    """Cut boxes to a window and drop slivers. A joint outside it keeps its place and counts as occluded."""
    low, high = np.array(window[:2], np.float32), np.array(window[2:], np.float32)
    joints = objects.joints.copy()
    outside = ((joints[..., :2] < low) | (joints[..., :2] >= high)).any(axis=-1)
    joints[outside, 2] = np.minimum(joints[outside, 2], Visibility.OCCLUDED)
    boxes = objects.boxes.clip(np.tile(low, 2), np.tile(high, 2))
    clipped = Objects(boxes, objects.classes, objects.occluded, joints)
    sides = clipped.sides
    in_view = sides.prod(axis=1) >= _LEAST_SHARE_IN_VIEW * objects.sides.prod(axis=1)
    return clipped[in_view & (sides.min(axis=1) >= _LEAST_SIDE_PX)]
