"""One model's report. Two of these stand side by side to compare."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from app.models.evaluation.report import HEADLINES, THRESHOLDS, Report, Slice
from app.models.evaluation.scores import RECALLS
from app.models.text import mark, tr
from app.views.kit.layout import Card, column, fill, holder, row
from app.views.kit.plot import Plot
from app.views.kit.status import Stat
from app.views.kit.table import Column, Table
from app.views.kit.text import ShortText, Text
from app.views.kit.theme import SERIES, Colours
from app.views.train.gallery import Gallery
from app.workers.task import Task

VIEWS = {
    "scores": mark("Scores"),
    "curves": mark("Curves"),
    "confusion": mark("Confusion"),
    "miss": mark("Misses"),
    "false_alarm": mark("False alarms"),
    "joints": mark("Joints"),
}
_Row = tuple[str, list[int]]


class ReportPane(Card):
    def __init__(self, make_task: Callable[[], Task]) -> None:
        super().__init__("")
        self.name, self._about = ShortText(role="heading"), Text(role="caption", wrap=True)
        self.stats = {key: Stat(tr(title), "%") for key, title in HEADLINES.items()}
        self.slices = Table[Slice](
            Column("", lambda row: tr("{kind}: {name}", kind=tr(row.kind), name=row.title), stretch=True),
            Column(tr("Labels"), lambda row: str(row.labels), numeric=True),
            Column("mAP50", lambda row: f"{100 * row.map50:.1f}", numeric=True),
            Column("P", lambda row: f"{100 * row.precision:.1f}", numeric=True),
            Column("R", lambda row: f"{100 * row.recall:.1f}", numeric=True),
            Column("F1", lambda row: f"{100 * row.f1:.1f}", numeric=True),
        )
        self._joints = Table[tuple[str, float]](
            Column(tr("Metric"), lambda row: row[0], stretch=True),
            Column(tr("Value"), lambda row: f"{row[1]:.4g}", numeric=True),
            empty=tr("This model finds no joints."),
        )
        self._precision, self._f1 = (
            Plot(tr("Recall"), tr("Precision"), legend=True),
            Plot(tr("Threshold"), "F1"),
        )
        for plot in (self._precision, self._f1):
            plot.item.setRange(xRange=(0, 1), yRange=(0, 1))
        self._precision.item.legend.setOffset((6, -6))
        self._precision_curves: list[Any] = []
        self._f1_curve, self._suggested = (
            self._f1.curve(Colours.accent),
            self._f1.guide(Colours.muted, upright=True),
        )
        self._plots = row(self._precision, self._f1)
        self.confusion: Table[_Row] = Table()
        self._confusion_room = column(self.confusion)
        self.galleries = {kind: Gallery(make_task()) for kind in ("miss", "false_alarm")}
        self._views: dict[str, QWidget] = {
            "scores": self.slices,
            "curves": holder(self._plots),
            "confusion": holder(self._confusion_room),
            "joints": self._joints,
        }
        for kind, gallery in self.galleries.items():
            hint = Text(tr("Choose one to open it in the Label page."), "caption")
            self._views[kind] = holder(column(hint, gallery))
        self._stack = QStackedWidget()
        for view in self._views.values():
            self._stack.addWidget(view)
        fill(self.body, self.name, row(*self.stats.values()), self._about, (self._stack, 1))

    def show_view(self, view: str) -> None:
        self._stack.setCurrentWidget(self._views[view])

    def show_report(self, report: Report, data: str, *, narrow: bool) -> None:
        self._plots.setDirection(
            QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight
        )
        self.name.setText(report.model)
        self._about.setText(
            tr(
                "{photos} held-out photos of {data}, at a threshold of {conf:.2f}. F1 suggests {best:.2f}.",
                photos=report.photos,
                data=data,
                conf=report.conf,
                best=report.suggested_conf,
            )
        )
        for key, stat in self.stats.items():
            stat.show_value(100 * getattr(report, key), 1)
        self.slices.set_rows(report.slices)
        self._joints.set_rows(list(report.more.items()))
        self._show_curves(report)
        self._show_confusion(report)
        for kind, gallery in self.galleries.items():
            gallery.set_mistakes([mistake for mistake in report.mistakes if mistake.kind == kind])

    def _show_curves(self, report: Report) -> None:
        while self._precision_curves:
            self._precision.remove(self._precision_curves.pop())
        for index, (name, precisions) in enumerate(report.precisions.items()):
            self._precision_curves.append(self._precision.curve(SERIES[index % len(SERIES)], name))
            self._precision_curves[-1].setData(RECALLS, precisions)
        self._f1_curve.setData(THRESHOLDS, report.f1s)
        self._suggested.setValue(report.suggested_conf)

    def _show_confusion(self, report: Report) -> None:
        def count(index: int, row: _Row) -> str:
            return str(row[1][index])

        names = [*report.classes, tr("background")]
        self.confusion.deleteLater()
        self.confusion = Table[_Row](
            Column(tr("Labelled ↓  Found →"), lambda row: row[0]),
            *(Column(name, partial(count, index), numeric=True) for index, name in enumerate(names)),
        )
        self._confusion_room.addWidget(self.confusion)
        self.confusion.set_rows(list(zip(names, report.confusion, strict=True)))
