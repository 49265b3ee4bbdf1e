"""What the solver recovers, drops and refuses."""

from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError
from scipy.spatial.transform import Rotation

from app.models.calibration.closed_forms import closed_forms
from app.models.calibration.motions import inverses, motion, rms
from app.models.calibration.pose_files import read_pairs
from app.models.calibration.solution import Solution
from app.models.calibration.solve import solve
from app.models.calibration.tool_point import solve_tool_point
from app.models.errors import RefusedError
from app.models.geometry import angle_between_rad, apply
from tests.calibration.conftest import CAMERAS, make_chain, spoilt

CITRUS_M, BUD_M = 0.016, 0.005
REAL_SETS = ["aubo-muhan", "chessboard-pumpkin", "circles-open3dv", "eth-robot-arm"]
both_mountings = pytest.mark.parametrize("mount", ["wrist", "fixed"])


def miss_mm(solution):
    return 1000 * np.linalg.norm((solution.mount_T_camera - CAMERAS[solution.mount])[:3, 3])


def with_arm(chain, reread):
    poses = chain.base_T_flange.copy()
    poses[:, :3, :3] = reread(Rotation.from_matrix(poses[:, :3, :3])).as_matrix()
    return replace(chain, base_T_flange=poses)


def scaled(poses, factor):
    poses = poses.copy()
    poses[:, :3, 3] *= factor
    return poses


@both_mountings
@pytest.mark.parametrize("count", [5, 12])
def test_exact_poses_give_the_transform_and_not_its_inverse(mount, count):
    solution = solve(make_chain(mount, count, noise=0))

    assert np.allclose(solution.mount_T_camera, CAMERAS[mount], atol=1e-7)
    assert (solution.why_unverified(BUD_M) is None) == (count == 12)


@both_mountings
def test_the_stated_uncertainty_covers_the_true_error_and_is_not_vast(mount):
    solutions = [solve(make_chain(mount, seed=seed)) for seed in range(12)]
    shares = [miss_mm(each) / (1000 * each.position_doubt_m) for each in solutions]
    turns = [angle_between_rad(s.mount_T_camera, CAMERAS[mount]) / s.angle_doubt_rad for s in solutions]

    assert not any(each.outliers for each in solutions)
    for share in (shares, turns):
        assert np.mean(np.less(share, 1)) > 0.8 and np.median(share) > 0.25


def test_held_out_error_is_what_solving_without_each_pose_gives():
    chain = make_chain(count=10)
    solution, misses_m = solve(chain), []
    for index in range(len(chain)):
        others = solve(chain.only(np.arange(len(chain)) != index))
        misses_m.append(chain.misses(others.mount_T_camera, others.holder_T_board)[0][index])

    assert solution.held_out_m == pytest.approx(rms(misses_m), rel=0.1)
    assert solution.held_out_m > 1.15 * solution.scatter_m


def test_verifying_depends_on_the_crop_and_counts_only_the_poses_used():
    loose = solve(make_chain(noise=6))
    twelve = solve(spoilt(make_chain(count=12), 3, motion((0.08, 0, 0))))

    assert loose.why_unverified(CITRUS_M) is None
    assert "held-out" in loose.why_unverified(BUD_M)
    assert "11 poses" in twelve.why_unverified(CITRUS_M)
    assert "6 poses" in solve(make_chain().only(np.arange(18) % 6)).why_unverified(CITRUS_M)


def test_poses_that_agree_but_barely_turn_are_not_verified():
    turns_rad = np.random.default_rng(0).uniform(-0.045, 0.045, (14, 3))
    solution = solve(make_chain(turns_rad=turns_rad, noise=3))

    assert solution.held_out_m < BUD_M / 2
    assert "rotate further" in solution.why_unverified(BUD_M)


@both_mountings
def test_one_half_turned_board_in_fifteen_is_named_and_left_out(mount):
    solution = solve(spoilt(make_chain(mount), 6, motion((0.16, 0.1, 0), (0, 0, np.pi))))

    assert solution.outliers == [6] and solution.residuals[6].outlier == "half-turned"
    assert miss_mm(solution) < 1


@both_mountings
def test_several_outliers_large_and_small_are_dropped(mount):
    chain = make_chain(mount, 20)
    faults = {0: motion((0.3, 0, 0), (1, 0, 0)), 4: motion((0, 0.006, 0)), 9: motion(turn_rad=(0, 0.03, 0))}
    for index, fault in (faults | {19: motion((0, 0, 0.03))}).items():
        chain = spoilt(chain, index, fault)
    solution = solve(chain)

    assert solution.outliers == [0, 4, 9, 19] and miss_mm(solution) < 1


@both_mountings
@pytest.mark.parametrize("seed", range(3))
def test_turns_near_nothing_and_near_half_a_revolution_are_solved(mount, seed):
    turns_rad = np.random.default_rng(seed).normal(0, 0.002, (14, 3))
    turns_rad[4:9] += np.pi * np.array(
        [(0, 0, 1), (0.2, 0, 0.98), (0, 0.2, 0.98), (-0.2, 0, 0.98), (0, 0, 1)]
    )
    turns_rad[9:11] += [(0.3, 0, 0), (0, 0.3, 0)]
    solution = solve(make_chain(mount, seed=seed, turns_rad=turns_rad))

    assert miss_mm(solution) < 2 and solution.held_out_m < 0.002
    assert solution.scatter_m <= min(solution.closed_form_scatter_m.values())


