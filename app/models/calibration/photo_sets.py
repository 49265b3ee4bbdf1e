"""A folder of board photos, with a table of the arm's poses and perhaps a lens file."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from app.models.arrays import Array
from app.models.calibration.boards import Board
from app.models.calibration.finder import BoardFinder, BoardView
from app.models.calibration.lens import Lens
from app.models.calibration.pose_files import MAX_POSE_FILE_MB
from app.models.calibration.solve import MOST_POSES
from app.models.errors import InputError
from app.models.files import read_text
from app.models.images import find_images, read_image
from app.models.parallel import map_ahead
from app.models.progress import Advance
from app.models.text import tr

_MATRIX_KEYS = ("k", "camera_matrix", "cameramatrix", "intrinsic", "mtx")
_DISTORTION_KEYS = ("dist", "d", "distortion", "distortion_coefficients", "dist_coeffs", "distcoeffs")


class _LensLoader(yaml.SafeLoader):
    """Reads OpenCV's tagged matrices as plain mappings."""


_LensLoader.add_constructor("tag:yaml.org,2002:opencv-matrix", _LensLoader.construct_mapping)  # type: ignore[type-var]


def only_file(folder: Path, suffixes: Sequence[str], option: str) -> Path | None:
    found = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in suffixes)
    if len(found) > 1:
        names = ", ".join(path.name for path in found[:5])
        raise InputError(
            tr("{file}: choose among {names} with {option}.", file=folder, names=names, option=option)
        )
    return found[0] if found else None


def photos_in(folder: Path, pose_file: Path | None = None) -> list[Path]:
    """In the order in which the pose file names them, if it does, and else in natural order."""
    photos = find_images(folder)
    if not 0 < len(photos) <= MOST_POSES:
        raise InputError(tr("{file}: the folder must hold 1 to {most} photos.", file=folder, most=MOST_POSES))
    by_name = {photo.name.casefold(): photo for photo in photos}
    text = read_text(pose_file, MAX_POSE_FILE_MB).casefold() if pose_file else ""
    cells = (cell.strip() for cell in re.split(r'[,;|"\t\n/\\]', text))
    words = (word for cell in cells for word in ([cell] if cell in by_name else cell.split()))
    return [by_name[word] for word in words if word in by_name] or photos


def find_boards(
    photos: Sequence[Path], board: Board, warn: Callable[[str], None], advance: Advance
) -> dict[int, BoardView]:
    """By each photo's index. One with no board is skipped, with a warning."""

    def find(photo: Path) -> BoardView:
        picture = read_image(photo)
        try:
            return BoardFinder(board).find(picture)
        except InputError as error:
            raise InputError(f"{photo}: {error}") from None

    views, misses = {}, []
    for index, (_, found) in enumerate(map_ahead(find, photos, os.cpu_count() or 1)):
        advance(index / len(photos))
        if isinstance(found, InputError):
            misses.append(found)
        else:
            views[index] = found
    if not views:
        raise misses[0]
    if len({view.size for view in views.values()}) > 1:
        raise InputError(tr("{file}: the photos are not all of one size.", file=photos[0].parent))
    for miss in misses:
        warn(str(miss))
    return views


def read_lens(path: Path, size: tuple[int, int]) -> Lens:
    """From OpenCV's or ROS's YAML, or from JSON with `K` and `dist`. It must suit photos of this size."""
    text = read_text(path, 1)
    try:
        if path.suffix.lower() == ".json":
            document = json.loads(text)
        else:
            document = yaml.load(text.replace("%YAML:", "#").expandtabs(3), _LensLoader)
        fields = {key.lower(): value for key, value in (document.get("intrinsics") or document).items()}
        lens = Lens.from_matrix(_array(fields, _MATRIX_KEYS).reshape(3, 3), _array(fields, _DISTORTION_KEYS))
    except (yaml.YAMLError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise InputError(
            tr("{file}: expected a 3×3 camera_matrix and its distortion_coefficients.", file=path)
        ) from None
    if np.abs(np.divide((lens.cx, lens.cy), size) - 0.5).max() > 0.12:
        raise InputError(
            tr(
                "{file}: this lens is not for photos of {width} × {height}.",
                file=path,
                width=size[0],
                height=size[1],
            )
        )
    return lens


def _array(fields: dict[str, Any], keys: Sequence[str]) -> Array:
    value = fields[min(keys, key=lambda key: key not in fields)]
    return np.array(value["data"] if isinstance(value, dict) else value, float)
