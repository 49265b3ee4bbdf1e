from dataclasses import replace

import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.geometry import from_pose
from app.models.perception.history import PATH_LENGTH, History
from app.models.perception.pipeline import Perception
from app.models.perception.settings import PerceptionSettings
from app.models.perception.types import Detection, Sighting

CITRUS = shipped_crop("citrus")
AHEAD = np.array([0, 0, 0.45])
LEVEL = from_pose([0.3, 0, 0.8, -np.pi / 2, 0, -np.pi / 2])
"""A camera that looks along the base's x."""


def watch(stage, centres_m, settings=None, frames=4, **scene):
    perception = Perception(stage, CITRUS, settings)
    return [perception.process(stage.frame(centres_m, k / 30, **scene)) for k in range(frames)][-1]


def test_a_fruit_becomes_a_target_once_confirmed(stage):
    assert "briefly" in watch(stage, [AHEAD], frames=1).tracks[0].refusal
    target = watch(stage, [AHEAD]).most_counted
    assert (target.id, target.count, target.refusal) == (1, 4, None)
    assert target.path_m == pytest.approx(np.tile(AHEAD, (4, 1)), abs=0.002)


@pytest.mark.parametrize(
    ("centre_m", "scene", "reason"),
    [
        (AHEAD, {"label": "apple"}, "apple, not citrus"),
        (AHEAD, {"size_m": 0.13}, "45 to 95 mm"),
        (AHEAD, {"size_m": 0.03}, "45 to 95 mm"),
        ((0, 0, 1.2), {}, "working distance"),
    ],
)
def test_what_is_not_the_crop_or_out_of_range_is_never_a_target(stage, centre_m, scene, reason):
    observation = watch(stage, [centre_m], **scene)
    assert reason in observation.tracks[0].refusal
    assert observation.most_counted is None


def test_without_depth_it_tracks_in_pixels_and_says_why_there_is_no_target(stage):
    perception = Perception(stage, CITRUS)
    for k in range(10):
        frame = replace(
            stage.frame([AHEAD + np.array([0.01 * k, 0, 0])], k / 30), depth_m=None, intrinsics=None
        )
        (track,) = perception.process(frame).tracks
    assert (track.id, track.count, len(track.trail_px), len(track.path_m)) == (1, 10, 10, 10)
    assert "no depth" in track.refusal


def test_a_target_that_loses_its_depth_keeps_its_id_and_is_refused(stage):
    perception = Perception(stage, CITRUS)
    for k in range(20):
        frame = stage.frame([AHEAD], k / 30)
        if k > 5:
            frame.depth_m[frame.depth_m < 1] = np.nan
        (track,) = perception.process(frame).tracks
    assert track.id == 1
    assert "valid depth" in track.refusal


@pytest.mark.parametrize("change", [{"time_s": 0.0}, {"name": "another.jpg"}])
def test_it_starts_afresh_on_a_seek_or_another_file(stage, change):
    perception = Perception(stage, CITRUS)
    for k in range(5):
        perception.process(stage.frame([AHEAD], k / 30))
    (track,) = perception.process(replace(stage.frame([AHEAD], 5 / 30), **change)).tracks
    assert track.count == 1


def test_the_cap_keeps_the_nearest_fruit_inside_the_gate(stage):
    depths_m = [0.25, 0.55, 0.4, 0.8, 0.35, 0.45]
    centres_m = [(z * (0.33 * k - 0.85), 0, z) for k, z in enumerate(depths_m)]
    observation = watch(stage, centres_m, PerceptionSettings(depth_range_m=(0.3, 0.6), cap=3))
    found_m = sorted(track.path_m[-1, 2] for track in observation.tracks)
    assert found_m == pytest.approx([0.35, 0.4, 0.45], abs=0.003)


def test_the_count_rule_prefers_the_fruit_seen_longest(stage):
    perception = Perception(stage, CITRUS)
    for k in range(9):
        observation = perception.process(stage.frame([(0.2, 0, 0.4), AHEAD][k < 3 :], k / 30))
    assert [track.count for track in observation.tracks] == [9, 6]
    assert observation.most_counted.path_m[-1] == pytest.approx(AHEAD, abs=0.002)


def test_tracks_stand_still_in_the_base_frame_while_a_wrist_camera_jumps_about(stage):
    centres_m = np.array([(0.75, y, 0.8) for y in (-0.09, 0, 0.09)])
    perception = Perception(stage, CITRUS)
    for k in range(15):
        pose = LEVEL @ from_pose([0.05 * (-1) ** k, 0, 0.005 * k, 0, 0.1 * np.sin(k), 0])
        observation = perception.process(stage.frame(centres_m, k / 30, pose=pose))
    assert [track.count for track in observation.tracks] == [15] * 3
    assert np.array([track.rest.rest_m for track in observation.tracks]) == pytest.approx(
        centres_m, abs=0.003
    )


def test_a_hidden_fruit_is_shown_for_a_second_and_remembered_for_longer(stage):
    perception = Perception(stage, CITRUS)
    seen = [perception.process(stage.frame([] if 5 <= k < 25 else [AHEAD], k / 10)) for k in range(26)]
    assert not seen[10].sees(seen[10].track(1))
    assert seen[20].tracks == ()
    assert seen[25].sees(seen[25].track(1))


def test_history_is_bounded_and_never_rewrites_what_it_handed_out():
    def sighting(k):
        return Sighting(Detection("citrus", 1, (0, 0, 9, 9)), k, np.full(3, float(k)), 0.07)

    history = History(sighting(0), CITRUS, has_depth=True)
    views = []
    for k in range(4 * PATH_LENGTH):
        history.add(sighting(k))
        views.append(history.path)
    for k in range(0, len(views), 97):
        assert views[k][:, 0].tolist() == list(range(max(k + 1 - PATH_LENGTH, 0), k + 1))
