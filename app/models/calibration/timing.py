"""The camera's delay against the arm, and the time that the jaws take to close."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import cv2
import numpy as np

from app.models.arrays import Array
from app.models.calibration.station import Station
from app.models.calibration.tour import probe_joints
from app.models.errors import RefusedError
from app.models.frames import Frame
from app.models.picking.moves import ToJoints
from app.models.text import tr

MOST_DELAY_S = 1.0
MOST_CLOSING_S = 2.0
_SWINGS = 3
_STEP_S = 0.002
_FEWEST_MOVING_FRAMES = 6
_CLOSINGS = 3
_CHANGE_LEVELS = 16
_FEWEST_PIXELS = 40


def measure_delay_s(station: Station, joints_at: Callable[[float], Array], assumed_s: float) -> float:
    """Rocks the board in view, and finds how late the picture follows. Frames come `assumed_s` corrected."""
    arrivals_s: list[float] = []
    places_px: list[Array] = []
    times_s: list[float] = []
    joints: list[Array] = []
    clock, board = station.clock, station.board

    def film() -> None:
        frame = station.frame()
        if view := station.watch.look(frame, None).view:
            mapping = cv2.findHomography(board.corners_m[view.seen, :2], view.corners_px[view.seen])[0]
            arrivals_s.append(frame.time_s + assumed_s)
            places_px.append(cv2.perspectiveTransform(board.centre_m[None, None, :2], mapping).ravel())
        # An arm remembers only the last seconds, and its newest reading is a moment old.
        fresh_s = np.arange(times_s[-1] + _STEP_S, clock.now_s() - 0.1, _STEP_S).tolist()
        times_s.extend(fresh_s)
        joints.extend(map(joints_at, fresh_s))

    with station.holding():
        station.first_look()
        start = station.state
        away_rad = _rocked(station)
        times_s.append(clock.now_s())
        joints.append(start.joints_rad)
        for leg, goal_rad in enumerate([away_rad, start.joints_rad] * _SWINGS):
            station.share = leg / (2 * _SWINGS)
            station.start([ToJoints(goal_rad)])
            while station.guard.busy:
                film()
        until_s = clock.now_s() + MOST_DELAY_S / 2
        while clock.now_s() < until_s:
            film()
    way_rad = away_rad - start.joints_rad
    shares = (np.array(joints) - start.joints_rad) @ way_rad / (way_rad @ way_rad)
    return lag_s(np.array(times_s), shares, np.array(arrivals_s), np.array(places_px))


def lag_s(times_s: Array, shares: Array, arrivals_s: Array, places_px: Array) -> float:
    """The delay at which the way out and the way back trace one curve in the picture."""
    lags_s = np.arange(-0.05, MOST_DELAY_S + 0.05, _STEP_S / 2)
    unsure = RefusedError(tr("The board's motion could not be followed. Give it more light, and try again."))
    if len(arrivals_s) < 2 * _FEWEST_MOVING_FRAMES:
        raise unsure
    then = np.interp(arrivals_s - lags_s[:, None], times_s, shares)
    curves = then[..., None] ** np.arange(3)
    left_px = places_px - curves @ (np.linalg.pinv(curves) @ places_px)
    errors_px = np.sqrt(np.square(left_px).mean((1, 2)))
    best = int(errors_px.argmin())
    moving = np.count_nonzero((then[best] > 0.05) & (then[best] < 0.95))
    if moving < _FEWEST_MOVING_FRAMES or not errors_px[best] < 0.1 * places_px.std(0).max():
        raise unsure
    return float(lags_s[best].clip(0, MOST_DELAY_S))


def _rocked(station: Station) -> Array:
    state = station.state
    for axis in ((1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)):
        with suppress(RefusedError):
            return probe_joints(station, state.base_T_flange, state.joints_rad, axis)
    raise RefusedError(tr("The arm has no room to turn here. Jog to a freer pose."))


def measure_closing_s(station: Station) -> float:
    """Closes the jaws in the camera's view, and times them until the picture has settled."""
    guard, clock = station.guard, station.clock
    times_s: list[float] = []

    def film(since_s: float, duration_s: float) -> list[tuple[float, Array]]:
        frames = [_small(station.frame(since_s))]
        while frames[-1][0] < since_s + duration_s:
            frames.append(_small(station.frame(since_s)))
        return frames

    for closing in range(_CLOSINGS):
        station.share = closing / _CLOSINGS
        guard.release()
        station.pause(max(times_s, default=MOST_CLOSING_S / 2))
        before = film(clock.now_s(), 0.2)
        ordered_s = clock.now_s()
        guard.test_grip()
        try:
            during = film(
                ordered_s, min(2 * max(times_s, default=MOST_CLOSING_S) + 0.2, MOST_CLOSING_S + 0.4)
            )
        finally:
            if not guard.latched:
                guard.release()
        times_s.append(settled_s(before, during) - ordered_s)
    return float(np.median(times_s))


def settled_s(before: Sequence[tuple[float, Array]], during: Sequence[tuple[float, Array]]) -> float:
    """The time of the first frame from which the jaws stay as they end. It errs late, which is safe."""

    def differs(a: Array, b: Array) -> Array:
        return cv2.absdiff(a, b) > _CHANGE_LEVELS

    ended_s, shut = during[-1]
    restless = np.any([differs(picture, before[0][1]) for _, picture in before], axis=0)
    jaws = differs(before[-1][1], shut) & ~restless
    if jaws.sum() < _FEWEST_PIXELS:
        raise RefusedError(tr("The camera saw no jaws move. Jog the gripper into view, and try again."))
    moving = [differs(picture, shut)[jaws].mean() > 0.03 for _, picture in during]
    time_s = during[len(moving) - moving[::-1].index(True) if any(moving) else 0][0]
    if time_s > ended_s - 0.15:
        raise RefusedError(tr("The picture never settled. Put something plain and still behind the jaws."))
    return time_s


def _small(frame: Frame) -> tuple[float, Array]:
    return frame.time_s, cv2.pyrDown(cv2.cvtColor(frame.bgr, cv2.COLOR_BGR2GRAY))
