import json

import cv2
import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.errors import InputError
from app.models.evaluation.tracking import score_tracks
from app.models.frames import Frame, Intrinsics
from app.models.perception.appearance import Appearance, shipped_appearance
from app.models.perception.deepsort import DeepSort
from app.models.perception.mot_files import read_mot
from app.models.perception.pipeline import Perception
from app.models.perception.settings import PAPER
from app.models.perception.sway import SwayTracker
from app.models.perception.types import Detection, Sighting
from app.models.resources import resource

CITRUS = shipped_crop("citrus")
LENS = Intrinsics(533, 533, 639.5, 359.5)
BLANK = np.zeros((720, 1280, 3), np.uint8)


@pytest.fixture
def trackeval():
    pytest.importorskip("trackeval", reason="needs `pip install --no-deps trackeval`")


def sighting(centre_m, time_s, score=0.9):
    pixel, half = LENS.project(centre_m) + 0.5, 0.034 * LENS.fx / centre_m[2]
    return Sighting(Detection("citrus", score, (*pixel - half, *pixel + half)), time_s, centre_m, 0.068)


def ids_given(tracker, times_s, hidden):
    """The ids that each of two fruit gets, as they swing through each other."""
    given = [set(), set()]
    for time_s in times_s:
        aside_m = 0.1 * np.exp(-0.3 * time_s) * np.sin(2 * np.pi * 1.1 * time_s)
        centres_m = {0: (aside_m - 0.02, 0, 0.45), 1: (0.02 - aside_m, 0.01, 0.53)}
        shown = [fruit for fruit in centres_m if not hidden(fruit, time_s)]
        seen = [sighting(np.array(centres_m[fruit]), time_s) for fruit in shown]
        for fruit, track_id in zip(
            shown, tracker.update(Frame(BLANK, time_s, intrinsics=LENS), seen), strict=True
        ):
            given[fruit].add(track_id)
    return given


@pytest.mark.parametrize("start_s", [1.0, 1.2, 1.4, 1.6])
def test_sway_keeps_identities_through_crossings_and_half_a_second_hidden(start_s):
    times_s = np.cumsum(np.random.default_rng(0).choice([1, 1, 1, 2, 3], 70)) / 30
    given = ids_given(SwayTracker(CITRUS), times_s, lambda _, time_s: start_s < time_s < start_s + 0.5)
    assert given == [{1}, {2}]


@pytest.mark.parametrize("tracker", [SwayTracker(CITRUS), DeepSort(None)])
def test_a_weak_box_starts_no_track(tracker):
    assert tracker.update(Frame(BLANK, 0), [sighting(np.array([0, 0, 0.5]), 0, score=0.2)]) == [None]


@pytest.mark.parametrize(("appearance", "expected"), [(shipped_appearance, [2, 1]), (lambda: None, [1, 2])])
def test_deepsort_goes_by_appearance_where_place_would_mislead(appearance, expected):
    tracker = DeepSort(appearance())
    boxes = [(100, 100, 160, 160), (165, 100, 225, 160)]

    def show(colours):
        bgr = np.full((260, 330, 3), (40, 90, 40), np.uint8)
        for (x1, y1, _, _), colour in zip(boxes, colours, strict=False):
            cv2.circle(bgr, (x1 + 30, y1 + 30), 29, colour, -1)
        return tracker.update(
            Frame(bgr, 0), [Sighting(Detection("", 0.9, box), 0) for box in boxes[: len(colours)]]
        )

    orange, red = (20, 150, 250), (40, 30, 150)
    for colours in [(orange, red)] * 5 + [()] * 25:
        show(colours)
    assert show((red, orange)) == expected


def test_a_detector_is_no_appearance_net():
    with pytest.raises(InputError, match="not an appearance net"):
        Appearance(resource("models", "fruit.onnx"))


def test_the_papers_method_runs_whole(stage):
    perception = Perception(stage, CITRUS, PAPER)
    for k in range(20):
        aside_m = 0.02 * np.sin(k / 3)
        centres_m = [
            (x + aside_m, 0, z) for x, z in ((-0.3, 0.4), (-0.1, 0.45), (0.1, 0.5), (0.3, 0.55), (0, 0.9))
        ]
        observation = perception.process(stage.frame(centres_m, k / 30))
    assert [track.count for track in observation.tracks] == [20] * 3
    assert observation.most_counted.rest.rest_m == pytest.approx([-0.3, 0, 0.4], abs=0.003)


def test_scores_match_the_published_ones(data, trackeval):
    folder = data / "mot15-tud"
    expected = json.loads((folder / "expected.json").read_text())
    overall = expected.pop("OVERALL")
    pairs = {
        name: (read_mot(folder / name / "gt.txt"), read_mot(folder / name / "test.txt")) for name in expected
    }
    for name, wanted in expected.items():
        shares = wanted["HOTA"], wanted["MOTA"], 1 - wanted["MOTP_distance"], wanted["IDF1"]
        counts = wanted["IDSW"], wanted["FP"], wanted["FN"]
        assert score_tracks([pairs[name]]) == pytest.approx((*shares, *counts), abs=1e-5)
    both = score_tracks(pairs.values())
    assert (both.hota, both.mota, both.idf1) == pytest.approx(
        [overall[key] for key in ("HOTA", "MOTA", "IDF1")], abs=1e-5
    )


@pytest.mark.parametrize("tracker", ["sway", "deepsort"])
def test_the_command_tracks_real_detections(pickdesk, data, tmp_path, trackeval, tracker):
    folder, out = data / "mot15-tud" / "TUD-Campus", tmp_path / "out.txt"
    (record,) = pickdesk("track", folder / "det.txt", "--out", out, "--tracker", tracker, "--json").records
    found = read_mot(out)
    assert record == {"frames": 71, "tracks": len(set(found[:, 1]))}
    assert score_tracks([(read_mot(folder / "gt.txt"), found)]).mota > 0.55


def test_the_command_reads_a_spreadsheets_boxes_with_gaps_and_no_scores(pickdesk, tmp_path):
    source, out = tmp_path / "det.csv", tmp_path / "out.txt"
    rows = (f"{frame};-1;{100 + frame},5;50;40;40;-1\r\n" for frame in (9, 1, 2, 3, 8, 5000000))
    source.write_text("frame;id;left;top;width;height;score\r\n" + "".join(rows), "utf-8-sig")
    assert pickdesk("track", source, "--out", out, "--json").records == [{"frames": 5000000, "tracks": 1}]
    assert read_mot(out)[:, :3].tolist() == [[frame, 1, 100.5 + frame] for frame in (1, 2, 3, 8, 9)]


@pytest.mark.parametrize(
    "text", ["", "1,2,3\n", "1.5,-1,1,1,9,9,1\n", "1,-1,1,1,nan,9,1\n", "1,-1,1,1,0,0,1\n"]
)
def test_the_command_refuses_what_is_no_file_of_boxes(pickdesk, tmp_path, text):
    (tmp_path / "det.txt").write_text(text)
    result = pickdesk("track", tmp_path / "det.txt", "--out", tmp_path / "out.txt")
    assert (result.code, "det.txt" in result.err, (tmp_path / "out.txt").exists()) == (2, True, False)


def test_the_command_never_overwrites_its_source(pickdesk, tmp_path):
    (source := tmp_path / "det.txt").write_text("1,-1,1,1,9,9,1\n")
    assert pickdesk("track", source, "--out", source).code == 2
    assert source.read_text() == "1,-1,1,1,9,9,1\n"
