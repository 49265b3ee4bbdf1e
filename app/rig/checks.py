"""Test connection: tries each device that the settings name, and moves and changes nothing."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from app.models.clock import WallClock
from app.models.errors import DeviceError, PickDeskError
from app.models.hardware import Camera
from app.models.text import tr
from app.rig.aubo import probe_controller
from app.rig.cameras import real_camera
from app.rig.lamps import open_lamp
from app.rig.rig import Rig
from app.rig.settings import RigSettings

FIRST_FRAME_S = 20.0


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    text: str
    """What was found, or what is wrong and how to mend it."""
    optional: bool = False
    """This rig works without it."""

    def __str__(self) -> str:
        verdict = "ok" if self.ok else "absent" if self.optional else "PROBLEM"
        return f"{verdict:<8} {self.name:<16} {self.text}"


def finding(name: str, look: Callable[[], str], *, optional: bool = False) -> Finding:
    try:
        return Finding(name, True, look(), optional)
    except PickDeskError as error:
        return Finding(name, False, str(error), optional)


def check_connection(settings: RigSettings, running: Rig | None = None) -> list[Finding]:
    """It can take many seconds. A camera that `running` has open is asked there: it opens only once."""

    def camera() -> str:
        if settings.camera.kind == "simulated":
            return tr("Simulated.")
        if running is not None and running.settings.camera == settings.camera:
            return _describe(running.camera)
        with closing(real_camera(settings.camera)) as opened:
            return _describe(opened)

    return [
        finding(tr("Camera"), camera),
        finding(tr("Arm"), lambda: _arm(settings)),
        finding(tr("Lamp"), lambda: _lamp(settings)),
    ]


def _describe(camera: Camera) -> str:
    until_s = time.monotonic() + FIRST_FRAME_S
    while (frame := camera.read(0.5)) is None:
        if time.monotonic() > until_s:
            raise DeviceError(tr("The camera has sent no frame yet. A ZED's first start can take minutes."))
    height, width = frame.bgr.shape[:2]
    seen = {"camera": camera.identity, "width": width, "height": height}
    if frame.intrinsics is None:
        return tr("{camera}: {width} × {height}, with no depth, so it cannot aim a pick.", **seen)
    if frame.depth_m is None:
        return tr("{camera}: {width} × {height}, with depth matched where there is fruit.", **seen)
    share = float(np.isfinite(frame.depth_m).mean())
    return tr("{camera}: {width} × {height}, with depth at {share:.0%} of the pixels.", share=share, **seen)


def _lamp(settings: RigSettings) -> str:
    if settings.lamp.kind == "simulated":
        return tr("Simulated.")
    if settings.lamp.kind == "hand":
        return tr("Set by hand.")
    with closing(open_lamp(settings.lamp, WallClock())) as lamp:
        rgb = lamp.colour()
    if rgb is None:
        return tr("Nothing refused the packet, but Art-Net confirms nothing: try a slider on the Light page.")
    return tr("It answers, and shows {rgb}.", rgb=rgb)


def _arm(settings: RigSettings) -> str:
    if settings.arm.kind == "simulated":
        return tr("Simulated.")
    facts = probe_controller(settings.arm, settings.gripper)
    found = tr(
        "{arm}, software {software}; payload {payload:.1f} kg, tool offset {offset:.0f} mm, "
        "speed limit {speed:.0f} mm/s.",
        arm=facts.identity,
        software=f"{facts.software // 1_000_000}.{facts.software // 1000 % 1000}.{facts.software % 1000}",
        payload=facts.payload_kg,
        offset=1000 * float(np.linalg.norm(facts.tool_pose[:3])),
        speed=1000 * facts.tool_speed_limit_m_s,
    )
    return f"{found} {facts.state.fault or tr('It is ready.')}"
