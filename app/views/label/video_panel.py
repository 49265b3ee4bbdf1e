"""The side panel for a video's frames: identities, tracking and interpolation."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.models.labels import identities
from app.models.labels.collection import Collection, Entry, Filter
from app.models.labels.proposals import with_model_classes
from app.models.perception.detector import load_detector
from app.models.perception.settings import DETECT_CONF
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.fields import Number
from app.views.kit.layout import STRETCH, Form, column
from app.views.kit.text import Text
from app.views.label.bulk import Bulk
from app.views.label.editor import Editor
from app.views.label.model_panel import ModelPanel
from app.workers.task import Job

_MOST_IDENTITIES = 999_999


class VideoPanel(QWidget):
    carried = Signal(int)
    """The id of the frame that an object has been copied to."""
    typed = Signal()

    def __init__(self, editor: Editor, models: ModelPanel, bulk: Bulk) -> None:
        super().__init__()
        self._editor, self._models, self._bulk = editor, models, bulk
        self.title = Text(role="muted", wrap=True)
        self.identity = Number(-1, -1, _MOST_IDENTITIES, steppers=False)
        self.identity.setSpecialValueText(tr("None"))
        self.track = Button(
            tr("Track the whole video"),
            "go-kart-track",
            self.track_all,
            tip=tr("The model and the tracker propose an identity for each fruit"),
        )
        self.carry = Button(
            tr("Copy to the next frame"),
            "arrow-right-bold-box-outline",
            self.carry_on,
            tip=tr("With its identity (V)"),
        )
        self.fill = Button(
            tr("Interpolate"),
            "vector-line",
            self.interpolate,
            tip=tr("Propose this fruit between the frames where you marked it (I)"),
        )
        self.accept = Button(
            tr("Accept in every frame"),
            "check-all",
            self.accept_identity,
            tip=tr("All proposals of this identity (Ctrl+Enter)"),
        )
        form = Form()
        form.add(tr("Identity"), self.identity, tr("A change holds from this frame on. Two identities swap."))
        self.setLayout(
            column(self.title, self.track, form, self.carry, self.fill, self.accept, STRETCH, gap=6)
        )
        self.identity.changed.connect(self._on_identity)
        editor.changed.connect(self._refresh)

    def track_all(self) -> None:
        model, crop = self._models.model.value(), self._editor.crop

        def change(job: Job, collection: Collection, frames: list[Entry]) -> tuple[Collection, list[Entry]]:
            detector = load_detector(model, DETECT_CONF, threads=1)
            collection = with_model_classes(collection, detector.info.classes)
            return collection, identities.tracked(collection, frames, detector, crop, job)

        if (video := self._video()) is not None:
            self._bulk.run(video, change, tr("Tracking…"))

    def carry_on(self) -> None:
        label, entry = self._editor.selected, self._editor.entry
        if label is None or entry is None:
            return
        arrived: list[Entry] = []

        def change(frames: list[Entry]) -> list[Entry]:
            result, target = identities.carried(frames, entry.id, label)
            arrived.append(target)
            return result

        def follow() -> None:
            self.carried.emit(arrived[0].id)
            self._editor.select(self._editor.labels[-1])

        self._rewrite(change, follow)

    def interpolate(self) -> None:
        self._for_identity(identities.interpolated)

    def accept_identity(self) -> None:
        self._for_identity(identities.with_identity_accepted)

    def _on_identity(self, value: float) -> None:
        editor, identity = self._editor, None if value < 0 else int(value)
        label, entry = editor.selected, editor.entry
        self.typed.emit()
        if label is None or entry is None:
            return
        if (old := label.track_id) is not None and identity is not None:
            new = identity
            self._rewrite(
                lambda frames: identities.swapped(frames, entry.frame or 0, old, new),
                lambda: self._select(new),
            )
        elif identity is not None and any(each.track_id == identity for each in editor.labels):
            editor.said.emit(tr("Another object in this frame has that identity."))
            self._refresh()
        else:
            editor.change(lambda label: replace(label, track_id=identity))

    def _for_identity(self, change: Callable[[Sequence[Entry], int], list[Entry]]) -> None:
        label = self._editor.selected
        if label is not None and (identity := label.track_id) is not None:
            self._rewrite(lambda frames: change(frames, identity), lambda: self._select(identity))

    def _select(self, identity: int) -> None:
        self._editor.select(next((each for each in self._editor.labels if each.track_id == identity), None))

    def _video(self) -> Filter | None:
        entry = self._editor.entry
        return Filter(group=entry.group) if entry and entry.group and entry.frame is not None else None

    def _rewrite(self, change: Callable[[list[Entry]], list[Entry]], then: Callable[[], object]) -> None:
        if (video := self._video()) is not None and self._editor.ready:
            self._bulk.run(video, lambda job, collection, frames: (collection, change(frames)), "", then)

    def _refresh(self) -> None:
        entry, label = self._editor.entry, self._editor.selected
        why = None
        if entry is None or self._video() is None:
            why = tr("This is not a frame of a video. Add one with Add images.")
            self.title.setText(why)
        else:
            self.title.setText(
                tr("Frame {number} of {video}", number=(entry.frame or 0) + 1, video=entry.group)
            )
        block(self.track, why)
        why = why or (None if label else tr("Select an object first."))
        block(self.identity, why)
        block(self.carry, why)
        identity = label.track_id if label else None
        if not self.identity.hasFocus():
            self.identity.show_value(-1 if identity is None else identity)
        for button in (self.fill, self.accept):
            block(button, why or (None if identity is not None else tr("Give it an identity first.")))
