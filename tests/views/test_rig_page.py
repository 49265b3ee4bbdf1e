"""Rig settings, on the simulated arm and on the vendor's client against the emulator."""

import zipfile

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.models.picking.cell import simulated_cell
from app.rig.settings import load_rig_settings
from app.views.kit.fields import Choice
from tests.rig.conftest import fresh_emulator  # noqa: F401
from tests.views.console import NO_PICTURES


@pytest.fixture
def console(open_console):
    return open_console(NO_PICTURES)


def apply(console, page):
    old = console.session.rig
    console.click(page.apply)
    return console.wait(lambda: console.session.rig is not old and console.session.rig, page.problem.text)


def type_box(console, box, low_mm, high_mm):
    for key, values in (("low_m", low_mm), ("high_m", high_mm)):
        for part, value in zip(box.parts[key].parts, values, strict=True):
            console.type(part.number, value)


def hold(console, button, until, then=lambda: True):
    console.wait(button.isEnabled, button.toolTip)
    QTest.mousePress(button, Qt.MouseButton.LeftButton)
    console.wait(until)
    console.wait(then)
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)


def test_a_keep_out_box_is_checked_as_a_whole_saved_and_obeyed(console):
    page, session = console.open("rig"), console.session
    before = console.wait(lambda: session.rig).cell
    page.tabs.setCurrentIndex(1)
    boxes = page.draft.field("cell.keep_out")
    console.click(boxes.add)
    console.click(page.apply)
    assert page.banner.text().startswith("Keep-out boxes: Each of a box's low limits")
    assert session.settings.cell == before

    console.type(boxes.parts[1].parts["name"], "<b>post</b>")
    type_box(console, boxes.parts[1], (500, 90, 600), (800, 300, 800))
    rig = apply(console, page)

    saved = load_rig_settings(console.workspace).cell
    assert saved.keep_out[1].low_m == (0.5, 0.09, 0.6)
    assert saved.changed(keep_out=before.keep_out) == before
    assert not page.apply.isEnabled()
    while not page.banner.text():  # Each press goes as far as is safe.
        hold(
            console,
            page.arm.jog.buttons[1, 1],
            lambda: page.banner.text() or rig.guard.busy,
            then=lambda: not rig.guard.busy,
        )
    assert "<b>post</b>" in page.banner.text()
    tool_m = (rig.guard.state.base_T_flange @ rig.cell.tool.flange_T_tool)[:3, 3]
    assert 0.004 < tool_m[1] < 0.09 - 0.058


def test_a_pose_is_jogged_to_and_taught_and_a_stop_outlives_apply(console):
    page, session = console.open("rig"), console.session
    guard = console.wait(lambda: session.rig).guard
    start_m = console.wait(lambda: guard.state).base_T_flange[:3, 3]
    page.tabs.setCurrentIndex(2)

    hold(console, page.arm.jog.buttons[0, -1], lambda: guard.state.base_T_flange[0, 3] < start_m[0] - 0.01)
    console.wait(lambda: not guard.busy)
    console.click(page.poses.teach["home"])
    console.click(console.top_bar.stop)
    rig = apply(console, page)

    assert rig.cell.home_rad == tuple(guard.state.joints_rad)
    assert np.allclose(guard.state.base_T_flange[1:3, 3], start_m[1:], atol=0.002)
    assert rig.guard.latched


def test_edits_can_be_reverted_and_a_new_crop_keeps_its_own_sizes(console):
    page = console.open("rig")
    page.tabs.setCurrentIndex(4)
    width = page.draft.field("crop.width_m").number
    console.type(width, 50)
    assert "not been applied" in page.busy()
    console.click(page.revert)
    assert width.value() == 67.4 and page.busy() is None

    console.on_dialog(lambda dialog: (QTest.keyClicks(dialog.focusWidget(), "Lime"), dialog.accept()))
    console.click(console.button("New crop…"))
    console.type(width, 50)
    console.type(page.draft.field("crop.zoom").number, 1.5)
    console.click(page.apply)
    crops = load_rig_settings(console.workspace).crops
    assert (crops["lime"].width_m, crops["citrus"].width_m) == (0.05, 0.0674)
    assert (console.session.live.recipe.crop.zoom, crops["citrus"].zoom) == (1.5, 1)


