"""Whole tracks from a whole file, where the live pipeline keeps only the recent past."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.frames import Frame
from app.models.parallel import map_ahead
from app.models.perception.pipeline import measure
from app.models.perception.runtime import usable_cores
from app.models.perception.settings import CONFIRM_COUNT
from app.models.perception.types import Detection, Detects, Sighting, Tracker

Tracks = dict[int, dict[int, Sighting]]
"""For each track, its sighting in each frame, by the frame's index."""


def detected(frames: Iterable[Frame], detector: Detects) -> Iterator[tuple[Frame, list[Detection]]]:
    """Detects on other threads while this one decodes and tracks."""
    for frame, found in map_ahead(lambda frame: detector.detect(frame.bgr), frames, usable_cores()):
        if isinstance(found, InputError):
            raise found
        yield frame, found


def follow(frames: Iterable[tuple[Frame, list[Detection]]], crop: Crop, tracker: Tracker) -> Tracks:
    measured = (measure(frame, detections, crop) for frame, detections in frames)
    return confirmed((frame.index, tracker.update(frame, seen), seen) for frame, seen in measured)


def confirmed(steps: Iterable[tuple[int, list[int | None], list[Sighting]]]) -> Tracks:
    """From each frame's index, ids and sightings: the tracks that lasted, numbered from 1 as they began."""
    tracks: Tracks = defaultdict(dict)
    for index, ids, sightings in steps:
        for track_id, sighting in zip(ids, sightings, strict=True):
            if track_id is not None:
                tracks[track_id][index] = sighting
    return dict(enumerate((track for track in tracks.values() if len(track) >= CONFIRM_COUNT), 1))
