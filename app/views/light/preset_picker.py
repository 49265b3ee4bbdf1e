"""Night, presets and the prompt for a lamp set by hand: the Pick page and the Light page both show them."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.models.arrays import Rgb
from app.models.errors import PickDeskError
from app.models.lighting.colour import rgb_text
from app.models.lighting.presets import Preset
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.fields import Check, Choice
from app.views.kit.layout import column, row
from app.views.kit.status import Banner, Progress
from app.views.page import Page
from app.workers.lamp import apply_preset, saved_presets, why_no_lamp
from app.workers.session import Session


class NightSwitch(Check):
    """Hidden on a real camera."""

    def __init__(self, page: Page) -> None:
        super().__init__(tr("Night"))
        self._page, self._session = page, page.session
        self.setToolTip(tr("Light the simulated plant with the lamp alone"))
        self.changed.connect(self._switch)
        page.session.ticked.connect(self._refresh)

    def _refresh(self) -> None:
        settings = self._session.settings
        self.setVisible(settings.camera.kind == "simulated")
        self.show_value(settings.simulator.night)
        block(self, self._session.why_busy)

    def _switch(self, night: bool) -> None:
        settings = self._session.settings
        try:
            self._session.apply_settings(settings.changed(simulator=settings.simulator.changed(night=night)))
        except PickDeskError as error:
            self._page.banner.error(str(error))


class DialPrompt(Banner):
    """Says which colour to dial, for as long as the lamp waits for one."""

    def __init__(self, session: Session) -> None:
        self.done = Button(tr("It is set"), "check")
        super().__init__(self.done, closable=False)
        self._session = session
        self._shown: Rgb | None = None
        self.done.clicked.connect(self._confirm)
        session.ticked.connect(self._refresh)

    def _refresh(self) -> None:
        rig = self._session.rig
        wanted = None if rig is None else rig.lamp.wanted
        if wanted != self._shown:
            self._shown = wanted
            self.say(tr("Dial the lamp to {rgb}.", rgb=rgb_text(wanted)) if wanted else "", "warning")

    def _confirm(self) -> None:
        if (rig := self._session.rig) is not None and self._shown is not None:
            rig.lamp.confirm(self._shown)
        self._refresh()


class PresetPicker(QWidget):
    """Applies one of the crop's presets. `more` go at the end of its row."""

    def __init__(self, page: Page, *more: QWidget) -> None:
        super().__init__()
        self._session = page.session
        self._listing, self._applying = page.task(), page.task()
        self.choice = Choice[Preset]()
        self.choice.setPlaceholderText(tr("No presets"))
        self.apply = Button(tr("Apply"), on_click=self._apply)
        self.off = Button(
            "", "lightbulb-off-outline", self._switch_off, tip=tr("Lamp off, automatic exposure")
        )
        self.setLayout(
            column(row((self.choice, 1), self.apply, self.off, *more, gap=4), Progress(self._applying))
        )
        self._listing.done.connect(self._show)
        page.session.settings_changed.connect(self.reload)
        page.session.ticked.connect(self._refresh)

    @property
    def chosen(self) -> Preset | None:
        return self.choice.value() if self.choice.currentIndex() >= 0 else None

    def reload(self) -> None:
        if self.isVisible():
            self._listing.start(lambda job: saved_presets(self._session))

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()
        self._refresh()

    def _show(self, presets: list[Preset]) -> None:
        self.choice.set_options((preset, preset.name) for preset in presets)
        rig = self._session.rig
        lit = [preset for preset in presets if rig is not None and preset.name == rig.lamp.preset]
        if lit or (presets and self.chosen is None):
            self.choice.show_value((lit or presets)[0])

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session, rig = self._session, self._session.rig
        in_use = tr("The lamp is in use.") if rig is not None and rig.lamp.in_use else None
        reason = why_no_lamp(session) or session.why_busy or in_use
        self.off.block(reason)
        self.choice.setToolTip(rgb_text(self.chosen.rgb) if self.chosen else "")
        self.apply.block(reason if self.chosen else tr("Find a colour on the Light page, and save it."))

    def _apply(self) -> None:
        if (preset := self.chosen) is not None:
            self._applying.start(
                lambda job: apply_preset(self._session, job, preset), tr("Setting the lamp…")
            )

    def _switch_off(self) -> None:
        if (rig := self._session.rig) is not None:
            self._applying.start(lambda job: rig.lamp.switch_off(), tr("Setting the lamp…"))
