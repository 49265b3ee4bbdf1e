"""The lamp and the live frames, for work on a task's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from app.models.errors import RefusedError
from app.models.lighting.presets import Preset
from app.models.lighting.settling import Read
from app.models.text import tr
from app.rig.rig import Rig
from app.workers.feed import Need
from app.workers.session import Session
from app.workers.task import Cancelled, Job, Task

if TYPE_CHECKING:
    from app.models.store.presets import Presets


def why_no_lamp(session: Session) -> str | None:
    """Why a change of colour would not reach the camera."""
    settings = session.settings
    simulated = settings.camera.kind == "simulated"
    if simulated and settings.lamp.kind != "simulated":
        return tr("The simulated camera cannot see a real lamp. Change one of them in Rig settings.")
    if not simulated and settings.lamp.kind == "simulated":
        return tr("Choose your lamp in Rig settings.")
    if simulated and not settings.simulator.night:
        return tr("Daylight drowns the lamp. Switch the simulator to night.")
    return session.why_no_rig


@contextmanager
def lamp_and_frames(session: Session, job: Job) -> Iterator[tuple[Rig, Read, Callable[[], None]]]:
    """The third is to be called often: it raises on Cancel, or once the rig is wanted for something else."""
    rig = session.rig
    if rig is None:
        raise RefusedError(session.why_no_rig)

    def alive() -> None:
        if job.cancelled.is_set():
            raise Cancelled
        if session.rig is not rig or session.why_busy:
            raise RefusedError(tr("The rig was changed or its arm was moved, so the lamp was put back."))

    with session.live.wanting(job, Need.FRAMES):
        yield rig, session.live.frames.reader(), alive


def apply_preset(session: Session, job: Job, preset: Preset) -> None:
    with lamp_and_frames(session, job) as (rig, read, alive):
        rig.lamp.apply(preset, read, alive)


def preset_store(session: Session) -> "Presets":
    from app.models.store.presets import Presets  # SQLAlchemy is slow to load.

    return Presets(session.workspace)


def saved_presets(session: Session) -> list[Preset]:
    simulated = session.settings.camera.kind == "simulated"
    return preset_store(session).of(session.crop.name, simulated=simulated)


class PresetKeeper(Task):
    """Gives a rebuilt rig the preset that the last one had, if its crop and camera have one of that name."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._name, self._owed = "", False
        session.rig_changed.connect(self._on_rig_changed)
        session.ticked.connect(self._follow)

    def _on_rig_changed(self) -> None:
        self._owed = bool(self._name)
        self.cancel()

    def _follow(self) -> None:
        session, rig = self._session, self._session.rig
        if rig is None or self.running:
            return
        if not self._owed:
            self._name = rig.lamp.preset
        elif session.live.frames.value is not None and not session.why_busy:
            self._owed = False
            if not (why_no_lamp(session) or rig.lamp.in_use):
                self.start(self._apply)

    def _apply(self, job: Job) -> None:
        for preset in saved_presets(self._session):
            if preset.name == self._name:
                apply_preset(self._session, job, preset)
