"""The Models tab: every model of the workspace, and moving them between computers."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.models.store.models import ModelEntry, ModelLibrary
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import choose_file, choose_save, confirm
from app.views.kit.layout import STRETCH, Card, column, row
from app.views.kit.table import Column, Table
from app.views.kit.text import NO_VALUE, Text
from app.views.page import Page
from app.views.train.form import option_name


def _fact(key: str) -> Callable[[ModelEntry], str]:
    return lambda entry: str(entry.info.about.get(key, NO_VALUE))


def _score(key: str) -> Callable[[ModelEntry], str]:
    def text(entry: ModelEntry) -> str:
        score = entry.info.about.get("scores", {}).get(key)
        return NO_VALUE if score is None else f"{100 * score:.1f}"

    return text


def _details(entry: ModelEntry) -> str:
    about = entry.info.about
    finds = tr("Finds: {classes}.", classes=", ".join(kind.name for kind in entry.info.classes))
    if "steps" not in about:
        return finds
    how = tr(
        "Trained on {date} from {start}, on {photos} photos for {steps} steps, with seed {seed}. "
        "Attention: {attention}. Box loss: {loss}. Threshold: {conf:.2f}.",
        date=about["trained"][:10],
        start=tr(about["start"]),
        photos=about["train_photos"],
        steps=about["steps"],
        seed=about["seed"],
        attention=option_name(about["attention"]),
        loss=option_name(about["box_loss"]),
        conf=entry.info.conf,
    )
    return f"{finds}\n{how}"


class ModelsTab(QWidget):
    use_wanted = Signal(object)
    report_wanted = Signal(object)
    changed = Signal()

    def __init__(self, page: Page, library: ModelLibrary) -> None:
        super().__init__()
        self._page, self._library, self._session = page, library, page.session
        self._filing = page.task()
        self.table = Table[ModelEntry](
            Column(tr("Model"), lambda entry: entry.name, stretch=True),
            Column("", self._state, tone=lambda entry: "good" if self._state(entry) else None),
            Column(tr("Data"), lambda entry: _fact("data")(entry)[:20]),
            Column(tr("Recipe"), _fact("recipe")),
            Column("mAP50", _score("map50"), numeric=True),
            Column("F1", _score("f1"), numeric=True),
            Column(tr("Format"), _fact("number_format")),
            Column(tr("Size (MB)"), lambda entry: f"{entry.size_mb:.1f}", numeric=True),
            Column(
                tr("Frame (ms)"),
                lambda entry: f"{entry.frame_ms:.1f}" if entry.frame_ms else NO_VALUE,
                numeric=True,
            ),
            empty=tr("Looking for models…"),
        )
        self.use = Button(tr("Use"), "check", lambda: self.use_wanted.emit(self.table.current()))
        self.report = Button(
            tr("Report"), "chart-box-outline", lambda: self.report_wanted.emit(self.table.current())
        )
        self.export = Button(tr("Export ONNX"), "export-variant", self._export)
        self.delete = Button(tr("Delete"), "delete-outline", self._delete)
        self.bring = Button(
            tr("Import"), "import", self._import, tip=tr("A PickDesk or Ultralytics .onnx file")
        )
        self._details = Text(role="muted", wrap=True)
        bar = row(self.use, self.report, self.export, self.delete, STRETCH, self.bring)
        self.setLayout(column(bar, (Card("", (self.table, 1), self._details), 1)))
        self.table.chosen.connect(self.refresh)
        self.table.opened.connect(self.report_wanted)
        self._filing.done.connect(self._on_filed)
        self._filing.running_changed.connect(self.refresh)
        self.refresh()

    def set_models(self, entries: Sequence[ModelEntry]) -> None:
        chosen, names = self.table.current(), [entry.name for entry in entries]
        self.table.set_rows(entries)
        self.table.selectRow(names.index(chosen.name) if chosen and chosen.name in names else 0)
        self.refresh()

    def refresh(self) -> None:
        entry = self.table.current()
        self._details.setText(_details(entry) if entry else "")
        wait = tr("Wait until the file has been copied.") if self._filing.running else None
        reason = wait or (None if entry else tr("Choose a model first."))
        for button in (self.use, self.report, self.export):
            button.block(reason)
        self.bring.block(wait)
        self.delete.block(reason or (self._why_kept(entry) if entry else None))

    def _state(self, entry: ModelEntry) -> str:
        return tr("In use") if entry.model == self._session.crop.model else ""

    def _why_kept(self, entry: ModelEntry) -> str | None:
        if entry.shipped:
            return tr("This model comes with PickDesk.")
        for crop in self._session.settings.crops.values():
            if crop.model == entry.model:
                return tr("The crop {crop} uses this model.", crop=tr(crop.name))
        return None

    def _import(self) -> None:
        if path := choose_file(self, tr("Import a model"), "ONNX (*.onnx)"):
            self._filing.start(lambda _: tr("Imported {model}.", model=self._library.import_file(path).name))

    def _export(self) -> None:
        def copy(_: object) -> str:
            assert entry and path
            self._library.export(entry, path)
            return tr("Saved {file}.", file=path)

        entry = self.table.current()
        if entry and (
            path := choose_save(self, tr("Export the model"), f"{entry.name}.onnx", "ONNX (*.onnx)")
        ):
            self._filing.start(copy)

    def _delete(self) -> None:
        def remove(_: object) -> str:
            assert entry
            self._library.remove(Path(entry.model).parent)
            return tr("Deleted {model}.", model=entry.name)

        if entry := self.table.current():
            text = tr("{model} and its report will be gone for good.", model=entry.name)
            if confirm(self, tr("Delete this model?"), text, tr("Delete"), danger=True):
                self._filing.start(remove)

    def _on_filed(self, message: str) -> None:
        self._page.banner.say(message, "good")
        self.changed.emit()
