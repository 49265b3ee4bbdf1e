"""The History page, and the store under it."""

import csv
import time
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.models.frames import Frame
from app.models.history.records import FAILURES, Filter, details_of, newest, oldest_first
from app.models.history.summary import summarise
from app.models.perception.types import Detection, Sighting, Track
from app.models.picking.types import Outcome, Phase, PickResult
from app.models.store.attempts import AttemptContext, Attempts
from app.models.store.labels import LabelStore
from app.models.store.workspace import Workspace
from app.views.kit.fields import Number
from tests.views.attempts import fill
from tests.views.console import NO_PICTURES

NOISE = np.random.default_rng(0).integers(0, 255, (600, 800, 3), np.uint8)
SIMULATED, REAL = AttemptContext(True, "fruit"), AttemptContext(False, "fruit")


def result(outcome=Outcome.PICKED, reason="", *, seen=False):
    sighting = Sighting(Detection("citrus", 0.9, (10, 20, 60, 70)), 0)
    track = Track(1, 9, sighting, np.zeros((1, 2)), np.zeros(1), np.zeros((1, 3)))
    timings_s = {Phase.OBSERVE: 2.0, Phase.APPROACH: 4.0}
    paths = np.zeros(1), np.zeros((1, 6)), np.zeros((1, 3))
    view = (track, Frame(NOISE, 0)) if seen else (None, None)
    return PickResult(outcome, reason, "citrus", "predict", 0, timings_s, *paths, *view, None)


@pytest.fixture
def console(open_console):
    return open_console(NO_PICTURES)


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("year"))
    fill(workspace, 1500, 1.8e9, 1700)
    for attempt_id in range(1, 1500, 97):
        Attempts(workspace).correct(attempt_id, list(Outcome)[attempt_id % len(Outcome)])
    yield workspace
    workspace.close()


@given(
    st.floats(0, 3e6), st.floats(0, 3e6), st.sampled_from([None, "apple"]), st.sampled_from([None, "still"])
)
def test_the_hourly_sums_agree_with_the_attempts_themselves(year, ago_s, span_s, crop, policy):
    wanted = Filter(1.8e9 - ago_s, 1.8e9 - ago_s + span_s, crop, policy)
    records, summary = list(oldest_first(year, wanted)), summarise(year, wanted)
    tried = [each for each in records if each.outcome is not Outcome.DRY_RUN]
    assert summary.listed == len(records)
    assert summary.total.picked == sum(each.outcome.in_basket for each in records)
    assert summary.total.duration_s == pytest.approx(sum(each.duration_s for each in tried))
    assert sum(step.attempts for step in summary.over_time.values()) == len(tried)
    failed = len(list(oldest_first(year, replace(wanted, outcomes=FAILURES))))
    assert sum(cause.number for cause in summary.causes) == failed


def test_the_oldest_snapshots_go_past_the_budget_and_their_attempts_stay(console):
    store = Attempts(console.workspace)
    ids = [store.add(result(seen=True), SIMULATED) for _ in range(5)]
    page = console.open("history")

    def lower(dialog):
        console.type(dialog.findChild(Number), 1)
        console.click(console.button("Keep to this", dialog))

    console.on_dialog(lower)
    console.click(page.budget)
    console.wait(lambda: store.snapshot_use()[0] <= 1)
    ids.append(store.add(result(seen=True), SIMULATED))

    kept = [details_of(console.workspace, each)[1] is not None for each in ids]
    assert kept == sorted(kept) and kept[-1] and not kept[0]
    assert 0 < sum(file.stat().st_size for file in store.snapshot_folder.iterdir()) <= 1e6
    assert store.count() == 6


def test_an_empty_history_leads_to_pick_and_a_long_one_is_paged_and_filtered(console):
    page = console.open("history")
    console.click(console.wait(lambda: page.empty.isVisible() and console.button("Go to Pick")))
    assert console.window.current == "pick"
    fill(console.workspace, 250, time.time(), 3600)
    console.open("history")
    console.wait(lambda: page.place.text() == "1 to 100 of 250")

    for place in ("101 to 200 of 250", "201 to 250 of 250"):
        console.click(page.older)
        console.wait(lambda: page.place.text() == place)  # noqa: B023
    assert [each.id for each in page.table.rows] == list(range(50, 0, -1))
    assert not page.older.isEnabled()
    success = page.stats["success"].text()
    console.select(page.filters.outcome, "Failed")
    console.wait(lambda: page.place.text().startswith("1 to"))
    assert all(each.outcome in FAILURES for each in page.table.rows)
    assert page.stats["success"].text() == success

    console.click(page.view.buttons["trends"])
    assert sum(figures.attempts for _, figures in page.trends.policies.rows) == 250
    assert page.trends.causes.rows[0].text == "The gripper closed on nothing."
    console.select(page.filters.period, "Last 12 hours")
    console.wait(lambda: page.stats["attempts"].text() in ("12", "13"))


def test_a_correction_changes_the_figures_and_a_failed_frame_goes_to_label(console):
    store = Attempts(console.workspace)
    store.add(result(), SIMULATED)
    store.add(result(), REAL)
    store.add(result(seen=True), REAL)
    page = console.open("history")
    console.wait(lambda: page.detail.dossier)
    assert (page.stats["attempts"].text(), page.filters.rig.currentText()) == ("2", "Real")

    console.select(page.detail.outcome, "Missed")

    console.wait(lambda: page.detail.reason.text() == "Corrected from: Picked.")
    assert page.stats["success"].text() == "50.0"
    console.select(page.detail.outcome, "Picked")
    console.wait(lambda: newest(console.workspace, Filter(), 1)[0].corrected_from is None)
    console.click(page.detail.to_label)
    assert console.window.current == "label"
    labels = LabelStore(console.workspace)
    console.wait(lambda: [labels.counts(each.id).images for each in labels.collections()] == [1])


def test_exports_keep_chinese_and_never_run_a_users_text(console, tmp_path):
    store = Attempts(console.workspace)
    store.add(result(), AttemptContext(True, "=cmd|' /C calc'!A0", lamp_preset="夜间, 红光"))
    store.add(result(Outcome.MISSED, "<script>alert(1)</script>"), SIMULATED)
    page = console.open("history")
    console.wait(lambda: page.listing)

    for entry, name in (("These attempts", "记录.csv"), ("A shift report", "shift.html")):
        console.answer_file(tmp_path / name)
        console.menu(page.export, entry)
        console.wait(lambda: name in page.banner.text())  # noqa: B023

    assert (tmp_path / "记录.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    first, second = csv.DictReader((tmp_path / "记录.csv").read_text("utf-8-sig").splitlines())
    assert (first["Model"][:2], first["Lamp preset"], first["Approach, s"]) == ("'=", "夜间, 红光", "4.0")
    assert (second["Outcome"], second["Rig"]) == ("Missed", "Simulated")
    report = (tmp_path / "shift.html").read_text("utf-8")
    assert "<script" not in report and "&lt;script&gt;" in report
    assert "<dd>50.0</dd>" in report and "All simulated" in report
