"""The picture, with the fruit and leaf regions to draw on it."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal

from app.models.arrays import Box, Point
from app.models.lighting.patches import MIN_SIDE_PX, Regions
from app.models.text import tr
from app.views.kit.canvas import Canvas, Pointer
from app.views.kit.fields import Segmented
from app.views.kit.ink import CYAN, YELLOW, Ink


class RegionView(Canvas):
    """A drag adds a region of the kind that `tool` shows, and a click on one takes it away."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.regions = Regions()
        self.editable = True
        self.drag_pans = False
        self.tool = Segmented([("fruit", tr("Draw fruit")), ("leaf", tr("Draw leaf"))])
        self._from: Point | None = None
        self._dragged: Box | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.overlays.append(self._paint)
        self.pressed.connect(self._begin)
        self.moved.connect(self._drag)
        self.released.connect(self._end)

    def show_regions(self, regions: Regions) -> None:
        self.regions = regions
        self.update()

    def _begin(self, pointer: Pointer) -> None:
        self._from = (pointer.x, pointer.y) if self.editable else None

    def _drag(self, pointer: Pointer) -> None:
        if self._from is not None:
            (x1, x2), (y1, y2) = sorted((self._from[0], pointer.x)), sorted((self._from[1], pointer.y))
            self._dragged = x1, y1, x2, y2
            self.update()

    def _end(self, pointer: Pointer) -> None:
        self._drag(pointer)
        box, self._from, self._dragged = self._dragged, None, None
        if box is None:
            return
        if min(box[2] - box[0], box[3] - box[1]) > MIN_SIDE_PX + 1:
            kind = self.tool.value()
            self.edited.emit(replace(self.regions, **{kind: (*getattr(self.regions, kind), box)}))
            return
        slack = 4 / self.zoom

        def others(boxes: tuple[Box, ...]) -> tuple[Box, ...]:
            x, y = pointer.x, pointer.y
            return tuple(b for b in boxes if max(b[0] - x, x - b[2], b[1] - y, y - b[3]) > slack)

        self.edited.emit(Regions(others(self.regions.fruit), others(self.regions.leaf)))

    def _paint(self, ink: Ink) -> None:
        kinds = (self.regions.fruit, YELLOW, tr("Fruit")), (self.regions.leaf, CYAN, tr("Leaf"))
        for boxes, colour, name in kinds:
            if boxes:
                ink.boxes(boxes, colour, 2 if boxes is self.regions.fruit else 1)
                ink.tag(boxes[0][:2], name, colour)
        if self._dragged is not None:
            ink.boxes(self._dragged, YELLOW if self.tool.value() == "fruit" else CYAN, dashed=True)
