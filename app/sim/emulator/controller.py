"""What the controller does with each call. Parameters carry the names that they have on the wire."""

import asyncio
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

import numpy as np

from app.devices.aubo.readings import EMULATOR_SUBTYPE
from app.models.arrays import Array, Transform
from app.models.clock import WallClock
from app.models.errors import DeviceError, RefusedError
from app.models.geometry import from_pose, invert, to_pose
from app.models.picking.kinematics import Kinematics
from app.sim.arm import SimArm

OK, UNSAFE, NOT_RUNNING, INVALID, NOT_IMPLEMENTED, IGNORED, NO_PATH, NO_SOLUTION = (
    0,
    1,
    -1,
    -5,
    -6,
    13,
    -14,
    -27,
)
POWER_STEP_S = 0.2
LOOKS_IDLE_S = 0.1
"""As a real controller does, it goes on calling itself idle for a moment after it accepts a move."""
# No real arm has the nominal lengths.
FACTORY = Kinematics(a_m=(0, 0, 0.6474, 0.6002, 0, 0), d_m=(0.1635, 0.2011, 0, 0, 0.1027, 0.0941))

Handlers = dict[str, Callable[..., Any]]


def _constant(value: object) -> Callable[..., object]:
    return lambda *values, **named: value


class Controller:
    """It starts switched off. It lives on one asyncio loop."""

    def __init__(self, joints_rad: Array) -> None:
        self.clock = WallClock()
        self.arm = SimArm(self.clock, joints_rad, FACTORY)
        self.mode, self.safety = "PowerOff", "Normal"
        self.emergency_pressed = False
        self.inputs: dict[tuple[str, int], bool] = {}
        self.outputs: dict[tuple[str, int], bool] = {}
        self._stored: dict[str, Any] = {
            "TcpOffset": [0.0] * 6,
            "Payload": [0.0, [0.0] * 3, [0.0] * 3, [0.0] * 6],
            "CollisionLevel": 6,
            "SpeedFraction": 1.0,
            "ToolVoltageOutputDomain": 0,
        }
        self._tool_inputs = {0, 1, 2, 3}
        self._moves, self._started_s = 0, -inf
        self._watchdogs: dict[str, tuple[float, int, asyncio.TimerHandle]] = {}
        groups: dict[str, Handlers] = {
            "": {"getRobotNames": _constant(["rob1"]), "getAxisNames": _constant([])},
            "SystemInfo.": {
                "getInterfaceVersionCode": _constant(24000),
                "getControlSoftwareVersionCode": _constant(28003),
            },
            # Only `abort` ends a move that came through the SDK.
            "RuntimeMachine.": {"abort": self._brake}
            | dict.fromkeys(("start", "stop", "pause", "resume"), _constant(OK)),
            "RegisterControl.": {"setInt32": self._feed, "setWatchDog": self._set_watchdog},
            "rob1.RobotManage.": self._manage(),
            "rob1.RobotState.": self._status(),
            "rob1.MotionControl.": self._motion(),
            "rob1.RobotConfig.": self._config(),
            "rob1.RobotAlgorithm.": self._algorithms(),
            "rob1.IoControl.": self._io(),
        }
        self.handlers: Handlers = {
            prefix + name: call for prefix, group in groups.items() for name, call in group.items()
        }

    def safety_stop(self, safety: str) -> None:
        self._brake()
        self.safety = safety

    def emergency_stop(self, pressed: bool) -> None:
        self.emergency_pressed = pressed
        if pressed:
            self.safety_stop("RobotEmergencyStop")
            self.mode = "PowerOff"

    def _manage(self) -> Handlers:
        def step(needed: str, passing: str, final: str) -> int:
            if self.mode not in (needed, final, "Running") or self.safety == "RobotEmergencyStop":
                return NOT_RUNNING
            if self.mode == needed:
                self.mode = passing
                _later(POWER_STEP_S, partial(settle, passing, final))
            return OK

        def settle(passing: str, final: str) -> None:
            if self.mode == passing:
                self.mode = final

        def power_off() -> int:
            self.mode = "PowerOff"
            return self._brake()

        def clear(*safeties: str) -> int:
            if self.safety in safeties and not self.emergency_pressed:
                self.safety = "Normal"
            return OK

        def guide(enable: bool) -> int:
            if enable and (code := self._unable()):
                return code
            self.arm.hand_guide(enable)
            return OK

        return {
            "poweron": partial(step, "PowerOff", "Booting", "Idle"),
            "startup": partial(step, "Idle", "BrakeReleasing", "Running"),
            "poweroff": power_off,
            "setUnlockProtectiveStop": partial(clear, "ProtectiveStop"),
            "restartInterfaceBoard": partial(clear, "RobotEmergencyStop"),
            "freedrive": guide,
            "handguideMode": lambda *values, **named: guide(True),
            "exitHandguideMode": partial(guide, False),
            "isFreedriveEnabled": lambda: self.arm.hand_guided,
        }

    def _status(self) -> Handlers:
        def speeds() -> Any:
            now_s = self.clock.now_s()
            return ((self.arm.joints_at(now_s) - self.arm.joints_at(now_s - 0.001)) / 0.001).tolist()

        return {
            "getRobotModeType": lambda: self.mode,
            "getSafetyModeType": lambda: self.safety,
            "isPowerOn": lambda: self.mode != "PowerOff",
            "isSteady": lambda: not self._looks_busy(),
            "isCollisionOccurred": lambda: self.safety == "ProtectiveStop",
            "isWithinSafetyLimits": _constant(True),
            "getJointPositions": lambda: self.arm.state().joints_rad.tolist(),
            "getJointSpeeds": speeds,
            "getToolPose": lambda: to_pose(self.arm.state().base_T_flange).tolist(),
            "getTcpPose": lambda: to_pose(self.arm.state().base_T_flange @ self._flange_T_tcp).tolist(),
            "getActualTcpOffset": lambda: self._stored["TcpOffset"],
        }

    def _motion(self) -> Handlers:
        def move_joint(q: list[float], a: float, v: float, blend_radius: float, duration: float) -> int:
            return self._move(q, a, v, lambda joints: joints, self.arm.move_joints)

        def move_line(pose: list[float], a: float, v: float, blend_radius: float, duration: float) -> int:
            return self._move(pose, a, v, self._base_T_flange, self.arm.move_line)

        return {
            "moveJoint": move_joint,
            "moveLine": move_line,
            "getExecId": lambda: self._moves if self._looks_busy() else -1,
            "getQueueSize": lambda: int(self._looks_busy()),
            "getTrajectoryQueueSize": lambda: int(self._looks_busy()),
            "setSpeedFraction": lambda fraction: self._store("SpeedFraction", fraction, 0 < fraction <= 1),
            "getSpeedFraction": lambda: self._stored["SpeedFraction"],
            **dict.fromkeys(("stopJoint", "stopLine", "stopMove", "clearPath"), self._brake),
            **dict.fromkeys(("startMove", "speedJoint", "speedLine"), _constant(NOT_IMPLEMENTED)),
        }

    def _config(self) -> Handlers:
        def lengths(real: bool) -> dict[str, object]:
            arm = FACTORY if real else Kinematics()
            return {
                "a": arm.a_m,
                "alpha": arm.alpha_rad,
                "d": arm.d_m,
                "theta": arm.theta_rad,
                "beta": [0] * 6,
            }

        limits = {
            "MinPositions": FACTORY.lower_rad,
            "MaxPositions": FACTORY.upper_rad,
            "MaxSpeeds": FACTORY.max_speed_rad_s,
        }
        return {
            "getRobotType": _constant("aubo_i10"),
            "getRobotSubType": _constant(EMULATOR_SUBTYPE),
            "getDof": _constant(6),
            "getKinematicsParam": lengths,
            "getLimitTcpMaxSpeed": _constant(2.0),
            "setTcpOffset": lambda offset: self._store("TcpOffset", offset, _is_six(offset)),
            "setPayload": lambda m, cog, aom, inertia: self._store(
                "Payload", [m, cog, aom, inertia], 0 <= m <= 10
            ),
            "setCollisionLevel": lambda level: self._store("CollisionLevel", level, 0 <= level <= 9),
            "setCollisionStopType": _constant(OK),
            **{
                f"get{name}": partial(self._stored.get, name)
                for name in ("TcpOffset", "Payload", "CollisionLevel")
            },
            **{f"get{kind}Joint{name}": _constant(v) for name, v in limits.items() for kind in ("", "Limit")},
        }

    def _algorithms(self) -> Handlers:
        def inverse(qnear: list[float], pose: list[float]) -> tuple[list[float], int]:
            try:
                return FACTORY.inverse(self._base_T_flange(np.array(pose)), qnear).tolist(), OK
            except RefusedError:
                return qnear, NO_SOLUTION

        return {
            "forwardKinematics": lambda q: (to_pose(FACTORY.forward(q) @ self._flange_T_tcp).tolist(), OK),
            "forwardToolKinematics": lambda q: (to_pose(FACTORY.forward(q)).tolist(), OK),
            "inverseKinematics": inverse,
        }

    def _io(self) -> Handlers:
        def write(bank: str, index: int, value: bool, duration: float | None = None) -> int:
            if index not in range(4 if bank == "Tool" else 16) or (
                bank == "Tool" and index in self._tool_inputs
            ):
                return INVALID
            self.outputs[bank, index] = value
            if duration is not None:
                _later(duration, partial(write, bank, index, not value))
            return OK

        def read(pins: dict[tuple[str, int], bool], bank: str, index: int) -> bool:
            return pins.get((bank, index), False)

        def direct(index: int, input: bool) -> int:
            (self._tool_inputs.add if input else self._tool_inputs.discard)(index)
            return OK

        volts = "ToolVoltageOutputDomain"
        handlers: Handlers = {
            "setToolIoInput": direct,
            "isToolIoInput": lambda index: index in self._tool_inputs,
            f"set{volts}": lambda domain: self._store(volts, domain, domain in (0, 12, 24)),
            f"get{volts}": lambda: self._stored[volts],
        }
        for bank in ("Tool", "Standard"):
            handlers[f"set{bank}DigitalOutput"] = handlers[f"set{bank}DigitalOutputPulse"] = partial(
                write, bank
            )
            handlers[f"get{bank}DigitalOutput"] = partial(read, self.outputs, bank)
            handlers[f"get{bank}DigitalInput"] = partial(read, self.inputs, bank)
        return handlers

    @property
    def _flange_T_tcp(self) -> Transform:
        return from_pose(self._stored["TcpOffset"])

    def _base_T_flange(self, tcp_pose: Array) -> Transform:
        pose: Transform = from_pose(tcp_pose) @ invert(self._flange_T_tcp)
        return pose

    def _store(self, name: str, value: object, valid: bool) -> int:
        if valid:
            self._stored[name] = value
        return OK if valid else INVALID

    def _unable(self) -> int:
        return UNSAFE if self.safety != "Normal" else NOT_RUNNING if self.mode != "Running" else OK

    def _move(
        self,
        values: list[float],
        a: float,
        v: float,
        goal_of: Callable[[Array], Array],
        go: Callable[..., None],
    ) -> int:
        if code := self._unable():
            return code
        if not _is_six(values) or not (a and v):
            return INVALID
        goal, before = goal_of(np.array(values, float)), self.arm.state()
        here = before.joints_rad if goal.shape == (6,) else before.base_T_flange
        if not before.moving and np.allclose(goal, here, rtol=0, atol=1e-6):
            return IGNORED
        try:
            go(goal, v * self._stored["SpeedFraction"], a * self._stored["SpeedFraction"])
        except DeviceError:
            return NO_PATH
        self._moves += 1
        self._started_s = self._started_s if before.moving else before.time_s
        return OK

    def _looks_busy(self) -> bool:
        state = self.arm.state()
        return bool(state.moving and state.time_s > self._started_s + LOOKS_IDLE_S)

    def _brake(self, *values: object, **named: object) -> int:
        self.arm.stop()
        self._started_s = -inf
        return OK

    def _set_watchdog(self, key: str, timeout: float, action: int) -> int:
        def bite() -> None:
            del self._watchdogs[key]
            if action:
                self.safety_stop("ProtectiveStop" if action == 3 else self.safety)

        if timeout < 0.1:
            return INVALID
        if key in self._watchdogs:
            self._watchdogs[key][2].cancel()
        self._watchdogs[key] = timeout, action, _later(timeout, bite)
        return OK

    def _feed(self, key: str, value: int) -> int:
        return self._set_watchdog(key, *self._watchdogs[key][:2]) if key in self._watchdogs else OK


def _later(delay_s: float, action: Callable[[], object]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(delay_s, action)


def _is_six(values: list[float]) -> bool:
    return len(values) == 6 and None not in values
