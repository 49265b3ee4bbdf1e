"""The Label page: opening 100,000 images, the next large photo, and dragging in a crowd."""

import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from app.models.images import find_images, read_image, write_image
from app.models.labels.edits import BUD_SHARES, box_around, joints_along
from app.models.labels.types import Label
from benchmarks.common import DATA, report

IMAGES, OBJECTS, PHOTOS = 100_000, 500, 10
SIZE = (4000, 3000)
LINKS_A_FILE = 20_000


def until(console, condition) -> None:
    while not condition():
        console.run_for(0.001)


def first_image_s(annotator, folder: Path, photo: bytes) -> tuple[float, float]:
    folder.mkdir()
    for number in range(IMAGES):
        path = folder / f"IMG_{number}.jpg"
        if number % LINKS_A_FILE:
            path.hardlink_to(folder / f"IMG_{number - number % LINKS_A_FILE}.jpg")
        else:
            path.write_bytes(photo)
    console, page = annotator.console, annotator.page
    console.answer_file(folder)
    console.menu(page.toolbar.add, "Open a folder")
    start_s = time.perf_counter()
    until(console, lambda: annotator.editor.ready)
    annotator.stage.repaint()
    first_s = time.perf_counter() - start_s
    until(console, lambda: len(page.browser.strip.ids) == IMAGES)
    return first_s, time.perf_counter() - start_s


def next_ms(annotator, look_s: float) -> float:
    """From the key to the painted picture, after looking at each photo for `look_s`."""
    from PySide6.QtTest import QTest

    times_ms = []
    for _ in range(PHOTOS):
        annotator.console.run_for(look_s)
        before, start_s = annotator.editor.entry.id, time.perf_counter()
        QTest.keyClick(annotator.stage, "d")
        until(annotator.console, lambda: annotator.editor.ready)
        annotator.console.app.processEvents()
        times_ms.append(1000 * (time.perf_counter() - start_s))
        assert annotator.editor.entry.id == before + 1
    return statistics.median(times_ms)


def frames_a_second(annotator, start, button) -> tuple[float, float]:
    """By the clock, and by this thread's processor time."""
    annotator.press(start, button)
    began = time.perf_counter(), time.thread_time()
    for step in range(1, 121):
        annotator.hover((start[0] + 60 + 40 * (step % 2), start[1] + step % 7), button)
        annotator.console.app.processEvents()
    rates = 120 / (time.perf_counter() - began[0]), 120 / (time.thread_time() - began[1])
    annotator.release(start, button)
    return rates


def crowd(annotator) -> None:
    rng = np.random.default_rng(0)
    starts = rng.uniform((200, 400), (3800, 2900), (OBJECTS, 2))
    skeletons = [
        joints_along([at, at + rng.uniform((-120, -300), (120, -150))], BUD_SHARES, SIZE) for at in starts
    ]
    editor = annotator.editor
    labels = tuple(Label(0, box_around(joints, SIZE), joints) for joints in skeletons)
    editor.desk.apply(
        [replace(editor.entry, labels=labels)], replace(editor.collection, classes=(editor.kind,))
    )
    annotator.console.run_for(1.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PICKDESK_WORKSPACE"] = f"{scratch}/workspace"
        from tests.views.console import NO_PICTURES, Console
        from tests.views.labelling import LEFT, RIGHT, Annotator

        tiles = [cv2.resize(read_image(path), (500, 375)) for path in find_images(DATA / "pear")[:64]]
        write_image(
            large := Path(scratch, "large.jpg"), np.vstack([np.hstack(tiles[i::8]) for i in range(8)])
        )
        annotator = Annotator(console := Console(NO_PICTURES))
        try:
            first_s, all_s = first_image_s(annotator, Path(scratch, "photos"), large.read_bytes())
            report(f"First of {IMAGES:,} images in view", first_s, "s", "< 1")
            report("All of them listed", all_s, "s")
            console.window.activateWindow()
            name = f"Next 12-megapixel photo ({large.stat().st_size / 1e6:.1f} MB)"
            report(f"{name}, after 0.5 s on each", next_ms(annotator, 0.5), "ms", "< 50")
            report(f"{name}, with no pause", next_ms(annotator, 0), "ms")
            crowd(annotator)
            for what, button in (("Dragging a joint", LEFT), ("Panning", RIGHT)):
                by_clock, by_processor = frames_a_second(annotator, annotator.labels[0].joints[3][:2], button)
                report(f"{what} among {OBJECTS} buds", by_clock, "frames/s", ">= 60")
                report(f"{what} among {OBJECTS} buds, by processor time", by_processor, "frames/s")
        finally:
            console.close()
