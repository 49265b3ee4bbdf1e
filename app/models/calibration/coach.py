"""What the samples cover so far, and the one thing to do next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.motions import are_near, mean_pose, rotation_vectors
from app.models.calibration.shots import Shot
from app.models.calibration.solution import VERIFIED_FROM_POSES
from app.models.text import tr

WANTED_SPAN_RAD = np.radians(30)
CELLS = 3
"""The picture is judged in this many rows and columns."""
_WANTED_CELLS = 6
_NEW_M, _NEW_RAD = 0.03, np.radians(5)


@dataclass(frozen=True, eq=False)
class Coverage:
    spans_rad: Array
    """How far the tool has turned about each of its own axes, from one extreme to the other."""
    cells: Array
    """Which parts of the picture the board has been in."""
    advice: str


def is_new(base_T_flange: Transform, shots: Sequence[Shot]) -> bool:
    """A repeat of a pose would count towards verifying, and flatter the held-out error."""
    return is_new_among(base_T_flange, [shot.base_T_flange for shot in shots])


def is_new_among(base_T_flange: Transform, poses: Sequence[Transform]) -> bool:
    return not are_near(np.array(poses).reshape(-1, 4, 4), base_T_flange, _NEW_M, _NEW_RAD).any()


def coverage(shots: Sequence[Shot], flange_T_tool: Transform) -> Coverage:
    cells = np.zeros((CELLS, CELLS), bool)
    if not shots:
        return Coverage(np.zeros(3), cells, tr("Bring the whole board into view, and take the first sample."))
    for shot in shots:
        places = (
            (shot.view.corners_px[shot.view.seen] / shot.view.size * CELLS).astype(int).clip(0, CELLS - 1)
        )
        cells[places[:, 1], places[:, 0]] = True
    tools = np.array([shot.base_T_flange for shot in shots]) @ flange_T_tool
    spans_rad = np.ptp(rotation_vectors(mean_pose(tools)[:3, :3].T @ tools[:, :3, :3]), axis=0)
    if spans_rad.min() < WANTED_SPAN_RAD:
        advice = tr(
            "Rotate the tool about its {axis} axis (Tool, R{letter}): {missing:.0f}° more are needed.",
            axis="XYZ"[spans_rad.argmin()],
            letter="xyz"[spans_rad.argmin()],
            missing=np.ceil(np.degrees(WANTED_SPAN_RAD - spans_rad.min())),
        )
    elif len(shots) < VERIFIED_FROM_POSES:
        advice = tr("Take {count} more, each turned another way.", count=VERIFIED_FROM_POSES - len(shots))
    elif cells.sum() < _WANTED_CELLS:
        advice = tr("Bring the board into the shaded parts of the picture.")
    else:
        advice = tr("That is enough to solve. More samples make it surer.")
    return Coverage(spans_rad, cells, advice)
