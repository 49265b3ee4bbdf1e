"""Saves the colour that a search found, and deletes presets."""

from dataclasses import replace

from app.models.lighting.colour import rgb_text
from app.models.lighting.presets import Preset
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import ask_text, confirm
from app.views.kit.layout import Card
from app.views.light.preset_picker import PresetPicker
from app.views.page import Page
from app.workers.lamp import preset_store


class PresetCard(Card):
    def __init__(self, page: Page) -> None:
        save = Button(tr("Save"), "content-save-outline", tip=tr("Keep the colour that was found"))
        super().__init__(tr("Presets"), corner=save)
        self._page, self._session, self._writing = page, page.session, page.task()
        self._offered: Preset | None = None
        self.save, self.delete = (
            save,
            Button("", "delete-outline", self._delete, tip=tr("Delete this preset")),
        )
        self.picker = PresetPicker(page, self.delete)
        self.body.addWidget(self.picker)
        self.save.clicked.connect(self._save)
        self._writing.done.connect(self._on_written)
        page.session.ticked.connect(self._refresh)

    def offer(self, preset: Preset | None) -> None:
        """What Save would store, but for its name."""
        self._offered = preset
        self._refresh()

    def _refresh(self) -> None:
        self.save.block(None if self._offered else tr("Find a colour first."))
        self.delete.block(None if self.picker.chosen else tr("There is no preset to delete."))

    def _save(self) -> None:
        if (offered := self._offered) is None:
            return
        prompt = tr("A name for {rgb}, on {crop}", rgb=rgb_text(offered.rgb), crop=tr(offered.crop))
        if name := ask_text(self, tr("Save a preset"), prompt, tr("Save")):

            def save(job: object) -> str:
                preset_store(self._session).add(replace(offered, name=name))
                if offered.simulated != (self._session.settings.camera.kind == "simulated"):
                    return tr("Saved {name}. It is offered once the rig has a real camera.", name=name)
                if (rig := self._session.rig) and rig.lamp.locked and rig.lamp.rgb == offered.rgb:
                    rig.lamp.preset = name  # The search left it on, and History is to name it.
                return tr("Saved {name}. Apply it here or on the Pick page.", name=name)

            self._writing.start(save)

    def _delete(self) -> None:
        if (preset := self.picker.chosen) is None:
            return
        question = tr("Delete {name} ({rgb})?", name=preset.name, rgb=rgb_text(preset.rgb))
        if confirm(self, tr("Delete a preset"), question, tr("Delete"), danger=True):
            self._writing.start(lambda job: preset_store(self._session).remove(preset))

    def _on_written(self, news: str | None) -> None:
        self._page.banner.say(news or "", "good")
        self.picker.reload()
