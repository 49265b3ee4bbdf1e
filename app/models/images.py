"""Image files. Every reader goes through here, so a photo is upright in the same way everywhere."""

import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags
from PIL import Image as Pillow

from app.models.arrays import Image
from app.models.errors import InputError
from app.models.files import no_such_file, read_bytes, write_bytes
from app.models.text import tr

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"})
MAX_MEGAPIXELS = 200
_REDUCED = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
_QUARTER_TURNS = (5, 6, 7, 8)
_DIGITS = re.compile(r"\d+")

Pillow.MAX_IMAGE_PIXELS = None  # Pillow reads only headers here, and MAX_MEGAPIXELS is the limit.


def natural_key(name: str) -> str:
    """Sorts frame2 before frame10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name.casefold())


def visible_in_order(names: Iterable[str]) -> list[str]:
    """In natural order, less the hidden ones."""
    return sorted((name for name in names if not name.startswith(".")), key=natural_key)


def find_images(folder: Path) -> list[Path]:
    """Every image below a folder, in natural order. Hidden files and folders are passed over."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = visible_in_order(folders)
        base = Path(parent)
        found += (base / name for name in sorted(filter(is_image_name, names), key=natural_key))
    return found


def is_image_name(name: str) -> bool:
    return not name.startswith(".") and name[name.rfind(".") :].lower() in IMAGE_SUFFIXES


def image_size(path: Path) -> tuple[int, int]:
    """Width and height of the upright image, from its header alone."""
    return _header(path, path)[0]


def read_image(path: Path, min_side_px: int | None = None) -> Image:
    """The upright image. See `read_reduced` for `min_side_px`."""
    return read_reduced(path, min_side_px)[0]


def read_reduced(path: Path, min_side_px: int | None) -> tuple[Image, tuple[int, int]]:
    """The upright image and the original's width and height.

    A JPEG is decoded at 1/2, 1/4 or 1/8 size, which is much quicker, as long as its longer side
    stays at least `min_side_px`.
    """
    data = read_bytes(path)
    size, is_jpeg = _header(io.BytesIO(data), path)
    flag = cv2.IMREAD_COLOR
    if is_jpeg and min_side_px:
        flag = next((mode for by, mode in _REDUCED.items() if max(size) >= by * min_side_px), flag)
    image = cv2.imdecode(np.frombuffer(data, np.uint8), flag)
    if image is None:
        raise InputError(tr("{file}: the image is damaged or cut short.", file=path))
    return image, size


def write_image(path: Path, image: Image, jpeg_quality: int = 92) -> None:
    """Write in the format that the suffix names."""
    options = [cv2.IMWRITE_JPEG_QUALITY, jpeg_quality] if path.suffix.lower() in (".jpg", ".jpeg") else []
    write_bytes(path, cv2.imencode(path.suffix, image, options)[1].tobytes())


def _header(source: Path | IO[bytes], path: Path) -> tuple[tuple[int, int], bool]:
    try:
        with Pillow.open(source) as header:
            width, height = header.size
            is_jpeg = header.format in ("JPEG", "MPO")
            # Asking a PNG for EXIF that it lacks would decode it whole. Pillow turns a TIFF's size itself.
            if "exif" in header.info and header.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS:
                width, height = height, width
    except FileNotFoundError:
        raise no_such_file(path) from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(tr("{file}: this is not an image, or it is damaged.", file=path)) from None
    if width * height > MAX_MEGAPIXELS * 1e6:
        raise InputError(
            tr("{file}: the image is over the limit of {limit} megapixels.", file=path, limit=MAX_MEGAPIXELS)
        )
    return (width, height), is_jpeg
