"""Calibrating the simulated rig, and which calibration a rig trusts."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from app.models.calibration.boards import Board
from app.models.calibration.clearance import BoardClearance
from app.models.calibration.coach import coverage, is_new
from app.models.calibration.knock import Check, check_by_moving, check_by_one_look
from app.models.calibration.motions import motion
from app.models.calibration.record import Offsets, Result
from app.models.calibration.solve import solve
from app.models.calibration.station import Station
from app.models.calibration.timing import measure_closing_s, measure_delay_s
from app.models.calibration.touch import Corner, hover
from app.models.calibration.tour import collect
from app.models.crops import shipped_crop
from app.models.errors import DeviceError, RefusedError
from app.models.geometry import angle_between_rad, apply, invert
from app.models.picking.cell import Region, simulated_cell
from app.models.picking.guard import Purpose
from app.models.picking.moves import AlongLine, ToJoints
from app.models.store.workspace import DATABASE_NAME, Workspace
from app.rig.rig import Rig
from app.rig.settings import CameraSettings, RigSettings, SimulatorSettings
from app.sim.clock import SimClock
from app.workers.calibration import solve_shots
from tests.calibration.conftest import make_chain

BOARD = Board()
KNOCK = SimulatorSettings(camera_knock=(0.02, -0.02, 0.01, 0.02, 0, -0.03))


@pytest.fixture
def open_rig():
    rigs = []

    def open_one(mount="fixed", real=False, **settings):
        rig = Rig(RigSettings(**{"simulated_cell": simulated_cell(mount)} | settings), SimClock(), workspace)
        rigs.append(rig)
        rig.calibration.show_board(BOARD)
        if real:  # A real arm's rules, without the seconds that it takes to reach the emulator.
            rig.guard.real = True
            rig.calibration = type(rig.calibration)(rig)
        return rig

    with closing(Workspace()) as workspace:
        yield open_one
        for rig in rigs:
            rig.close()


def station(rig, **options):
    return Station(rig.guard, rig.read, BOARD, **options)


def save(rig, count=15, **options):
    chain = make_chain(rig.cell.mount, count, **options)
    return rig.calibration.save(rig.calibration.devices, Result.of(chain, solve(chain)))


def may_pick(rig):
    return rig.guard.refusal(Purpose.PICK) is None


@pytest.mark.parametrize("mount", ["fixed", "wrist"])
def test_a_tour_calibrates_then_the_tool_hovers_and_a_knock_is_noticed(open_rig, mount):
    rig = open_rig(mount, simulator=KNOCK)
    shots = collect(station(rig), 13)
    result, truth = solve_shots(mount, BOARD, shots), rig.camera.mount_T_camera
    rig.calibration.save(rig.calibration.devices, result)

    assert np.linalg.norm((rig.mount_T_camera - truth)[:3, 3]) < 0.001
    assert np.degrees(angle_between_rad(rig.mount_T_camera, truth)) < 0.1
    assert "enough" in coverage(shots, np.eye(4)).advice and not is_new(shots[5].base_T_flange, shots)
    assert "its Z axis" in coverage(shots[:3], np.eye(4)).advice
    assert check_by_one_look(station(rig), result, 0.005).passed
    rig.camera.mount_T_camera = truth @ motion((0.012, 0, 0))
    for check in (check_by_one_look, check_by_moving):
        found = check(station(rig), result, rig.crop.clearance_m)
        assert not found.passed and found.shift_m == pytest.approx(0.012, abs=0.001)

    rig.camera.mount_T_camera = truth
    rig.calibration.show_board(BOARD, standing=True)
    shot = station(rig).first_look().shot
    hover(station(rig), Corner(12, shot, shot.lens), rig.mount_T_camera, gap_m=0.02)
    board_T_tool = invert(rig.camera.backdrop.holder_T_board) @ rig.world.base_T_tool(rig.clock.now_s())
    assert np.allclose(board_T_tool[:3, 3], BOARD.corners_m[12] - (0, 0, 0.05), atol=0.001)


def test_a_camera_with_no_factory_values_has_its_lens_measured_on_the_tour(open_rig):
    rig = open_rig(simulator=KNOCK)
    shots = collect(Station(rig.guard, lambda _: replace(rig.read(1.0), intrinsics=None), BOARD), 12)
    result = solve_shots("fixed", BOARD, shots)

    assert result.lens.error_px < 0.1 and result.lens.fx == pytest.approx(rig.camera.intrinsics.fx, abs=1)
    assert np.allclose(result.solution.mount_T_camera, rig.camera.mount_T_camera, atol=0.002)


def test_the_delay_and_the_closing_time_are_measured(open_rig):
    rig = open_rig("wrist", camera=CameraSettings(delay_s=0.02))
    assert measure_delay_s(station(rig), rig.arm.joints_at, 0.02) == pytest.approx(0.08, abs=0.004)

    rig.camera_delay_s = 0.08
    assert 0.29 <= measure_closing_s(station(rig)) <= 0.35 and not rig.guard.gripping
    rig.camera.draws_arm = False
    with pytest.raises(RefusedError, match="no jaws"):
        measure_closing_s(station(rig))


def test_no_sample_is_taken_while_the_arm_or_the_picture_moves(open_rig):
    rig = open_rig()
    place, truth = station(rig), rig.camera.mount_T_camera
    rig.guard.move([ToJoints(place.joints_rad + 0.1)], Purpose.MANUAL)
    assert "arm to be still" in place.watch.look(place.frame(), place.state).why_no_shot
    rig.guard.cancel()
    for step in range(5):
        rig.camera.mount_T_camera = truth @ motion((0.001 * step, 0, 0))
        rig.clock.sleep(0.4)
        assert place.watch.look(place.frame(), place.state).shot is None
    assert place.still_look().shot is not None


@pytest.mark.parametrize("event", ["stop", "cancel", "camera lost"])
def test_a_tour_ends_at_once(open_rig, event):
    rig = open_rig()

    def progress(share):
        if rig.guard.busy and event == "stop":
            rig.guard.stop()
            rig.clock.sleep(1)
            rig.guard.reset()  # A quick Reset must not revive it.
        elif rig.guard.busy and event == "cancel":
            raise KeyboardInterrupt

    def read(timeout_s):
        return rig.clock.sleep(timeout_s) if event == "camera lost" else rig.read(timeout_s)

    with pytest.raises((RefusedError, DeviceError, KeyboardInterrupt)):
        collect(Station(rig.guard, read, BOARD, progress))
    rig.clock.sleep(5)
    assert np.abs(rig.arm.state().joints_rad - rig.cell.home_rad).max() < 0.02


def test_the_board_counts_in_the_path_checks(open_rig):
    rig = open_rig("wrist")
    state, standing = rig.arm.state(), rig.camera.backdrop.holder_T_board
    ahead = AlongLine(state.base_T_flange @ motion((0, 0, 0.2)))
    with pytest.raises(RefusedError, match="hit the board"):
        BoardClearance(rig.guard, BOARD, standing, carried=False).check(state.joints_rad, ahead)

    post = Region(name="post", low_m=(0.95, -0.1, 0.9), high_m=(1.0, 0.1, 1.3))
    rig = open_rig(simulated_cell=simulated_cell("wrist").changed(keep_out=(post,)))
    rig.guard.rehearse(state.joints_rad, [ahead], Purpose.MANUAL)
    with pytest.raises(RefusedError, match="post"):
        carried = BoardClearance(rig.guard, BOARD, invert(state.base_T_flange) @ standing, carried=True)
        carried.check(state.joints_rad, ahead)


def test_a_tour_keeps_away_from_what_only_depth_shows(open_rig):
    def leftmost_m(with_wall):
        rig = open_rig()
        lens = rig.read(1.0).intrinsics
        # Along the line of sight, 190 mm to the left of the camera, and in no keep-out box.
        with np.errstate(divide="ignore"):
            wall_m = np.where(np.arange(1280) < lens.cx, 0.19 * lens.fx / (lens.cx - np.arange(1280)), np.inf)

        def read(timeout_s):
            frame = rig.read(timeout_s)
            if frame is None or not with_wall:
                return frame
            return replace(frame, depth_m=np.fmin(frame.depth_m, wall_m))

        shots = collect(Station(rig.guard, read, BOARD), 12)
        assert len(shots) == 12
        return min(apply(shot.lens.locate(BOARD, shot.view), BOARD.outline_m())[:, 0].min() for shot in shots)

    assert leftmost_m(with_wall=False) < -0.19 < leftmost_m(with_wall=True)


def test_a_real_arm_picks_only_on_a_verified_calibration(open_rig):
    rig = open_rig(real=True)
    assert not may_pick(rig) and rig.guard.refusal(Purpose.MANUAL) is None
    good = save(rig, noise=6)
    assert may_pick(rig) and rig.attempt_context("fruit").calibration == f"v{good}"

    few = save(rig, 8)
    assert rig.calibration.active.number == good
    rig.calibration.activate(few)
    assert not may_pick(rig) and "8 poses" in rig.calibration.why_unfit
    rig.calibration.activate(good)
    assert may_pick(open_rig(real=True))
    assert not may_pick(open_rig(real=True, crop=shipped_crop("daylily")))
    assert not may_pick(open_rig("wrist", real=True))


def test_another_camera_stops_the_arm_and_blocks_picks(open_rig):
    rig = open_rig(real=True)
    number, own, devices = save(rig), rig.camera.identity, rig.calibration.devices
    calibrated = rig.mount_T_camera

    rig.camera.identity = "another ZED"
    frame = rig.read(1.0)
    assert "no longer" in rig.guard.latched and np.allclose(frame.base_T_camera, rig.cell.mount_T_camera)
    rig.guard.reset()
    assert not may_pick(rig) and own in rig.calibration.why_unfit
    with pytest.raises(RefusedError, match="another camera"):
        rig.calibration.activate(number)
    with pytest.raises(RefusedError, match="another camera"):
        rig.calibration.save(devices, None)

    rig.camera.identity = own  # As when a ZED names itself on opening.
    assert np.allclose(rig.read(1.0).base_T_camera, calibrated) and may_pick(rig)


def test_offsets_are_kept_apart_and_large_ones_block_picks(open_rig):
    rig = open_rig(real=True)
    save(rig)
    solved, trim = rig.mount_T_camera, rig.calibration.set_offsets

    trim(rig.calibration.active, Offsets(shift_m=(0.003, 0, -0.002)))
    assert may_pick(rig) and np.allclose((open_rig().mount_T_camera - solved)[:3, 3], (0.003, 0, -0.002))
    assert np.array_equal(rig.calibration.active.result.solution.mount_T_camera, solved)
    for unsafe in (Offsets(shift_m=(0.012, 0.012, 0)), Offsets(turn_rad=(0, 0.04, 0))):
        trim(rig.calibration.active, unsafe)
        assert not may_pick(rig) and not may_pick(open_rig(real=True))


def test_a_knock_outlasts_a_restart_and_a_roll_back(open_rig, pickdesk, tmp_path):
    rig = open_rig(real=True)
    first, _ = save(rig), save(rig, seed=1)
    rig.calibration.record_check(rig.calibration.active, Check(0.03, 0.008))
    assert not may_pick(rig) and not may_pick(open_rig(real=True))
    rig.calibration.activate(first)
    assert not may_pick(rig)
    rig.calibration.record_check(rig.calibration.active, Check(0.001, 0.008))
    assert may_pick(rig)

    chain = make_chain("fixed")
    chain.camera_T_board[:, 0, 3] += 0.03
    rig.calibration.save(rig.calibration.devices, Result.of(chain, solve(chain)))
    assert [each["active"] for each in pickdesk("calibrate", "--use", 1, "--json").records] == [
        False,
        False,
        True,
    ]
    assert not may_pick(open_rig(real=True))
    assert pickdesk("calibrate", "--compare", 1, 3, "--json").records[0]["aim_mm"] == pytest.approx(30, abs=1)
    assert pickdesk("calibrate", "--export", 3, "--out", tmp_path / "v3.json").code == 0
    assert pickdesk("calibrate", tmp_path / "v3.json").out.startswith("Verified")


def test_a_damaged_store_leaves_a_real_arm_uncalibrated(open_rig, workspace_folder):
    (workspace_folder / DATABASE_NAME).write_bytes(b"not a database" * 100)
    rig = open_rig(real=True)
    assert not may_pick(rig) and "damaged" in rig.calibration.why_unfit
