"""Stands in for the ZED SDK 5, as its documentation describes it, traps included.

A test steers it by writing a word to the file that ZED_STAND_IN names.
"""

import os
import time
from enum import Enum
from pathlib import Path
from types import SimpleNamespace

import numpy as np

ERROR_CODE = Enum(
    "ERROR_CODE",
    {
        "CORRUPTED_FRAME": -2,
        "CAMERA_REBOOTING": -1,
        "SUCCESS": 0,
        "CAMERA_NOT_DETECTED": 4,
        "INVALID_SVO_FILE": 11,
        "SVO_RECORDING_ERROR": 12,
        "END_OF_SVOFILE_REACHED": 14,
    },
)
RESOLUTION = Enum("RESOLUTION", "AUTO HD720")
UNIT = Enum("UNIT", {"MILLIMETER": 1000, "METER": 1})
COORDINATE_SYSTEM = Enum("COORDINATE_SYSTEM", "IMAGE")
DEPTH_MODE = Enum("DEPTH_MODE", "NONE NEURAL")
FLIP_MODE = Enum("FLIP_MODE", "OFF AUTO")
VIEW = Enum("VIEW", "LEFT")
MEASURE = Enum("MEASURE", "DEPTH")
TIME_REFERENCE = Enum("TIME_REFERENCE", "IMAGE")
SVO_COMPRESSION_MODE = Enum("SVO_COMPRESSION_MODE", "H264")
VIDEO_SETTINGS = Enum("VIDEO_SETTINGS", "EXPOSURE GAIN AEC_AGC WHITEBALANCE_TEMPERATURE WHITEBALANCE_AUTO")
_CLEARS = {"EXPOSURE": "AEC_AGC", "GAIN": "AEC_AGC", "WHITEBALANCE_TEMPERATURE": "WHITEBALANCE_AUTO"}
SERIAL, SHAPE = 31415926, (72, 128)


def _condition():
    return Path(os.environ["ZED_STAND_IN"]).read_text()


if _condition() == "old-numpy":
    raise ValueError("numpy.dtype size changed")


class InitParameters:
    __slots__ = (
        "async_grab_camera_recovery",
        "camera_disable_self_calib",
        "camera_fps",
        "camera_image_flip",
        "camera_resolution",
        "coordinate_system",
        "coordinate_units",
        "depth_minimum_distance",
        "depth_mode",
        "depth_stabilization",
        "serial",
        "svo",
        "svo_real_time_mode",
    )

    def __init__(self):
        self.coordinate_units, self.camera_disable_self_calib = UNIT.MILLIMETER, False
        self.svo, self.serial = None, SERIAL

    def set_from_svo_file(self, path):
        self.svo = Path(path)

    def set_from_serial_number(self, serial):
        self.serial = serial


class RuntimeParameters:
    pass


class RecordingParameters:
    def __init__(self, path, compression):
        self.path = Path(path)


class Mat:
    buffer = None

    def get_data(self, deep_copy=False):
        return self.buffer.copy() if deep_copy else self.buffer

    def fill(self, values):
        if self.buffer is None:
            self.buffer = values
        self.buffer[:] = values


class Camera:
    @staticmethod
    def get_sdk_version():
        return "4.2.5" if _condition() == "version-4" else "5.1.0"

    def open(self, init):
        self._init, self._position, self._recording = init, 0, None
        self._settings = {"EXPOSURE": 40, "GAIN": 12, "WHITEBALANCE_TEMPERATURE": 4600}
        self._settings |= {"AEC_AGC": 1, "WHITEBALANCE_AUTO": 1}
        if init.svo:
            return ERROR_CODE.SUCCESS if init.svo.exists() else ERROR_CODE.INVALID_SVO_FILE
        absent = _condition() == "unplugged" or init.serial != SERIAL
        return ERROR_CODE.CAMERA_NOT_DETECTED if absent else ERROR_CODE.SUCCESS

    def get_camera_information(self):
        drift_px = 0 if self._init.camera_disable_self_calib else np.random.normal()
        lens = SimpleNamespace(fx=53.3, fy=53.3, cx=64 + drift_px, cy=36)
        calibration = SimpleNamespace(calibration_parameters=SimpleNamespace(left_cam=lens))
        return SimpleNamespace(serial_number=SERIAL, camera_configuration=calibration)

    def grab(self, runtime):
        condition = _condition()
        time.sleep(3600 if condition == "hung" else 1 / 30)
        if condition == "unplugged":
            return ERROR_CODE.CAMERA_NOT_DETECTED
        if self._init.svo and self._position >= self._init.svo.stat().st_size:
            return ERROR_CODE.END_OF_SVOFILE_REACHED
        self._position += 1
        self._arrival_ns = time.time_ns()
        self._torn = condition == "torn" and self._position % 3 > 0
        if self._recording:
            self._recording.write(b".")
        return ERROR_CODE.CORRUPTED_FRAME if self._torn else ERROR_CODE.SUCCESS

    def set_svo_position(self, position):
        self._position = position

    def get_timestamp(self, reference):
        return SimpleNamespace(get_nanoseconds=lambda: self._arrival_ns)

    def retrieve_image(self, mat, view):
        mat.fill(np.full((*SHAPE, 4), (self._position % 256, 255 * self._torn, 200, 255), np.uint8))
        return ERROR_CODE.SUCCESS

    def retrieve_measure(self, mat, measure):
        depth = np.full(SHAPE, 0.75 * self._init.coordinate_units.value, np.float32)
        depth[0, :3] = np.nan, np.inf, -np.inf
        mat.fill(depth)
        return ERROR_CODE.SUCCESS

    def get_camera_settings(self, setting):
        return ERROR_CODE.SUCCESS, self._settings[setting.name]

    def set_camera_settings(self, setting, value):
        if _condition() != "stubborn":
            self._settings[setting.name] = value
            if setting.name in _CLEARS:
                self._settings[_CLEARS[setting.name]] = 0
        return ERROR_CODE.SUCCESS

    def enable_recording(self, parameters):
        try:
            self._recording = parameters.path.open("wb")
        except OSError:
            return ERROR_CODE.SVO_RECORDING_ERROR
        return ERROR_CODE.SUCCESS

    def disable_recording(self):
        self._recording.close()
        self._recording = None

    def close(self):
        pass
