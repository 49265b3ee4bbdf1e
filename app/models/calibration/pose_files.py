"""Pose pairs in JSON, and tables of poses as controllers and spreadsheets write them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from app.models.arrays import Array
from app.models.calibration.chain import Chain, Mount
from app.models.calibration.diagnosis import REACH_M
from app.models.calibration.motions import nearest_rotation
from app.models.calibration.orientations import CONVENTIONS, QUATERNIONS, rotations_of
from app.models.calibration.solution import is_rigid
from app.models.errors import InputError
from app.models.files import read_text
from app.models.tables import read_columns, read_numbers
from app.models.text import tr

MAX_POSE_FILE_MB = 20
MODES: dict[Mount, str] = {"wrist": "eye_in_hand", "fixed": "eye_to_hand"}
_METRES = {"m": 1.0, "mm": 1e-3, "cm": 1e-2}
_ROUNDING = 0.02  # Matrices copied from a screen have two or three decimals.
_UNIT = r"(?:[ _]?[(\[/]?(mm|cm|m|deg|rad|°)[)\]]?)?"
_TURN_COLUMNS = {"rx ry rz": "", "roll pitch yaw": "xyz", "qw qx qy qz": "wxyz", "a b c": "ZYX"}


@dataclass(frozen=True, eq=False)
class PoseTable:
    poses: Array
    reading: str
    """How the numbers were understood."""


def mount_named(mode: object) -> Mount | None:
    plain = re.sub(r"[\s-]", "_", str(mode).strip().lower())
    return next((mount for mount, name in MODES.items() if plain in (mount, name)), None)


def read_pairs(path: Path) -> Chain:
    try:
        document = json.loads(read_text(path, MAX_POSE_FILE_MB))
    except (ValueError, RecursionError) as error:
        raise InputError(tr("{file}: this is not valid JSON ({cause}).", file=path, cause=error)) from None
    if not (isinstance(document, dict) and isinstance(document.get("pairs"), list)):
        raise InputError(tr('{file}: it needs "mode", "units" and a list of "pairs".', file=path))
    if (mount := mount_named(document.get("mode"))) is None:
        raise InputError(tr('{file}: "mode" must be "eye_in_hand" or "eye_to_hand".', file=path))
    metres = _metres(path, document.get("units"))
    arm, board = (
        np.array([_matrix(path, index, pair, key) for index, pair in enumerate(document["pairs"])])
        for key in ("T_base_ee", "T_cam_target")
    )
    return Chain(mount, _rigid(path, arm, metres), _rigid(path, board, metres))


def read_poses(path: Path, units: str | None = None, angles: str | None = None) -> PoseTable:
    """A row for each pose: x, y, z and three angles or a quaternion, or a matrix."""
    if angles not in (None, *CONVENTIONS):
        raise InputError(tr("--angles must be one of: {names}.", names=", ".join(CONVENTIONS)))
    rows, named_units, named_angles = _named_columns(path) or (_bare_rows(path), set(), "")
    if not len(rows):
        raise InputError(tr("{file}: there are no poses.", file=path))
    if not (whole := np.isfinite(rows).all(1)).all():
        raise InputError(
            tr("{file}: a number is missing from row {row} of the poses.", file=path, row=whole.argmin() + 1)
        )
    poses = np.tile(np.eye(4), (len(rows), 1, 1))
    if rows.shape[1] in (12, 16):
        poses[:, : rows.shape[1] // 4] = rows.reshape(len(rows), -1, 4)
        reading = tr("matrices")
    else:
        poses[:, :3, 3] = rows[:, :3]
        # A quaternion's order comes from its named columns, whatever the option says.
        angles = named_angles if named_angles in QUATERNIONS else angles or named_angles
        poses[:, :3, :3], reading = _rotations(path, rows[:, 3:], angles, named_units)
    units = units or next(iter(named_units & _METRES.keys()), None) or _units_by_size(poses)
    return PoseTable(_rigid(path, poses, _metres(path, units)), f"{units}, {reading}")


def read_targets(path: Path) -> Array:
    """camera_T_board from rows of OpenCV's rvec and tvec."""
    rows = _bare_rows(path)
    if rows.shape[1] != 6 or not np.isfinite(rows).all():
        raise InputError(tr("{file}: each row must hold rvec and tvec: six numbers.", file=path))
    poses = np.tile(np.eye(4), (len(rows), 1, 1))
    poses[:, :3, :3], poses[:, :3, 3] = rotations_of(rows[:, :3], "rotvec"), rows[:, 3:]
    return _rigid(path, poses, _METRES[_units_by_size(poses)])


