"""A thin object's joints in 3-D, from the depth along its own middle.

At a joint itself a stereo camera often gives the background, a hole, or a blend of the two. So depth is read
across the body at many stations, and believed only where it forms a plateau that stands out from its sides:
a blend makes a slope or a ridge. One smooth curve through those carries the depth on down the stalk, where
only readings that agree with it count. All the buds in a frame are solved at once.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from app.models.arrays import Array
from app.models.crops import Crop
from app.models.frames import Frame, Intrinsics
from app.models.perception.forks import find_forks, read_depths
from app.models.perception.polylines import segment_lengths
from app.models.perception.types import Detection, Sighting

MIN_OWN_SHARE = 0.4
"""Of the body's stations, at least this many must have depth of their own."""
MIN_STALK_STATIONS = 3
"""With fewer, the cut point is hidden, or too thin for the camera."""
_STATIONS = 24
_ALONG = (np.arange(_STATIONS) + 0.5) / _STATIONS
_STALK, _BODY = _ALONG < 0.3, (_ALONG > 0.36) & (_ALONG < 0.92)
_ACROSS = np.array([-14, -3, -2, -1, 0, 1, 2, 3, 14])
"""In hundredths of the length, or in pixels if that is more. The outer two lie beside the bud."""
_PLATEAU_READINGS, _STALK_READINGS = 4, 3
_MOST_SAG = 0.35
"""In tolerances. A top that falls away faster on both sides is the crest of a blur."""
_THICKNESS = np.interp(_ALONG, (0, 0.3, 0.6, 1), (0.35, 0.35, 0.85, 0.3))
"""How far the middle lies behind the skin, in greatest radii."""
_STEEPEST = 0.9
"""Of its length, how much a bud may gain in depth."""
_STIFFNESS = 0.3
_NEARLY = 0.85  # Only a bud that may be picked is worth a sharper cut point.


def measure_buds(frame: Frame, detections: Sequence[Detection], crop: Crop) -> list[Sighting]:
    """Sightings in the camera's frame; one with too little depth of its own has no centre."""
    assert frame.depth_m is not None and frame.intrinsics is not None
    sightings = [Sighting(detection, frame.time_s) for detection in detections]
    chosen = [index for index, found in enumerate(detections) if len(found.joints) == len(crop.joints) > 1]
    if not chosen:
        return sightings
    joints_px = np.array([detections[index].joints for index in chosen])
    with np.errstate(all="ignore"):
        joints_m, believed = _lift(
            frame.depth_m, frame.intrinsics, joints_px, crop.width_m / crop.height_m / 2
        )
        ready = believed & (segment_lengths(joints_m).sum(1) > _NEARLY * crop.size_range_m[0])
        # The colour and the depth image err independently, so their mean is better than either.
        forks_m = find_forks(frame.depth_m, frame.intrinsics, joints_m[ready, :2])
        joints_m[ready, 0] = (joints_m[ready, 0] + forks_m) / 2
    lengths_m = segment_lengths(joints_m).sum(1).tolist()
    for row in np.flatnonzero(believed):
        index = chosen[row]
        sightings[index] = Sighting(
            detections[index], frame.time_s, joints_m[row, 0], lengths_m[row], joints_m[row]
        )
    return sightings


