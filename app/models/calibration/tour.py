"""Collects samples by itself, starting from any pose in which the board is in view.

The camera may be anywhere: four small turns give a rough calibration, and that plans the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.boards import Board
from app.models.calibration.clearance import BoardClearance
from app.models.calibration.coach import is_new
from app.models.calibration.lens import Lens, calibrate_lens
from app.models.calibration.motions import inverses, motion
from app.models.calibration.shots import Shot, chain_of
from app.models.calibration.solution import FEWEST_POSES, Solution
from app.models.calibration.solve import solve
from app.models.calibration.station import Station
from app.models.errors import RefusedError
from app.models.geometry import angles_rad, apply, invert, transform
from app.models.picking.moves import ToJoints
from app.models.text import tr

SAMPLES = 20
PROBE_RAD = np.radians(7)
_PROBES = (
    (1, 0, 0),
    (0, 1, 0),
    (-1, 0, 0.7),
    (0, -1, -0.7),
    (0, 0, 1.5),
    (0, 0, -1.5),
    (0.7, 0.7, 0),
    (-0.7, -0.7, 0),
)
_CANDIDATES = 400
_MOST_TILT_RAD = np.radians(32)
_MOST_SPIN_RAD = np.radians(35)
_MOST_TURN_RAD = 1.0  # Of any joint from the start, so that the arm stays in the posture that it was given.
_MOST_TRAVEL_M = 0.25  # Of the flange from the start.
_RAD_PER_M = 3.0
_HASTE = 0.45  # How much novelty a radian's worth of travel must buy.


@dataclass(frozen=True, eq=False)
class _Stop:
    joints_rad: Array
    base_T_flange: Transform


def collect(
    station: Station, count: int = SAMPLES, on_shot: Callable[[Shot], object] = lambda shot: None
) -> list[Shot]:
    """Up to `count` shots, and then back to the start. Raises PickDeskError."""
    shots: list[Shot] = []

    def take(shot: Shot | None) -> None:
        if shot is not None:
            shots.append(shot)
            station.share = len(shots) / (count + 1)
            on_shot(shot)

    with station.holding():
        start = _Stop(station.joints_rad, station.state.base_T_flange)
        take(station.first_look().shot)
        for joints_rad in _probes(station, start):
            station.travel([ToJoints(joints_rad)])
            take((look := station.still_look()).shot)
            if len(shots) == FEWEST_POSES:
                break
        else:
            raise RefusedError(
                tr("The arm has no room to turn here, or the board leaves the picture. Jog to a freer pose.")
            )
        mount, board = station.guard.cell.mount, station.board
        lens = shots[0].lens or calibrate_lens(board, [shot.view for shot in shots], rough=True)
        rough = solve(chain_of(mount, board, lens, shots))
        clearance = BoardClearance(station.guard, board, rough.holder_T_board, carried=mount == "fixed")
        stops = list(_stops(station, start, _views(board, lens, shots[0]), rough))
        misses = 0
        clearance.see(look.frame, station.joints_rad, rough.mount_T_camera)
        while (
            len(shots) < count and misses < count // 2 and (goal := _next(station, stops, shots, clearance))
        ):
            station.travel([goal])
            take((look := station.still_look()).shot)
            misses += look.shot is None
            clearance.see(look.frame, station.joints_rad, rough.mount_T_camera)
        if clearance.allows(station.joints_rad, home := ToJoints(start.joints_rad)):
            station.travel([home])
    return shots


def probe_joints(station: Station, start: Transform, near_rad: Array, axis: Sequence[float]) -> Array:
    """A small turn about the flange, checked from where the arm now is. Raises RefusedError."""
    guard = station.guard
    joints_rad = guard.checker.kinematics.inverse(
        start @ motion(turn_rad=np.multiply(axis, PROBE_RAD)), near_rad
    )
    if np.abs(joints_rad - near_rad).max() > 4 * PROBE_RAD:
        raise RefusedError(tr("The path passes too near a singularity of the arm."))
    guard.checker.check(station.joints_rad, ToJoints(joints_rad), guard.cell.speeds.manual_m_s)
    return joints_rad


def _probes(station: Station, start: _Stop) -> Iterator[Array]:
    for axis in _PROBES:
        try:
            yield probe_joints(station, start.base_T_flange, start.joints_rad, axis)
        except RefusedError:
            continue


def _views(board: Board, lens: Lens, first: Shot) -> Iterator[Transform]:
    """Poses of the board in the camera's frame: all over the picture, near and far, tilted and spun."""
    seen, size = lens.locate(board, first.view), np.array(first.view.size)
    distance_m, spin_rad = apply(seen, board.centre_m)[2], np.arctan2(seen[1, 0], seen[0, 0])
    random = np.random.default_rng(0)
    for _ in range(_CANDIDATES):
        centre_m = lens.pinhole.lift(
            size * random.uniform(0.2, 0.8, 2), distance_m * random.uniform(0.8, 1.2)
        )
        facing = motion(turn_rad=np.cross((0, 0, 1), centre_m / np.linalg.norm(centre_m)) / 2)
        tilt = motion(turn_rad=(*random.uniform(-1, 1, 2) * _MOST_TILT_RAD / 1.2, 0))
        spin = motion(turn_rad=(0, 0, spin_rad + random.uniform(-1, 1) * _MOST_SPIN_RAD))
        view = transform((facing @ tilt @ spin)[:3, :3], centre_m) @ motion(-board.centre_m)
        outline_px = lens.pinhole.project(apply(view, board.outline_m(board.square_m / 2)))
        if ((outline_px > 0) & (outline_px < size)).all():
            yield view


def _stops(station: Station, start: _Stop, views: Iterator[Transform], rough: Solution) -> Iterator[_Stop]:
    for base_T_flange in _flanges(rough, np.array(list(views)).reshape(-1, 4, 4)):
        if np.linalg.norm(base_T_flange[:3, 3] - start.base_T_flange[:3, 3]) > _MOST_TRAVEL_M:
            continue
        try:
            joints_rad = station.guard.checker.kinematics.inverse(base_T_flange, start.joints_rad)
        except RefusedError:
            continue
        if np.abs(joints_rad - start.joints_rad).max() <= _MOST_TURN_RAD:
            yield _Stop(joints_rad, base_T_flange)


def _flanges(rough: Solution, views: Array) -> Array:
    holder_T_mount: Array = rough.holder_T_board @ inverses(views) @ invert(rough.mount_T_camera)
    return holder_T_mount if rough.mount == "wrist" else inverses(holder_T_mount)


def _next(
    station: Station, stops: list[_Stop], shots: Sequence[Shot], clearance: BoardClearance
) -> ToJoints | None:
    """Of the stops that pass the checks, the one most unlike the shots so far for its travel."""
    stops[:] = [stop for stop in stops if is_new(stop.base_T_flange, shots)]
    if not stops:
        return None
    poses, state = np.array([stop.base_T_flange for stop in stops]), station.state
    novelty = np.min([_apart(poses, shot.base_T_flange) for shot in shots], axis=0)
    for index in np.argsort(_HASTE * _apart(poses, state.base_T_flange) - novelty):
        if clearance.allows(state.joints_rad, ToJoints(stops[index].joints_rad)):
            return ToJoints(stops.pop(index).joints_rad)
    return None


def _apart(poses: Array, pose: Transform) -> Array:
    gaps_m = np.linalg.norm(poses[:, :3, 3] - pose[:3, 3], axis=1)
    apart: Array = np.hypot(angles_rad(poses, pose), _RAD_PER_M * gaps_m)
    return apart
