"""Unrelated photos, with depth where a depth image and the camera's intrinsics lie beside them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import read_bytes, read_text
from app.models.frames import Frame, Intrinsics
from app.models.images import find_images, image_size, read_image
from app.models.text import tr

INTRINSICS_FILE = "intrinsics.json"
_COLOUR = re.compile(r"(?<![a-z])(colou?r|rgb)(?![a-z])", re.IGNORECASE)
_NOT_A_PHOTO = re.compile(r"(?<![a-z])(depth|masks?)(?![a-z])", re.IGNORECASE)


class _Lens(BaseModel):
    fx: FiniteFloat = Field(gt=0)
    fy: FiniteFloat = Field(gt=0)
    cx: FiniteFloat
    cy: FiniteFloat
    width: int | None = None
    height: int | None = None
    depth_unit_m: FiniteFloat = Field(0.001, gt=0)


class Stills:
    """A Clip. `a_color.jpg` takes its depth from `a_depth.png`, and `color/a.jpg` from `depth/a.png`."""

    times_s = None
    problem = None

    def __init__(self, paths: Sequence[Path]) -> None:
        self.name = str(paths[0])
        self._files = [file for path in paths for file in (_photos_in(path) if path.is_dir() else [path])]
        if not self._files:
            raise InputError(tr("{file}: there are no images in this folder.", file=paths[0]))

    def __len__(self) -> int:
        return len(self._files)

    def read(self, index: int) -> Frame:
        path = self._files[index]
        bgr = read_image(path)
        depth_m, intrinsics = _depth_for(path, (bgr.shape[1], bgr.shape[0]))
        return Frame(bgr, float(index), index, depth_m, intrinsics, name=str(path))

    def close(self) -> None:
        """No file is held open."""


def _photos_in(folder: Path) -> list[Path]:
    @cache
    def has_lens(parent: Path) -> bool:
        return (parent / INTRINSICS_FILE).is_file()

    def is_photo(path: Path) -> bool:
        beside = _NOT_A_PHOTO.search(path.stem) and has_lens(path.parent)
        return not (beside or (_NOT_A_PHOTO.fullmatch(path.parent.name) and has_lens(path.parent.parent)))

    return list(filter(is_photo, find_images(folder)))


def _depth_for(photo: Path, size_px: tuple[int, int]) -> tuple[Array | None, Intrinsics | None]:
    if _COLOUR.fullmatch(photo.parent.name):
        root = photo.parent.parent
        depth_file = root / "depth" / f"{_COLOUR.sub('depth', photo.stem)}.png"
    else:
        root = photo.parent
        depth_file = root / f"{_COLOUR.sub('depth', photo.stem)}.png"
    lens_file = root / INTRINSICS_FILE
    if depth_file.stem == photo.stem and root == photo.parent:
        return None, None
    if not depth_file.is_file() or not lens_file.is_file():
        return None, None
    try:
        lens = _Lens.model_validate_json(read_text(lens_file, limit_mb=1))
    except ValidationError:
        raise InputError(tr("{file}: it must be JSON with fx, fy, cx and cy.", file=lens_file)) from None
    if (lens.width or size_px[0], lens.height or size_px[1]) != size_px:
        raise InputError(tr("{file}: it is for images of another size.", file=lens_file))
    if image_size(depth_file) != size_px:
        raise InputError(tr("{file}: depth must be aligned with colour, at the same size.", file=depth_file))
    counts = cv2.imdecode(np.frombuffer(read_bytes(depth_file), np.uint8), cv2.IMREAD_UNCHANGED)
    if counts is None or counts.dtype != np.uint16 or counts.ndim != 2:
        raise InputError(tr("{file}: depth must be a whole 16-bit grey PNG.", file=depth_file))
    depth_m = counts * np.float32(lens.depth_unit_m)
    depth_m[counts == 0] = np.nan
    return depth_m, Intrinsics(lens.fx, lens.fy, lens.cx, lens.cy)
