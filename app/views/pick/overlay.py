"""What is drawn over the picture: boxes, trails, skeletons, and the target's circles."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np
from PySide6.QtGui import QColor

from app.models.arrays import Array, Point
from app.models.crops import Crop
from app.models.perception.maturity import maturities
from app.models.perception.types import Observation, RestEstimate, Track
from app.models.text import tr
from app.views.kit.ink import CYAN, GREEN, GREY, PINK, WHITE, YELLOW, Ink

_TAG_FROM_PX = 22
"""A smaller box on screen gets no tag, or a laden tree would vanish under them."""
_TRAIL_POINTS = 20
_TRAIL = QColor(255, 255, 255, 190)


@dataclass(frozen=True, eq=False)
class Scene:
    """One frame's worth of what the page shows."""

    observation: Observation
    crop: Crop
    target: Track | None
    is_photo: bool

    @cached_property
    def maturity(self) -> dict[int, str]:
        """In a word, for each bud whose age can be told."""
        buds = [track for track in self.observation.tracks if track.latest.detection.joints]
        if not buds:
            return {}
        ripe = maturities([bud.latest.detection for bud in buds], self.crop, [bud.size_m for bud in buds])
        words = {True: tr("Mature"), False: tr("Young")}
        return {bud.id: words[mature] for bud, mature in zip(buds, ripe, strict=True) if mature is not None}


def time_to_go_s(rest: RestEstimate, now_s: float) -> float:
    """Until the swing fits the gripper: 0 if it does, infinite if unknown."""
    return max(rest.ready_at_s - now_s, 0.0)


def readiness(to_go_s: float) -> str:
    if to_go_s == inf:
        return tr("Swinging")
    return tr("Ready in {seconds:.1f} s", seconds=to_go_s) if to_go_s else tr("Ready")


def track_at(observation: Observation, point: Point) -> Track | None:
    """The smallest box under the point, so that a fruit in front of another can be chosen."""
    hits = []
    for track in observation.tracks:
        x1, y1, x2, y2 = track.latest.detection.box
        if x1 <= point[0] <= x2 and y1 <= point[1] <= y2:
            hits.append(((x2 - x1) * (y2 - y1), track))
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def draw_tracks(ink: Ink, scene: Scene, *, trails: bool) -> None:
    # The target's tag goes first, then the largest fruit's, as later tags give way.
    tracks = sorted(scene.observation.tracks, key=lambda track: (track is not scene.target, -_side_px(track)))
    looks = [_colour(scene, track) for track in tracks]
    if trails:
        followed = (track for track, colour in zip(tracks, looks, strict=True) if colour is not GREY)
        ink.lines((track.trail_px[-_TRAIL_POINTS:] for track in followed), _TRAIL, 1)
    for colour, width in ((GREY, 1), (CYAN, 2), (YELLOW, 3)):
        alike = [track for track, look in zip(tracks, looks, strict=True) if look is colour]
        for hidden in (True, False):
            found = [track.latest.detection for track in alike if scene.observation.sees(track) != hidden]
            # A bud's box is mostly air, and a cluster's would hide their skeletons.
            if boxes := [each.box for each in found if not each.joints or colour is YELLOW]:
                ink.boxes(boxes, colour, 1 if found[0].joints else width, dashed=hidden)
        if skeletons := [np.array(each.joints) for each in found if len(each.joints) > 1]:
            _draw_skeletons(ink, skeletons, colour, width)
    for track, colour in zip(tracks, looks, strict=True):
        if colour is YELLOW or _side_px(track) * ink.zoom >= _TAG_FROM_PX * (3 if colour is GREY else 1):
            ink.tag(track.latest.detection.box[:2], _caption(scene, track), colour, shy=True)


def draw_rest(ink: Ink, scene: Scene, *, indicator: bool) -> None:
    """The predicted rest point, its 95% circle, and the indicator circle that the gripper allows."""
    observation, track = scene.observation, scene.target
    if track is None or (rest := track.rest) is None:
        return
    centre, px_per_m = observation.project(track, rest.rest_m), observation.px_per_m(track)
    to_go_s = time_to_go_s(rest, observation.frame.time_s)
    colour = PINK if to_go_s else GREEN
    ink.circle(centre, rest.radius95_m * px_per_m, colour, 1.5, fill=90)
    if indicator:
        ink.circle(centre, scene.crop.clearance_m * px_per_m, WHITE, 1.5)
    ink.dots([centre], WHITE, 2)
    x1, _, _, y2 = track.latest.detection.box
    ink.tag((x1, y2), readiness(to_go_s), colour, below=True)


def _draw_skeletons(ink: Ink, skeletons: list[Array], colour: QColor, width: int) -> None:
    """The arrow is the way a bud grows, and the pink dot is where it would be cut."""
    ink.lines([*skeletons, *(ink.barbs(*joints[-2:]) for joints in skeletons)], colour, width)
    if colour is not GREY:
        ink.dots(np.concatenate([joints[1:-1] for joints in skeletons]), WHITE, 2.5)
        ink.dots([joints[0] for joints in skeletons], PINK, 4)


def _colour(scene: Scene, track: Track) -> QColor:
    if track is scene.target:
        return YELLOW
    if scene.observation.frame.has_depth and not scene.is_photo:
        return GREY if track.refusal else CYAN
    return GREY if scene.maturity.get(track.id) == tr("Young") else CYAN


def _caption(scene: Scene, track: Track) -> str:
    found = track.latest.detection
    if scene.is_photo:
        parts = [tr(found.label), f"{found.score:.2f}"]
    else:
        parts = [f"#{track.id}", f"×{track.count}"]
        parts += [] if found.label in scene.crop.classes else [tr(found.label)]
    return " ".join([*parts, *filter(None, [scene.maturity.get(track.id)])])


def _side_px(track: Track) -> float:
    x1, y1, x2, y2 = track.latest.detection.box
    return max(x2 - x1, y2 - y1)
