"""Why poses cannot be solved. A likely cause is named when undoing that mistake makes them fit."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations

import numpy as np

from app.models.arrays import Array
from app.models.calibration.chain import Chain
from app.models.calibration.closed_forms import quick_start
from app.models.calibration.motions import inverses, rotation_vectors, swings
from app.models.calibration.orientations import CONVENTIONS, describe, numbers_of, rotations_of
from app.models.geometry import angles_rad
from app.models.text import tr

LEAST_SWING_RAD = np.radians(1.5)
REACH_M = (0.02, 10.0)
"""No arm works, and no board is seen, nearer or further than this."""
_CLEARLY_BETTER = 3.0
_FITS_M = 0.015
_SAME_TURN_RAD = np.radians(2)
_MOST_POSES = 40
_pairs = cache(np.triu_indices)


def wrong_units(chain: Chain) -> str | None:
    arm_m, board_m = (
        float(np.median(np.linalg.norm(poses[:, :3, 3], axis=1)))
        for poses in (chain.base_T_flange, chain.camera_T_board)
    )
    for distance_m, what in (
        (arm_m, tr("The flange would be {distance:.3g} m from the arm's base.", distance=arm_m)),
        (board_m, tr("The target would be {distance:.3g} m from the camera.", distance=board_m)),
    ):
        if distance_m > REACH_M[1]:
            return f"{what} " + tr("Likely cause: millimetres were read as metres.")
        if distance_m < REACH_M[0]:
            return f"{what} " + tr("Likely cause: metres were read as millimetres.")
    return None


def too_little_rotation(chain: Chain) -> str | None:
    """What to add, if the poses leave some direction of the camera's position unmeasured."""
    swings_rad, directions = swings(chain.base_T_flange)
    if swings_rad[0] >= LEAST_SWING_RAD:
        return None
    if swings_rad[2] < LEAST_SWING_RAD:
        return tr(
            "The poses are pure translations, which cannot show where the camera is. "
            "Add poses that rotate the tool by 20° or more about its X and its Y axis."
        )
    axis = "XYZ"[np.abs(directions[0]).argmax()]
    first, second = (other for other in "XYZ" if other != axis)
    return tr(
        "The poses rotate about one axis only (nearest the flange's {axis}), so the offset along it is "
        "unknown. Add poses that rotate the tool by 20° or more about {first} or {second}.",
        axis=axis,
        first=first,
        second=second,
    )


def wrong_convention(chain: Chain, typical_m: float = np.inf) -> str | None:
    """The one mistake, if any, without which the poses miss by clearly less than `typical_m`."""
    chain = chain.without_pictures().only(np.arange(0, len(chain), -(-len(chain) // _MOST_POSES)))
    best, limit_m = None, min(typical_m / _CLEARLY_BETTER, _FITS_M)
    candidates = [(cause, mended, _turn_gap_rad(mended)) for cause, mended in _mended(chain)]
    # Turning by equal angles is quick to test, and rules out most.
    widest_rad = min(1.3 * min(gap_rad for *_, gap_rad in candidates) + 1e-4, _SAME_TURN_RAD)
    left = [
        (c, mended) for c, mended, gap in candidates if gap < widest_rad and not too_little_rotation(mended)
    ]
    for rank, (cause, mended) in enumerate(left):
        # The likelier mistakes come first. They win ties, and are also tried against outliers.
        misses_m = quick_start(mended, 8 if rank < 4 else 0).typical_m
        if misses_m < limit_m:
            best, limit_m = cause, misses_m / 2
    return best


def unequal_turns(chain: Chain) -> str | None:
    """Between any two samples the target must turn as far as the arm, wherever the camera is."""
    if _turn_gap_rad(chain) < _SAME_TURN_RAD:
        return None
    arm_deg, board_deg = (np.degrees(np.median(turns)) for turns in _turns_rad(chain))
    if arm_deg > max(90, 1.5 * board_deg):
        return tr(
            "Between poses the arm turns by {arm:.0f}° but the target by {board:.0f}°. "
            "Likely cause: degrees were read as radians.",
            arm=arm_deg,
            board=board_deg,
        )
    return tr(
        "The arm and the target do not turn by the same angles. Likely cause: the poses are not in the "
        "order of the pictures, or their angles follow another convention."
    )


def _mended(chain: Chain) -> Iterator[tuple[str, Chain]]:
    # Three mistakes fit equally well here. Only a target behind the camera tells one from the others.
    if np.median(chain.camera_T_board[:, 2, 3]) < 0:
        cause = tr("Likely cause: the target's poses are inverted. Give the target in the camera's frame.")
    elif chain.mount == "wrist":
        cause = tr(
            "Likely cause: the other mounting (a fixed camera, eye_to_hand), or inverted poses "
            "of the arm or of the target."
        )
    else:
        cause = tr(
            "Likely cause: the other mounting (a camera on the wrist, eye_in_hand), or inverted poses "
            "of the arm or of the target."
        )
    yield cause, replace(chain, base_T_flange=inverses(chain.base_T_flange))
    for cause, poses in _reread(chain.base_T_flange):
        yield f"{cause} " + tr("It is in the arm's poses."), replace(chain, base_T_flange=poses)
    for cause, poses in _reread(chain.camera_T_board):
        yield f"{cause} " + tr("It is in the target's poses."), replace(chain, camera_T_board=poses)


def _reread(poses: Array) -> Iterator[tuple[str, Array]]:
    """The poses as they would be had the numbers behind them been read in another way."""

    def turned(rotations: Array) -> Array:
        changed = poses.copy()
        changed[:, :3, :3] = rotations
        return changed

    with warnings.catch_warnings(action="ignore"):  # SciPy warns of gimbal lock.
        numbers = {name: numbers_of(poses[:, :3, :3], name) for name in CONVENTIONS}
    if np.linalg.norm(rotation_vectors(poses), axis=1).max() < np.radians(7):
        for name in ("xyz", "rotvec", "ZYX", "XYZ"):
            cause = tr("Likely cause: radians were read as degrees.")
            yield cause, turned(rotations_of(np.degrees(numbers[name]), name))
    for read, meant in permutations(CONVENTIONS, 2):
        if numbers[read].shape != numbers[meant].shape:
            continue
        if numbers[read].shape[1] == 4:
            cause = tr(
                "Likely cause: a quaternion in {meant} order was read as {read}.", meant=meant, read=read
            )
        else:
            cause = tr(
                "Likely cause: another Euler order or angle convention; {meant} was read as {read}.",
                meant=describe(meant),
                read=describe(read),
            )
        given = _shorter(numbers[read]) if meant == "rotvec" else numbers[read]
        yield cause, turned(rotations_of(given, meant))
    yield tr("Likely cause: the rotations are inverted, or transposed."), turned(poses[:, :3, :3].mT)


def _shorter(angles: Array) -> Array:
    """Two sets of Euler angles name each rotation. A rotation vector read as one was the shorter."""
    other = (angles * (1, -1, 1)) % (2 * np.pi) - np.pi
    longer = np.linalg.norm(angles, axis=1, keepdims=True) > np.linalg.norm(other, axis=1, keepdims=True)
    return np.where(longer, other, angles)


def _turns_rad(chain: Chain) -> tuple[Array, Array]:
    first, second = _pairs(min(len(chain), _MOST_POSES), 1)
    arm, board = (angles_rad(p[first], p[second]) for p in (chain.base_T_flange, chain.camera_T_board))
    return arm, board


def _turn_gap_rad(chain: Chain) -> float:
    arm_rad, board_rad = _turns_rad(chain)
    return float(np.median(np.abs(arm_rad - board_rad)))
