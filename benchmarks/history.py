"""The History page, on 1,000 attempts and on 1,000,000."""

import os
import tempfile
import time
from pathlib import Path

from benchmarks.common import report
from tests.views.attempts import fill
from tests.views.console import NO_PICTURES, Console

GAP_S = 10
"""Picking day and night, with crop, policy and outcome mixed in every hour."""


def main() -> None:
    for count in (1_000_000, 1_000):  # The large one first, so that it pays for the imports.
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PICKDESK_WORKSPACE"] = folder
            console = Console(NO_PICTURES)
            fill(console.workspace, count, time.time(), GAP_S)
            _time_page(console, count, Path(folder))
            console.close()


def _time_page(console: Console, count: int, folder: Path) -> None:
    def timed(name, act, done, target=""):
        start_s = time.perf_counter()
        act()
        console.wait(done)
        console.window.repaint()
        report(f"{count:,} attempts: {name}", time.perf_counter() - start_s, "s", target)

    def relisted(name, act):
        before = page.listing
        timed(name, act, lambda: page.listing is not before)

    timed(
        "open the page", lambda: console.open("history"), lambda: console.window.pages["history"].listing, "1"
    )
    page = console.window.pages["history"]
    relisted("older attempts", lambda: console.click(page.older))
    relisted("filter by a rare outcome", lambda: console.select(page.filters.outcome, "Stopped"))
    relisted("filter that matches none", lambda: console.select(page.filters.outcome, "Dry run"))
    relisted("clear the filter", lambda: console.select(page.filters.outcome, "Any outcome"))
    console.wait(lambda: page.detail.dossier)
    relisted("correct an outcome", lambda: console.select(page.detail.outcome, "Dry run"))
    timed("show the trends", lambda: console.click(page.view.buttons["trends"]), lambda: True)
    for entry, name in (("A shift report", "report.html"), ("These attempts", "week.csv")):
        console.answer_file(folder / name)
        timed(f"export {name}", lambda: console.menu(page.export, entry), (folder / name).exists)  # noqa: B023
        console.select(page.filters.period, "Last 7 days")
