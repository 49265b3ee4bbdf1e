"""`pickdesk calibrate`, on files as they come."""

import io
import json
import re
import shutil
import struct
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from app.models.calibration.boards import Board
from app.models.calibration.chain import Chain
from app.models.calibration.finder import BoardFinder
from app.models.calibration.motions import motion
from app.models.calibration.pose_files import read_pairs, read_poses
from app.models.errors import InputError
from app.models.geometry import invert
from app.models.images import write_image
from app.models.picking.cell import simulated_cell
from app.models.picking.kinematics import Kinematics
from app.sim.board import SimBoard
from app.sim.plants.site import LENS
from tests.calibration.conftest import CAMERAS, make_chain, spoilt


def refusal(result):
    assert result.code == 2 and not result.out and len(result.err.splitlines()) == 1
    return result.err


@pytest.mark.parametrize(("mount", "key"), [("wrist", "T_ee_cam"), ("fixed", "T_base_cam")])
def test_the_export_names_frames_and_units_and_solves_again(pickdesk, write_pairs, tmp_path, mount, key):
    pairs = write_pairs(spoilt(make_chain(mount), 2, motion((0.05, 0, 0))))
    (record,) = pickdesk("calibrate", pairs, "--json", "--out", tmp_path / "标定.json").records
    saved = json.loads((tmp_path / "标定.json").read_text("utf-8"))
    (again,) = pickdesk("calibrate", tmp_path / "标定.json", "--json").records

    assert np.allclose(record[key], CAMERAS[mount], atol=2e-3) and np.allclose(again[key], record[key])
    assert record["outliers"] == [2] and record["verified"] and 0.3 < record["heldout_rms_mm"] < 1
    assert saved["parent_frame"].split(":")[0] == key.split("_")[1] and saved["child_frame"].startswith("cam")
    assert saved["units"] == "m"
    turn = Rotation.from_quat(np.roll(saved["quaternion_wxyz"], -1)).as_matrix()
    assert np.allclose(turn, np.array(saved[key])[:3, :3])
    assert "exists already" in refusal(pickdesk("calibrate", pairs, "--out", tmp_path / "标定.json"))


def test_millimetres_and_rounded_matrices_are_read(pickdesk, write_pairs):
    chain = make_chain()
    arm, board = (
        (poses * np.array([[1, 1, 1, 1000]] * 3 + [[1] * 4])).round(4)
        for poses in (chain.base_T_flange, chain.camera_T_board)
    )
    pairs = write_pairs(Chain("wrist", arm[:, :3], board), units="MM", mode="Eye-in-hand")

    assert np.allclose(
        pickdesk("calibrate", pairs, "--json").records[0]["T_ee_cam"], CAMERAS["wrist"], atol=2e-3
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"mode": "sideways"}, "mode"),
        ({"units": None}, "units"),
        ({"units": "mm"}, "metres were read as millimetres"),
        ({"pairs": []}, "5 different poses"),
        ({"pairs": [1]}, "pair 0"),
        ({"pairs": [{"T_base_ee": [[float("nan")] * 4] * 4, "T_cam_target": np.eye(4).tolist()}]}, "pose 0"),
    ],
)
def test_a_bad_file_is_refused_by_name(pickdesk, write_pairs, fields, cause):
    assert re.search(
        f"pairs.json.*{cause}", refusal(pickdesk("calibrate", write_pairs(make_chain(), **fields)))
    )


def test_the_published_aubo_poses_never_give_a_calibration(pickdesk, data, write_pairs):
    folder = data / "handeye" / "aubo-muhan"
    poses, targets = folder / "poses_as_published.txt", folder / "board_rvec_tvec_mm.csv"
    as_pairs = write_pairs(replace(read_pairs(folder / "pairs.json"), base_T_flange=read_poses(poses).poses))

    assert "arm poses alone" in refusal(pickdesk("calibrate", poses))
    assert "quaternion" in refusal(pickdesk("calibrate", as_pairs))
    for mode in ("wrist", "fixed"):
        for angles in ("xyz", "ZYX", "XYZ", "rotvec"):
            options = "--targets", targets, "--mode", mode, "--angles", angles
            assert "do not fit" in refusal(pickdesk("calibrate", poses, *options))


