"""Which attempts the page is about."""

import time
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from app.models.history.records import FAILURES, SUCCESSES, Filter, outcome_name, policy_name
from app.models.picking.policies import POLICIES
from app.models.picking.types import Outcome
from app.models.store.attempts import HOUR_S
from app.models.text import tr
from app.views.kit.dialogs import ask
from app.views.kit.fields import Choice
from app.views.kit.layout import Form, row


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._days = date.today(), date.today()
        self.period = Choice(
            [
                ("all", tr("All time")),
                ("shift", tr("Last 12 hours")),
                ("today", tr("Today")),
                ("yesterday", tr("Yesterday")),
                ("week", tr("Last 7 days")),
                ("month", tr("Last 30 days")),
                ("days", tr("Chosen days…")),
            ]
        )
        self.rig = Choice([(None, tr("Any rig")), (False, tr("Real")), (True, tr("Simulated"))])
        self.crop = Choice[str | None]([(None, tr("Any crop"))])
        self.policy = Choice([(None, tr("Any policy")), *((key, policy_name(key)) for key in POLICIES)])
        groups = [(None, tr("Any outcome")), (SUCCESSES, tr("In the basket")), (FAILURES, tr("Failed"))]
        self.outcome = Choice[tuple[Outcome, ...] | None](
            [*groups, *(((o,), outcome_name(o)) for o in Outcome)]
        )
        choices = self.period, self.rig, self.crop, self.policy, self.outcome
        self.setLayout(row(*((choice, 1) for choice in choices)))
        self.period.activated.connect(self._on_period)
        for choice in choices[1:]:
            choice.changed.connect(self.changed)

    def offer_crops(self, crops: Sequence[str]) -> None:
        if len(crops) + 1 != self.crop.count():
            self.crop.set_options(
                [(None, tr("Any crop")), *((crop, tr(crop).capitalize()) for crop in crops)]
            )

    def value(self) -> Filter:
        since_s = until_s = None
        if self.period.value() == "shift":
            since_s = time.time() - 12 * HOUR_S
        elif days := self._chosen_days():
            since_s, until_s = _midnight_s(days[0]), _midnight_s(days[1] + timedelta(1))
        return Filter(
            since_s, until_s, self.crop.value(), self.policy.value(), self.outcome.value(), self.rig.value()
        )

    def in_words(self) -> str:
        """For a report, which will be read on another day."""
        period = self.period.currentText()
        if days := self._chosen_days():
            period = " – ".join(dict.fromkeys(day.isoformat() for day in days))
        return " · ".join([period, *(choice.currentText() for choice in (self.rig, self.crop, self.policy))])

    def _chosen_days(self) -> tuple[date, date] | None:
        if self.period.value() == "days":
            return self._days
        ago = {"today": (0, 0), "yesterday": (1, 1), "week": (6, 0), "month": (29, 0)}.get(
            self.period.value()
        )
        return None if ago is None else (date.today() - timedelta(ago[0]), date.today() - timedelta(ago[1]))

    def _on_period(self) -> None:
        if self.period.value() == "days":
            edits = [QDateEdit(QDate(day.year, day.month, day.day)) for day in self._days]
            for edit in edits:
                edit.setDisplayFormat("yyyy-MM-dd")
                edit.setDateRange(QDate(2000, 1, 1), QDate(2999, 1, 1))
            if ask(
                self,
                tr("Choose the days"),
                Form((tr("From"), edits[0]), (tr("To"), edits[1])),
                accept=tr("Show"),
            ):
                first, last = sorted(date.fromisoformat(edit.date().toString("yyyy-MM-dd")) for edit in edits)
                self._days = first, last
        self.period.setToolTip(self.in_words())
        self.changed.emit()


def _midnight_s(day: date) -> float:
    return datetime(day.year, day.month, day.day).timestamp()
