"""The Light and Calibrate pages' actions on the simulated rig, which runs in real time."""

from functools import partial

from benchmarks.pick_page import time_action
from tests.views.console import Console


def main() -> None:
    console = Console()
    timed, session = partial(time_action, console), console.session

    def click(button):
        console.wait(button.isEnabled)
        return lambda: console.click(button)

    console.wait(lambda: session.rig)
    timed("open the Calibrate page", lambda: console.open("calibrate"))
    page = console.window.pages["calibrate"]
    timed("collect 20 samples, then solve", click(page.collect.automatic), page.result.save.isVisible)
    timed("save and use", click(page.result.save), lambda: page.step is page.touch and not page.job.running)

    timed("open the Light page", lambda: console.open("light"))
    page = console.window.pages["light"]
    timed("switch to night", click(page.night), lambda: session.rig and session.rig.night)
    timed("find the colour", click(page.start), lambda: page.outcome)
    timed("compare with white", click(page.compare), page.comparison.isVisible)
    console.close()
