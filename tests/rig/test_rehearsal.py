"""The vendor's client drives the emulator through a whole calibration and a whole pick, in real time."""

import time
from contextlib import closing

import numpy as np
import pytest

from app.devices.aubo.settings import GripperSettings
from app.models.calibration.boards import Board
from app.models.calibration.station import Station
from app.models.calibration.tour import collect
from app.models.errors import RefusedError
from app.models.perception.detector import load_detector
from app.models.perception.pipeline import Perception
from app.models.perception.settings import DETECT_CONF, PerceptionSettings
from app.models.picking.cell import simulated_cell
from app.models.picking.guard import Purpose
from app.models.picking.picker import Picker
from app.models.picking.types import Action, Outcome, Phase
from app.models.store.workspace import Workspace
from app.rig.rig import Rig
from app.rig.settings import RigSettings, SimulatorSettings
from app.workers.calibration import solve_shots

PATIENCE_S = 240


def test_a_real_arms_rules_hold_from_power_on_to_the_basket(fresh_emulator, pulsing, until):
    settings = RigSettings(
        arm=fresh_emulator.settings,
        gripper=GripperSettings(fruit_input=2),
        real_cell=simulated_cell(),
        simulator=SimulatorSettings(sway=False, camera_knock=(0.03, 0, 0, 0, 0, 0)),
    )
    with (
        closing(Workspace()) as workspace,
        closing(Rig(settings, workspace=workspace)) as rig,
        pulsing(rig.pulse),
    ):
        guard, board = rig.guard, Board()
        rig.calibration.show_board(board)
        rig.power_on()
        until(lambda: rig.arm.state().fault is None)
        guard.reset()
        with pytest.raises(RefusedError, match="Enable"):
            collect(Station(guard, rig.read, board))
        guard.enable()
        assert "verified calibration" in guard.refusal(Purpose.PICK)

        shots = collect(Station(guard, rig.read, board), 12)
        rig.calibration.save(rig.calibration.devices, solve_shots("fixed", board, shots))
        assert rig.calibration.why_unfit is None
        assert np.linalg.norm((rig.mount_T_camera - rig.camera.mount_T_camera)[:3, 3]) < 0.002

        rig.calibration.show_board(None)
        picked_s, results = time.monotonic(), []
        perception = Perception(
            load_detector("fruit", DETECT_CONF, threads=1), rig.crop, PerceptionSettings()
        )
        picker = Picker(guard, rig.crop, results.append)
        while not rig.world.basket_count or not results:
            frame = rig.read(0.1)
            status = picker.tick(frame and perception.process(frame))
            assert time.monotonic() < picked_s + PATIENCE_S and not status.latched, (status.message, results)
            if status.phase is Phase.IDLE and Action.PICK not in status.unavailable:
                picker.request(Action.PICK)
            time.sleep(0.03)

        assert results[-1].outcome is Outcome.PICKED
        assert rig.attempt_context("fruit").calibration == "v1"
        assert {"moveJoint", "moveLine"} <= set(fresh_emulator.commands(picked_s))
