"""The crop, its model, the lamp, and the simulator's weather."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.models.errors import PickDeskError
from app.models.perception.detector_info import model_name, shipped_models
from app.models.text import tr
from app.rig.settings import RigSettings
from app.views.kit.buttons import Button, block
from app.views.kit.dialogs import choose_file
from app.views.kit.fields import Check, Choice, Number
from app.views.kit.layout import STRETCH, column, holder, row
from app.views.kit.text import Text
from app.views.light.preset_picker import NightSwitch, PresetPicker
from app.views.page import Page


class SetupPanel(QWidget):
    """`crop` and `shake` are for the page to place, as they are used most."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._session = page, page.session
        self.crop = Choice[str]()
        self.crop.setMinimumWidth(120)
        self.crop.setToolTip(tr("Crop"))
        self.shake = Button(tr("Shake"), "vibrate", self._shake, tip=tr("Set the simulated fruit swinging"))
        self.model = Choice[str]()
        self.browse = Button("", "folder-open-outline", self._choose_model, tip=tr("Use a model file"))
        self.wind = Number(1, 0, 20, "×", step=0.5, decimals=1)
        self.wind.setPrefix(tr("Wind") + " ")
        self.sway = Check(tr("Fruit sways"))
        self.night, self.presets = NightSwitch(page), PresetPicker(page)
        self.regrow = Button(tr("New plant"), "sprout", self._regrow)
        self._simulator = holder(
            column(
                Text(tr("Simulator"), "caption"),
                row((self.wind, 1), self.regrow),
                row(self.sway, self.night, STRETCH, gap=16),
                gap=4,
            )
        )
        model = column(Text(tr("Model"), "caption"), row((self.model, 1), self.browse, gap=4), gap=4)
        lamp = column(Text(tr("Lamp preset"), "caption"), self.presets, gap=4)
        self.setLayout(column(model, lamp, self._simulator, STRETCH, gap=14))
        self.crop.changed.connect(self._on_crop)
        self.model.changed.connect(self._use_model)
        self.wind.changed.connect(self._on_weather)
        self.sway.changed.connect(self._on_weather)
        page.session.settings_changed.connect(self._show)
        self._show()

    def refresh(self, *, rig_in_view: bool) -> None:
        session = self._session
        self.shake.setVisible(rig_in_view and session.settings.camera.kind == "simulated")
        self.shake.block(session.why_no_rig)
        for control in (self.crop, self.model, self.browse, self.sway, self.regrow):
            block(control, session.why_busy)

    def _show(self) -> None:
        settings = self._session.settings
        self.crop.set_options((name, tr(name).capitalize()) for name in settings.crops)
        self.crop.show_value(settings.crop.name)
        models = dict.fromkeys([*shipped_models(), settings.crop.model])
        self.model.set_options((model, model_name(Path(model))) for model in models)
        self.model.show_value(settings.crop.model)
        self.wind.show_value(settings.simulator.wind)
        self.sway.show_value(settings.simulator.sway)
        self._simulator.setVisible(settings.camera.kind == "simulated")

    def _apply(self, settings: RigSettings) -> None:
        try:
            self._session.apply_settings(settings)
        except PickDeskError as error:
            self._page.banner.error(str(error))
            self._show()

    def _on_crop(self, name: str) -> None:
        settings = self._session.settings
        self._apply(settings.with_crop(settings.crops[name]))

    def _choose_model(self) -> None:
        if path := choose_file(self, tr("Use a model file"), tr("Models (*.onnx)")):
            self._use_model(str(path))

    def _use_model(self, model: str) -> None:
        self._apply(self._session.settings.with_crop(self._session.crop.changed(model=model)))

    def _on_weather(self) -> None:
        settings = self._session.settings
        simulator = settings.simulator.changed(wind=self.wind.value(), sway=self.sway.value())
        self._apply(settings.changed(simulator=simulator))

    def _regrow(self) -> None:
        settings = self._session.settings
        self._apply(settings.changed(simulator=settings.simulator.changed(seed=settings.simulator.seed + 1)))

    def _shake(self) -> None:
        if (rig := self._session.rig) is not None and rig.world is not None:
            rig.world.shake()
