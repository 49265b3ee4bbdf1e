"""The lamp's sliders, and the colours that the camera then sees."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.models.arrays import Rgb
from app.models.lighting.colour import OFF, hsv
from app.models.lighting.patches import FRUIT, LEAF, Reading
from app.models.text import tr
from app.views.kit.buttons import block
from app.views.kit.fields import Check, Number, Slider
from app.views.kit.layout import STRETCH, Card, row
from app.views.kit.status import Chip, Progress, Stat
from app.views.kit.text import NO_VALUE, Text
from app.views.kit.theme import Colours, Tone
from app.views.light.cone import shade_of
from app.views.page import Page
from app.workers.light import lock_exposure


def verdict(reading: Reading) -> tuple[str, Tone]:
    if reading.borderline:
        return tr("At the limit"), "info"
    if reading.clipped:
        return tr("Clipped"), "warning"
    return (tr("Too dark"), "warning") if reading.dark else (tr("Within limits"), "good")


class LampCard(Card):
    def __init__(self, page: Page) -> None:
        self.lock = Check(tr("Lock exposure"))
        super().__init__(tr("Lamp"), corner=self.lock)
        self._session = page.session
        self._sending, self.locking = page.task(), page.task()
        self.lock.setToolTip(tr("Exposure and white balance are set under white light, and then held."))
        self.sliders = [Slider(0, 0, 255) for _ in range(3)]
        self.numbers = [Number(0, 0, 255, steppers=False) for _ in range(3)]
        for letter, slider, number in zip("RGB", self.sliders, self.numbers, strict=True):
            name = Text(letter, "muted")
            name.setFixedWidth(14)
            number.setFixedWidth(64)
            self.body.addLayout(row(name, (slider, 1), number))
            slider.changed.connect(self._on_slider)
            number.changed.connect(self._on_number)
        self.body.addWidget(Progress(self.locking))
        self.body.setSpacing(4)
        self.lock.changed.connect(self._on_lock)

    def refresh(self, reason: str | None) -> None:
        for control in (*self.sliders, *self.numbers, self.lock):
            block(control, reason)
        if (rig := self._session.rig) is not None:
            if not self.locking.running:
                self.lock.show_value(rig.lamp.locked)
            if not self._sending.running:
                self._show(rig.lamp.rgb or OFF)

    def _show(self, rgb: Rgb) -> None:
        for level, slider, number in zip(rgb, self.sliders, self.numbers, strict=True):
            slider.show_value(level)
            if number.value() != level:  # Or what is being typed would be lost.
                number.show_value(level)

    def _on_slider(self) -> None:
        self._send(*(slider.value() for slider in self.sliders))

    def _on_number(self) -> None:
        self._send(*(round(number.value()) for number in self.numbers))

    def _send(self, red: int, green: int, blue: int) -> None:
        self._show((red, green, blue))
        if (rig := self._session.rig) is not None:
            self._sending.start(lambda job: rig.lamp.show((red, green, blue)))

    def _on_lock(self, locked: bool) -> None:
        self.locking.start(lambda job: lock_exposure(self._session, job, locked), tr("Setting the exposure…"))


class Swatch(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.colour: QColor | None = None
        self.setFixedSize(36, 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Colours.line)
            painter.setBrush(Qt.BrushStyle.NoBrush if self.colour is None else self.colour)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)


class ColoursCard(Card):
    def __init__(self) -> None:
        self.distance, self.state = Stat(tr("HSV colour distance"), tr("of 100")), Chip(quiet=True)
        super().__init__("", row(self.distance, STRETCH, self.state))
        self.swatches, self.values = (Swatch(), Swatch()), (Text(), Text())
        for name, swatch, value in zip((tr("Fruit"), tr("Leaf")), self.swatches, self.values, strict=True):
            self.body.addLayout(row(swatch, Text(name, "muted"), STRETCH, value))
        self.body.setSpacing(4)
        self.show_reading(None)

    def show_reading(self, reading: Reading | None) -> None:
        self.distance.show_value(reading.distance if reading else None, 1)
        self.state.show_state(*(verdict(reading) if reading else (tr("No regions"), "neutral")))
        for kind, swatch, text in zip((FRUIT, LEAF), self.swatches, self.values, strict=True):
            swatch.colour = shade_of(reading.levels[kind]) if reading else None
            swatch.update()
            if reading is None:
                text.setText(NO_VALUE)
            else:
                hue, saturation, value = hsv(reading.levels[kind])
                text.setText(f"H {hue:.0f}°   S {saturation:.0%}   V {value:.0%}")
