"""The side panel for pre-labelling."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.models.labels.collection import Filter, Stage
from app.models.labels.proposals import Found, with_model_classes, with_proposals, without_proposals
from app.models.perception.detector_info import MODEL_FILE, model_name
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.fields import Check, Choice, Number
from app.views.kit.layout import STRETCH, Form, column, row
from app.views.kit.text import Text
from app.views.label.browser import Browser
from app.views.label.bulk import Bulk
from app.views.label.editor import Editor
from app.views.page import Page
from app.workers import label_jobs


class ModelPanel(QWidget):
    reported = Signal(str, object)
    """A sentence, and the problems met."""

    def __init__(self, page: Page, editor: Editor, browser: Browser, bulk: Bulk) -> None:
        super().__init__()
        self._session, self._editor, self._browser, self._bulk = page.session, editor, browser, bulk
        self._is_chosen = False
        self.one_task, self.all_task = page.task(), page.task()
        self.model = Choice[str]()
        self.least = Number(0, 0, 95, "%", step=5)
        self.least.setSpecialValueText(tr("The model's own"))
        self.this = Button(tr("This image"), "auto-fix", self.pre_label, tip=tr("Pre-label this image (P)"))
        self.all = Button(
            tr("All listed"),
            "image-multiple-outline",
            self.pre_label_all,
            tip=tr("Pre-label every listed image that is not finished (Shift+P)"),
        )
        self.accept = Button(
            tr("Accept all"), "check-all", editor.accept_all, tip=tr("In this image (Shift+Enter)")
        )
        self.discard = Button(
            tr("Discard all"), "close", editor.discard_all, tip=tr("In this image (Shift+Del)")
        )
        self.by_doubt = Check(tr("Next goes to the least sure image"))
        self.clear = Button(tr("Discard in every image"), "broom", self._clear, kind="flat")
        self.setLayout(
            column(
                Form((tr("Model"), self.model), (tr("Least score"), self.least)),
                row(self.this, self.all),
                Text(
                    tr("Proposals are dashed, and count only once you accept or correct them."),
                    "muted",
                    wrap=True,
                ),
                row(self.accept, self.discard),
                self.by_doubt,
                self.clear,
                STRETCH,
            )
        )
        self.model.changed.connect(self._on_model)
        self.least.changed.connect(self.least.clearFocus)  # The keys work again.
        self.by_doubt.changed.connect(self._on_by_doubt)
        self.one_task.partial.connect(self._on_one)
        self.one_task.done.connect(self._on_problems)
        self.all_task.partial.connect(self._on_each)
        self.all_task.done.connect(self._on_all_done)
        editor.opened.connect(self._on_opened)
        editor.changed.connect(self._refresh)
        self.list_models()

    def list_models(self) -> None:
        trained = (self._session.workspace.folder / "models").glob(f"[!.]*/{MODEL_FILE}")
        models = dict.fromkeys(
            [*(crop.model for crop in self._editor.crops.values()), *sorted(map(str, trained))]
        )
        self.model.set_options((model, model_name(Path(model))) for model in models)

    def pre_label(self) -> None:
        if self._editor.entry is not None and self._editor.ready:
            self._start([self._editor.entry.id], alone=True)

    def pre_label_all(self) -> None:
        """From the image in hand onwards, so that the model keeps ahead of the person."""
        ids, start = self._browser.strip.ids, self._browser.row
        if ids and not self._editor.locked:
            self._start([*ids[start:], *ids[:start]], alone=False)

    def _start(self, ids: Sequence[int], *, alone: bool) -> None:
        desk, model, least = self._editor.desk, self.model.value(), self.least.value() / 100
        assert desk is not None
        task = self.one_task if alone else self.all_task
        task.start(
            lambda job: label_jobs.pre_label(job, desk, ids, model, least, finished_too=alone),
            tr("Pre-labelling…"),
        )

    def _on_one(self, found: Found) -> None:
        desk = self._editor.desk
        if desk is not None and desk.collection.id == found.collection_id and not self._editor.locked:
            is_any = any(each.score >= found.least_score for each in found.detections)
            collection = with_model_classes(desk.collection, found.classes) if is_any else desk.collection
            entry = with_proposals(collection, desk.entry(found.image_id), found)
            desk.apply([entry], collection)
            count = sum(label.proposed for label in entry.labels)
            self._editor.said.emit(
                tr("Proposals: {count}. Enter accepts one, Del rejects it.", count=count)
                if count
                else tr("The model finds nothing new here.")
            )

    def _on_each(self, found: Found) -> None:
        desk = self._editor.desk
        if desk is None or desk.collection.id != found.collection_id or self._editor.locked:
            return
        if (collection := with_model_classes(desk.collection, found.classes)) is not desk.collection:
            desk.apply([], collection)
        if not (entry := desk.entry(found.image_id)).finished:
            desk.note([with_proposals(desk.collection, entry, found)])

    def _on_problems(self, problems: list[str]) -> None:
        if problems:
            self.reported.emit("", problems)

    def _on_all_done(self, problems: list[str]) -> None:
        self._editor.said.emit(tr("Pre-labelling is done."))  # A banner would move the canvas in mid-stroke.
        self._on_problems(problems)

    def _clear(self) -> None:
        self._bulk.each(Filter(Stage.PROPOSED), without_proposals, tr("Discarding proposals…"))

    def _on_model(self) -> None:
        self._is_chosen = True

    def _on_by_doubt(self, on: bool) -> None:
        self._browser.by_doubt = on

    def _on_opened(self) -> None:
        self._is_chosen = False
        self.one_task.cancel()
        self.all_task.cancel()

    def _refresh(self) -> None:
        editor = self._editor
        if editor.locked:  # What it proposed now would be lost under the rewrite.
            self.all_task.cancel()
        if not self._is_chosen:
            self.model.show_value(editor.crop.model)
        why = editor.why_not
        block(self.this, why)
        block(self.all, why)
        waiting = any(label.proposed for label in editor.labels)
        for button in (self.accept, self.discard):
            block(button, why or (None if waiting else tr("This image has no proposals.")))
