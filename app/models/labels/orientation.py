"""EXIF orientation, which some tools apply to a photo and others ignore."""

import shutil
from pathlib import Path

from PIL import ExifTags
from PIL import Image as Pillow

from app.models.arrays import Point
from app.models.errors import InputError
from app.models.images import read_image, write_image
from app.models.text import tr

_UPRIGHT = 1
_HEAD_BYTES = 1 << 16


def orientation(path: Path) -> int:
    """From 1, for a photo stored upright, to 8."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            if head.startswith(b"\xff\xd8") and b"Exif" not in head:  # Much quicker than parsing a header.
                return _UPRIGHT
            with Pillow.open(file) as header:
                has_tags = "exif" in header.info or header.format == "TIFF"
                turn = header.getexif().get(ExifTags.Base.Orientation) if has_tags else None
    except (OSError, SyntaxError, ValueError):
        raise InputError(tr("{file}: this is not an image, or it is damaged.", file=path)) from None
    return turn if isinstance(turn, int) and 1 <= turn <= 8 else _UPRIGHT


def upright_point(x: float, y: float, turn: int, width: int, height: int) -> Point:
    """Where a stored pixel of a sideways photo (orientation 5 to 8) lies once that is `width` by `height`."""
    return (width - y if turn in (6, 7) else y), (height - x if turn in (7, 8) else x)


def copy_upright(source: Path, target: Path) -> None:
    """A copy that every reader sees the same way up. Only a photo that needs turning is encoded again."""
    if orientation(source) == _UPRIGHT:
        shutil.copyfile(source, target)
    else:
        write_image(target, read_image(source), jpeg_quality=97)
