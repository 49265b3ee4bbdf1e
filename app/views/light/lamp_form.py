"""The lamp's section of Rig settings, and its state for the top bar."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.devices.lamps.settings import USUAL_PORTS, LampSettings
from app.models.lighting.colour import OFF, rgb_text
from app.models.text import tr
from app.views.kit.fields import Choice, Line, Number
from app.views.kit.layout import Form
from app.views.kit.theme import Tone
from app.workers.session import Session


class LampForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.kind = Choice(
            [
                ("simulated", tr("Simulated, or none")),
                ("hand", tr("Set by hand")),
                ("wled", tr("WLED, over HTTP")),
                ("artnet", tr("Art-Net")),
            ]
        )
        self.address = Line(hint=tr("Host name or IP address"))
        self.universe, self.channel, self.dimmer = Number(0, 0, 32767), Number(1, 1, 510), Number(0, 0, 512)
        self.dimmer.setSpecialValueText(tr("None"))
        self.settle = Number(0, 0, 10, "s", step=0.1, decimals=1)
        self._form = Form((tr("Lamp"), self.kind), (tr("Address"), self.address))
        self._form.add(tr("Universe"), self.universe, tr("Counted from 0."))
        self._form.add(tr("Red channel"), self.channel, tr("Green and blue are the next two."))
        self._form.add(tr("Dimmer channel"), self.dimmer, tr("A master dimmer, which is held at full."))
        self._form.add(
            tr("Settling time"), self.settle, tr("Frames are dropped for this long after a change.")
        )
        self.setLayout(self._form)
        for field in (self.kind, self.address, self.universe, self.channel, self.dimmer, self.settle):
            field.changed.connect(self._on_edit)
        self.show_value(LampSettings())

    def value(self) -> LampSettings:
        """Raises InputError."""
        return LampSettings().changed(
            kind=self.kind.value(),
            address=self.address.value(),
            universe=round(self.universe.value()),
            channel=round(self.channel.value()),
            dimmer_channel=round(self.dimmer.value()),
            settle_s=self.settle.value(),
        )

    def show_value(self, settings: LampSettings) -> None:
        self.kind.show_value(settings.kind)
        self.address.show_value(settings.address)
        self.universe.show_value(settings.universe)
        self.channel.show_value(settings.channel)
        self.dimmer.show_value(settings.dimmer_channel)
        self.settle.show_value(settings.settle_s)
        self._show_rows()

    def _on_edit(self) -> None:
        self._show_rows()
        self.changed.emit()

    def _show_rows(self) -> None:
        self._form.setRowVisible(self.address, self.kind.value() in USUAL_PORTS)
        for field in (self.universe, self.channel, self.dimmer):
            self._form.setRowVisible(field, self.kind.value() == "artnet")


def lamp_state(session: Session) -> tuple[str, Tone, str]:
    rig, settings = session.rig, session.settings
    if rig is None or (settings.lamp.kind == "simulated" and rig.night is None):
        return tr("Lamp unused"), "neutral", ""
    lamp = rig.lamp
    if lamp.problem:
        return tr("Lamp lost"), "danger", lamp.problem
    if wanted := lamp.wanted:
        return tr("Set the lamp"), "warning", rgb_text(wanted)
    if lamp.rgb is None:
        return tr("Lamp unused"), "neutral", ""
    if lamp.rgb == OFF:
        return tr("Lamp off"), "neutral", ""
    return tr("Lamp on"), "good", f"{lamp.preset} {rgb_text(lamp.rgb)}".strip()
