"""The real window, driven as a user drives it. Benchmarks and screenshots use it too."""

import os
import time

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLineEdit, QScrollArea

from app.models.store.workspace import Workspace
from app.rig.settings import CameraSettings, RigSettings, save_rig_settings
from app.views.shell.main_window import MainWindow
from app.views.shell.preferences import Preferences
from app.workers.memory import Housekeeper
from app.workers.session import Session
from app.workers.thread import running_threads

PATIENCE_S = float(os.environ.get("PICKDESK_TEST_PATIENCE_S", 120))
NO_PICTURES = RigSettings(camera=CameraSettings(kind="webcam", address="/dev/video-absent"))
"""A rig whose camera is not there, so that nothing is rendered."""


class Console:
    def __init__(self, settings=None, size=(1366, 768), **preferences):
        self.app = QApplication.instance() or QApplication(["pickdesk"])
        self._housekeeper = Housekeeper()
        self.workspace = Workspace()
        if settings is not None:
            save_rig_settings(self.workspace, settings)
        self.session = Session(self.workspace)
        self.window = MainWindow(self.session, Preferences(**preferences))
        self.window.resize(*size)
        self.window.show()
        self.top_bar = self.window.top_bar
        self._closed = False

    def open(self, key):
        """Click a page's button in the rail, and return the page."""
        self.click(self.window.rail.buttons[key])
        if self.session.why_busy:
            self.wait(lambda: self.window.current == key)
        assert self.window.current == key, self.window.banner.text()
        return self.window.pages[key]

    def run_for(self, duration_s):
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * duration_s), loop.quit)
        loop.exec()

    def wait(self, condition, why=lambda: ""):
        """Run the window until `condition()` is true, and return that value."""
        until_s = time.monotonic() + PATIENCE_S
        while not (value := condition()):
            assert time.monotonic() < until_s, f"Waited in vain. {why()}"
            self.run_for(0.02)
        return value

    def click(self, widget, position=None):
        """Wait until it is in view and on, then click it."""
        self.wait(lambda: widget.isVisible() and widget.isEnabled(), widget.toolTip)
        for area in self.window.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        if position is None:
            position = widget.rect().center()
            position.setX(min(position.x(), 10))  # A check box takes clicks only on its box and text.
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=position)

    def type(self, field, text):
        """Replace what a line or a number holds, and leave it."""
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, str(text))
        QApplication.sendEvent(field, QFocusEvent(QEvent.Type.FocusOut))

    def select(self, choice, text):
        """Pick an entry from a drop-down list."""
        self.click(choice)
        view, index = choice.view(), choice.model().index(choice.findText(text), 0)
        assert index.isValid(), [choice.itemText(row) for row in range(choice.count())]
        view.setCurrentIndex(index)
        QTest.keyClick(view, Qt.Key.Key_Return)

    def menu(self, button, text):
        """Take the entry of a button's menu that starts with `text`."""
        next(action for action in button.menu().actions() if action.text().startswith(text)).trigger()

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(b for b in buttons if b.isVisible() and text in (b.text(), b.accessibleName()))

    def on_dialog(self, act):
        """Call `act(dialog)` when the next dialog opens. Call this before the click that opens it."""
        known = self.window.findChildren(QDialog)
        timer = QTimer(self.window, interval=10)

        def look():
            fresh = (d for d in self.window.findChildren(QDialog) if d.isVisible() and d not in known)
            if dialog := next(fresh, None):
                timer.stop()
                try:
                    act(dialog)
                except BaseException:
                    dialog.reject()
                    raise

        timer.timeout.connect(look)
        timer.start()

    def answer(self, button_text):
        """Press that button in the next dialog."""
        self.on_dialog(lambda dialog: self.click(self.button(button_text, dialog)))

    def answer_file(self, path, then=lambda: None):
        """Give the next file or folder chooser this path. `then` may prepare for a dialog that follows."""

        def choose(dialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
            then()

        self.on_dialog(choose)

    def replace_file(self, path, reply):
        """Give the next chooser a file that exists, and call `reply(box)` on its question."""

        def choose(dialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            self.on_dialog(reply)
            dialog.accept()
            if dialog.isVisible():  # The reply failed, or was No.
                dialog.reject()

        self.on_dialog(choose)

    def pick(self, page, until, auto=False):
        """Click Pick or Auto, and wait for `until()`. A loaded machine makes frames stale, which stops or
        refuses a pick; it then recovers as a technician would, and clicks again."""
        controls = page.controls
        remedies = (
            self.top_bar.reset,
            controls.open_gripper,
            controls.back_out,
            controls.auto if auto else controls.pick,
        )

        def done():
            if until():
                return True
            closed = self.session.status and self.session.status.gripper_closed
            for button in remedies * (not self.session.picking.working):
                if button.isEnabled() and (closed or button is not controls.open_gripper):
                    self.click(button)
                    self.run_for(0.3)
                    break
            return False

        self.wait(done, controls.message.text)

    def screenshot(self, path):
        self.run_for(0.15)
        for _ in range(8):  # A new size climbs one parent at a time.
            self.app.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        assert self.window.grab().save(str(path))

    def close(self):
        if self._closed:
            return
        self._closed = True
        self.window.shut_down()
        self.session.close()
        self._housekeeper.close()
        self.wait(lambda: not running_threads(), lambda: [t.objectName() for t in running_threads()])
        self.workspace.close()
        self.window.deleteLater()
        self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