def _units_by_size(poses: Array) -> str:
    return "mm" if np.median(np.linalg.norm(poses[:, :3, 3], axis=1)) > REACH_M[1] else "m"


def _named_columns(path: Path) -> tuple[Array, set[str], str] | None:
    """The rows under a header, the units that it names, and the convention that its names imply."""
    for line in read_text(path, MAX_POSE_FILE_MB).lower().splitlines()[:20]:
        for turns, convention in _TURN_COLUMNS.items():
            names = ("[tp]?x", "[tp]?y", "[tp]?z", *turns.split())
            cells = [re.search(rf"(?<!\w){name}{_UNIT}(?!\w)", line) for name in names]
            if len(found := [cell for cell in cells if cell]) == len(names):
                try:
                    rows = read_columns(path, [cell[0] for cell in found])
                except InputError:
                    if len(set(re.findall(r"\w+", line))) > 2 * len(names):
                        continue  # A title that happens to list the columns.
                    raise
                return rows, {cell[1] for cell in found if cell[1]}, convention
    return None


def _bare_rows(path: Path) -> Array:
    rows = read_numbers(path)
    widths = {len(row) for row in rows}
    if widths == {4} and len(rows) % 4 == 0:
        return np.array(rows).reshape(-1, 16)
    if len(widths) == 1 and len(rows) > 2:
        table = np.array(rows)
        if table.shape[1] in (7, 8, 13, 17) and (np.diff(table[:, 0]) == 1).all():
            table = table[:, 1:]  # The rows are numbered.
        if table.shape[1] in (6, 7, 12, 16):
            return table
    raise InputError(
        tr(
            "{file}: expected a row for each pose, each with x, y, z and three angles or a quaternion, or "
            "with a matrix. If there are other columns, add a header such as x,y,z,rx,ry,rz.",
            file=path,
        )
    )


def _rotations(path: Path, numbers: Array, convention: str, named_units: set[str]) -> tuple[Array, str]:
    if numbers.shape[1] == 4:
        if np.abs(np.linalg.norm(numbers, axis=1) - 1).max() > _ROUNDING:
            raise InputError(tr("{file}: the last four columns are not unit quaternions.", file=path))
        if convention not in QUATERNIONS:
            raise InputError(tr("{file}: give the quaternion's order: --angles wxyz or xyzw.", file=path))
        return rotations_of(numbers, convention), convention
    if convention in QUATERNIONS:
        raise InputError(tr("{file}: there are three angles in a row, not a quaternion.", file=path))
    degrees = named_units & {"deg", "°"} or ("rad" not in named_units and np.abs(numbers).max() > 2 * np.pi)
    rotations = rotations_of(np.radians(numbers) if degrees else numbers, convention or "xyz")
    return rotations, f"{'deg' if degrees else 'rad'}, {convention or 'xyz'}"


def _metres(path: Path, units: object) -> float:
    name = re.sub(r"met(?:re|er)s?$", "m", str(units).strip().lower()).replace("milli", "m")
    if name not in _METRES:
        raise InputError(tr('{file}: "units" must be "m", "cm" or "mm".', file=path))
    return _METRES[name]


def _matrix(path: Path, index: int, pair: Any, key: str) -> Array:
    try:
        values = np.array(pair[key], float).reshape(-1, 4)
        return np.vstack([values, (0, 0, 0, 1)]) if len(values) == 3 else values.reshape(4, 4)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError(
            tr("{file}: pair {index} needs {key} as a 4×4 matrix.", file=path, index=index, key=key)
        ) from None


def _rigid(path: Path, poses: Array, metres: float) -> Array:
    """In metres, with the rounding taken out of each rotation."""
    for index, pose in enumerate(poses):
        if not (np.abs(pose).max() < 1e9 and is_rigid(pose, _ROUNDING)):
            raise InputError(
                tr(
                    "{file}: pose {index} is not a rotation and a translation. "
                    "Is a number missing, or the matrix written column by column?",
                    file=path,
                    index=index,
                )
            )
        pose[:3, :3], pose[3] = nearest_rotation(pose[:3, :3]), (0, 0, 0, 1)
        pose[:3, 3] *= metres
    return poses.reshape(-1, 4, 4)