def _lift(depth_m: Array, lens: Intrinsics, joints_px: Array, radius_share: float) -> tuple[Array, Array]:
    shares, bending = _curve(joints_px.shape[1])
    lengths_px = segment_lengths(joints_px).sum(1)
    readings_m = _sample(depth_m, joints_px, lengths_px, shares)
    inner_m = readings_m[..., 1:-1]
    middles_m = np.sort(np.nan_to_num(inner_m[..., 1:-1], nan=np.inf), axis=2)[..., 1]
    tolerances_m = _tolerance_m(middles_m)
    level = abs(readings_m - middles_m[..., None]) < tolerances_m[..., None]
    plateaus = (level[..., 1:-1].sum(2) >= _PLATEAU_READINGS) & ~(level[..., 0] & level[..., -1])
    sags_m = np.minimum(inner_m[..., 0], inner_m[..., -1]) - middles_m
    plateaus &= ~(sags_m > _MOST_SAG * tolerances_m)
    stations_m = np.where(plateaus, middles_m, np.nan)[:, _BODY]

    curve_m, own = _consensus(stations_m, tolerances_m[:, _BODY], lengths_px / lens.fx)
    believed = own.sum(1) >= MIN_OWN_SHARE * _BODY.sum()
    away_m = np.where(believed, curve_m.mean(1), 1)[:, None]
    tolerance_m = _tolerance_m(away_m)[..., None]
    inner_m = inner_m + (_THICKNESS * radius_share * lengths_px[:, None] / lens.fx * away_m)[..., None]
    curve_m = curve_m + radius_share * lengths_px[:, None] / lens.fx * away_m / 2
    for leniency in (2.5, 1.7, 1.2):
        agrees = abs(inner_m - curve_m[..., None]) < leniency * tolerance_m
        weights, sums_m = agrees.sum(2), np.where(agrees, inner_m, 0).sum(2)
        # A station counts once, however many of its readings agree: they share their errors.
        counted = weights >= _STALK_READINGS
        normal = (shares.T * counted[:, None]) @ shares + bending
        depths_m = np.linalg.solve(normal, ((counted * sums_m / weights.clip(1)) @ shares)[..., None])[..., 0]
        curve_m = depths_m @ shares.T
    believed &= (counted[:, _STALK].sum(1) >= MIN_STALK_STATIONS) & (depths_m > 0).all(1)
    return lens.lift(joints_px - 0.5, depths_m), believed


def _tolerance_m(depth_m: Array) -> Array:
    """The skin curves away on both sides, and stereo noise grows with the square of the distance."""
    tolerance_m: Array = 0.003 + 0.018 * depth_m**2
    return tolerance_m


def _sample(depth_m: Array, joints_px: Array, lengths_px: Array, shares: Array) -> Array:
    """Depths (bud, station, across); NaN where there is none."""
    middles = shares @ joints_px
    ahead = np.gradient(middles, axis=1)
    aside = ahead[..., ::-1] * (1, -1) / np.hypot(ahead[..., :1], ahead[..., 1:]).clip(1e-6)
    aside *= (lengths_px / 100).clip(1)[:, None, None]
    return read_depths(depth_m, middles[:, :, None] + aside[:, :, None] * _ACROSS[:, None])


def _consensus(stations_m: Array, tolerances_m: Array, lengths_rad: Array) -> tuple[Array, Array]:
    """The straight line through two of the body's stations that most others lie on, and which those are."""
    along, (firsts, seconds) = _ALONG[_BODY], _pairs()
    starts_m = stations_m[:, firsts]
    slopes_m = (stations_m[:, seconds] - starts_m) / (along[seconds] - along[firsts])
    steepest_m = starts_m * lengths_rad[:, None] * _STEEPEST / np.sqrt(1 - _STEEPEST**2)
    slopes_m[abs(slopes_m) > steepest_m] = np.nan
    starts_m = starts_m - slopes_m * along[firsts]
    misses = (
        abs(starts_m[..., None] + slopes_m[..., None] * along - stations_m[:, None]) / tolerances_m[:, None]
    )
    best = np.arange(len(misses)), np.fmax(1 - misses**2, 0).sum(2).argmax(1)
    return starts_m[best][:, None] + slopes_m[best][:, None] * _ALONG, misses[best] < 1


@cache
def _pairs() -> tuple[Array, Array]:
    firsts, seconds = np.triu_indices(_BODY.sum(), 4)
    return firsts[::2], seconds[::2]


@cache
def _curve(joint_count: int) -> tuple[Array, Array]:
    """Each joint's share in each station, and the cost of bending at the joints."""
    each = np.eye(joint_count)
    shares = np.column_stack([np.interp(_ALONG, np.linspace(0, 1, joint_count), row) for row in each])
    bends = np.diff(each, 2, axis=0)
    return shares, _STIFFNESS * bends.T @ bends + 1e-9 * each
