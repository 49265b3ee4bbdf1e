"""A run as it goes: its losses, its score and the time left."""

from typing import Any

from PySide6.QtWidgets import QWidget

from app.models.learning.run import TRAINING, Progress
from app.models.text import mark, tr
from app.views.kit.layout import Card, column, row
from app.views.kit.plot import Plot
from app.views.kit.status import Stat
from app.views.kit.theme import SERIES, Colours

LOSS_NAMES = (mark("class"), mark("box"), mark("objectness"))
_MOST_POINTS = 600


class Curves(QWidget):
    """Of one run."""

    def __init__(self) -> None:
        super().__init__()
        self.left, self.step = Stat(tr("Time left"), tr("min:s")), Stat(tr("Steps"))
        self.loss, self.score = Stat(tr("Loss")), Stat(tr("mAP50 on a sample"), "%")
        self._losses = Plot(tr("Step"), tr("Loss"), legend=True)
        self._scores = Plot(tr("Step"), tr("mAP50 (%)"))
        self._scores.item.setYRange(0, 100)
        self._score_items = self._scores.curve(Colours.good), self._scores.points(Colours.good, size=6)
        self._loss_curves: dict[str, Any] = {}
        self._news: list[Progress] = []
        plots = row(
            Card(tr("Loss: lower is better"), (self._losses, 1)),
            Card(tr("Held-out photos: higher is better"), (self._scores, 1)),
        )
        self.setLayout(column(Card("", row(self.left, self.step, self.loss, self.score)), (plots, 1)))

    def add(self, news: Progress) -> None:
        if news.stage != TRAINING or news.seconds_left is None:
            self.left.show_value(None)
            return
        minutes, seconds = divmod(round(news.seconds_left), 60)
        self.left.show_value(f"{minutes}:{seconds:02}")
        self.step.show_value(news.step)
        self.loss.show_value(sum(news.losses.values()), 2)
        self._news.append(news)
        if len(self._news) > _MOST_POINTS:  # A day's run must draw as quickly as a minute's.
            gap = 2 * (news.step - self._news[0].step) / _MOST_POINTS
            spaced = {each.step // gap: each for each in self._news}
            self._news = [
                each for each in self._news if each.map50 is not None or spaced[each.step // gap] is each
            ]
        steps = [each.step for each in self._news]
        for index, name in enumerate(news.losses):
            if name not in self._loss_curves:
                self._loss_curves[name] = self._losses.curve(SERIES[index % len(SERIES)], tr(name))
            self._loss_curves[name].setData(steps, [each.losses[name] for each in self._news])
        if news.map50 is not None:
            self.score.show_value(100 * news.map50, 1)
            scored = {each.step: 100 * each.map50 for each in self._news if each.map50 is not None}
            for item in self._score_items:
                item.setData(list(scored), list(scored.values()))
        self._scores.item.setXRange(steps[0], max(news.step, steps[0] + 1))
