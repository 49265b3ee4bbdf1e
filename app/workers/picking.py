"""The thread that builds the rig and then runs its picker."""

import threading
from collections.abc import Callable

from app.models.picking.picker import Handover, Picker
from app.models.picking.types import Action, Phase, PickerStatus, PickResult
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.workers.camera_feed import CameraFeed
from app.workers.feed import Need
from app.workers.slot import Newest
from app.workers.thread import Loop, explain

_BUSY_TICK_S = 0.015
_IDLE_TICK_S = 0.05


class PickingWorker:
    """The picker is fed by the rig's own camera alone, so no file or webcam can ever aim the arm."""

    def __init__(
        self, workspace: Workspace, live: CameraFeed, on_result: Callable[[PickResult, Rig], None]
    ) -> None:
        self.rig = Newest[Rig]()
        self.problem = Newest[str]()
        """Why there is no rig."""
        self.picker: Picker | None = None
        self.policy = ""
        self.dry_run = False
        """Kept here so that it outlives the rig."""
        self._workspace, self._live, self._on_result = workspace, live, on_result
        self._orders: list[RigSettings] = []
        self._orders_done = 0
        self._swapping = threading.Lock()
        self._held_stop: str | None = None
        """A Stop outlives the rig that it stopped, and waits for the next."""
        self._handovers: dict[str, Handover] = {}
        """By the arm's identity, so that simulated fruit never fills a real basket."""
        self._next_observation = live.observations.reader()
        self._loop = Loop("picking", self._step, self.stop, on_end=self._take_down)
        self._loop.begin()

    @property
    def building(self) -> bool:
        return self._orders_done < len(self._orders)

    @property
    def status(self) -> PickerStatus | None:
        picker = self.picker
        return None if picker is None else picker.status

    @property
    def latched(self) -> str | None:
        rig = self.rig.value
        return self._held_stop if rig is None else rig.guard.latched

    @property
    def working(self) -> bool:
        """Whether a job of the picker's is under way."""
        status = self.status
        return status is not None and (status.auto or status.phase not in (Phase.IDLE, Phase.STOPPED))

    def build(self, settings: RigSettings) -> None:
        self._orders.append(settings)
        self._loop.wake()

    def stop(self, reason: str | None = None) -> None:
        with self._swapping:
            if (rig := self.rig.value) is not None:
                rig.guard.stop(reason)
            else:
                self._held_stop = reason or tr("Stop was pressed.")

    def request(self, action: Action) -> None:
        if (picker := self.picker) is not None and not self.building:
            if not self.working:
                picker.guard.dry_run = self.dry_run
            picker.request(action)
        elif action is Action.RESET:
            self._held_stop = None

    def close(self) -> None:
        self.stop(tr("The console was closed."))
        self._loop.close()
        self._loop.join()

    def _step(self) -> None:
        if self.building:
            self._rebuild(len(self._orders))
        picker, rig = self.picker, self.rig.value
        if picker is None or rig is None:
            self._loop.rest(1.0)
            return
        picker.policy = self.policy
        self._live.want(self, Need.TRACKS if self.working else Need.NOTHING)
        picker.tick(self._next_observation(_BUSY_TICK_S if self.working or rig.guard.busy else _IDLE_TICK_S))

    def _rebuild(self, orders: int) -> None:
        self._take_down()
        self.problem.settle(None)
        try:
            rig = Rig(self._orders[orders - 1], workspace=self._workspace)
        except Exception as error:
            self.problem.put(explain(error))
            return
        else:
            self.picker = Picker(
                rig.guard,
                rig.crop,
                lambda result: self._on_result(result, rig),
                self.policy,
                self._handovers.get(rig.arm.identity),
            )
            self._live.attach(rig.read)
            with self._swapping:
                if self._held_stop is not None:
                    rig.guard.stop(self._held_stop)
                self.rig.put(rig)
        finally:
            self._orders_done = orders

    def _take_down(self) -> None:
        picker, rig = self.picker, self.rig.value
        if picker is None or rig is None:
            return
        with self._swapping:
            self._held_stop, self.picker = rig.guard.latched, None
            self.rig.put(None)
        try:
            picker.close()  # First, as Stop no longer reaches this arm and the camera can keep us waiting.
        finally:
            self._handovers[rig.arm.identity] = picker.handover
            self._live.attach(None)
            self._live.want(self, Need.NOTHING)
            rig.close()
