"""Swings as an imperfect camera would report them, each with what the predictor should say."""

from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter
from scipy.spatial.transform import Rotation

from app.models.arrays import Array
from app.models.learning.rest.physics import DURATION_S, RATE_HZ, Draw, Episodes
from app.models.perception.predictor import AHEAD_S, SWING_AHEAD_S
from app.models.perception.rest import MIN_POINTS, MIN_SPAN_S
from app.models.perception.swing_features import describe

_LAST_LOOK_S = 12.0
_RATES_HZ = (8, 12, 15, 20, 20, 20, 25, 30, 30, 30, 30, 30, 30, 30, 30, 50, 60, 60, 60, 110)


class Examples(NamedTuple):
    """Lengths are in the net's own axes and scale. What the future hides, such as a new knock, is NaN."""

    features: Array
    rest: Array
    ahead: Array
    swings: Array
    sight: Array
    """The line of sight."""
    scale_m: Array


def observe(rng: np.random.Generator, episodes: Episodes) -> Examples:
    """One look at each episode: its own stretch, frame rate, angle and faults."""
    count = len(episodes.path_m)
    draw = Draw(rng, count)
    kind = draw.even(0, 1)
    span_s = np.where(
        kind < 0.6, draw.even(0, 1) ** 0.5 * draw.even(0.7, 1.8) + MIN_SPAN_S, draw.even(2, 3.3)
    )
    span_s = np.where(kind > 0.8, draw.even(3, 10.5), span_s)[0]
    late_s = draw.even(0, 1)[0] ** 2 * (_LAST_LOOK_S - span_s)
    start_s = np.where(draw.chance(0.6)[0], draw.even(-0.15, 0.6)[0].clip(0), late_s)
    past_knock_s = episodes.knock_s + draw.even(0.1, 2)[0]
    aimed = (past_knock_s < _LAST_LOOK_S) & (span_s > 2) & draw.chance(0.4)[0]
    start_s = np.where(aimed, (past_knock_s - span_s).clip(0), start_s)

    rate_hz = rng.choice(_RATES_HZ, count) * draw.even(0.9, 1.1)[0]
    frames = np.ceil(span_s * rate_hz).astype(int).clip(MIN_POINTS - 1) + 1
    owner = np.repeat(np.arange(count), frames)
    place = np.arange(len(owner)) - (np.cumsum(frames) - frames)[owner]
    since_s = place / rate_hz[owner]
    kept = rng.random(len(owner)) > (draw.even(0, 0.3) ** 2 * 3 * draw.chance(0.5))[0, owner]
    for _ in range(3):
        gap_s = draw.even(0.05, 0.45) * np.where(draw.chance(0.1), 2, 1) * draw.chance(0.7)
        into_gap_s = (since_s - draw.even(0, 7)[0, owner]) % 7
        kept &= into_gap_s > gap_s[0, owner]
    # The arm can hide a fruit for seconds, and what matters is the moment it comes back.
    before_s = (since_s - span_s[owner]) + draw.even(0, 1.2)[0, owner]
    kept &= (before_s > 0) | (
        before_s < -(draw.even(0.5, 3) * draw.chance(0.2))[0, owner] * (span_s > 2.2)[owner]
    )
    kept |= (place == 0) | (place == frames[owner] - 1) | (np.bincount(owner, kept) < MIN_POINTS)[owner]
    owner, times_s = owner[kept], (since_s + start_s[owner])[kept]
    counts = np.bincount(owner)
    now_s = times_s[np.cumsum(counts) - 1]

    tilts = draw.normal(2) * np.where(draw.chance(0.15), 0.2, 0.02) * draw.chance(0.5)
    turns = np.concatenate([draw.even(0, 2 * np.pi), tilts]).T
    # A filmed pendulum swings across the picture; branches' own axes often line up with the camera's.
    turns[draw.chance(0.4)[0], 0] = 0
    flat = draw.chance(0.06)[0] | (episodes.rigid & draw.chance(0.5)[0])
    early = episodes.path_m[:, : 2 * RATE_HZ : 8]
    x, z = early[..., 0], early[..., 2]
    bearing = np.arctan2(2 * (x * z).sum(1), (x * x - z * z).sum(1)) / 2
    turns[:, 0] = np.where(flat & episodes.rigid, bearing + 0.15 * draw.normal()[0], turns[:, 0])
    view = Rotation.from_euler("yxz", turns).as_matrix()
    view[flat, 2] = 0  # A video has no depth.

    jitter_s = rng.standard_normal(len(owner)) * (draw.log(0.0003, 0.005) * draw.chance(0.3))[0, owner]
    points_m = np.einsum("nij,nj->ni", view[owner], _at(episodes, owner, times_s + jitter_s))
    points_m += _errors_m(draw, owner, episodes.rigid) * draw.chance(0.97).T[owner]
    points_m[flat[owner], 2] = 0
    swings = describe(np.column_stack([times_s, points_m]), counts)

    inward = view.transpose(0, 2, 1) @ swings.axes.transpose(0, 2, 1) / swings.scale_m[:, None, None]
    centre = (swings.axes @ swings.centre_m[..., None])[..., 0] / swings.scale_m[:, None]
    rest_m = (episodes.shift_m * (now_s > episodes.knock_s)[:, None])[:, None]
    known_until_s = np.where(now_s > episodes.knock_s, DURATION_S, episodes.knock_s.clip(0, DURATION_S))
    every = np.arange(count)[:, None]
    ahead_s = now_s[:, None] + AHEAD_S
    ahead = _at(episodes, every, ahead_s) @ inward - centre[:, None]
    ahead[ahead_s > known_until_s[:, None]] = np.nan
    seconds_s = now_s[:, None] + np.arange(0, SWING_AHEAD_S[-1] + 1, 0.05)
    reach = np.linalg.norm((_at(episodes, every, seconds_s) - rest_m) @ inward, axis=2)
    reach[seconds_s > known_until_s[:, None]] = np.nan
    sizes = np.stack([reach[:, k : k + 20].max(1) for k in np.round(SWING_AHEAD_S * 20).astype(int)], axis=1)
    rest = (rest_m @ inward)[:, 0] - centre
    parts = swings.features, rest, ahead, sizes, swings.axes[..., 2], swings.scale_m
    return Examples(*(part.astype(np.float32) for part in parts))


