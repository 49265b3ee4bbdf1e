"""Refinement by least squares, weighted by noise that is estimated from the samples themselves.

A camera places a board far better sideways than in depth or tilt, and an arm's error in angle grows into one
of position along the way to the board. Each such source has a known shape and an unknown size. The sizes are
found by restricted maximum likelihood, in turn with Gauss-Newton steps.
"""

from dataclasses import dataclass

import numpy as np

from app.models.arrays import Array, Transform
from app.models.calibration.chain import Chain
from app.models.calibration.motions import cross_matrices, inverses, motion, rotation_vectors

ROUNDS = 20
_PRIOR_SAMPLES = 1.0  # The weight of the first guess, which keeps a few poses from zeroing a source.
_FINEST = 1e-7
_HUBER_KNEE = 4.5  # In standard deviations over six dimensions: one sound sample in 400 lies beyond it.


@dataclass(frozen=True, eq=False)
class Fit:
    """Steps are 12-vectors: a shift and a turn of the camera in its frame, then of the board in its own."""

    mount_T_camera: Transform
    holder_T_board: Transform
    scale: float
    """The board's size as it was given, over its size as the arm's travel shows it."""
    covariance: Array
    held_out_steps: Array
    """For each sample, the step to the fit of all the others."""
    surprises: Array
    """Each sample's miss from that fit, in standard deviations."""

    def held_out(self) -> tuple[Array, Array]:
        """mount_T_camera and holder_T_board as they are without each sample."""
        cameras, boards = (
            np.array([motion(step[at : at + 3], step[at + 3 : at + 6]) for step in self.held_out_steps])
            for at in (0, 6)
        )
        return self.mount_T_camera @ cameras, self.holder_T_board @ boards


def refine(
    chain: Chain,
    mount_T_camera: Transform,
    holder_T_board: Transform,
    *,
    free_scale: bool = False,
    scatter_limit_m: float = np.inf,
) -> Fit:
    """On reprojection error if the chain has pictures, and on pose error otherwise.

    If the target then scatters by more than `scatter_limit_m`, the noise is not as modelled, and position is
    given more weight until it does not.
    """
    mount_T_holder = inverses(chain.holder_T_mount)
    scale, boost, first, variances = 1.0, 0.0, np.empty(0), np.empty(0)
    for turn in range(2 * ROUNDS):
        camera_T_mount = inverses(mount_T_camera)
        expected = camera_T_mount @ mount_T_holder @ holder_T_board
        flange_m = (camera_T_mount if chain.mount == "wrist" else camera_T_mount @ mount_T_holder)[..., :3, 3]
        jacobians = _jacobians(expected, scale)[..., : 12 + free_scale]
        expected[:, :3, 3] *= scale
        errors, sources = _errors(chain, expected, flange_m)
        if not turn:
            variances = first = _first_guess(errors, sources)
        weights = np.linalg.inv(np.tensordot(variances, sources, 1))
        sizes = np.sqrt(np.einsum("ni,nij,nj->n", errors, weights, errors))
        trust = _HUBER_KNEE / sizes.clip(_HUBER_KNEE)
        used = weights * trust[:, None, None]
        used[:, :3, :3] += boost * np.linalg.eigvalsh(weights[:, :3, :3]).mean() * np.eye(3)
        pulls = jacobians.swapaxes(1, 2) @ used
        information = pulls @ jacobians
        inverse = _inverse(information.sum(0))
        step = inverse @ (pulls @ errors[..., None]).sum(0)[:, 0]
        errors = errors - jacobians @ step
        mount_T_camera = mount_T_camera @ motion(step[:3], step[3:6])
        holder_T_board = holder_T_board @ motion(step[6:9], step[9:12])
        scale += float(step[12:].sum())
        if turn < ROUNDS - 1:
            left = weights - pulls.swapaxes(1, 2) @ inverse @ pulls
            variances = _resized(
                variances, first, sources, (weights @ errors[..., None])[..., 0], left, trust
            )
        elif chain.scatter(mount_T_camera)[0] <= scatter_limit_m:
            break
        else:
            boost = max(2 * boost, 0.05)

    noise = np.linalg.inv(weights)
    others = _inverse(information.sum(0) - information)
    steps = -(others @ pulls @ errors[..., None])
    misses = errors[..., None] - jacobians @ steps
    spread = noise + jacobians @ others @ jacobians.swapaxes(1, 2)
    surprises = np.sqrt((misses * np.linalg.solve(spread, misses)).sum((1, 2)))
    covariance = inverse @ (pulls @ noise @ pulls.swapaxes(1, 2)).sum(0) @ inverse
    return Fit(mount_T_camera, holder_T_board, scale, covariance, steps[..., 0], surprises)


