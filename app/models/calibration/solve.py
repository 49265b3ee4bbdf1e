"""Solves a chain, or refuses it with the likely cause."""

from dataclasses import replace

import numpy as np

from app.models.arrays import Array
from app.models.calibration.chain import Chain
from app.models.calibration.closed_forms import Start, closed_forms, robust_start
from app.models.calibration.diagnosis import too_little_rotation, unequal_turns, wrong_convention, wrong_units
from app.models.calibration.motions import cross_matrices, inverses, rms, rotation_vectors, swings
from app.models.calibration.refine import Fit, refine
from app.models.calibration.solution import (
    FEWEST_POSES,
    FURTHEST_CAMERA_M,
    Residual,
    Solution,
    is_rigid,
    wrong_scale,
)
from app.models.errors import RefusedError
from app.models.text import tr

MOST_POSES = 2000
WORST_FIT_M = 0.020
WORST_FIT_RAD = np.radians(3)
MOST_OUTLIERS = 1 / 3
WORST_SCALE = 0.04
# A fit this good leaves no room for a mistake of convention, which shows less the less the poses turn.
_SUSPECT_M_PER_RAD = 0.03
_SUSPECT_M = (0.002, 0.008)
_OUTLIER_TIMES = 4.0  # The median residual.
_NEVER_OUTLIER = (0.002, np.radians(0.5))
_GROSS_M = 0.05


def solve(chain: Chain) -> Solution:
    """Raises RefusedError."""
    if reason := _why_unsolvable(chain):
        raise RefusedError(reason)
    closed = closed_forms(chain)
    start = robust_start(chain, closed)
    suspect_m = np.clip(_SUSPECT_M_PER_RAD * swings(chain.base_T_flange)[0][0], *_SUSPECT_M)
    if start.typical_m > suspect_m and (cause := wrong_convention(chain, start.typical_m)):
        raise _misfit(chain, start, cause)
    if cause := unequal_turns(chain) if start.typical_m > WORST_FIT_M else None:
        raise _misfit(chain, start, cause)

    kept = _inliers(chain, start)
    sound = chain.only(kept)
    if reason := _why_unsolvable(sound):
        raise RefusedError(reason)
    if np.median(sound.centres_in_camera_m[:, 2]) < 0:
        raise RefusedError(tr("The target would be behind the camera. Likely cause: inverted poses."))
    scatters_m = {
        name: sound.scatter(answer)[0]
        for name, answer in (closed if kept.all() else closed_forms(sound)).items()
    }
    fit = refine(sound, *start[:2], scatter_limit_m=min(scatters_m.values(), default=np.inf))
    if not (is_rigid(fit.mount_T_camera) and np.isfinite(fit.held_out_steps).all()):
        raise _misfit(chain, start, None)
    solution = _summary(chain, kept, fit, scatters_m, _scale(chain, sound, fit, start))
    loose = solution.scatter_m > WORST_FIT_M or solution.scatter_rad > WORST_FIT_RAD
    if loose or solution.held_out_m > 2 * WORST_FIT_M or (~kept).mean() > MOST_OUTLIERS:
        raise _misfit(chain, start, None)
    if (distance_m := np.linalg.norm(fit.mount_T_camera[:3, 3])) > FURTHEST_CAMERA_M[chain.mount]:
        raise RefusedError(
            tr(
                "The camera would be {distance:.1f} m from its mount, which cannot be. "
                "Likely cause: inverted poses, or the other mounting.",
                distance=distance_m,
            )
        )
    return solution


def _why_unsolvable(chain: Chain) -> str | None:
    if len(chain) > MOST_POSES:
        return tr("There are more than {most} poses. Keep fewer.", most=MOST_POSES)
    if len(chain) and (reason := wrong_units(chain)):
        return reason
    if (count := chain.distinct_poses()) < FEWEST_POSES:
        return tr(
            "Solving takes {fewest} different poses or more, not {count}.", fewest=FEWEST_POSES, count=count
        )
    if reason := too_little_rotation(chain):
        # If the camera saw turns that the arm's poses lack, it is their numbers that are at fault.
        return (wrong_convention(chain) or reason) if unequal_turns(chain) else reason
    return None


