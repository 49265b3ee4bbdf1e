"""The side panel for the selected object."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.labels.edits import length, placed, segments
from app.models.labels.types import Label, LabelClass, Visibility
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.fields import Check, Choice
from app.views.kit.layout import STRETCH, column, fill, holder, row
from app.views.kit.status import Banner
from app.views.kit.text import ShortText, Text
from app.views.label.editor import Editor


class _JointRow(QWidget):
    """A joint's name, the segment that ends at it, and its visibility."""

    def __init__(self, editor: Editor, index: int) -> None:
        super().__init__()
        self.name, self.segment = ShortText(), Text(role="caption")
        states = (
            (Visibility.VISIBLE, "circle", tr("Visible")),
            (Visibility.OCCLUDED, "circle-outline", tr("Occluded (Q, or right-click the joint)")),
            (Visibility.ABSENT, "close", tr("Absent (X)")),
        )
        self.buttons = {
            state: Button(
                "", icon, partial(self._set, editor, index, state), kind="flat", tip=tip, checkable=True
            )
            for state, icon, tip in states
        }
        self.setLayout(row((self.name, 1), self.segment, row(*self.buttons.values(), gap=0)))

    def _set(self, editor: Editor, index: int, visibility: Visibility) -> None:
        if editor.selected is not None:
            editor.set_visibility(editor.selected, index, visibility)
        editor.changed.emit()


class ObjectPanel(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.kind = Choice[LabelClass]()
        self.occluded = Check(tr("Occluded"))
        self.flag = Banner(closable=False)
        self.measure = Text(role="muted")
        self.rows: list[_JointRow] = []
        self.reverse = Button("", "swap-vertical", editor.reverse, tip=tr("Reverse base and tip (F)"))
        self.accept = Button(tr("Accept"), "check", editor.accept, tip=tr("Accept the proposal (Enter)"))
        actions = row(
            self.reverse,
            Button("", "content-duplicate", editor.duplicate, tip=tr("Duplicate (Ctrl+D)")),
            Button("", "trash-can-outline", editor.delete, tip=tr("Delete (Del)")),
            STRETCH,
            self.accept,
            gap=4,
        )
        self._joints = column(gap=0)
        head = row((self.kind, 1), self.occluded)
        self._details = holder(column(self.flag, head, self.measure, self._joints, actions, gap=6))
        self._empty = Text(tr("Click an object, or press Tab, to select it."), "muted", wrap=True)
        self.setLayout(column(self._empty, self._details, STRETCH))
        self.kind.changed.connect(editor.reclass)
        self.occluded.changed.connect(self._on_occluded)
        editor.classes_changed.connect(self._on_classes)
        editor.changed.connect(self._refresh)

    def _on_occluded(self, on: bool) -> None:
        self._editor.change(lambda label: replace(label, occluded=on))

    def _on_classes(self) -> None:
        self.kind.set_options((kind, kind.name) for kind in self._editor.palette)
        self._refresh()

    def _refresh(self) -> None:
        editor, label = self._editor, self._editor.selected
        self._empty.setVisible(label is None)
        self._details.setVisible(label is not None)
        if label is None or label not in editor.labels:
            return
        x1, y1, x2, y2 = label.box
        text = tr("Box {width:.0f} × {height:.0f} px", width=x2 - x1, height=y2 - y1)
        if label.has_joints:
            text += " · " + tr("length {length:.0f} px", length=length(placed(label.joints)))
        self.measure.setText(text)
        self.kind.show_value(editor.kind_of(label))
        self.occluded.show_value(label.occluded)
        self.flag.say(editor.flags.get(editor.place(label), ""), "warning")
        self.accept.setVisible(label.proposed)
        block(self.reverse, None if label.has_joints else tr("It has no joints."))
        self._show_joints(label)

    def _show_joints(self, label: Label) -> None:
        while len(self.rows) < len(label.joints):
            self.rows.append(_JointRow(self._editor, len(self.rows)))
            fill(self._joints, self.rows[-1])
        names, measures = self._editor.kind_of(label).joints, [None, *segments(label.joints)]
        for index, joint_row in enumerate(self.rows):
            joint_row.setVisible(index < len(names))
            if index < len(names):
                joint_row.name.setText(names[index])
                measure = measures[index]
                joint_row.segment.setText("{:.0f} px  {:.0f}°".format(*measure) if measure else "")
                for state, button in joint_row.buttons.items():
                    button.setChecked(state == label.joints[index].visibility)
