"""What the pointer does: strokes, clicks and drags. None of it is an edit until the gesture ends."""

from dataclasses import replace
from enum import Enum, auto
from math import dist

from PySide6.QtCore import QObject, Qt, Signal

from app.models.arrays import Point
from app.models.geometry import box_iou
from app.models.labels import edits
from app.models.labels.checks import stroke_shares
from app.models.labels.types import NO_JOINT, Joint, Label, LabelClass, Visibility, padded
from app.views.kit.canvas import Canvas, Pointer
from app.views.label.editor import Editor
from app.views.label.scene import Hit, Scene

_DRAG_FROM_PX = 3
_STROKE_FROM_PX = 9
_FILLS_FROM_IOU = 0.4
_NODE_REACH_PX = 16
_NEW_BUD_FROM_PX = 40
_NEW_BUD_FROM_SHARE = 0.25


class Tool(Enum):
    """Each draws over whatever lies under the pointer, and lasts for one object."""

    OBJECT = auto()
    BOX = auto()


class Hand(QObject):
    changed = Signal()
    marked = Signal()
    """A box that was waiting for its joints has got them."""

    def __init__(self, canvas: Canvas, editor: Editor) -> None:
        super().__init__(canvas)
        self._canvas, self._editor = canvas, editor
        self.scene = Scene(())
        self.tool: Tool | None = None
        self.sees_labels = True
        self.pointer: Point | None = None
        self.hover: Hit | None = None
        self.stroke: list[Point] = []
        self.clicks: list[Joint] = []
        self.corner: Point | None = None
        """The first of a box that is being made in two clicks."""
        self.held: Hit | None = None
        self.dragged: Label | None = None
        """What the held label would become."""
        self._path: list[Point] = []
        self._may_be_new = False
        self._forced: Tool | None = None
        canvas.pressed.connect(self._on_press)
        canvas.moved.connect(self._on_move)
        canvas.released.connect(self._on_release)
        canvas.clicked.connect(self._on_click)
        canvas.double_clicked.connect(self._on_double_click)
        canvas.pointer_left.connect(self._on_leave)

    @property
    def kind(self) -> LabelClass:
        """The class of what is being drawn."""
        editor = self._editor
        return editor.kind_of(editor.selected) if editor.marking and editor.selected else editor.kind

    @property
    def draws_box(self) -> bool:
        return not self.kind.joints or Tool.BOX in (self.tool, self._forced)

    @property
    def in_gesture(self) -> bool:
        return bool(self.stroke or self.clicks or self.corner or self.held)

    def use(self, tool: Tool) -> None:
        self.drop()
        self._editor.select(None)
        self.tool = tool
        self.changed.emit()

    def drop(self) -> None:
        """Abandon the gesture."""
        self.stroke, self.clicks = [], []
        self.tool = self._forced = self.corner = self.held = self.dragged = self.hover = None
        self.changed.emit()

    def take_back(self) -> None:
        """The last click, or else the whole gesture."""
        if len(self.clicks) > 1:
            self.clicks.pop()
            self.changed.emit()
        else:
            self.drop()

    def finish_early(self) -> None:
        """Keep the joints clicked so far; the rest are absent."""
        if len(edits.placed(self.clicks)) > 1:
            self._add_joints(padded(tuple(self.clicks), len(self.kind.joints)))
        self.drop()

    def toggle(self, visibility: Visibility) -> None:
        """For the joint being placed, or the one under the pointer, or whatever is selected."""
        editor = self._editor
        if self.clicks and visibility == Visibility.OCCLUDED:
            last = self.clicks[-1]
            if last.visibility:
                self.clicks[-1] = last._replace(visibility=Visibility(3 - last.visibility))
            self.changed.emit()
        elif self.clicks or (
            visibility == Visibility.ABSENT and (editor.marking or self.tool) and not self.draws_box
        ):
            self._click_joint(NO_JOINT)
        elif self.hover is not None and (self.hover.joint is not None or editor.selected is None):
            editor.toggle(self.hover.label, self.hover.joint, visibility)
        elif editor.selected is not None:
            editor.toggle(editor.selected, editor.joint, visibility)

    def look(self, modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> None:
        """Find what is under the pointer, unless the next press would draw in any case."""
        editor = self._editor
        draws = self.tool or editor.marking or self.in_gesture or _tool_for(modifiers)
        self.hover = None
        if self.pointer is not None and editor.ready and self.sees_labels and not draws:
            self.hover = self.scene.hit(self.pointer, self._canvas.zoom, editor.selected)

    def _on_press(self, pointer: Pointer) -> None:
        self._canvas.setFocus()
        if not self._editor.ready:
            return
        self.pointer = pointer[:2]
        self.look(pointer.modifiers)
        if self.hover is not None and self.hover.grabs:
            self.held = self.hover
            self._may_be_new = self._is_at_node(self.held, self.pointer)
            self._path = [self.pointer]
            self._editor.select(self.held.label, self.held.joint)
        else:
            self.stroke = [self.pointer]
            if not self.clicks and self.corner is None:
                self._forced = _tool_for(pointer.modifiers)
        self.changed.emit()

    def _on_move(self, pointer: Pointer) -> None:
        point = self.pointer = pointer[:2]
        if self.held is not None:
            self._path.append(point)
            travel_px = self._apart_px(self._path[0], point)
            length_px = edits.length(edits.placed(self.held.label.joints)) * self._canvas.zoom
            if self._may_be_new and travel_px > max(_NEW_BUD_FROM_PX, _NEW_BUD_FROM_SHARE * length_px):
                self.stroke, self.held, self.dragged, self.hover = self._path, None, None, None
                self._editor.select(None)
            elif self.dragged is not None or travel_px > _DRAG_FROM_PX:
                self.dragged = self._drag(self.held, point)
        elif self.stroke:
            self.stroke.append(point)
        else:
            self.look(pointer.modifiers)
        self.changed.emit()

    def _on_release(self, pointer: Pointer) -> None:
        self._on_move(pointer)
        held, dragged, stroke = self.held, self.dragged, self.stroke
        self.held, self.dragged, self.stroke = None, None, []
        if held is not None and dragged is not None:
            self._editor.swap(held.label, dragged, held.joint)
        elif stroke:
            is_stroke = self._apart_px(stroke[0], stroke[-1]) > _STROKE_FROM_PX
            if is_stroke and not self.clicks and self.corner is None:
                self._end_stroke(stroke)
            else:
                self._end_click(stroke[-1] if is_stroke else stroke[0])
        self.look(pointer.modifiers)
        self.changed.emit()

    def _on_click(self, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.RightButton and self._editor.ready:
            self.pointer = pointer[:2]
            self.look()
            if self.hover is not None:
                self._editor.toggle(self.hover.label, self.hover.joint, Visibility.OCCLUDED)
            elif (self.clicks or self.tool or self._editor.marking) and not self.draws_box:
                self._click_joint(Joint(*edits.within(self.pointer, self._editor.size), Visibility.OCCLUDED))

    def _on_double_click(self, pointer: Pointer) -> None:
        if self.hover is not None and self.hover.label.proposed:
            self._editor.select(self.hover.label)
            self.drop()
            self._editor.accept()

    def _on_leave(self) -> None:
        self.pointer = self.hover = None
        self.changed.emit()

    def _is_at_node(self, hit: Hit, point: Point) -> bool:
        """Buds share nodes, so a long drag from a base is the next bud, unless that joint is chosen."""
        label, editor = hit.label, self._editor
        is_chosen = label == editor.selected and editor.joint == 0
        if self.draws_box or label.proposed or is_chosen or not label.has_joints:
            return False
        return self._apart_px(edits.place_of(label, 0), point) < _NODE_REACH_PX

    def _drag(self, held: Hit, point: Point) -> Label:
        label, size = held.label, self._editor.size
        across, down = point[0] - self._path[0][0], point[1] - self._path[0][1]
        if held.joint is not None:
            return edits.with_joint_at(label, held.joint, point, size)
        return (
            edits.resized(label, held.sides, point, size)
            if held.sides
            else edits.moved(label, across, down, size)
        )

    def _end_stroke(self, stroke: list[Point]) -> None:
        if self.draws_box:
            self._add_box(stroke[0], stroke[-1])
        else:
            self._add_joints(self.joints_of(stroke))

    def joints_of(self, stroke: list[Point]) -> tuple[Joint, ...]:
        editor = self._editor
        class_id = editor.collection.class_named(self.kind.name)
        norm = editor.desk.norms.get(class_id) if editor.desk and class_id is not None else None
        inside = [edits.within(point, editor.size) for point in stroke]
        return edits.joints_along(inside, stroke_shares(self.kind, norm), editor.size)

    def _end_click(self, point: Point) -> None:
        editor = self._editor
        label, joint = editor.selected, editor.joint
        is_free = not (self.clicks or self.tool or self._forced or editor.marking)
        if self.corner is not None:
            self._add_box(self.corner, point)
        elif is_free and label is not None and joint is not None and not label.joints[joint].visibility:
            editor.swap(label, edits.with_joint_at(label, joint, point, editor.size), joint)
        elif self.draws_box and (self.tool or self._forced):
            self.corner = point
        elif self.draws_box or (is_free and self.hover and not self.hover.label.joints):
            editor.select(self.hover.label if self.hover else None)
        elif self.clicks or self._apart_px(point, edits.within(point, editor.size)) < _STROKE_FROM_PX:
            self._click_joint(Joint(*edits.within(point, editor.size)))
        else:
            editor.select(None)

    def _click_joint(self, joint: Joint) -> None:
        if not self.clicks and not self._editor.marking:
            self._editor.select(None)
        self.clicks.append(joint)
        if len(self.clicks) >= len(self.kind.joints):
            self._add_joints(tuple(self.clicks))
        self.changed.emit()

    def _add_box(self, one: Point, other: Point) -> None:
        x1, y1, x2, y2 = box = edits.box_between(one, other, self._editor.size)
        kind = self.kind
        self.drop()
        if min(x2 - x1, y2 - y1) >= 1:
            self._editor.add(Label(0, box), kind, marking=bool(kind.joints))

    def _add_joints(self, joints: tuple[Joint, ...]) -> None:
        editor, kind = self._editor, self.kind
        was_marking = editor.marking
        self.drop()
        if not edits.placed(joints):
            return
        box = edits.box_around(joints, editor.size)
        if (empty := editor.selected if was_marking else self._empty_box(box, kind)) is None:
            editor.add(Label(0, box, joints), kind)
        else:
            editor.swap(empty, edits.with_joints(replace(empty, joints=()), joints, editor.size))
        if was_marking:
            self.marked.emit()

    def _empty_box(self, box: tuple[float, ...], kind: LabelClass) -> Label | None:
        """One of this class that has no joints yet and is plainly the same object."""
        editor = self._editor
        empty = [each for each in editor.labels if editor.kind_of(each) == kind and not each.has_joints]
        overlaps = box_iou(box, [label.box for label in empty])[0]
        return empty[overlaps.argmax()] if empty and overlaps.max() >= _FILLS_FROM_IOU else None

    def _apart_px(self, one: Point, other: Point) -> float:
        return dist(one, other) * self._canvas.zoom


def _tool_for(modifiers: Qt.KeyboardModifier) -> Tool | None:
    if modifiers & Qt.KeyboardModifier.ControlModifier:
        return Tool.BOX
    return Tool.OBJECT if modifiers & Qt.KeyboardModifier.ShiftModifier else None
