"""Runs the console from start to exit."""

import os
import signal
import sys
from contextlib import closing
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from app.models.errors import PickDeskError
from app.models.store.diagnostics import start_log
from app.models.store.workspace import Workspace
from app.views.pages import PAGES
from app.views.shell.main_window import MainWindow
from app.views.shell.preferences import Preferences
from app.workers.feed import Need
from app.workers.memory import Housekeeper
from app.workers.session import Session
from app.workers.thread import explain, running_threads

_GIL_TURN_S = 0.001
"""The GUI thread takes the GIL back after every Qt call; at the default 5 ms a busy worker would stall it."""
_OPEN_STORE_MS = 4000
_REFUSAL_MS = 12_000


def run_console() -> None:
    app = QApplication(["pickdesk"])
    sys.setswitchinterval(_GIL_TURN_S)
    try:
        with closing(Housekeeper()), closing(Workspace()) as workspace:
            workspace.claim()
            start_log(workspace)
            preferences = workspace.load("window", Preferences)
            with closing(Session(workspace)) as session:
                run_window(app, MainWindow(session, preferences))
    except PickDeskError as error:
        if app.platformName() != "offscreen":
            _tell_refusal(str(error))
        raise
    if running_threads():  # Stuck in a device's call. Qt would abort on destroying it, and all is saved.
        os._exit(0)


def _tell_refusal(message: str) -> None:
    """Started from the desktop, it has no terminal to say this on. Unattended, it must still exit."""
    box = QMessageBox(QMessageBox.Icon.Critical, "PickDesk", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    QTimer.singleShot(_REFUSAL_MS, box.reject)
    box.exec()


def run_window(app: QApplication, window: MainWindow) -> None:
    session = window.session

    def on_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Exception):
            window.show_error(explain(error))

    def on_signal(number: int, frame: object) -> None:
        QTimer.singleShot(0, session.stop)
        QTimer.singleShot(0, app.exit)

    def open_first_page() -> None:
        session.live.want(app, Need.TRACKS)  # The model loads while the page is being built.
        window.open_page(PAGES[0].key)
        session.live.want(app, Need.NOTHING)

    sys.excepthook = on_error
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    room = window.screen().availableSize()
    if window.size().boundedTo(room) == window.size() or app.platformName() == "offscreen":
        window.show()
    else:
        window.showMaximized()
    app.processEvents()
    QTimer.singleShot(0, open_first_page)
    # Once the picture is up. A damaged store is then told of before a pick would be lost to it.
    QTimer.singleShot(_OPEN_STORE_MS, lambda: session.storage.submit(lambda: session.workspace.database))
    try:
        app.exec()
    finally:
        window.shut_down()
