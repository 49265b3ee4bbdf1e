"""Finds the best lamp colour on a rig, and shows what it does for the detector."""

from dataclasses import dataclass, replace
from pathlib import Path

from app.models.arrays import Rgb
from app.models.evaluation.matching import judge
from app.models.frames import Frame
from app.models.labels.types import LabelClass, LabelledImage
from app.models.lighting.colour import WHITE
from app.models.lighting.patches import Patches, Reading, Regions
from app.models.lighting.proposals import Finder, Sight, propose_regions
from app.models.lighting.search import SEARCHES, Method, Tell, Tuning
from app.rig.lamps import Studio
from app.rig.rig import Rig
from app.sim.camera import SimCamera


@dataclass(frozen=True, eq=False)
class Tuned:
    tuning: Tuning
    check: Reading
    """From one more, fresh photograph of the winner."""
    patches: Patches


def tune(studio: Studio, method: Method, regions: Regions | Finder, tell: Tell = lambda shot: None) -> Tuned:
    """Leaves the lamp at the winner, and the camera locked. Given a finder, it proposes the regions."""
    white = studio.meter().bgr
    patches = Patches(
        white, regions if isinstance(regions, Regions) else propose_regions(white, regions(white))
    )
    unused = {WHITE: white}

    def photograph(rgb: Rgb) -> Reading:
        return patches.read(unused.pop(rgb) if rgb in unused else studio.photograph(rgb).bgr)

    tuning = SEARCHES[method](photograph, tell)
    return Tuned(tuning, patches.read(studio.photograph(tuning.winner.rgb).bgr), patches)


def compare(rig: Rig, studio: Studio, rgb: Rgb, find: Finder) -> tuple[Sight, Sight]:
    """Under white, to which the camera has adjusted itself, and then under `rgb`."""
    return sight(rig, studio.meter(), WHITE, find), sight(rig, studio.photograph(rgb), rgb, find)


def sight(rig: Rig, frame: Frame, rgb: Rgb, find: Finder) -> Sight:
    """On the simulator it is scored too."""
    if not isinstance(rig.camera, SimCamera):
        return Sight(rgb, frame.bgr, find(frame.bgr))
    labels, found = rig.camera.labels(frame), find(frame.bgr)
    height, width = frame.bgr.shape[:2]
    kind = LabelClass(rig.crop.name, rig.crop.joints)
    named = [replace(each, label=kind.name) for each in found]
    judged = judge(LabelledImage(Path(), width, height, labels), [kind], named, by_joints=bool(kind.joints))
    hits = {match for match in judged.matches if match >= 0}
    return Sight(rgb, frame.bgr, found, (len(hits), len(judged.image.labels)))
