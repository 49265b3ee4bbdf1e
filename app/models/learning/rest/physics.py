"""Random swings to learn from: a spherical pendulum on a springy tip, far wider than any one orchard.

Arrays are (axis, swing), with y down.
"""

from typing import NamedTuple

import numpy as np

from app.models.arrays import Array

RATE_HZ = 120
DURATION_S = 17.0
_DOWN = np.array([[0], [1], [0]], np.float32)


class Episodes(NamedTuple):
    path_m: Array
    """(swing, step, 3), from the first rest point. Each begins as it is pulled or struck."""
    knock_s: Array
    """When it is struck again, or infinity."""
    shift_m: Array
    """(swing, 3): the rest point after that knock, as when a neighbour's weight leaves the branch."""
    rigid: Array
    """Which hang from a fixed point, as on a laboratory stand."""


class Draw:
    """One random number for each swing."""

    def __init__(self, rng: np.random.Generator, count: int) -> None:
        self.rng, self.count = rng, count

    def even(self, low: float, high: float, rows: int = 1) -> Array:
        return self.rng.uniform(low, high, (rows, self.count)).astype(np.float32)

    def log(self, low: float, high: float) -> Array:
        return np.exp(self.even(np.log(low), np.log(high)))

    def normal(self, rows: int = 1) -> Array:
        return self.rng.standard_normal((rows, self.count), np.float32)

    def chance(self, share: float) -> Array:
        return self.even(0, 1) < share


