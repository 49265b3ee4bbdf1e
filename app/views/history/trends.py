"""The figures over time, the causes of failure, and the policies side by side."""

from datetime import datetime

import numpy as np
from PySide6.QtWidgets import QWidget

from app.models.history.records import FAILURES, outcome_name, policy_name
from app.models.history.summary import DAY_S, Cause, Figures, Summary, figure
from app.models.text import tr
from app.views.kit.layout import Card, column, row
from app.views.kit.plot import Plot
from app.views.kit.table import Column, Table
from app.views.kit.theme import Colours


class Trends(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.success, self.cycle = Plot(y_title="%"), Plot(y_title=tr("s"))
        self.failures = Plot(y_title=tr("% of attempts"), legend=True)
        self.failures.item.legend.setColumnCount(2)
        self._success = self.success.curve(Colours.good), self.success.points(Colours.good, size=5)
        self._cycle = self.cycle.curve(Colours.accent), self.cycle.points(Colours.accent, size=5)
        colours = Colours.danger, Colours.warning, Colours.violet, Colours.muted
        self._failures = {
            outcome: self.failures.bars(colour, outcome_name(outcome))
            for outcome, colour in zip(FAILURES, colours, strict=True)
        }
        self.causes = Table[Cause](
            Column(tr("Outcome"), lambda cause: outcome_name(cause.outcome)),
            Column(tr("Cause"), lambda cause: cause.text, stretch=True),
            Column(tr("Attempts"), lambda cause: figure(cause.number), numeric=True),
            empty=tr("Nothing has failed."),
        )
        self.policies = Table[tuple[str, Figures]](
            Column(tr("Policy"), lambda each: policy_name(each[0]), stretch=True),
            Column(tr("Attempts"), lambda each: figure(each[1].attempts), numeric=True),
            Column(tr("Success, %"), lambda each: figure(each[1].success_percent, 1), numeric=True),
            Column(tr("Cycle, s"), lambda each: figure(each[1].cycle_s, 1), numeric=True),
            Column(tr("Picked an hour"), lambda each: figure(each[1].picked_per_hour), numeric=True),
        )
        plots = (
            (tr("Success rate"), self.success),
            (tr("Cycle time"), self.cycle),
            (tr("Failures"), self.failures),
        )
        tables = (tr("Failure causes"), self.causes), (tr("Policies compared"), self.policies)
        self.setLayout(
            column(
                *((row(*((Card(name, (part, 1)), 1) for name, part in line)), 1) for line in (plots, tables))
            )
        )

    def show_summary(self, summary: Summary) -> None:
        self.causes.set_rows(summary.causes)
        self.policies.set_rows(list(summary.policies.items()))
        times_s, steps = list(summary.over_time), list(summary.over_time.values())
        cycles_s = [step.cycle_s or 0 for step in steps]
        for item in self._success:
            item.setData(times_s, [step.success_percent or 0 for step in steps])
        for item in self._cycle:
            item.setData(times_s, cycles_s)
        stacked = np.zeros(len(steps))
        for outcome, bars in self._failures.items():
            shares = np.array([100 * step.failures[outcome] / step.attempts for step in steps])
            bars.setOpts(x=times_s, y0=stacked, height=shares, width=0.8 * summary.step_s)
            stacked = stacked + shares
        tops = 100, 1.2 * max(cycles_s, default=1), 1.35 * stacked.max(initial=1)
        for plot, top in zip((self.success, self.cycle, self.failures), tops, strict=True):
            plot.item.setYRange(0, top, padding=0.04)
            plot.item.getAxis("bottom").setTicks([_ticks(times_s, summary.step_s)])
            if times_s:
                plot.item.setXRange(times_s[0] - summary.step_s, times_s[-1] + summary.step_s, padding=0.01)


def _ticks(times_s: list[int], step_s: int) -> list[tuple[int, str]]:
    """Three dates in full. pyqtgraph's own are bare day numbers, or English months."""
    if not times_s:
        return []
    steps = (times_s[-1] - times_s[0]) / step_s
    chosen_s = {times_s[0] + step_s * round(share * steps) for share in (1 / 6, 1 / 2, 5 / 6)}
    form = "%Y-%m-%d" if step_s >= DAY_S else "%m-%d %H:%M"
    return [(at_s, f"{datetime.fromtimestamp(at_s):{form}}") for at_s in sorted(chosen_s)]
