"""Importing and exporting labels: what is asked, and what is said before anything is dropped."""

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject

from app.models.labels.merge import Clash
from app.models.labels.types import Dataset
from app.models.text import tr
from app.views.kit.buttons import block
from app.views.kit.dialogs import ask, choose_file, choose_folder
from app.views.kit.fields import Check, Choice, Line
from app.views.kit.layout import STRETCH, Form, Item, scrolling
from app.views.kit.status import Banner
from app.views.kit.text import Text
from app.views.label.editor import Editor
from app.views.label.report import listed
from app.views.label.sources import Sources
from app.views.page import Page
from app.workers import label_jobs
from app.workers.label_jobs import Arrival
from app.workers.task import Job

if TYPE_CHECKING:
    from app.models.labels.formats.registry import FormatName
    from app.models.store.labels import LabelStore

_MOST_MAPPED = 200


class _Read(NamedTuple):
    source: Path
    scratch: Path
    dataset: Dataset


class _Offer(NamedTuple):
    """What could be exported, and what each format would drop of it."""

    dataset: Dataset
    losses: "dict[FormatName, list[str]]"


class Transfer(QObject):
    def __init__(self, page: Page, editor: Editor, sources: Sources) -> None:
        super().__init__(page)
        self._page, self._editor, self._sources = page, editor, sources
        self.reading, self.gathering, self.writing = page.task(), page.task(), page.task()
        self._format: FormatName = "coco"
        self.reading.done.connect(self._on_read)
        self.gathering.done.connect(self._on_gathered)
        self.writing.done.connect(self._on_written)

    def import_folder(self) -> None:
        self._read(choose_folder(self._page, tr("Import a folder of labels and images")))

    def import_file(self) -> None:
        kinds = tr("Archives and label files") + " (*.zip *.json *.xml *.yaml *.yml *.txt)"
        self._read(choose_file(self._page, tr("Import an archive or a label file"), kinds))

    def export(self) -> None:
        if (desk := self._editor.desk) is None:
            return

        def gather(job: Job) -> list[_Offer]:
            from app.models.labels.export import losses
            from app.models.labels.formats.registry import FORMATS

            desk.flush()
            everything = desk.store.dataset(desk.collection.id, job, unfinished=True)
            choices = (label_jobs.finished_part(everything), everything)
            return [
                _Offer(each, {name: losses(each, name).sentences for name in FORMATS}) for each in choices
            ]

        self.gathering.start(gather, tr("Gathering the labels…"))

    def _read(self, source: Path | None) -> None:
        if source is None:
            return
        workspace, desk = self._page.session.workspace, self._editor.desk

        def read(job: Job) -> _Read:
            scratch = label_jobs.unpacking_folder(workspace)
            try:
                return _Read(source, scratch, label_jobs.read_export(job, source, scratch, desk))
            except BaseException:
                shutil.rmtree(scratch, ignore_errors=True)
                raise

        self.reading.start(read, tr("Reading the labels…"))

    def _on_read(self, read: _Read) -> None:
        dataset, current = read.dataset, self._editor.collection
        places = [(True, current.name)] if self._editor.desk else []
        place = Choice([*places, (False, tr("A new collection"))])
        clash = Choice((each, tr(each)) for each in Clash)
        finished = Check(tr("Mark the images as finished"), True)
        names = {kind.name: Line(kind.name, tr("Left out")) for kind in dataset.classes[:_MOST_MAPPED]}
        for name, line in names.items():
            if (known := current.class_named(name)) is not None:
                line.show_value(current.classes[known].name)
        classes = scrolling(Form(*((name[:24], line) for name, line in names.items())), STRETCH)
        classes.setFixedHeight(min(42 * len(names), 170))
        form = Form((tr("Into"), place), (tr("Where both have labels"), clash))
        place.changed.connect(
            lambda here: block(clash, None if here else tr("A new collection has no labels."))
        )
        form.setRowVisible(clash, bool(places))
        found = tr(
            "{objects:,} objects on {images:,} images.",
            objects=dataset.object_count,
            images=len(dataset.images),
        )
        if dataset.problems:
            found += " " + tr("Problems: {count}.", count=len(dataset.problems))
        hint = Text(
            tr("Classes: type another name to rename or merge one, or clear it to leave it out."),
            "muted",
            wrap=True,
        )
        content: list[Item] = [
            Text(found),
            *listed(
                [*dataset.notes, *(line.replace(f"{read.source}{os.sep}", "") for line in dataset.problems)]
            ),
            form,
            finished,
            hint,
            classes,
        ]
        if not ask(self._page, tr("Import labels"), *content, accept=tr("Import")):
            shutil.rmtree(read.scratch, ignore_errors=True)
            return
        mapping, is_here = {name: line.value() for name, line in names.items()}, place.value()
        rule, is_finished, into = clash.value(), finished.value(), self._editor.collection

        def work(job: Job, store: "LabelStore") -> Arrival:
            from app.models.store.label_files import import_dataset

            collection = into if is_here else store.create(read.source.stem, read.source)
            step, clashes = import_dataset(
                store, collection, dataset, job, names=mapping, clash=rule, finished=is_finished
            )
            message = tr("Imported. Ctrl+Z takes it back.")
            if clashes:
                message += " " + tr(
                    "Images that you had labelled too: {count} ({rule}).", count=clashes, rule=tr(rule)
                )
            return label_jobs.arrive(store, collection.id)._replace(step=step, message=message)

        self._sources.run(work, tr("Importing…"))

    def _on_gathered(self, offers: list[_Offer]) -> None:
        from app.models.labels.export import export_dataset, free_folder, is_free
        from app.models.labels.formats.registry import FORMATS

        finished, everything = (offer.dataset for offer in offers)
        if not everything.images:
            self._sources.reported.emit(
                tr("There is nothing to export yet. Label an image first."), everything.problems
            )
            return
        titles = (
            tr("Finished images ({count:,})", count=len(finished.images)),
            tr("Unfinished ones too ({count:,})", count=len(everything.images)),
        )
        scope = Choice((place, title) for place, title in enumerate(titles) if offers[place].dataset.images)
        kind = Choice((name, tr(each.title)) for name, each in FORMATS.items())
        kind.show_value(self._format)
        verdict = Banner(closable=False)

        def judge() -> None:
            lost = offers[scope.value()].losses[kind.value()]
            verdict.say(
                "\n".join(lost) or tr("This format holds everything. Proposals are never exported."),
                "warning" if lost else "good",
            )

        scope.changed.connect(judge)
        kind.changed.connect(judge)
        judge()
        form = Form((tr("Format"), kind), (tr("Images"), scope))
        if not ask(
            self._page, tr("Export labels"), form, verdict, *listed(everything.problems), accept=tr("Export…")
        ):
            return
        name, dataset = kind.value(), offers[scope.value()].dataset
        if parent := choose_folder(self._page, tr("Export to a new folder in")):
            self._format = name
            folder = (
                parent if is_free(parent) else free_folder(parent, f"{self._editor.collection.name}-{name}")
            )
            self.writing.start(
                lambda job: (folder, export_dataset(dataset, folder, name, job)), tr("Exporting…")
            )

    def _on_written(self, result: tuple[Path, Dataset]) -> None:
        folder, written = result
        text = tr(
            "{objects} objects on {images} images, written to {folder}.",
            objects=written.object_count,
            images=len(written.images),
            folder=folder,
        )
        self._sources.reported.emit(text, written.problems)
