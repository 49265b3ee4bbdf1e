"""Edits to many images at once, worked out in a task and undone as one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject

from app.models.labels.collection import Entry, Filter
from app.models.labels.undo import Step
from app.models.text import tr
from app.views.label.editor import Editor
from app.views.page import Page
from app.workers import label_jobs


class Bulk(QObject):
    def __init__(self, page: Page, editor: Editor) -> None:
        super().__init__(page)
        self._editor = editor
        self.task = page.task()
        self._then: Callable[[], object] | None = None
        self.task.running_changed.connect(editor.lock)
        self.task.done.connect(self._on_done)

    def run(
        self,
        which: Filter | Sequence[int],
        change: label_jobs.Change,
        text: str,
        then: Callable[[], object] | None = None,
    ) -> None:
        desk = self._editor.desk
        if desk is not None and not self._editor.locked:
            self._then = then
            self.task.start(lambda job: label_jobs.rewrite(job, desk, which, change), text)

    def each(self, which: Filter | Sequence[int], change: Callable[[Entry], Entry], text: str) -> None:
        self.run(which, lambda job, collection, entries: (collection, list(map(change, entries))), text)

    def _on_done(self, step: Step) -> None:
        if self._editor.desk is not None:
            self._editor.desk.take(step)
            self._editor.said.emit(tr("Images changed: {count}.", count=len(step.after.entries)))
            if self._then is not None:
                self._then()
