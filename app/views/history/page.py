"""The History page."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from app.models.history.export import export_csv, export_report, simulated_note
from app.models.history.records import FAILURES, Record, outcome_name, policy_name
from app.models.history.summary import figure
from app.models.labels.collection import ShowImage
from app.models.labels.types import LabelClass
from app.models.picking.types import Outcome
from app.models.store.attempts import Attempts
from app.models.text import tr
from app.views.history.detail import Detail
from app.views.history.filters import Filters
from app.views.history.trends import Trends
from app.views.kit.buttons import Button, MenuButton
from app.views.kit.dialogs import ask, choose_save
from app.views.kit.fields import Number, Segmented
from app.views.kit.layout import STRETCH, Card, Form, column, holder, row
from app.views.kit.status import Chip, EmptyState, Progress, Stat
from app.views.kit.table import Column, Table
from app.views.kit.text import Text
from app.views.kit.theme import Tone
from app.views.page import Page
from app.workers.history import BATCH, Listing, read_dossier, read_listing
from app.workers.session import Session
from app.workers.task import Job


class HistoryPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.listing: Listing | None = None
        self._attempts = Attempts(session.workspace)
        self._passed: list[Record] = []
        """The last record of each newer batch."""
        self._listing, self._reading, self._budgeting, self.exporting = (self.task() for _ in range(4))
        self.view = Segmented([("attempts", tr("Attempts")), ("trends", tr("Trends"))])
        self.filters, self.trends = Filters(), Trends()
        self.export = MenuButton(
            tr("Export"),
            "tray-arrow-down",
            (tr("These attempts, as CSV…"), self._export_csv),
            (tr("A shift report, as HTML…"), self._export_report),
        )
        self.budget = Button("", "harddisk", self._read_budget, tip=tr("Disk space for snapshots"))
        self.stats = {
            "attempts": Stat(tr("Attempts")),
            "picked": Stat(tr("Picked")),
            "success": Stat(tr("Success"), "%"),
            "cycle": Stat(tr("Cycle"), tr("s")),
            "rate": Stat(tr("Picked an hour")),
        }
        self.simulated = Chip()
        self.table = Table[Record](
            Column(tr("Time"), lambda each: each.when),
            Column(tr("Outcome"), lambda each: outcome_name(each.outcome), tone=_tone),
            Column(tr("Crop"), lambda each: tr(each.crop).capitalize()),
            Column(tr("Policy"), lambda each: policy_name(each.policy)),
            Column(tr("Cycle, s"), lambda each: figure(each.duration_s, 1), numeric=True),
            Column(tr("Reason"), lambda each: each.why, stretch=True),
            empty=tr("No attempt matches these filters."),
        )
        self.place = Text(role="muted")
        self.newer = Button(tr("Newer"), "chevron-left", partial(self._turn, older=False))
        self.older = Button(tr("Older"), "chevron-right", partial(self._turn, older=True))
        self.detail = Detail(Button(tr("Send to Label"), "vector-square-edit", self._send_to_label))
        self._lay_out()
        self._listing.done.connect(self._show)
        self._reading.done.connect(self.detail.show_dossier)
        self._budgeting.done.connect(self._ask_budget)
        self.exporting.done.connect(self._on_exported)
        self.filters.changed.connect(self._on_filtered)
        self.view.changed.connect(self._show_view)
        self.table.chosen.connect(self._on_chosen)
        self.detail.outcome.changed.connect(self._correct)
        session.storage.written.connect(self._reload)

    def entered(self) -> None:
        self._reload()

    def busy(self) -> str | None:
        return tr("An export is being written.") if self.exporting.running else None

    def _lay_out(self) -> None:
        figures = Card(
            "", row(*((stat, 1) for stat in self.stats.values()), (row(STRETCH, self.simulated), 2))
        )
        listed = Card("", (self.table, 1), row(self.place, STRETCH, self.newer, self.older), margin=8)
        self._views = QStackedWidget()
        for view in (listed, self.trends):
            self._views.addWidget(view)
        tools = row(self.view, (self.filters, 6), STRETCH, self.export, self.budget)
        body = row((column(figures, (self._views, 1)), 13), (self.detail, 7))
        self._content = holder(column(tools, Progress(self.exporting), (body, 1)))
        self.empty = EmptyState(
            "history",
            tr("No attempts yet"),
            tr("Every pick is kept here, with its snapshot, its prediction and its timings."),
            Button(tr("Go to Pick"), on_click=lambda: self.open_page.emit("pick", None), kind="primary"),
        )
        self.lay_out((self._content, 1), (self.empty, 1))
        self._content.hide()
        self.empty.hide()

    def _reload(self) -> None:
        if self.isVisible():
            before = self._passed[-1] if self._passed else None
            self._listing.start(partial(read_listing, self.session.workspace, self.filters.value(), before))

    def _on_filtered(self) -> None:
        self._passed.clear()
        self._reload()

    def _turn(self, *, older: bool) -> None:
        if not self._listing.running:
            self._passed = [*self._passed, self.table.rows[-1]] if older else self._passed[:-1]
            self._reload()

    def _show(self, listing: Listing) -> None:
        first, self.listing = self.listing is None, listing
        summary, total, records = listing.summary, listing.summary.total, listing.records
        if first and listing.any_real and summary.simulated:  # Practice must not pass for the real thing.
            self.filters.rig.show_value(False)
            self._reload()
            return
        self.filters.offer_crops(listing.crops)
        self.empty.setVisible(not listing.crops)
        self._content.setVisible(bool(listing.crops))
        values = total.attempts, total.picked, total.success_percent, total.cycle_s, total.picked_per_hour
        for stat, value, decimals in zip(self.stats.values(), values, (0, 0, 1, 1, 0), strict=True):
            stat.show_value(value, decimals)
        self.simulated.show_state(simulated_note(summary), "info")
        self.simulated.setVisible(bool(summary.simulated))
        kept = self.table.current()
        self.table.set_rows(records)
        self.table.selectRow(next((at for at, each in enumerate(records) if kept and each.id == kept.id), 0))
        skipped = BATCH * len(self._passed)
        place = tr(
            "{first:,} to {last:,} of {count:,}",
            first=skipped + 1,
            last=skipped + len(records),
            count=summary.listed,
        )
        self.place.setText(place if records else "")
        self.newer.block(None if self._passed else tr("These are the newest."))
        self.older.block(
            None if records and skipped + len(records) < summary.listed else tr("These are the oldest.")
        )
        self._show_view()

    def _show_view(self) -> None:
        trends = self.view.value() == "trends"
        self._views.setCurrentIndex(trends)
        self.detail.setVisible(not trends and bool(self.table.rows))
        self.filters.outcome.setVisible(not trends)
        if trends and self.listing is not None:
            self.trends.show_summary(self.listing.summary)

    def _on_chosen(self, record: Record) -> None:
        if self._reading.running or self.detail.dossier is None or self.detail.dossier.record != record:
            self._reading.start(partial(read_dossier, self.session.workspace, record))

    def _correct(self, outcome: Outcome) -> None:
        if (dossier := self.detail.dossier) is not None:
            self.session.storage.submit(partial(self._attempts.correct, dossier.record.id, outcome))

    def _send_to_label(self) -> None:
        if (dossier := self.detail.dossier) is not None and dossier.snapshot_file is not None:
            record = dossier.record
            collection = tr("From the field: {crop}", crop=tr(record.crop))
            tags = (record.outcome.value, *["simulated"] * record.simulated)
            crop = self.session.settings.crops.get(record.crop)
            classes = tuple(LabelClass(name, crop.joints) for name in crop.classes) if crop else ()
            shown = ShowImage(dossier.snapshot_file, copy_into=collection, tags=tags, classes=classes)
            self.open_page.emit("label", shown)

    def _export_csv(self) -> None:
        workspace, wanted = self.session.workspace, self.filters.value()
        if file := choose_save(self, tr("Export as CSV"), f"attempts-{date.today()}.csv"):

            def write(job: Job) -> str:
                count = export_csv(workspace, wanted, file, job)
                return tr("Saved {count:,} attempts to {file}.", count=count, file=file)

            self.exporting.start(write, tr("Exporting…"))

    def _export_report(self) -> None:
        workspace, wanted, scope = self.session.workspace, self.filters.value(), self.filters.in_words()
        if file := choose_save(self, tr("Save a shift report"), f"shift-{date.today()}.html"):

            def write(job: Job) -> str:
                export_report(workspace, wanted, file, scope)
                return tr("Saved {file}.", file=file)

            self.exporting.start(write, tr("Exporting…"))

    def _on_exported(self, message: str) -> None:
        self.banner.say(message, "good")

    def _read_budget(self) -> None:
        self._budgeting.start(lambda job: self._attempts.snapshot_use())

    def _ask_budget(self, use_mb: tuple[float, int]) -> None:
        budget = Number(use_mb[1], 0, 1_000_000, tr("MB"), step=500)
        about = tr(
            "Snapshots now take {used:,.0f} MB. Past the budget the oldest are deleted; their attempts stay.",
            used=use_mb[0],
        )
        content = Text(about, "muted", wrap=True), Form((tr("Budget"), budget))
        if ask(self, tr("Disk space for snapshots"), *content, accept=tr("Keep to this")):
            self.session.storage.submit(partial(self._attempts.set_snapshot_budget, round(budget.value())))


def _tone(record: Record) -> Tone:
    if record.outcome in FAILURES:
        return "danger" if record.outcome is Outcome.MISSED else "warning"
    return "good" if record.outcome.in_basket else "neutral"
