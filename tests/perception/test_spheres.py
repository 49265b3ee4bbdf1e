import json

import numpy as np
import pytest

from app.devices.clips import open_clip
from app.models.crops import shipped_crop
from app.models.perception.spheres import measure_spheres
from app.models.perception.types import Detection

CITRUS = shipped_crop("citrus")
AHEAD = (0, 0, 0.45)


def measure(stage, frame):
    return measure_spheres(frame, stage.detections, CITRUS)[0]


@pytest.mark.parametrize("centre_m", [AHEAD, (0.4, 0.2, 0.42), (-0.25, -0.1, 0.3), (0.1, 0, 0.9)])
def test_the_centre_and_size_are_right_across_a_wide_lens(stage, centre_m):
    seen = measure(stage, stage.frame([centre_m]))
    assert np.linalg.norm(seen.centre_m - centre_m) < 0.002
    assert seen.size_m == pytest.approx(0.07, abs=0.003)


@pytest.mark.parametrize("leaf_depth_m", [0.3, 0.395])
@pytest.mark.parametrize(
    "cover", [np.s_[:, :320], np.s_[180:, :], np.s_[:, 311:329], np.s_[169:191, 308:332]]
)
def test_a_leaf_over_half_of_it_moves_neither_centre_nor_size(stage, cover, leaf_depth_m):
    frame = stage.frame([AHEAD], leaf=(leaf_depth_m, cover))
    frame.depth_m[:] += np.random.default_rng(0).normal(0, 0.0015, frame.depth_m.shape)
    seen = measure(stage, frame)
    assert np.linalg.norm(seen.centre_m - AHEAD) < 0.004
    assert seen.size_m == pytest.approx(0.07, abs=0.005)


def test_a_fruit_cut_by_the_border_is_still_centred(stage):
    centre_m = (0.1, 0.295, 0.45)
    assert np.linalg.norm(measure(stage, stage.frame([centre_m])).centre_m - centre_m) < 0.004


@pytest.mark.parametrize("hole", [np.nan, 0, np.inf])
@pytest.mark.parametrize("leaf", [None, (0.3, np.s_[:, 313:327])])
def test_a_fruit_with_no_depth_borrows_none_from_a_leaf_or_the_wall(stage, hole, leaf):
    frame = stage.frame([AHEAD], leaf=leaf)
    frame.depth_m[(frame.depth_m > 0.4) & (frame.depth_m < 1)] = hole
    assert measure(stage, frame).centre_m is None


def test_a_patch_of_a_flat_surface_is_no_fruit(stage):
    frame = stage.frame([], leaf=(0.45, np.s_[:, :]))
    assert (
        measure_spheres(frame, [Detection("citrus", 0.9, (300, 160, 340, 200))], CITRUS)[0].centre_m is None
    )


def test_empty_and_outlying_boxes_do_not_spoil_the_others(stage):
    frame = stage.frame([AHEAD])
    odd = [Detection("citrus", 0.9, box) for box in [(5, 5, 5, 5), (-90, -90, -9, -9), (700, 0, 900, 500)]]
    seen = measure_spheres(frame, odd + stage.detections, CITRUS)
    assert [sighting.centre_m is not None for sighting in seen] == [False, False, False, True]


def test_real_apples_measure_close_to_their_calipers(data):
    folder = data / "rgbd" / "apples-azure-kinect"
    objects = json.loads((folder / "boxes.json").read_text())["121804"]
    frame = open_clip([folder / "121804_color.jpg"]).read(0)
    seen = measure_spheres(frame, [Detection("apple", 1, tuple(item["xyxy"])) for item in objects], CITRUS)
    ratios = [1000 * s.size_m / item["caliper_mm"] for s, item in zip(seen, objects, strict=True) if s.size_m]
    assert len(ratios) >= 0.85 * len(objects)
    assert np.median(ratios) == pytest.approx(1, abs=0.15)
