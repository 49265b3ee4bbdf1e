"""The image in hand, what is selected in it, and every edit that a person can make to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from app.models.arrays import Box
from app.models.crops import Crop
from app.models.geometry import box_iou
from app.models.labels import edits
from app.models.labels.checks import mistakes
from app.models.labels.collection import Collection, Entry
from app.models.labels.proposals import without_proposals
from app.models.labels.types import Label, LabelClass, Visibility, padded
from app.models.perception.detector_info import shipped_models
from app.models.text import tr
from app.workers.label_desk import Desk
from app.workers.session import Session

_COPY_OFFSET_SHARE = 0.2
_SAME_BOX_IOU = 0.9


class Editor(QObject):
    """Widgets show its state and call its edits. An edit that cannot be made just now does nothing."""

    opened = Signal()
    """Another collection, or none."""
    shown = Signal()
    """Another image, or none."""
    edited = Signal(object)
    """The entries that have changed, in view or not."""
    changed = Signal()
    """Anything at all."""
    classes_changed = Signal()
    said = Signal(str)
    """A passing remark on what has just happened."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.desk: Desk | None = None
        self.entry: Entry | None = None
        self.selected: Label | None = None
        self.joint: int | None = None
        self.marking = False
        """The selected box is waiting for its joints."""
        self.flags: dict[int, str] = {}
        self.in_view = False
        """The image's picture is on the canvas. Nothing is edited unseen."""
        self.locked = False
        """A task is rewriting the collection."""
        self._session = session
        self._presets: list[LabelClass] = []
        self.follow_crops()
        self._kind_name = ""
        self._copied: tuple[Label, LabelClass] | None = None

    @property
    def collection(self) -> Collection:
        return self.desk.collection if self.desk else Collection(0, "")

    @property
    def ready(self) -> bool:
        return self.entry is not None and self.in_view and not self.locked

    @property
    def why_not(self) -> str | None:
        return None if self.ready else tr("Wait until an image is in view.")

    @property
    def labels(self) -> tuple[Label, ...]:
        return self.entry.labels if self.entry else ()

    @property
    def size(self) -> edits.Size:
        return (self.entry.width, self.entry.height) if self.entry else (0, 0)

    @property
    def palette(self) -> list[LabelClass]:
        """The collection's classes, then the crops', which join it when they are first used."""
        collection = self.collection
        return [*collection.classes, *(k for k in self._presets if collection.class_named(k.name) is None)]

    @property
    def kind(self) -> LabelClass:
        """The class of the next object."""
        if (class_id := self.collection.class_named(self._kind_name)) is not None:
            return self.collection.classes[class_id]
        return next((kind for kind in self.palette if kind.name == self._kind_name), self.palette[0])

    @property
    def crop(self) -> Crop:
        """The one that the chosen class belongs to, or else the nearest thing."""
        collection, kind = self.collection, self.kind
        number = collection.class_named(kind.name)

        def fit(crop: Crop) -> tuple[bool, bool]:
            is_own = any(
                name == kind.name or collection.class_named(name) == number is not None
                for name in crop.classes
            )
            return is_own, len(crop.joints) == len(kind.joints)

        return max((self._session.crop, *self.crops.values()), key=fit)

    def follow_crops(self) -> None:
        """The crop in use leads if it has a model of the user's own; else those with joints do."""
        self.crops, in_use = self._session.settings.crops, self._session.crop
        crops = sorted(self.crops.values(), key=lambda crop: not crop.joints)
        if in_use.model not in shipped_models():
            crops.insert(0, in_use)
        kinds = (LabelClass(name, crop.joints) for crop in crops for name in crop.classes)
        if (presets := list(dict.fromkeys(kinds))) != self._presets:
            self._presets = presets
            self.classes_changed.emit()

    def select_at(self, box: Box) -> None:
        """The object that has this box, if one has."""
        if self.labels:
            overlaps = box_iou([box], [label.box for label in self.labels])[0]
            if overlaps.max() > _SAME_BOX_IOU:
                self.select(self.labels[overlaps.argmax()])

    def place(self, label: Label) -> int:
        """Among the image's labels, two of which may be equal."""
        return next(
            (place for place, each in enumerate(self.labels) if each is label), self.labels.index(label)
        )

    def kind_of(self, label: Label) -> LabelClass:
        return self.collection.classes[label.class_id]

    def open(self, desk: Desk | None) -> None:
        if self.desk is not None:
            self.desk.close()
            self.desk.disconnect(self)
        self.desk, self._kind_name = desk, ""
        if desk is not None:
            desk.changed.connect(self._on_changed)
            desk.classes_changed.connect(self._on_classes)
        self.show(None)
        self.opened.emit()
        self.classes_changed.emit()

    def show(self, image_id: int | None) -> None:
        self.selected, self.joint, self.marking, self.in_view = None, None, False, False
        self.entry = self.desk.entry(image_id) if self.desk and image_id else None
        if self.desk and image_id:
            self.desk.note(collection=replace(self.collection, last_image_id=image_id))
        self.selected = self._next_proposal()
        self._check()
        self.shown.emit()
        self.changed.emit()

    def refresh(self) -> None:
        """Read the image in hand again."""
        before = self.labels
        self.entry = self.desk.entry(self.entry.id) if self.desk and self.entry else None
        if self.selected not in self.labels:
            self.selected, self.joint, self.marking = None, None, False
        if self.selected is None and not any(label.proposed for label in before):
            self.selected = self._next_proposal()
        self._check()
        self.changed.emit()

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self.changed.emit()

    def choose(self, kind: LabelClass) -> None:
        self._kind_name = kind.name
        self.changed.emit()

    def select(self, label: Label | None, joint: int | None = None, *, marking: bool = False) -> None:
        self.selected, self.joint, self.marking = label, joint, marking
        self.changed.emit()

    def choose_joint(self, joint: int) -> None:
        if self.selected is not None and joint < len(self.selected.joints):
            self.select(self.selected, None if joint == self.joint else joint)

    def add(self, label: Label, kind: LabelClass, *, marking: bool = False) -> None:
        collection, label = self._as(kind, label)
        self._commit((*self.labels, label), label, collection=collection, marking=marking)

    def swap(self, old: Label, new: Label, joint: int | None = None, run: object = None) -> None:
        """A proposal that a person has corrected is that person's label."""
        new = edits.accepted(new)
        self._commit(self._with(old, new), new, joint, run=run)

    def change(self, edit: Callable[[Label], Label], run: object = None) -> None:
        if self.selected is not None:
            self.swap(self.selected, edit(self.selected), self.joint, run)

    def reclass(self, kind: LabelClass) -> None:
        if self.selected is not None:
            collection, label = self._as(kind, edits.accepted(self.selected))
            self._commit(self._with(self.selected, label), label, collection=collection)

    def delete(self) -> None:
        if (label := self.selected) is not None:
            self._commit(self._with(label), self._next_proposal(label) if label.proposed else None)

    def accept(self) -> None:
        """The selected proposal. With none selected, the next one is shown first."""
        if (label := self.selected) is None or not label.proposed:
            self.select(self._next_proposal() or label)
        else:
            self._commit(self._with(label, edits.accepted(label)), self._next_proposal(label))

    def accept_all(self) -> None:
        self._commit(tuple(map(edits.accepted, self.labels)))

    def discard_all(self) -> None:
        if self.entry is not None:
            self._commit(without_proposals(self.entry).labels)

    def nudge(self, across: float, down: float) -> None:
        label, joint = self.selected, self.joint
        if label is not None and self.entry is not None:
            run = (self.entry.id, self.place(label), joint)
            if joint is None:
                self.change(lambda label: edits.moved(label, across, down, self.size), run)
            else:
                x, y = edits.place_of(label, joint)
                self.change(
                    lambda label: edits.with_joint_at(label, joint, (x + across, y + down), self.size), run
                )

    def set_visibility(self, label: Label, joint: int, visibility: Visibility) -> None:
        self.swap(label, edits.with_visibility(label, joint, visibility), joint)

    def toggle(self, label: Label, joint: int | None, visibility: Visibility) -> None:
        """Between `visibility` and visible. With no joint, the whole object is occluded or clear."""
        if joint is not None:
            is_set = label.joints[joint].visibility == visibility
            self.set_visibility(label, joint, Visibility.VISIBLE if is_set else visibility)
        elif visibility == Visibility.OCCLUDED:
            self.swap(label, replace(label, occluded=not label.occluded))

    def reverse(self) -> None:
        self.change(edits.reversed_ends)

    def duplicate(self) -> None:
        if (label := self.selected) is not None:
            x1, y1, x2, y2 = label.box
            offset = _COPY_OFFSET_SHARE * max(x2 - x1, y2 - y1)
            across = offset if x1 + x2 < self.size[0] else -offset
            copy = edits.moved(replace(label, track_id=None, score=None), across, 0, self.size)
            self.add(copy, self.kind_of(label))

    def copy(self) -> None:
        if self.selected is not None:
            self._copied = edits.accepted(self.selected), self.kind_of(self.selected)
            self.said.emit(tr("Copied."))

    def paste(self) -> None:
        if self._copied is not None:
            label, kind = self._copied
            taken = (
                self.entry is None
                or self.entry.frame is None
                or any(each.track_id == label.track_id for each in self.labels)
            )
            x1, y1, x2, y2 = label.box
            across, down = max(min(self.size[0] - x2, 0), -x1), max(min(self.size[1] - y2, 0), -y1)
            label = edits.moved(label, across, down, self.size)
            self.add(replace(label, track_id=None) if taken else label, kind)

    def set_finished(self, finished: bool) -> None:
        """A finished image holds only what a person has accepted."""
        if self.entry is not None and self.ready:
            waiting = sum(label.proposed for label in self.labels) * finished
            self._apply(replace(without_proposals(self.entry) if finished else self.entry, finished=finished))
            if waiting:
                self.said.emit(
                    tr(
                        "Proposals discarded, as they were not accepted: {count}. Ctrl+Z undoes it.",
                        count=waiting,
                    )
                )

    def set_tag(self, tag: str, on: bool) -> None:
        if self.entry is not None and tag:
            others = tuple(each for each in self.entry.tags if each != tag)
            self._apply(replace(self.entry, tags=(*others, tag) if on else others))

    def remove_image(self) -> None:
        if self.desk is not None and self.entry is not None and not self.locked:
            self.desk.apply([replace(self.entry, removed=True)])
            self.said.emit(tr("The image is off the list, and its file is untouched. Ctrl+Z brings it back."))

    def _as(self, kind: LabelClass, label: Label) -> tuple[Collection, Label]:
        collection = self.collection
        if (class_id := collection.class_named(kind.name)) is None:
            class_id, collection = (
                len(collection.classes),
                replace(collection, classes=(*collection.classes, kind)),
            )
        joints = padded(label.joints, len(collection.classes[class_id].joints))
        return collection, replace(label, class_id=class_id, joints=joints)

    def _with(self, old: Label, *new: Label) -> tuple[Label, ...]:
        """The labels with `old` replaced. A model may have withdrawn it while it was being dragged."""
        labels = self.labels
        place = self.place(old) if old in labels else len(labels)
        return (*labels[:place], *new, *labels[place + 1 :])

    def _next_proposal(self, after: Label | None = None) -> Label | None:
        start = self.labels.index(after) + 1 if after in self.labels else 0
        waiting = (*self.labels[start:], *self.labels[: max(start - 1, 0)])
        return next((label for label in waiting if label.proposed), None)

    def _commit(
        self,
        labels: Sequence[Label],
        selected: Label | None = None,
        joint: int | None = None,
        *,
        collection: Collection | None = None,
        marking: bool = False,
        run: object = None,
    ) -> None:
        if self.entry is not None and self.ready:
            self.selected, self.joint, self.marking = selected, joint, marking
            self._apply(replace(self.entry, labels=tuple(labels)), collection, run)

    def _apply(self, entry: Entry, collection: Collection | None = None, run: object = None) -> None:
        if self.desk is not None and self.ready:
            self.desk.apply([entry], collection, run)

    def _check(self) -> None:
        self.flags = mistakes(self.entry, self.desk.norms) if self.desk and self.entry else {}

    def _on_changed(self, entries: Sequence[Entry]) -> None:
        if entries:
            if self.entry is not None and any(entry.id == self.entry.id for entry in entries):
                self.refresh()
            self.edited.emit(entries)

    def _on_classes(self) -> None:
        self.refresh()
        self.classes_changed.emit()
