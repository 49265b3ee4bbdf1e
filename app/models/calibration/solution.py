"""A solved calibration, how good it is, and whether that is good enough."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, NonNegativeFloat

from app.models.arrays import Array, Transform
from app.models.calibration.chain import Mount
from app.models.settings import Settings
from app.models.text import mark, tr

FEWEST_POSES = 5
VERIFIED_FROM_POSES = 12
FURTHEST_CAMERA_M = {"wrist": 1.5, "fixed": 10.0}
OUTLIER_NAMES = {"half-turned": mark("Board half-turned"), "misfit": mark("Does not fit")}


def is_rigid(matrices: Array, tolerance: float = 1e-6) -> bool:
    rotations = matrices[..., :3, :3]
    return bool(
        np.isfinite(matrices).all()
        and np.abs(rotations @ rotations.mT - np.eye(3)).max() < tolerance
        and (np.linalg.det(rotations) > 0).all()
        and np.abs(matrices[..., 3, :] - (0, 0, 0, 1)).max() < tolerance
    )


def _rigid(rows: Any) -> Any:
    if not is_rigid(np.array(rows)):
        raise ValueError(tr("It is not a rigid transform."))
    return rows


_Row = tuple[float, float, float, float]
Matrix = Annotated[tuple[_Row, _Row, _Row, _Row], AfterValidator(_rigid)]


class Residual(Settings):
    """How far one sample is from the fit of the others."""

    error_m: NonNegativeFloat
    error_rad: NonNegativeFloat
    outlier: str | None = None
    """A key of OUTLIER_NAMES, if it was left out."""


class Solution(Settings):
    mount: Mount
    camera: Matrix
    board: Matrix
    residuals: tuple[Residual, ...]
    poses_used: int
    """Outliers and repeats do not count."""
    held_out_m: NonNegativeFloat
    """The RMS of the residuals that were kept."""
    held_out_rad: NonNegativeFloat
    scatter_m: NonNegativeFloat
    scatter_rad: NonNegativeFloat
    closed_form_scatter_m: dict[str, float]
    aim_m: tuple[float, float, float]
    """The middle of where the board was seen, in the camera's frame."""
    aim_doubt_m: NonNegativeFloat
    """Twice the standard error of a point aimed at there."""
    position_doubt_m: NonNegativeFloat
    angle_doubt_rad: NonNegativeFloat
    scale: float
    """The board's size as given over its size by the arm's travel; 1 if the poses show no difference."""

    @property
    def mount_T_camera(self) -> Transform:
        return np.array(self.camera)

    @property
    def holder_T_board(self) -> Transform:
        return np.array(self.board)

    @property
    def outliers(self) -> list[int]:
        return [index for index, residual in enumerate(self.residuals) if residual.outlier]

    def why_unverified(self, clearance_m: float) -> str | None:
        if self.poses_used < VERIFIED_FROM_POSES:
            return tr(
                "It rests on {used} poses, and verifying takes {needed}.",
                used=self.poses_used,
                needed=VERIFIED_FROM_POSES,
            )
        if not self.held_out_m < clearance_m / 2:
            return tr(
                "Its held-out error of {error:.1f} mm is not under {limit:.1f} mm, "
                "half the crop's clearance.",
                error=1000 * self.held_out_m,
                limit=500 * clearance_m,
            )
        # Poses that barely turn agree with each other, and a wrong scale with itself, while the aim is off.
        if self.aim_doubt_m > clearance_m:
            return tr(
                "Its aim is uncertain by {doubt:.1f} mm. Add poses that rotate further.",
                doubt=1000 * self.aim_doubt_m,
            )
        if abs(self.scale - 1) * np.linalg.norm(self.aim_m) > clearance_m / 2:
            return wrong_scale(self.scale)
        return None


def wrong_scale(scale: float) -> str:
    return tr(
        "The target seems to travel {percent:.1f}% as far as the arm. Likely cause: a wrong square size; "
        "measure the print, and expect {factor:.3f} times the size that was given.",
        percent=100 * scale,
        factor=1 / scale,
    )
