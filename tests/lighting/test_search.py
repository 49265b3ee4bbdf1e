import colorsys
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.models.errors import DeviceError, RefusedError
from app.models.lighting.colour import colour_distance, hsv
from app.models.lighting.patches import PEAK, Patches, Regions, distance_of, merit_of
from app.models.lighting.presets import Preset
from app.sim import night
from tests.lighting.bench import ORANGE, RED, REGIONS, SKY, YELLOW_GREEN, Bench, still_life

BEFORE = (10, 20, 30)


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_hsv_agrees_with_the_standard_library(rgb):
    hue, saturation, value = colorsys.rgb_to_hsv(*np.divide(rgb, 255))
    assert hsv(rgb) == pytest.approx((360 * hue, saturation, value), abs=1e-6)


def test_the_cone_has_a_slant_of_100():
    assert colour_distance((255, 0, 0), (0, 0, 0)) == pytest.approx(100)
    assert colour_distance((255, 0, 0), (0, 255, 255)) == pytest.approx(100)
    assert colour_distance((255, 0, 0), (255, 255, 255)) == pytest.approx(50)


def true_levels(bench):
    planes = bench.night.surfaces(bench.layers)
    (fruit, leaf) = (
        [plane[y1:y2:2, x1:x2:2].ravel() for plane in planes]
        for x1, y1, x2, y2 in REGIONS.fruit + REGIONS.leaf
    )
    noise = np.random.default_rng(0).normal(0, bench.night.noise, (len(fruit[0]), 3))

    def levels(rgb):
        seen = (bench.night.expose(rgb, *fruit) + noise).clip(0, 255)
        return np.array([seen.mean(0), bench.night.expose(rgb, *leaf).mean(0), np.sort(seen, 0)[213]])

    return levels


@pytest.mark.parametrize(("seed", "peel"), [(1, ORANGE), (2, RED), (3, YELLOW_GREEN)])
def test_linear_matches_bisect_and_a_sweep_from_ten_photographs(seed, peel):
    bench = Bench(seed, peel)
    linear, bisect = bench.tune("linear").tuning, bench.tune("bisect").tuning
    levels = true_levels(bench)
    sweep = max(merit_of(levels(rgb)) for rgb in product(range(105, 256, 5), *[range(0, 256, 51)] * 2))
    won = levels(linear.winner.rgb)
    assert len(linear.shots) <= 10
    assert distance_of(won) >= max(0.99 * distance_of(levels(bisect.winner.rgb)), 0.98 * sweep)
    assert won[PEAK].max() < 252
    assert (bench.light.colour(), bench.locked) == (bisect.winner.rgb, True)


def test_bisect_takes_the_papers_five_rounds():
    shots = Bench().tune("bisect").tuning.shots
    assert len(shots) == 45
    red = blue = 128
    for number, step in enumerate((64, 32, 16, 8, 4)):
        nine = shots[9 * number : 9 * number + 9]
        assert {shot.rgb for shot in nine} == {
            (red + r, 0, blue + b) for r, b in product((-step, 0, step), repeat=2)
        }
        red, _, blue = max(nine, key=lambda shot: shot.reading.merit).rgb


def test_a_confirmation_that_disagrees_is_told_and_refined():
    bench = Bench()

    def dim_the_leaves(shot):
        if shot.rgb[:2] == (0, 0) and shot.rgb[2]:  # After the last probe.
            layers = bench.layers
            shading = layers.shading * np.where(layers.depth_m > 0.45, 0.6, 1).astype(np.float32)
            bench.layers = type(layers)(layers.bgr, layers.depth_m, layers.material, shading)

    first, *later = bench.tune(tell=dim_the_leaves).tuning.shots[6:]
    assert first.disagrees and "disagrees" in first.remark
    assert abs(later[-1].predicted - later[-1].reading.distance) < abs(
        first.predicted - first.reading.distance
    )


def test_the_simulated_night_does_not_add_up_in_the_picture():
    bench = Bench()
    with bench.studio() as studio:
        patches = Patches(studio.meter().bgr, REGIONS)
        half, full = (patches.read(studio.photograph((0, 0, blue)).bgr).levels[0, 2] for blue in (128, 255))
    assert abs((half / full) ** 2.2 - 0.5) > 0.05
    assert len({night.Night(seed).ambient for seed in range(5)}) == 5


