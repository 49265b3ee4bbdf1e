"""`pickdesk light`: the best lamp colour, on the simulated rig or from a folder of photos."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from app.cli.output import JsonFlag, emit, progress, warn
from app.models.arrays import Box
from app.models.crops import Crop, shipped_crop
from app.models.errors import InputError
from app.models.lighting.folder import PhotoFolder
from app.models.lighting.patches import Regions
from app.models.lighting.proposals import Finder, Marking, Sight, finder
from app.models.lighting.search import MOST_PHOTOGRAPHS, Method, Shot, Tell, Tuned
from app.models.perception.detector import load_detector
from app.models.perception.settings import DETECT_CONF
from app.models.store.workspace import Workspace
from app.models.text import tr


def light(
    *,
    crop: str = "citrus",
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 1,
    method: Literal["linear", "bisect"] = "linear",
    photos: Path | None = None,
    fruit: list[str] | None = None,
    leaf: list[str] | None = None,
    model: str | None = None,
    compare: bool = False,
    save: str | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the lamp colour that best sets fruit apart from leaves. It never drives a real lamp.

    Args:
        crop: citrus, apple or daylily.
        seed: The same seed gives the same plant, lamp, camera and evening.
        method: linear takes at most 10 photographs; bisect takes 45.
        photos: Instead of the simulated rig, a folder of photos named like 96_0_220.jpg.
        fruit: A box inside a fruit, as X1,Y1,X2,Y2 in pixels; repeat it for more. By default, proposed.
        leaf: A box on leaves, likewise. Give both kinds, or neither.
        model: A shipped model's name or a model file, instead of the crop's own.
        compare: Also count the fruit found under white light and under the winner.
        save: Store the winner as a preset of this name.
    """
    chosen = shipped_crop(crop)
    folder = PhotoFolder(photos) if photos else None
    for problem in folder.skipped if folder else ():
        warn(problem)
    scale = folder.scale if folder else 1.0
    drawn = Regions(_boxes(fruit, scale), _boxes(leaf, scale)) if fruit or leaf else None
    find = finder(load_detector(model or chosen.model, DETECT_CONF), chosen)
    with progress(tr("Photographing")) as on_progress:
        shots = []

        def tell(shot: Shot) -> None:
            shots.append(shot)
            on_progress(len(shots) / MOST_PHOTOGRAPHS[method])
            if shot.disagrees:
                warn(shot.remark)

        sights: tuple[Sight, ...]
        if folder:
            tuned = folder.tune(method, drawn or find, tell, warn)
            sights = folder.compare(tuned.tuning.winner.rgb, find) if compare else ()
        else:
            tuned, sights = _simulated(chosen, seed, method, drawn or find, tell, find if compare else None)
    if save is not None:
        from app.models.store.presets import Presets

        with closing(Workspace()) as workspace:
            Presets(workspace).add(tuned.preset(chosen.name, save.strip(), simulated=folder is None))
    record = {
        "rgb": tuned.tuning.winner.rgb,
        "distance": round(tuned.check.distance, 3),
        "captures": len(tuned.tuning.shots),
        "method": method,
        "crop": chosen.name,
        "simulated": folder is None,
        "advice": tuned.tuning.advice,
    }
    for name, sight in zip(("white", "tuned"), sights, strict=False):
        record[f"found_{name}"] = len(sight.found)
        if sight.recall is not None:
            record[f"recall_{name}"] = round(sight.recall[0] / max(sight.recall[1], 1), 3)
    summary = tuned.summary if folder else tr("Simulated: {result}", result=tuned.summary)
    lines = [summary, tuned.tuning.advice, *(sight.summary for sight in sights)]
    emit(record, "\n".join(filter(None, lines)), as_json=as_json)


def _simulated(
    crop: Crop, seed: int, method: Method, regions: Marking, tell: Tell, find: Finder | None
) -> tuple[Tuned, tuple[Sight, ...]]:
    from app.rig.tuning import compare, night_rig, tune

    with closing(night_rig(crop, seed)) as rig, rig.lamp.studio(rig.read) as studio:
        tuned = tune(studio, method, regions, tell)
        return tuned, compare(rig, studio, tuned.tuning.winner.rgb, find) if find else ()


def _boxes(texts: list[str] | None, scale: float) -> tuple[Box, ...]:
    boxes = []
    for text in texts or ():
        try:
            x1, y1, x2, y2 = (scale * round(float(edge)) for edge in text.replace("，", ",").split(","))
        except (ValueError, OverflowError):
            raise InputError(tr("{text} is not a box. Write it as X1,Y1,X2,Y2.", text=text)) from None
        boxes.append((min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
    return tuple(boxes)
