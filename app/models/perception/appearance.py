"""DeepSORT's appearance net at run time: a unit vector for each boxed fruit."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike

from app.models.arrays import Array, Image
from app.models.errors import InputError
from app.models.perception.detector_info import MODEL_FILE
from app.models.perception.runtime import OnnxModel
from app.models.resources import resource
from app.models.text import tr

SIDE_PX = 64
WIDTH = 256
GATE_NOTE, RANK_NOTE = "appearance_gate", "appearance_rank1"


class Appearance:
    """From an ONNX file or a training run's folder. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self._net = OnnxModel(path / MODEL_FILE if path.is_dir() else path, threads=1)
        try:
            self.gate = float(self._net.notes[GATE_NOTE])
            """The largest cosine distance between two looks at one fruit, measured in training."""
        except (KeyError, ValueError):
            raise InputError(
                tr("{file}: this is not an appearance net. Train one with the recipe reid.", file=path)
            ) from None

    def describe(self, bgr: Image, boxes: Array) -> Array:
        return self.describe_cuts([cut_out(bgr, box) for box in boxes])

    def describe_cuts(self, cuts: list[Image]) -> Array:
        # One at a time, as each size of batch would be compiled anew.
        return np.array([self._net.run(cut[None])[0][0].copy() for cut in cuts]).reshape(-1, WIDTH)


@lru_cache(maxsize=1)
def shipped_appearance() -> Appearance:
    """Kept, since tracks start afresh at every seek and every photo."""
    return Appearance(resource("models", "reid"))


def cut_out(bgr: Image, box: ArrayLike, side_px: int = SIDE_PX) -> Image:
    """The box, stretched to a square. Past the picture's border, its edge is repeated."""
    x1, y1, x2, y2 = np.asarray(box, float).tolist()
    across, down = (x2 - x1) / side_px, (y2 - y1) / side_px
    place = np.array([[across, 0, x1 + across / 2 - 0.5], [0, down, y1 + down / 2 - 0.5]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(bgr, place, (side_px, side_px), flags=flags, borderMode=cv2.BORDER_REPLICATE)
