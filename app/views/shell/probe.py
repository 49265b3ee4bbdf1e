"""Run in a child process by `pickdesk doctor`, because Qt aborts when it cannot start."""

from multiprocessing.connection import Connection

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication


def report_qt(pipe: Connection) -> None:
    pipe.send(f"Qt {qVersion()} on {QApplication(['pickdesk']).platformName()}")
