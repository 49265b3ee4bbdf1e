"""Measuring the tool centre point."""

from typing import TYPE_CHECKING

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.coach import is_new_among
from app.models.calibration.tool_point import ToolPoint, solve_tool_point
from app.models.errors import RefusedError
from app.models.text import tr
from app.rig.settings import RigSettings
from app.views.calibrate.step import Step
from app.views.kit.buttons import Button
from app.views.kit.dialogs import confirm
from app.views.kit.fields import Number
from app.views.kit.layout import Card, Form, row
from app.views.kit.status import Stat
from app.views.kit.text import Text

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage


class ToolPointStep(Step):
    board_stands = True

    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self.touches: list[Transform] = []
        self._found: ToolPoint | None = None
        self.record = Button(tr("Record touch"), "target", self._record, kind="primary")
        self.undo = Button(
            "", "undo", lambda: self._set_touches(self.touches[:-1]), tip=tr("Remove the last touch")
        )
        self.clear = Button("", "delete-outline", self.forget, tip=tr("Remove all touches"))
        self.beyond = Number(0, -200, 500, tr("mm"), decimals=1)
        form = Form()
        form.add(
            tr("Tip ahead by"), self.beyond, tr("How far the tip stands beyond the centre of a held fruit.")
        )
        hint = tr(
            "Hold a pointed rod in the gripper. Bring its tip onto one fixed point from four or more "
            "directions, 30° or more apart, and record each."
        )
        buttons = row((self.record, 1), self.undo, self.clear)
        self.side = Card(tr("Tool centre point"), Text(hint, "muted", wrap=True), buttons, form)
        self.count, self.message = Stat(tr("Touches")), Text(wrap=True)
        self.place = [Stat(tr("Flange {axis}", axis=axis), tr("mm")) for axis in "XYZ"]
        self.use = Button(tr("Use it"), "check", self._use)
        self.main = Card("", row(self.count, *self.place, (self.message, 1), self.use, gap=16))
        self.forget()

    def refresh(self) -> None:
        self.record.block(self._why_not_record())
        for button in (self.undo, self.clear):
            button.block(None if self.touches else tr("There are no touches."))
        self.use.block(self.page.why_occupied if self._found else self.message.text())
        for axis, stat in enumerate(self.place):
            stat.show_value(1000 * self._centre_m(self._found)[axis] if self._found else None, 1)

    def forget(self) -> None:
        self._set_touches([])

    def _why_not_record(self) -> str | None:
        rig = self.session.rig
        state = rig and rig.guard.state
        if not state or state.fault:
            return self.session.why_no_rig or tr("The arm does not answer.")
        if state.moving:
            return tr("Waiting for the arm to be still.")
        return (
            None
            if is_new_among(state.base_T_flange, self.touches)
            else tr("This pose has been taken. Move on.")
        )

    def _record(self) -> None:
        if (rig := self.session.rig) and (state := rig.guard.state) and not self._why_not_record():
            self._set_touches([*self.touches, state.base_T_flange])

    def _set_touches(self, touches: list[Transform]) -> None:
        self.touches, self._found = touches, None
        self.count.show_value(len(touches))
        try:
            self._found = solve_tool_point(touches)
        except RefusedError as error:
            self.message.setText(str(error))
        else:
            worst_mm = 1000 * self._found.misses_m.max()
            self.message.setText(tr("The touches agree to within {miss:.2f} mm.", miss=worst_mm))

    def _centre_m(self, found: ToolPoint) -> Array:
        inward = self.session.settings.cell.tool.flange_T_tool[:3, 2]
        centre_m: Array = found.tip_m - inward * self.beyond.value() / 1000
        return centre_m

    def _use(self) -> None:
        if self._found is None:
            return
        centre_m, tool = self._centre_m(self._found), self.session.settings.cell.tool

        def change(settings: RigSettings) -> RigSettings:
            moved = tool.changed(pose=(*centre_m.tolist(), *tool.pose[3:]))
            return settings.with_cell(settings.cell.changed(tool=moved))

        text = tr(
            "The tool's centre moves by {shift:.1f} mm, and every pick with it. "
            "Take the rod out of the gripper.",
            shift=1000 * np.linalg.norm(centre_m - tool.pose[:3]),
        )
        if confirm(self.page, tr("Use this tool centre?"), text, tr("Use it")):
            self.page.apply_settings(change)
