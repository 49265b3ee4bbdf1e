"""Each device's state in a word or two, its tone, and a sentence more."""

from collections.abc import Callable
from typing import TypeAlias

from app.models.lighting.colour import OFF, rgb_text
from app.models.text import tr
from app.views.kit.theme import Tone
from app.workers.session import Session

State: TypeAlias = tuple[str, Tone, str]


def rig_state(session: Session) -> State:
    rig = session.rig
    if session.settings.arm.kind == "simulated":
        if session.settings.camera.kind == "simulated":
            return tr("Simulated rig"), "info", tr("No real device is in use.")
        return tr("Simulated arm"), "info", tr("The camera is real, and the arm is not.")
    if rig is not None and rig.mode == "rehearsal":
        return tr("Rehearsal"), "info", tr("The controller emulator stands in for the arm.")
    return tr("Real rig"), "warning", tr("A real arm moves once it is enabled.")


def _camera(session: Session) -> State:
    if session.rig is None and not session.picking.building:
        return tr("Camera off"), "neutral", session.why_no_rig or ""
    if problem := session.live.source_problem.value:
        return tr("Camera lost"), "danger", problem
    if session.live.frames.value is None:
        return tr("Camera starting"), "neutral", ""
    return tr("Camera live"), "good", ""


def _arm(session: Session) -> State:
    if (rig := session.rig) is None:
        if session.picking.building:
            return tr("Arm connecting"), "neutral", ""
        return tr("Arm offline"), "danger", session.why_no_rig or ""
    guard, state = rig.guard, rig.guard.state
    if state is not None and state.fault:
        return tr("Arm fault"), "danger", state.fault
    if guard.latched:
        return tr("Arm stopped"), "danger", guard.latched
    if guard.hand_guided:
        return tr("Arm hand-guided"), "warning", ""
    if guard.busy or session.picking.working:
        return tr("Arm working"), "warning", ""
    return (tr("Arm ready"), "good", "") if guard.enabled else (tr("Arm not enabled"), "neutral", "")


def _gripper(session: Session) -> State:
    if (status := session.status) is None:
        return tr("Gripper offline"), "neutral", ""
    return (tr("Gripper closed"), "info", "") if status.gripper_closed else (tr("Gripper open"), "good", "")


def _lamp(session: Session) -> State:
    rig = session.rig
    if rig is None or (rig.settings.lamp.kind == "simulated" and rig.night is None):
        return tr("Lamp unused"), "neutral", ""
    lamp = rig.lamp
    if lamp.problem:
        return tr("Lamp lost"), "danger", lamp.problem
    if wanted := lamp.wanted:
        return tr("Set the lamp"), "warning", rgb_text(wanted)
    if lamp.rgb is None or lamp.rgb == OFF:
        return tr("Lamp off") if lamp.rgb else tr("Lamp unused"), "neutral", ""
    return tr("Lamp on"), "good", f"{lamp.preset} {rgb_text(lamp.rgb)}".strip()


DEVICE_STATES: dict[str, Callable[[Session], State]] = {
    "camera": _camera,
    "arm": _arm,
    "gripper": _gripper,
    "lamp": _lamp,
}
