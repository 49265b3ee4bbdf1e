"""What to train on, with which recipe, and for how long."""

from collections.abc import Sequence
from typing import get_args

from PySide6.QtCore import Signal

from app.models.learning.recipes.catalogue import RECIPES, default_recipe
from app.models.learning.run import PRETRAINED, SCRATCH, TrainOptions
from app.models.learning.spec import Attention, BoxLoss
from app.models.store.models import ModelEntry, Source
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.dialogs import choose_folder
from app.views.kit.fields import Check, Choice, Number
from app.views.kit.layout import Card, Form, fill, holder, row
from app.views.kit.text import Text


def option_name(option: str) -> str:
    """As the papers spell it."""
    if option == "none":
        return tr("None")
    return option.upper().replace("IOU", "IoU").replace("SIM", "Sim")


class TrainForm(Card):
    source_changed = Signal()

    def __init__(self, *, wants_joints: bool) -> None:
        super().__init__(tr("New model"))
        self._projects: Sequence[Source] = ()
        self._folders: list[Source] = []
        self._entries: Sequence[ModelEntry] = ()
        self._followed: Source | None = None
        self.data = Choice[Source]()
        self.data.setPlaceholderText(tr("No labelled photos"))
        self.browse = Button("", "folder-open", self.choose_folder, tip=tr("Choose a labelled folder"))
        self.recipe = Choice((name, name) for name, recipe in RECIPES.items() if recipe.net)
        self.recipe.show_value(default_recipe(joints=wants_joints))
        self.minutes = Number(TrainOptions().minutes, 0.1, 24 * 60, tr("min"), step=0.5, decimals=1)
        self.start = Choice[str]()
        self.attention = Choice((kind, option_name(kind)) for kind in get_args(Attention))
        self.box_loss = Choice((kind, option_name(kind)) for kind in get_args(BoxLoss))
        self.rate = Number(0.002, 0.0001, 1, step=0.0005, decimals=4)
        self._summary = Text(role="caption", wrap=True)
        self.more = Check(tr("More options"))
        rest = Form(
            (tr("Start from"), self.start),
            (tr("Attention"), self.attention),
            (tr("Box loss"), self.box_loss),
            (tr("Learning rate"), self.rate),
        )
        extras = holder(rest)
        extras.hide()
        main = Form(
            (tr("Data"), row((self.data, 1), self.browse)),
            (tr("Time"), self.minutes),
            (tr("Recipe"), self.recipe),
        )
        fill(self.body, main, self._summary, self.more, extras)
        self.more.changed.connect(extras.setVisible)
        self.recipe.changed.connect(self._follow_recipe)
        self.data.changed.connect(self.source_changed)
        self.source_changed.connect(self._follow_source)
        self._follow_recipe()

    @property
    def source(self) -> Source | None:
        return self.data.value() if self.data.currentIndex() >= 0 else None

    def options(self) -> TrainOptions:
        return TrainOptions(
            recipe=self.recipe.value(),
            minutes=self.minutes.value(),
            start=self.start.value(),
            attention=self.attention.value(),
            box_loss=self.box_loss.value(),
            learning_rate=self.rate.value(),
        )

    def set_projects(self, projects: Sequence[Source]) -> None:
        self._projects = projects
        self._list_sources(self.source)

    def set_models(self, entries: Sequence[ModelEntry]) -> None:
        self._entries = entries
        self._list_starts()

    def choose_folder(self) -> None:
        if folder := choose_folder(self, tr("Choose a labelled folder")):
            source = Source(name=folder.name, folder=folder)
            if source not in self._folders:
                self._folders.append(source)
            self._list_sources(source)

    def hold(self, reason: str | None) -> None:
        for field in (self.recipe, self.minutes, self.start, self.attention, self.box_loss, self.rate):
            block(field, reason)

    def _list_sources(self, chosen: Source | None) -> None:
        sources = [*self._projects, *self._folders]
        self.data.set_options((source, source.name) for source in sources)
        if sources:
            self.data.show_value(chosen if chosen is not None and chosen in sources else sources[0])
        self.source_changed.emit()

    def _follow_source(self) -> None:
        """Newly chosen labels get a recipe that suits them."""
        source, followed, self._followed = self.source, self._followed, self.source
        if (
            source
            and source != followed
            and source.has_joints == (not RECIPES[self.recipe.value()].needs_joints)
        ):
            self.recipe.show_value(default_recipe(joints=bool(source.has_joints)))
            self._follow_recipe()

    def _follow_recipe(self) -> None:
        recipe = RECIPES[self.recipe.value()]
        self._summary.setText(tr(recipe.summary))
        self.attention.show_value(recipe.attention)
        self.box_loss.show_value(recipe.box_loss)
        self.rate.show_value(recipe.learning_rate)
        self._list_starts()
        self.start.show_value(recipe.shipped or SCRATCH)

    def _list_starts(self) -> None:
        name = self.recipe.value()
        recipe = RECIPES[name]
        starts = [(recipe.shipped, tr("Shipped weights"))] if recipe.shipped else []
        starts.append((SCRATCH, tr("Scratch")))
        if recipe.has_pretrained:
            starts.append((PRETRAINED, tr("Pretrained (downloads)")))
        starts += [
            (entry.model, entry.name)
            for entry in self._entries
            if entry.has_weights and not entry.shipped and entry.info.about.get("recipe") == name
        ]
        self.start.set_options(starts)
