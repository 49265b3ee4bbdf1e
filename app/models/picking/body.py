"""The space that the arm and its tool fill: capsules to draw, and spheres that cover them to check."""

from collections.abc import Sequence
from math import ceil, hypot

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array
from app.models.picking.cell import Capsule
from app.models.picking.kinematics import Kinematics

FLANGE = 6
# Links that are joined, or so close that the castings keep them apart at every angle.
_CANNOT_TOUCH = {(0, 2), (3, 5), (4, 6)} | {(link, link + 1) for link in range(FLANGE)}
_SPHERE_SPACING = 0.7  # In radii: the spheres then stand 6% proud of their capsule.


def squared_distances(a_m: Array, b_m: Array) -> Array:
    """(..., A, B) between points (..., A, 3) and (..., B, 3), as one matrix product."""
    a2, b2 = (np.square(points).sum(-1, keepdims=True) for points in (a_m, b_m))
    left = np.concatenate([a_m, a2, np.ones_like(a2)], axis=-1)
    right = np.concatenate([-2 * b_m, np.ones_like(b2), b2], axis=-1)
    squared: Array = left @ right.swapaxes(-1, -2)
    return squared


def _link_capsules(kinematics: Kinematics) -> list[tuple[int, Sequence[float], Sequence[float], float]]:
    """The i10's castings: link, the two ends in that link's frame, and radius."""
    upper_m, fore_m = kinematics.a_m[2:4]
    return [
        (0, (0, 0, 0), (0, 0, 0.01), 0.109),
        (1, (0, 0, -0.1), (0, 0, 0.06), 0.076),
        (2, (0, 0, -0.105), (0, 0, 0.07), 0.076),
        (2, (0, 0, 0), (upper_m, 0, 0), 0.058),
        (2, (upper_m, 0, -0.06), (upper_m, 0, 0.06), 0.058),
        (3, (0, 0, 0.08), (0, 0, 0.15), 0.058),
        (3, (0, 0, 0.1275), (fore_m, 0, 0.1275), 0.043),
        (3, (fore_m, 0, 0.064), (fore_m, 0, 0.175), 0.043),
        (4, (0, -0.045, 0), (0, 0.064, 0), 0.043),
        (5, (0, 0.045, 0), (0, -kinematics.d_m[5], 0), 0.038),
    ]


class Body:
    def __init__(self, kinematics: Kinematics, tool: Sequence[Capsule]) -> None:
        self.kinematics = kinematics
        parts = _link_capsules(kinematics) + [(FLANGE, c.start_m, c.end_m, c.radius_m) for c in tool]
        self.capsule_links = np.array([part[0] for part in parts])
        self.capsule_radii_m = np.array([part[3] for part in parts])
        self._ends_m = np.array([part[1:3] for part in parts], float)

        centres, radii, links = [], [], []
        for link, (start, end), radius in zip(
            self.capsule_links, self._ends_m, self.capsule_radii_m, strict=True
        ):
            length = float(np.linalg.norm(end - start))
            gaps = max(ceil(length / (_SPHERE_SPACING * radius)), 1)
            centres += list(np.linspace(start, end, gaps + 1))
            radii += [hypot(radius, length / gaps / 2)] * (gaps + 1)
            links += [link] * (gaps + 1)
        self._centres_m = np.array(centres)
        self.sphere_radii_m = np.array(radii)
        self.sphere_links = np.array(links)
        self.may_touch = np.array([[a < b and (a, b) not in _CANNOT_TOUCH for b in links] for a in links])
        """Which pairs of spheres a self-collision check must keep apart."""

    def capsules(self, joints_rad: ArrayLike) -> Array:
        """Both ends of each capsule in the base frame, (..., K, 2, 3), for joints (..., 6)."""
        frames = self.kinematics.frames(joints_rad)[..., self.capsule_links, :3, :]
        ends: Array = self._ends_m @ frames[..., :3].swapaxes(-1, -2) + frames[..., None, :, 3]
        return ends

    def spheres(self, joints_rad: ArrayLike) -> Array:
        """Sphere centres in the base frame, (..., S, 3), for joints (..., 6)."""
        frames = self.kinematics.frames(joints_rad)[..., self.sphere_links, :3, :]
        centres: Array = np.einsum("...sij,sj->...si", frames[..., :3], self._centres_m) + frames[..., 3]
        return centres
