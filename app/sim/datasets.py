"""Writes labelled data sets from the simulator."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.images import write_image
from app.models.labels.formats import coco
from app.models.labels.types import Dataset, LabelClass, LabelledImage
from app.models.parallel import map_ahead
from app.models.perception.runtime import usable_cores
from app.models.picking.cell import simulated_cell
from app.models.text import tr
from app.sim.arm import SimArm
from app.sim.camera import SimCamera
from app.sim.clock import SimClock
from app.sim.plants.species import label_of
from app.sim.stills import Still, still
from app.sim.world import World

MAX_IMAGES = 100_000


def render_dataset(
    crop: Crop,
    count: int,
    seed: int,
    folder: Path,
    *,
    clip_frames: int = 1,
    backgrounds: Sequence[Path] = (),
    night_share: float | None = None,
    on_progress: Callable[[float], None] = lambda share: None,
) -> Dataset:
    """Unrelated stills or, with `clip_frames` over 1, clips of shaken plants with track ids."""
    classes = (LabelClass(label_of(crop), crop.joints),)
    if not 1 <= count <= MAX_IMAGES:
        raise InputError(tr("The count must be from 1 to {limit}.", limit=MAX_IMAGES))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(tr("{folder} is already in use. Choose a new or empty folder.", folder=folder))
    (folder / "images").mkdir(parents=True)
    is_video = clip_frames > 1
    pictures = (
        _clips(crop, seed, clip_frames) if is_video else _stills(crop, seed, count, backgrounds, night_share)
    )
    images = []
    for index, picture in enumerate(islice(pictures, count)):
        path = folder / "images" / f"{classes[0].name}_{seed}_{index:05}.jpg"
        write_image(path, picture.bgr, 92 if is_video else 60 + index * 11 % 36)
        clip, frame = divmod(index, clip_frames)
        height, width = picture.bgr.shape[:2]
        group, place = (f"{classes[0].name}_{seed}_{clip}", frame) if is_video else (None, None)
        tags = ("simulated", *picture.tags)
        images.append(LabelledImage(path, width, height, picture.labels, tags, group=group, frame=place))
        on_progress((index + 1) / count)
    dataset = Dataset(classes, tuple(images))
    coco.write(dataset, folder)
    return dataset


def _stills(
    crop: Crop, seed: int, count: int, backgrounds: Sequence[Path], night_share: float | None
) -> Iterator[Still]:
    def draw(index: int) -> Still:
        return still(crop, np.random.default_rng([seed, index, 1]), backgrounds, night_share)

    for _, picture in map_ahead(draw, range(count), usable_cores()):
        if isinstance(picture, InputError):
            raise picture
        yield picture


def _clips(crop: Crop, seed: int, frames: int) -> Iterator[Still]:
    clock, cell = SimClock(), simulated_cell()
    world = World(crop, seed, clock, cell, SimArm(clock, cell.home_rad))
    camera = SimCamera(world, cell.mount_T_camera)
    while True:
        world.shake()
        clock.sleep(0.1)
        for _ in range(frames):
            frame = camera.read(1.0)
            assert frame is not None
            yield Still(frame.bgr, camera.labels(frame), ())
        world.regrow()
