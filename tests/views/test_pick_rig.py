"""The Pick page on the simulated rig, through the real detector."""

import numpy as np
import pytest

from app.models.history.records import Filter, newest
from app.models.perception.settings import PAPER
from app.models.picking.types import Outcome, Phase
from app.rig.settings import RigSettings, SimulatorSettings
from app.views.pick.overlay import track_at

CALM = RigSettings(simulator=SimulatorSettings(sway=False))


def live_page(console):
    page = console.open("pick")
    console.wait(lambda: page.viewer.scene and page.viewer.scene.target and page.viewer.scene.target.rest)
    return page


def outcomes(console):
    return [record.outcome for record in newest(console.workspace, Filter(), 20)]


def test_a_click_on_pick_puts_a_fruit_in_the_basket_and_in_the_history(console):
    page = live_page(console)
    world = console.session.rig.world
    assert console.top_bar.mode.text() == "Simulated rig"
    assert world.basket_count == 0

    console.pick(page, until=lambda: world.basket_count == 1)

    console.wait(lambda: page.controls.basket.text() == "Basket 1 / 60")
    history = console.open("history")
    dossier = console.wait(lambda: history.detail.dossier)
    assert (dossier.record.outcome, dossier.record.model) == (Outcome.PICKED, "fruit")
    assert dossier.snapshot.shape == (720, 1280, 3)
    assert {"approach", "grip", "cut", "retreat", "drop"} <= set(history.detail.timings.timings_s)
    x1, y1, x2, y2 = dossier.details["box"]
    x, y = dossier.details["rest_px"]
    assert x1 < x < x2 and y1 < y < y2

    session = console.session
    console.wait(lambda: not session.why_busy)
    session.rebuild_rig()
    console.wait(lambda: session.rig and session.rig.world is not world)
    assert session.status.basket_count == 1


def test_stop_in_mid_pick_latches_and_reset_moves_nothing(open_console):
    console = open_console(CALM)
    page, session = live_page(console), console.session
    arm = session.rig.arm
    console.pick(page, until=lambda: session.status.phase is Phase.APPROACH)

    console.click(console.top_bar.stop)

    console.wait(lambda: not arm.state().moving and console.window.latch.isVisible())
    stopped_rad = arm.state().joints_rad
    for button in (page.controls.pick, page.controls.auto, page.controls.home):
        assert not button.isEnabled() and "Reset" in button.toolTip()
    console.click(console.top_bar.reset)
    console.wait(lambda: page.controls.home.isEnabled() and Outcome.STOPPED in outcomes(console))
    assert not console.window.latch.isVisible()
    assert np.array_equal(arm.state().joints_rad, stopped_rad)
    console.click(page.controls.home)
    console.wait(lambda: np.allclose(arm.state().joints_rad, session.rig.cell.home_rad, atol=0.01))


def test_auto_in_a_dry_run_takes_nothing_even_after_the_rig_is_rebuilt(open_console):
    console = open_console(CALM)
    page = console.open("pick")
    console.click(page.controls.dry_run)
    first = console.wait(lambda: console.session.rig)
    console.session.rebuild_rig()
    rig = console.wait(lambda: console.session.rig is not first and console.session.rig)
    hanging = rig.world.pickable_left

    console.pick(page, until=lambda: Outcome.DRY_RUN in outcomes(console), auto=True)
    if page.controls.auto.text() == "End Auto":
        console.click(page.controls.auto)
    console.wait(lambda: not console.session.picking.working and page.controls.auto.text() == "Auto")

    assert (rig.world.pickable_left, rig.world.basket_count) == (hanging, 0)


def test_choosing_shaking_and_losing_the_camera(open_console):
    console = open_console(CALM)
    page = live_page(console)
    viewer, rig = page.viewer, console.session.rig
    scene = viewer.scene
    other = max(
        (t for t in scene.observation.tracks if t.rest and t is not scene.target), key=lambda t: t.count
    )
    centre = other.trail_px[-1]
    console.click(viewer.large, viewer.large.to_screen(centre).toPoint())
    wanted = track_at(scene.observation, centre).id
    console.wait(lambda: page.target.name.text() == f"Fruit #{wanted}")
    assert 45 <= int(page.target.stats["size"].text()) <= 95

    console.click(page.setup.shake)
    console.wait(lambda: np.ptp(np.append(page.path.path.getData()[0], 0)) > 5)
    assert page.path.indicator.getData()[0].max() == pytest.approx(15.85)

    rig.camera.plugged = False
    console.wait(lambda: viewer.stale and not page.controls.pick.isEnabled())
    assert "unplugged" in page.problem.text()
    assert console.top_bar.devices["camera"].text() == "Camera lost"
    rig.camera.plugged = True
    console.wait(lambda: page.controls.pick.isEnabled() and not page.problem.isVisible())


def test_a_recording_replays_with_the_same_tracks_and_cannot_guide_the_arm(open_console):
    console = open_console(CALM)
    page, live = live_page(console), console.session.live
    seen, put = {}, live.observations.put

    def noting(observation):
        if observation is not None:
            seen[observation.frame.time_s] = observation
        put(observation)

    live.observations.put = noting
    console.click(page.sources.record)
    folder = console.wait(lambda: next((console.workspace.folder / "recordings").iterdir(), None))
    index = folder / "recording.jsonl"
    console.wait(lambda: index.exists() and len(index.read_text().splitlines()) >= 6)
    console.click(page.sources.record)
    console.wait(lambda: "Recorded to" in page.banner.text())

    console.answer_file(folder)
    console.menu(page.sources.menu, "A recording")
    console.wait(lambda: not page.sources.is_rig)
    feed = page.sources.feed
    console.wait(lambda: feed.position.value == len(feed.clip) - 1, page.problem.text)

    def facts(observation):
        return [(t.id, t.count, t.latest.detection.box, t.path_m.tolist()) for t in observation.tracks]

    replayed = feed.observations.value
    assert facts(replayed) and facts(replayed) == facts(seen[replayed.frame.time_s])
    console.wait(lambda: "own camera" in page.controls.pick.toolTip())
    assert not page.controls.pick.isEnabled() and not page.controls.auto.isEnabled()


def test_the_published_method_is_one_choice_and_follows_three_fruit(open_console):
    console = open_console(CALM)
    page = live_page(console)
    assert len(page.viewer.scene.observation.tracks) > 3
    page.tabs.setCurrentIndex(1)

    console.select(page.method.preset, "Published method")

    assert (console.session.method.perception, console.session.method.policy) == (PAPER, "midpoint")
    console.wait(
        lambda: page.viewer.scene and len(page.viewer.scene.observation.tracks) == 3, page.problem.text
    )
    console.type(page.method.near, "0.9")
    assert "near limit" in page.banner.text()
    assert page.method.near.value() == 0.3
    console.select(page.method.tracker, "Sway")
    assert page.method.preset.currentIndex() == -1


def test_daylily_shows_skeletons_maturity_and_where_its_model_learned(open_console):
    console = open_console(CALM.with_crop(CALM.crops["daylily"]))
    page = console.open("pick")

    scene = console.wait(lambda: (s := page.viewer.scene) and "Mature" in s.maturity.values() and s)

    assert all(len(track.latest.detection.joints) == 4 for track in scene.observation.tracks)
    assert "rendered buds" in page.model_note.text()
    console.select(page.setup.crop, "Apple")
    assert not page.model_note.isVisible()
