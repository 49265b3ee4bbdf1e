"""`pickdesk render`: a labelled data set from the simulator."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from app.cli.output import JsonFlag, emit, progress
from app.models.crops import shipped_crop
from app.models.errors import InputError
from app.models.images import find_images
from app.models.text import tr
from app.sim.datasets import render_dataset


def render(
    *,
    out: Path,
    crop: str = "citrus",
    count: int = 100,
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
    clip_frames: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
    backgrounds: Path | None = None,
    night: Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=1))] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a labelled data set from the simulator, in COCO format.

    Args:
        out: A new or empty folder.
        crop: citrus, apple or daylily.
        count: How many images to write.
        seed: The same seed gives the same images.
        clip_frames: Over 1, write clips of this many frames of shaken plants, with track ids.
        backgrounds: A folder of photos without fruit, to put behind some of the plants.
        night: The share of the stills that are taken under the lamp. By default 0.18, or 0 for daylily.
    """
    photos = find_images(backgrounds) if backgrounds else []
    if backgrounds and not photos:
        raise InputError(tr("There are no images in {folder}.", folder=backgrounds))
    with progress(tr("Rendering")) as on_progress:
        dataset = render_dataset(
            shipped_crop(crop),
            count,
            seed,
            out,
            clip_frames=clip_frames,
            backgrounds=photos,
            night_share=night,
            on_progress=on_progress,
        )
    totals = {"images": len(dataset.images), "objects": sum(len(image.labels) for image in dataset.images)}
    text = tr("Wrote {images} simulated images, with {objects} objects, to {folder}.", **totals, folder=out)
    emit(totals, text, as_json=as_json)
