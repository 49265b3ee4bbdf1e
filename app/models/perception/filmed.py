"""The paper's table of accuracy against time, from a film of swinging fruit."""

from collections.abc import Iterable, Iterator

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.errors import InputError
from app.models.frames import Frame
from app.models.perception.achieved import accuracy_table, settled_point, taper
from app.models.perception.following import detected, follow
from app.models.perception.rest import level_axes
from app.models.perception.sway import SwayTracker
from app.models.perception.types import AccuracyTable, Detects, Plane, Sighting
from app.models.text import tr

LEAST_FILM_S = 3.0
_ENDING_S = 4.0


def accuracy_tables(
    frames: Iterable[Frame], detector: Detects, crop: Crop, diameter_m: float | None = None
) -> dict[int, AccuracyTable]:
    """One for each fruit that swings, widest swing first. Without depth, the camera must stand still.

    `diameter_m` gives a film without depth its scale, and sets the indicator circle.
    """
    if diameter_m is not None:
        if not 0.005 <= diameter_m < crop.gripper_opening_m:
            most = round(1000 * crop.gripper_opening_m)
            raise InputError(tr("The diameter must be at least 5 mm, and under {most} mm.", most=most))
        crop = crop.changed(width_m=diameter_m, height_m=diameter_m)
    name, axes = "", np.eye(3)

    def noted() -> Iterator[Frame]:
        nonlocal name, axes
        for frame in frames:
            name = frame.name
            if frame.has_depth:
                axes = level_axes(frame.base_T_camera)
            yield frame

    tables = {}
    for track_id, track in follow(detected(noted(), detector), crop, SwayTracker(crop)).items():
        sightings = list(track.values())
        measured = [(seen.time_s, *seen.centre_m) for seen in sightings if seen.centre_m is not None]
        if len(measured) > len(sightings) / 2:
            table = _table(np.array(measured), crop.clearance_m, axes)
        else:
            table = _table(_flat_path(sightings, crop), crop.clearance_m, np.eye(3))
        if table:
            tables[track_id] = table
    if not tables:
        raise InputError(
            tr(
                "{file}: no fruit was seen to swing for {seconds:g} s. Film one until it hangs still.",
                file=name,
                seconds=LEAST_FILM_S,
            )
        )
    return dict(sorted(tables.items(), key=lambda pair: -pair[1].swing_m))


def _flat_path(sightings: list[Sighting], crop: Crop) -> Array:
    detections = [sighting.detection for sighting in sightings]
    plane = Plane.scaled(detections[0].aim_px, [detection.size_px for detection in detections], crop)
    return plane.path(np.array([(seen.time_s, *seen.detection.aim_px) for seen in sightings]))


def _table(path: Array, clearance_m: float, axes: Array) -> AccuracyTable | None:
    if np.count_nonzero(path[:, 0] >= path[-1, 0] - _ENDING_S) < 10:
        return None
    settled_m = settled_point(path, axes)
    rest_m = _centre_of_swing(path, axes) if settled_m is None else settled_m
    swing = path[_release(np.hypot(*((path[:, 1:] - rest_m) @ axes[:, :2]).T)) :]
    if swing[-1, 0] - swing[0, 0] < LEAST_FILM_S:
        return None
    return accuracy_table(swing, rest_m, clearance_m, axes, settled=settled_m is not None)


def _release(reach_m: Array) -> int:
    """The end of the first wide excursion's peak: when a hand lets go, or a knocked fruit first turns."""
    wide = reach_m >= np.sort(reach_m)[-3] / 2
    start = int(wide.argmax())
    first = reach_m[start : start + int(np.append(wide[start:], False).argmin())]
    return start + int(np.flatnonzero(first >= 0.97 * first.max())[-1])


def _centre_of_swing(path: Array, axes: Array) -> Array:
    """For a film that ends too soon, by neither method: the ending's mean, less a pendulum's mean rise."""
    ending = path[path[:, 0] >= path[-1, 0] - _ENDING_S]
    weights, points_m = taper(ending[:, 0]), ending[:, 1:] @ axes
    centre_m = np.average(points_m, 0, weights)
    aside_m2 = np.square(points_m - centre_m)[:, ::2].sum(1)
    centre_m[1] = np.polynomial.polynomial.polyfit(aside_m2, points_m[:, 1], 1, w=np.sqrt(weights))[0]
    rest_m: Array = axes @ centre_m
    return rest_m
