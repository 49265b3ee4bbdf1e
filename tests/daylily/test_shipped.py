"""The shipped daylily model, through the commands."""

import json

import numpy as np

from app.models.images import write_image
from app.models.perception.detector import load_detector
from benchmarks.daylily_accuracy import score_photos


def test_eval_scores_the_joints_of_unseen_scenes_with_and_without_correction(pickdesk, tmp_path):
    pickdesk("render", "--crop", "daylily", "--count", 8, "--seed", 901, "--out", tmp_path)
    (scores,) = pickdesk("eval", tmp_path, "--model", "daylily", "--json").records
    assert (
        scores["ap"] > 0.55 and scores["precision"] > 0.9
    )  # Floors for eight scenes, to catch a regression.
    assert scores["oks_ap"] > scores["uncorrected_oks_ap"]
    assert scores["error_P1"] < scores["uncorrected_error_P1"] < 0.1

    # Labels that are all 10 px out.
    document = json.loads((tmp_path / "annotations.json").read_text("utf-8"))
    for entry in document["annotations"]:
        joints = np.reshape(entry["keypoints"], (4, 3))
        entry["keypoints"] = (joints + (joints[:, 2:] > 0) * (8, 6, 0)).ravel().tolist()
    (tmp_path / "annotations.json").write_text(json.dumps(document), "utf-8")
    (moved,) = pickdesk("eval", tmp_path, "--model", "daylily", "--json").records
    assert moved["oks_ap"] < scores["oks_ap"] / 3


def test_it_finds_most_real_mature_buds_and_few_open_flowers(data):
    counts = score_photos(load_detector("daylily"))
    assert counts["found"] >= 0.6 * counts["mature"]
    assert counts["on an open flower"] < counts["on a labelled bud"] / 4


def test_detect_gives_four_joints_and_maturity(pickdesk, data, tmp_path):
    write_image(tmp_path / "blank.png", np.full((300, 400, 3), 90, np.uint8))
    photo = data / "slender" / "daylily-photos" / "images" / "huanghuacai37.jpg"
    real, blank = pickdesk("detect", photo, tmp_path / "blank.png", "--model", "daylily", "--json").records
    assert blank["objects"] == []
    buds = sorted(real["objects"], key=lambda bud: np.hypot(*np.subtract(bud["box"][2:], bud["box"][:2])))
    assert {(bud["label"], len(bud["joints"])) for bud in buds} == {("bud", 4)}
    assert (buds[0]["mature"], buds[-1]["mature"]) == (False, True)
