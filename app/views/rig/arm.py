"""The arm as it is now, in the cell as it is being edited, and the means to move it by hand."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.errors import InputError
from app.models.picking.kinematics import Kinematics
from app.models.text import tr
from app.rig.zed import ZedCamera
from app.views.kit.arm_view import ArmView
from app.views.kit.buttons import Button
from app.views.kit.jog_pad import JogPad
from app.views.kit.layout import Card, column, row
from app.views.kit.status import Progress
from app.views.kit.text import Text
from app.views.page import Page
from app.views.rig.draft import Draft
from app.workers.manual import record_svo, try_gripper


class ArmPanel(QWidget):
    def __init__(self, page: Page, draft: Draft) -> None:
        super().__init__()
        self._session, self._banner, self._draft = page.session, page.banner, draft
        self.view, self.place, self.jog = ArmView(), Text(role="caption"), JogPad(page)
        self._powering, self._gripping, self.filming = page.task(), page.task(), page.task()
        self.power_on = Button(
            tr("Power on"),
            "flash",
            self._power_on,
            tip=tr("Power the arm and release its brakes."),
            moves=True,
        )
        self.try_gripper = Button(tr("Try the gripper"), on_click=self._try_gripper, moves=True)
        self.svo = Button(tr("Record an SVO file"), "record-circle-outline", self._toggle_svo, checkable=True)
        self.fault = Text(wrap=True)
        by_hand = Card(
            tr("Move by hand"),
            self.fault,
            self.jog,
            row((self.power_on, 1), (self.try_gripper, 1), gap=6),
            Progress(self._powering),
        )
        self.setLayout(column((Card("", (self.view, 1), self.place, margin=8), 1), by_hand, self.svo))
        self._powering.done.connect(
            lambda: self._banner.say(tr("The arm is powered. Press Reset, then Enable."), "good")
        )
        self._gripping.done.connect(self._on_gripped)
        self.filming.done.connect(lambda file: self._banner.say(tr("Saved {file}.", file=file), "good"))
        draft.changed.connect(self._show_cell)
        page.session.rig_changed.connect(self._show_cell)

    def refresh(self) -> None:
        session, rig = self._session, self._session.rig
        state = rig.guard.state if rig else None
        self.view.show_arm(state.joints_rad if state else None)
        if rig is None or state is None:
            self.place.setText(tr("No arm is connected."))
        else:
            x, y, z = 1000 * (state.base_T_flange @ rig.cell.tool.flange_T_tool)[:3, 3]
            self.place.setText(tr("Tool at x {x:z.0f}, y {y:z.0f}, z {z:z.0f} mm", x=x, y=y, z=z))
        self.fault.setText((state and state.fault) or "")
        self.fault.setVisible(bool(self.fault.text()))
        occupied = session.why_no_rig or session.why_busy
        if self._powering.running or self._gripping.running:
            occupied = tr("Wait until this has finished.")
        always_on = tr("The simulated arm is always on.") if rig and rig.mode == "simulated" else None
        self.power_on.block(occupied or always_on)
        self.try_gripper.block(occupied or (rig.guard.power_refusal() if rig else None))
        self.svo.setVisible(self.filming.running or (rig is not None and isinstance(rig.camera, ZedCamera)))
        self.svo.setChecked(self.filming.running)

    def _show_cell(self) -> None:
        rig = self._session.rig
        with suppress(InputError):  # A half-typed box leaves the last good drawing.
            self.view.set_cell(self._draft.settings().cell, rig.arm.kinematics if rig else Kinematics())

    def _power_on(self) -> None:
        if (rig := self._session.rig) is not None:
            self._powering.start(lambda job: rig.power_on(), tr("Powering on…"))

    def _try_gripper(self) -> None:
        if (rig := self._session.rig) is not None:
            self._gripping.start(partial(try_gripper, rig.guard))

    def _on_gripped(self, holds: bool | None) -> None:
        told = {
            None: tr("The jaws were told to close and open. There is no fruit input."),
            True: tr("The jaws were told to close and open. The fruit input said: fruit held."),
            False: tr("The jaws were told to close and open. The fruit input said: empty."),
        }
        self._banner.say(told[holds])

    def _toggle_svo(self) -> None:
        rig = self._session.rig
        if self.filming.running:
            self.filming.cancel()
        elif rig is not None and isinstance(rig.camera, ZedCamera):
            file = (
                self._session.workspace.subfolder("recordings") / f"{datetime.now():%Y-%m-%d %H.%M.%S}.svo2"
            )
            self.filming.start(partial(record_svo, self._session.live, rig.camera, file))
