"""`pickdesk pick`: a picking trial on the simulated rig."""

from contextlib import closing
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from app.cli.output import JsonFlag, emit, progress, warn
from app.models.crops import shipped_crop
from app.models.perception.detector import load_detector
from app.models.perception.settings import DETECT_CONF
from app.models.picking.cell import simulated_cell
from app.models.store.attempts import AttemptContext, Attempts
from app.models.store.workspace import Workspace
from app.models.text import tr
from app.rig.settings import RigSettings, SimulatorSettings
from app.rig.trial import run_trial


def pick(
    *,
    crop: str = "citrus",
    count: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=10_000))] = 6,
    seed: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 1,
    policy: Literal["predict", "midpoint", "still"] = "predict",
    no_sway: bool = False,
    night: bool = False,
    wind: float = 1.0,
    mount: Literal["fixed", "wrist"] = "fixed",
    model: str | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Run a picking trial on the simulated rig. It never moves a real arm, whatever Rig settings say.

    Args:
        crop: citrus, apple or daylily.
        count: How many fruit to offer.
        seed: The same seed gives the same plants and the same gusts.
        policy: When to go for a swinging fruit.
        no_sway: Neither gusts nor picks move the fruit.
        night: Pick after dark, under the lamp colour that `light` finds.
        wind: The strength of the gusts, from 0 to 20.
        mount: Where the camera is.
        model: A shipped model's name or a model file, instead of the crop's own.
    """
    settings = RigSettings(
        crop=shipped_crop(crop),
        simulator=SimulatorSettings().changed(seed=seed, sway=not no_sway, night=night, wind=wind),
        simulated_cell=simulated_cell(mount),
    )
    detector = load_detector(model or settings.crop.model, DETECT_CONF)
    with closing(Workspace()) as workspace, progress(tr("Picking")) as on_progress:
        store, context = Attempts(workspace), AttemptContext(simulated=True, model=detector.name)
        trial = run_trial(
            settings, detector, count, policy, lambda result: store.add(result, context), on_progress
        )
    for halt in trial.halts:
        warn(halt)
    record = {
        "attempts": trial.offered,
        "picked": trial.picked,
        "mean_cycle_s": round(trial.mean_cycle_s, 3),
        "tries": trial.tries,
        "harmed": trial.harmed,
        "crop": settings.crop.name,
        "policy": policy,
        "simulated": True,
    }
    text = tr(
        "Simulated: picked {picked} of {attempts} in {tries} tries, at {mean_cycle_s:.1f} s a fruit.",
        **record,
    )
    emit(record, text, as_json=as_json)
