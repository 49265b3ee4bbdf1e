"""Whether the camera has moved since it was calibrated."""

from dataclasses import dataclass

import numpy as np

from app.models.calibration.record import Result, difference
from app.models.calibration.shots import chain_of
from app.models.calibration.solve import solve
from app.models.calibration.station import Station
from app.models.calibration.tour import collect
from app.models.errors import RefusedError
from app.models.text import tr

CHECK_SAMPLES = 9


@dataclass(frozen=True)
class Check:
    shift_m: float
    """Of the aim, at the board."""
    limit_m: float

    @property
    def passed(self) -> bool:
        return self.shift_m < self.limit_m


def check_by_one_look(station: Station, result: Result, clearance_m: float) -> Check:
    """Moves nothing. The board must be where it was in the calibration: if it is not, the check fails."""
    shot, solution, board = station.first_look().shot, result.solution, station.board
    assert shot is not None and result.lens is not None
    chain = chain_of(solution.mount, board, shot.lens or result.lens, [shot])
    ways = (np.eye(4), board.half_turn) if board.kind == "chessboard" else (np.eye(4),)
    misses = (chain.misses(solution.mount_T_camera, solution.holder_T_board @ way) for way in ways)
    # A camera that has turned about its line of sight leaves the board's centre where it was.
    radius_m = np.linalg.norm(board.centre_m)
    return Check(min(float(np.hypot(m[0], radius_m * rad[0])) for m, rad in misses), clearance_m / 2)


def check_by_moving(station: Station, result: Result, clearance_m: float) -> Check:
    """A short calibration, compared with the kept one. The board may be anywhere."""
    shots = collect(station, CHECK_SAMPLES)
    assert result.lens is not None
    fresh = solve(chain_of(result.solution.mount, station.board, shots[0].lens or result.lens, shots))
    check = Check(difference(fresh, result.solution.mount_T_camera).aim_m, clearance_m / 2)
    if fresh.aim_doubt_m > max(check.limit_m, check.shift_m):
        raise RefusedError(
            tr(
                "The check is uncertain by {doubt:.1f} mm, so it proves nothing.",
                doubt=1000 * fresh.aim_doubt_m,
            )
        )
    return check
