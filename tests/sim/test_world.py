"""The simulator is only worth testing against if a careless pick fails in it."""

from types import SimpleNamespace

import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.errors import InputError
from app.models.geometry import from_pose, invert, to_pose
from app.models.picking.cell import simulated_cell
from app.sim.clock import SimClock
from app.sim.drawing.shading import look_along
from app.sim.sway import Sway
from app.sim.world import CLOSE_S, World

CELL = simulated_cell()
BASKET_M = (0.8, 0, 0.5)


class FloatingTool:
    """An arm whose joints are its flange's pose, so that a test can put the tool anywhere."""

    kinematics = SimpleNamespace(forward=from_pose)

    def __init__(self):
        self.put((0.3, 0, 0.5))

    def put(self, place_m, way_in=(1, 0, 0), up=(0, 0, 1)):
        base_T_tool = look_along(np.array(way_in, float), np.array(place_m), np.array(up, float))
        self._pose = to_pose(base_T_tool @ invert(CELL.tool.flange_T_tool))

    def joints_at(self, time_s):
        return self._pose


def make_world(crop="citrus", seed=0, **options):
    return World(shipped_crop(crop), seed, SimClock(), CELL, FloatingTool(), **options)


def target(world):
    return next(fruit for fruit in world.truth() if fruit.pickable)


def close_on(world, place_m, **facing):
    world.arm.put(place_m, **facing)
    world.grip()
    world.clock.sleep(CLOSE_S + 0.01)
    return world.holds_fruit()


def cut_and_drop(world, place_m=BASKET_M):
    world.set_cutter(True)
    world.set_cutter(False)
    world.arm.put(place_m)
    world.release()
    world.clock.sleep(0.5)


def square_to(bud, twist_deg=0):
    stalk = bud.joints_m[1] - bud.joints_m[0]
    stalk /= np.linalg.norm(stalk)
    way_in = (1, 0, 0) - stalk[0] * stalk
    across = np.cross(way_in, stalk) / np.linalg.norm(way_in)
    twist = np.radians(twist_deg)
    return {"way_in": way_in, "up": stalk * np.cos(twist) + across * np.sin(twist)}


def offsets_mm(world, seconds):
    rows = []
    for _ in range(int(seconds * 30)):
        world.clock.sleep(1 / 30)
        rows.append([np.linalg.norm(f.centre_m - f.rest_m) for f in world.truth() if f.pickable])
    return 1000 * np.array(rows)


def test_a_shake_swings_each_fruit_about_100_mm_and_gusts_never_stop():
    world = make_world()
    world.shake()
    furthest = offsets_mm(world, 3).max(axis=0)
    assert (furthest > 75).all() and (furthest < 125).all()
    world.clock.sleep(40)
    assert 1.5 < np.sqrt((offsets_mm(world, 8) ** 2).mean()) < 6


def test_branches_spring_and_die_away_within_the_stated_ranges():
    sway = Sway([None] * 20, [1], 0.0)
    sway.shake()
    sway.advance(8, wind=0)
    paths = np.array([sway.offsets_m(t)[0][:, 1] for t in np.arange(0, 8, 1 / 120)]).T
    for path in abs(paths):
        peaks = 1 + np.flatnonzero((path[1:-1] > path[:-2]) & (path[1:-1] >= path[2:]))[:5]
        assert 0.68 < 240 / (peaks[4] - peaks[0]) < 2.25
        assert 0.037 < np.log(path[peaks[0]] / path[peaks[4]]) / (4 * np.pi) < 0.125


def test_motion_does_not_depend_on_how_often_it_is_read():
    watched, left_alone = make_world(seed=3), make_world(seed=3)
    offsets_mm(watched, 2)
    left_alone.clock.sleep(watched.clock.now_s())
    np.testing.assert_allclose(target(watched).centre_m, target(left_alone).centre_m)


@pytest.mark.parametrize(("miss_mm", "held"), [(0, True), (14, True), (17, False)])
def test_a_still_fruit_is_held_only_inside_the_clearance(miss_mm, held):
    world = make_world(sway=False)
    assert close_on(world, target(world).centre_m - (miss_mm / 1000, 0, 0)) == held


def test_a_fruit_that_swings_out_while_the_jaws_close_is_missed():
    world = make_world()
    world.shake()
    assert not close_on(world, target(world).centre_m)


def test_nothing_is_held_until_the_jaws_have_closed():
    world = make_world(sway=False)
    world.arm.put(target(world).centre_m)
    world.grip()
    world.clock.sleep(CLOSE_S - 0.02)
    assert not world.holds_fruit()


def test_a_finger_knocks_the_fruit_that_it_touches():
    world = make_world(sway=False)
    world.arm.put(target(world).centre_m + (0, 0.04, 0))
    assert offsets_mm(world, 0.5)[:, 0].max() > 5
    assert world.knocks >= 1


def test_only_a_cut_fruit_dropped_over_the_basket_counts():
    world = make_world(sway=False)
    assert close_on(world, target(world).centre_m)
    world.arm.put(BASKET_M)
    world.clock.sleep(0.1)
    assert not world.holds_fruit() and world.pickable_left == 6
    world.release()
    for place_m in ((0.3, 0.5, 0.5), BASKET_M):
        assert world.basket_count == 0
        assert close_on(world, target(world).centre_m)
        cut_and_drop(world, place_m)
    assert (world.basket_count, world.pickable_left) == (1, 4)


def test_a_bare_plant_is_replaced_by_the_one_foretold():
    world = make_world(sway=False, fruit=1)
    first, foretold = target(world), world.next_plant()
    assert close_on(world, first.centre_m)
    cut_and_drop(world)
    assert world.plant is foretold and world.pickable_left == 6
    assert first.id not in {fruit.id for fruit in world.truth()}


@pytest.mark.parametrize(("miss_mm", "twist_deg", "held"), [(4, 15, True), (6, 0, False), (0, 25, False)])
def test_a_bud_is_held_only_at_its_cut_point_and_square_to_its_stalk(miss_mm, twist_deg, held):
    world = make_world("daylily", sway=False)
    bud = target(world)
    assert close_on(world, bud.joints_m[0] + (0, miss_mm / 1000, 0), **square_to(bud, twist_deg)) == held
    cut_and_drop(world)
    assert (world.basket_count, world.harmed) == (held, 0)


def test_cutting_a_young_bud_is_harm():
    world = make_world("daylily", sway=False)
    young = max((bud for bud in world.truth() if not bud.pickable), key=lambda bud: bud.size_m)
    assert young.size_m < world.crop.size_range_m[0]
    close_on(world, young.centre_m, **square_to(young))
    world.set_cutter(True)
    assert world.harmed == 1


@pytest.mark.parametrize("crop", ["citrus", "apple", "daylily"])
def test_pickable_fruit_is_of_the_crops_size_and_inside_the_canopy(crop):
    for seed in range(3):
        world = make_world(crop, seed)
        pickable = [fruit for fruit in world.truth() if fruit.pickable]
        assert len(pickable) == 6
        for fruit in pickable:
            assert world.crop.size_range_m[0] < fruit.size_m < world.crop.size_range_m[1]
            assert (CELL.canopy.low_m < fruit.rest_m).all() and (fruit.rest_m < CELL.canopy.high_m).all()


def test_an_unknown_crop_cannot_be_grown():
    pear = shipped_crop("apple").changed(name="pear", classes=("pear",))
    with pytest.raises(InputError, match="cannot grow pear"):
        World(pear, 0, SimClock(), CELL, FloatingTool())
