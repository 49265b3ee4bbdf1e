"""The options of `pickdesk calibrate` that work on saved calibrations."""

from contextlib import closing
from math import degrees
from pathlib import Path

from app.cli.output import emit
from app.models.calibration.export import calibration_document, summary, version_record, write_document
from app.models.calibration.record import difference
from app.models.calibration.report import describe_difference, describe_solution
from app.models.files import creating
from app.models.store.calibrations import Calibrations
from app.models.store.workspace import Workspace
from app.models.text import tr


def work_on_versions(
    export: int | None,
    compare: tuple[int, int] | None,
    use: int | None,
    out: Path | None,
    clearance_m: float,
    as_json: bool,
) -> None:
    """With none of the three, it lists them."""
    with closing(Workspace()) as workspace:
        store = Calibrations(workspace)
        if export is not None:
            calibration = store.get(export)
            document = calibration_document(calibration, clearance_m)
            if out is not None:
                with creating(out) as scratch:
                    write_document(scratch, document)
            emit(
                document,
                "\n".join(describe_solution(calibration.result.solution, clearance_m)),
                as_json=as_json,
            )
        elif compare is not None:
            first, second = map(store.get, compare)
            text = describe_difference(first, second)
            apart = difference(first.result.solution, second.result.solution.mount_T_camera)
            record = {"camera_mm": 1000 * apart.camera_m, "camera_deg": degrees(apart.camera_rad)}
            emit(record | {"aim_mm": 1000 * apart.aim_m}, text, as_json=as_json)
        else:
            if use is not None:
                workspace.claim()  # An open window would go on aiming by the old one.
                store.activate(use)
            _list(store, clearance_m, as_json)


def _list(store: Calibrations, clearance_m: float, as_json: bool) -> None:
    for each in store.newest_first():
        record = version_record(each) | summary(each.result.solution, clearance_m)
        devices = f"{each.devices.camera}, {each.devices.arm}, {record['mode']}"
        verdict = each.why_unfit(clearance_m) or tr("Verified.")
        text = f"{'*' if each.active else ' '} {each.name}  {record['made']}  {devices}  "
        emit(record, f"{text}{record['heldout_rms_mm']:.2f} mm  {verdict}", as_json=as_json)
