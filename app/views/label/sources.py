"""Collections, and where their images come from: folders, videos, the camera and other pages."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from app.models.labels.collection import Collection, ShowImage
from app.models.labels.undo import History
from app.models.text import tr
from app.views.kit.dialogs import ask, ask_text, choose_file, choose_folder, confirm
from app.views.kit.fields import Choice, Number
from app.views.kit.layout import Form
from app.views.kit.text import Text
from app.views.label.browser import Browser
from app.views.label.editor import Editor
from app.views.page import Page
from app.workers import label_jobs
from app.workers.label_desk import Desk
from app.workers.label_jobs import Arrival
from app.workers.task import Job

if TYPE_CHECKING:
    from app.models.store.labels import LabelStore

_USUAL_FRAMES = 300


class Sources(QObject):
    reported = Signal(str, object)
    """A sentence, and the problems met."""

    def __init__(self, page: Page, editor: Editor, browser: Browser) -> None:
        super().__init__(page)
        self._page, self._editor, self._browser = page, editor, browser
        self.choice = Choice[int]()
        self.choice.setAccessibleName(tr("Collection"))
        self.task = page.task()
        """Nothing can be edited while it runs."""
        self.scan, self.camera, self.probe = page.task(), page.task(), page.task()
        self._request: ShowImage | None = None
        self._last_capture: int | None = None
        self.choice.changed.connect(self.switch)
        self.task.running_changed.connect(editor.lock)
        self.task.done.connect(self._on_arrival)
        self.scan.partial.connect(self._on_arrival)
        self.scan.done.connect(self._on_scanned)
        self.scan.cancelled.connect(browser.relist)
        self.camera.done.connect(self._on_captured)
        self.probe.done.connect(self._on_video)

    @property
    def _open(self) -> Collection | None:
        return self._editor.desk.collection if self._editor.desk else None

    def run(self, work: "Callable[[Job, LabelStore], Arrival]", text: str = "") -> None:
        """Work on the store, once every edit is in it."""
        if not self._editor.locked:
            self._browser.leaving.emit()
            self.task.start(self._with_store(work), text)

    def switch(self, collection_id: int | None = None) -> None:
        self.run(lambda job, store: label_jobs.arrive(store, collection_id), tr("Opening…"))

    def show(self, request: ShowImage | None = None) -> None:
        """Now, or when the work in hand is done."""
        self._request = request or self._request
        if (wanted := self._request) is not None and not self._editor.locked:
            self._request = None
            self.run(
                lambda job, store: label_jobs.show(job, store, wanted)._replace(box=wanted.box),
                tr("Opening…"),
            )

    def open_folder(self) -> None:
        """As a collection of its own, or the one that it is already."""
        self._scan(None)

    def add_folder(self) -> None:
        self._scan(self._open)

    def add_video(self) -> None:
        from app.devices.video import VIDEO_SUFFIXES

        kinds = tr("Videos") + f" ({' '.join(f'*{suffix}' for suffix in sorted(VIDEO_SUFFIXES))})"
        if path := choose_file(self._page, tr("Add a video's frames"), kinds):
            self.probe.start(lambda job: (path, label_jobs.video_length(path)), tr("Opening…"))

    def capture(self) -> None:
        if not self._editor.locked and not self.camera.running:
            desk, session, into = self._editor.desk, self._page.session, self._open
            last = desk.entry(self._last_capture) if desk and self._last_capture else None
            self.camera.start(lambda job: label_jobs.capture(job, session, into, last))

    def relink(self) -> None:
        if (collection := self._open) and (
            folder := choose_folder(self._page, tr("Where are the images now?"))
        ):
            self.run(lambda job, store: label_jobs.relink(job, store, collection, folder), tr("Looking…"))

    def rename(self) -> None:
        desk = self._editor.desk
        if desk and (
            name := ask_text(
                self._page, tr("Rename the collection"), tr("Name"), tr("Rename"), desk.collection.name
            )
        ):
            desk.note(collection=replace(desk.collection, name=name))
            self.choice.setItemText(self.choice.currentIndex(), name)

    def delete(self) -> None:
        if (collection := self._open) is None:
            return
        text = tr(
            "All the labels of {name} will be lost for good. No image file is deleted.", name=collection.name
        )
        if (
            confirm(self._page, tr("Delete the collection?"), text, tr("Delete"), danger=True)
            and not self._editor.locked
        ):
            self.scan.cancel()
            self._editor.open(None)

            def work(job: Job, store: "LabelStore") -> Arrival:
                store.delete(collection.id)
                return label_jobs.arrive(store)

            self.run(work)

    def _with_store(self, work: "Callable[[Job, LabelStore], Arrival]") -> Callable[[Job], Arrival]:
        desk, workspace = self._editor.desk, self._page.session.workspace

        def run(job: Job) -> Arrival:
            if desk is not None:
                desk.flush()
            return work(job, label_jobs.open_store(workspace))

        return run

    def _scan(self, into: Collection | None) -> None:
        start = self._open.source if self._open else None
        if not self._editor.locked and (
            folder := choose_folder(self._page, tr("Open a folder of photos"), start)
        ):
            work = self._with_store(
                lambda job, store: label_jobs.open_folder(job, store, folder.absolute(), into)
            )
            self.scan.start(work, tr("Listing the images…"))

    def _on_video(self, video: tuple[Path, int]) -> None:
        path, frames = video
        every = Number(frames // _USUAL_FRAMES + 1, 1, max(frames, 1))
        about = Text(
            tr(
                "{name} has {count:,} frames. Identities need frames close together; a detector does not.",
                name=path.name,
                count=frames,
            ),
            wrap=True,
        )
        if ask(
            self._page,
            tr("Add a video's frames"),
            about,
            Form((tr("Take one frame in"), every)),
            accept=tr("Add"),
        ):
            step, into = int(every.value()), self._open
            self.run(
                lambda job, store: label_jobs.add_video(job, store, path, step, into),
                tr("Extracting frames…"),
            )

    def _on_captured(self, arrival: Arrival) -> None:
        if self._open is None or (arrival.collection and arrival.collection.id == self._open.id):
            self._on_arrival(arrival)
            self._last_capture = arrival.image_id

    def _on_scanned(self, arrival: Arrival) -> None:
        if self._open and arrival.collection and arrival.collection.id == self._open.id:
            self._on_arrival(arrival)

    def _on_arrival(self, arrival: Arrival) -> None:
        editor, collection = self._editor, arrival.collection
        self.choice.set_options((each.id, each.name) for each in arrival.collections)
        if collection is None:
            editor.open(None)
        elif editor.desk is None or collection.id != editor.desk.collection.id:
            self._browser.leaving.emit()
            self._last_capture = None
            editor.open(Desk(arrival.store, collection, self._page.session))
        wanted = arrival.image_id
        if (desk := editor.desk) is not None:
            self.choice.show_value(desk.collection.id)
            desk.forget()
            if arrival.step is not None:
                desk.take(arrival.step, stored=True)
                editor.refresh()
            if arrival.moved:
                desk.history = History()  # Its steps hold the old paths.
                self._browser.strip.thumbnails.forget_failures()
                wanted = editor.entry.id if editor.entry else None
            self._browser.relist(wanted, arrival.box)
        self.reported.emit(arrival.message, arrival.problems)
        self.show()