def _misfit(chain: Chain, start: Start, cause: str | None) -> RefusedError:
    scatter_m, scatter_rad = chain.scatter(start.mount_T_camera)
    return RefusedError(
        tr(
            "The poses do not fit: the target scatters by {error:.0f} mm and {angle:.1f}°. {cause}",
            error=1000 * scatter_m,
            angle=np.degrees(scatter_rad),
            cause=cause
            or tr("Check that neither the camera nor the target slipped, and that the arm was still."),
        )
    )


def _inliers(chain: Chain, start: Start) -> Array:
    """Gross misses go first. Then, one at a time, samples that the fit of the others cannot explain."""
    kept: Array = start.misses_m <= max(_OUTLIER_TIMES * start.typical_m, _GROSS_M)
    while kept.sum() > FEWEST_POSES + 2 and (~kept).mean() <= MOST_OUTLIERS:
        sound = chain.only(kept).without_pictures()
        fit = refine(sound, *start[:2])
        far = np.zeros(len(sound), bool)
        for misses, floor in zip(sound.misses(*fit.held_out()), _NEVER_OUTLIER, strict=True):
            far |= misses > max(_OUTLIER_TIMES * np.median(misses), floor)
        # A pose far from the others is predicted less well, and is no outlier for that.
        surprises = far * fit.surprises
        if surprises.max() < 2.5 * np.median(fit.surprises):
            break
        worst = surprises >= surprises.max() * (1 if len(sound) < 100 else 0.5)
        kept[np.flatnonzero(kept)[worst]] = False
    return kept


def _scale(chain: Chain, sound: Chain, fit: Fit, start: Start) -> float:
    """1, unless the poses show the board's size to be wrong. Raises RefusedError if it is badly so."""
    free = refine(sound, fit.mount_T_camera, fit.holder_T_board, free_scale=True)
    if not (free.scale > 0.05 and abs(free.scale - 1) > 4 * np.sqrt(abs(free.covariance[12, 12]))):
        return 1.0
    boards = sound.camera_T_board.copy()
    boards[:, :3, 3] /= free.scale
    mended_m = replace(sound, camera_T_board=boards).scatter(free.mount_T_camera)[0]
    if abs(free.scale - 1) > WORST_SCALE and mended_m < min(
        sound.scatter(fit.mount_T_camera)[0] / 1.5, WORST_FIT_M
    ):
        raise _misfit(chain, start, wrong_scale(free.scale))
    return free.scale


def _summary(chain: Chain, kept: Array, fit: Fit, scatters_m: dict[str, float], scale: float) -> Solution:
    sound = chain.only(kept)
    errors_m, errors_rad = chain.misses(fit.mount_T_camera, fit.holder_T_board)
    errors_m[kept], errors_rad[kept] = sound.misses(*fit.held_out())
    spins_rad = rotation_vectors(inverses(fit.holder_T_board) @ chain.boards(fit.mount_T_camera))[:, 2]
    kinds = np.where(np.abs(spins_rad) > np.radians(160), "half-turned", "misfit")
    aim_m = sound.centres_in_camera_m.mean(0)
    to_aim = np.hstack([np.eye(3), -cross_matrices(aim_m)])
    camera = fit.covariance[:6, :6]
    aim_doubt_m, position_doubt_m, angle_doubt_rad = (
        2 * np.sqrt(abs(np.trace(part)))
        for part in (to_aim @ camera @ to_aim.T, camera[:3, :3], camera[3:, 3:])
    )
    scatter_m, scatter_rad = sound.scatter(fit.mount_T_camera)
    return Solution(
        mount=chain.mount,
        camera=fit.mount_T_camera.tolist(),
        board=fit.holder_T_board.tolist(),
        residuals=tuple(
            Residual(error_m=error_m, error_rad=error_rad, outlier=None if used else str(kind))
            for error_m, error_rad, used, kind in zip(errors_m, errors_rad, kept, kinds, strict=True)
        ),
        poses_used=sound.distinct_poses(),
        held_out_m=rms(errors_m[kept]),
        held_out_rad=rms(errors_rad[kept]),
        scatter_m=scatter_m,
        scatter_rad=scatter_rad,
        closed_form_scatter_m=scatters_m,
        aim_m=aim_m.tolist(),
        aim_doubt_m=aim_doubt_m,
        position_doubt_m=position_doubt_m,
        angle_doubt_rad=angle_doubt_rad,
        scale=scale,
    )
