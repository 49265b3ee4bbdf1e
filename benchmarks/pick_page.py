"""Each action on the Pick and Rig settings pages, from the click until its result is on screen."""

import tempfile
import time
from functools import partial
from pathlib import Path

import cv2

from app.models.images import write_image
from benchmarks.common import report
from tests.views.console import Console


def time_action(console, name, act, done=lambda: True):
    start_s = time.perf_counter()
    act()
    console.wait(done)
    console.window.repaint()
    report(name, 1000 * (time.perf_counter() - start_s), "ms")


def main() -> None:
    console = Console()
    timed, session = partial(time_action, console), console.session

    def anew(name, act):
        shown = page.viewer.scene
        timed(
            name,
            act,
            lambda: (
                page.viewer.scene and page.viewer.scene.observation.frame.name != shown.observation.frame.name
            ),
        )

    timed("open the Pick page", lambda: console.open("pick"))
    page = console.window.pages["pick"]
    tree = console.wait(lambda: page.viewer.scene).observation.frame.bgr
    timed(
        "Stop, until the window says so",
        lambda: console.click(console.top_bar.stop),
        console.window.latch.isVisible,
    )
    timed("Reset", lambda: console.click(console.top_bar.reset), console.window.latch.isHidden)
    timed("show depth", lambda: console.click(page.viewer.mode.buttons["depth"]))
    console.click(page.viewer.mode.buttons["colour"])
    citrus = session.rig
    timed(
        "change the crop",
        lambda: console.select(page.setup.crop, "Apple"),
        lambda: session.rig not in (None, citrus) and page.viewer.scene,
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_image(folder / "720p.jpg", tree)
        write_image(folder / "20 megapixels.jpg", cv2.resize(tree, (6000, 3375)))
        (folder / "many").mkdir()
        for number in range(10_000):
            (folder / "many" / f"{number}.jpg").hardlink_to(folder / "720p.jpg")
        for file in ("720p.jpg", "20 megapixels.jpg"):
            anew(f"open a photo of {file[:-4]}", lambda: page.sources.open([folder / file]))  # noqa: B023
        anew("open a folder of 10,000 photos", lambda: page.sources.open([folder / "many"]))
        anew("next photo", lambda: console.click(page.playback.forward))
    timed("open Rig settings", lambda: console.open("rig"))
    rig_page, apple = console.window.pages["rig"], session.rig
    rig_page.draft["cell.margin_m"] = 0.012
    timed(
        "apply rig settings", lambda: console.click(rig_page.apply), lambda: session.rig not in (None, apple)
    )
    timed("change the theme", lambda: console.click(console.top_bar.theme))
    console.close()
