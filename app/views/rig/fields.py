"""Fields for the shapes that settings have. Values are in metres and radians, whatever is shown."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import degrees
from typing import Any, TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.fields import Check, Choice, Line, Number
from app.views.kit.layout import STRETCH, Form, column, holder, row
from app.views.kit.text import Text


class Compound(QWidget):
    changed = Signal(object)

    def value(self) -> Any:
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def _join(self, layout: QLayout, *parts: "Field") -> None:
        self.setLayout(layout)
        for part in parts:
            part.changed.connect(self._tell)

    def _tell(self) -> None:
        self.changed.emit(self.value())


Field: TypeAlias = Compound | Number | Choice[Any] | Check | Line


class Scaled(Compound):
    """Shows its value times `scale`. Until it is edited, it gives back exactly what it was given."""

    def __init__(self, number: Number, scale: float) -> None:
        super().__init__()
        self.number, self._scale = number, scale
        self._given, self._shown = 0.0, 0.0
        self._join(row(number), number)

    def value(self) -> float:
        return self._given if self.number.value() == self._shown else self.number.value() / self._scale

    def show_value(self, value: float) -> None:
        self.number.show_value(value * self._scale)
        self._given, self._shown = value, self.number.value()


def length(low_mm: float = -5000, high_mm: float = 5000, *, decimals: int = 0) -> Scaled:
    return Scaled(Number(0, low_mm, high_mm, tr("mm"), decimals=decimals, steppers=False), 1000)


def angle() -> Scaled:
    return Scaled(Number(0, -360, 360, "°", decimals=1, steppers=False), degrees(1))


def duration(low_ms: float, high_ms: float) -> Scaled:
    return Scaled(Number(0, low_ms, high_ms, tr("ms"), step=10), 1000)


class Several(Compound):
    """A tuple, in rows of three."""

    def __init__(self, *parts: Field, names: Sequence[str] = ()) -> None:
        super().__init__()
        self.parts = parts
        for part, name in zip(parts, names, strict=False):
            assert isinstance(part, Scaled)
            part.number.setPrefix(f"{name}  ")
        rows = (row(*((part, 1) for part in parts[at : at + 3]), gap=4) for at in range(0, len(parts), 3))
        self._join(column(*rows, gap=4), *parts)

    def value(self) -> tuple[Any, ...]:
        return tuple(part.value() for part in self.parts)

    def show_value(self, value: Sequence[Any]) -> None:
        for part, each in zip(self.parts, value, strict=True):
            part.show_value(each)


def point() -> Several:
    return Several(length(), length(), length(), names="xyz")


def pose() -> Several:
    return Several(length(), length(), length(), angle(), angle(), angle(), names=[*"xyz", "rx", "ry", "rz"])


class Group(Compound):
    """A dictionary, as a form of (key, name, field)."""

    def __init__(self, *rows: tuple[str, str, Field]) -> None:
        super().__init__()
        self.parts = {key: part for key, _, part in rows}
        self._given: Mapping[str, Any] = {}
        self._join(Form(*((name, part) for _, name, part in rows)), *self.parts.values())

    def value(self) -> dict[str, Any]:
        return {**self._given, **{key: part.value() for key, part in self.parts.items()}}

    def show_value(self, value: Mapping[str, Any]) -> None:
        self._given = value
        for key, part in self.parts.items():
            part.show_value(value[key])


def box(*, named: bool = False) -> Group:
    name: list[tuple[str, str, Field]] = [("name", tr("Name"), Line())] * named
    return Group(*name, ("low_m", tr("From"), point()), ("high_m", tr("To"), point()))


class Maybe(Compound):
    """None until it is ticked. It then starts from `first`."""

    def __init__(self, text: str, part: Field, first: Any) -> None:
        super().__init__()
        self.check, self.part = Check(text), part
        part.show_value(first)
        self._join(column(self.check, part, gap=2), self.check, part)

    def value(self) -> Any:
        return self.part.value() if self.check.value() else None

    def show_value(self, value: Any) -> None:
        self.check.show_value(value is not None)
        self.part.setVisible(value is not None)
        if value is not None:
            self.part.show_value(value)


class Many(Compound):
    """A tuple of any length."""

    def __init__(self, make: Callable[[], Group], first: Mapping[str, Any], add: str, none: str = "") -> None:
        super().__init__()
        self.parts: list[Group] = []
        self._make, self._rows = make, column(gap=14)
        self._none = Text(none, "muted", wrap=True)
        self.add = Button(add, "plus", lambda: self.changed.emit((*self.value(), first)))
        self._join(column(self._none, self._rows, row(self.add, STRETCH)))

    def value(self) -> tuple[dict[str, Any], ...]:
        return tuple(part.value() for part in self.parts)

    def show_value(self, value: Sequence[Mapping[str, Any]]) -> None:
        while len(self.parts) > len(value):
            line = self.parts.pop().parentWidget()
            assert line is not None
            line.hide()
            line.deleteLater()
        while len(self.parts) < len(value):
            remove = Button("", "delete-outline", partial(self._remove, len(self.parts)), tip=tr("Remove"))
            self.parts.append(part := self._make())
            part.changed.connect(self._tell)
            layout = row((part, 1), remove)
            layout.setAlignment(remove, Qt.AlignmentFlag.AlignTop)
            self._rows.addWidget(holder(layout))
        for part, each in zip(self.parts, value, strict=True):
            part.show_value(each)
        self._none.setVisible(not value)

    def _remove(self, index: int) -> None:
        self.changed.emit(tuple(each for at, each in enumerate(self.value()) if at != index))


class Words(Compound):
    """A tuple of names, typed with commas between."""

    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self.line = Line(hint=hint)
        self._join(row(self.line), self.line)

    def value(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.line.value().replace("，", ",").split(","))))

    def show_value(self, value: Sequence[str]) -> None:
        self.line.show_value(", ".join(value))