@both_mountings
@pytest.mark.parametrize(
    ("turns_rad", "cause"),
    [
        (np.zeros((4, 3)), "5 different poses"),
        (np.zeros((15, 3)), "pure translations.*rotate"),
        (np.outer(np.linspace(-1, 1, 15), (0, 0, 1)), "one axis.*rotate the tool"),
    ],
)
def test_poses_that_cannot_fix_the_camera_are_refused(mount, turns_rad, cause):
    with pytest.raises(RefusedError, match=cause):
        solve(make_chain(mount, turns_rad=turns_rad))


def test_one_axis_is_refused_even_if_a_bad_pose_seems_to_add_another():
    chain = make_chain(turns_rad=np.outer(np.linspace(-1, 1, 15), (0, 0, 1)))
    chain.base_T_flange[7] = chain.base_T_flange[7] @ motion(turn_rad=(0.8, 0, 0))
    with pytest.raises(RefusedError):
        solve(chain)


MISTAKES = {
    "millimetres were read as metres": lambda c: replace(c, base_T_flange=scaled(c.base_T_flange, 1000)),
    "metres were read as millimetres": lambda c: replace(c, camera_T_board=scaled(c.camera_T_board, 1e-3)),
    "degrees were read as radians": lambda c: with_arm(
        c, lambda r: r.from_euler("xyz", r.as_euler("xyz", True))
    ),
    "radians were read as degrees": lambda c: with_arm(
        c, lambda r: r.from_euler("xyz", r.as_euler("xyz"), True)
    ),
    "Euler order": lambda c: with_arm(c, lambda r: r.from_euler("XYZ", r.as_euler("xyz"))),
    "rotation vector": lambda c: with_arm(c, lambda r: r.from_euler("xyz", r.as_rotvec())),
    "quaternion": lambda c: with_arm(c, lambda r: r.from_quat(np.roll(r.as_quat(), 1, axis=1))),
    "inverted poses": lambda c: replace(c, base_T_flange=inverses(c.base_T_flange)),
    "inverted": lambda c: replace(c, camera_T_board=inverses(c.camera_T_board)),
    "other mounting": lambda c: replace(c, mount="fixed" if c.mount == "wrist" else "wrist"),
    "square size": lambda c: replace(c, camera_T_board=scaled(c.camera_T_board, 25 / 20)),
    "wrong square size": lambda c: replace(c, camera_T_board=scaled(c.camera_T_board, 0.9)),
    "order of the pictures": lambda c: replace(c, camera_T_board=np.roll(c.camera_T_board, 1, axis=0)),
}


@both_mountings
@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_refused_with_its_cause(mount, cause):
    with pytest.raises(RefusedError, match=cause):
        solve(MISTAKES[cause](make_chain(mount)))


@pytest.mark.parametrize("name", REAL_SETS)
def test_each_mistake_is_refused_in_real_poses_too(data, name):
    chain, wrong = read_pairs(data / "handeye" / name / "pairs.json"), {}
    for cause, mistake in MISTAKES.items():
        try:
            wrong[cause] = solve(mistake(chain)).scatter_m
        except RefusedError as error:
            if cause not in str(error):
                wrong[cause] = str(error)
    assert not wrong


def test_a_slightly_wrong_square_size_is_solved_but_not_verified():
    chain = make_chain()
    solution = solve(replace(chain, camera_T_board=scaled(chain.camera_T_board, 0.975)))

    assert solution.scale == pytest.approx(0.975, abs=0.003)
    assert "square size" in solution.why_unverified(CITRUS_M)


def test_noise_far_beyond_any_arm_is_refused():
    with pytest.raises(RefusedError, match="do not fit"):
        solve(make_chain(noise=80))


@pytest.mark.parametrize("name", REAL_SETS)
def test_real_poses_scatter_less_than_by_any_of_opencvs_solvers(data, name):
    chain = read_pairs(data / "handeye" / name / "pairs.json")
    solution, theirs = solve(chain), closed_forms(chain)

    assert len(theirs) == 5 and not solution.outliers
    assert chain.scatter(solution.mount_T_camera)[0] <= min(chain.scatter(x)[0] for x in theirs.values())


@pytest.mark.parametrize("camera", [np.full((4, 4), np.nan), 2 * np.eye(4), np.diag([1.0, 1, -1, 1])])
def test_a_solution_cannot_hold_what_is_no_rigid_transform(camera):
    with pytest.raises(ValidationError):
        Solution(**dict(solve(make_chain())) | {"camera": camera.tolist()})


def test_an_absurd_distance_is_refused_even_though_it_fits():
    chain = make_chain()
    with pytest.raises(RefusedError, match="from its mount"):
        solve(replace(chain, base_T_flange=chain.base_T_flange @ motion((0, 0, -3))))


def test_the_tool_centre_is_found_from_touches_and_bad_ones_are_refused():
    tip_m, point_m = np.array([0.004, -0.003, 0.21]), np.array([0.7, 0.1, 0.4])

    def touches(*turns_rad):
        return [motion(point_m - apply(motion(turn_rad=turn), tip_m), turn) for turn in turns_rad]

    good = touches((0, 0, 0), (0.6, 0, 0), (0, 0.6, 0), (-0.5, -0.3, 0.4), (0.2, -0.6, 0))
    assert np.allclose(solve_tool_point(good).tip_m, tip_m)
    for poses, cause in [
        (good[:3], "4 directions"),
        (touches(*np.outer([0, 0.5, 1, 1.5], (0, 0, 1))), "too alike"),
        ([motion((0, 0, 0.012)) @ good[0], *good[1:]], "touch 1 "),
    ]:
        with pytest.raises(RefusedError, match=cause):
            solve_tool_point(poses)
