"""`pickdesk rest`."""

from collections.abc import Iterator
from contextlib import closing
from math import inf
from pathlib import Path

from app.cli.output import JsonFlag, emit, progress, warn
from app.devices.video import is_video
from app.models.crops import Crop, shipped_crop
from app.models.errors import InputError
from app.models.perception.rest import estimate_rests
from app.models.perception.settings import DETECT_CONF, RestMethod
from app.models.perception.track_files import read_path
from app.models.text import tr

Result = tuple[dict[str, object], str]


def rest(
    files: list[Path],
    /,
    *,
    after: float = inf,
    method: RestMethod = "predict",
    crop: str = "citrus",
    diameter_mm: float | None = None,
    model: str | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Predict where a swinging fruit will come to rest.

    Parameters
    ----------
    files
        CSV files with the columns t_s, x_mm, y_mm and z_mm, where +y is down. A video or a recording
        gives both methods' accuracy against time instead.
    after
        Use only the rows up to this many seconds.
    method
        Ours, or the published rule.
    crop
        Its size sets the gripper's clearance, and a video's scale.
    diameter_mm
        The filmed fruit's own diameter, in place of the crop's.
    model
        The detector for a video. By default, the crop's.
    """
    if not after > 0:
        raise InputError(tr("--after must be more than 0 seconds."))
    grown, done, refusals = shipped_crop(crop), False, []
    for file in files:
        is_film = is_video(file) or file.is_dir()
        try:
            for record, text in (
                _film(file, grown, diameter_mm, model) if is_film else [_track(file, after, method, grown)]
            ):
                emit({"file": str(file), **record}, f"{file}: {text}", as_json=as_json)
                done = True
        except InputError as error:
            refusals.append(error)
    for refusal in refusals if done else refusals[:-1]:
        warn(str(refusal))
    if not done:
        raise refusals[-1] if refusals else InputError(tr("Give at least one file."))


def _track(file: Path, after_s: float, method: RestMethod, crop: Crop) -> Result:
    (estimate,) = estimate_rests(method, [read_path(file, after_s)], crop.clearance_m)
    x, y, z = rest_mm = (1000 * estimate.rest_m).round(2).tolist()
    wait_s = max(estimate.ready_at_s - estimate.time_s, 0.0)
    record: dict[str, object] = {
        "rest_mm": rest_mm,
        "radius95_mm": round(1000 * estimate.radius95_m, 2),
        "swing_mm": round(1000 * estimate.swing_m, 1),
        "ready_in_s": None if wait_s == inf else round(wait_s, 2),
    }
    text = tr(
        "rests at x {x:.1f}, y {y:.1f}, z {z:.1f} mm, within {radius:.1f} mm; it swings {swing:.0f} mm.",
        x=x,
        y=y,
        z=z,
        radius=record["radius95_mm"],
        swing=record["swing_mm"],
    )
    if wait_s < inf:
        text += " " + tr("It fits the gripper in {wait:.1f} s.", wait=wait_s)
    return record, text


def _film(file: Path, crop: Crop, diameter_mm: float | None, model: str | None) -> Iterator[Result]:
    from app.devices.clips import open_film, readable_frames
    from app.models.perception.detector import load_detector
    from app.models.perception.filmed import accuracy_tables

    with closing(open_film(file)) as clip, progress(tr("Tracking")) as show:
        detector = load_detector(model or crop.model, DETECT_CONF, parallel=True)
        diameter_m = None if diameter_mm is None else diameter_mm / 1000
        tables = accuracy_tables(readable_frames(clip, warn, show), detector, crop, diameter_m)
    for track_id, table in tables.items():
        record: dict[str, object] = {
            "track": track_id,
            "swing_mm": round(1000 * table.swing_m, 1),
            "settled": table.settled,
            "after_s": table.after_s,
            "accuracy": {name: [round(value, 4) for value in row] for name, row in table.accuracy.items()},
            "error_mm": {
                name: [round(1000 * value, 2) for value in row] for name, row in table.error_m.items()
            },
        }
        lines = [tr("fruit {id}, swinging {swing:.0f} mm", id=track_id, swing=1000 * table.swing_m)]
        lines.append(f"  {tr('after'):<9}" + "".join(f"{after_s:>6g} s" for after_s in table.after_s))
        lines += (
            f"  {name:<9}" + "".join(f"{value:8.1%}" for value in row) for name, row in table.accuracy.items()
        )
        if not table.settled:
            lines.append("  " + tr("It never settled, so its rest point is estimated from the film's end."))
        yield record, "\n".join(lines)
