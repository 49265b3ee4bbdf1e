import numpy as np
import pytest

from app.models.perception.achieved import accuracy
from app.models.perception.midpoint import extremes
from app.models.perception.rest import estimate_rests
from app.models.perception.track_files import read_path

CLEARANCE_M = 0.01585
REST_M = np.array([0.1, -0.05, 0.5])


def swing(times_s, rest_m=REST_M, size_m=0.09, hz=1.2, damping=0.08, noise_m=0.0007):
    """A branch released at time 0. It is none of the predictor's own physics."""
    ringing = np.exp(-damping * 2 * np.pi * hz * times_s) * np.cos(2 * np.pi * hz * times_s)
    errors_m = np.random.default_rng(0).normal(0, noise_m, (len(times_s), 3))
    return np.column_stack([times_s, rest_m + size_m * np.outer(ringing, (0.8, 0.36, 0.48)) + errors_m])


def predict(path, method="predict"):
    return estimate_rests(method, [path], CLEARANCE_M)[0]


def errors_m(data, kind, after_s):
    folder = data / "sway"
    truths_m = np.loadtxt(folder / f"{kind}-truth.csv", delimiter=",", skiprows=1, usecols=(1, 2)) / 1000
    paths = [read_path(file, after_s) for file in sorted((folder / kind).glob("*.csv"))]
    ours, theirs = (estimate_rests(method, paths, CLEARANCE_M) for method in ("predict", "midpoint"))
    misses_m = (np.hypot(*([one.rest_m[:2] for one in each] - truths_m).T) for each in (ours, theirs))
    return *misses_m, np.array([one.radius95_m for one in ours])


@pytest.mark.parametrize("after_s", [1, 1.5, 2, 3, 5, 7, 10])
def test_it_beats_the_midpoint_rule_on_modelled_swings_with_an_honest_radius(data, after_s):
    ours_m, theirs_m, radii_m = errors_m(data, "modelled", after_s)
    ours, theirs = (accuracy(each, CLEARANCE_M).mean() for each in (ours_m, theirs_m))
    assert ours > theirs
    assert 0.9 <= np.mean(ours_m <= radii_m) <= 0.98
    if after_s == 1.5:
        assert ours >= 0.85
        assert theirs == pytest.approx(0.586, abs=0.001)


def test_it_halves_the_midpoint_rules_error_on_real_pendulums(data):
    ours_m, theirs_m, radii_m = errors_m(data, "measured", 1.5)
    assert theirs_m.mean() == pytest.approx(0.0088, abs=0.0001)
    assert ours_m.mean() <= theirs_m.mean() / 2
    assert np.mean(ours_m <= radii_m) >= 0.9


def test_the_midpoint_rule_takes_the_latest_turns_and_passes_over_ripples():
    assert extremes(np.array([0, 50, -40, 30, 28, 29, -20, 0]) / 1000) == (-0.02, 0.03)
    assert extremes(np.array([0, 20, 50, 40]) / 1000) == (0, 0.05)


