"""Asks which board is in use."""

from PySide6.QtWidgets import QWidget

from app.models.calibration.boards import DICTIONARIES, MOST_SQUARES, Board
from app.models.text import tr
from app.views.kit.dialogs import ask
from app.views.kit.fields import Choice, Number, Segmented
from app.views.kit.layout import Form
from app.views.kit.text import Text


def describe_board(board: Board) -> str:
    return tr(
        "{kind}, {columns} × {rows} squares of {square:g} mm",
        kind=tr("ChArUco") if board.kind == "charuco" else tr("Chessboard"),
        columns=board.columns,
        rows=board.rows,
        square=1000 * board.square_m,
    )


def ask_for_board(parent: QWidget, board: Board) -> Board | None:
    """Raises InputError if the answer is no usable board."""
    kind = Segmented([("charuco", tr("ChArUco")), ("chessboard", tr("Chessboard"))])
    columns, rows = (Number(count, 4, MOST_SQUARES) for count in (board.columns, board.rows))
    square = Number(1000 * board.square_m, 2, 200, tr("mm"), step=0.1, decimals=2)
    marker = Number(100 * board.marker_share, 40, 90, tr("% of a square"))
    dictionary = Choice((name, name) for name in DICTIONARIES)
    form = Form(
        (tr("Kind"), kind),
        (tr("Squares across"), columns),
        (tr("Squares down"), rows),
        (tr("Square"), square),
        (tr("Marker"), marker),
        (tr("Dictionary"), dictionary),
    )

    def show_markers() -> None:
        for field in (marker, dictionary):
            form.setRowVisible(field, kind.value() == "charuco")

    kind.show_value(board.kind)
    dictionary.show_value(board.dictionary)
    kind.changed.connect(show_markers)
    show_markers()
    hint = tr(
        "Measure the print across all its squares, and divide: 1% off here is 5 mm off at half a metre."
    )
    if not ask(parent, tr("Board"), form, Text(hint, "muted", wrap=True), accept=tr("Use this board")):
        return None
    return board.changed(
        kind=kind.value(),
        columns=round(columns.value()),
        rows=round(rows.value()),
        square_m=square.value() / 1000,
        marker_share=marker.value() / 100,
        dictionary=dictionary.value(),
    )
