"""Trains a detector from a data set to its files, within a time budget."""

import timeit
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import cv2
import numpy as np
import torch

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.evaluation.matching import LEAST_SCORE, judge
from app.models.evaluation.scores import map50
from app.models.learning.data.batches import Batches
from app.models.learning.data.photos import Photos
from app.models.learning.data.split import (
    Split,
    Warn,
    accepted,
    has_joints,
    readable,
    renumbered,
    split_dataset,
)
from app.models.learning.finish import calibration_count, scored_count, spread, write_model
from app.models.learning.loop import Trainer
from app.models.learning.nets.base import DetectorNet
from app.models.learning.recipes.catalogue import Recipe, default_recipe, recipe_named
from app.models.learning.run import CHECKING, EXPORTING, PRETRAINED, SCRATCH, Job, Progress, Tell
from app.models.learning.session import finishing, run_session
from app.models.learning.spec import NetSpec
from app.models.learning.weights import load_net, net_class
from app.models.perception.detector import Detector
from app.models.perception.detector_info import MODEL_FILE, model_name
from app.models.text import tr

_WATCHED_PHOTOS = 30


def train_detector(job: Job, tell: Tell) -> Path:
    def warn(message: str) -> None:
        tell(Progress(CHECKING, warning=message))

    tell(Progress(CHECKING))
    options, recipe = job.options, recipe_named(job.options.recipe)
    cv2.setNumThreads(1)  # Crops are made beside torch's own threads.
    torch.manual_seed(options.seed)
    split = split_dataset(job.dataset, warn)
    if recipe.needs_joints and not has_joints(split.train):
        raise InputError(
            tr("The recipe {name} learns joints, and no label has any. Choose another.", name=options.recipe)
        )
    if has_joints(split.train) and not recipe.needs_joints:
        warn(
            tr(
                "The recipe {name} learns only boxes. For the joints too, choose {other}.",
                name=options.recipe,
                other=default_recipe(joints=True),
            )
        )
    photos = _photos(job, split, warn)
    start = options.start or recipe.shipped or SCRATCH
    net = _starting_net(job, recipe, photos, start)
    batches = Batches(photos, recipe.style, options.seed)
    trainer = Trainer(net, batches, options.learning_rate or recipe.learning_rate)

    def watch() -> float | None:
        detector = Detector("", net.info(), lambda images: _outputs(trainer, images), LEAST_SCORE)
        watched = spread(split.val, _WATCHED_PHOTOS)
        found = ((image, detector.detect_file(image.path)) for image in watched)
        return map50(
            [judge(image, split.classes, each, by_joints=recipe.needs_joints) for image, each in found]
        )

    run_session(job, trainer, tell, _finishing_s(trainer, photos, split), watch)
    tell(Progress(EXPORTING, 1, step=trainer.step))
    about = {
        "recipe": options.recipe,
        "data": job.name,
        "train_photos": len(photos.images),
        "val_photos": len(split.val),
        "start": model_name(Path(start)),
        "attention": net.spec.attention,
        "box_loss": net.spec.box_loss,
        "steps": trainer.step,
        "minutes": round(trainer.seconds / 60, 1),
        "seed": options.seed,
        "parameters": sum(parameter.numel() for parameter in net.parameters()),
        "trained": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    with finishing(job) as folder:
        write_model(trainer.average.cpu(), photos, split, folder, job.folder.resolve().name, about, warn)
    return job.folder / MODEL_FILE


def _photos(job: Job, split: Split, warn: Warn) -> Photos:
    held_out = {image.path for image in split.val}
    extra = [
        image
        for dataset in job.extra
        for image in renumbered(list(readable(accepted(dataset), warn)), dataset.classes, split.classes)
        if image.path not in held_out
    ]
    return Photos(split.classes, split.train, extra)


def _starting_net(job: Job, recipe: Recipe, photos: Photos, start: str) -> DetectorNet:
    options, kind = job.options, net_class(job.options.recipe)
    net = kind(
        NetSpec(
            recipe=options.recipe,
            classes=photos.classes,
            attention=options.attention or recipe.attention,
            box_loss=options.box_loss or recipe.box_loss,
            priors=kind.survey(photos),
        )
    )
    if start == PRETRAINED:
        if not recipe.has_pretrained:
            raise InputError(tr("The recipe {name} has no pretrained backbone.", name=options.recipe))
        try:
            net.load_pretrained()
        except (OSError, RuntimeError) as error:
            raise InputError(
                tr("The pretrained backbone could not be fetched. Go online, or start from a model.")
            ) from error
    elif start != SCRATCH:
        source = load_net(start)
        if not isinstance(net, type(source)) or (type(net) is not type(source) and not recipe.needs_joints):
            raise InputError(
                tr(
                    "{model} was made with the recipe {other}, so it cannot start {name}.",
                    model=start,
                    other=source.spec.recipe,
                    name=options.recipe,
                )
            )
        net.adopt(source)
    return net


@torch.inference_mode()
def _outputs(trainer: Trainer[DetectorNet], images: Array) -> Sequence[Array]:
    maps = trainer.predict(torch.from_numpy(images).permute(0, 3, 1, 2))
    return [output.cpu().numpy() for output in trainer.average.decode(maps)]


def _finishing_s(trainer: Trainer[DetectorNet], photos: Photos, split: Split) -> float:
    """About how long export and scoring will take, from the time of one picture on this computer."""
    picture = np.zeros((1, 640, 640, 3), np.uint8)
    picture_s = min(timeit.repeat(lambda: _outputs(trainer, picture), number=1, repeat=3))
    return 8 + picture_s * (100 + 5 * calibration_count(photos) + 2 * scored_count(split))
