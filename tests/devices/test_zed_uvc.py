import json
import threading
from contextlib import closing

import cv2
import numpy as np
import pytest

from app.devices.clips import open_clip
from app.devices.recording import Recorder
from app.devices.stereo import StereoPair
from app.devices.zed_uvc import FactoryFile, Rectifier
from app.models.crops import shipped_crop
from app.models.errors import DeviceError, InputError
from app.models.frames import Frame
from app.models.geometry import apply, transform
from app.models.images import read_image
from app.models.perception.pipeline import measure
from app.models.perception.types import Detection
from app.rig.cameras import real_camera
from app.rig.settings import CameraSettings

CENTRE_M, RADIUS_M, WALL_M = np.array([0.07, -0.04, 0.42]), 0.034, 1.1
TURN_RAD, SHIFT_MM = (0.006, 0.007, -0.002), (-120, 0.4, -0.6)
LENSES = {"LEFT": (350, 351, 345, 192), "RIGHT": (348, 349, 334, 196)}
DISTORTIONS = {
    "plain": ("CAM_VGA", {"k1": -0.17, "k2": 0.026, "p1": 0.001, "p2": 0, "k3": 0}),
    "rational": (
        "DISTO",
        {"k1": 0.3, "k2": 0.05, "p1": 0, "p2": 0.001, "k3": 0, "k4": 0.45, "k5": 0.08, "k6": 0},
    ),
    "fisheye": ("DISTO", {"k1": 0.15, "k2": 0.02, "k3": 0, "k4": 0}),
}


def write_conf(folder, model="plain"):
    section, terms = DISTORTIONS[model]
    tables = {"STEREO": {"Baseline": -SHIFT_MM[0], "TY": SHIFT_MM[1], "TZ_VGA": SHIFT_MM[2]}}
    for mode, scale in ("VGA", 1), ("HD", 2):
        tables["STEREO"] |= {
            f"{axis}_{mode}": v for axis, v in zip(("RX", "CV", "RZ"), TURN_RAD, strict=True)
        }
        for eye, lens in LENSES.items():
            keys = ("fx", "fy", "cx", "cy", "k1")
            tables[f"{eye}_CAM_{mode}"] = dict(zip(keys, (*np.multiply(lens, scale), 0), strict=True))
    for eye in LENSES:
        tables.setdefault(f"{eye}_{section}", {}).update(terms)
    lines = (
        f"[{name}]\n" + "".join(f"{k}={v}\n" for k, v in table.items()) for name, table in tables.items()
    )
    (folder / "SN1.conf").write_text("\n".join(lines))
    return folder / "SN1.conf"


def raw_frame(model="plain"):
    """A mottled ball before a mottled wall, traced through both unrectified lenses."""
    pixels = np.stack(np.meshgrid(np.arange(672.0), np.arange(376.0)), -1).reshape(-1, 1, 2)
    mottle = cv2.GaussianBlur(np.random.default_rng(0).uniform(-200, 450, (512, 512)), None, 1.5).clip(0, 255)
    right_T_left = transform(cv2.Rodrigues(np.array(TURN_RAD))[0], np.divide(SHIFT_MM, 1000))
    undistort = cv2.fisheye.undistortPoints if model == "fisheye" else cv2.undistortPoints
    eyes = []
    for (fx, fy, cx, cy), pose in zip(LENSES.values(), (np.eye(4), np.linalg.inv(right_T_left)), strict=True):
        matrix, terms = (
            np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1.0]]),
            list(DISTORTIONS[model][1].values()),
        )
        rays = np.insert(undistort(pixels, matrix, np.array(terms))[:, 0], 2, 1, axis=1) @ pose[:3, :3].T
        rays /= np.linalg.norm(rays, axis=1, keepdims=True)
        origin_m = apply(pose, (0, 0, 0))
        along_m = rays @ (CENTRE_M - origin_m)
        inside_m2 = RADIUS_M**2 - np.sum((CENTRE_M - origin_m) ** 2) + along_m**2
        reach_m = np.where(
            inside_m2 > 0, along_m - np.sqrt(inside_m2.clip(0)), (WALL_M - origin_m[2]) / rays[:, 2]
        )
        points_m = origin_m + rays * reach_m[:, None]
        spots = (points_m[:, :2] * np.where(inside_m2 > 0, 600, 230)[:, None] % 511).reshape(376, 672, 2)
        eyes.append(cv2.remap(mottle, spots.astype(np.float32), None, cv2.INTER_LINEAR))
    return cv2.cvtColor(np.hstack(eyes).astype(np.uint8), cv2.COLOR_GRAY2BGR)


