"""The open collection: what the Label page reads and edits. Every edit goes to the store at once."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from app.models.labels.checks import Norms
from app.models.labels.collection import Collection, Entry
from app.models.labels.types import padded
from app.models.labels.undo import History, State, Step
from app.workers.session import Session

if TYPE_CHECKING:
    from app.models.store.labels import LabelStore

_SAVE_WAIT_S = 5
"""An edit is on the disk before the next can begin."""
_WAIT_BESIDE_ARM_S = 0.1
"""The waiting thread is the one that takes Stop, and a real arm halts if it freezes."""
_RETRY_MS = 3000
_MOST_CACHED = 2000


class Desk(QObject):
    """Lives on the GUI thread, which is the only one that edits. A task must call `flush` before it reads."""

    changed = Signal(object)
    """The entries that are different now."""
    classes_changed = Signal()

    def __init__(self, store: "LabelStore", collection: Collection, session: Session) -> None:
        super().__init__()
        self.store, self.collection = store, collection
        self.history = History()
        self.norms: Norms = {}
        self.is_failing = False
        """The last attempt to write failed. It is tried again every few seconds."""
        self._session = session
        self._cache: dict[int, Entry] = {}
        self._unsaved: dict[int, Entry] = {}
        self._saved_collection = collection
        self._lock, self._writing = threading.Lock(), threading.Lock()
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._save_again)

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved) or self.collection.classes != self._saved_collection.classes

    def entry(self, image_id: int) -> Entry:
        if image_id not in self._cache:
            if len(self._cache) > _MOST_CACHED:
                self._cache.clear()
            entry = self._unsaved.get(image_id) or next(self.store.entries(self.collection, [image_id]))
            self._cache[image_id] = self._fitted(entry)
        return self._cache[image_id]

    def apply(
        self, entries: Sequence[Entry], collection: Collection | None = None, run: object = None
    ) -> None:
        """One edit, which can be undone. See `History.add` for `run`."""
        before = State(self.collection, tuple(self.entry(entry.id) for entry in entries))
        self.take(Step(before, State(collection or self.collection, tuple(entries))), run)

    def take(self, step: Step, run: object = None, *, stored: bool = False) -> None:
        """With `stored`, a task has written it already."""
        if step.before != step.after:
            self.history.add(step, run)
            self._go(step, stored=stored)

    def note(self, entries: Iterable[Entry] = (), collection: Collection | None = None) -> None:
        """Store what is no edit of the user's, such as a model's proposals or the place reached."""
        self.collection = collection or self.collection
        self._put(list(entries), 0)

    def undo(self) -> Step | None:
        return self._retrace(self.history.undo())

    def redo(self) -> Step | None:
        return self._retrace(self.history.redo())

    def forget(self) -> None:
        """The store has changed underneath."""
        self._cache.clear()

    def flush(self) -> None:
        """Write what is waiting. Any thread. If that fails, it all goes on waiting."""
        with self._writing:
            with self._lock:
                waiting, collection = dict(self._unsaved), self.collection
            if waiting or collection is not self._saved_collection:
                try:
                    self.store.save(collection, waiting.values())
                except Exception:
                    self.is_failing = True
                    raise
            self.is_failing = False
            with self._lock:
                self._saved_collection = collection
                self._unsaved = {
                    key: each for key, each in self._unsaved.items() if waiting.get(key) is not each
                }

    def close(self) -> None:
        self._save(_SAVE_WAIT_S)
        self._retry.stop()

    def _retrace(self, step: Step | None) -> Step | None:
        if step is not None and len(step.after.entries) == 1:
            (was,), (will_be,) = step.before.entries, step.after.entries
            now = self.entry(was.id)
            since = [label for label in now.labels if label.proposed and label not in was.labels]
            labels = (*will_be.labels, *(label for label in since if label not in will_be.labels))
            entry = replace(will_be, labels=will_be.labels if will_be.finished else labels, doubt=now.doubt)
            step = Step(step.before, State(step.after.collection, (entry,)))
        if step is not None:
            self._go(step)
        return step

    def _go(self, step: Step, *, stored: bool = False) -> None:
        old, new = step.before.collection, step.after.collection
        reclassed = (old.classes, old.aliases) != (new.classes, new.aliases)
        if reclassed:
            self.collection = replace(self.collection, classes=new.classes, aliases=new.aliases)
        if reclassed or stored:
            self.forget()
        beside_arm = self._session.why_busy or self._session.settings.arm.kind != "simulated"
        self._put([] if stored else step.after.entries, _WAIT_BESIDE_ARM_S if beside_arm else _SAVE_WAIT_S)
        if reclassed:
            self.classes_changed.emit()

    def _put(self, entries: Sequence[Entry], wait_s: float) -> None:
        with self._lock:
            self._unsaved.update((entry.id, entry) for entry in entries)
        for entry in entries:
            self._cache.pop(entry.id, None)
        if len(entries) == 1:
            self._cache[entries[0].id] = self._fitted(entries[0])
        self._save(wait_s)
        self.changed.emit(entries)

    def _save(self, wait_s: float) -> None:
        written = threading.Event()
        for call in (self.flush, written.set):
            self._session.storage.submit(call)
        written.wait(wait_s)
        if not self._retry.isActive():
            self._retry.start()

    def _save_again(self) -> None:
        if self.has_unsaved:
            self._save(0)

    def _fitted(self, entry: Entry) -> Entry:
        """To the classes as they are now."""
        counts = [len(kind.joints) for kind in self.collection.classes]
        if all(
            label.class_id < len(counts) and len(label.joints) == counts[label.class_id]
            for label in entry.labels
        ):
            return entry
        known = (label for label in entry.labels if label.class_id < len(counts))
        labels = (replace(label, joints=padded(label.joints, counts[label.class_id])) for label in known)
        return replace(entry, labels=tuple(labels))
