"""From a net's candidates and heat maps to one skeleton for each object."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.perception.detector_boxes import MAX_OBJECTS, Found
from app.models.perception.detector_info import DetectorInfo
from app.models.perception.polylines import angle_score, joint_errors

HEAT_STRIDE_PX = 4
SNAP_SHARE = "snap_share"
"""The key, in a model's tuning, of how far a joint may move to a peak, as a share of its object's length."""
USUAL_TUNING = {SNAP_SHARE: 0.15}
_MAX_CANDIDATES = 600
_LEAST_PEAK = 0.2
_SAME_OBJECT = 0.18
"""Candidates are one object if their joints lie this share of its span apart, as a root mean square."""
_VOTING = 0.1
_SAME_LINE = 0.04
_SAME_OBJECT_SOA = 0.25


def decode_joints(outputs: Sequence[Array], info: DetectorInfo, conf: float) -> Found:
    """Candidates that agree vote on the joints, which steadies them from frame to frame."""
    found = _decode(outputs, info, conf, _vote)
    assert found.joints is not None
    kept = _survivors(_lie_along(found.joints) & _are_rivals(_joint_counts(info, found.classes)))
    return Found(found.boxes[kept], found.scores[kept], found.classes[kept], found.joints[kept])


def decode_by_soa(outputs: Sequence[Array], info: DetectorInfo, conf: float) -> Found:
    """The published way: the best candidate suppresses those like it in place and angle."""
    return _decode(outputs, info, conf, _suppress_by_soa)


def correct(joints: Array, heat: Array, radii_px: Array) -> Array:
    """Snap joints (N, K, 2) to the nearest peaks of their maps (K, H, W) within each object's radius.

    A joint with no peak is rebuilt from its nearest snapped neighbour, along the predicted segments.
    """
    count, length = joints.shape[:2]
    maps, peaks = find_peaks(heat)
    moves, snapped = np.zeros_like(joints), np.zeros((count, length), bool)
    for index in range(length):
        if len(own := peaks[maps == index]):
            gaps = own - joints[:, index, None]
            distances = np.hypot(gaps[..., 0], gaps[..., 1])
            moves[:, index] = gaps[np.arange(count), distances.argmin(1)]
            snapped[:, index] = distances.min(1) <= radii_px
    moves *= snapped[..., None]
    steps = np.arange(length)
    neighbours = (abs(steps[:, None] - steps) + length * ~snapped[:, None]).argmin(2)
    corrected: Array = joints + moves[np.arange(count)[:, None], neighbours]
    return corrected


def find_peaks(heat: Array) -> tuple[Array, Array]:
    """Which map each peak is in, and its x and y in pixels, from a Gaussian through its neighbours."""
    _, height, width = heat.shape
    stacked = heat.reshape(-1, width)
    highest = cv2.dilate(stacked, np.ones((3, 3), np.uint8))
    places = np.flatnonzero((stacked >= highest) & (stacked > _LEAST_PEAK))
    around = places[:, None, None] + np.array([[-1, 0, 1], [-width, 0, width]])
    before, middle, after = np.log(stacked.take(around, mode="clip") + 1e-6).transpose(2, 0, 1)
    within = ((before - after) / (2 * (before + after - 2 * middle) - 1e-6)).clip(-0.5, 0.5)
    rows, columns = np.divmod(places, width)
    return rows // height, (np.column_stack([columns, rows % height]) + 0.5 + within) * HEAT_STRIDE_PX


def _decode(
    outputs: Sequence[Array],
    info: DetectorInfo,
    conf: float,
    merge: Callable[[Array, Array, Array, Array], tuple[Array, Array]],
) -> Found:
    rows, heat = outputs[0][0], outputs[1][0]
    first_joint = 4 + len(info.classes)
    scores = rows[4:first_joint].max(axis=0)
    chosen = np.flatnonzero(scores >= conf)
    chosen = chosen[np.argsort(-scores[chosen], kind="stable")[:_MAX_CANDIDATES]]
    table, scores = rows[:, chosen].T, scores[chosen]
    classes = table[:, 4:first_joint].argmax(axis=1)
    # A box's two corners, then the joints. Those that a class lacks sit at the box's centre.
    centres, halves = table[:, None, :2], table[:, None, 2:4] / 2
    counts = _joint_counts(info, classes)
    own = (np.arange(len(heat)) < counts[:, None])[..., None]
    joints = np.where(own, table[:, first_joint:].reshape(len(table), len(heat), 2), centres)
    points = np.concatenate([centres - halves, centres + halves, joints], axis=1)
    spans = 2 * np.hypot(halves[:, 0, 0], halves[:, 0, 1])
    kept, points = merge(points, spans, scores, counts)
    joints = points[:, 2:]
    if share := info.tuning[SNAP_SHARE]:
        joints = np.where(own[kept], correct(joints, heat, share * spans[kept]), joints)
    boxes = np.hstack([np.minimum(points[:, 0], joints.min(1)), np.maximum(points[:, 1], joints.max(1))])
    return Found(boxes, scores[kept], classes[kept], joints)


def _joint_counts(info: DetectorInfo, classes: Array) -> Array:
    counts: Array = np.array([len(label_class.joints) for label_class in info.classes])[classes]
    return counts


def _are_rivals(counts: Array) -> Array:
    """Which pairs could be one object. Skeletons of unlike lengths cannot be compared joint by joint."""
    rivals: Array = counts[:, None] == counts
    return rivals


def _vote(points: Array, spans: Array, scores: Array, counts: Array) -> tuple[Array, Array]:
    flat = points.reshape(len(points), 2 * points.shape[1])
    joints = flat[:, 4:]
    squares = (joints * joints).sum(1)
    apart = joints @ (-2 * joints.T)
    apart += squares
    apart += squares[:, None]
    apart /= (spans**2 * (points.shape[1] - 2))[:, None]
    apart[~_are_rivals(counts)] = np.inf
    kept = _survivors(apart < _SAME_OBJECT**2)
    votes = (apart[kept] < _VOTING**2) * scores**2
    votes[np.arange(len(kept)), kept] = scores[kept] ** 2 + 1e-12
    return kept, (votes @ flat / votes.sum(axis=1, keepdims=True)).reshape(-1, *points.shape[1:])


def _lie_along(joints: Array) -> Array:
    """For each skeleton, which others end along it: the same object, with its start placed differently."""
    points = joints[..., 0] + 1j * joints[..., 1]
    steps = np.diff(points)[:, None, :, None]
    offsets = points[:, None, points.shape[1] // 2 :] - points[:, None, :-1, None]
    shares = (offsets / (steps + 1e-9)).real.clip(0, 1)
    gaps = abs(offsets - shares * steps).min(2, initial=np.inf).max(2, initial=0)
    along: Array = gaps < _SAME_LINE * abs(points[:, -1:] - points[:, :1])
    return along


def _suppress_by_soa(points: Array, spans: Array, scores: Array, counts: Array) -> tuple[Array, Array]:
    best, others = points[:, None, 2:], points[:, 2:]
    soa = np.exp(-joint_errors(others, best).sum(-1)) * angle_score(others, best)
    kept = _survivors(soa > _SAME_OBJECT_SOA)
    return kept, points[kept]


def _survivors(suppresses: Array) -> Array:
    """Greedy suppression among candidates that are ranked best first."""
    free = np.ones(len(suppresses), bool)
    kept: list[int] = []
    while len(kept) < MAX_OBJECTS and free.any():
        kept.append(best := int(free.argmax()))
        free &= ~suppresses[best]
        free[best] = False
    return np.array(kept, int)
