"""The console's side of an AUBO arm: it watches the command process and the stop process."""

import itertools
import queue
import threading
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.devices.aubo.shared import ArmFacts, Board, Reply, Request
from app.models.arrays import Array, Transform
from app.models.errors import DeviceError, PickDeskError
from app.models.hardware import ArmState
from app.models.text import tr
from app.rig.child import SPAWN, Child

CONNECT_S = 30.0
REPLY_S = 6.0
POWER_ON_S = 100.0
SILENT_AFTER_S = 1.5
HISTORY = 600


def probe_controller(settings: ArmSettings, wiring: GripperSettings) -> ArmFacts:
    """Connect, read and let go, changing nothing. Raises DeviceError."""
    with closing(Child(tr("Arm"), "app.devices.aubo.readings:probe", settings, wiring)) as child:
        facts: ArmFacts = _greeting(child)
        return facts


class AuboArm:
    """The Arm protocol. Any thread may call any method. A lost link is a fault until `recover`."""

    def __init__(self, settings: ArmSettings, wiring: GripperSettings) -> None:
        self._arguments = settings, wiring
        self._board: Board = SPAWN.RawValue(Board)
        self._counting, self._asking = threading.Lock(), threading.RLock()
        self._numbers = itertools.count()
        self._history: deque[ArmState] = deque(maxlen=HISTORY)
        self._lost: str | None = None
        self.facts = self._connect()
        self.kinematics = self.facts.kinematics
        self.pulse()

    @property
    def identity(self) -> str:
        return self.facts.identity

    def pulse(self) -> None:
        self._board.pulse_s = time.monotonic()

    def state(self) -> ArmState:
        state = self._history[-1]
        if self._lost:
            return replace(state, moving=False, fault=self._lost)
        if time.monotonic() - state.time_s > SILENT_AFTER_S and not state.fault:
            return replace(state, fault=tr("The controller does not answer."))
        return state

    def joints_at(self, time_s: float) -> Array:
        """Between the two nearest readings of the last ten seconds."""
        history = self._history.copy()
        after = history[-1]
        for before in reversed(history):
            if before.time_s <= time_s and before is not after:
                share = (time_s - before.time_s) / (after.time_s - before.time_s)
                joints_rad: Array = before.joints_rad + share * (after.joints_rad - before.joints_rad)
                return joints_rad
            after = before
            if before.time_s <= time_s:
                break
        return after.joints_rad

    def move_joints(self, joints_rad: Array, speed_rad_s: float, accel_rad_s2: float) -> None:
        self.ask("move_joints", np.asarray(joints_rad, float), speed_rad_s, accel_rad_s2)

    def move_line(self, base_T_flange: Transform, speed_m_s: float, accel_m_s2: float) -> None:
        self.ask("move_line", base_T_flange, speed_m_s, accel_m_s2)

    def stop(self) -> None:
        board = self._board
        with self._counting:
            # At most one wake-up is ever unread, so the pipe cannot fill and block.
            asleep = board.stops_taken == board.stops
            board.stops += 1
        if asleep:
            with suppress(DeviceError):
                self._stopper.send(True)

    def recover(self) -> None:
        with self._asking:
            if self._lost:
                self._disconnect()
                if self._connect().identity != self.identity:
                    self._lost = tr("Another arm answers at this address. Apply the rig settings again.")
                    raise DeviceError(self._lost)
                self._lost = None
            self.ask("recover", self.facts.tool_pose)

    def power_on(self) -> None:
        self.ask("power_on", limit_s=POWER_ON_S)

    def hand_guide(self, enabled: bool) -> None:
        self.ask("hand_guide", enabled)

    def close(self) -> None:
        self.stop()
        self._lose(tr("The console was closed."))
        self._disconnect()

    def ask(self, name: str, *arguments: object, limit_s: float = REPLY_S) -> Any:
        """Call a method of the command process's Driver, and wait for what it returns."""
        request = Request(next(self._numbers), self._board.stops, name, arguments)
        with self._asking:
            self._send(request)
            until_s = time.monotonic() + limit_s
            while not self._lost and time.monotonic() < until_s:
                with suppress(queue.Empty):
                    reply = self._replies.get(timeout=0.05)
                    if reply.number == request.number:
                        if reply.error:
                            raise reply.error
                        return reply.value
            self._lose(tr("The controller does not answer."))
            raise DeviceError(self._lost)

    def tell(self, name: str) -> None:
        """Like `ask`, without waiting."""
        if not self.state().fault:
            self._send(Request(next(self._numbers), self._board.stops, name, ()))

    def _send(self, request: Request) -> None:
        if self._lost:
            raise DeviceError(self._lost)
        self._driver.send(request)

    def _connect(self) -> ArmFacts:
        with ExitStack() as started:
            children = [
                started.enter_context(
                    closing(Child(tr("Arm"), f"app.devices.aubo.{name}:serve", *self._arguments, self._board))
                )
                for name in ("stopper", "driver")
            ]
            facts: ArmFacts = [_greeting(child) for child in children][1]
            started.pop_all()
        self._stopper, self._driver = children
        self._history.append(facts.state)
        self._replies = queue.SimpleQueue[Reply]()
        self._leaving = threading.Event()
        self._listener = threading.Thread(target=self._listen, name="arm", daemon=True)
        self._listener.start()
        return facts

    def _disconnect(self) -> None:
        self._leaving.set()
        self._listener.join()
        for child in (self._stopper, self._driver):
            child.close(grace_s=2.0)

    def _listen(self) -> None:
        try:
            while not self._leaving.is_set():
                self._stopper.receive(0)  # It only ever reports its own end.
                message = self._driver.receive(0.05)
                if isinstance(message, ArmState):
                    self._history.append(message)
                elif isinstance(message, Reply):
                    self._replies.put(message)
                elif message is not None:
                    raise message
        except PickDeskError as error:
            self._lose(str(error))

    def _lose(self, reason: str) -> None:
        if not self._lost:
            self._lost = reason
            self.stop()


class WiredGripper:
    """The Gripper protocol, on the controller's I/O."""

    def __init__(self, arm: AuboArm, cut_s: float) -> None:
        self._arm, self._cut_s = arm, cut_s

    def grip(self) -> None:
        self._arm.ask("set_jaws", True)

    def release(self) -> None:
        self._arm.ask("set_jaws", False)

    def set_cutter(self, on: bool) -> None:
        if on:
            self._arm.ask("cut", self._cut_s)
        else:
            self._arm.tell("end_cut")

    def holds_fruit(self) -> bool | None:
        holds: bool | None = self._arm.ask("holds_fruit")
        return holds


def _greeting(child: Child) -> Any:
    greeting = child.receive(CONNECT_S)
    if greeting is None:
        raise DeviceError(tr("The controller does not answer."))
    return greeting
