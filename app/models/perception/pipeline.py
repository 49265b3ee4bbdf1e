"""From a frame to tracked, measured fruit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.models.crops import Crop
from app.models.frames import Frame
from app.models.geometry import apply, box_iou
from app.models.perception.appearance import Appearance, shipped_appearance
from app.models.perception.buds import measure_buds
from app.models.perception.deepsort import DeepSort
from app.models.perception.history import History
from app.models.perception.rest import estimate_rests, is_long_enough, level_axes
from app.models.perception.settings import CONFIRM_COUNT, START_CONF, PerceptionSettings, TrackerName
from app.models.perception.spheres import measure_spheres
from app.models.perception.sway import SwayTracker
from app.models.perception.types import Detection, Detects, Observation, Sighting, Track, Tracker
from app.models.text import tr

Measurer = Callable[[Frame, Sequence[Detection], Crop], list[Sighting]]
MEASURERS: dict[str, Measurer] = {"enclose": measure_spheres, "across_axis": measure_buds}
"""For each kind of grasp, how a frame's detections become sightings in the camera's frame."""

SHOW_HIDDEN_S = 1.0
PREDICT_EVERY_S = 0.05
"""Every other frame at 30 frames/s: a forecast covers the time between."""
DEPTH_LIFE_S = 0.3
"""How long a fruit in view stays a target without a fresh depth."""


def make_tracker(name: TrackerName, crop: Crop, appearance_model: Path | None = None) -> Tracker:
    if name == "sway":
        return SwayTracker(crop)
    return DeepSort(Appearance(appearance_model) if appearance_model else shipped_appearance())


def measure(frame: Frame, detections: list[Detection], crop: Crop) -> tuple[Frame, list[Sighting]]:
    """The frame, with any depth that had to be matched for them, and the sightings in the base frame."""
    if frame.stereo:
        frame = replace(frame, depth_m=frame.stereo.depth_around([found.box for found in detections]))
    if not frame.has_depth or not detections:
        return frame, [Sighting(detection, frame.time_s) for detection in detections]
    sightings = MEASURERS[crop.grasp](frame, detections, crop)
    if (pose := frame.base_T_camera) is None:
        return frame, sightings
    return frame, [
        Sighting(
            seen.detection,
            seen.time_s,
            None if seen.centre_m is None else apply(pose, seen.centre_m),
            seen.size_m,
            None if seen.joints_m is None else apply(pose, seen.joints_m),
        )
        for seen in sightings
    ]


class Perception:
    """For one thread. The observations that it returns may be shared."""

    def __init__(self, detector: Detects, crop: Crop, settings: PerceptionSettings | None = None) -> None:
        self.detector = detector
        self.crop = crop
        self.settings = settings or PerceptionSettings()
        self.reset()

    def reset(self) -> None:
        """Forget every track."""
        self._tracker = make_tracker(self.settings.tracker, self.crop, self.settings.appearance_model)
        self._histories: dict[int, History] = {}
        self._last: Observation | None = None
        self._rests_s = -np.inf

    def process(self, frame: Frame) -> Observation:
        if self._last is not None:
            before = self._last.frame
            if (frame.name, frame.time_s) == (before.name, before.time_s):
                return self._last
            if _source(frame) != _source(before) or frame.time_s < before.time_s:
                self.reset()
        detections = self.detector.detect(frame.bgr, zoom=self.crop.zoom if frame.has_depth else 1)
        frame, sightings = measure(frame, detections, self.crop)
        sightings = self._capped(frame, sightings)
        for track_id, sighting in zip(self._tracker.update(frame, sightings), sightings, strict=True):
            if track_id is not None:
                if track_id not in self._histories:
                    self._histories[track_id] = History(sighting, self.crop, has_depth=frame.has_depth)
                self._histories[track_id].add(sighting)
        self._histories = {track_id: self._histories[track_id] for track_id in self._tracker.ids}
        self._last = Observation(frame, self._tracks(frame))
        return self._last

    def _capped(self, frame: Frame, sightings: list[Sighting]) -> list[Sighting]:
        """Under a cap, fruit that is already followed keeps its place, and the nearest fills the rest."""
        if self.settings.cap is None or not sightings:
            return sightings
        followed = [track.latest.detection.box for track in self._last.tracks] if self._last else []
        overlaps = box_iou([seen.detection.box for seen in sightings], followed).max(1, initial=0)
        near_m, far_m = self.settings.depth_range_m
        ranked = []
        for overlap, seen in zip(overlaps.tolist(), sightings, strict=True):
            depth_m = np.inf if seen.centre_m is None else _depth_m(frame, seen.centre_m.tolist())
            is_new = overlap < 0.2
            in_gate = near_m <= depth_m <= far_m or seen.centre_m is None
            if not is_new or (in_gate and seen.detection.score >= START_CONF):
                ranked.append(((is_new, -overlap * (not is_new), depth_m, -seen.detection.score), seen))
        return [seen for _, seen in sorted(ranked, key=lambda pair: pair[0])[: self.settings.cap]]

    def _tracks(self, frame: Frame) -> tuple[Track, ...]:
        shown = [
            (track_id, history)
            for track_id, history in self._histories.items()
            if frame.time_s - history.latest.time_s <= SHOW_HIDDEN_S * (history.count >= CONFIRM_COUNT)
        ]
        if self.settings.cap is not None:
            shown = sorted(shown, key=lambda pair: -pair[1].latest.time_s)[: self.settings.cap]
        refusals = [self._refusal(frame, history) for _, history in shown]
        pairs = list(zip(shown, refusals, strict=True))
        self._update_rests(frame, [one for (_, one), refusal in pairs if not (refusal and frame.has_depth)])
        return tuple(history.as_track(track_id, refusal) for (track_id, history), refusal in pairs)

    def _update_rests(self, frame: Frame, histories: list[History]) -> None:
        if self.settings.rest_method == "predict" and frame.time_s < self._rests_s + PREDICT_EVERY_S:
            return
        due = [
            history
            for history in histories
            if is_long_enough(times_s := history.path[:, 0])
            and (history.rest is None or history.rest.time_s < times_s[-1])
        ]
        if due:
            self._rests_s = frame.time_s
            axes = level_axes(frame.base_T_camera if frame.has_depth else None)
            paths = [history.path for history in due]
            estimates = estimate_rests(self.settings.rest_method, paths, self.crop.clearance_m, axes)
            for history, estimate in zip(due, estimates, strict=True):
                history.set_rest(estimate, axes)

    def _refusal(self, frame: Frame, history: History) -> str | None:
        if not self.crop.counts(history.label, lamplit=frame.lamplit):
            return tr(
                "This looks like {label}, not {crop}.", label=tr(history.label), crop=tr(self.crop.name)
            )
        if not frame.has_depth:
            return tr("This source has no depth.")
        path, size_m = history.path, history.size_m
        if size_m is None or not len(path) or history.latest.time_s - path[-1, 0] > DEPTH_LIFE_S:
            return tr("Too little of it has valid depth.")
        least_m, most_m = self.crop.size_range_m
        if not least_m <= size_m <= most_m:
            return tr(
                "It measures {size} mm; this crop is {least} to {most} mm.",
                size=round(size_m * 1000),
                least=round(least_m * 1000),
                most=round(most_m * 1000),
            )
        # The middle of the recent path, so that a swing across the limit does not toggle the answer.
        recent_m = path[-30:, 1:]
        depth_m = _depth_m(frame, (recent_m.sum(0) / len(recent_m)).tolist())
        near_m, far_m = self.settings.depth_range_m
        if not near_m <= depth_m <= far_m:
            return tr(
                "It is {depth:.2f} m away; the working distance is {near:.2f} to {far:.2f} m.",
                depth=depth_m,
                near=near_m,
                far=far_m,
            )
        return tr("It has been seen too briefly.") if history.count < CONFIRM_COUNT else None


def _source(frame: Frame) -> tuple[str, bool, bool]:
    """Positions from frames that differ in this are not in the same space."""
    return frame.name, frame.has_depth, frame.base_T_camera is None


def _depth_m(frame: Frame, point_m: list[float]) -> float:
    """How far a point is along the camera's axis."""
    if frame.base_T_camera is None:
        return point_m[2]
    rows = frame.base_T_camera[:3, 2:].tolist()
    return float(sum(axis * (value - origin) for value, (axis, origin) in zip(point_m, rows, strict=True)))