def simulate(rng: np.random.Generator, count: int, *, stormy: bool) -> Episodes:
    """`stormy` makes strong gusts common. Otherwise they are rare, as on a day fit for picking."""
    draw = Draw(rng, count)
    kind = draw.even(0, 1)
    rigid, unusual = kind < 0.1, kind > 0.85
    branch_hz = np.where(unusual, draw.log(0.4, 4.5), draw.log(0.6, 2.4))
    stiffer_upright = np.where(_DOWN, draw.even(1, 1.4), 1)
    uneven = branch_hz * np.exp(draw.even(0.05, 0.3) * draw.normal(3)) * stiffer_upright
    uneven = np.where(draw.chance(0.75), uneven / np.sqrt(stiffer_upright[1]), draw.even(0.6, 2.4, 3))
    omega = 2 * np.pi * np.where(draw.chance(0.3), branch_hz, uneven)
    branch_drag = 2 * omega * np.where(unusual, draw.log(0.01, 0.3), draw.even(0.03, 0.13))
    length_m = np.where(unusual, draw.log(0.02, 0.45), draw.even(0.05, 0.18))
    length_m = np.where(rigid, draw.even(0.05, 0.45), length_m)
    gravity = 9.81 * np.exp(0.06 * draw.normal())  # A wrong scale, or a fruit that is no point mass.
    stem_damping = np.where(unusual, draw.log(0.005, 0.25), draw.even(0.02, 0.13))
    stem_drag = 2 * np.sqrt(gravity / length_m) * np.where(rigid, draw.log(0.001, 0.1), stem_damping)
    arm_m = length_m * (rigid | draw.chance(0.93))  # A bud has no stem to swing on.
    moves = (~rigid).astype(np.float32)
    load = draw.log(0.08, 2.5) * draw.chance(0.6) * (arm_m > 0) * moves  # The fruit's mass over the tip's.

    gust_s = draw.log(0.15, 2.0)
    gentle, breeze_m = (0.9, 0.004) if stormy else (0.96, 0.0022)
    wind_m = np.where(draw.chance(gentle), draw.log(0.0004, breeze_m), draw.log(0.003, 0.015))
    wind_m *= np.where(rigid, draw.chance(0.25), draw.chance(0.93))
    on_fruit = np.maximum(draw.even(0, 1) * draw.chance(0.5), rigid)
    gust_axes = np.where(_DOWN, draw.even(0.1, 1), 1) * wind_m
    tip_gust = gust_axes * (omega**2).mean(0) * (1 - on_fruit)
    fruit_gust = gust_axes * gravity / length_m * on_fruit

    def across(vector: Array) -> Array:
        sideways: Array = vector - stem * (vector * stem).sum(0)
        return sideways

    def blow() -> tuple[Array, Array]:
        """How far one event would move the tip, and the fruit about the tip."""
        size_m = np.where(draw.chance(0.8), draw.even(0.04, 0.13), draw.log(0.002, 0.25))
        way = draw.normal(3) * np.where(_DOWN, draw.even(0.1, 1), 1)
        way /= np.linalg.norm(way, axis=0)
        other_way = np.where(draw.chance(0.5), way, 0.7 * draw.normal(3))
        to_fruit = np.maximum(draw.even(-0.4, 1.3).clip(0, 1) * (arm_m > 0), rigid)
        swing_m = size_m * to_fruit * other_way * (1 - _DOWN)
        swing_m /= np.maximum(np.linalg.norm(swing_m, axis=0) / (0.8 * length_m), 1)
        return size_m * (1 - 0.8 * to_fruit) * way * moves, swing_m

    tip_m, swing_m = blow()
    pulled = draw.chance(0.45)
    stem = swing_m * pulled / length_m
    stem[1] = np.sqrt(1 - (stem**2).sum(0))
    tip, speed = tip_m * pulled, tip_m * omega * ~pulled
    stays = draw.even(0, 1) * draw.chance(0.5)  # How far the fruit lags behind a jerk of its branch.
    turn = across(swing_m * np.sqrt(gravity / length_m) * ~pulled - speed * stays) / length_m
    turn += across(draw.normal(3)) * draw.log(0.02, 1.5) * draw.chance(0.4)

    knock_s = np.where(draw.chance(0.45), draw.even(0.7, 10), np.inf)
    knock_steps = np.round(knock_s * RATE_HZ)
    tip_m, swing_m = blow()
    shift_m = draw.normal(3) * np.where(_DOWN, 1, 0.6) * draw.log(0.004, 0.04) * draw.chance(0.35) * moves

    step_s, hold = 1 / RATE_HZ, 6
    gust, anchor, heavier = draw.normal(3), np.zeros_like(tip), (1 + load) * moves
    fading, stiffness, weight = np.exp(-hold * step_s / gust_s), omega**2, gravity * _DOWN
    path_m = np.empty((round(DURATION_S * RATE_HZ), 3, count), np.float32)
    for step in range(len(path_m)):
        path_m[step] = tip + arm_m * (stem - _DOWN)
        if step % hold == 0:
            gust = gust * fading + draw.normal(3) * np.sqrt(1 - fading**2)
            on_tip, hanging = gust * tip_gust, weight + gust * fruit_gust
        if len(hit := np.flatnonzero(knock_steps == step)):
            jerk = tip_m[:, hit] * omega[:, hit]
            speed[:, hit] += jerk
            anchor[:, hit] = shift_m[:, hit]
            swing = swing_m[:, hit] * np.sqrt(gravity[:, hit] / length_m[:, hit])
            turn[:, hit] += (swing - jerk * stays[:, hit]) / length_m[:, hit]
        accel = (on_tip + stiffness * (anchor - tip) - branch_drag * speed) * heavier - load * weight
        tension = ((hanging - accel) * stem + length_m * turn * turn).sum(0) / (1 + load)
        accel += load * stem * tension.clip(-60, 60)
        felt = hanging - accel
        speed += accel * step_s
        tip += speed * step_s
        turn = across(turn + (felt / length_m - stem_drag * turn) * step_s)
        moved = stem + turn * step_s
        moved[1] = np.maximum(moved[1], 0.1)  # A real stem does not go over the top.
        moved /= np.sqrt((moved * moved).sum(0))
        turn, stem = (moved - stem) * RATE_HZ, moved
    return Episodes(path_m.transpose(2, 0, 1), knock_s[0], shift_m.T, rigid[0])
