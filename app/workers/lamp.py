"""The lamp and the live frames, for work on a task's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from app.models.errors import RefusedError
from app.models.lighting.presets import Preset
from app.models.lighting.settling import Read
from app.models.text import tr
from app.rig.rig import Rig
from app.workers.feed import Need
from app.workers.session import Session
from app.workers.task import Cancelled, Job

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
