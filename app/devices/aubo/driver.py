"""The command process: it reads the arm fifty times a second, and carries out the console's requests."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from math import inf
from multiprocessing.connection import Connection

import numpy as np

from app.devices.aubo.link import Link, SilenceError
from app.devices.aubo.readings import REQUEST_TIMEOUT_S, read_facts, read_state
from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.devices.aubo.shared import Board, Reply, Request
from app.models.arrays import Array, Transform
from app.models.errors import DeviceError, RefusedError
from app.models.geometry import to_pose
from app.models.hardware import ArmState
from app.models.text import tr

POLL_S = 0.02
START_S = 1.0
"""The controller can call itself idle for some 0.3 s after it has accepted a move."""
POWER_S = 30.0
WATCHDOG_KEY, WATCHDOG_S, WATCHDOG_STOPS = "pickdesk_heartbeat", 0.5, 2
HOLD_STILL = 1
NEW_HAND_GUIDING_FROM = 32000
FLANGE = [0.0] * 6


def serve(pipe: Connection, settings: ArmSettings, wiring: GripperSettings, board: Board) -> None:
    """Sends the facts, then states and replies. It ends with the link: a new process makes a new one."""
    with (
        closing(Link(settings, wiring, REQUEST_TIMEOUT_S)) as link,
        closing(Driver(link, settings, wiring, board)) as driver,
    ):
        pipe.send(driver.facts)
        try:
            while True:
                reply = driver.answer(pipe.recv()) if pipe.poll(POLL_S) else None
                pipe.send(driver.state())  # Before the reply, so that the caller sees the command's effect.
                if reply is not None:
                    pipe.send(reply)
        except DeviceError as error:
            pipe.send(error)  # Now, because closing a dead link takes seconds.


class Driver:
    def __init__(self, link: Link, settings: ArmSettings, wiring: GripperSettings, board: Board) -> None:
        self._link, self._settings, self._wiring, self._board = link, settings, wiring, board
        self.facts = read_facts(link, settings)
        self._tool_pose = self.facts.tool_pose
        self._stops, self._freezes = board.stops, board.freezes
        self._fault: str | None = None
        self._starts_by_s = -inf
        self._has_arrived: Callable[[ArmState], bool] = lambda state: True
        self._beats = 0
        self._guided = self._wired = False
        if board.driving:  # The last process lost its link in mid-move.
            link.halt()
        if settings.payload_kg is not None:
            centre_m = list(settings.payload_centre_m)
            link.command(link.config.setPayload, settings.payload_kg, centre_m, [0.0] * 3, [0.0] * 6)
        link.command(link.config.setCollisionLevel, settings.collision_level)
        link.command(link.config.setCollisionStopType, HOLD_STILL)
        # The controller draws lines with its tool point, and the lines that were checked are the flange's.
        link.command(link.config.setTcpOffset, FLANGE)
        if wiring.bank == "tool" and wiring.fruit_input is not None:
            link.command(link.io.setToolIoInput, wiring.fruit_input, True)

    def answer(self, request: Request) -> Reply:
        self._follow_stops()
        try:
            if request.stops != self._board.stops:
                if request.name in ("move_joints", "move_line", "cut"):
                    return Reply(request.number, None, None)
                if request.name in ("set_jaws", "power_on"):  # The caller must not take these for done.
                    return Reply(request.number, None, RefusedError(tr("Stop was pressed.")))
            return Reply(request.number, getattr(self, request.name)(*request.arguments), None)
        except SilenceError:
            raise  # It may have been carried out. It is never sent again, and `close` stops the arm.
        except DeviceError as error:
            return Reply(request.number, None, error)

    def state(self) -> ArmState:
        link, board = self._link, self._board
        self._follow_stops()
        if self._beats:
            self._beat()
        state = read_state(link)
        if state.moving or state.fault or self._has_arrived(state):
            self._starts_by_s = -inf
        moving = state.moving or state.time_s < self._starts_by_s
        board.driving = board.driving and moving
        return replace(state, moving=moving, fault=self._fault or state.fault)

    def move_joints(self, joints_rad: Array, speed_rad_s: float, accel_rad_s2: float) -> None:
        self._move(self._link.motion.moveJoint, joints_rad, speed_rad_s, accel_rad_s2)
        self._has_arrived = lambda state: np.allclose(state.joints_rad, joints_rad, atol=1e-4)

    def move_line(self, base_T_flange: Transform, speed_m_s: float, accel_m_s2: float) -> None:
        if any(self._link.read(self._link.config.getTcpOffset)):
            raise DeviceError(tr("The controller's tool offset was changed at the pendant."))
        self._move(self._link.motion.moveLine, to_pose(base_T_flange), speed_m_s, accel_m_s2)
        self._has_arrived = lambda state: np.allclose(state.base_T_flange, base_T_flange, atol=1e-4)

    def recover(self, tool_pose: tuple[float, ...]) -> None:
        """`tool_pose` is the offset to give back: a process that lost its link has left it at zero."""
        link, self._tool_pose = self._link, tool_pose
        link.halt()  # Or unlocking might resume the path that was interrupted.
        link.command(link.config.setTcpOffset, FLANGE)
        if link.read(link.status.getSafetyModeType).name == "ProtectiveStop":
            link.command(link.manage.setUnlockProtectiveStop)
            self._wait_for(link.status.getSafetyModeType, ("Normal", "ReducedMode"), 3.0)
        self._fault, self._freezes = None, self._board.freezes

    def power_on(self) -> None:
        link, mode = self._link, self._link.status.getRobotModeType
        if link.read(link.status.getSafetyModeType).name not in ("Normal", "ReducedMode", "ProtectiveStop"):
            link.command(link.manage.restartInterfaceBoard)
            self._wait_for(link.status.getSafetyModeType, ("Normal", "ReducedMode"), POWER_S)
        if link.read(mode).name == "Running":
            return
        link.halt()
        if link.read(mode).name != "Idle":
            link.command(link.manage.poweron)
            self._wait_for(mode, ("Idle",), POWER_S)
        link.command(link.manage.startup)
        self._wait_for(mode, ("Running",), POWER_S)

    def hand_guide(self, enabled: bool) -> None:
        link, manage = self._link, self._link.manage
        self._guided = self._guided or enabled
        if self.facts.software < NEW_HAND_GUIDING_FROM:
            link.command(manage.freedrive, enabled)
        elif enabled:
            link.command(manage.handguideMode, [1] * 5, [0.0] * 6)
        else:
            link.command(manage.exitHandguideMode)
        self._guided = enabled

    def set_jaws(self, closed: bool) -> None:
        self._refuse_if_frozen()
        self._wire()
        self._link.command(
            self._link.set_output, self._wiring.grip_output, closed == self._wiring.grips_when_high
        )

    def cut(self, duration_s: float) -> None:
        """As a pulse that the controller times, so the cutter stops even if all else fails."""
        self._refuse_if_frozen()
        self._wire()
        self._link.command(self._link.pulse_output, self._wiring.cutter_output, True, duration_s)

    def end_cut(self) -> None:
        if self._wired:
            self._link.command(self._link.set_output, self._wiring.cutter_output, False)

    def holds_fruit(self) -> bool | None:
        if self._wiring.fruit_input is None:
            return None
        return bool(
            self._link.read(self._link.get_input, self._wiring.fruit_input) == self._wiring.fruit_when_high
        )

    def close(self) -> None:
        with suppress(DeviceError):
            if self._board.driving:
                self._link.halt()
        with suppress(DeviceError):
            if self._guided:
                self.hand_guide(False)
            self._link.command(self._link.config.setTcpOffset, list(self._tool_pose))

    def _move(self, call: Callable[..., int], goal: Array, speed: float, accel: float) -> None:
        link, board = self._link, self._board
        # The SDK checks nothing: NaN would go out as null.
        if goal.shape != (6,) or not np.isfinite([*goal, speed, accel]).all() or min(speed, accel) <= 0:
            raise DeviceError(
                tr("The arm refused the move: {reason}", reason=tr("It is outside its limits."))
            )
        self._refuse_if_frozen()
        self._wait_for_stop_process()
        self._beat()
        link.command(link.registers.setWatchDog, WATCHDOG_KEY, WATCHDOG_S, WATCHDOG_STOPS)
        if board.stops != self._stops:
            return
        board.driving = True
        link.command(call, goal.tolist(), accel, speed, 0.0, 0.0)  # Acceleration comes before speed.
        self._starts_by_s = time.monotonic() + START_S

    def _refuse_if_frozen(self) -> None:
        """Nothing starts while Stop cannot be pressed."""
        if self._fault or self._board.frozen:
            raise DeviceError(self._fault or _frozen())

    def _follow_stops(self) -> None:
        """Repeat each Stop on this connection, where it cannot have overtaken the move that it is to end."""
        board = self._board
        if board.freezes != self._freezes:
            self._freezes, self._fault, self._starts_by_s = board.freezes, _frozen(), -inf
        if (stops := board.stops) != self._stops:
            self._stops, self._starts_by_s = stops, -inf
            self._link.halt()

    def _wait_for_stop_process(self) -> None:
        """An earlier Stop that is still going out would cut the new move short."""
        until_s = time.monotonic() + REQUEST_TIMEOUT_S
        while self._board.stops_done != self._board.stops:
            if time.monotonic() > until_s:
                raise DeviceError(tr("The controller did not confirm Stop. Use the emergency stop."))
            time.sleep(0.002)

    def _beat(self) -> None:
        """The controller stops the arm by itself when these cease."""
        self._beats = self._beats % 1_000_000 + 1
        self._link.command(self._link.registers.setInt32, WATCHDOG_KEY, self._beats)

    def _wire(self) -> None:
        """On first use, not on connecting: switching a pin or the supply could move the jaws."""
        link, wiring = self._link, self._wiring
        if not self._wired and wiring.bank == "tool":
            for pin in (wiring.cutter_output, wiring.grip_output):
                link.command(link.io.setToolIoInput, pin, False)
            link.command(link.set_output, wiring.cutter_output, False)
            if wiring.tool_volts is not None:
                link.command(link.io.setToolVoltageOutputDomain, wiring.tool_volts)
        self._wired = True

    def _wait_for(self, call: Callable[[], object], names: tuple[str, ...], limit_s: float) -> None:
        until_s = time.monotonic() + limit_s
        while (name := self._link.read(call).name) not in names:
            if self._board.stops != self._stops:
                raise DeviceError(tr("Stop was pressed."))
            if time.monotonic() > until_s:
                raise DeviceError(tr("The controller stays in {mode}. See the pendant.", mode=name))
            time.sleep(POLL_S)


def _frozen() -> str:
    return tr("The console stopped responding, so the arm was stopped.")
