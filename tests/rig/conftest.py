import json
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest

from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.models.picking.cell import simulated_cell
from app.rig.aubo import AuboArm
from app.sim.emulator.remote import Remote
from tests.waiting import wait_until

HOME_RAD = np.array(simulated_cell().home_rad)


class Emulator(Remote):
    @property
    def settings(self):
        return ArmSettings(kind="aubo", host="127.0.0.1", port=self.port, password="s3cret-word")

    def commands(self, since_s=0.0):
        return [name for _, name, _ in self.call("commands", since_s)]

    @property
    def moving(self):
        return self.call("state")["moving"]


@contextmanager
def running_emulator():
    pytest.importorskip("pyaubo_sdk")
    command = [sys.executable, "-m", "app", "emulate", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield Emulator(json.loads(process.stdout.readline())["port"])
        finally:
            process.kill()


@pytest.fixture(scope="module")
def emulator():
    with running_emulator() as running:
        yield running


@pytest.fixture
def fresh_emulator():
    with running_emulator() as running:
        yield running


@pytest.fixture(scope="session")
def until():
    return wait_until


class Pulse:
    """Stands in for the window's timer."""

    def __init__(self, beat):
        self.frozen = False
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(beat,), daemon=True).start()

    def _run(self, beat):
        while not self._ended.wait(0.05):
            if not self.frozen:
                beat()

    def close(self):
        self._ended.set()


@pytest.fixture(scope="session")
def pulsing():
    return lambda beat: closing(Pulse(beat))


@pytest.fixture(scope="module")
def connected(emulator):
    wiring = GripperSettings(fruit_input=2)
    with closing(AuboArm(emulator.settings, wiring)) as arm, closing(Pulse(arm.pulse)) as arm.test_pulse:
        yield arm


@pytest.fixture
def aubo(connected, emulator):
    """The driver on the vendor's client, powered and at home. Connecting is slow, so tests share it."""
    connected.test_pulse.frozen = False
    connected.pulse()
    connected.recover()
    connected.power_on()
    wait_until(lambda: not emulator.moving)
    emulator.call("place", HOME_RAD.tolist())
    wait_until(lambda: np.allclose(connected.state().joints_rad, HOME_RAD) and not connected.state().moving)
    assert connected.state().fault is None
    return connected


@pytest.fixture
def zed_sdk(tmp_path, monkeypatch):
    """Installs the stand-in SDK for child processes. Returns a function that sets its condition."""
    control = tmp_path / "zed-condition"
    control.write_text("")
    monkeypatch.setenv("ZED_STAND_IN", str(control))
    monkeypatch.syspath_prepend(Path(__file__).parent / "stand_ins" / "zed")
    return control.write_text
