"""Which calibration aims a rig, and whether a real arm may trust it."""

import logging
import threading
from dataclasses import replace
from typing import TYPE_CHECKING

from app.models.arrays import Transform
from app.models.calibration.boards import Board
from app.models.calibration.record import Calibration, Devices, Offsets, Result
from app.models.errors import RefusedError, StoreError
from app.models.store.workspace import DATABASE_NAME
from app.models.text import tr
from app.sim.board import SimBoard
from app.sim.camera import SimCamera

if TYPE_CHECKING:
    from app.models.calibration.knock import Check
    from app.models.store.calibrations import Calibrations
    from app.rig.rig import Rig

_log = logging.getLogger(__name__)


class RigCalibration:
    """Any thread may use it. The methods that write raise PickDeskError, and take effect at once.

    The simulated arm picks with whatever is active, or with the cell's nominal camera pose.
    """

    def __init__(self, rig: "Rig") -> None:
        self.active: Calibration | None = None
        """Only ever one that was made on these devices."""
        self.mount_T_camera: Transform = rig.cell.mount_T_camera
        self.devices = self._present(rig)
        self._rig = rig
        self._lock = threading.RLock()
        self._take_up()

    @property
    def why_unfit(self) -> str | None:
        """Why a real arm may not be aimed."""
        return self._rig.guard.why_uncalibrated

    def follow_camera(self) -> None:
        """Call it before a frame is used: a camera names itself only once it is open, and may be swapped."""
        if self._rig.camera.identity == self.devices.camera:
            return
        with self._lock:
            if self.active is not None and self._rig.guard.real:
                self._rig.guard.stop(tr("The camera is no longer the one that was calibrated."))
            self.devices = self._present(self._rig)
            self._take_up()

    def save(self, devices: Devices, result: Result) -> int:
        """Keep a result from samples taken on `devices`, and use it if it is verified. Returns its number."""
        with self._lock:
            self._refuse_unless_own(devices)
            clearance_m = self._rig.crop.clearance_m
            number = self._store.add(devices, result, clearance_m)
            if result.solution.why_unverified(clearance_m) is None:
                self._store.activate(number)
            self._take_up()
            return number

    def activate(self, number: int) -> None:
        with self._lock:
            self._refuse_unless_own(self._store.get(number).devices)
            self._store.activate(number)
            self._take_up()

    def set_offsets(self, calibration: Calibration, offsets: Offsets) -> None:
        with self._lock:
            self._refuse_unless_own(calibration.devices)
            self._store.set_offsets(calibration.number, offsets)
            self._take_up()

    def record_check(self, calibration: Calibration, check: "Check") -> None:
        with self._lock:
            if check.passed:
                self._store.mark_sound(calibration.number)
            else:
                knocked = replace(calibration, knocked_m=check.shift_m)
                # Now, in case the write fails.
                self._rig.guard.why_uncalibrated = knocked.why_unfit(self._rig.crop.clearance_m)
                self._store.mark_knocked(calibration.devices, check.shift_m)
            self._take_up()

    def show_board(self, board: Board | None, *, standing: bool = False) -> None:
        """Do in the simulator what an engineer does by hand: put the board up, or take it away."""
        rig = self._rig
        if isinstance(rig.camera, SimCamera):
            carried = rig.cell.mount == "fixed" and not standing
            rig.camera.backdrop = (
                SimBoard(board, rig.cell, rig.arm.kinematics, carried=carried) if board else None
            )

    @property
    def _store(self) -> "Calibrations":
        from app.models.store.calibrations import Calibrations  # SQLAlchemy is slow to load.

        if self._rig.workspace is None:
            raise StoreError(tr("This rig has no workspace to keep calibrations in."))
        return Calibrations(self._rig.workspace)

    @staticmethod
    def _present(rig: "Rig") -> Devices:
        return Devices(camera=rig.camera.identity, arm=rig.arm.identity, mount=rig.cell.mount)

    def _refuse_unless_own(self, devices: Devices) -> None:
        if devices != self._present(self._rig):
            raise RefusedError(tr("It was made on another camera, arm or mounting."))
        if self._rig.guard.busy:
            raise RefusedError(tr("The arm is busy."))

    def _take_up(self) -> None:
        rig, workspace = self._rig, self._rig.workspace
        stored: list[Calibration] = []
        reason: str | None = tr("This camera and arm have not been calibrated.")
        rig.guard.why_uncalibrated = reason
        try:
            if workspace is not None and (workspace.folder / DATABASE_NAME).exists():
                stored = self._store.newest_first(only_active=True)
        except StoreError as error:  # The rig must still start, or the workspace could not be restored.
            reason = str(error)
        active = next((each for each in stored if each.devices == self.devices), None)
        if active is not None:
            reason = active.why_unfit(rig.crop.clearance_m)
        elif stored:
            other = stored[0]
            reason = tr(
                "Calibration {name} is for {camera} and {arm}, in its own mounting, so it is not used.",
                name=other.name,
                camera=other.devices.camera,
                arm=other.devices.arm,
            )
        self.mount_T_camera = active.mount_T_camera if active else rig.cell.mount_T_camera
        self.active, rig.guard.why_uncalibrated = active, reason
        _log.info(
            "Calibration %s, %s: %s", active and active.name, active and active.offsets, reason or "fit"
        )
