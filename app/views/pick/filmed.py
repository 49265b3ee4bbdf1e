"""The table of accuracy against time, for a video or a recording."""

from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from app.devices.clips import open_clip, readable_frames
from app.models.perception.types import AccuracyTable
from app.models.text import tr
from app.views.kit.dialogs import ask
from app.views.kit.fields import Choice, Number
from app.views.kit.layout import Form
from app.views.kit.text import Text
from app.views.page import Page
from app.views.pick.accuracy import AccuracyGrid, describe
from app.workers.clip_feed import ClipFeed
from app.workers.feed import Feed, Recipe
from app.workers.task import Job


class FilmedAccuracy(QObject):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        self.task = page.task()
        self.task.done.connect(self._show)

    def start(self, feed: Feed) -> None:
        assert isinstance(feed, ClipFeed)
        feed.play(False)
        diameter = Number(1000 * feed.recipe.crop.width_m, 5, 400, tr("mm"), decimals=1)
        about = Text(
            tr("A video has no depth, so its scale comes from the fruit's diameter."), "muted", wrap=True
        )
        form = Form((tr("Fruit diameter"), diameter))
        if ask(self._page, tr("Accuracy against time"), about, form, accept=tr("Measure")):
            work = partial(_measure, Path(feed.clip.name), feed.recipe, diameter.value() / 1000)
            self.task.start(work, tr("Following the fruit through the video…"))

    def _show(self, tables: dict[int, AccuracyTable]) -> None:
        widest_first = sorted(tables, key=lambda track_id: -tables[track_id].swing_m)
        fruit = Choice((track_id, f"{tr('Fruit')} #{track_id}") for track_id in widest_first)
        grid, about = AccuracyGrid(), Text(role="muted", wrap=True)

        def show(track_id: int) -> None:
            grid.show_table(tables[track_id])
            about.setText(describe(track_id, tables[track_id]))

        fruit.changed.connect(show)
        show(fruit.value())
        ask(self._page, tr("Accuracy against time"), *[fruit] * (len(tables) > 1), grid, about)


def _measure(path: Path, recipe: Recipe, diameter_m: float, job: Job) -> dict[int, AccuracyTable]:
    from app.models.perception.filmed import accuracy_tables

    with closing(open_clip([path])) as clip:
        frames = readable_frames(clip, lambda message: None, job)  # Damage was told of when it was opened.
        return accuracy_tables(frames, recipe.detector(), recipe.crop, diameter_m)
