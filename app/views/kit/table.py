"""A read-only table over any sequence of rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QScroller, QTableView

from app.views.kit.text import plain_tip
from app.views.kit.theme import Colours, Tone, tone_icon

T = TypeVar("T")
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    text: Callable[[T], str]
    numeric: bool = False
    """Aligned right."""
    stretch: bool = False
    tone: Callable[[T], Tone | None] | None = None
    """Puts that tone's icon before the text."""


class _Model(QAbstractTableModel):
    def __init__(self, table: QTableView, columns: Sequence[Column[Any]]) -> None:
        super().__init__(table)
        self.columns = columns
        self.rows: Sequence[Any] = ()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        return column.title if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        column = self.columns[index.column()]
        if role == _Role.DisplayRole:
            return column.text(self.rows[index.row()])
        if role == _Role.ToolTipRole:
            return plain_tip(column.text(self.rows[index.row()]))
        if role == _Role.DecorationRole and column.tone and (tone := column.tone(self.rows[index.row()])):
            return tone_icon(tone)
        return _alignment(column) if role == _Role.TextAlignmentRole else None


def _alignment(column: Column[Any]) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class Table(QTableView, Generic[T]):
    """Reads only the rows in view, so `rows` may be a lazy sequence of any length."""

    chosen = Signal(object)
    """The row that became current."""
    opened = Signal(object)
    """The row that was double-clicked."""

    def __init__(self, *columns: Column[T], empty: str = "") -> None:
        super().__init__()
        self._empty = empty
        self._model = _Model(self, columns)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(34)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(20)
        for index, column in enumerate(columns):
            if column.stretch or not any(other.stretch for other in columns):
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.selectionModel().currentRowChanged.connect(self._on_current)
        self.doubleClicked.connect(self._on_opened)

    @property
    def rows(self) -> Sequence[T]:
        return self._model.rows

    def set_rows(self, rows: Sequence[T]) -> None:
        """Replace the rows, which clears the selection."""
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.resizeColumnsToContents()

    def current(self) -> T | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not len(self.rows):
            with QPainter(self.viewport()) as painter:
                painter.setPen(Colours.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self._empty)

    def _on_current(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.rows[index.row()])

    def _on_opened(self, index: QModelIndex) -> None:
        self.opened.emit(self.rows[index.row()])
