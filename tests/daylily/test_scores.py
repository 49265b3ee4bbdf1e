from pathlib import Path

import numpy as np
import pytest

from app.models.evaluation.joints import affinity, joint_scores
from app.models.evaluation.matching import judge
from app.models.evaluation.scores import rank
from app.models.labels.types import Joint, Label, LabelClass, LabelledImage, Visibility
from app.models.perception.types import Detection

CLASSES = (LabelClass("bud", ("P1", "P2", "P3", "P4")),)
BUD = np.array([(20.0, 170), (38, 146), (56, 122), (80, 90)])  # Straight, and 100 px long.
ABSENT = Joint(0, 0, Visibility.ABSENT)


def box(joints):
    return (*(joints.min(0) - 5).tolist(), *(joints.max(0) + 5).tolist())


def label(joints, absent=()):
    return Label(0, box(joints), tuple(ABSENT if i in absent else Joint(*p) for i, p in enumerate(joints)))


def found(joints, score=0.9):
    return Detection("bud", score, box(joints), tuple(map(tuple, joints.tolist())))


def scored(labels, detections):
    photo = judge(LabelledImage(Path("a.jpg"), 640, 480, tuple(labels)), CLASSES, detections, by_joints=True)
    return joint_scores(CLASSES, [photo], 0.5) | {"precision": rank([photo]).at(0.5)[0]}


def test_exact_joints_score_one_even_in_a_crowd():
    crowd = [BUD + (90 * index, 0) for index in range(30)]
    scores = scored(map(label, crowd), [found(joints) for joints in crowd])
    assert scores == pytest.approx({key: 0 if key.startswith("error") else 1 for key in scores})


def test_ten_pixels_sink_the_headline_though_the_published_ap_does_not_notice():
    scores = scored([label(BUD)], [found(BUD + (8, 6))])
    # OKS = exp(-100 / (2 * 70 * 90 * 0.1 ** 2)) = 0.45, under the lowest threshold.
    assert (scores["oks_ap"], scores["ap"], scores["lp"]) == (0, 1, 1)
    assert scores["lp_exact"] == pytest.approx(np.exp(-0.4))
    assert scores["error_P1"] == pytest.approx(0.1)
    # Half as far, it is 0.82, which passes seven thresholds of the ten.
    assert scored([label(BUD)], [found(BUD + (4, 3))])["oks_ap"] == pytest.approx(0.7)


def test_misses_lower_ap_and_false_alarms_lower_only_precision():
    detections = [found(BUD), found(BUD + 1), found(BUD + (0, 200)), found(BUD + (300, 0), 0.2)]
    scores = scored([label(BUD), label(BUD + (300, 0))], detections)
    assert (scores["ap"], scores["precision"]) == pytest.approx((1 / 2, 1 / 3))


def test_a_bud_found_the_wrong_way_round_is_missed():
    scores = scored([label(BUD)], [found(BUD[::-1])])
    assert scores["ap"] == scores["precision"] == scores["oks_ap"] == 0


def test_a_segment_18_degrees_out_halves_soa_and_leaves_the_field():
    bent, turn = BUD.copy(), np.arctan2(-4, 3) + np.radians(18)
    bent[3] = BUD[2] + 40 * np.array([np.cos(turn), np.sin(turn)])
    # The band is 10 px each side, and the tip is 12.4 px out: 81% of the segment stays in.
    assert affinity(bent, BUD) == pytest.approx([1, 1, 0.8 * np.cos(np.radians(18))])
    scores = scored([label(BUD)], [found(bent)])
    assert (scores["soa"], scores["ac_0.7"], scores["ac_0.8"]) == pytest.approx((0.5, 0.5, 0))


def test_absent_joints_are_not_scored():
    wild = BUD + [(60, 0), (0, 0), (0, 0), (0, 0)]
    scores = scored([label(BUD, absent=[0])], [found(wild)])
    assert (scores["ap"], scores["lp_exact"], scores["oks_ap"]) == pytest.approx((1, 1, 1))
    assert "error_P1" not in scores


def test_a_box_with_no_joints_is_neither_a_miss_nor_a_false_alarm_but_is_owned_up_to():
    unmarked = [label(BUD + (shift, 0), absent=range(4)) for shift in (200, 400)]
    scores = scored([*unmarked, label(BUD)], [found(BUD), found(BUD + (200, 0))])
    assert (scores["ap"], scores["precision"], scores["strict_precision"]) == (1, 1, 0.5)
