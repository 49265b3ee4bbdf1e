"""Showing a list of problems, however long."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPlainTextEdit, QWidget


def listed(lines: Sequence[str], height_px: int = 110) -> list[QWidget]:
    """A box of them, or nothing if there are none."""
    if not lines:
        return []
    box = QPlainTextEdit(readOnly=True)
    box.setPlainText("\n".join(lines))
    box.setFixedSize(560, height_px)
    return [box]
