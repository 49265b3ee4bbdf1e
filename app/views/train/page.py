"""The Train page: train on labelled photos, read the report, and put a model to use."""

from functools import partial
from pathlib import Path

from app.models.learning import run as learning
from app.models.store.models import ModelEntry, ModelLibrary, Run
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import confirm
from app.views.kit.layout import SIDE_WIDTH, STRETCH, column, fill, row, scrolling, tabs
from app.views.kit.status import Banner, EmptyState, Progress
from app.views.page import Page
from app.views.train.curves import Curves
from app.views.train.form import TrainForm
from app.views.train.in_use import InUse
from app.views.train.models import ModelsTab
from app.views.train.report import ReportTab
from app.workers.session import Session
from app.workers.training import list_models, list_sources, train

_TRAINING, _REPORT, _MODELS = range(3)
_WARNINGS_SHOWN = 3


class TrainPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._library = ModelLibrary(session.workspace)
        self._unfinished: tuple[Path, Run] | None = None
        self._warnings: list[str] = []
        self._missing = learning.why_cannot_train()
        self.training, self._listing, self._finding, self._tidying = (self.task() for _ in range(4))
        self.form = TrainForm(wants_joints=bool(session.crop.joints))
        self.train = Button(tr("Train"), "brain", self._start, kind="primary", large=True)
        self.progress = Progress(self.training)
        fill(self.form.body, self.train, self.progress)
        self.in_use = InUse(self, self._library)
        self.curves: Curves | None = None
        self.report, self.models = ReportTab(self, self._library), ModelsTab(self, self._library)
        self.resume = Button(tr("Resume"), "play", self._resume)
        self.discard = Button(tr("Discard"), on_click=self._discard)
        self.paused, self.warnings = Banner(self.resume, self.discard, closable=False), Banner()
        empty = EmptyState(
            "brain",
            tr("Teach it your orchard"),
            self._missing or tr("Label about 50 photos, or choose a labelled folder. Then press Train."),
            Button(tr("Label photos"), "vector-square-edit", lambda: self.open_page.emit("label", None)),
            Button(tr("Choose a folder"), "folder-open", self.form.choose_folder),
        )
        self._stage = column(empty)
        self.tabs = tabs(
            (tr("Training"), self._stage),
            (tr("Report"), self.report),
            (tr("Models"), self.models),
        )
        side = scrolling(self.form, self.in_use, STRETCH, width=SIDE_WIDTH)
        self.lay_out(self.warnings, self.paused, (row((self.tabs, 1), side, gap=12), 1))
        self._connect()
        self._refresh()

    def entered(self) -> None:
        workspace = self.session.workspace
        self._finding.start(lambda _: list_sources(workspace))
        self._list_models()

    def busy(self) -> str | None:
        return tr("Training is running. It can be resumed later.") if self.training.running else None

    def _connect(self) -> None:
        for task in (self.training, self._listing, self.report.scoring):
            task.partial.connect(self._on_news)
        self.training.done.connect(self._on_trained)
        self.training.running_changed.connect(self._on_running)
        self._finding.done.connect(self.form.set_projects)
        self._tidying.done.connect(self._refresh)
        self.form.source_changed.connect(self._refresh)
        for tab in (self.report, self.models):
            tab.use_wanted.connect(self.in_use.use)
        self.models.report_wanted.connect(self._show_report)
        self.models.changed.connect(self._list_models)
        self.tabs.currentChanged.connect(self._list_models)
        self.session.settings_changed.connect(self._on_settings)

    def _refresh(self) -> None:
        running = tr("Training is running.") if self.training.running else None
        no_data = None if self.form.source else tr("Label some photos, or choose a labelled folder.")
        self.train.block(self._missing or running or no_data)
        self.resume.block(self._missing)
        self.form.hold(running)
        self.report.set_source(self.form.source)
        self._unfinished = None if running else self._library.unfinished()
        if self._unfinished is None:
            self.paused.clear()
        else:
            self.paused.say(tr("The run {name} was cut short.", name=self._unfinished[0].name))

    def _list_models(self) -> None:
        self.in_use.refresh()
        idle = not self.training.running and not self.session.why_busy
        measure = idle and self.tabs.currentIndex() == _MODELS
        self._listing.start(partial(list_models, self._library, measure=measure))

    def _start(self) -> None:
        if source := self.form.source:
            self._run(Run(source=source, options=self.form.options()), None)

    def _resume(self) -> None:
        if self._unfinished:
            folder, run = self._unfinished
            self._run(run, folder)

    def _discard(self) -> None:
        unfinished, text = self._unfinished, tr("What it has learned so far will be lost.")
        if unfinished and confirm(self, tr("Discard this run?"), text, tr("Discard"), danger=True):
            self._tidying.start(lambda _: self._library.remove(unfinished[0]))

    def _run(self, run: Run, folder: Path | None) -> None:
        self._warnings = []
        self.banner.clear()
        self.warnings.clear()
        if (item := self._stage.takeAt(0)) and (before := item.widget()):
            before.deleteLater()
        self.curves = Curves()
        self._stage.addWidget(self.curves)
        self.tabs.setCurrentIndex(_TRAINING)
        self.training.start(partial(train, self.session.workspace, run, folder), tr("Starting"))

    def _on_news(self, news: learning.Progress | str | tuple[ModelEntry, ...]) -> None:
        if isinstance(news, learning.Progress):
            assert self.curves is not None
            self.curves.add(news)
        elif isinstance(news, str):
            self._warn(news)
        else:
            for part in (self.form, self.report, self.models):
                part.set_models(news)

    def _warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.append(warning)
        lines = self._warnings[-_WARNINGS_SHOWN:]
        if (earlier := len(self._warnings) - len(lines)) > 0:
            lines.append(tr("Earlier warnings: {count}.", count=earlier))
        self.warnings.say("\n".join(lines), "warning")

    def _on_running(self, running: bool) -> None:
        self.train.setVisible(not running)
        self._refresh()
        if not running and self.curves is not None:
            self.curves.left.show_value(None)
            self._list_models()

    def _on_trained(self, entry: ModelEntry) -> None:
        self.banner.say(tr("{model} is ready. Press Use to pick with it.", model=entry.name), "good")
        self._show_report(entry)

    def _show_report(self, entry: ModelEntry) -> None:
        self.report.show_model(entry)
        self.tabs.setCurrentIndex(_REPORT)

    def _on_settings(self) -> None:
        self.models.set_models(self.models.table.rows)
