"""From Stop to its arrival at the emulated controller, while a status read hangs and training runs."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np

from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.rig.aubo import AuboArm
from app.sim.emulator.remote import Remote
from benchmarks.common import DATA, report

LONG = True
HANGS, STOPS_A_HANG = 10, 30
WARM_UP_S = 20


@contextmanager
def running(*arguments: object) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", "app", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def latencies_ms(arm: AuboArm, remote: Remote) -> Iterator[float]:
    arm.recover()
    arm.pulse()
    arm.move_joints(arm.state().joints_rad + 0.5 * np.eye(6)[0], 0.01, 1.0)
    remote.call("delay", "getJointPositions", 60)  # The command link answers nothing from here on.
    time.sleep(0.1)
    for _ in range(STOPS_A_HANG):
        arm.pulse()
        pressed_s = time.monotonic()
        arm.stop()
        time.sleep(0.02)
        while not (
            arrivals := [at for at, name, _ in remote.call("commands", pressed_s) if name == "stopJoint"]
        ):
            time.sleep(0.005)
        yield (arrivals[0] - pressed_s) * 1000
    while not arm.state().fault:
        time.sleep(0.05)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as out,
        running("emulate", "--port", 0, "--json") as emulator,
        running("train", DATA / "pear", "--out", out, "--minutes", 10) as training,
    ):
        port = json.loads(emulator.stdout.readline())["port"]
        with closing(
            AuboArm(ArmSettings(kind="aubo", host="127.0.0.1", port=port), GripperSettings())
        ) as arm:
            arm.power_on()
            time.sleep(WARM_UP_S)
            times_ms = [ms for _ in range(HANGS) for ms in latencies_ms(arm, Remote(port))]
        assert training.poll() is None, "Training ended early, so the cores were not busy."
    report(f"Stop to stopJoint, median of {len(times_ms)} (emulated)", float(np.median(times_ms)), "ms")
    report("Stop to stopJoint, 99th percentile (emulated)", float(np.percentile(times_ms, 99)), "ms", "< 50")
    report("Stop to stopJoint, worst (emulated)", max(times_ms), "ms")
