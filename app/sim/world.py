"""The simulated orchard: one plant, its sway, and what the gripper does to it."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Protocol

import numpy as np

from app.models.arrays import Array, Transform
from app.models.crops import Crop
from app.models.geometry import apply, invert
from app.models.hardware import Clock
from app.models.picking.cell import Cell
from app.models.picking.kinematics import Kinematics
from app.sim.contact import Jaws
from app.sim.drawing.mesh import unit
from app.sim.plants.plant import Plant
from app.sim.plants.species import SPECIES, label_of
from app.sim.sway import Sway

CLOSE_S = 0.3
FRUIT_A_PLANT = 6
_TICKS_PER_S = 60
_CATCH_UP_TICKS = 10 * _TICKS_PER_S
_IDS_A_PLANT = 1000
_KNOCK_M_S = 0.15
_SLIP_M = 0.05  # A fruit that is gripped but not cut pulls free after this much travel.


class PosedArm(Protocol):
    """The simulated arm, or a real driver that is talking to the emulator."""

    @property
    def kinematics(self) -> Kinematics: ...

    def joints_at(self, time_s: float) -> Array: ...


@dataclass(frozen=True, eq=False)
class FruitTruth:
    """For scoring only."""

    id: int
    centre_m: Array
    rest_m: Array
    size_m: float
    joints_m: Array | None
    pickable: bool


@dataclass(frozen=True, eq=False)
class Moment:
    """All that the camera needs to draw one instant."""

    plant: Plant
    first_id: int
    tip_offsets_m: Array
    fruit_offsets_m: Array
    """For each branch."""
    hanging: Array
    held: int | None
    joints_rad: Array
    closure: float
    """From 0, with the jaws open, to 1."""


class World:
    """Any thread may call any method. Each call first brings the world up to the clock's time."""

    def __init__(
        self,
        crop: Crop,
        seed: int,
        clock: Clock,
        cell: Cell,
        arm: PosedArm,
        *,
        sway: bool = True,
        wind: float = 1.0,
        fruit: int = FRUIT_A_PLANT,
    ) -> None:
        self.crop, self.seed, self.clock, self.cell, self.arm = crop, seed, clock, cell, arm
        self.sway, self.wind = sway, wind
        """With sway off, gusts and picks move nothing; a shake or a touch still does."""
        self.regrows = True
        self.generation = -1
        self.basket_count = 0
        self.knocks = 0
        self.harmed = 0
        """Young buds and flowers that the cutter has caught."""
        species = SPECIES[label_of(crop)]
        self._grow = lru_cache(1)(
            lambda generation, count: species.grow(
                crop, np.random.default_rng([abs(seed), generation]), count
            )
        )
        self._jaws = Jaws(crop, cell.tool)
        self._flange_T_tool = cell.tool.flange_T_tool
        self._lock = threading.RLock()
        self._tick = int(clock.now_s() * _TICKS_PER_S)
        self._gripped_s, self._released_s = -inf, -inf
        self._cutter_on = False
        self.regrow(fruit)

    def regrow(self, fruit: int = FRUIT_A_PLANT) -> None:
        """Put a fresh plant, with that many pickable fruit, in the old one's place."""
        with self._lock:
            self.generation += 1
            seed = [abs(self.seed), self.generation]
            self.plant = self._grow(self.generation, fruit)
            self._sway = Sway([b.pendulum_m for b in self.plant.branches], seed, self.clock.now_s())
            count = len(self.plant.fruit)
            self._branch = np.array([f.branch for f in self.plant.fruit])
            self._shapes_m = np.array([f.shape_m for f in self.plant.fruit])
            self._radii_m = np.array([f.radius_m for f in self.plant.fruit])
            self._taken_s = np.full(count, inf)
            self._touched = np.zeros(count, bool)
            self._closing_on: list[int] | None = None
            self._held: int | None = None
            self._last_held: int | None = None
            self._uncut_at_m: Array | None = None

    def next_plant(self) -> Plant:
        """What will grow when this one is picked bare."""
        return self._grow(self.generation + 1, FRUIT_A_PLANT)

    @property
    def pickable_left(self) -> int:
        with self._lock:
            self._advance()
            return sum(self.plant.fruit[index].pickable for index in np.flatnonzero(self._taken_s == inf))

    def shake(self) -> None:
        with self._lock:
            self._advance()
            self._sway.shake()

    def empty_basket(self) -> None:
        self.basket_count = 0

    def truth(self, time_s: float | None = None) -> tuple[FruitTruth, ...]:
        """The fruit on the plant, now or in the last ten seconds. For scoring only."""
        moment = self.moment(self.clock.now_s() if time_s is None else time_s)
        truths = []
        for index, fruit in enumerate(moment.plant.fruit):
            if moment.hanging[index] and fruit.labelled:
                offset_m = moment.fruit_offsets_m[fruit.branch]
                joints_m = None if fruit.joints_m is None else fruit.joints_m + offset_m
                place = (fruit.rest_m + offset_m, fruit.rest_m)
                truths.append(
                    FruitTruth(moment.first_id + index, *place, fruit.size_m, joints_m, fruit.pickable)
                )
        return tuple(truths)

    def moment(self, time_s: float) -> Moment:
        with self._lock:
            self._advance()
            hanging = self._taken_s > time_s
            held = self._held if time_s >= self._released_s else self._last_held
            closed, opened = ((time_s - s) / CLOSE_S for s in (self._gripped_s, self._released_s))
            return Moment(
                self.plant,
                self.generation * _IDS_A_PLANT + 1,
                *self._sway.offsets_m(time_s),
                hanging,
                None if held is None or hanging[held] else held,
                self.arm.joints_at(time_s),
                min(max(closed if self._gripped_s > self._released_s else 1 - opened, 0.0), 1.0),
            )

    def grip(self) -> None:
        with self._lock:
            now_s = self._advance()
            if self._gripped_s <= self._released_s:
                self._gripped_s = max(now_s, np.nextafter(self._released_s, inf))
                self._closing_on = np.flatnonzero(self._taken_s == inf).tolist()
                self._close_jaws(now_s)

    def release(self) -> None:
        with self._lock:
            now_s = self._advance()
            if self._gripped_s <= self._released_s:
                return
            self._released_s, self._closing_on = max(now_s, self._gripped_s), None
            if self._uncut_at_m is not None:
                self._let_slip()
            self._last_held, self._held = self._held, None
            if self._last_held is None:
                return
            place_m, basket = self.base_T_tool(now_s)[:3, 3], self.cell.basket
            if (place_m > basket.low_m).all() and (place_m[:2] < basket.high_m[:2]).all():
                self.basket_count += 1
            if self.regrows and not self.pickable_left:
                self.regrow()

    def set_cutter(self, on: bool) -> None:
        with self._lock:
            now_s = self._advance()
            starts, self._cutter_on = on and not self._cutter_on, on
            if starts:
                self._cut(now_s)

    def holds_fruit(self) -> bool:
        with self._lock:
            self._advance()
            return self._held is not None

    def _advance(self) -> float:
        now_s = self.clock.now_s()
        last = int(now_s * _TICKS_PER_S)
        for tick in range(max(self._tick, last - _CATCH_UP_TICKS) + 1, last + 1):
            self._tick, time_s = tick, tick / _TICKS_PER_S
            self._sway.advance(time_s, self.wind * self.sway)
            self._close_jaws(time_s)
            self._touch(time_s)
        self._sway.advance(now_s, self.wind * self.sway)
        self._close_jaws(now_s)
        return now_s

    def base_T_tool(self, time_s: float) -> Transform:
        pose: Transform = self.arm.kinematics.forward(self.arm.joints_at(time_s)) @ self._flange_T_tool
        return pose

    def _in_tool_frame_m(self, time_s: float, base_T_tool: Transform) -> Array:
        offsets_m = self._sway.offsets_m(time_s)[1][self._branch, None]
        return apply(invert(base_T_tool), self._shapes_m + offsets_m)

    def _close_jaws(self, time_s: float) -> None:
        """Strike off each fruit that leaves the clearance, and take hold of what is left at the end."""
        if self._closing_on is None:
            return
        time_s = min(time_s, self._gripped_s + CLOSE_S)
        base_T_tool = self.base_T_tool(time_s)
        shapes_m, fruit = self._in_tool_frame_m(time_s, base_T_tool), self.plant.fruit
        self._closing_on = [
            index
            for index in self._closing_on
            if self._jaws.can_hold(
                shapes_m[index, 0], None if fruit[index].joints_m is None else shapes_m[index]
            )
        ]
        if time_s < self._gripped_s + CLOSE_S - 1e-6:
            return
        if self._closing_on:
            self._held, self._uncut_at_m = self._closing_on[0], base_T_tool[:3, 3]
            self._taken_s[self._held] = time_s
        else:
            pinched = np.linalg.norm(shapes_m[:, 0], axis=1) < self._radii_m + self.crop.clearance_m
            for index in np.flatnonzero(pinched & (self._taken_s == inf)):
                self.knocks += 1
                self._sway.knock(self._branch[index], base_T_tool[:3, 2] * _KNOCK_M_S)
        self._closing_on = None
        if self._cutter_on:
            self._cut(time_s)

    def _cut(self, time_s: float) -> None:
        shapes_m = self._in_tool_frame_m(time_s, self.base_T_tool(time_s))
        caught = np.linalg.norm(shapes_m, axis=2).min(axis=1) < self.crop.clearance_m
        for index, fruit in enumerate(self.plant.fruit):
            if not fruit.ripe and caught[index] and self._taken_s[index] == inf:
                self.harmed += 1
                self._taken_s[index] = time_s
        if self._held is not None and self._uncut_at_m is not None:
            self._uncut_at_m = None
            self.harmed += not self.plant.fruit[self._held].ripe
            if self.sway:
                self._sway.shake()

    def _let_slip(self) -> None:
        self._taken_s[self._held] = inf
        self._held = self._uncut_at_m = None

    def _touch(self, time_s: float) -> None:
        """Bounce fruit off the tool."""
        base_T_tool = self.base_T_tool(time_s)
        if self._uncut_at_m is not None and np.linalg.norm(base_T_tool[:3, 3] - self._uncut_at_m) > _SLIP_M:
            self._let_slip()
        shapes_m = self._in_tool_frame_m(time_s, base_T_tool)
        gaps_m = self._jaws.gaps_m(shapes_m)
        distances_m = np.linalg.norm(gaps_m, axis=2)
        touched = (distances_m.min(axis=1) < self._radii_m) & (self._taken_s == inf)
        if touched.any():
            earlier_s = time_s - 1 / _TICKS_PER_S
            moves_m = shapes_m - self._in_tool_frame_m(earlier_s, self.base_T_tool(earlier_s))
            speeds_m_s: dict[int, Array] = {}
            for index in np.flatnonzero(touched):
                nearest = distances_m[index].argmin()
                away = unit(gaps_m[index, nearest] + (0, 0, 1e-9))
                leaving_m_s = moves_m[index, nearest] @ away * _TICKS_PER_S
                wanted_m_s = 0.0 if self._touched[index] else _KNOCK_M_S
                self.knocks += not self._touched[index]
                speeds_m_s[self._branch[index]] = away * max(wanted_m_s - leaving_m_s, 0.0)
            for branch, velocity_m_s in speeds_m_s.items():
                self._sway.knock(branch, base_T_tool[:3, :3] @ velocity_m_s)
        self._touched = touched