def _inverse(information: Array) -> Array:
    """The faint ridge turns what the poses cannot show into a vast uncertainty, not a failure."""
    ridge = 1e-12 * np.trace(information, axis1=-2, axis2=-1)[..., None, None]
    inverse: Array = np.linalg.inv(information + ridge * np.eye(information.shape[-1]))
    return inverse


def _jacobians(expected: Array, scale: float) -> Array:
    """How the board's place and turn in the camera's frame follow a step, and the scale: (N, 6, 13)."""
    jacobians = np.zeros((len(expected), 6, 13))
    jacobians[:, :3, :3] = jacobians[:, 3:, 3:6] = -np.eye(3)
    jacobians[:, :3, 3:6] = cross_matrices(expected[:, :3, 3])
    jacobians[:, :3, 6:9] = jacobians[:, 3:, 9:12] = expected[:, :3, :3]
    jacobians[:, :3] *= scale
    jacobians[:, :3, 12] = expected[:, :3, 3]
    return jacobians


def _errors(chain: Chain, expected: Array, flange_m: Array) -> tuple[Array, Array]:
    """Each sample's error (N, 6), and the shape of each source of noise (sources, N, 6, 6)."""
    place_m, eye = expected[:, :3, 3], np.broadcast_to(np.eye(3), (len(expected), 3, 3))
    levers = np.concatenate([-cross_matrices(place_m - flange_m), eye], axis=1)
    arm_turn = levers @ levers.swapaxes(1, 2)
    if chain.rays is not None and chain.corners_m is not None:
        errors, pixels = _reprojection(chain.rays, chain.corners_m, expected)
        return errors, np.array([pixels, _block(eye, 0), arm_turn])
    seen = chain.camera_T_board
    turns_rad = rotation_vectors(seen[:, :3, :3] @ expected[:, :3, :3].swapaxes(1, 2))
    depth, spin = _along(place_m), _along(expected[:, :3, 2])
    sources = [_block(eye - depth, 0), _block(depth, 0), _block(eye - spin, 3), _block(spin, 3), arm_turn]
    return np.hstack([seen[:, :3, 3] - place_m, turns_rad]), np.array(sources)


def _reprojection(rays: Array, corners_m: Array, expected: Array) -> tuple[Array, Array]:
    """Each picture's reprojection error, reduced without loss to the six ways in which a board can move."""
    arms_m = corners_m @ expected[:, :3, :3].swapaxes(1, 2)
    points_m = arms_m + expected[:, None, :3, 3]
    projected = points_m[..., :2] / points_m[..., 2:]
    by_point = np.concatenate([np.broadcast_to(np.eye(2), (*rays.shape, 2)), -projected[..., None]], axis=-1)
    by_point *= (np.isfinite(rays) / points_m[..., 2:])[..., None]
    slopes = np.concatenate([by_point, np.cross(arms_m[..., None, :], by_point)], axis=-1)
    slopes = slopes.reshape(len(rays), -1, 6)
    shapes = np.linalg.inv(slopes.swapaxes(1, 2) @ slopes)
    residuals = np.nan_to_num(rays - projected).reshape(len(rays), -1, 1)
    return (shapes @ (slopes.swapaxes(1, 2) @ residuals))[..., 0], shapes


def _along(directions: Array) -> Array:
    units = directions / np.linalg.norm(directions, axis=1, keepdims=True).clip(_FINEST)
    projectors: Array = units[:, :, None] * units[:, None, :]
    return projectors


def _block(shapes: Array, at: int) -> Array:
    full = np.zeros((len(shapes), 6, 6))
    full[:, at : at + 3, at : at + 3] = shapes
    return full


def _first_guess(errors: Array, sources: Array) -> Array:
    """Each source a fraction as large as it could be without exceeding the errors in position or in angle."""
    seen = np.median(np.square(errors).reshape(-1, 2, 3).sum(2), axis=0) + _FINEST**2
    unit = np.einsum("knii->ki", sources).reshape(-1, 2, 3).sum(2) / len(errors)
    guess: Array = (seen / unit.clip(1e-30)).min(1) / 4
    return guess


def _resized(
    variances: Array, first: Array, sources: Array, pulls: Array, left: Array, trust: Array
) -> Array:
    """One fixed-point step: what each source explains of the errors, over the freedom that it has left."""
    explained = variances**2 * np.einsum("n,ni,knij,nj->k", trust**2, pulls, sources, pulls)
    freedom = (variances * np.einsum("nij,knji->k", left, sources)).clip(0)
    resized: Array = (explained + _PRIOR_SAMPLES * np.sqrt(first * variances)) / (freedom + _PRIOR_SAMPLES)
    return resized