@pytest.mark.parametrize(("fade_s", "delay_s"), [(0.05, 1.0), (0.4, 0.08)])
def test_frames_from_before_the_lamp_settled_are_dropped(monkeypatch, fade_s, delay_s):
    monkeypatch.setattr(night, "FADE_S", fade_s)
    bench = Bench(settle_s=0.2, delay_s=delay_s)
    with bench.studio() as studio:
        studio.meter()
        taken = studio.photograph((0, 0, 255)).bgr
        bench.clock.sleep(10)
        assert taken.mean() == pytest.approx(bench.read(1).bgr.mean(), rel=0.06)


def test_regions_follow_a_fruit_that_sways():
    bench = Bench()
    patches = Patches(bench.read(1).bgr, REGIONS)
    bench.layers = still_life(shift_px=5)
    bench.lamp.show((200, 0, 90))
    bench.clock.sleep(1)
    reading = patches.read(bench.read(1).bgr)
    assert reading.regions.fruit[0] == pytest.approx((90, 75, 120, 105), abs=2)
    assert reading.regions.leaf == REGIONS.leaf and not reading.moved


def no_lock(bench):
    bench.can_lock = False


def daylight(bench):
    bench.night.ambient = 2.0


def dead_lamp(bench):
    bench.light.drive_at = lambda time_s: np.full(3, 200)


def glare(bench):
    develop = bench.night.develop

    def with_glare(*arguments, **options):
        bgr = develop(*arguments, **options)
        bgr[50:110, 180:240] = 255
        return bgr

    bench.night.develop = with_glare


@pytest.mark.parametrize("method", ["linear", "bisect"])
@pytest.mark.parametrize(
    ("spoil", "regions", "named"),
    [
        (no_lock, REGIONS, "will not lock"),
        (daylight, REGIONS, "Daylight drowns"),
        (dead_lamp, REGIONS, "lamp does not answer"),
        (glare, REGIONS, "leaf region is clipped"),
        (id, Regions((), REGIONS.leaf), "fruit region is empty"),
        (id, Regions(REGIONS.fruit, ((900, 0, 950, 50),)), "leaf region is empty"),
        (id, Regions(REGIONS.fruit, (SKY,)), "leaf region is empty"),
    ],
)
def test_bad_input_is_named_and_the_rig_is_put_back(method, spoil, regions, named):
    bench = Bench()
    bench.lamp.show(BEFORE)
    spoil(bench)
    with pytest.raises(RefusedError, match=named):
        bench.tune(method, regions)
    assert (bench.light.colour(), bench.locked) == (BEFORE, False)


def test_a_camera_that_only_claims_to_lock_is_found_out():
    bench = Bench()
    bench.only_claims_lock = True
    with pytest.raises(RefusedError, match="still adjusting"):
        bench.tune()


def test_a_scene_that_moved_is_named():
    bench = Bench()
    with pytest.raises(RefusedError, match="scene moved"):
        bench.tune(tell=lambda shot: setattr(bench, "layers", still_life(shift_px=-50)))


def test_regions_marked_before_the_scene_moved_are_refused():
    bench = Bench()
    patches = Patches(bench.read(1).bgr, REGIONS)
    assert bench.tune(regions=patches).check.distance > 50
    bench.layers = still_life(shift_px=-50)
    with pytest.raises(RefusedError, match="after the regions were marked"):
        bench.tune(regions=patches)


def test_a_lamp_that_falls_silent_is_named_and_the_camera_is_freed():
    bench = Bench()
    with pytest.raises(DeviceError, match="does not answer"):
        bench.tune(tell=lambda shot: setattr(bench.light, "plugged", False))
    assert not bench.locked and "does not answer" in bench.lamp.problem


def test_cancelling_goes_back_to_the_preset_that_was_in_use():
    bench = Bench()
    bench.lamp.apply(Preset("citrus", "dusk", BEFORE, 50, "linear", True), bench.read)

    def cancel(shot):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bench.tune(tell=cancel)
    assert (bench.light.colour(), bench.locked, bench.lamp.preset) == (BEFORE, True, "dusk")
    bench.lamp.switch_off()
    assert (bench.light.colour(), bench.locked, bench.lamp.preset) == ((0, 0, 0), False, "")