def test_real_photos_and_their_pose_file_are_solved(pickdesk, data, tmp_path):
    folder = shutil.copytree(
        data / "handeye" / "chessboard-pumpkin", tmp_path / "照片", copy_function=shutil.copyfile
    )
    options = "--mode", "eye_in_hand", "--chessboard", "9x6", "--json", "--square-mm"
    (record,) = pickdesk("calibrate", folder, *options, 18).records

    assert record["scatter_rms_mm"] < min(record["opencv_scatter_rms_mm"].values())
    assert record["poses_used"] == 16 and record["heldout_rms_mm"] < 2
    assert "0.72" in refusal(pickdesk("calibrate", folder, *options, 25))


def test_a_symmetric_chessboard_through_an_unknown_lens_is_solved(pickdesk, tmp_path):
    """The board spins through a whole turn, so some photos are read from its other end."""
    board, random = Board(kind="chessboard", columns=9, rows=7), np.random.default_rng(0)
    scene = SimBoard(board, simulated_cell(), Kinematics(), carried=False)
    rays = LENS.lift(np.indices((1280, 720))[:, ::8, ::8].T + 3.5, 1.0)[..., :2]
    straight = LENS.project(
        np.dstack([rays * (1 + 0.06 * np.square(rays).sum(2, keepdims=True)), 1 + 0 * rays[..., 0]])
    )
    bent = cv2.resize(straight.astype(np.float32), (1280, 720))
    rows = []
    for index in range(13):
        turn = motion(
            random.uniform(-0.07, 0.07, 3) * (2, 1, 1) + (0, 0, 0.43), random.uniform(-0.45, 0.45, 3)
        )
        base_T_camera = scene.holder_T_board @ invert(
            turn @ motion(turn_rad=(0, 0, index / 2)) @ motion(-board.centre_m)
        )
        photo = cv2.remap(scene(base_T_camera, LENS, np.eye(4))[0], bent, None, cv2.INTER_LINEAR)
        write_image(tmp_path / f"{index}.jpg", photo * np.uint8(index != 3))
        flange = (base_T_camera @ invert(CAMERAS["wrist"])) @ motion((0.04 * (index == 8), 0, 0))
        numbers = [*1000 * flange[:3, 3], *Rotation.from_matrix(flange[:3, :3]).as_euler("xyz", True)]
        rows.append(";".join([f"{index}.jpg", *(f"{number:.4f}".replace(".", ",") for number in numbers)]))
    header = "Photo;X (mm);Y (mm);Z (mm);Rx (deg);Ry (deg);Rz (deg)"
    (tmp_path / "poses.csv").write_text("\n".join(["Cell 4", header, *rows[::-1]]), "utf-16")

    result = pickdesk(
        "calibrate", tmp_path, "--mode", "wrist", "--chessboard", "8x6", "--square-mm", 25, "--json"
    )

    (record,) = result.records
    assert "3.jpg" in result.err and record["outliers"] == [4]  # 8.jpg is the fifth row.
    assert record["intrinsics"]["K"][0][0] == pytest.approx(LENS.fx, rel=0.005)
    assert record["intrinsics"]["dist"][0] == pytest.approx(-0.06, abs=0.01)
    assert np.allclose(record["T_ee_cam"], CAMERAS["wrist"], atol=2e-3)