@pytest.mark.parametrize("rate_hz", [10, 30, 240])
def test_any_frame_rate_and_a_few_wrong_depths_will_do(rate_hz):
    path = swing(np.arange(0, 2, 1 / rate_hz))
    path[4 :: rate_hz // 2 + 3, 3] += 0.15
    assert predict(path).rest_m == pytest.approx(REST_M, abs=0.005)


def test_the_radius_shrinks_and_the_time_to_go_comes_true():
    path = swing(np.arange(300) / 30)
    early, later, last = (predict(path[:count]) for count in (18, 75, 300))
    assert early.radius95_m > 2 * later.radius95_m
    fits_s = np.log(0.09 / CLEARANCE_M) / (0.08 * 2 * np.pi * 1.2)
    assert predict(path[:50]).ready_at_s == pytest.approx(fits_s, abs=0.7)
    assert last.ready_at_s <= last.time_s


def test_the_forecast_follows_the_swing():
    path = swing(np.arange(90) / 30)
    ahead_m, radii_m = predict(path[:60]).at(path[60:84, 0])
    misses_m = np.linalg.norm(ahead_m - path[60:84, 1:], axis=1)
    assert (misses_m < radii_m + 0.002).all()
    assert radii_m.max() < CLEARANCE_M


def test_a_knock_that_moves_the_rest_point_is_followed():
    moved_m = REST_M + (0.015, -0.025, 0)
    again = swing(np.arange(75) / 30, moved_m) + (6, 0, 0, 0)
    estimate = predict(np.concatenate([swing(np.arange(180) / 30), again]))
    assert estimate.rest_m == pytest.approx(moved_m, abs=0.005)
    assert estimate.ready_at_s > estimate.time_s


def test_a_fruit_that_never_moves_rests_where_it_is():
    estimate = predict(swing(np.arange(30) / 30, size_m=0, noise_m=0))
    assert estimate.rest_m == pytest.approx(REST_M, abs=0.0005)
    assert estimate.ready_at_s <= estimate.time_s


def test_a_batch_gives_what_each_track_gives_alone():
    paths = [swing(np.arange(count) / 30, hz=hz) for count, hz in ((14, 1), (200, 2), (45, 0.8))]
    for path, estimate in zip(paths, estimate_rests("predict", paths, CLEARANCE_M), strict=True):
        assert estimate.rest_m == pytest.approx(predict(path).rest_m, abs=1e-5)


def write(path, rows, separator=",", decimal=".", encoding="utf-8", above=""):
    cells = [
        ["t_s", "x_mm", "y_mm", "z_mm"],
        *([f"{v:.4f}" for v in row * (1, 1e3, 1e3, 1e3)] for row in rows),
    ]
    text = "\r\n".join(separator.join(row) for row in cells).replace(".", decimal).replace("nan", "")
    path.write_text(above + text, encoding)
    return path


def test_the_command_uses_only_rows_up_to_after_however_the_file_was_saved(pickdesk, tmp_path):
    path = swing(np.arange(120) / 30)
    spoilt = path.copy()
    spoilt[46:, 1:] += 0.3
    blanks = np.insert(path, 10, [(0.31, np.nan, np.nan, np.nan), (0.32, 0, 0, 0)], axis=0)
    files = [
        write(tmp_path / "short.csv", path[:46]),
        write(tmp_path / "spoilt.csv", spoilt),
        write(tmp_path / "柑橘.csv", path[::-1], ";", ",", "utf-8-sig", "Trial 3\r\n\r\n"),
        write(tmp_path / "clock.csv", blanks + (1000, 0, 0, 0), "\t", encoding="utf-16"),
    ]
    first, *others = pickdesk("rest", *files, "--after", 1.5, "--json").records
    assert first["rest_mm"] == pytest.approx(1000 * REST_M, abs=4)
    assert [(one["rest_mm"], one["radius95_mm"]) for one in others] == [
        (first["rest_mm"], first["radius95_mm"])
    ] * 3
    theirs = pickdesk("rest", files[1], "--after", 1.5, "--method", "midpoint", "--json").records[0]
    assert theirs["rest_mm"] == pytest.approx(1000 * predict(path[:46], "midpoint").rest_m, abs=0.01)


def test_the_command_refuses_a_short_track_by_name_and_goes_on(pickdesk, tmp_path):
    path = swing(np.arange(60) / 30)
    short, whole = write(tmp_path / "short.csv", path[:4]), write(tmp_path / "whole.csv", path)
    alone, both = (
        pickdesk("rest", short, "--after", 1),
        pickdesk("rest", short, whole, "--after", 1, "--json"),
    )
    assert (alone.code, alone.out) == (2, "")
    assert "short.csv: the track is too short" in alone.err
    assert (both.code, both.err, len(both.records)) == (0, alone.err, 1)
    assert pickdesk("rest", whole, "--after", 0.1).code == 2
    joined = write(tmp_path / "joined.csv", np.concatenate([path, path + (0, 0.2, 0, 0)]))
    assert "two places" in pickdesk("rest", joined, "--after", 1).err
