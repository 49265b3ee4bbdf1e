"""What the controller says of itself, checked before it is believed. Nothing here changes anything."""

import hashlib
import ipaddress
import time
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import Connection

import numpy as np

from app.devices.aubo.link import Link
from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.devices.aubo.shared import ArmFacts
from app.models.errors import DeviceError
from app.models.geometry import angle_between_rad, from_pose
from app.models.hardware import ArmState
from app.models.picking.kinematics import Kinematics
from app.models.text import mark, tr

REQUEST_TIMEOUT_S = 1.0
EMULATOR_SUBTYPE = "pickdesk-emulator"
AGREES_M, AGREES_RAD = 0.003, 0.006
_EMERGENCY = mark("The emergency stop is pressed. Release it, then press Power on in Rig settings.")
_SAFETY_FAULTS = {
    "ProtectiveStop": mark("The controller made a protective stop. Clear what the arm touched."),
    "SafeguardStop": mark("A safeguard, such as a gate or a light curtain, has stopped the arm."),
    "SystemEmergencyStop": _EMERGENCY,
    "RobotEmergencyStop": _EMERGENCY,
}


def read_state(link: Link) -> ArmState:
    status = link.status
    safety, mode = link.read(status.getSafetyModeType).name, link.read(status.getRobotModeType).name
    # Before the joints, so that a state that says "at rest" holds the pose at which it came to rest.
    moving = link.read(link.motion.getExecId) != -1 or not link.read(status.isSteady)
    asked_s = time.monotonic()
    joints_rad = _six(link, status.getJointPositions)
    time_s = (asked_s + time.monotonic()) / 2
    pose = from_pose(_six(link, status.getToolPose))  # The SDK's "tool" is the flange.
    return ArmState(time_s, np.array(joints_rad), pose, moving, _fault(safety, mode))


def read_facts(link: Link, settings: ArmSettings) -> ArmFacts:
    config = link.config
    dh = link.read(config.getKinematicsParam, True)
    alpha, a, d, theta = (_checked(dh.get(key, ())) for key in ("alpha", "a", "d", "theta"))
    limits = config.getLimitJointMinPositions, config.getLimitJointMaxPositions, config.getLimitJointMaxSpeeds
    kinematics = Kinematics(alpha, a, d, theta, *(_six(link, call) for call in limits))
    state = read_state(link)
    ours, theirs = kinematics.forward(state.joints_rad), state.base_T_flange
    gap_m = float(np.linalg.norm(ours[:3, 3] - theirs[:3, 3]))
    if not state.moving and (gap_m > AGREES_M or angle_between_rad(ours, theirs) > AGREES_RAD):
        raise DeviceError(
            tr(
                "The controller's pose is {gap:.0f} mm from where its own link lengths put the flange, "
                "so paths cannot be checked. Check the arm's model and base frame on the pendant.",
                gap=gap_m * 1000,
            )
        )
    model, subtype = link.read(config.getRobotType), link.read(config.getRobotSubType)
    # The SDK gives no serial number, but each arm's factory calibration is its own.
    fingerprint = hashlib.sha256(repr(np.round([alpha, a, d, theta], 7).tolist()).encode()).hexdigest()[:8]
    return ArmFacts(
        model=model,
        identity=f"{model} {subtype} {fingerprint}",
        emulated=subtype == EMULATOR_SUBTYPE and _is_loopback(settings.host),
        software=link.read(link.info.getControlSoftwareVersionCode),
        kinematics=kinematics,
        tool_speed_limit_m_s=link.read(config.getLimitTcpMaxSpeed),
        payload_kg=link.read(config.getPayload)[0],
        tool_pose=_six(link, config.getTcpOffset),
        state=state,
    )


def probe(pipe: Connection, settings: ArmSettings, wiring: GripperSettings) -> None:
    """A child process's job, for Test connection: send the facts."""
    with closing(Link(settings, wiring, REQUEST_TIMEOUT_S)) as link:
        pipe.send(read_facts(link, settings))


def _fault(safety: str, mode: str) -> str | None:
    if safety in _SAFETY_FAULTS:
        return tr(_SAFETY_FAULTS[safety])
    if mode in ("PowerOff", "PowerOn", "Idle", "Booting", "BrakeReleasing"):
        return tr("The arm is not powered. Press Power on in Rig settings.")
    if safety not in ("Normal", "ReducedMode") or mode not in ("Running", "BackDrive"):
        return tr("The controller reports {mode} and {safety}. See the pendant.", mode=mode, safety=safety)
    return None


def _six(link: Link, call: Callable[[], list[float]]) -> tuple[float, ...]:
    return _checked(link.read(call))


def _checked(values: list[float]) -> tuple[float, ...]:
    """The SDK hands back a short reply as it came."""
    if len(values) != 6 or not np.isfinite(values).all():
        raise DeviceError(tr("The controller sent a reading that is not six numbers."))
    return tuple(values)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
