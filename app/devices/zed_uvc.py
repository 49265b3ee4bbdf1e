"""A ZED with no SDK and no GPU: a USB camera that sends both eyes side by side, and its factory file."""

import configparser
from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from pathlib import Path

import cv2
import numpy as np

from app.devices.stereo import StereoPair
from app.devices.webcam import Webcam
from app.models.arrays import Array
from app.models.errors import DeviceError, InputError
from app.models.files import read_text
from app.models.frames import Frame, Intrinsics
from app.models.text import tr

MODES = {"2K": (2208, 1242), "FHD": (1920, 1080), "HD": (1280, 720), "VGA": (672, 376)}
"""The size of one eye. USB 2 gives only the last."""


class FactoryFile:
    """`SN<serial>.conf`, an INI file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ini = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=";#")
        try:
            self._ini.read_string(read_text(path, limit_mb=1))
        except configparser.Error:
            raise InputError(tr("{file}: this is not a ZED calibration file.", file=path)) from None

    def matrix(self, eye: str, mode: str) -> Array:
        lens = Intrinsics(*(self._number(f"{eye}_CAM_{mode}", key) for key in ("fx", "fy", "cx", "cy")))
        width, height = MODES[mode]
        if min(lens.fx, lens.fy) < width / 10 or not (0 < lens.cx < width and 0 < lens.cy < height):
            raise InputError(
                tr("{file}: [{section}] is no lens.", file=self.path, section=f"{eye}_CAM_{mode}")
            )
        return lens.matrix

    def distortion(self, eye: str, mode: str) -> Array:
        """Eight terms of the rational model, or the fisheye model's four."""
        section = f"{eye}_DISTO" if self._ini.has_option(f"{eye}_DISTO", "k1") else f"{eye}_CAM_{mode}"
        is_fisheye = self._ini.has_option(section, "k4") and not self._ini.has_option(section, "p1")
        keys = ("k2", "k3", "k4") if is_fisheye else ("k2", "p1", "p2", "k3", "k4", "k5", "k6")
        return np.array([self._number(section, "k1"), *(self._number(section, key, 0.0) for key in keys)])

    def right_from_left(self, mode: str) -> tuple[Array, Array]:
        """The rotation, and the translation in metres."""
        turn_rad = [self._number("STEREO", f"{axis}_{mode}") for axis in ("RX", "CV", "RZ")]
        y_mm, z_mm = (
            self._number("STEREO", f"{axis}_{mode}", self._number("STEREO", axis, 0.0))
            for axis in ("TY", "TZ")
        )
        baseline_mm = self._number("STEREO", "Baseline")
        if not 20 <= baseline_mm <= 500:
            raise InputError(tr("{file}: the baseline must be from 20 to 500 mm.", file=self.path))
        return cv2.Rodrigues(np.array(turn_rad))[0], np.array([[-baseline_mm], [y_mm], [z_mm]]) / 1000

    def _number(self, section: str, key: str, default: float | None = None) -> float:
        try:
            value = self._ini.getfloat(section, key, fallback=default)
        except ValueError:
            value = None
        if value is None or not isfinite(value):
            raise InputError(
                tr("{file}: [{section}] needs a number for {key}.", file=self.path, section=section, key=key)
            )
        return value


class Rectifier:
    def __init__(self, factory: FactoryFile, mode: str) -> None:
        size = MODES[mode]
        eyes = [(factory.matrix(eye, mode), factory.distortion(eye, mode)) for eye in ("LEFT", "RIGHT")]
        rotation, translation_m = factory.right_from_left(mode)
        scene = (*eyes[0], *eyes[1], size, rotation, translation_m)
        make_maps: Callable[..., tuple[Array, Array]]
        if len(eyes[0][1]) == 4:
            *turns, lens, _, _ = cv2.fisheye.stereoRectify(*scene, cv2.CALIB_ZERO_DISPARITY)
            make_maps = cv2.fisheye.initUndistortRectifyMap
        else:
            *turns, lens, _, _, _, _ = cv2.stereoRectify(*scene, alpha=0)
            make_maps = cv2.initUndistortRectifyMap
        self._maps = [
            make_maps(*eye, turn, lens[:, :3], size, cv2.CV_16SC2)
            for eye, turn in zip(eyes, turns, strict=True)
        ]
        self.intrinsics = Intrinsics(*lens[(0, 1, 0, 1), (0, 1, 2, 2)].tolist())
        self.baseline_m = float(np.linalg.norm(translation_m))

    def split(self, both: Frame) -> Frame:
        """The left eye's frame, with the right eye as its stereo view."""
        raw_left, raw_right = np.hsplit(both.bgr, 2)
        left = cv2.remap(raw_left, *self._maps[0], cv2.INTER_LINEAR)

        def right() -> Array:
            return cv2.remap(cv2.cvtColor(raw_right, cv2.COLOR_BGR2GRAY), *self._maps[1], cv2.INTER_LINEAR)

        stereo = StereoPair(left, right, self.intrinsics.fx, self.baseline_m)
        return replace(both, bgr=left, intrinsics=self.intrinsics, stereo=stereo)


class ZedUvc(Webcam):
    """A Camera. It asks for 720p, and takes whichever of the ZED's modes arrives."""

    def __init__(self, address: int | str, conf: Path) -> None:
        self._factory = FactoryFile(conf)
        self._rectifiers = {"HD": Rectifier(self._factory, "HD")}
        super().__init__(address, (2 * MODES["HD"][0], MODES["HD"][1]), "YUYV")

    @property
    def identity(self) -> str:
        """With the lens, since a calibration made under another factory file no longer holds."""
        lens = self._rectifiers["HD"].intrinsics
        return f"zed-uvc:{super().identity.removeprefix('webcam:')}:{lens.fx:.0f},{lens.cx:.0f},{lens.cy:.0f}"

    def read(self, timeout_s: float) -> Frame | None:
        if (both := super().read(timeout_s)) is None:
            return None
        height, width = both.bgr.shape[:2]
        mode = next((mode for mode, size in MODES.items() if size == (width / 2, height)), None)
        if mode is None:
            raise DeviceError(
                tr(
                    "This camera sends {width} x {height} pixels, so it is no ZED. Choose another.",
                    width=width,
                    height=height,
                )
            )
        if mode not in self._rectifiers:
            try:
                self._rectifiers[mode] = Rectifier(self._factory, mode)
            except InputError as error:
                raise DeviceError(str(error)) from None
        return self._rectifiers[mode].split(both)
