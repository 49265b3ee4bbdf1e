"""The window round the pages, and the process that runs it."""

import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMenu

from app.models.history.records import Filter, newest
from app.models.store.workspace import Workspace
from app.views.kit.dialogs import choose_file, choose_save, confirm
from app.views.kit.theme import Colours
from app.views.pages import PAGES
from app.views.shell.preferences import Preferences
from tests.views.console import NO_PICTURES

# Starts the window as `pickdesk` does, presses Pick, and says so once the arm is on its way.
MID_PICK = """
import faulthandler, sys
faulthandler.dump_traceback_later(300, exit=True)
from app.cli.main import main
from app.models.picking.types import Action, Phase
from app.workers.session import Session

def tick(session, usual=Session._on_tick):
    usual(session)
    if session.status and session.status.phase is Phase.APPROACH:
        print("moving; torch:", "torch" in sys.modules, flush=True)
    elif session.status:
        session.request(Action.RESET if session.status.latched else Action.PICK)

Session._on_tick = tick
main()
"""


@pytest.fixture
def console(open_console):
    console = open_console(NO_PICTURES)
    console.wait(lambda: console.session.rig)
    return console


def stops_and_resets(console, press):
    assert console.session.picking.latched is None
    press()
    assert console.session.picking.latched == "Stop was pressed."
    console.click(console.top_bar.reset)
    console.wait(lambda: console.session.picking.latched is None)


def press_stop_key():
    QTest.keyClick(QApplication.focusWindow(), Qt.Key.Key_F12)


def test_every_page_fits_a_small_screen_takes_the_stop_key_and_explains_its_dead_buttons(console):
    console.window.activateWindow()
    console.wait(QApplication.focusWindow)
    for entry in PAGES:
        page = console.open(entry.key)
        stops_and_resets(console, press_stop_key)
        least = console.window.minimumSizeHint()
        assert least.width() <= 1280 and least.height() <= 660, entry.key
        for button in page.findChildren(QAbstractButton):
            if button.isVisible() and button.testAttribute(Qt.WidgetAttribute.WA_ForceDisabled):
                assert button.toolTip(), (entry.key, button.text())


def test_stop_works_over_dialogs_and_menus(console):
    page = console.open("pick")

    def try_both(dialog):
        dialog.activateWindow()
        console.wait(lambda: QApplication.focusWindow() is dialog.windowHandle())
        assert not page.isEnabled()
        stops_and_resets(console, press_stop_key)
        stops_and_resets(console, lambda: console.click(console.top_bar.stop))
        dialog.reject()

    for ask in (lambda: confirm(page, "Sure?", "Text", "Yes"), lambda: choose_file(page, "Open")):
        console.on_dialog(try_both)
        assert not ask()
        assert page.isEnabled()

    modal = QDialog(console.window, modal=True)
    menu = page.sources.menu.findChild(QMenu)
    for popup in (modal, menu):
        popup.show()
        console.run_for(0.05)
        stops_and_resets(console, lambda: (press_stop_key(), popup.close()))  # noqa: B023


def test_stop_can_be_pressed_while_a_chooser_asks_its_own_question(console, tmp_path):
    page = console.open("pick")
    (tmp_path / "old.csv").touch()

    def stop_and_cancel(box):
        assert QApplication.modalWindow() is None  # A test's click would get past it; a finger would not.
        stops_and_resets(console, lambda: console.click(console.top_bar.stop))
        box.parentWidget().reject()

    console.replace_file(tmp_path / "old.csv", stop_and_cancel)
    assert choose_save(page, "Save", "new.csv") is None
    assert page.isEnabled()


def test_no_key_reaches_a_button_that_moves_the_arm(console):
    asked = []
    console.session.picking.request = asked.append
    for key in ("pick", "rig"):
        page = console.open(key)
        console.run_for(0.2)
        movers = [
            b for b in page.findChildren(QAbstractButton) if b.text() in ("Home", "Open gripper", "X +")
        ]
        assert movers and all(button.isEnabled() for button in movers)
        focused = set()
        for _ in range(60):
            QTest.keyClick(console.window.focusWidget(), Qt.Key.Key_Tab)
            focused.add(console.window.focusWidget())
        assert len(focused) > 5 and not focused & set(movers)
        for code in (Qt.Key.Key_Space, Qt.Key.Key_Return, *range(Qt.Key.Key_A, Qt.Key.Key_Z + 1)):
            QTest.keyClick(page, Qt.Key(code))
    assert not asked and not console.session.rig.guard.busy


def test_the_theme_changes_at_once_and_is_remembered(console):
    assert Colours.ground.lightness() < 50
    console.click(console.top_bar.theme)
    assert console.window.grab().toImage().pixelColor(700, 500).lightness() > 200
    console.wait(lambda: console.workspace.load("window", Preferences).theme == "light")


def test_with_no_display_it_names_a_command_that_works(pickdesk, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    result = pickdesk()
    assert result.code == 2 and "pickdesk pick" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_quitting_in_mid_pick_stops_stores_and_exits_0_and_a_second_console_is_refused():
    options = {"env": {**os.environ, "QT_QPA_PLATFORM": "offscreen"}, "text": True}
    with subprocess.Popen([sys.executable, "-c", MID_PICK], stdout=subprocess.PIPE, **options) as first:
        try:
            assert first.stdout.readline() == "moving; torch: False\n"
            first.send_signal(signal.SIGSTOP)  # Held in mid-pick while the second one tries.
            second = subprocess.run(
                [sys.executable, "-m", "app"], capture_output=True, timeout=120, **options
            )
            first.terminate()
            first.send_signal(signal.SIGCONT)
            assert first.wait(120) == 0
        finally:
            first.kill()
    assert second.returncode == 2 and "Another PickDesk window" in second.stderr
    workspace = Workspace()
    assert newest(workspace, Filter(), 1)[0].outcome == "stopped"
    workspace.close()
