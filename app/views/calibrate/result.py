"""A solved calibration, sample by sample, before it is saved."""

from math import degrees
from typing import TYPE_CHECKING

from app.models.calibration.record import Devices, Result, difference
from app.models.calibration.report import describe_lens, describe_pose, describe_scatter
from app.models.calibration.solution import OUTLIER_NAMES, Residual
from app.models.text import tr
from app.views.calibrate.step import Step
from app.views.kit.buttons import Button
from app.views.kit.layout import Card, column, holder, row
from app.views.kit.status import Chip, EmptyState, Stat
from app.views.kit.table import Column, Table
from app.views.kit.text import Text

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage
    from app.views.calibrate.residual_plot import ResidualPlot

_Row = tuple[int, Residual]


class ResultStep(Step):
    live = False

    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self.result: Result | None = None
        self._devices: Devices | None = None
        self._plot: ResidualPlot | None = None
        self.verdict, self.reason = Chip(), Text(wrap=True)
        self.held_out, self.held_out_angle = Stat(tr("Held-out error"), tr("mm")), Stat(tr("In angle"), "°")
        self.doubt, self.doubt_angle = Stat(tr("Uncertainty, 95%"), tr("mm")), Stat(tr("In angle"), "°")
        self.details = Text(role="muted", wrap=True)
        self.save = Button(tr("Save and use"), "content-save-outline", self._save, kind="primary")
        figures = (
            row((self.held_out, 1), (self.held_out_angle, 1)),
            row((self.doubt, 1), (self.doubt_angle, 1)),
        )
        self._summary = Card(
            tr("Result"), *figures, self.reason, self.save, self.details, corner=self.verdict
        )
        self.side = holder(column(self._summary))

        self.table = Table[_Row](
            Column(tr("Sample"), lambda row: str(row[0]), numeric=True),
            Column(tr("Error (mm)"), lambda row: f"{1000 * row[1].error_m:.2f}", numeric=True),
            Column(tr("Angle (°)"), lambda row: f"{degrees(row[1].error_rad):.2f}", numeric=True),
            Column(tr("Use"), _use, stretch=True, tone=lambda row: "danger" if row[1].outlier else "good"),
        )
        self._chart = Card(tr("Each sample against the fit of the others"))
        self._filled = holder(column((self._chart, 1), (Card("", self.table, margin=4), 1)))
        back = Button(tr("Collect samples"), on_click=lambda: page.go_to(page.collect))
        self._empty = EmptyState(
            "axis-arrow", tr("Nothing solved yet"), tr("Collect samples, then press Solve."), back
        )
        self.main = holder(column((self._filled, 1), (self._empty, 1)))
        self.forget()

    def show(self, result: Result) -> None:
        solution, rig = result.solution, self.session.rig
        self.result, self._devices = result, rig.calibration.devices if rig else None
        self.held_out.show_value(1000 * solution.held_out_m, 2)
        self.held_out_angle.show_value(degrees(solution.held_out_rad), 2)
        self.doubt.show_value(1000 * solution.position_doubt_m, 2)
        self.doubt_angle.show_value(degrees(solution.angle_doubt_rad), 3)
        details = [describe_pose(solution), describe_scatter(solution)]
        if result.lens is not None:
            details.append(describe_lens(result.lens))
        if rig is not None:
            shift_mm = 1000 * difference(solution, rig.mount_T_camera).aim_m
            details.append(tr("Using it moves the aim by {shift:.1f} mm.", shift=shift_mm))
        self.details.setText("\n\n".join(details))
        self.table.set_rows(sorted(enumerate(solution.residuals, 1), key=lambda row: not row[1].outlier))
        if self._plot is None:
            from app.views.calibrate.residual_plot import ResidualPlot  # pyqtgraph is slow to load.

            self._plot = ResidualPlot()
            self._chart.body.addWidget(self._plot, 1)
        self._plot.show_residuals(solution.residuals, self.session.crop.clearance_m / 2)
        self._show_filled()

    def refresh(self) -> None:
        if self.result is None:
            return
        solution, clearance_m = self.result.solution, self.session.crop.clearance_m
        reason = solution.why_unverified(clearance_m)
        self.verdict.show_state(
            tr("Not verified") if reason else tr("Verified"), "warning" if reason else "good"
        )
        sound = tr(
            "Over {used} poses, the error is under {limit:.1f} mm: half the crop's clearance.",
            used=solution.poses_used,
            limit=500 * clearance_m,
        )
        self.reason.setText(reason or sound)
        self.save.relabel(tr("Save without using") if reason else tr("Save and use"))
        self.save.block(self.page.why_occupied)

    def forget(self) -> None:
        self.result = None
        self._show_filled()

    def _show_filled(self) -> None:
        for widget in (self._summary, self._filled):
            widget.setVisible(self.result is not None)
        self._empty.setVisible(self.result is None)

    def _save(self) -> None:
        if (result := self.result) and (devices := self._devices):
            self.page.run(lambda rig: rig.calibration.save(devices, result), tr("Saving…"), self._saved)

    def _saved(self, number: int) -> None:
        page, rig = self.page, self.session.rig
        in_use = (
            rig is not None and rig.calibration.active is not None and rig.calibration.active.number == number
        )
        self.forget()
        if in_use:
            page.collect.forget()
            page.go_to(page.touch)
            page.banner.say(
                tr("Calibration v{number} is in use. Prove it with a touch test.", number=number), "good"
            )
        else:
            page.go_to(page.collect)
            page.banner.say(
                tr("Saved as v{number}, and not in use. Add samples to verify it.", number=number)
            )


def _use(row: _Row) -> str:
    cause = row[1].outlier
    return tr("Left out: {cause}", cause=tr(OUTLIER_NAMES[cause])) if cause else tr("Used")
