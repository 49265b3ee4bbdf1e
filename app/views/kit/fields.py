"""Input fields. Each has `value()`, a silent `show_value()`, and `changed(value)` for the user's edits."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QStyledItemDelegate,
)

from app.views.kit.buttons import Button
from app.views.kit.layout import row

T = TypeVar("T")


class Number(QDoubleSpinBox):
    """A number with its unit. Limits, step and `value()` are in that unit, the one shown."""

    changed = Signal(float)

    def __init__(
        self,
        value: float,
        low: float,
        high: float,
        unit: str = "",
        *,
        step: float = 1,
        decimals: int = 0,
        steppers: bool = True,
    ) -> None:
        super().__init__()
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setSingleStep(step)
        self.setSuffix(unit if unit in ("", "°") else f" {unit}")
        self.setValue(value)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(120 if steppers else 64)
        if not steppers:
            self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.valueChanged.connect(self.changed)

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a field must not change a setting.


class Choice(QComboBox, Generic[T]):
    """One of a list of (value, text). `value()` needs the list not to be empty."""

    changed = Signal(object)

    def __init__(self, options: Iterable[tuple[T, str]] = ()) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setItemDelegate(QStyledItemDelegate(self))  # The default one ignores the style sheet.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_options(options)
        self.currentIndexChanged.connect(self._on_index)

    def set_options(self, options: Iterable[tuple[T, str]]) -> None:
        """Replace the list, keeping the choice if it is still there."""
        pairs = list(options)
        kept = [self.value()] if self.currentIndex() >= 0 else []
        self._values = [value for value, _ in pairs]
        with QSignalBlocker(self):
            self.clear()
            self.addItems([text for _, text in pairs])
        if kept and kept[0] in self._values:
            self.show_value(kept[0])

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def show_value(self, value: T) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _on_index(self) -> None:
        self.changed.emit(self.value())


class Segmented(QFrame, Generic[T]):
    """One of two to four (value, text), all in view."""

    changed = Signal(object)

    def __init__(self, options: Iterable[tuple[T, str]]) -> None:
        super().__init__()
        self.buttons = {value: Button(text, kind="flat", checkable=True) for value, text in options}
        self._group = QButtonGroup(self)
        for index, button in enumerate(self.buttons.values()):
            self._group.addButton(button, index)
        self._group.button(0).setChecked(True)
        self._group.idToggled.connect(self._on_toggled)
        self.setLayout(row(*self.buttons.values(), gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def value(self) -> T:
        return list(self.buttons)[self._group.checkedId()]

    def show_value(self, value: T) -> None:
        with QSignalBlocker(self):
            self.buttons[value].setChecked(True)

    def _on_toggled(self, index: int, checked: bool) -> None:
        if checked:
            self.changed.emit(self.value())


class Check(QCheckBox):
    changed = Signal(bool)

    def __init__(self, text: str, value: bool = False) -> None:
        super().__init__(text.replace("&", "&&"))
        self.setChecked(value)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.toggled.connect(self.changed)

    def value(self) -> bool:
        return self.isChecked()

    def show_value(self, value: bool) -> None:
        with QSignalBlocker(self):
            self.setChecked(value)


class Slider(QSlider):
    changed = Signal(int)

    def __init__(self, value: int, low: int, high: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(low, high)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(self.changed)

    def show_value(self, value: int) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Line(QLineEdit):
    """A line of text. `changed` comes when the edit is finished."""

    changed = Signal(str)

    def __init__(self, value: str = "", hint: str = "", *, secret: bool = False) -> None:
        super().__init__(value)
        self.setPlaceholderText(hint)
        if secret:
            self.setEchoMode(QLineEdit.EchoMode.Password)
        self.editingFinished.connect(self._on_finished)

    def value(self) -> str:
        return self.text() if self.echoMode() == QLineEdit.EchoMode.Password else self.text().strip()

    def show_value(self, value: str) -> None:
        self.setText(value)

    def _on_finished(self) -> None:
        self.changed.emit(self.value())
