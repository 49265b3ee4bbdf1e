"""`pickdesk train`."""

import sys
import time
from pathlib import Path

from app.cli.eval import summary
from app.cli.output import JsonFlag, emit, progress, warn
from app.models.labels.formats.registry import read_dataset
from app.models.learning.data.split import has_joints
from app.models.learning.recipes.catalogue import default_recipe
from app.models.learning.run import Job, Progress, TrainOptions, train_model
from app.models.learning.spec import Attention, BoxLoss
from app.models.perception.detector_info import NOTE, info_from_notes
from app.models.perception.runtime import OnnxModel
from app.models.text import tr


def train(
    dataset: Path,
    /,
    *,
    out: Path,
    recipe: str | None = None,
    minutes: float = 2.5,
    learn_minutes: float | None = None,
    steps: int | None = None,
    start: str | None = None,
    also: list[Path] | None = None,
    attention: Attention | None = None,
    box_loss: BoxLoss | None = None,
    learning_rate: float | None = None,
    seed: int = 0,
    as_json: JsonFlag = False,
) -> None:
    """Train a model on a labelled data set. To resume a run that was cut short, give the same command again.

    Parameters
    ----------
    dataset
        A labelled data set, in any format that `convert` reads.
    out
        The folder for the model, its weights and its report.
    recipe
        fast, yolov5s, yolov5s-cbam, yolov5s-ghost, yolov5s-bifpn, yolov3-tiny-mobile, fast-joints,
        daylily-repvgg or reid. By default fast, or fast-joints where the labels have joints.
    minutes
        The time for the whole command.
    learn_minutes
        Learn for this long instead, and export afterwards. Use it to compare recipes.
    steps
        Take this many steps instead, however long they take.
    start
        A model to fine-tune, `scratch`, or `pretrained` to fetch a backbone from the model hub. By
        default, the recipe's shipped weights if it has any.
    also
        More data to learn from, such as rendered scenes. It fills a fifth of the training and is not scored.
    attention
        By default, the recipe's own.
    box_loss
        By default, the recipe's own.
    learning_rate
        By default, the recipe's own.
    seed
        Seeds the new weights and the crops.
    """
    began_s = time.time()
    data = read_dataset(dataset)
    options = TrainOptions().changed(
        recipe=recipe.strip().lower() if recipe else default_recipe(joints=has_joints(data.images)),
        minutes=minutes,
        learn_minutes=learn_minutes,
        steps=steps,
        start=start,
        attention=attention,
        box_loss=box_loss,
        learning_rate=learning_rate,
        seed=seed,
    )
    extra = tuple(map(read_dataset, also or ()))
    job = Job(data, dataset.resolve().name, out, options, extra, began_s)
    with progress(tr("Training")) as show:

        def tell(news: Progress) -> None:
            if news.warning:
                warn(news.warning)
                return
            show(news.share)
            if news.map50 is not None:
                line = tr(
                    "Step {step}: loss {loss:.3f}, mAP50 {score:.1f} on a sample, {left:.0f} s left",
                    step=news.step,
                    loss=sum(news.losses.values()),
                    score=100 * news.map50,
                    left=news.seconds_left,
                )
                print(line, file=sys.stderr)

        model = train_model(job, tell)
    notes = OnnxModel(model).notes
    about = info_from_notes(notes).about if NOTE in notes else {}
    scores = about.get("scores", {})
    text = tr("The model is {file}.", file=model)
    if scores:
        text += "\n" + summary(scores)
    emit({"model": str(model), **scores}, text, as_json=as_json)
