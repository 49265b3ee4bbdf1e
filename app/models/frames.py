"""What a camera delivers."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Image, Transform


@dataclass(frozen=True)
class Intrinsics:
    """A pinhole camera in OpenCV's axes: x right, y down, z forward. All values are in pixels."""

    fx: float
    fy: float
    cx: float
    cy: float

    @property
    def matrix(self) -> Array:
        return np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]])

    def project(self, points_camera_m: ArrayLike) -> Array:
        """Pixels (..., 2) of points (..., 3)."""
        points = np.asarray(points_camera_m, float)
        pixels: Array = points[..., :2] / points[..., 2:] * (self.fx, self.fy) + (self.cx, self.cy)
        return pixels

    def lift(self, pixels: ArrayLike, depth_m: ArrayLike) -> Array:
        """Points (..., 3) in the camera's frame, of pixels (..., 2) at a depth along z."""
        xy = (np.asarray(pixels, float) - (self.cx, self.cy)) / (self.fx, self.fy)
        rays = np.concatenate([xy, np.ones_like(xy[..., :1])], axis=-1)
        points: Array = rays * np.asarray(depth_m)[..., None]
        return points


class Stereo(Protocol):
    """A second view, from which depth is worked out only when and where it is wanted. For any thread."""

    @property
    def right(self) -> Array:
        """Grey, and rectified with the frame."""

    @property
    def baseline_m(self) -> float: ...

    def depth_around(self, boxes: ArrayLike) -> Array:
        """A depth image that is NaN except in and just around these boxes."""

    def whole_depth(self) -> Array: ...


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture. Its arrays are never written to again, so threads may share it."""

    bgr: Image
    time_s: float
    """A driver stamps the arrival; the rig takes the camera's delay off, leaving the exposure's time."""
    index: int = 0
    depth_m: Array | None = None
    """float32, aligned with `bgr`; NaN where unknown."""
    intrinsics: Intrinsics | None = None
    base_T_camera: Transform | None = None
    """Set by the rig, from the active calibration and the arm's pose at `time_s`."""
    joints_rad: Array | None = None
    """The arm's joints at `time_s`, set by the rig."""
    lamplit: bool = False
    """Whether the rig's lamp was on, set by the rig."""
    name: str = ""
    """The file it came from, if any."""
    stereo: Stereo | None = None
    """With this, `depth_m` is None until perception fills it in, and then only around fruit."""

    @property
    def has_depth(self) -> bool:
        return self.intrinsics is not None and (self.depth_m is not None or self.stereo is not None)

    def whole_depth_m(self) -> Array | None:
        """Depth everywhere, as a check for obstacles needs. The first call may take tens of milliseconds."""
        return self.stereo.whole_depth() if self.stereo else self.depth_m
