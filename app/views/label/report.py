"""Showing a list of problems, however long."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.views.kit.layout import column, holder


def listed(lines: Sequence[str], height_px: int = 96) -> list[QWidget]:
    """A box of them, or nothing if there are none."""
    if not lines:
        return []
    box = QPlainTextEdit(readOnly=True)
    box.setPlainText("\n".join(lines))
    frame = holder(column(box), width=560)  # The style sheet would override the box's own height.
    frame.setFixedHeight(height_px)
    return [frame]
