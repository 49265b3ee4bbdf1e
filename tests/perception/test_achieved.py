from dataclasses import replace

import numpy as np
import pytest

from app.models.crops import shipped_crop
from app.models.errors import InputError
from app.models.frames import Frame
from app.models.geometry import from_pose
from app.models.perception.achieved import AFTER_S, accuracy
from app.models.perception.filmed import accuracy_tables
from app.models.perception.pipeline import Perception
from app.models.perception.settings import PerceptionSettings
from app.models.perception.types import Detection

CITRUS = shipped_crop("citrus")
PX_PER_M = 1500
REST_PX = np.array([400, 300])


def offset_m(time_s, damping=0.07):
    """A pendulum of 0.2 m, let go at time 0 from 90 mm aside."""
    time_s = max(time_s, 0)
    angle = 0.47 * np.exp(-damping * 7 * time_s) * np.cos(7 * time_s)
    return 0.2 * np.array([np.sin(angle), np.cos(angle) - 1])


class Film:
    """Each picture is just its fruit's box, so this is its own detector."""

    def __init__(self, seconds, offset_m, diameter_m=0.0683):
        half = diameter_m * PX_PER_M / 2
        times_s = np.arange(round(30 * seconds)) / 30
        noise = np.random.default_rng(0).normal(0, 0.7, (len(times_s), 2))
        places = REST_PX + PX_PER_M * np.array([offset_m(time_s) for time_s in times_s]) + noise
        self.boxes = np.hstack([places - half, places + half])
        pictures = (np.broadcast_to(k, (720, 1280, 3)) for k in range(len(times_s)))
        self.frames = [Frame(bgr, times_s[k], k, name="film.mp4") for k, bgr in enumerate(pictures)]

    def detect(self, bgr, zoom=1):
        return [Detection("citrus", 0.9, tuple(self.boxes[bgr[0, 0, 0]].tolist()))]


def test_accuracy_falls_from_one_to_nothing_across_the_indicator_circle():
    assert CITRUS.clearance_m == pytest.approx(0.01585)
    assert accuracy(np.array([0, 0.007925, 0.02]), CITRUS.clearance_m) == pytest.approx([1, 0.5, 0])


@pytest.mark.parametrize("method", ["predict", "midpoint"])
def test_a_settled_fruit_shows_what_was_achieved_until_it_is_knocked_again(method):
    film = Film(11, lambda t: offset_m(t) if t < 10 else (0.08 * np.sin(7 * (t - 10)), 0))
    perception = Perception(film, CITRUS, PerceptionSettings(rest_method=method))
    seen = [perception.process(frame) for frame in film.frames]
    swinging, settled, knocked = (seen[k].tracks[0] for k in (120, 295, -1))
    assert (swinging.achieved, swinging.rest.since_s) == (None, 0)
    table = settled.achieved
    assert table.after_s == AFTER_S[:-1]
    assert seen[295].project(settled, table.rest_m) == pytest.approx(REST_PX, abs=1.5)
    assert seen[295].px_per_m(settled) == pytest.approx(PX_PER_M)
    assert table.accuracy["predict"][1] > 0.8 > 0.7 > table.accuracy["midpoint"][1]
    assert knocked.achieved is None
    assert knocked.rest.since_s == pytest.approx(10, abs=0.15)
    assert "no depth" in knocked.refusal


def test_a_film_counts_from_the_release_and_takes_its_scale_from_the_diameter():
    def pulled(time_s):
        return offset_m(time_s - 3) * np.clip(time_s - 1, 0, 1)

    plain, late = Film(11, offset_m, 0.05), Film(14, pulled, 0.05)
    (wanted,), (table,) = (
        accuracy_tables(film.frames, film, CITRUS, 0.05).values() for film in (plain, late)
    )
    assert (table.after_s, table.settled) == (AFTER_S, True)
    assert table.swing_m == pytest.approx(0.08, abs=0.015)
    assert table.error_m["midpoint"] == pytest.approx(wanted.error_m["midpoint"], abs=0.002)
    assert table.accuracy["predict"] == pytest.approx(1 - np.array(table.error_m["predict"]) / 0.025)


def test_a_film_that_ends_in_full_swing_says_so_and_still_finds_the_bottom():
    film = Film(5, lambda time_s: offset_m(time_s, damping=0.002))
    (table,) = accuracy_tables(film.frames, film, CITRUS).values()
    assert not table.settled
    assert table.rest_m[:2] == pytest.approx(-offset_m(0), abs=0.002)


def test_a_film_of_still_fruit_or_an_impossible_diameter_is_refused():
    film = Film(4, lambda time_s: (0, 0))
    with pytest.raises(InputError, match=r"film\.mp4: no fruit was seen to swing"):
        accuracy_tables(film.frames, film, CITRUS)
    with pytest.raises(InputError, match="diameter"):
        accuracy_tables(film.frames, film, CITRUS, 0.12)


def test_a_rest_point_is_drawn_on_its_fruit_from_any_camera(stage):
    perception, pose = Perception(stage, CITRUS), from_pose([0.3, 0, 0.8, -1.7, 0, -1.5])
    frame = stage.frame([(0.75, 0.05, 0.8)], pose=pose)
    for k in range(15):
        observation = perception.process(replace(frame, time_s=k / 30))
    (track,) = observation.tracks
    assert observation.project(track, track.rest.rest_m) == pytest.approx(track.trail_px[-1], abs=1)
    assert observation.px_per_m(track) * 0.07 == pytest.approx(track.latest.detection.size_px, rel=0.05)
