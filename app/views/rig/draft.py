"""Edits to the rig's settings that have not been applied yet."""

from functools import partial, reduce
from operator import getitem
from typing import Any, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal

from app.models.errors import InputError
from app.rig.settings import RigSettings
from app.views.kit.layout import Form
from app.views.rig.fields import Field
from app.workers.session import Session

F = TypeVar("F", bound=Field)
_NAME_WIDTH = 104
"""The same in every card, so that their fields line up."""


class Draft(QObject):
    """A path is dotted, as in `arm.host`; `cell` is the cell of the arm that is chosen.

    Edits lie over the session's settings, so what another page changes meanwhile is kept. They are checked
    only as a whole: a box passes through impossible shapes while it is being typed.
    """

    changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._edits: dict[str, Any] = {}
        self._fields: list[tuple[str, str, Field]] = []
        self._crop_name = session.crop.name
        self._values = self._applied()
        session.settings_changed.connect(self._follow_session)

    @property
    def edited(self) -> bool:
        return self._values != self._applied()

    def __getitem__(self, path: str) -> Any:
        return reduce(getitem, self._resolved(path).split("."), self._values)

    def __setitem__(self, path: str, value: Any) -> None:
        self._edits.pop(path := self._resolved(path), None)  # The newest goes last, over any parent's.
        self._edits[path] = value
        self.show()

    def bind(self, name: str, path: str, field: F) -> F:
        self._fields.append((name, path, field))
        field.changed.connect(partial(self.__setitem__, path))
        field.show_value(self[path])
        return field

    def add(self, form: Form, name: str, path: str, field: F, tip: str = "") -> F:
        form.add(name, self.bind(name, path, field), tip)
        form.labelForField(field).setMinimumWidth(_NAME_WIDTH)
        return field

    def field(self, path: str) -> Any:
        return next(field for _, bound, field in self._fields if bound == path)

    def settings(self) -> RigSettings:
        """Raises InputError, naming the field as the page does."""
        try:
            return RigSettings.model_validate(self._values)
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            name = next(
                (f"{n}: " for n, path, _ in self._fields if place.startswith(self._resolved(path))), ""
            )
            raise InputError(name + problem["msg"].removeprefix("Value error, ")) from None

    def revert(self) -> None:
        self._edits.clear()
        self.show()

    def show(self) -> None:
        self._values = self._applied()
        for path, value in self._edits.items():
            *parents, key = path.split(".")
            reduce(getitem, parents, self._values)[key] = value
        for _, path, field in self._fields:
            field.show_value(self[path])
        self.changed.emit()

    def _applied(self) -> dict[str, Any]:
        settings = self._session.settings
        values = settings.model_dump()
        values["arm"]["password"] = settings.arm.password.get_secret_value()
        return values

    def _resolved(self, path: str) -> str:
        if path.partition(".")[0] != "cell":
            return path
        return f"{'simulated' if self._values['arm']['kind'] == 'simulated' else 'real'}_{path}"

    def _follow_session(self) -> None:
        if self._session.crop.name != self._crop_name:  # One crop's sizes must not land on another.
            self._crop_name = self._session.crop.name
            self._edits = {path: value for path, value in self._edits.items() if not path.startswith("crop.")}
        self.show()
