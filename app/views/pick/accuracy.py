"""How good each rest prediction turned out to be, once the fruit had settled."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.perception.achieved import AFTER_S
from app.models.perception.types import AccuracyTable
from app.models.text import mark, tr
from app.views.kit.layout import STRETCH, Card
from app.views.kit.text import NO_VALUE, Text
from app.views.pick.overlay import Scene

REST_METHODS = {"predict": mark("Predict"), "midpoint": mark("Midpoint")}
PLAIN_SHARE = 0.85
"""Of the best score in view."""


class AccuracyGrid(QWidget):
    """Accuracy and error against the time watched, for each method."""

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(2)
        grid.setVerticalSpacing(4)
        self.cells: dict[tuple[str, str, float], Text] = {}
        for kind, title in (("accuracy", tr("Accuracy, %")), ("error", tr("Error, mm"))):
            top = grid.rowCount() if self.cells else 0
            grid.addWidget(Text(title, "caption"), top, 0)
            for column, after_s in enumerate(AFTER_S, 1):
                grid.addWidget(_right(Text(f"{after_s:g} s" * (top == 0), "caption")), top, column)
                grid.setColumnStretch(column, 1)
            for line, (method, name) in enumerate(REST_METHODS.items(), top + 1):
                grid.addWidget(Text(tr(name)), line, 0)
                for column, after_s in enumerate(AFTER_S, 1):
                    cell = self.cells[kind, method, after_s] = _right(Text())
                    grid.addWidget(cell, line, column)
        self.show_table(None)

    def show_table(self, table: AccuracyTable | None) -> None:
        for (kind, method, after_s), cell in self.cells.items():
            if table is None or after_s not in table.after_s:
                cell.setText(NO_VALUE)
            elif kind == "accuracy":
                cell.setText(f"{100 * table.accuracy[method][table.after_s.index(after_s)]:.0f}")
            else:
                error_mm = 1000 * table.error_m[method][table.after_s.index(after_s)]
                cell.setText(f"{error_mm:.{int(error_mm < 9.95)}f}")


class AccuracyCard(Card):
    """Keeps the last table, the target's if it has one, since a settled fruit is soon picked."""

    def __init__(self) -> None:
        self.grid = AccuracyGrid()
        self.about = Text(role="caption", wrap=True)
        super().__init__(tr("Accuracy achieved"), self.grid, STRETCH, self.about)
        self.table: AccuracyTable | None = None
        self.clear()

    def clear(self) -> None:
        self.table = None
        self.grid.show_table(None)
        self.about.setText(tr("Fills in once a swinging fruit has settled."))

    def show_scene(self, scene: Scene) -> None:
        tracks = scene.observation.tracks
        # A fruit half behind a leaf is picked last, and its box follows the leaf's edge as much as the fruit.
        plain = PLAIN_SHARE * max((track.latest.detection.score for track in tracks), default=0)
        settled = [
            track
            for track in tracks
            if track.achieved is not None and (track is scene.target or track.latest.detection.score >= plain)
        ]
        track = max(settled, key=lambda t: (t is scene.target, t.achieved is self.table), default=None)
        if track is not None and track.achieved is not None and track.achieved is not self.table:
            self.table = track.achieved
            self.grid.show_table(self.table)
            self.about.setText(describe(track.id, self.table))


def describe(track_id: int, table: AccuracyTable) -> str:
    swing = 1000 * table.swing_m
    if table.settled:
        return tr("Fruit #{id}, after a swing of {swing:.0f} mm.", id=track_id, swing=swing)
    return tr(
        "Fruit #{id}, after a swing of {swing:.0f} mm. It never settled, so its rest point is an estimate.",
        id=track_id,
        swing=swing,
    )


def _right(text: Text) -> Text:
    text.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    text.setMinimumWidth(26)
    return text
