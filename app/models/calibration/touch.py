"""The touch test: the tool hovers over a corner of a board that stands still."""

from dataclasses import dataclass

import numpy as np

from app.models.arrays import Point, Transform
from app.models.calibration.boards import Board
from app.models.calibration.clearance import BoardClearance
from app.models.calibration.lens import Lens
from app.models.calibration.motions import motion
from app.models.calibration.shots import Shot
from app.models.calibration.station import Station
from app.models.errors import RefusedError
from app.models.geometry import apply, transform
from app.models.picking.guard import Purpose
from app.models.picking.moves import AlongLine, Goal, ToJoints
from app.models.picking.planner import standoff
from app.models.text import tr

GAP_M = 0.02
_SPINS_RAD = np.radians([0, 30, -30, 60, -60, 90, -90])
_BACK_M = 0.1
_MOVED_M = 0.015


@dataclass(frozen=True, eq=False)
class Corner:
    """As the camera saw it, so that it can be aimed at again under other offsets while the tool hides it."""

    index: int
    shot: Shot
    lens: Lens


def nearest_corner(shot: Shot, lens: Lens, pixel: Point) -> Corner | None:
    """None if the click is further from a corner than corners are from each other."""
    corners_px = shot.view.corners_px
    index = int(np.nanargmin(np.linalg.norm(corners_px - pixel, axis=1)))
    square_px = np.sort(np.linalg.norm(corners_px - corners_px[index], axis=1))[1]
    return Corner(index, shot, lens) if np.linalg.norm(corners_px[index] - pixel) < square_px else None


def hover(station: Station, corner: Corner, mount_T_camera: Transform, gap_m: float = GAP_M) -> None:
    """Bring the fingertips square to the board, `gap_m` short of the corner. Raises PickDeskError."""
    guard, board = station.guard, station.board

    def located(shot: Shot) -> Transform:
        base_T_mount = shot.base_T_flange if guard.cell.mount == "wrist" else np.eye(4)
        return base_T_mount @ mount_T_camera @ corner.lens.locate(board, shot.view)

    base_T_board = located(corner.shot)
    with station.holding(Purpose.PICK):
        now = station.still_look().shot
        if now and np.linalg.norm(apply(located(now) - base_T_board, board.centre_m)) > _MOVED_M:
            raise RefusedError(tr("The board has moved. Click a corner again."))
        refusals = []
        for spin_rad in _SPINS_RAD:
            try:
                goals = _route(station, board, base_T_board, corner.index, gap_m, spin_rad)
                break
            except RefusedError as error:
                refusals.append(error)
        else:
            raise refusals[0]
        station.travel(goals, Purpose.PICK)


def draw_back(station: Station) -> None:
    """Straight back along the tool's axis."""
    guard = station.guard
    with station.holding():
        station.travel([AlongLine(standoff(guard, guard.checker.base_T_tool(station.joints_rad), _BACK_M))])


def _route(
    station: Station, board: Board, base_T_board: Transform, index: int, gap_m: float, spin_rad: float
) -> list[Goal]:
    guard, here_rad = station.guard, station.joints_rad
    here = guard.checker.base_T_tool(here_rad)
    inward, corner_m = base_T_board[:3, 2], apply(base_T_board, board.corners_m[index])
    height_m = (corner_m - here[:3, 3]) @ inward
    if height_m < guard.cell.tool.finger_reach_m or here[:3, 2] @ inward < 0:
        raise RefusedError(
            tr("Stand the board on its own, then jog the tool in front of it, pointing at it.")
        )
    across = np.cross(here[:3, 2], inward)
    squaring = motion(turn_rad=across / np.sinc(np.arcsin(np.linalg.norm(across).clip(max=1)) / np.pi))
    over = transform((squaring @ here @ motion(turn_rad=(0, 0, spin_rad)))[:3, :3], corner_m)
    hover_m = guard.cell.tool.finger_reach_m + gap_m
    clear_m = hover_m + _BACK_M

    goals: list[Goal] = []
    if height_m < clear_m - 0.01:  # Rise off the board before going across it.
        goals.append(AlongLine(motion(-inward * (clear_m - height_m)) @ station.state.base_T_flange))
        here_rad = guard.rehearse(here_rad, goals, Purpose.PICK)[0].path_rad[-1]
    line_up = ToJoints(guard.checker.kinematics.inverse(standoff(guard, over, clear_m), here_rad))
    BoardClearance(guard, board, base_T_board, carried=False).check(here_rad, line_up)
    goals += [line_up, AlongLine(standoff(guard, over, hover_m))]
    guard.rehearse(station.joints_rad, goals, Purpose.PICK)
    return goals
