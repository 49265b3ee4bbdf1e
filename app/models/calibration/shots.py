"""From pictures of a board, each with the arm's pose, to a chain to solve."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Transform
from app.models.calibration.boards import Board
from app.models.calibration.chain import Chain, Mount, Sample
from app.models.calibration.finder import BoardView
from app.models.calibration.lens import Lens
from app.models.geometry import angles_rad


@dataclass(frozen=True, eq=False)
class Shot:
    base_T_flange: Transform
    view: BoardView
    lens: Lens | None = None
    """The camera's factory values, if it has any."""


def chain_of(mount: Mount, board: Board, lens: Lens, shots: Sequence[Shot]) -> Chain:
    samples = [Sample(s.base_T_flange, lens.locate(board, s.view), lens.rays(s.view)) for s in shots]
    if board.kind == "chessboard":
        for index in range(1, len(samples)):
            samples[index] = _right_way_round(samples[index], samples[:index], board)
    return Chain.of(mount, samples, board.corners_m)


def _right_way_round(sample: Sample, earlier: Sequence[Sample], board: Board) -> Sample:
    """A chessboard may be read from either end. It must have turned as far as the arm has."""
    assert sample.rays is not None
    arm_rad = angles_rad(np.array([other.base_T_flange for other in earlier]), sample.base_T_flange)
    boards = np.array([other.camera_T_board for other in earlier])
    turned = Sample(sample.base_T_flange, sample.camera_T_board @ board.half_turn, sample.rays[::-1])
    return min(sample, turned, key=lambda way: np.abs(angles_rad(boards, way.camera_T_board) - arm_rad).sum())
