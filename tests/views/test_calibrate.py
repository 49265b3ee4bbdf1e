"""The Calibrate page, on the simulated rig."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.models.calibration.boards import Board
from app.models.calibration.motions import motion
from app.models.calibration.station import Station
from app.models.calibration.tour import collect
from app.models.geometry import apply, invert
from app.models.picking.types import Action
from app.rig.rig import Rig
from app.rig.settings import RigSettings, SimulatorSettings
from app.sim.clock import SimClock
from tests.views.console import NO_PICTURES

KNOCKED = RigSettings(simulator=SimulatorSettings(sway=False, camera_knock=(0.03, 0, 0, 0, 0, 0)))


def good_poses(count):
    """Where a practised hand would guide the arm: the tour's own poses, without its minute of travel."""
    rig, poses = Rig(KNOCKED, SimClock()), []
    rig.calibration.show_board(Board())
    station = Station(rig.guard, rig.read, Board())
    collect(station, count, lambda shot: poses.append(station.joints_rad))
    return poses


def pick(console):
    """Presses Pick until the jaws have been sent to a fruit. Returns whether it reached the basket."""
    session, page, results = console.session, console.open("pick"), []
    session.attempted.connect(results.append)
    before = session.rig.world.basket_count
    while not any(result.aim_m is not None for result in results):
        count = len(results)
        assert count < 4, results
        console.click(page.controls.pick)
        console.wait(lambda count=count: len(results) > count and not session.picking.working)
    return session.rig.world.basket_count > before


def go_to(console, page, step):
    console.click(page.steps.buttons[step])
    return step


def test_a_knocked_camera_misses_until_it_is_calibrated_through_the_page(open_console, tmp_path):
    poses = good_poses(12)
    console = open_console(KNOCKED)
    session = console.session
    rig = console.wait(lambda: session.rig)
    assert not pick(console)

    page = console.open("calibrate")
    assert page.state.text() == "Not calibrated" and not page.collect.solve.isEnabled()
    console.click(page.collect.automatic)
    console.wait(lambda: rig.guard.busy)
    console.click(console.top_bar.stop)
    console.wait(lambda: not page.job.running and not rig.guard.busy)
    assert "Stop" in page.banner.text() and len(page.collect.shots) < 5
    session.request(Action.RESET)
    console.answer("Remove them")
    console.click(page.collect.clear)

    rig.arm.place(poses[0])
    placed_s = rig.clock.now_s()
    # An older look would be sampled too, from wherever Stop left the arm.
    console.wait(lambda: (look := page.look) and look.shot and look.frame.time_s > placed_s)
    console.click(page.collect.by_itself)
    for count, joints_rad in enumerate(poses, 1):
        rig.arm.place(joints_rad)
        console.wait(lambda count=count: len(page.collect.shots) == count, page.collect.take.toolTip)
    rig.arm.place(rig.cell.home_rad)
    shots = page.collect.shots
    console.click(page.collect.solve)
    console.wait(page.result.save.isVisible, page.banner.text)
    assert page.result.verdict.text() == "Verified" and len(page.result.table.rows) == 12
    console.click(page.result.save)
    console.wait(lambda: page.state.text() == "v1 verified" and page.step is page.touch)

    offsets = page.touch.offsets
    console.type(offsets.shifts[1], 2)
    console.click(offsets.apply)
    standing = console.wait(lambda: not rig.camera.backdrop.carried and rig.camera.backdrop)
    since_s = rig.clock.now_s() + 0.5
    look = console.wait(
        lambda: page.look and page.look.shot and page.look.frame.time_s > since_s and page.look
    )
    console.wait(lambda: not page.job.running)
    place = page.canvas.to_screen(look.view.corners_px[36] + 0.5).toPoint()
    console.wait(
        lambda: page.touch.corner or QTest.mouseClick(page.canvas, Qt.MouseButton.LeftButton, pos=place)
    )
    console.wait(lambda: not page.job.running)
    tip_m = apply(rig.world.base_T_tool(rig.clock.now_s()), (0, 0, 0.05))
    miss_m = tip_m - apply(standing.holder_T_board, Board().corners_m[36])
    assert np.allclose(miss_m, (0, 0.002, 0), atol=0.0007), page.banner.text()
    rig.arm.place(rig.cell.home_rad)

    versions = go_to(console, page, page.versions)
    console.click(versions.look)
    console.wait(lambda: "has not moved" in page.banner.text(), page.banner.text)
    console.answer_file(tmp_path / "v1.json")
    console.click(versions.export)
    console.wait((tmp_path / "v1.json").exists)
    saved = json.loads((tmp_path / "v1.json").read_text("utf-8"))
    assert np.allclose(saved["T_base_cam"], rig.camera.mount_T_camera, atol=0.001)
    assert saved["offsets"]["shift_m"] == [0, 0.002, 0]

    # Poses that do not belong to their pictures leave nothing to save, and v1 stays in use.
    go_to(console, page, page.collect)
    page.collect.shots = [replace(a, view=b.view) for a, b in pairwise(shots)]
    console.click(page.collect.solve)
    console.wait(lambda: "do not fit" in page.banner.text(), page.banner.text)
    assert page.result.result is None and page.state.text() == "v1 verified"

    assert pick(console)


def test_the_board_the_tool_centre_and_the_circle_are_set_without_a_camera(open_console, tmp_path):
    console = open_console(NO_PICTURES, size=(1280, 660))
    session, page = console.session, console.open("calibrate")
    rig = console.wait(lambda: session.rig)
    assert console.window.minimumSizeHint().width() <= 1280 and not page.collect.automatic.isEnabled()

    def choose_chessboard(dialog):
        console.click(console.button("Chessboard", dialog))
        console.click(console.button("Use this board", dialog))

    console.on_dialog(choose_chessboard)
    console.click(page.collect.change_board)
    console.answer_file(tmp_path / "board.pdf")
    console.click(page.collect.print_board)
    console.wait(lambda: "A4" in page.banner.text())
    assert console.workspace.load("calibration-board", Board).kind == "chessboard"
    assert (tmp_path / "board.pdf").read_bytes().startswith(b"%PDF")

    step, tip = go_to(console, page, page.tool_point), motion((0.003, 0, 0.23))
    touching = rig.arm.state().base_T_flange @ tip
    for turn_rad in [(0, 0, 0), (0.5, 0, 0), (0, 0.5, 0), (-0.3, -0.4, 0.3)]:
        flange = touching @ motion(turn_rad=turn_rad) @ invert(tip)
        rig.arm.place(rig.arm.kinematics.inverse(flange, rig.cell.home_rad))
        console.wait(lambda flange=flange: np.allclose(rig.guard.state.base_T_flange, flange, atol=1e-5))
        console.click(step.record)
    console.type(step.beyond, 25)
    console.answer("Use it")
    console.click(step.use)
    assert session.settings.cell.tool.pose[:3] == pytest.approx((0.003, 0, 0.205), abs=1e-5)

    circle = go_to(console, page, page.touch).circle
    console.type(circle.fields["gripper_opening_m"], 60)
    console.wait(lambda: "does not fit" in circle.radius.text())
    console.type(circle.fields["gripper_opening_m"], 110)
    console.click(circle.apply)
    assert session.crop.clearance_m == pytest.approx(0.02085)
