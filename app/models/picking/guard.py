"""The only way to move the arm, the gripper or the cutter."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import partial
from math import inf

import numpy as np

from app.models.arrays import Array
from app.models.errors import DeviceError, RefusedError
from app.models.hardware import Arm, ArmState, Clock, Gripper
from app.models.picking.cell import Cell
from app.models.picking.jog import Jog
from app.models.picking.kinematics import Kinematics
from app.models.picking.moves import Goal, Move, PathChecker, ToJoints
from app.models.text import tr

OFF_PATH_RAD = 0.05
CUT_WITHIN_M = 0.005
JOG_HOLD_S = 0.3


class Purpose(Enum):
    PICK = auto()
    """Motion aimed by the camera: picks and the touch test."""
    RETURN = auto()
    """Home and Back out."""
    MANUAL = auto()
    """Jogging and calibration poses."""


class MotionGuard:
    """Checks each move, sends one at a time, watches it arrive, and latches on Stop or any fault.

    Any thread may call any method, and one must call `poll` many times a second. A refusal raises
    RefusedError and moves nothing; a device's failure raises DeviceError and latches.
    """

    def __init__(
        self, arm: Arm, gripper: Gripper, cell: Cell, clock: Clock, kinematics: Kinematics, *, real: bool
    ) -> None:
        self.cell = cell
        self.clock = clock
        self.checker = PathChecker(cell, kinematics)
        self.real = real
        self.why_uncalibrated: str | None = tr("This camera and arm have not been calibrated.")
        """The rig clears it while a verified calibration for these very devices is active."""
        self.dry_run = False
        """Picks stop short of the fruit, and nothing is gripped or cut."""
        self.state: ArmState | None = None
        """As of the last poll; None while the arm is silent."""
        self.hand_guided = False
        self.gripping = False
        self._arm, self._gripper = arm, gripper
        self._enabled = not real
        self._stops: list[str] = []
        self._cleared = 0
        self._lock = threading.RLock()
        self._reserved = self._halt_owed = False
        self._moves: deque[Move] = deque()
        self._deadline_s = self._cutter_off_s = self._jog_ends_s = inf
        self._jog: Jog | None = None

    @property
    def latched(self) -> str | None:
        """Why the arm was stopped, until Reset."""
        cleared = self._cleared
        return self._stops[cleared] if cleared < len(self._stops) else None

    @property
    def stops(self) -> int:
        """Grows with every Stop, so that whatever was asked before one can be dropped."""
        return len(self._stops)

    @property
    def enabled(self) -> bool:
        return self._enabled

    @property
    def busy(self) -> bool:
        return bool(self._moves) or (self.state is not None and self.state.moving)

    @property
    def in_use(self) -> bool:
        """Also in a job's pauses, and in someone's hands."""
        return self.busy or self._reserved or (self.hand_guided and not self.latched)

    def stop(self, reason: str | None = None) -> None:
        """Latch, brake and switch the cutter off; the gripper holds. Takes no lock, so it never waits."""
        self._stops.append(reason or tr("Stop was pressed."))
        self._halt()

    def reset(self, stops: int | None = None) -> None:
        """Clear the latch and the arm's fault, but no Stop that came after `stops`. Moves nothing."""
        stops = self.stops if stops is None else stops
        with self._lock:
            self.poll()
            if self.latched is None:
                return
            self._arm.recover()
            self.state = self._arm.state()
            if self.state.fault:
                self._stops[self._cleared] = self.state.fault  # The first reason may no longer be the one.
                raise RefusedError(self.state.fault)
            if self.hand_guided:  # A fault keeps `poll` from ending it.
                self.hand_guide(False)
            self._cleared = max(self._cleared, stops)

    def enable(self, enabled: bool = True) -> None:
        """The operator's consent to move a real arm. A fault or a lost link takes it back."""
        with self._lock:
            self.poll()
            if enabled and self.latched:
                raise RefusedError(self._latch_message())
            if not enabled and self.in_use:
                self.stop(tr("The arm was disabled while in use."))
            self._enabled = enabled

    def power_refusal(self) -> str | None:
        """Why not even the gripper may move."""
        if self.latched:
            return self._latch_message()
        return None if self._enabled else tr("Enable the arm first.")

    def refusal(self, purpose: Purpose) -> str | None:
        """Why no move for this purpose may start, whatever its path."""
        if reason := self.power_refusal():
            return reason
        if self.cell.fence is None:
            return tr("Set the workspace fence in Rig settings first.")
        if purpose is Purpose.PICK and self.real and (reason := self.why_uncalibrated):
            return tr("This needs a verified calibration, from the Calibrate page. {reason}", reason=reason)
        if self.hand_guided:
            return tr("The arm is being guided by hand.")
        return None

    def speed_m_s(self, purpose: Purpose) -> float:
        speeds = self.cell.speeds
        if purpose is Purpose.MANUAL or (self.real and purpose is Purpose.RETURN):
            return min(speeds.manual_m_s, speeds.pick_m_s)
        return min(speeds.pick_m_s, speeds.real_pick_m_s) if self.real else speeds.pick_m_s

    def rehearse(self, start_rad: Array, goals: Sequence[Goal], purpose: Purpose) -> list[Move]:
        """Check and time a route without moving."""
        moves, speed_m_s = [], self.speed_m_s(purpose)
        for goal in goals:
            moves.append(self.checker.check(start_rad, goal, speed_m_s, may_escape=purpose is Purpose.MANUAL))
            start_rad = moves[-1].path_rad[-1]
        return moves

    def move(self, goals: Sequence[Goal], purpose: Purpose, *, reserved: bool = False) -> None:
        """Check the whole route from where the arm is, then start it. It is over when `busy` is False."""
        with self._lock:
            start_rad = self._at_rest(self.refusal(purpose), reserved).joints_rad
            self._moves.extend(self.rehearse(start_rad, goals, purpose))
            with self._commanding():
                self._send()

    @contextmanager
    def reservation(self) -> Iterator[None]:
        """Keep the arm for one job, pauses included. Only moves marked `reserved` pass meanwhile."""
        with self._lock:
            self._at_rest(None, reserved=False)
            self._reserved = True
        try:
            yield
        finally:
            self._reserved = False

    def jog(self, jog: Jog) -> None:
        """Hold to run: call it ten times a second, and the arm brakes once the calls cease."""
        with self._lock:
            self.poll()
            if self._jog not in (None, jog):
                self.end_jog()
            if self._jog is None and self.busy and not self._moves:
                return  # Still braking from the last one.
            if self._jog is None:
                start_rad = self._at_rest(self.refusal(Purpose.MANUAL), reserved=False).joints_rad
                goal = jog.furthest(self.checker, start_rad, self.speed_m_s(Purpose.MANUAL))
                self.move([goal], Purpose.MANUAL)
            self._jog, self._jog_ends_s = jog, self.clock.now_s() + JOG_HOLD_S

    def end_jog(self) -> None:
        with self._lock:
            if self._jog is not None:
                self.cancel()

    def cancel(self) -> None:
        """Brake and drop the route without latching. A reserved arm takes only Stop."""
        with self._lock:
            if not self._reserved:
                self._forget()
                self._halt()

    def hand_guide(self, enabled: bool) -> None:
        """It needs no fence, as it is how one finds where the fence should be."""
        with self._lock:
            if enabled:
                self._at_rest(self.power_refusal(), reserved=False)
            with self._commanding():
                self._arm.hand_guide(enabled)
            self.hand_guided = enabled

    def grip(self) -> None:
        self._grip(self._work_refusal(), reserved=True)

    def test_grip(self) -> None:
        """For a wiring test. It needs only Enable, and an arm that no job has."""
        self._grip(None, reserved=False)

    def release(self) -> None:
        with self._lock:
            self._at_rest(self.power_refusal(), reserved=True)
            with self._commanding():
                self._gripper.release()
            self.gripping = False

    def cut(self, target_m: Array) -> None:
        """Run the cutter for the tool's cutting time, if the jaws are closed and at rest on the target."""
        with self._lock:
            state = self._at_rest(self._work_refusal(), reserved=True)
            tool_m = (state.base_T_flange @ self.checker.flange_T_tool)[:3, 3]
            if not (self.gripping and np.linalg.norm(tool_m - target_m) <= CUT_WITHIN_M):
                raise RefusedError(tr("The cutter fires only at the target."))
            self._cutter_off_s = self.clock.now_s() + self.cell.tool.cut_s
            with self._commanding():
                self._gripper.set_cutter(not self.latched)

    @property
    def cutting(self) -> bool:
        return self._cutter_off_s < inf

    def holds_fruit(self) -> bool | None:
        with self._lock, self._commanding():
            return self._gripper.holds_fruit()

    def poll(self) -> None:
        """Read the arm, latch on anything amiss, and send the next move once the last has arrived."""
        with self._lock, suppress(DeviceError), self._commanding():
            if self.latched:
                self._forget()
            try:
                state = self.state = self._arm.state()
            except DeviceError:
                self.state = None
                raise
            if self._halt_owed:
                self._halt()
            if state.fault:
                raise DeviceError(state.fault)
            if self.hand_guided and self.latched:
                self.hand_guide(False)
            now_s = self.clock.now_s()
            if now_s >= self._cutter_off_s:
                self._gripper.set_cutter(False)
                self._cutter_off_s = inf
            if now_s > self._jog_ends_s:
                self.end_jog()
            if self._moves and not self.latched:
                self._watch(state, now_s)

    def _grip(self, refusal: str | None, reserved: bool) -> None:
        with self._lock:
            self._at_rest(refusal, reserved)
            with self._commanding():
                self._gripper.grip()
            self.gripping = True

    def _watch(self, state: ArmState, now_s: float) -> None:
        move = self._moves[0]
        if not move.passes(state.joints_rad, OFF_PATH_RAD):
            self.stop(tr("The arm left the path that was checked."))
        elif state.moving:
            if now_s > self._deadline_s:
                self.stop(tr("The arm did not arrive in time."))
        elif move.has_arrived(state):
            self._moves.popleft()
            self._send()
        else:
            self.stop(tr("The arm stopped short of its goal."))

    def _send(self) -> None:
        while self._moves and self._moves[0].length < 1e-4:  # The controller refuses a move to nowhere.
            self._moves.popleft()
        if not self._moves or self.latched:
            self._forget()
            return
        move = self._moves[0]
        speed, accel = move.profile.speed * move.length, move.profile.accel * move.length
        # Generous, because the pendant's speed slider stretches a move.
        self._deadline_s = self.clock.now_s() + 4 * move.duration_s + 2
        if isinstance(move.goal, ToJoints):
            self._arm.move_joints(move.goal.joints_rad, speed, accel)
        else:
            self._arm.move_line(move.goal.base_T_flange, speed, accel)

    @contextmanager
    def _commanding(self) -> Iterator[None]:
        stops = self.stops
        try:
            yield
        except DeviceError as error:
            self._enabled = self._enabled and not self.real
            self._forget()
            if not self.latched:
                self.stop(str(error))
            raise
        finally:
            if self.stops != stops:
                self._halt()  # That Stop may have overtaken the command on its way to the device.

    def _at_rest(self, refusal: str | None, reserved: bool) -> ArmState:
        self.poll()
        if reason := refusal or self.power_refusal():
            raise RefusedError(reason)
        if self.state is None or self.busy or self.cutting or (self._reserved and not reserved):
            raise RefusedError(tr("The arm is busy."))
        return self.state

    def _work_refusal(self) -> str | None:
        return tr("This is a dry run.") if self.dry_run else self.refusal(Purpose.PICK)

    def _latch_message(self) -> str:
        return tr("{reason} Press Reset to go on.", reason=self.latched)

    def _halt(self) -> None:
        self._halt_owed = False
        for command in (self._arm.stop, partial(self._gripper.set_cutter, False)):
            try:
                command()
            except DeviceError:
                self._halt_owed = True  # The latch holds meanwhile, and `poll` tells the device once it can.

    def _forget(self) -> None:
        self._moves.clear()
        self._jog, self._jog_ends_s = None, inf
