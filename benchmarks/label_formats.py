"""Importing 100,000 buds into the store and exporting them, in each format, with copies of their images."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from app.models.images import write_image
from app.models.labels.export import export_dataset, losses
from app.models.labels.formats.registry import read_dataset
from app.models.labels.types import Dataset, Joint, Label, LabelClass, LabelledImage, numbered_joints
from app.models.progress import unwatched
from app.models.store.label_files import import_dataset
from app.models.store.labels import LabelStore
from app.models.store.workspace import Workspace
from benchmarks.common import report

LONG = True
OBJECTS, IMAGES = 100_000, 5000
FORMATS = os.environ.get("PICKDESK_FORMATS", "coco yolo voc labelme cvat mot").split()


@contextmanager
def timed(name: str) -> Iterator[None]:
    start_s, processor_s = time.perf_counter(), time.process_time()
    yield
    report(
        f"{name} ({time.process_time() - processor_s:.1f} s of processor)",
        time.perf_counter() - start_s,
        "s",
        "< 10",
    )


def buds(folder: Path) -> Dataset:
    rng = np.random.default_rng(0)
    write_image(
        first := folder / "first.jpg", rng.integers(0, 255, (6, 8, 3), np.uint8).repeat(80, 0).repeat(80, 1)
    )
    images = []
    for number, places in enumerate(
        rng.uniform(20, 460, (IMAGES, OBJECTS // IMAGES, 4, 2)).round(2).tolist()
    ):
        (path := folder / f"{number}.jpg").hardlink_to(first)
        labels = tuple(
            Label(
                0,
                (bud[0][0] - 10, bud[0][1] - 10, bud[0][0] + 15, bud[0][1] + 15),
                tuple(Joint(*at) for at in bud),
            )
            for bud in places
        )
        images.append(LabelledImage(path, 640, 480, labels))
    return Dataset((LabelClass("bud", numbered_joints(4)),), tuple(images))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        store, out = LabelStore(Workspace(Path(scratch, "workspace"))), Path(scratch, "export")
        source = store.create("buds")
        import_dataset(store, source, buds(Path(scratch, "photos")), unwatched, names={})
        for name in FORMATS:
            with timed(f"Export {OBJECTS:,} buds on {IMAGES:,} images, {name}"):
                dataset = store.dataset(source.id)
                losses(dataset, name)
                export_dataset(dataset, out, name)
            del dataset
            with timed(f"Import them, {name}"):
                import_dataset(store, copy := store.create(name), read_dataset(out), unwatched, names={})
            assert store.counts(copy.id).objects == OBJECTS
            shutil.rmtree(out)
