"""Defining, renaming and extending classes and their skeletons."""

import re

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.errors import InputError
from app.models.labels.classes import redefined
from app.models.labels.collection import Filter
from app.models.labels.types import LabelClass
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import ask
from app.views.kit.fields import Line
from app.views.kit.layout import STRETCH, row, scrolling
from app.views.kit.status import Banner
from app.views.kit.text import Text
from app.views.label.editor import Editor

Draft = list[tuple[str, str]]
"""Each class's name and its joints, as typed."""


def edit_classes(parent: QWidget, editor: Editor) -> None:
    desk = editor.desk
    if desk is None or editor.locked:
        return
    draft = [(kind.name, ", ".join(kind.joints)) for kind in desk.collection.classes or (editor.kind,)]
    old, problem = desk.collection, ""
    while (typed := _ask(parent, draft, problem)) is not None:
        draft = typed
        classes = [
            LabelClass(name, tuple(filter(None, map(str.strip, re.split("[,，、;；]", joints)))))
            for name, joints in draft
        ]
        try:
            new = redefined(
                old, classes, lambda number: bool(desk.store.ids(old.id, Filter(class_id=number)))
            )
        except InputError as error:
            problem = str(error)
        else:
            desk.apply([], new)
            if len(new.classes) > len(old.classes):
                editor.choose(new.classes[-1])
            return


def _ask(parent: QWidget, draft: Draft, problem: str) -> Draft | None:
    grid, lines = QGridLayout(), list[tuple[Line, Line]]()
    for place, title in enumerate((tr("No."), tr("Name"), tr("Joints, in order"))):
        grid.addWidget(Text(title, "caption"), 0, place)
    grid.setColumnStretch(1, 2)
    grid.setColumnStretch(2, 3)

    def add(name: str = "", joints: str = "") -> None:
        lines.append((Line(name, tr("Name")), Line(joints, tr("None: a plain box"))))
        for place, widget in enumerate((Text(str(len(lines) - 1), "muted"), *lines[-1])):
            grid.addWidget(widget, len(lines), place)
        lines[-1][0].setFocus()

    for name, joints in (*draft, ("", "")) if draft[-1][0] else draft:
        add(name, joints)
    banner, table = Banner(closable=False), scrolling(grid, STRETCH)
    banner.error(problem)
    table.setMinimumSize(520, 220)
    hint = Text(
        tr("Separate joints with commas, such as P1, P2, P3, P4. A class keeps its number for good."),
        "muted",
        wrap=True,
    )
    more = row(Button(tr("Add a class"), "plus", add), STRETCH)
    if not ask(parent, tr("Classes and skeletons"), hint, banner, (table, 1), more, accept=tr("Save")):
        return None
    return [(name.value(), joints.value()) for name, joints in lines]
