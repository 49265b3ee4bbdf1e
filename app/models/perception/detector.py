"""Finds fruit or buds in a picture."""

import pkgutil
import timeit
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from app.models.arrays import Array, Image
from app.models.errors import InputError
from app.models.images import read_reduced
from app.models.perception.detector_boxes import Found
from app.models.perception.detector_info import DetectorInfo, info_from_notes, model_file, model_name
from app.models.perception.detector_joints import SNAP_SHARE
from app.models.perception.runtime import OnnxModel
from app.models.perception.types import Detection
from app.models.text import tr

DECODERS = {
    "boxes": "app.models.perception.detector_boxes:decode_boxes",
    "ultralytics": "app.models.perception.detector_boxes:decode_ultralytics",
    "joints": "app.models.perception.detector_joints:decode_joints",
    "soa": "app.models.perception.detector_joints:decode_by_soa",
}
"""Functions of the net's outputs, the `DetectorInfo` and the least score, that return `Found`."""
_STRIDE_PX = 32
_BLANK = (114, 114, 114)


class Detector:
    """Any thread may use it. `run` takes images (1, H, W, 3) and returns the net's outputs."""

    def __init__(
        self,
        name: str,
        info: DetectorInfo,
        run: Callable[[Array], Sequence[Array]],
        conf: float | None = None,
        fixed_size: tuple[int, int] | None = None,
    ) -> None:
        if conf is not None and not 0 <= conf <= 1:
            raise InputError(tr("The confidence threshold must be from 0 to 1."))
        self.name, self.info = name, info
        self.classes = tuple(label_class.name for label_class in info.classes)
        self.conf = info.conf if conf is None else conf
        self._run, self._fixed_size = run, fixed_size
        self._decode: Callable[..., Found] = pkgutil.resolve_name(DECODERS[info.decoder])

    def detect(self, bgr: Image, size: tuple[int, int] | None = None, *, zoom: float = 1) -> list[Detection]:
        """Objects, best first. If `bgr` is a reduced copy, `size` is the original's width and height.

        With `zoom`, the net sees the picture that much larger than usual.
        """
        width, height = size or (bgr.shape[1], bgr.shape[0])
        canvas, (shown_width, shown_height) = fit_picture(
            bgr, round(self.info.side_px * zoom), self._fixed_size
        )
        found = self._decode(self._run(canvas[None]), self.info, self.conf)
        scale = np.array([width / shown_width, height / shown_height])
        boxes = (found.boxes.reshape(-1, 2, 2) * scale).clip(0, (width, height)).reshape(-1, 4)
        skeletons = [[]] * len(boxes) if found.joints is None else (found.joints * scale).tolist()
        detections = []
        for (x1, y1, x2, y2), score, row, joints in zip(
            boxes.tolist(), found.scores.tolist(), found.classes.tolist(), skeletons, strict=True
        ):
            if x2 > x1 and y2 > y1:
                occluded, class_id = divmod(row, len(self.classes))
                kind = self.info.classes[class_id]
                points = tuple((x, y) for x, y in joints[: len(kind.joints)])
                detections.append(Detection(kind.name, score, (x1, y1, x2, y2), points, bool(occluded)))
        return detections

    def without_correction(self) -> "Detector":
        """The same net, with its joints left where its heads put them."""
        info = replace(self.info, tuning={**self.info.tuning, SNAP_SHARE: 0})
        return Detector(self.name, info, self._run, self.conf, self._fixed_size)

    def detect_file(self, path: Path) -> list[Detection]:
        """Objects in the upright original's pixels. A large JPEG is decoded only as finely as needed."""
        return self.detect(*read_reduced(path, self.info.side_px))


def load_detector(
    model: str | Path, conf: float | None = None, *, threads: int | None = None, parallel: bool = False
) -> Detector:
    """`model` is a shipped name, an ONNX file or a training run's folder. See `OnnxModel` for the cores."""
    path = model_file(model)
    net = OnnxModel(path, threads=threads, parallel=parallel)
    try:
        info = info_from_notes(net.notes)
    except ValueError:
        raise net.unusable() from None
    if info.decoder not in DECODERS:
        raise net.unusable()
    detector = Detector(model_name(path), info, net.run, conf, net.fixed_size)
    if info.decoder == "ultralytics":
        net.take_unit_rgb()
        try:  # Only its output shows whether a stranger's file is a box detector.
            detector.detect(np.zeros((360, 640, 3), np.uint8))
        except (ValueError, IndexError):
            raise net.unusable() from None
    return detector


def frame_time_ms(detector: Detector) -> float:
    """The time that a 720p frame takes: the least of several, since other work may be running."""
    frame = np.full((720, 1280, 3), _BLANK, np.uint8)
    return 1000 * min(timeit.repeat(lambda: detector.detect(frame), number=1, repeat=15))


def fit_picture(
    bgr: Image, side_px: int, fixed_size: tuple[int, int] | None = None
) -> tuple[Image, tuple[int, int]]:
    """The net's input, padded below and to the right, and the width and height that the picture has in it."""
    height, width = bgr.shape[:2]
    room = fixed_size or (side_px, side_px)
    scale = min(room[0] / width, room[1] / height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    # Exact halving is the one averaging resize that is quick; below 2:1, bilinear hardly aliases.
    while bgr.shape[1] >= 2 * size[0] and bgr.shape[0] >= 2 * size[1]:
        bgr = cv2.resize(bgr, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    if bgr.shape[1::-1] != size:
        bgr = cv2.resize(bgr, size)
    right, below = (
        fixed_size[axis] - size[axis] if fixed_size else -size[axis] % _STRIDE_PX for axis in (0, 1)
    )
    return cv2.copyMakeBorder(bgr, 0, below, 0, right, cv2.BORDER_CONSTANT, value=_BLANK), size
