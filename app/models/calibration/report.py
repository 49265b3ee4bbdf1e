"""Results in words."""

from collections.abc import Sequence
from math import degrees

import numpy as np

from app.models.arrays import Array
from app.models.calibration.export import TRANSFORM_KEYS
from app.models.calibration.lens import Lens
from app.models.calibration.record import Calibration, difference
from app.models.calibration.solution import OUTLIER_NAMES, Solution
from app.models.errors import InputError
from app.models.geometry import to_pose
from app.models.text import tr


def describe_pose(solution: Solution) -> str:
    pose = to_pose(solution.mount_T_camera)
    values = {"place": _listed(1000 * pose[:3], 1), "turn": _listed(np.degrees(pose[3:]), 2)}
    if solution.mount == "wrist":
        return tr(
            "The camera in the flange's frame: x, y, z {place} mm; rx, ry, rz {turn}° (R = Rz Ry Rx).",
            **values,
        )
    return tr(
        "The camera in the base frame: x, y, z {place} mm; rx, ry, rz {turn}° (R = Rz Ry Rx).", **values
    )


def describe_scatter(solution: Solution) -> str:
    text = tr("The target scatters by {scatter:.2f} mm.", scatter=1000 * solution.scatter_m)
    if not (others := solution.closed_form_scatter_m):
        return text
    name = min(others, key=others.__getitem__)
    return f"{text} " + tr(
        "The best of OpenCV's solvers, {name}, leaves {scatter:.2f} mm.",
        name=name,
        scatter=1000 * others[name],
    )


def describe_solution(solution: Solution, clearance_m: float, names: Sequence[str] = ()) -> list[str]:
    reason = solution.why_unverified(clearance_m)
    return [
        tr("Not verified. {reason}", reason=reason) if reason else tr("Verified."),
        describe_pose(solution),
        tr("{key}, in metres:", key=TRANSFORM_KEYS[solution.mount]),
        *("".join(f"{value:12.6f}" for value in row) for row in solution.camera),
        tr(
            "Held-out error: {error:.2f} mm and {angle:.2f}° RMS over {count} poses.",
            error=1000 * solution.held_out_m,
            angle=degrees(solution.held_out_rad),
            count=solution.poses_used,
        ),
        tr(
            "Uncertainty (95%): {place:.2f} mm and {angle:.2f}°; {aim:.2f} mm at the target.",
            place=1000 * solution.position_doubt_m,
            angle=degrees(solution.angle_doubt_rad),
            aim=1000 * solution.aim_doubt_m,
        ),
        describe_scatter(solution),
        *(
            tr(
                "Left out {name}: {cause} ({error:.1f} mm, {angle:.1f}°).",
                name=names[index] if names else tr("pose {index}", index=index),
                cause=tr(OUTLIER_NAMES[residual.outlier]),
                error=1000 * residual.error_m,
                angle=degrees(residual.error_rad),
            )
            for index, residual in enumerate(solution.residuals)
            if residual.outlier
        ),
    ]


def describe_lens(lens: Lens) -> str:
    text = tr("Lens: fx, fy, cx, cy {values} px.", values=_listed([lens.fx, lens.fy, lens.cx, lens.cy], 1))
    if lens.error_px is None:
        return text
    return f"{text} " + tr("It was measured from the board, to {error:.2f} px RMS.", error=lens.error_px)


def describe_difference(first: Calibration, second: Calibration) -> str:
    """Raises InputError if the two are not in the same frame."""
    if first.devices.mount != second.devices.mount:
        raise InputError(tr("The two have different mountings, so they cannot be compared."))
    apart = difference(first.result.solution, second.result.solution.mount_T_camera)
    return tr(
        "{first} and {second} put the camera {place:.1f} mm and {angle:.2f}° apart, the aim {aim:.1f} mm.",
        first=first.name,
        second=second.name,
        place=1000 * apart.camera_m,
        angle=degrees(apart.camera_rad),
        aim=1000 * apart.aim_m,
    )


def _listed(values: Sequence[float] | Array, decimals: int) -> str:
    return ", ".join(f"{value:z.{decimals}f}" for value in values)
