"""The one object that every page is handed: the workspace, the rig, its workers, and Stop."""

import logging

from PySide6.QtCore import QObject, QTimer, Signal

from app.models.crops import Crop
from app.models.errors import RefusedError
from app.models.perception.settings import PerceptionSettings
from app.models.picking.types import Action, PickerStatus, PickResult
from app.models.settings import Settings
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.rig.rig import Rig
from app.rig.settings import RigSettings, load_rig_settings, save_rig_settings
from app.workers.camera_feed import CameraFeed
from app.workers.feed import Recipe
from app.workers.picking import PickingWorker
from app.workers.storage import StorageWorker

TICK_MS = 100
_log = logging.getLogger(__name__)


class Method(Settings):
    """How fruit is followed and taken, as chosen on the Pick page."""

    perception: PerceptionSettings = PerceptionSettings()
    policy: str = "predict"


class Session(QObject):
    """Lives on the GUI thread. `stop` and the feed's readers may be used from any."""

    ticked = Signal()
    """Ten times a second: the moment to refresh what a page shows of `status`."""
    rig_changed = Signal()
    settings_changed = Signal()
    attempted = Signal(object)
    """A PickResult, as soon as the attempt ends. `storage.written` follows once it is stored."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.settings = load_rig_settings(workspace)
        self.method = workspace.load("method", Method)
        self.live = CameraFeed(Recipe(self.crop, self.method.perception))
        self.storage = StorageWorker()
        self.picking = PickingWorker(workspace, self.live, self._on_result)
        self.picking.policy = self.method.policy
        self.picking.rig.changed.connect(self.rig_changed)
        self.picking.problem.changed.connect(self.rig_changed)
        self.picking.build(self.settings)
        self._logged_latch: str | None = None
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._on_tick)
        self._timer.start()

    @property
    def rig(self) -> Rig | None:
        """None while it is being built, or cannot be; `why_no_rig` says which."""
        return None if self.picking.building else self.picking.rig.value

    @property
    def why_no_rig(self) -> str | None:
        if self.rig is not None:
            return None
        return self.picking.problem.value or tr("The rig is starting.")

    @property
    def crop(self) -> Crop:
        """Its `model` is the one in use."""
        return self.settings.crop

    @property
    def status(self) -> PickerStatus | None:
        return self.picking.status

    @property
    def why_busy(self) -> str | None:
        """Why settings cannot change now."""
        rig = self.rig
        if self.picking.working or (rig is not None and rig.guard.in_use):
            return tr("Wait until the arm has finished, or press Stop.")
        return None

    def stop(self) -> None:
        self.picking.stop()

    def request(self, action: Action) -> None:
        self.picking.request(action)
        _log.info("Asked for %s", action.name)

    def choose(self, track_id: int | None) -> None:
        """The fruit that Pick takes next; None leaves it to the policy."""
        if (picker := self.picking.picker) is not None:
            picker.choose(track_id)

    def why_not(self, action: Action) -> str | None:
        if self.rig is not None and (status := self.status) is not None:
            return status.unavailable.get(action)
        if action is Action.RESET:
            return None if self.picking.latched else tr("Nothing is stopped.")
        return self.why_no_rig

    def empty_basket(self) -> None:
        self.request(Action.EMPTY_BASKET)
        if self.rig is not None and self.rig.world is not None:
            self.rig.world.empty_basket()

    def apply_settings(self, settings: RigSettings) -> None:
        """Save them, and rebuild the rig if they change it. Raises PickDeskError."""
        old = self.settings
        unchanged_rig = settings == old.changed(
            crop=old.crop.changed(model=settings.crop.model),
            other_crops=settings.other_crops,
            simulator=old.simulator.changed(wind=settings.simulator.wind),
        )
        if not unchanged_rig or settings.crop != old.crop:
            self._refuse_if_busy()
        save_rig_settings(self.workspace, settings)
        self.settings = settings
        if settings.crop != old.crop:
            self._start_afresh()
        if not unchanged_rig or self.rig is None:
            self.rebuild_rig()
        elif self.rig.world is not None:
            self.rig.world.wind = settings.simulator.wind
        self.settings_changed.emit()

    def use_method(self, method: Method) -> None:
        self._refuse_if_busy()
        self.workspace.save("method", method)
        self.method = method
        self.picking.policy = method.policy
        if method.perception != self.live.recipe.settings:
            self._start_afresh()
        self.settings_changed.emit()

    def rebuild_rig(self) -> None:
        """Connect afresh, with the active calibration. It clears Enable, but not a Stop."""
        self._refuse_if_busy()
        _log.info("Connecting: arm %s, camera %s", self.settings.arm.kind, self.settings.camera.kind)
        self.picking.build(self.settings)
        self.rig_changed.emit()

    def close(self) -> None:
        """Stop the arm, then the threads; the attempt that was under way is stored."""
        self._timer.stop()
        self.picking.close()
        self.live.close()
        self.storage.close()
        self.live.join()

    def _refuse_if_busy(self) -> None:
        if reason := self.why_busy:
            raise RefusedError(reason)

    def _start_afresh(self) -> None:
        self.live.set_recipe(Recipe(self.crop, self.method.perception))
        self.choose(None)  # Track numbers start again.

    def _on_tick(self) -> None:
        if (rig := self.picking.rig.value) is not None:
            rig.pulse()
        if (latched := self.picking.latched) != self._logged_latch:
            self._logged_latch = latched
            _log.info("Latch: %s", latched or "cleared")
        self.ticked.emit()

    def _on_result(self, result: PickResult, rig: Rig) -> None:
        model = self.crop.model

        def store() -> None:
            from app.models.store.attempts import Attempts  # SQLAlchemy is slow to load.

            _log.info("Attempt: %s %s", result.outcome, result.reason)
            Attempts(self.workspace).add(result, rig.attempt_context(model))

        self.storage.submit(store)
        self.attempted.emit(result)
