"""Measuring the camera's delay and the gripper's closing time."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.models.calibration.timing import measure_closing_s, measure_delay_s
from app.models.text import tr
from app.rig.settings import RigSettings
from app.views.calibrate.step import Step
from app.views.kit.buttons import Button
from app.views.kit.layout import Card, column, holder, row
from app.views.kit.status import Stat
from app.views.kit.text import Text

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage


class _Figure(Card):
    def __init__(
        self, title: str, hint: str, measure: Callable[[], None], use: Callable[[float], None]
    ) -> None:
        self.measured_s: float | None = None
        self.in_use, self.measured = Stat(tr("In use"), tr("ms")), Stat(tr("Measured"), tr("ms"))
        self.measure = Button(tr("Measure"), "timer-outline", measure, moves=True)
        self.use = Button(tr("Use it"), "check", lambda: use(self.measured_s or 0.0))
        figures = row((self.in_use, 1), (self.measured, 1), self.measure, self.use)
        super().__init__(title, Text(hint, "muted", wrap=True), figures)

    def take(self, measured_s: float | None) -> None:
        self.measured_s = measured_s and round(measured_s, 3)

    def refresh(self, in_use_s: float, why_not_measure: str | None, why_not_use: str | None) -> None:
        self.in_use.show_value(1000 * in_use_s)
        self.measured.show_value(self.measured_s and 1000 * self.measured_s)
        self.measure.block(why_not_measure)
        self.use.block(
            tr("There is nothing new to use.") if self.measured_s in (None, in_use_s) else why_not_use
        )


class TimingStep(Step):
    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self.delay = _Figure(
            tr("Camera delay"),
            tr("With the board mounted as for collecting, the arm rocks it in view."),
            self._measure_delay,
            self._use_delay,
        )
        self.closing = _Figure(
            tr("Gripper closing time"),
            tr("With the empty jaws in view, they close three times."),
            self._measure_closing,
            self._use_closing,
        )
        self.main = holder(row((self.delay, 1), (self.closing, 1)))
        text = tr(
            "A swinging fruit is met by the clock, so picks rely on both figures. Set the delay first: "
            "the closing time is read from the same pictures."
        )
        self.side = holder(column(Card(tr("Timing"), Text(text, "muted", wrap=True))))

    def refresh(self) -> None:
        page, settings, rig = self.page, self.session.settings, self.session.rig
        self.delay.refresh(
            settings.camera.delay_s, page.why_cannot_move() or page.why_no_board, page.why_occupied
        )
        no_power = rig.guard.power_refusal() if rig else None
        self.closing.refresh(settings.cell.tool.close_s, no_power or page.why_occupied, page.why_occupied)

    def forget(self) -> None:
        self.delay.take(None)
        self.closing.take(None)

    def _measure_delay(self) -> None:
        if (rig := self.session.rig) is not None:
            self.page.run_at_station(
                lambda station, job: measure_delay_s(station, rig.arm.joints_at, rig.camera_delay_s),
                tr("Measuring the delay…"),
                self.delay.take,
                warning=tr("The tool will rock by 7°, three times."),
            )

    def _measure_closing(self) -> None:
        self.page.run_at_station(
            lambda station, job: measure_closing_s(station),
            tr("Timing the jaws…"),
            self.closing.take,
            warning=tr(
                "The jaws will open and close three times. Take out whatever they hold, and keep clear."
            ),
        )

    def _use_delay(self, delay_s: float) -> None:
        self.closing.take(None)
        self.page.apply_settings(
            lambda settings: settings.changed(camera=settings.camera.changed(delay_s=delay_s))
        )

    def _use_closing(self, close_s: float) -> None:
        def change(settings: RigSettings) -> RigSettings:
            return settings.with_cell(settings.cell.changed(tool=settings.cell.tool.changed(close_s=close_s)))

        self.page.apply_settings(change)
