"""Rows, columns, cards and forms, all on one spacing."""

from typing import TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QScroller,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from app.views.kit.text import Text, plain_tip

GAP = 8
MARGIN = 12
SIDE_WIDTH = 320
STRETCH = None
"""In a row or a column, takes up the spare room."""

Part: TypeAlias = QWidget | QLayout
Item: TypeAlias = Part | tuple[Part, int] | None
"""A part, a part with its share of the spare room, or STRETCH."""


def fill(layout: QBoxLayout, *items: Item) -> None:
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)


def _lay_out(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margin: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    fill(layout, *items)
    return layout


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _lay_out(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _lay_out(QVBoxLayout(), items, gap, margin)


def holder(layout: QLayout, *, width: int | None = None) -> QWidget:
    """A layout as a widget, to hide, stack or fix in width."""
    widget = QWidget()
    widget.setLayout(layout)
    if width is not None:
        widget.setFixedWidth(width)
    return widget


def scrolling(*items: Item, width: int | None = None) -> QScrollArea:
    """A column that scrolls, by wheel or finger, when the screen is too low for it."""
    content = holder(column(*items))
    content.setObjectName("scrolled")
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.TouchGesture)
    if width is not None:
        area.setFixedWidth(width)
    return area


def tabs(*pages: tuple[str, Part]) -> QTabWidget:
    widget = QTabWidget()
    for title, part in pages:
        page = holder(column(part))
        page.setContentsMargins(0, GAP, 0, 0)
        widget.addTab(page, title)
    return widget


class Card(QFrame):
    """A panel with a heading; `corner` goes at the heading's right."""

    def __init__(self, title: str, *items: Item, corner: Part | None = None, margin: int = MARGIN) -> None:
        super().__init__()
        self.title = Text(title, "heading")
        self.body = column(margin=margin)
        self.setLayout(self.body)
        if title:
            fill(self.body, row(self.title, STRETCH, *([] if corner is None else [corner])))
        fill(self.body, *items)


class Form(QFormLayout):
    """Names on the left, fields aligned on the right. Hide a row with `setRowVisible(field, False)`."""

    def __init__(self, *rows: tuple[str, Part]) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setHorizontalSpacing(MARGIN)
        self.setVerticalSpacing(GAP - 2)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in rows:
            self.add(name, field)

    def add(self, name: str, field: Part, tip: str = "") -> None:
        label = Text(name, "muted")
        label.setToolTip(plain_tip(tip))
        label.setMinimumHeight(field.sizeHint().height() if isinstance(field, Text) else 36)
        self.addRow(label, field)
