"""The left column: progress, filters and thumbnails, and moving from one image to the next."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from app.models.arrays import Box
from app.models.labels.collection import Counts, Entry, Filter, Stage
from app.models.text import tr
from app.views.kit.fields import Choice
from app.views.kit.layout import Card, column, fill, row
from app.views.kit.text import Text
from app.views.label.editor import Editor
from app.views.label.strip import Strip
from app.views.page import Page
from app.workers import label_jobs

_WIDTH = 216
_SURVEY_EVERY_MS = 700
_AHEAD = (1, 2, -1, 3)


class Browser(Card):
    """The list stays as it is while its images are edited, so none vanishes from under the hand."""

    leaving = Signal()
    surveyed = Signal()
    pointed = Signal(object)
    """The box to look at in the image that was asked for."""

    def __init__(self, page: Page, editor: Editor) -> None:
        super().__init__("", margin=8)
        self._editor = editor
        self.counts, self.tags = Counts(), list[str]()
        self.by_doubt = False
        self._doubted: set[int] = set()
        self.strip = Strip(editor)
        self.stage = Choice((stage, tr(stage)) for stage in Stage)
        self.kind, self.tag = Choice[int | None](), Choice[str | None]()
        self.progress, self.detail = Text(role="heading"), Text(role="caption", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self.listing, self._survey = page.task(), page.task()
        self._wanted: tuple[int, Box | None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SURVEY_EVERY_MS)
        self.setFixedWidth(_WIDTH)
        summary = column(self.progress, self._bar, self.detail, gap=4, margin=4)
        fill(self.body, summary, self.stage, row(self.kind, self.tag, gap=4), (self.strip, 1))
        self.body.setSpacing(4)
        for choice in (self.stage, self.kind, self.tag):
            choice.changed.connect(self._on_filter)
        self.strip.chosen.connect(self.show_image)
        self.listing.done.connect(self._on_listed)
        self._survey.done.connect(self._on_surveyed)
        self._timer.timeout.connect(self.survey)
        editor.opened.connect(self._on_opened)
        editor.edited.connect(self._on_edited)
        editor.classes_changed.connect(self._on_classes)

    @property
    def filter(self) -> Filter:
        kind = self.kind.value() if self.kind.count() else None
        return Filter(self.stage.value(), kind, self.tag.value() if self.tag.count() else None)

    @property
    def row(self) -> int:
        """Of the image in hand, or of the one after it if it is not listed."""
        return bisect_left(self.strip.ids, self._editor.entry.id if self._editor.entry else 0)

    @property
    def is_listed(self) -> bool:
        return self._editor.entry is not None and self._lists(self._editor.entry.id)

    def ahead(self) -> list[Entry]:
        desk, ids = self._editor.desk, self.strip.ids
        rows = (self.row + step for step in _AHEAD)
        likely = [*filter(None, [self._most_doubted()]), *(ids[row] for row in rows if 0 <= row < len(ids))]
        return [desk.entry(key) for key in likely] if desk else []

    def relist(self, wanted: int | None = None, box: Box | None = None) -> None:
        """Then show `wanted`, whatever the filter; by default, stay on the image in hand if it is listed."""
        self._wanted = (wanted, box) if wanted else self._wanted
        if (desk := self._editor.desk) is not None:
            chosen = self.filter
            self.listing.start(lambda job: label_jobs.listing(job, desk, chosen))

    def survey(self) -> None:
        if (desk := self._editor.desk) is not None:
            self._survey.start(lambda job: label_jobs.survey(desk))

    def show_image(self, image_id: int | None) -> None:
        self.leaving.emit()
        self._editor.show(image_id)
        self.strip.reveal(self.row)

    def step(self, by: int) -> None:
        ids = self.strip.ids
        target = self.row + by - (by > 0 and not self.is_listed)
        if by == 1 and (doubted := self._most_doubted()):
            self._doubted.add(doubted)
            self.show_image(doubted)
        elif 0 <= target < len(ids):
            self.show_image(ids[target])
        else:
            self._editor.said.emit(
                tr("This is the last image.") if by > 0 else tr("This is the first image.")
            )

    def next_unfinished(self) -> None:
        if (desk := self._editor.desk) is not None:
            chosen, here = self.filter, self._editor.entry.id if self._editor.entry else 0
            waiting = desk.store.ids(
                desk.collection.id, Filter(Stage.UNFINISHED, chosen.class_id, chosen.tag)
            )
            if waiting:
                self.show_image(waiting[bisect_left(waiting, here + 1) % len(waiting)])
            else:
                self._editor.said.emit(tr("Every image is finished."))

    def _lists(self, image_id: int) -> bool:
        row = bisect_left(self.strip.ids, image_id)
        return image_id in self.strip.ids[row : row + 1]

    def _most_doubted(self) -> int | None:
        """Of those that have not been shown for their doubt yet."""
        desk, entry = self._editor.desk, self._editor.entry
        if desk is None or entry is None or not self.by_doubt:
            return None
        order = desk.store.by_doubt(desk.collection.id, self.filter)
        return next((key for key in order if key != entry.id and key not in self._doubted), None)

    def _on_filter(self) -> None:
        self.relist()

    def _on_opened(self) -> None:
        self.counts, self.tags, self._wanted = Counts(), [], None
        self.listing.cancel()
        self._survey.cancel()
        self.stage.show_value(Stage.ALL)
        for choice in (self.kind, self.tag):
            choice.set_options([])
        self.strip.set_ids(())
        self._show_counts()

    def _on_classes(self) -> None:
        names = [kind.name for kind in self._editor.collection.classes]
        self.kind.set_options([(None, tr("Class")), *enumerate(names)])

    def _on_edited(self, entries: Sequence[Entry]) -> None:
        self.strip.viewport().update()
        is_back = self.filter == Filter() and not all(self._lists(entry.id) for entry in entries)
        if is_back or any(entry.removed for entry in entries):
            self.relist()
        if not self._timer.isActive():
            self._timer.start()

    def _on_listed(self, ids: list[int]) -> None:
        if self._editor.desk is None:
            return
        self.strip.set_ids(ids)
        wanted, self._wanted = self._wanted, None
        if wanted is not None:
            self.show_image(wanted[0])
            if wanted[1] is not None:
                self.pointed.emit(wanted[1])
        elif not self.is_listed:
            entry, last = self._editor.entry, self._editor.collection.last_image_id
            near = entry.id if entry and entry.removed else 0 if entry else last or 0
            self.show_image(ids[min(bisect_left(ids, near), len(ids) - 1)] if ids else None)
        self._editor.changed.emit()
        self.survey()

    def _on_surveyed(self, survey: label_jobs.Survey) -> None:
        if self._editor.desk is not None:
            self.counts, self.tags, self._editor.desk.norms = survey
            self._show_counts()

    def _show_counts(self) -> None:
        counts = self.counts
        self.progress.setText(tr("{done:,} of {all:,} finished", done=counts.finished, all=counts.images))
        self.detail.setText(
            tr(
                "Objects {objects:,} · begun {begun:,} · proposed {proposed:,}",
                objects=counts.objects,
                begun=counts.labelled,
                proposed=counts.proposed,
            )
        )
        self._bar.setRange(0, max(counts.images, 1))
        self._bar.setValue(counts.finished)
        chosen = [self.tag.value()] if self.tag.count() and self.tag.value() else []
        tags = sorted({*self.tags, *filter(None, chosen)})
        if self.tag.count() != len(tags) + 1 or any(self.tag.findText(tr(tag)) < 0 for tag in tags):
            self.tag.set_options([(None, tr("Tag")), *((tag, tr(tag)) for tag in tags)])
        self.surveyed.emit()
