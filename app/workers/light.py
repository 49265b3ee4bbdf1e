"""The Light page's slow work. With a `folder`, it stands in for the lamp and the camera."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Image, Rgb
from app.models.errors import RefusedError
from app.models.lighting.colour import WHITE
from app.models.lighting.folder import PhotoFolder
from app.models.lighting.patches import merit_of
from app.models.lighting.proposals import Finder, Marking, Sight, finder
from app.models.lighting.search import MOST_PHOTOGRAPHS, Method, Shot, Tuned, Tuning, fit
from app.models.perception.types import Detection
from app.models.text import tr
from app.rig.tuning import compare, tune
from app.workers.lamp import lamp_and_frames
from app.workers.session import Session
from app.workers.task import Job

_PLANE_STEPS = 128


@dataclass(frozen=True, eq=False)
class Outcome:
    tuned: Tuned
    plane: Array | None
    """The predicted merit at the winner's green, by blue and then red."""
    skipped: tuple[str, ...]


def crop_finder(session: Session) -> Finder:
    """The model loads only if it is needed."""
    recipe = session.live.recipe

    def find(bgr: Image) -> list[Detection]:
        return finder(recipe.detector(), recipe.crop)(bgr)

    return find


def search(
    session: Session, job: Job, folder: PhotoFolder | None, method: Method, drawn: Marking | None
) -> Outcome:
    """Sends each Shot as it is taken."""
    regions, shots = drawn or crop_finder(session), []
    skipped: list[str] = []
    most = len(folder.paths) if folder and method == "linear" else MOST_PHOTOGRAPHS[method]

    def tell(shot: Shot) -> None:
        shots.append(shot)
        job.send(shot)
        job(len(shots) / most, tr("Photograph {number} of at most {most}", number=len(shots), most=most))

    if folder:
        tuned = folder.tune(method, regions, tell, skipped.append)
    else:
        with lamp_and_frames(session, job) as (rig, read, alive), rig.lamp.studio(read, alive) as studio:
            tuned = tune(studio, method, regions, tell)
    return Outcome(tuned, _plane(tuned.tuning), tuple(skipped))


def side_by_side(session: Session, job: Job, folder: PhotoFolder | None, rgb: Rgb) -> tuple[Sight, Sight]:
    if folder:
        return folder.compare(rgb, crop_finder(session))
    with lamp_and_frames(session, job) as (rig, read, alive), rig.lamp.studio(read, alive) as studio:
        return compare(rig, studio, rgb, crop_finder(session))


def lock_exposure(session: Session, job: Job, locked: bool) -> None:
    with lamp_and_frames(session, job) as (rig, read, alive), rig.lamp.studio(read, alive) as studio:
        if locked:
            rgb = rig.lamp.rgb or WHITE
            studio.meter()
            studio.photograph(rgb)
        else:
            rig.lamp.lock(False)


def _plane(tuning: Tuning) -> Array | None:
    with suppress(RefusedError):  # `bisect` needs no fit, so it stands without one.
        response = tuning.response or fit(tuning.shots)
        red, blue = np.meshgrid(*[np.linspace(0, 255, _PLANE_STEPS)] * 2)
        return merit_of(response.predict(np.dstack([red, np.full_like(red, tuning.winner.rgb[1]), blue])))
    return None
