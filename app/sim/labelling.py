"""True labels of drawn fruit."""

import numpy as np

from app.models.arrays import Array, Box
from app.models.labels.types import Joint, Label, Visibility
from app.sim.drawing.shading import View

MIN_VISIBLE = 0.25
"""A fruit that shows less of itself than this has no label."""
CLEAR_VISIBLE = 0.85
MIN_SIDE_PX = 8
MIN_JOINTED_VISIBLE = 0.6
MIN_BUD_SHARE, MIN_JOINTED_SHARE = 20 / 640, 40 / 640
"""A bud's length as a share of the picture's width: the least for a box, and the least for joints."""
_JOINT_SLACK_M = 0.02


def true_label(
    box: Box,
    visible: float,
    joints_m: Array | None,
    view: View,
    depth_m: Array,
    track_id: int | None = None,
    *,
    sharp: bool = True,
) -> Label | None:
    """The box takes in the hidden parts too. None if too little shows.

    As in COCO, a bud that is too small, hidden or blurred to mark has a box, with all its joints absent.
    """
    if visible < MIN_VISIBLE or max(box[2] - box[0], box[3] - box[1]) < MIN_SIDE_PX:
        return None
    joints = []
    if joints_m is not None:
        pixels, depths_m = view.project(joints_m)
        share = np.linalg.norm(np.diff(pixels, axis=0), axis=1).sum() / view.size[0]
        if share < MIN_BUD_SHARE:
            return None
        markable = sharp and visible >= MIN_JOINTED_VISIBLE and share >= MIN_JOINTED_SHARE
        for (x, y), joint_depth_m in zip((pixels + 0.5).tolist(), depths_m, strict=True):
            if not (markable and 0 <= x < view.size[0] and 0 <= y < view.size[1]):
                joints.append(Joint(0, 0, Visibility.ABSENT))
                continue
            hidden = depth_m[int(y), int(x)] < joint_depth_m - _JOINT_SLACK_M
            joints.append(
                Joint(round(x, 2), round(y, 2), Visibility.OCCLUDED if hidden else Visibility.VISIBLE)
            )
    x1, y1, x2, y2 = np.round(np.asarray(box, float), 2).tolist()
    return Label(0, (x1, y1, x2, y2), tuple(joints), visible < CLEAR_VISIBLE, track_id)
