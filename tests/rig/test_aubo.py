"""The AUBO driver, through the vendor's own client, against the emulator in its own process."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest

from app.devices.aubo.link import Link
from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.models.errors import DeviceError, InputError, RefusedError
from app.models.geometry import transform
from app.models.picking.cell import simulated_cell
from app.rig.aubo import AuboArm, WiredGripper, probe_controller

HOME_RAD = np.array(simulated_cell().home_rad)
FAR_RAD = HOME_RAD + np.array([1.5, 0, 0, 0, 0, 0])
CREEP = (0.02, 2.0)  # Over a minute to FAR_RAD, so only a stop can end it within a test.
MOTION = {"moveJoint", "moveLine", "poweron", "startup", "freedrive"}


def test_connecting_moves_and_powers_nothing_and_gives_the_tool_offset_back(fresh_emulator, until):
    settings, offset = fresh_emulator.settings.changed(payload_kg=1.5), [0, 0, 0.2, 0, 0, 0]
    with closing(Link(settings, GripperSettings(), 20)) as pendant:
        pendant.command(pendant.config.setTcpOffset, offset)
    with closing(AuboArm(settings, GripperSettings(tool_volts=24))) as arm:
        assert "not powered" in arm.state().fault
        assert arm.facts.emulated and arm.kinematics.a_m[2] == pytest.approx(0.6474)
        commands = fresh_emulator.commands()
        assert "setPayload" in commands
        assert not any(name in MOTION or "Output" in name for name in commands)
        arm.power_on()
        assert arm.state().fault is None
        fresh_emulator.call("drop_links")
        until(lambda: arm.state().fault)
        arm.recover()
    assert fresh_emulator.call("commands", 0)[-1][1:] == ["setTcpOffset", {"offset": offset}]


def test_testing_the_connection_changes_nothing(emulator):
    since_s = time.monotonic()
    assert probe_controller(emulator.settings, GripperSettings()).model == "aubo_i10"
    assert emulator.commands(since_s) == []


def test_no_address_and_a_closed_port_are_each_named():
    pytest.importorskip("pyaubo_sdk")
    with pytest.raises(DeviceError, match="Type the controller's address"):
        probe_controller(ArmSettings(kind="aubo"), GripperSettings())
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        settings = ArmSettings(kind="aubo", host="127.0.0.1", port=unused.getsockname()[1])
        with pytest.raises(DeviceError, match="No controller answers at 127"):
            AuboArm(settings, GripperSettings())


def test_acceleration_and_speed_reach_the_wire_the_right_way_round(aubo, emulator):
    since_s = time.monotonic()
    aubo.move_joints(FAR_RAD, *CREEP)
    (sent,) = [values for _, name, values in emulator.call("commands", since_s) if name == "moveJoint"]
    assert (sent["v"], sent["a"]) == CREEP


@pytest.mark.parametrize(("code", "cause"), [(2, "queue is full"), (-1, "not running"), (-22, "hit itself")])
def test_a_refusal_that_comes_as_a_plain_integer_is_an_error(aubo, emulator, code, cause):
    emulator.call("refuse", "moveJoint", code)
    with pytest.raises(DeviceError, match=cause):
        aubo.move_joints(FAR_RAD, *CREEP)
    assert not aubo.state().moving


def test_without_a_watchdog_no_move_is_sent(aubo, emulator):
    since_s = time.monotonic()
    emulator.call("refuse", "setWatchDog", -6)
    with pytest.raises(DeviceError, match="setWatchDog"):
        aubo.move_joints(FAR_RAD, *CREEP)
    assert "moveJoint" not in emulator.commands(since_s)


def test_stop_gets_through_while_a_status_read_hangs(aubo, emulator, until):
    aubo.move_joints(FAR_RAD, *CREEP)
    emulator.call("delay", "getJointPositions", 60)  # Nothing more gets through on the command link.
    until(lambda: time.monotonic() - aubo.state().time_s > 0.1)
    since_s = time.monotonic()
    aubo.stop()
    until(lambda: "stopJoint" in emulator.commands(since_s) and not emulator.moving)
    until(lambda: aubo.state().fault)


def test_a_move_that_timed_out_is_stopped_and_never_sent_again(aubo, emulator, until):
    since_s = time.monotonic()
    emulator.call("delay", "moveLine", 1.3)  # It is accepted after the client has given up.
    with pytest.raises(DeviceError, match="lost"):
        aubo.move_line(transform(np.eye(3), (0, 0.3, 0)) @ aubo.state().base_T_flange, 0.005, 1.0)
    aubo.recover()
    until(lambda: not emulator.moving, 10)
    assert emulator.commands(since_s).count("moveLine") == 1
    assert aubo.state().fault is None


def test_a_dropped_link_is_a_fault_and_the_controllers_watchdog_stops_the_arm(aubo, emulator, until):
    aubo.move_joints(FAR_RAD, *CREEP)
    emulator.call("drop_links")
    until(lambda: aubo.state().fault and not emulator.moving, 10)
    with pytest.raises(DeviceError):
        aubo.move_joints(HOME_RAD, *CREEP)


def test_a_frozen_console_stops_the_arm_and_starts_no_move(aubo, emulator, until):
    aubo.move_joints(FAR_RAD, *CREEP)
    aubo.test_pulse.frozen = True
    until(lambda: aubo.state().fault and not emulator.moving, 10)
    assert "stopped responding" in aubo.state().fault
    gripper = WiredGripper(aubo, cut_s=0.1)
    for start in (lambda: aubo.move_joints(FAR_RAD, *CREEP), gripper.grip, lambda: gripper.set_cutter(True)):
        with pytest.raises(DeviceError, match="stopped responding"):
            start()


def test_after_the_emergency_stop_only_power_on_brings_it_back(aubo, emulator, until, pickdesk):
    assert pickdesk("emulate", "--port", emulator.port, "--fault", "emergency-stop").code == 0
    until(lambda: aubo.state().fault)
    aubo.recover()
    assert "emergency stop" in aubo.state().fault
    aubo.power_on()
    assert aubo.state().fault is None


def test_stop_holds_the_jaws_and_switches_the_cutter_off(aubo, emulator, until):
    gripper = WiredGripper(aubo, cut_s=60)
    gripper.grip()
    gripper.set_cutter(True)
    assert emulator.call("state")["high_outputs"] in ([["Tool", 0], ["Tool", 1]], [["Tool", 1], ["Tool", 0]])
    aubo.stop()
    until(lambda: emulator.call("state")["high_outputs"] == [["Tool", 0]])


def test_a_command_to_the_jaws_that_stop_overtakes_is_dropped(aubo, emulator, monkeypatch):
    gripper, send = WiredGripper(aubo, cut_s=0.1), aubo._send
    gripper.release()
    monkeypatch.setattr(aubo, "_send", lambda request: (aubo.stop(), send(request)))
    with pytest.raises(RefusedError, match="Stop"):
        gripper.grip()
    assert emulator.call("state")["high_outputs"] == []


def test_the_fruit_input_is_read_from_its_pin(aubo, emulator):
    for level in (True, False):
        emulator.call("set_input", "Tool", 2, level)
        assert WiredGripper(aubo, cut_s=0.1).holds_fruit() is level


CONSOLE = """
import sys, time, numpy
from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.rig.aubo import AuboArm
arm = AuboArm(ArmSettings(kind="aubo", host="127.0.0.1", port=int(sys.argv[1])), GripperSettings())
arm.power_on()
arm.pulse()
arm.move_joints(arm.state().joints_rad + numpy.eye(6)[0], 0.01, 1.0)
print("moving", flush=True)
while True:
    arm.pulse()
    time.sleep(0.05)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_killed_console_stops_the_arm(fresh_emulator, until):
    command = [sys.executable, "-c", CONSOLE, str(fresh_emulator.port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as console:
        try:
            assert console.stdout.readline() == b"moving\n" and fresh_emulator.moving
            since_s = time.monotonic()
        finally:
            os.kill(console.pid, signal.SIGKILL)
    until(lambda: "abort" in fresh_emulator.commands(since_s) and not fresh_emulator.moving, 10)


@pytest.mark.parametrize("pins", [{"cutter_output": 0}, {"fruit_input": 1}, {"grip_output": 4}])
def test_wiring_that_cannot_be_right_is_refused(pins):
    with pytest.raises(InputError):
        GripperSettings().changed(**pins)


def test_a_port_in_use_and_an_absent_emulator_are_refused(emulator, pickdesk):
    result = pickdesk("emulate", "--port", emulator.port)
    assert result.code == 2 and "cannot be used" in result.err
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = pickdesk("emulate", "--port", unused.getsockname()[1], "--fault", "drop-link")
    assert result.code == 2 and "No controller emulator" in result.err
