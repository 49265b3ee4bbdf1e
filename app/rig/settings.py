"""Everything that Rig settings holds. The defaults are the simulated rig, and contact nothing."""

from collections.abc import Callable
from typing import Literal, Self

from pydantic import Field, SecretStr

from app.devices.aubo.settings import ArmSettings, GripperSettings
from app.devices.lamps.settings import LampSettings
from app.models.crops import Crop, shipped_crop, shipped_crops
from app.models.picking.cell import Cell, Six, simulated_cell
from app.models.settings import Settings
from app.models.store.workspace import Workspace


class CameraSettings(Settings):
    kind: Literal["simulated", "zed", "zed-uvc", "webcam"] = "simulated"
    address: str = ""
    """For `zed`, a serial number, an SVO file, or empty for the only one; else a number or a stream."""
    conf_file: str = ""
    """The factory calibration that `zed-uvc` needs."""
    delay_s: float = Field(default=0.08, ge=0, le=1)
    """From exposure to arrival."""


class SimulatorSettings(Settings):
    seed: int = 1
    sway: bool = True
    night: bool = False
    wind: float = Field(default=1.0, ge=0, le=20)
    camera_knock: Six = (0, 0, 0, 0, 0, 0)
    """How far the simulated camera really is from where the cell says, in its own frame."""


def _unfenced_cell() -> Cell:
    return simulated_cell().changed(fence=None, untaught=("home", "drop"))


class RigSettings(Settings):
    crop: Crop = Field(default_factory=lambda: shipped_crop("citrus"))
    other_crops: tuple[Crop, ...] = ()
    """Those that were changed or added, and are not in use now."""
    camera: CameraSettings = CameraSettings()
    arm: ArmSettings = ArmSettings()
    gripper: GripperSettings = GripperSettings()
    lamp: LampSettings = LampSettings()
    simulator: SimulatorSettings = SimulatorSettings()
    simulated_cell: Cell = Field(default_factory=simulated_cell)
    real_cell: Cell = Field(default_factory=_unfenced_cell)
    """Kept apart, so that a real arm never inherits the simulator's fence."""

    @property
    def cell(self) -> Cell:
        return self.simulated_cell if self.arm.kind == "simulated" else self.real_cell

    def with_cell(self, cell: Cell) -> Self:
        return self.changed(**{"simulated_cell" if self.arm.kind == "simulated" else "real_cell": cell})

    @property
    def crops(self) -> dict[str, Crop]:
        return shipped_crops() | {crop.name: crop for crop in (*self.other_crops, self.crop)}

    def with_crop(self, crop: Crop) -> Self:
        """Use `crop`, and remember what was changed in the others."""
        shipped = shipped_crops()
        others = (c for name, c in self.crops.items() if name != crop.name and c != shipped.get(name))
        return self.changed(crop=crop, other_crops=tuple(others))


def load_rig_settings(workspace: Workspace) -> RigSettings:
    settings = _with_models(workspace.load("rig", RigSettings), workspace.locate)
    return settings.changed(arm=settings.arm.changed(password=SecretStr(workspace.load_secret("controller"))))


def save_rig_settings(workspace: Workspace, settings: RigSettings) -> None:
    workspace.save_secret("controller", settings.arm.password.get_secret_value())
    workspace.save("rig", _with_models(settings, workspace.portable))


def _with_models(settings: RigSettings, rewrite: Callable[[str], str]) -> RigSettings:
    crop, *others = (c.changed(model=rewrite(c.model)) for c in (settings.crop, *settings.other_crops))
    return settings.changed(crop=crop, other_crops=tuple(others))
