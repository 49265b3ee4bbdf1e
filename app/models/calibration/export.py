"""A calibration as JSON that names its frames and units, and that can be solved again as it stands."""

import json
from datetime import UTC, datetime
from math import degrees
from pathlib import Path
from typing import Any

from app.models.arrays import Transform
from app.models.calibration.lens import Lens
from app.models.calibration.orientations import numbers_of
from app.models.calibration.pose_files import MODES
from app.models.calibration.record import Calibration, Result
from app.models.calibration.solution import Solution
from app.models.geometry import to_pose

TRANSFORM_KEYS = {"wrist": "T_ee_cam", "fixed": "T_base_cam"}
_PARENTS = {"wrist": "ee: the arm's flange, with no tool offset", "fixed": "base: the arm's base"}
_CHILD = "cam: the camera's optical frame, x right, y down, z forward"


def summary(solution: Solution, clearance_m: float) -> dict[str, Any]:
    reason = solution.why_unverified(clearance_m)
    return {
        "mode": MODES[solution.mount],
        "units": "m",
        "convention": "T_a_b maps points in b to a",
        TRANSFORM_KEYS[solution.mount]: solution.camera,
        "verified": reason is None,
        "why_unverified": reason,
        "clearance_mm": _mm(clearance_m),
        "poses_used": solution.poses_used,
        "outliers": solution.outliers,
        "outlier_causes": [solution.residuals[index].outlier for index in solution.outliers],
        "heldout_rms_mm": _mm(solution.held_out_m),
        "heldout_rms_deg": _deg(solution.held_out_rad),
        "uncertainty95_mm": _mm(solution.position_doubt_m),
        "uncertainty95_deg": _deg(solution.angle_doubt_rad),
        "aim_uncertainty95_mm": _mm(solution.aim_doubt_m),
        "scatter_rms_mm": _mm(solution.scatter_m),
        "scatter_rms_deg": _deg(solution.scatter_rad),
        "opencv_scatter_rms_mm": {name: _mm(value) for name, value in solution.closed_form_scatter_m.items()},
        "residuals_mm": [_mm(residual.error_m) for residual in solution.residuals],
    }


def lens_document(lens: Lens) -> dict[str, Any]:
    distortion = lens.distortion or (0.0,) * 5
    return {"K": lens.pinhole.matrix.tolist(), "dist": distortion, "reproj_rms_px": lens.error_px}


def result_document(result: Result, clearance_m: float) -> dict[str, Any]:
    solution = result.solution
    return summary(solution, clearance_m) | {
        "parent_frame": _PARENTS[solution.mount],
        "child_frame": _CHILD,
        **_spelt_out(solution.mount_T_camera),
        "intrinsics": result.lens and lens_document(result.lens),
        "board": result.board and result.board.model_dump(),
        "pairs": [{"T_base_ee": arm, "T_cam_target": board} for arm, board in result.pairs],
    }


def version_record(calibration: Calibration) -> dict[str, Any]:
    return {
        "version": calibration.number,
        "made": datetime.fromtimestamp(calibration.made_unix_s, UTC).isoformat(timespec="seconds"),
        "camera": calibration.devices.camera,
        "arm": calibration.devices.arm,
        "active": calibration.active,
        "knocked_mm": calibration.knocked_m and _mm(calibration.knocked_m),
        "offsets": calibration.offsets.model_dump(),
        f"{TRANSFORM_KEYS[calibration.devices.mount]}_with_offsets": calibration.mount_T_camera.tolist(),
    }


def calibration_document(calibration: Calibration, clearance_m: float) -> dict[str, Any]:
    return version_record(calibration) | result_document(calibration.result, clearance_m)


def write_document(path: Path, document: dict[str, Any]) -> None:
    """A line for each key."""
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in document.items()
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def _spelt_out(pose: Transform) -> dict[str, Any]:
    return {
        "translation_m": pose[:3, 3].tolist(),
        "quaternion_wxyz": numbers_of(pose[None, :3, :3], "wxyz")[0].tolist(),
        "rx_ry_rz_rad": to_pose(pose)[3:].tolist(),
        "euler_order": "R = Rz(rz) Ry(ry) Rx(rx)",
    }


def _mm(length_m: float) -> float:
    return round(1000 * length_m, 4)


def _deg(angle_rad: float) -> float:
    return round(degrees(angle_rad), 4)
