"""Finds the best lamp colour on a rig, and shows what it does for the detector."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.models.arrays import Rgb
from app.models.crops import Crop
from app.models.errors import RefusedError
from app.models.evaluation.matching import judge
from app.models.frames import Frame
from app.models.labels.types import Label, LabelClass, LabelledImage
from app.models.lighting.colour import WHITE
from app.models.lighting.patches import Reading
from app.models.lighting.proposals import Finder, Marking, Sight, patches_for
from app.models.lighting.search import SEARCHES, Method, Tell, Tuned
from app.models.perception.types import Detection
from app.models.text import tr
from app.rig.lamps import Studio
from app.rig.rig import Rig
from app.rig.settings import RigSettings, SimulatorSettings
from app.sim.camera import SimCamera
from app.sim.clock import SimClock

_MOST_DRIFT = 0.1


def night_rig(crop: Crop, seed: int) -> Rig:
    """The simulated rig after dark, run as fast as the processor allows."""
    return Rig(RigSettings(crop=crop, simulator=SimulatorSettings(seed=seed, night=True)), SimClock())


def tune(studio: Studio, method: Method, regions: Marking, tell: Tell = lambda shot: None) -> Tuned:
    """Leaves the lamp at the winner, and the camera locked. Given a finder, it proposes the regions."""
    white = studio.meter().bgr
    patches = patches_for(white, regions)
    unused = {WHITE: white}

    def photograph(rgb: Rgb) -> Reading:
        return patches.read(unused.pop(rgb) if rgb in unused else studio.photograph(rgb).bgr)

    tuning = SEARCHES[method](photograph, tell)
    check, seen = patches.read(studio.photograph(tuning.winner.rgb).bgr), tuning.winner.reading.distance
    if check.moved or abs(check.distance - seen) > _MOST_DRIFT * seen + 1:
        raise RefusedError(tr("The scene or its light changed during the search. Try again."))
    return Tuned(tuning, check, patches)


def compare(rig: Rig, studio: Studio, rgb: Rgb, find: Finder) -> tuple[Sight, Sight]:
    """Under white, to which the camera has adjusted itself, and then under `rgb`."""
    return sight(rig, studio.meter(), WHITE, find), sight(rig, studio.photograph(rgb), rgb, find)


def sight(rig: Rig, frame: Frame, rgb: Rgb, find: Finder) -> Sight:
    """On the simulator it is scored too."""
    found = find(frame.bgr)
    if not isinstance(rig.camera, SimCamera):
        return Sight(rgb, frame.bgr, found)
    return Sight(rgb, frame.bgr, found, recall(found, rig.camera.labels(frame), rig.crop))


def recall(found: Sequence[Detection], labels: Sequence[Label], crop: Crop) -> tuple[int, int]:
    """How many of `labels` were found, and how many could have been."""
    kind = LabelClass(crop.name, crop.joints)
    named = [replace(each, label=kind.name) for each in found]
    judged = judge(LabelledImage(Path(), 0, 0, tuple(labels)), [kind], named, by_joints=bool(kind.joints))
    return sum(match >= 0 for match in judged.matches), len(judged.image.labels)