def ball_in(frame):
    """A detection of whatever is near, from the whole depth."""
    near = cv2.morphologyEx((frame.whole_depth_m() < 0.5).view(np.uint8), cv2.MORPH_OPEN, np.ones((9, 9)))
    pixel = np.median(np.argwhere(near), axis=0)[::-1] + 0.5
    half = RADIUS_M * frame.intrinsics.fx / CENTRE_M[2]
    return Detection("citrus", 0.9, (*pixel - half, *pixel + half))


@pytest.mark.parametrize("model", DISTORTIONS)
def test_a_fruit_is_measured_from_the_raw_picture_and_the_factory_file(tmp_path, model):
    frame = Rectifier(FactoryFile(write_conf(tmp_path, model)), "VGA").split(Frame(raw_frame(model), 0))
    seen, (sighting,) = measure(frame, [ball_in(frame)], shipped_crop("citrus"))
    assert np.linalg.norm(sighting.centre_m) == pytest.approx(np.linalg.norm(CENTRE_M), abs=0.003)
    assert sighting.size_m == pytest.approx(2 * RADIUS_M, abs=0.004)
    assert np.isfinite(seen.depth_m).mean() < 0.04
    assert np.mean(np.abs(seen.whole_depth_m() - WALL_M) < 0.04) > 0.8


def test_a_recording_of_it_replays_with_the_same_depth(tmp_path):
    frame = Rectifier(FactoryFile(write_conf(tmp_path)), "VGA").split(Frame(raw_frame(), 0))
    with closing(Recorder(tmp_path / "take")) as recorder:
        recorder.add(frame)
    np.testing.assert_array_equal(
        open_clip([tmp_path / "take"]).read(0).whole_depth_m(), frame.whole_depth_m()
    )


def test_on_a_real_pair_the_matched_depth_maps_one_view_onto_the_other(data):
    folder = data / "rgbd" / "zed-stereo-pair"
    camera = json.loads((folder / "camera.json").read_text())
    left, right = np.hsplit(read_image(folder / "side_by_side.jpg"), 2)
    grey, right = (cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) for view in (left, right))
    pair = StereoPair(left, lambda: right, camera["fx"], camera["baseline"] / 1000)
    corners = [(x, y) for x in range(500, 1700, 300) for y in range(200, 1000, 300)]
    for depth_m in pair.whole_depth(), pair.depth_around([(x, y, x + 120, y + 120) for x, y in corners]):
        rows, columns = np.nonzero(np.isfinite(depth_m))
        shifted = np.rint(columns - camera["fx"] * pair.baseline_m / depth_m[rows, columns]).astype(int)
        matched, unmatched = (
            cv2.absdiff(grey[rows, columns], right[rows, x]).mean() for x in (shifted, columns)
        )
        assert len(rows) > 200_000
        assert matched < unmatched / 3


def test_a_real_factory_file_is_read(data):
    factory = FactoryFile(data / "rgbd" / "zed-conf-breckon" / "zed-cam-sn-1010.conf")
    rectifier = Rectifier(factory, "HD")
    assert (rectifier.baseline_m, rectifier.intrinsics.fx) == pytest.approx((0.12, 680), rel=0.05)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[STEREO]", "<html>", "not a ZED"),
        ("Baseline=120", "Baseline=0.12", "baseline"),
        ("fx=700", "fx=", "fx"),
    ],
)
def test_a_bad_factory_file_is_refused_by_name(tmp_path, old, new, cause):
    conf = write_conf(tmp_path)
    conf.write_text(conf.read_text().replace(old, new))
    with pytest.raises(InputError, match=rf"SN1\.conf.*{cause}"):
        Rectifier(FactoryFile(conf), "HD")


class Capture:
    """Stands in for OpenCV's capture of a USB camera that sends one picture over and over."""

    def __init__(self, bgr):
        self.bgr, self.settings = bgr, {}
        self.set, self.isOpened, self.release = self.settings.__setitem__, lambda: True, lambda: None

    def read(self):
        threading.Event().wait(0.01)
        return True, self.bgr


def test_the_camera_asks_for_720p_takes_what_usb_2_gives_and_refuses_a_plain_webcam(tmp_path, monkeypatch):
    capture = Capture(np.zeros((376, 1344, 3), np.uint8))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *address: capture)
    settings = CameraSettings(kind="zed-uvc")
    with pytest.raises(InputError, match="factory"):
        real_camera(settings)
    with closing(real_camera(settings.changed(conf_file=str(write_conf(tmp_path))))) as camera:
        frame = camera.read(60)
        assert (frame.bgr.shape, frame.has_depth) == ((376, 672, 3), True)
        assert capture.settings[cv2.CAP_PROP_FRAME_WIDTH] == 2560
        capture.bgr = np.zeros((720, 1280, 3), np.uint8)
        with pytest.raises(DeviceError, match="no ZED"):
            for _ in range(3):
                camera.read(60)