def test_moving_the_camera_to_the_wrist_brings_its_shape_and_the_gripper_can_be_tried(console):
    page = console.open("rig")
    console.select(
        next(box for box in page.findChildren(Choice) if box.currentText() == "Fixed"), "On the wrist"
    )
    assert apply(console, page).cell == simulated_cell("wrist")
    console.click(page.arm.try_gripper)
    console.wait(lambda: "input said: empty" in page.banner.text(), page.banner.text)
    assert not console.session.rig.guard.gripping


def test_the_workspace_is_backed_up_and_a_bad_backup_is_refused(console, tmp_path):
    page = console.open("rig")
    page.tabs.setCurrentIndex(5)
    console.answer_file(tmp_path / "all.zip")
    console.click(page.workspace.back_up)
    console.wait(lambda: "Saved" in page.banner.text(), page.banner.text)
    assert "settings/rig.json" in zipfile.ZipFile(tmp_path / "all.zip").namelist()

    (tmp_path / "bad.zip").write_bytes(b"junk")
    for name, told in (("bad.zip", "not a PickDesk backup"), ("all.zip", "start it again")):
        console.answer_file(tmp_path / name, then=lambda: console.answer("Restore"))
        console.click(page.workspace.restore)
        console.wait(lambda: told in page.banner.text(), page.banner.text)  # noqa: B023


@pytest.mark.parametrize("button", ["back_up", "diagnostics"])
def test_an_existing_file_is_replaced_on_request(console, tmp_path, button):
    page = console.open("rig")
    page.tabs.setCurrentIndex(5)
    (tmp_path / "old.zip").write_bytes(b"old")
    console.replace_file(tmp_path / "old.zip", lambda box: console.click(box.button(box.StandardButton.Yes)))
    console.click(getattr(page.workspace, button))
    console.wait(lambda: "Saved" in page.banner.text(), page.banner.text)
    assert zipfile.ZipFile(tmp_path / "old.zip").namelist()


def test_a_real_arm_moves_only_after_power_enable_and_a_fence(console, fresh_emulator):  # noqa: F811
    page, bar = console.open("rig"), console.top_bar
    field, up = page.draft.field, page.arm.jog.buttons[2, 1]
    console.select(field("arm.kind"), "AUBO i10")
    assert not page.poses.teach["home"].isEnabled()
    for path, text in (("host", "127.0.0.1"), ("port", fresh_emulator.port), ("password", "s3cret")):
        console.type(field(f"arm.{path}"), text)
    assert page.draft.settings().arm.address == f"127.0.0.1:{fresh_emulator.port}"
    console.click(page.test)
    console.wait(page.findings.text)
    assert "✓  Arm" in page.findings.text() and "✗  Camera" in page.findings.text()
    page.tabs.setCurrentIndex(1)
    assert field("cell.fence").value() is None

    rig = apply(console, page)
    console.click(page.arm.power_on)
    console.wait(lambda: "powered" in page.banner.text(), page.banner.text)

    def enable():
        console.wait(lambda: console.session.status)
        if console.session.picking.latched:
            console.click(bar.reset)
        console.wait(lambda: "Enable the arm" in up.toolTip(), up.toolTip)
        console.answer("Enable")
        console.click(bar.enable)

    enable()
    console.wait(lambda: "fence" in up.toolTip(), up.toolTip)
    assert bar.mode.text() == "Rehearsal" and not up.isEnabled()
    console.click(field("cell.fence").check)
    type_box(console, field("cell.fence").part, (-600, -800, 20), (1200, 800, 1500))
    rig = apply(console, page)
    assert not rig.guard.enabled
    assert not [
        name for name in fresh_emulator.commands() if "move" in name.lower() and "stop" not in name.lower()
    ]

    enable()
    hold(console, up, lambda: fresh_emulator.moving)
    console.wait(lambda: not fresh_emulator.moving)
    assert "s3cret" not in (console.workspace.folder / "settings" / "rig.json").read_text()