def test_pose_tables_in_other_layouts_give_the_same_poses(tmp_path):
    poses = make_chain(count=6).base_T_flange
    places, turns = poses[:, :3, 3], Rotation.from_matrix(poses[:, :3, :3])
    numbered = np.arange(1, 7)[:, None]
    for header, columns, angles in [
        ("", [places, turns.as_euler("xyz")], None),
        ("", [numbered, 1000 * places, turns.as_euler("xyz", True)], None),
        ("", [places, turns.as_rotvec()], "rotvec"),
        ("", [places, turns.as_quat()], "xyzw"),
        ("", [poses.reshape(-1, 4)], None),
        ("qx,qy,qz,qw,tx,ty,tz", [turns.as_quat(), places], None),
        ("x_cm,y_cm,z_cm,yaw,pitch,roll", [100 * places, turns.as_euler("ZYX")], None),
        ("X,Y,Z,A,B,C", [1000 * places, turns.as_euler("ZYX", True)], None),
    ]:
        np.savetxt(tmp_path / "poses.csv", np.hstack(columns), "%.8f", ",", header=header, comments="")
        assert np.allclose(read_poses(tmp_path / "poses.csv", angles=angles).poses, poses, atol=1e-6), header
    np.savetxt(tmp_path / "poses.csv", np.hstack([places, turns.as_quat()]))
    with pytest.raises(InputError, match="quaternion's order"):
        read_poses(tmp_path / "poses.csv")


def photo_of(board):
    return cv2.cvtColor(
        cv2.blur(np.pad(board.picture(50), 40, constant_values=255), (3, 3)), cv2.COLOR_GRAY2BGR
    )


@pytest.mark.parametrize("legacy", [False, True])
def test_both_charuco_layouts_are_found(legacy):
    board = Board(columns=9, rows=6)
    view = BoardFinder(board).find(photo_of(board.changed(legacy=legacy)))

    assert np.allclose(view.corners_px, board.corners_m[:, :2] / board.square_m * 50 + 89.5, atol=0.1)


def test_markers_without_corners_give_a_hint_and_a_square_chessboard_is_refused():
    with pytest.raises(InputError, match=r"Markers are in view.*other way round"):
        BoardFinder(Board(columns=7, rows=9)).find(photo_of(Board()))
    with pytest.raises(InputError, match="four sides"):
        Board().changed(kind="chessboard", rows=9)


def fax_header(size, length):
    tags = {256: size[0], 257: size[1], 259: 4, 262: 1, 273: 98, 278: size[1], 279: length}
    return (
        struct.pack("<H", 7)
        + b"".join(struct.pack("<HHII", tag, 4, 1, n) for tag, n in tags.items())
        + bytes(4)
    )


@pytest.mark.parametrize(("square_mm", "sheet", "width_mm"), [(25, "A4", 297), (33.3, "A3", 420)])
def test_the_pdf_is_true_to_scale(pickdesk, tmp_path, square_mm, sheet, width_mm):
    (record,) = pickdesk("calibrate", "--pdf", tmp_path / "b.pdf", "--square-mm", square_mm, "--json").records
    pdf = (tmp_path / "b.pdf").read_bytes()
    page_mm = float(re.search(rb"MediaBox \[ 0 0 ([\d.]+)", pdf)[1]) / 72 * 25.4
    size = [int(re.search(rb"/%s (\d+)" % name, pdf)[1]) for name in (b"Width", b"Height")]
    # The page is one fax-coded picture in a TIFF strip, which needs only its header back.
    strip = re.search(rb"stream\n(.*?)\nendstream", pdf, re.DOTALL)[1]
    page = np.array(
        Image.open(
            io.BytesIO(b"II*\0" + struct.pack("<I", 8) + fax_header(size, len(strip)) + strip)
        ).convert("L")
    )
    corners_px = BoardFinder(Board()).find(cv2.cvtColor(page, cv2.COLOR_GRAY2BGR)).corners_px

    assert record["sheet"] == sheet and page_mm == pytest.approx(width_mm, abs=0.1)
    assert np.ptp(corners_px, axis=0) * page_mm / size[0] == pytest.approx(
        (7 * square_mm, 5 * square_mm), abs=0.05
    )
