"""A ZED camera through its SDK. It runs in a child process, because `grab` can hang for good."""

import importlib
import time
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from app.models.errors import DeviceError, InputError
from app.models.frames import Frame, Intrinsics
from app.models.text import mark, tr

SVO_SUFFIXES = (".svo", ".svo2")
_UNUSABLE = ("CAMERA_REBOOTING", "CORRUPTED_FRAME")
_NO_GPU = mark("The ZED SDK needs an NVIDIA GPU. Choose the ZED without the SDK in Rig settings.")
_CURES = {
    "CAMERA_NOT_DETECTED": mark("No ZED is connected. Check its cable; it will reconnect."),
    "LOW_USB_BANDWIDTH": mark("The ZED needs a USB 3 port of its own."),
    "NO_GPU_COMPATIBLE": _NO_GPU,
    "NO_GPU_DETECTED": _NO_GPU,
    "NOT_ENOUGH_GPU_MEMORY": mark("The GPU has too little free memory for the ZED. Close other programs."),
    "CALIBRATION_FILE_NOT_AVAILABLE": mark(
        "The ZED's factory calibration file is not in the SDK's settings folder."
    ),
    "INVALID_SVO_FILE": mark("The SVO file is missing or damaged."),
}


def load_sdk() -> Any:
    """`pyzed.sl`, or a DeviceError that says what is wrong with the installation."""
    try:
        package = importlib.import_module("pyzed")
    except ImportError:
        raise DeviceError(
            tr("The ZED SDK is not installed. Install version 5, then run its get_python_api.py.")
        ) from None
    if not hasattr(package, "__path__"):
        raise DeviceError(
            tr(
                "The installed pyzed is an unrelated package. Run pip uninstall pyzed, "
                "then the ZED SDK's get_python_api.py."
            )
        )
    try:
        sl = importlib.import_module("pyzed.sl")
    except (ImportError, ValueError) as error:  # ValueError is how a build for another NumPy fails.
        raise DeviceError(
            tr(
                "pyzed does not match this SDK, CUDA or NumPy ({cause}). "
                "Run get_python_api.py from ZED SDK 5 again.",
                cause=str(error),
            )
        ) from None
    if not (version := str(sl.Camera.get_sdk_version())).startswith("5."):
        raise DeviceError(tr("The ZED SDK is version {version}. Install version 5.", version=version))
    return sl


def check_address(address: str) -> None:
    if address and not address.isdecimal() and not address.lower().endswith(SVO_SUFFIXES):
        raise InputError(tr("Give the ZED's serial number or an SVO file, or leave the field empty."))


def report_sdk(pipe: Connection) -> None:
    """A child process's job: send the SDK's version."""
    pipe.send(str(load_sdk().Camera.get_sdk_version()))


def serve(pipe: Connection, address: str) -> None:
    """Sends the identity, then answers each (method, *arguments) after the next good grab."""
    with closing(Zed(address)) as zed:
        pipe.send(zed.identity)
        while True:
            if zed.grab() and pipe.poll():
                name, *arguments = pipe.recv()
                pipe.send(getattr(zed, name)(*arguments))


class Zed:
    def __init__(self, address: str) -> None:
        sl = self._sl = load_sdk()
        self._playback = address.lower().endswith(SVO_SUFFIXES)
        init = sl.InitParameters()
        init.camera_resolution, init.camera_fps = sl.RESOLUTION.HD720, 30
        init.coordinate_units, init.coordinate_system = sl.UNIT.METER, sl.COORDINATE_SYSTEM.IMAGE
        init.depth_mode = sl.DEPTH_MODE.NEURAL
        init.depth_minimum_distance = 0.2
        init.depth_stabilization = 0  # It would smear a swinging fruit.
        # Either of these would move the optical frame, and so spoil a hand-eye calibration.
        init.camera_disable_self_calib, init.camera_image_flip = True, sl.FLIP_MODE.OFF
        init.async_grab_camera_recovery = True
        if self._playback:
            init.set_from_svo_file(address)
            init.svo_real_time_mode = True
        elif address:
            init.set_from_serial_number(int(address))
        self._camera = sl.Camera()
        _check(self._camera.open(init))
        information = self._camera.get_camera_information()
        lens = information.camera_configuration.calibration_parameters.left_cam
        self._intrinsics = Intrinsics(lens.fx, lens.fy, lens.cx, lens.cy)
        # A recording must not pass for the camera that made it: no calibration may aim an arm by it.
        self.identity = (
            f"ZED recording {Path(address).name}" if self._playback else f"ZED {information.serial_number}"
        )
        self._runtime, self._image, self._depth = sl.RuntimeParameters(), sl.Mat(), sl.Mat()
        self._count = 0

    def grab(self) -> bool:
        """Whether the new frame may be used."""
        code = self._camera.grab(self._runtime)
        if code.name == "END_OF_SVOFILE_REACHED":
            self._camera.set_svo_position(0)
            return False
        _check(code)
        self._count += 1
        if code.name in _UNUSABLE:
            time.sleep(0.01)
            return False
        return True

    def frame(self) -> Frame:
        sl, camera = self._sl, self._camera
        arrival_s = time.monotonic()
        if not self._playback:
            age_s = time.time() - camera.get_timestamp(sl.TIME_REFERENCE.IMAGE).get_nanoseconds() / 1e9
            arrival_s -= max(age_s, 0.0)
        _check(camera.retrieve_image(self._image, sl.VIEW.LEFT))
        _check(camera.retrieve_measure(self._depth, sl.MEASURE.DEPTH))
        # Both make copies, as the next retrieve overwrites the SDK's buffers.
        bgr = cv2.cvtColor(self._image.get_data(), cv2.COLOR_BGRA2BGR)
        raw_m = self._depth.get_data()
        depth_m = np.where(np.isfinite(raw_m) & (raw_m > 0), raw_m, np.float32("nan"))
        return Frame(bgr, arrival_s, self._count, depth_m, self._intrinsics)

    def lock_exposure(self, locked: bool) -> bool:
        camera, setting = self._camera, self._sl.VIDEO_SETTINGS
        automatic = (setting.AEC_AGC, setting.WHITEBALANCE_AUTO)
        if not locked:
            for switch in automatic:
                camera.set_camera_settings(switch, 1)
            return False
        # Setting a value, even the present one, is what switches its automatic control off.
        held = (setting.EXPOSURE, setting.GAIN, setting.WHITEBALANCE_TEMPERATURE)
        wanted = {name: camera.get_camera_settings(name)[1] for name in held}
        for name, value in wanted.items():
            camera.set_camera_settings(name, value)
        read_back = {name: camera.get_camera_settings(name) for name in (*held, *automatic)}
        return all(
            code.name == "SUCCESS" and value == wanted.get(name, 0)
            for name, (code, value) in read_back.items()
        )

    def record(self, path: str | None) -> str:
        """Start an SVO recording, or with None end it. Returns the SDK's word for how that went."""
        if path is None:
            self._camera.disable_recording()
            return "SUCCESS"
        parameters = self._sl.RecordingParameters(path, self._sl.SVO_COMPRESSION_MODE.H264)
        return str(self._camera.enable_recording(parameters).name)

    def close(self) -> None:
        self._camera.close()


def _check(code: Any) -> None:
    """Errors are positive, warnings negative."""
    if code.value > 0:
        fallback = mark("The ZED reports {code}. Unplug it and plug it in again.")
        raise DeviceError(tr(_CURES.get(code.name, fallback), code=code.name))
