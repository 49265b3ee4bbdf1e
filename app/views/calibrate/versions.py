"""Saved calibrations: comparing, rolling back, exporting, and checking for a knock."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from app.models.calibration.knock import Check, check_by_moving, check_by_one_look
from app.models.calibration.record import Calibration, Result
from app.models.calibration.report import describe_difference, describe_pose
from app.models.calibration.station import Station
from app.models.text import tr
from app.views.calibrate.collect import TOUR_WARNING
from app.views.calibrate.step import Step
from app.views.kit.buttons import Button
from app.views.kit.dialogs import choose_save
from app.views.kit.fields import Choice
from app.views.kit.layout import Card, Form, column, holder, row
from app.views.kit.table import Column, Table
from app.views.kit.text import Text
from app.views.kit.theme import Tone
from app.workers.calibration import export_calibration, saved_calibrations
from app.workers.task import Job

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage


class VersionsStep(Step):
    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self._loading, self._exporting = page.task(), page.task()
        self.table = Table[Calibration](
            Column(tr("Version"), lambda each: each.name),
            Column(
                tr("Made"), lambda each: time.strftime("%Y-%m-%d %H:%M", time.localtime(each.made_unix_s))
            ),
            Column(tr("State"), lambda each: self._state(each)[0], tone=lambda each: self._state(each)[1]),
            Column(tr("Poses"), lambda each: str(each.result.solution.poses_used), numeric=True),
            Column(
                tr("Held-out (mm)"),
                lambda each: f"{1000 * each.result.solution.held_out_m:.2f}",
                numeric=True,
            ),
            Column(tr("Offsets (mm)"), lambda each: f"{1000 * each.offset_shift_m:.1f}", numeric=True),
            Column(tr("Made on"), _made_on, stretch=True),
            empty=tr("No calibration has been saved yet. Start under Collect."),
        )
        self.main = Card("", self.table, margin=4)
        self.details, self.comparison = Text(role="muted", wrap=True), Text(wrap=True)
        self.other = Choice[Calibration]()
        self.use = Button(tr("Use it"), "history", self._use)
        self.export = Button(tr("Export…"), "export-variant", self._export)
        self._other_row = Form((tr("Compare with"), self.other))
        self._chosen = Card(" ", self.details, row(self.use, self.export), self._other_row, self.comparison)
        self.look = Button(tr("Quick check"), on_click=lambda: self._check(check_by_one_look, ""))
        self.moving = Button(
            tr("Check by moving"), on_click=lambda: self._check(check_by_moving, tr(TOUR_WARNING)), moves=True
        )
        hint = tr(
            "The quick check takes one look, and needs the board exactly where it was for the calibration. "
            "If it has been moved since, check by moving."
        )
        knock = Card(
            tr("Has the camera been knocked?"), Text(hint, "muted", wrap=True), row(self.look, self.moving)
        )
        self.side = holder(column(knock, self._chosen))
        self._chosen.hide()
        self._loading.done.connect(self._show_all)
        self._exporting.done.connect(self._exported)
        self.table.chosen.connect(self._show_chosen)
        self.other.changed.connect(self._compare)

    def entered(self) -> None:
        workspace = self.session.workspace
        self._loading.start(lambda job: saved_calibrations(workspace))

    def refresh(self) -> None:
        page, rig, chosen = self.page, self.session.rig, self.table.current()
        missing = None if rig and rig.calibration.active else tr("No calibration is in use.")
        self.look.block(page.why_occupied or missing)
        self.moving.block(page.why_cannot_move() or missing)
        if chosen is not None:
            foreign = None if self._is_own(chosen) else tr("It was made on another camera, arm or mounting.")
            self.use.block(page.why_occupied or foreign or (tr("It is in use.") if chosen.active else None))

    def _is_own(self, calibration: Calibration) -> bool:
        rig = self.session.rig
        return rig is not None and calibration.devices == rig.calibration.devices

    def _state(self, calibration: Calibration) -> tuple[str, Tone]:
        if not self._is_own(calibration):
            return tr("Other devices"), "neutral"
        if calibration.why_unfit(self.session.crop.clearance_m):
            return (tr("In use, not fit"), "danger") if calibration.active else (tr("Not fit"), "warning")
        return (tr("In use"), "good") if calibration.active else (tr("Verified"), "info")

    def _show_all(self, calibrations: list[Calibration]) -> None:
        self.table.set_rows(calibrations)
        if calibrations:
            self.table.selectRow(
                next((i for i, c in enumerate(calibrations) if c.active and self._is_own(c)), 0)
            )

    def _show_chosen(self, chosen: Calibration) -> None:
        self._chosen.show()
        self._chosen.title.setText(tr("Calibration {name}", name=chosen.name))
        reason = chosen.why_unfit(self.session.crop.clearance_m)
        self.details.setText("\n\n".join(filter(None, [reason, describe_pose(chosen.result.solution)])))
        others = [c for c in self.table.rows if c is not chosen and c.devices.mount == chosen.devices.mount]
        self.other.set_options((each, each.name) for each in others)
        self._other_row.setRowVisible(self.other, bool(others))
        self.comparison.setVisible(bool(others))
        self._compare()

    def _compare(self) -> None:
        if (chosen := self.table.current()) is not None and self.other.count():
            self.comparison.setText(describe_difference(chosen, self.other.value()))

    def _use(self) -> None:
        if (chosen := self.table.current()) is not None:
            self.page.run(
                lambda rig: rig.calibration.activate(chosen.number), tr("Saving…"), lambda _: self.entered()
            )

    def _export(self) -> None:
        chosen, clearance_m = self.table.current(), self.session.crop.clearance_m
        if chosen is None:
            return
        name = f"calibration-{chosen.name}.json"
        if path := choose_save(self.page, tr("Export the calibration"), name, tr("JSON (*.json)")):
            self._exporting.start(lambda job: export_calibration(chosen, clearance_m, path))

    def _exported(self, path: Path) -> None:
        self.page.banner.say(tr("Exported to {file}.", file=path), "good")

    def _check(self, check: Callable[[Station, Result, float], Check], warning: str) -> None:
        rig = self.session.rig
        if rig is None or (active := rig.calibration.active) is None:
            return

        def work(station: Station, job: Job) -> Check:
            found = check(station, active.result, rig.crop.clearance_m)
            rig.calibration.record_check(active, found)
            return found

        # A board left in place is the calibration's own; a fresh tour takes the one now chosen.
        board = None if warning else active.result.board
        self.page.run_at_station(
            work,
            tr("Checking…"),
            lambda found: self._checked(found, bool(warning)),
            warning=warning,
            board=board,
        )

    def _checked(self, check: Check, by_moving: bool) -> None:
        shift_mm, banner = 1000 * check.shift_m, self.page.banner
        if check.passed:
            banner.say(
                tr("The camera has not moved: its aim agrees to {shift:.1f} mm.", shift=shift_mm), "good"
            )
        elif by_moving:
            banner.error(
                tr(
                    "The camera has been knocked: its aim is {shift:.1f} mm off. Calibrate again.",
                    shift=shift_mm,
                )
            )
        else:
            banner.error(
                tr(
                    "The camera or the board has moved by {shift:.1f} mm. A real arm will not pick until a "
                    "check passes. Check by moving, or calibrate again.",
                    shift=shift_mm,
                )
            )
        self.entered()


def _made_on(calibration: Calibration) -> str:
    devices = calibration.devices
    mount = tr("on the wrist") if devices.mount == "wrist" else tr("fixed")
    return f"{devices.camera} ({mount}), {devices.arm}"
