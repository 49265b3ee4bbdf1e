"""Buttons that say why they are off."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu, QPushButton, QToolTip, QWidget

from app.views.kit import theme
from app.views.kit.text import plain_tip

Kind: TypeAlias = Literal["normal", "primary", "danger", "flat", "stop"]


class _Reason(QObject):
    """Shows why its widget is off when that is pressed, since a finger cannot hover."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.text: str | None = None
        self.own_tip = widget.toolTip()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QWidget):
            QToolTip.showText(watched.mapToGlobal(QPoint(0, watched.height() // 2)), watched.toolTip())
        return False


def block(widget: QWidget, reason: str | None) -> None:
    """Turn any control off with the reason, or on again with None. Cheap to repeat."""
    note = widget.findChild(_Reason, options=Qt.FindChildOption.FindDirectChildrenOnly) or _Reason(widget)
    if reason == note.text:
        return
    note.text = reason
    widget.setEnabled(reason is None)
    widget.setToolTip(note.own_tip if reason is None else plain_tip(reason))
    if reason is None:
        widget.removeEventFilter(note)
    else:
        widget.installEventFilter(note)


class Button(QPushButton):
    """With no text it is a square icon, and needs a `tip`.

    Give `moves=True` to one that starts motion: it then never takes the focus, so no key can press it.
    """

    def __init__(
        self,
        text: str,
        icon: str = "",
        on_click: Callable[[], object] | None = None,
        *,
        kind: Kind = "normal",
        tip: str = "",
        checkable: bool = False,
        large: bool = False,
        moves: bool = False,
    ) -> None:
        super().__init__()
        self._ink = theme.Colours.text if kind in ("normal", "flat") else QColor("white")
        self.setProperty("kind", kind)
        self.setProperty("large", large)
        self.setProperty("bare", not text)
        self.setCheckable(checkable)
        self.setAutoDefault(False)
        self.setToolTip(plain_tip(tip))
        self.setAccessibleName(text or tip)
        side = 22 if large else 18
        self.setIconSize(QSize(side + 6 * bool(text), side))  # The spare width parts it from the text.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if moves else Qt.FocusPolicy.TabFocus)
        self.relabel(text, icon)
        if on_click is not None:
            self.clicked.connect(lambda: on_click())

    def relabel(self, text: str, icon: str = "") -> None:
        self.setText(text.replace("&", "&&"))
        if icon:
            self.setIcon(theme.icon(icon, self._ink))

    def block(self, reason: str | None) -> None:
        block(self, reason)


class MenuButton(Button):
    """Opens a menu of (text, what it does)."""

    def __init__(
        self,
        text: str,
        icon: str,
        *entries: tuple[str, Callable[[], object]],
        tip: str = "",
        kind: Kind = "normal",
    ) -> None:
        super().__init__(text, icon, tip=tip, kind=kind)
        menu = QMenu(self)
        for name, act in entries:
            menu.addAction(name.replace("&", "&&"), act)
        self.setMenu(menu)
