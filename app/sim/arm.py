"""A simulated AUBO i10: real kinematics, real speed limits, and faults on demand."""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Transform
from app.models.errors import DeviceError, RefusedError
from app.models.geometry import angle_between_rad
from app.models.hardware import ArmState, Clock
from app.models.picking.kinematics import Kinematics
from app.models.picking.profile import Profile, steepest
from app.models.text import tr

MAX_JOINT_ACCEL_RAD_S2 = 10.0
BRAKE_RAD_S2 = 30.0
MAX_LINE_SPEED_M_S = 2.0
HISTORY_S = 10.0


@dataclass(frozen=True, eq=False)
class _Segment:
    """The stretch of a path between two shares of it, and its timing."""

    path_rad: Array
    start_s: float
    profile: Profile
    offset_s: float = 0.0
    """Where in the profile it starts: braking is the second half of one."""
    base_share: float = 0.0
    scale: float = 1.0

    @property
    def end_s(self) -> float:
        return self.start_s + (self.profile.duration_s - self.offset_s)

    def share(self, time_s: float) -> float:
        return self.base_share + self.scale * self.profile.share(time_s - self.start_s + self.offset_s)

    def joints(self, time_s: float) -> Array:
        place = min(self.share(time_s), 1.0) * (len(self.path_rad) - 1)
        index = min(int(place), len(self.path_rad) - 2)
        before, after = self.path_rad[index : index + 2]
        joints: Array = before + (place - index) * (after - before)
        return joints

    def braked(self, time_s: float) -> "_Segment | None":
        """The way to rest along the same path, or None if it is at rest or nearly there."""
        rate = self.scale * self.profile.rate(time_s - self.start_s + self.offset_s)
        decel = max(BRAKE_RAD_S2 / steepest(self.path_rad).max(), self.scale * self.profile.accel)
        if rate <= 0:
            return None
        slide = rate**2 / (2 * decel)
        peak = Profile(rate / (2 * slide), decel / (2 * slide))
        return _Segment(self.path_rad, time_s, peak, rate / decel, self.share(time_s) - slide, 2 * slide)


class SimArm:
    """The Arm protocol on a Clock. Any thread may call any method."""

    identity = "simulated AUBO i10"

    def __init__(self, clock: Clock, joints_rad: ArrayLike, kinematics: Kinematics | None = None) -> None:
        self.kinematics = kinematics or Kinematics()
        self.hand_guided = False
        self._clock = clock
        self._lock = threading.RLock()
        self._fault: str | None = None
        self._segments = deque([self._rest(np.array(joints_rad, float), clock.now_s())])

    def joints_at(self, time_s: float) -> Array:
        """The true joints at any time from ten seconds ago on."""
        with self._lock:
            return self._segment_at(time_s).joints(time_s)

    def state(self) -> ArmState:
        with self._lock:
            now_s = self._clock.now_s()
            joints = self.joints_at(now_s)
            moving = now_s < self._segments[-1].end_s
            return ArmState(now_s, joints, self.kinematics.forward(joints), moving, self._fault)

    def move_joints(self, joints_rad: Array, speed_rad_s: float, accel_rad_s2: float) -> None:
        with self._lock:
            path = np.array([self.joints_at(np.inf), joints_rad], float)
            turn_rad = steepest(path).max()
            self._queue(path, speed_rad_s / turn_rad, accel_rad_s2 / turn_rad)

    def move_line(self, base_T_flange: Transform, speed_m_s: float, accel_m_s2: float) -> None:
        with self._lock:
            start = self.joints_at(np.inf)
            try:
                path = self.kinematics.line(start, base_T_flange)
            except RefusedError as error:
                raise DeviceError(tr("The arm refused the move: {reason}", reason=str(error))) from None
            base_T_start = self.kinematics.forward(start)
            length = float(np.linalg.norm(base_T_flange[:3, 3] - base_T_start[:3, 3]))
            turn_rad = angle_between_rad(base_T_start, base_T_flange)
            if length < 0.001 and turn_rad > 1e-4:
                length = turn_rad  # The real controller then reads speed and acceleration as angular.
            length = max(length, 1e-9)
            self._queue(path, min(speed_m_s, MAX_LINE_SPEED_M_S) / length, accel_m_s2 / length)

    def stop(self) -> None:
        with self._lock:
            now_s = self._clock.now_s()
            while self._segments[-1].start_s > now_s:
                self._segments.pop()
            running = self._segments[-1]
            if now_s < running.end_s:
                self._segments.append(running.braked(now_s) or self._rest(running.joints(now_s), now_s))

    def recover(self) -> None:
        self._fault = None

    def hand_guide(self, enabled: bool) -> None:
        self.stop()
        self.hand_guided = enabled

    def close(self) -> None:
        self.stop()

    def fail(self, reason: str) -> None:
        """Raise a fault, such as a protective stop. The arm brakes and refuses moves until `recover`."""
        with self._lock:
            self._fault = reason
            self.stop()

    def place(self, joints_rad: ArrayLike) -> None:
        """Put the arm somewhere at once, as a hand that guides it would."""
        with self._lock:
            self.stop()
            self._segments.append(self._rest(np.array(joints_rad, float), self._clock.now_s()))

    @staticmethod
    def _rest(joints_rad: Array, since_s: float) -> _Segment:
        still = Profile(1.0, 1.0)
        return _Segment(np.array([joints_rad] * 2), since_s, still, still.duration_s)

    def _segment_at(self, time_s: float) -> _Segment:
        return next((s for s in reversed(self._segments) if s.start_s <= time_s), self._segments[0])

    def _queue(self, path_rad: Array, speed: float, accel: float) -> None:
        """Speed and acceleration are in shares of the path."""
        if self._fault or self.hand_guided:
            reason = self._fault or tr("It is being guided by hand.")
            raise DeviceError(tr("The arm refused the move: {reason}", reason=reason))
        if not (self.kinematics.within_limits(path_rad) and speed > 0 and accel > 0):
            raise DeviceError(
                tr("The arm refused the move: {reason}", reason=tr("It is outside its limits."))
            )
        turns_rad = steepest(path_rad)
        profile = Profile(
            min(speed, float((self.kinematics.max_speed_rad_s / turns_rad).min())),
            min(accel, MAX_JOINT_ACCEL_RAD_S2 / float(turns_rad.max())),
        )
        now_s = self._clock.now_s()
        self._segments.append(_Segment(path_rad, max(now_s, self._segments[-1].end_s), profile))
        while self._segments[1].start_s < now_s - HISTORY_S:
            self._segments.popleft()
