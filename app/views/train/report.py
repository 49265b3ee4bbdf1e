"""The Report tab: choose one model or two, score them, and export what is shown."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.models.evaluation.report import Mistake, Report
from app.models.evaluation.report_files import write_report
from app.models.labels.collection import ShowImage
from app.models.store.models import ModelEntry, ModelLibrary, Source
from app.models.text import tr
from app.views.kit.buttons import Button, MenuButton
from app.views.kit.dialogs import choose_save
from app.views.kit.fields import Choice, Segmented
from app.views.kit.layout import STRETCH, column, holder, row
from app.views.kit.status import EmptyState, Progress
from app.views.kit.text import Text
from app.views.page import Page
from app.views.train.pane import VIEWS, ReportPane
from app.workers.training import score


class ReportTab(QWidget):
    use_wanted = Signal(object)

    def __init__(self, page: Page, library: ModelLibrary) -> None:
        super().__init__()
        self._page, self._library = page, library
        self._entries: dict[str, ModelEntry] = {}
        self._source: Source | None = None
        self._scored_on: Source | None = None
        self.reports: Sequence[Report] = ()
        self.scoring, self._saving = page.task(), page.task()
        self.model, self.against = Choice[str](), Choice[str]()
        self.score = Button(tr("Score"), "clipboard-check-outline", self._score)
        self.export = MenuButton(
            tr("Export"),
            "export-variant",
            (tr("HTML page…"), partial(self._export, "html")),
            (tr("CSV table…"), partial(self._export, "csv")),
        )
        self.use = Button(tr("Use"), "check", self._use, tip=tr("Run this model on the Pick page"))
        self.view = Segmented((key, tr(title)) for key, title in VIEWS.items())
        self.panes: list[ReportPane] = []
        self._pane_room = row()
        self._shown = holder(column(row(self.view, STRETCH), (self._pane_room, 1)))
        self._empty = EmptyState(
            "clipboard-check-outline",
            tr("Not scored yet"),
            tr("Choose labelled data on the right and press Score, to see where a model errs."),
        )
        choices = (self.model, 1), Text(tr("against"), "muted"), (self.against, 1)
        bar = row(*choices, self.score, self.export, self.use)
        self.setLayout(column(bar, Progress(self.scoring), (self._shown, 1), (self._empty, 1)))
        self.model.changed.connect(self._show_stored)
        self.against.changed.connect(self._compare)
        self.scoring.done.connect(self._on_done)
        self._saving.done.connect(self._on_saved)
        self._show((), None)

    def set_models(self, entries: Sequence[ModelEntry]) -> None:
        chosen = self.model.currentText()
        self._entries = {entry.name: entry for entry in entries}
        self.model.set_options((name, name) for name in self._entries)
        self.against.set_options([("", tr("No other model")), *((name, name) for name in self._entries)])
        if chosen not in self._entries:
            self._show_stored()

    def set_source(self, source: Source | None) -> None:
        self._source = source
        self._refresh()

    def show_model(self, entry: ModelEntry) -> None:
        if entry.name not in self._entries:
            self.set_models([entry, *self._entries.values()])
        self.model.show_value(entry.name)
        self._show_stored()

    def _show_stored(self) -> None:
        def read(_: object) -> tuple[list[Report], Source | None]:
            stored = self._library.report(entry)
            return ([stored[0]], stored[1]) if stored else ([], None)

        self.against.show_value("")
        self._show((), None)
        if self._entries:
            entry = self._entries[self.model.value()]
            self.scoring.start(read, tr("Reading the report"))

    def _compare(self) -> None:
        if self._source is not None:
            self._score()
        else:
            self._page.banner.say(tr("Choose labelled data to compare the models on, then press Score."))

    def _score(self) -> None:
        source, workspace = self._source, self._page.session.workspace
        assert source is not None
        entries = [self._entries[name] for name in (self.model.value(), self.against.value()) if name]
        self._page.banner.clear()
        self.scoring.start(lambda job: (score(workspace, source, entries, job), source), tr("Scoring"))

    def _on_done(self, result: tuple[Sequence[Report], Source | None]) -> None:
        self._show(*result)

    def _show(self, reports: Sequence[Report], source: Source | None) -> None:
        self.reports, self._scored_on = reports, source
        self._shown.setVisible(bool(reports))
        self._empty.setVisible(not reports)
        self.view.buttons["joints"].setVisible(any(report.more for report in reports))
        while len(self.panes) < len(reports):
            self._add_pane()
        for index, pane in enumerate(self.panes):
            pane.setVisible(index < len(reports))
            if source and index < len(reports):
                pane.show_report(reports[index], source.name, narrow=len(reports) > 1)
        self._refresh()

    def _add_pane(self) -> None:
        self.panes.append(pane := ReportPane(self._page.task))
        self._pane_room.addWidget(pane, 1)
        pane.show_view(self.view.value())
        self.view.changed.connect(pane.show_view)
        for gallery in pane.galleries.values():
            gallery.opened.connect(self._open)

    def _refresh(self) -> None:
        no_model = None if self._entries else tr("There is no model yet.")
        self.use.block(no_model)
        self.score.block(no_model or (None if self._source else tr("Choose labelled data first.")))
        self.export.block(None if self.reports else tr("Score a model first."))

    def _use(self) -> None:
        self.use_wanted.emit(self._entries[self.model.value()])

    def _open(self, mistake: Mistake) -> None:
        if source := self._scored_on:
            shown = ShowImage(
                mistake.image, mistake.box, collection_id=source.collection_id, source=source.folder
            )
            self._page.open_page.emit("label", shown)

    def _export(self, suffix: str) -> None:
        def write(_: object) -> object:
            assert path is not None
            write_report(path, reports)
            return path

        reports = self.reports
        if path := choose_save(self, tr("Export the report"), f"{reports[0].model}.{suffix}", f"*.{suffix}"):
            self._saving.start(write)

    def _on_saved(self, path: object) -> None:
        self._page.banner.say(tr("Saved {file}.", file=path), "good")
