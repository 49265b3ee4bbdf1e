"""The training pipeline's speed for `fast`, and the Train page's actions."""

import time
from dataclasses import replace

import cv2

from app.models.labels.formats.registry import read_dataset
from app.models.learning.data.batches import Batches
from app.models.learning.data.photos import Photos
from app.models.learning.loop import Budget, Trainer
from app.models.learning.recipes.catalogue import RECIPES
from app.models.learning.weights import load_net
from benchmarks.common import DATA, command, median_ms, report
from tests.views.console import NO_PICTURES, Console

ORCHARD = DATA / "orchard"


def main() -> None:
    time_page()
    report("pickdesk eval, 232 photos, whole command", command("eval", ORCHARD)[0], "s")
    cv2.setNumThreads(1)
    dataset = read_dataset(ORCHARD)
    photos = Photos(dataset.classes, dataset.images[::4])
    batches = Batches(photos, replace(RECIPES["fast"].style, sides_px=(256,)), 0)
    crops, steps = len(batches(0).images), iter(range(1, 100))
    making_ms = median_ms(lambda: batches(next(steps)), 20, 20)
    report("Making 256 px crops, on one thread", 1000 * crops / making_ms, "crops/s", "80")
    ends_s = [step.seconds for step in Trainer(load_net("fruit"), batches, 2e-3).run(Budget(steps=25))]
    report("Making them and learning from them", 20 * crops / (ends_s[-1] - ends_s[4]), "crops/s", "80")


def time_page() -> None:
    def timed(name, act, done):
        start_s = time.perf_counter()
        act()
        console.wait(done)
        report(f"Train page: {name}", time.perf_counter() - start_s, "s")

    console = Console(NO_PICTURES)
    timed(
        "open and list the models",
        lambda: console.open("train"),
        lambda: console.window.pages["train"].models.table.rows,
    )
    page = console.window.pages["train"]
    console.answer_file(ORCHARD)
    console.click(page.form.browse)
    page.tabs.setCurrentWidget(page.report.parentWidget())
    console.select(page.report.model, "fruit")
    timed("score 232 photos", lambda: console.click(page.report.score), lambda: page.report.reports)
    timed(
        "from Train to the first step",
        lambda: console.click(page.train),
        lambda: page.curves.step.text().isdigit(),
    )
    timed("cancel", lambda: console.click(page.progress.cancel), lambda: not page.training.running)
    console.close()
