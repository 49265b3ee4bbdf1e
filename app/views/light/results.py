"""What a search leaves to look at: its table, its heat map, and white light against the winner."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from app.models.arrays import Array
from app.models.lighting.proposals import Sight
from app.models.lighting.search import Shot
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.canvas import Canvas
from app.views.kit.ink import GREEN, PINK, WHITE, Ink
from app.views.kit.layout import Card, column, row
from app.views.kit.plot import Plot
from app.views.kit.table import Column, Table
from app.views.kit.text import NO_VALUE, ShortText, Text
from app.views.kit.theme import Tone
from app.views.light.colours import verdict

_OUTSIDE_RGBA = (128, 136, 144, 70)


class ShotTable(Table[Shot]):
    def __init__(self) -> None:
        super().__init__(
            Column(tr("Photograph"), lambda shot: f"{self.rows.index(shot) + 1}  {shot.stage_text}"),
            Column("R", lambda shot: str(shot.rgb[0]), numeric=True),
            Column("G", lambda shot: str(shot.rgb[1]), numeric=True),
            Column("B", lambda shot: str(shot.rgb[2]), numeric=True),
            Column(
                tr("Predicted"), lambda s: NO_VALUE if s.predicted is None else f"{s.predicted:.1f}", True
            ),
            Column(tr("Distance"), lambda shot: f"{shot.reading.distance:.1f}", numeric=True),
            Column("", lambda shot: self._note(shot)[0], stretch=True, tone=lambda shot: self._note(shot)[1]),
            empty=tr("Each photograph of a search is listed here."),
        )
        self._winner: Shot | None = None

    def show_shots(self, shots: Sequence[Shot], winner: Shot | None) -> None:
        self._winner = winner
        self.set_rows(tuple(shots))
        self.scrollTo(self.model().index(shots.index(winner) if winner else len(shots) - 1, 0))

    def _note(self, shot: Shot) -> tuple[str, Tone | None]:
        if shot is self._winner:
            return tr("Winner"), "good"
        if not shot.reading.allowed:
            return verdict(shot.reading)[0], "neutral"
        if shot.predicted is not None:
            return (tr("Disagrees"), "warning") if shot.disagrees else (tr("Agrees"), "info")
        rivals = [other for other in self.rows if other.round == shot.round]
        if shot.round and shot is max(rivals, key=lambda other: other.reading.merit):
            return tr("Best of its round"), "info"
        return "", None


class HeatMap(Card):
    def __init__(self) -> None:
        self.plot, self.key = Plot(tr("Red"), tr("Blue")), Text("", "caption", wrap=True)
        super().__init__(tr("Distance over red and blue"), (self.plot, 1), self.key)
        self.body.setSpacing(2)
        self.image = pg.ImageItem(axisOrder="row-major")
        self.plot.item.addItem(self.image)
        self.plot.item.setRange(xRange=(-6, 261), yRange=(-6, 261), padding=0)
        self.tried, self._winner = (
            self.plot.points(WHITE, size=6),
            self.plot.points(PINK, symbol="star", size=17),
        )

    def show_shots(self, shots: Sequence[Shot], winner: Shot | None, plane: Array | None) -> None:
        for points, shown in ((self.tried, shots), (self._winner, [winner] if winner else [])):
            points.setData([shot.rgb[0] for shot in shown], [shot.rgb[2] for shot in shown], pen="k")
        if winner is None or plane is None or not (allowed := plane >= 0).any():
            self.image.clear()
            self.key.clear()
            return
        low, high = plane[allowed].min(), plane.max()
        shades = (255 * (plane - low) / max(high - low, 1e-6)).clip(0).astype(np.uint8)
        rgba = cv2.cvtColor(cv2.applyColorMap(shades, cv2.COLORMAP_VIRIDIS), cv2.COLOR_BGR2RGBA)
        rgba[~allowed] = _OUTSIDE_RGBA
        self.image.setImage(rgba, levels=(0, 255), rect=QRectF(0, 0, 255, 255))
        self.key.setText(
            tr(
                "Predicted at G {green}: violet {low:.0f} to yellow {high:.0f}. Grey is clipped or too dark.",
                green=winner.rgb[1],
                low=low,
                high=high,
            )
        )


class Comparison(QWidget):
    def __init__(self, close: Callable[[], object]) -> None:
        super().__init__()
        self.captions = ShortText(role="heading"), ShortText(role="heading")
        self.back = Button("", "close", close, kind="flat", tip=tr("Close the comparison"))
        self._canvases = Canvas(), Canvas()
        heads = row((self.captions[0], 1)), row((self.captions[1], 1), self.back)
        self.captions[0].setMinimumHeight(self.back.sizeHint().height())
        self.captions[1].setMinimumHeight(self.back.sizeHint().height())
        sides = (column(head, (canvas, 1), gap=2) for head, canvas in zip(heads, self._canvases, strict=True))
        self.setLayout(row(*((side, 1) for side in sides)))

    def show_sights(self, sights: Sequence[Sight]) -> None:
        for sight, caption, canvas in zip(sights, self.captions, self._canvases, strict=True):

            def paint(ink: Ink, sight: Sight = sight) -> None:
                ink.boxes([found.box for found in sight.found], GREEN)

            caption.setText(sight.summary)
            canvas.still_overlays[:] = [paint]
            canvas.set_image(sight.bgr)
