from dataclasses import replace

import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.labels.types import LabelClass
from app.models.perception.detector_info import DetectorInfo
from app.models.perception.detector_joints import (
    HEAT_STRIDE_PX,
    SNAP_SHARE,
    correct,
    decode_by_soa,
    decode_joints,
)
from app.models.perception.maturity import maturities
from app.models.perception.types import Detection

BUD = np.array([(50.3, 150.6), (60.0, 121.1), (71.7, 90.0), (75.0, 50.9)])
INFO = DetectorInfo((LabelClass("bud", ("P1", "P2", "P3", "P4")),), tuning={SNAP_SHARE: 0.1})


def heat_maps(*buds, missing=()):
    y, x = (np.indices((50, 50)) + 0.5) * HEAT_STRIDE_PX
    heat = np.zeros((4, 50, 50), np.float32)
    for joints in buds:
        for index, (joint_x, joint_y) in enumerate(joints):
            if index not in missing:
                heat[index] = np.maximum(heat[index], np.exp(-((x - joint_x) ** 2 + (y - joint_y) ** 2) / 32))
    return heat


def outputs(*candidates):
    rows = [[*(j.min(0) + j.max(0)) / 2, *np.ptp(j, axis=0), score, *j.ravel()] for j, score in candidates]
    return [np.array(rows, np.float32).T[None], heat_maps()[None]]


def test_joints_snap_to_the_nearest_peak_to_a_tenth_of_a_pixel():
    guess = BUD + [(4, -3), (-5, 0), (2, 2), (0, 6)]
    corrected = correct(guess[None], heat_maps(BUD, BUD + (16, 0)), np.array([20]))
    np.testing.assert_allclose(corrected[0], BUD, atol=0.1)


def test_a_joint_with_no_peak_is_rebuilt_along_its_predicted_segment():
    guess = BUD + [(9, 9), (-5, 0), (2, 2), (0, 6)]
    (corrected,) = correct(guess[None], heat_maps(BUD, missing=[0, 3]), np.array([10]))
    np.testing.assert_allclose(corrected[0], BUD[1] + guess[0] - guess[1], atol=0.1)
    np.testing.assert_allclose(corrected[3], BUD[2] + guess[3] - guess[2], atol=0.1)


def test_a_peak_outside_the_radius_moves_nothing():
    guess = BUD + (15, 0)
    np.testing.assert_array_equal(correct(guess[None], heat_maps(BUD), np.array([10]))[0], guess)


@pytest.mark.parametrize("decode", [decode_joints, decode_by_soa])
def test_crossing_buds_with_one_box_both_survive_and_duplicates_do_not(decode):
    mirrored = BUD * (-1, 1) + (125.3, 0)
    found = decode(outputs((BUD + 2, 0.7), (BUD, 0.9), (mirrored, 0.8), (BUD + (90, 0), 0.1)), INFO, 0.3)
    assert found.scores == pytest.approx([0.9, 0.8])
    np.testing.assert_allclose(found.joints, [BUD, mirrored], atol=1)
    assert decode(outputs((BUD, 0.1)), INFO, 0.3).joints.shape == (0, 4, 2)


def test_the_outer_half_of_a_bud_is_not_a_second_bud():
    half = np.array([BUD[1], (BUD[1] + BUD[2]) / 2, BUD[2], BUD[3]])
    assert decode_joints(outputs((BUD, 0.9), (half, 0.8)), INFO, 0.3).scores == pytest.approx([0.9])


@pytest.mark.parametrize(("bud_score", "flower_score"), [(0.9, 0.8), (0.8, 0.9)])
def test_a_bud_and_a_flower_behind_it_both_survive(bud_score, flower_score):
    info = replace(INFO, classes=(*INFO.classes, LabelClass("flower")))
    bud = [*(BUD.min(0) + BUD.max(0)) / 2, *np.ptp(BUD, axis=0), bud_score, 0, *BUD.ravel()]
    flower, again = ([*BUD[2] + shift, 190, 190, 0, flower_score - shift / 10, *[0] * 8] for shift in (0, 2))
    found = decode_joints([np.array([bud, flower, again], np.float32).T[None], heat_maps()[None]], info, 0.3)
    assert sorted(found.classes) == [0, 1]
    np.testing.assert_allclose(found.joints[found.classes == 0][0], BUD, atol=0.01)


def buds_of(*lengths_px):
    return [Detection("bud", 1, (0, 0, 1, 1), ((0, 0), (0, length))) for length in lengths_px]


def test_without_depth_the_middle_and_long_clusters_are_mature():
    crop = shipped_crop("daylily")
    assert maturities(buds_of(30, 35, 80, 85, 130, 140), crop) == [False, False, True, True, True, True]
    assert maturities(buds_of(30, 140), crop) == [None, None]
    assert maturities(buds_of(30, 32, 35), crop) == [None] * 3


def test_with_depth_millimetres_decide():
    verdicts = maturities(buds_of(30, 80, 140), shipped_crop("daylily"), [0.11, None, 0.06])
    assert verdicts == [True, True, False]
