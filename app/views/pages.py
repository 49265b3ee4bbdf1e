"""The table of pages, in the rail's order."""

from typing import NamedTuple

from app.models.text import mark


class PageEntry(NamedTuple):
    key: str
    title: str
    icon: str
    builder: str
    """`module:Class`, imported when the page is first opened."""


PAGES: tuple[PageEntry, ...] = (
    PageEntry("pick", mark("Pick"), "robot-industrial", "app.views.pick.page:PickPage"),
    PageEntry("label", mark("Label"), "vector-square-edit", "app.views.label.page:LabelPage"),
    PageEntry("train", mark("Train"), "brain", "app.views.train.page:TrainPage"),
    PageEntry("light", mark("Light"), "lightbulb-on-outline", "app.views.light.page:LightPage"),
    PageEntry("calibrate", mark("Calibrate"), "axis-arrow", "app.views.calibrate.page:CalibratePage"),
    PageEntry("history", mark("History"), "history", "app.views.history.page:HistoryPage"),
    PageEntry("rig", mark("Rig settings"), "cog-outline", "app.views.rig.page:RigPage"),
)