def _at(episodes: Episodes, swings: Array, times_s: Array) -> Array:
    place = (times_s * RATE_HZ).clip(0, episodes.path_m.shape[1] - 1.001)
    step, share = place.astype(np.intp), (place % 1).astype(np.float32)[..., None]
    points_m: Array = episodes.path_m[swings, step] * (1 - share) + episodes.path_m[swings, step + 1] * share
    return points_m


def _errors_m(draw: Draw, owner: Array, rigid: Array) -> Array:
    """Jitter, the slow drift of a half-hidden outline, and depths taken from a leaf or the gap behind."""
    rng = draw.rng
    across_m = draw.log(0.0002, 0.0025) * np.where(rigid, draw.log(0.1, 1), 1)
    noise_m = np.concatenate([across_m, across_m, draw.log(0.0004, 0.007)]).T[owner]
    white = rng.standard_normal((2, len(owner), 3), np.float32)
    drift = (
        lfilter([0.6], [1, -0.8], white[1], axis=0) * (draw.log(0.0003, 0.003) * draw.chance(0.3)).T[owner]
    )
    errors_m: Array = white[0] * noise_m + drift
    wrong = rng.random(len(owner)) < (draw.log(0.003, 0.06) * draw.chance(0.6))[0, owner]
    wrong[1:] |= wrong[:-1] & (rng.random(len(owner) - 1) < 0.15)
    wrong_m = rng.uniform(0.02, 0.25, wrong.sum()) * rng.choice((-1, 1), wrong.sum())
    rays = np.concatenate([0.3 * draw.normal(2) * draw.chance(0.5), np.ones((1, draw.count))]).T
    errors_m[wrong] += wrong_m[:, None] * rays[owner[wrong]]
    return errors_m
