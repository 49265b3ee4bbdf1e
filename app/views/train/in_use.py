"""Which model the Pick page runs: changing it, and changing it back."""

from pathlib import Path

from app.models.crops import Crop
from app.models.errors import PickDeskError
from app.models.perception.detector_crops import fitting_crop, new_crop
from app.models.perception.detector_info import model_name
from app.models.store.models import ModelEntry, ModelLibrary
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import ask
from app.views.kit.fields import Choice, Number
from app.views.kit.layout import Card, Form, Item, fill
from app.views.kit.text import ShortText, Text
from app.views.page import Page


class InUse(Card):
    def __init__(self, page: Page, library: ModelLibrary) -> None:
        super().__init__(tr("On the Pick page"))
        self._banner, self._session, self._library = page.banner, page.session, library
        self.crop, self.model = ShortText(), ShortText()
        self.roll_back = Button(tr("Roll back"), "undo", self._roll_back)
        fill(self.body, Form((tr("Crop"), self.crop), (tr("Model"), self.model)), self.roll_back)
        self._session.settings_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.crop.setText(tr(self._session.crop.name))
        self.model.setText(model_name(Path(self._session.crop.model)))
        try:
            self.roll_back.block(None if self._library.previous() else tr("No other model has been used."))
        except PickDeskError as error:
            self.roll_back.block(str(error))

    def use(self, entry: ModelEntry) -> None:
        """For the present crop if the model finds it, else for another that it finds, else for a new one."""
        before, crops = self._session.crop, self._session.settings.crops
        try:
            crop = fitting_crop([before, *crops.values()], entry.model, entry.info) or self._ask_crop(entry)
            if crop is not None:
                self._switch(crop)
                if crop != before:
                    self._library.remember(before)
        except PickDeskError as error:
            self._banner.error(str(error))
        self.refresh()

    def _roll_back(self) -> None:
        try:
            if use := self._library.previous():
                if crop := self._session.settings.crops.get(use.crop):
                    self._switch(crop.changed(model=use.model, classes=use.classes))
                self._library.forget_previous()
        except PickDeskError as error:
            self._banner.error(str(error))
        self.refresh()

    def _switch(self, crop: Crop) -> None:
        self._session.apply_settings(self._session.settings.with_crop(crop))
        name = model_name(Path(crop.model))
        self._banner.say(
            tr("The Pick page now finds {crop} with {model}.", crop=tr(crop.name), model=name), "good"
        )

    def _ask_crop(self, entry: ModelEntry) -> Crop | None:
        kinds = Choice((kind, kind.name) for kind in entry.info.classes)
        smallest, largest = Number(45, 5, 500, "mm"), Number(95, 5, 500, "mm")
        text = tr("This model finds a new crop. Give its size: nothing smaller or larger is ever a target.")
        form = Form((tr("Crop"), kinds), (tr("Smallest"), smallest), (tr("Largest"), largest))
        note = tr(
            "The simulator grows only the shipped crops. Open photos, a video or a camera to see this one."
        )
        simulated = self._session.settings.camera.kind == "simulated"
        content: list[Item] = [
            Text(text, wrap=True),
            form,
            *([Text(note, "muted", wrap=True)] if simulated else []),
        ]
        if not ask(self, tr("Add a crop"), *content, accept=tr("Use")):
            return None
        sizes_m = (smallest.value() / 1000, largest.value() / 1000)
        return new_crop(
            self._session.settings.crops,
            entry.model,
            kinds.value(),
            sizes_m,
            self._session.crop.gripper_opening_m,
        )
