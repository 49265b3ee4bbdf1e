import numpy as np
import pytest

from app.models.frames import Frame, Intrinsics
from app.models.geometry import apply, invert
from app.models.perception.types import Detection


class Stage:
    """Balls before a wall, ray-traced through a wide lens. It is also their perfect detector."""

    lens = Intrinsics(265, 265, 319.5, 179.5)
    rays = lens.lift(np.stack(np.meshgrid(np.arange(640), np.arange(360)), axis=-1), 1.0)
    squares = (rays**2).sum(-1)

    def __init__(self):
        self.detections = []

    def detect(self, bgr, zoom=1):
        return self.detections

    def frame(self, centres_m, time_s=0.0, *, size_m=0.07, leaf=None, pose=None, label="citrus"):
        """`leaf` is a depth and the (rows, columns) that it covers."""
        depth_m = np.full((360, 640), 1.5, np.float32)
        owner = np.full(depth_m.shape, -1)
        for k, centre_m in enumerate(centres_m):
            centre_m = np.array(centre_m) if pose is None else apply(invert(pose), centre_m)
            u, v = self.lens.project(centre_m).astype(int)
            part = np.s_[max(v - 80, 0) : v + 80, max(u - 80, 0) : u + 80]
            along, squares = self.rays[part] @ centre_m, self.squares[part]
            with np.errstate(invalid="ignore"):
                z = (along - np.sqrt(along**2 - squares * (centre_m @ centre_m - size_m**2 / 4))) / squares
            nearer = z < depth_m[part]
            depth_m[part][nearer], owner[part][nearer] = z[nearer], k
        if leaf:
            depth_m[leaf[1]], owner[leaf[1]] = leaf[0], -1
        self.detections = []
        for k in range(len(centres_m)):
            rows, columns = np.nonzero(owner == k)
            if len(rows) > 40:
                box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
                self.detections.append(Detection(label, 0.9, tuple(map(float, box))))
        return Frame(np.zeros((360, 640, 3), np.uint8), time_s, 0, depth_m, self.lens, pose)


@pytest.fixture
def stage():
    return Stage()
