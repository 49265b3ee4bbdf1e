"""OpenCV's closed forms, and a start for refinement that bad samples cannot spoil."""

from typing import NamedTuple

import cv2
import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.chain import Chain
from app.models.calibration.motions import inverses, mean_pose, nearest_rotation
from app.models.geometry import angles_rad, invert, transform

METHODS = {
    "Tsai": cv2.CALIB_HAND_EYE_TSAI,
    "Park": cv2.CALIB_HAND_EYE_PARK,
    "Horaud": cv2.CALIB_HAND_EYE_HORAUD,
    "Andreff": cv2.CALIB_HAND_EYE_ANDREFF,
    "Daniilidis": cv2.CALIB_HAND_EYE_DANIILIDIS,
}
LEVER_M = 0.3
"""Weighs a radian against a metre where one figure must rank two fits."""
_MOST_POSES = 60  # The five work on every pair of poses.
_SUBSETS = 40


class Start(NamedTuple):
    mount_T_camera: Transform
    holder_T_board: Transform
    misses_m: Array
    """For each sample, with its rotation counted at `LEVER_M`."""

    @property
    def typical_m(self) -> float:
        """A miss that two thirds of the samples stay under, and at least five."""
        count = len(self.misses_m)
        return float(np.sort(self.misses_m)[min(max(2 * count // 3, 4), count - 1)])


def closed_forms(chain: Chain) -> dict[str, Transform]:
    """mount_T_camera by each of OpenCV's five solvers that gives a rigid transform."""
    if len(chain) > _MOST_POSES:
        chain = chain.only(np.linspace(0, len(chain) - 1, _MOST_POSES).astype(int))
    poses = (*_parts(chain.holder_T_mount), *_parts(chain.camera_T_board))
    level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # Tsai's prints its failures.
    answers = {}
    for name, method in METHODS.items():
        try:
            answer = transform(*cv2.calibrateHandEye(*poses, method=method))
        except cv2.error:
            continue
        if np.isfinite(answer).all() and abs(np.linalg.det(answer) - 1) < 1e-3:
            answers[name] = answer
    cv2.utils.logging.setLogLevel(level)
    return answers


def quick_start(chain: Chain, subsets: int = 0, *others: Transform) -> Start:
    """The best of `others`, and of Shah's closed form on all samples and on random fours of them."""
    random = np.random.default_rng(0)
    fours = (random.choice(len(chain), 4, replace=False) for _ in range(subsets if len(chain) > 5 else 0))
    answers = [*others, _shah(chain), *(_shah(chain.only(four)) for four in fours)]
    return min((_start(chain, answer) for answer in answers), key=lambda start: start.typical_m)


def robust_start(chain: Chain, closed: dict[str, Transform]) -> Start:
    return quick_start(chain, _SUBSETS, *closed.values())


def _shah(chain: Chain) -> Transform:
    """Unlike Tsai's, it holds for turns near 0° and 180°."""
    try:
        *_, rotation, shift_m = cv2.calibrateRobotWorldHandEye(
            *_parts(chain.camera_T_board), *_parts(inverses(chain.holder_T_mount))
        )
    except cv2.error:
        return np.eye(4)
    usable = np.isfinite(rotation).all() and np.isfinite(shift_m).all()
    return invert(transform(nearest_rotation(rotation), shift_m)) if usable else np.eye(4)


def _start(chain: Chain, mount_T_camera: Transform) -> Start:
    boards = chain.boards(mount_T_camera)

    def misses_m(board: Transform) -> Array:
        gaps_m = np.linalg.norm(boards[:, :3, 3] - board[:3, 3], axis=1)
        misses: Array = np.hypot(gaps_m, LEVER_M * angles_rad(boards, board))
        return misses

    rough_m = misses_m(np.median(boards, axis=0))
    board = mean_pose(boards[rough_m <= np.median(rough_m)])
    return Start(mount_T_camera, board, misses_m(board))


def _parts(poses: Array) -> tuple[list[Array], list[Array]]:
    return list(poses[:, :3, :3].copy()), list(poses[:, :3, 3:].copy())
