"""MOTChallenge text files: frame, id, left, top, width, height and score on each line."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import write_text
from app.models.frames import Frame
from app.models.perception.deepsort import MAX_AGE
from app.models.perception.following import Tracks
from app.models.perception.types import Detection
from app.models.tables import read_numbers
from app.models.text import tr

MAX_BOXES_A_FRAME = 2000
_LARGEST = 1e8
_NO_PICTURE = np.empty((0, 0, 3), np.uint8)


def read_mot(path: Path) -> Array:
    """Rows of the seven numbers, in order of frame. Boxes with no area are left out.

    Unless every score is from 0 to 1, they mean nothing that is known, and all count as 1.
    """
    rows = read_numbers(path)
    if not rows:
        raise InputError(tr("{file}: there are no boxes in it.", file=path))
    table = np.array([(*row, 1.0)[:7] if len(row) >= 6 else [np.nan] * 7 for row in rows])
    sound = (
        (np.abs(table[:, :6]) < _LARGEST).all(1) & (table[:, 0] >= 0) & (table[:, 0] == table[:, 0].round())
    )
    if not sound.all():
        raise InputError(
            tr(
                "{file}: row {row} is not a frame number, id, left, top, width and height.",
                file=path,
                row=int(sound.argmin()) + 1,
            )
        )
    if np.unique(table[:, 0], return_counts=True)[1].max() > MAX_BOXES_A_FRAME:
        raise InputError(tr("{file}: a frame has over {limit} boxes.", file=path, limit=MAX_BOXES_A_FRAME))
    if not ((table[:, 6] >= 0) & (table[:, 6] <= 1)).all():
        table[:, 6] = 1
    table = table[(table[:, 4:6] > 0).all(1)]
    if not len(table):
        raise InputError(tr("{file}: there are no boxes in it.", file=path))
    in_order: Array = table[np.argsort(table[:, 0], kind="stable")]
    return in_order


def corners(table: Array) -> Array:
    return np.column_stack([table[:, 2:4], table[:, 2:4] + table[:, 4:6]])


def as_frames(table: Array, rate_hz: float) -> Iterator[tuple[Frame, list[Detection]]]:
    """Frames with no picture. Empty ones come too, for as long as any tracker would count them."""
    numbers, starts = np.unique(table[:, 0].astype(int), return_index=True)
    before = int(numbers[0])
    for number, rows in zip(numbers.tolist(), np.split(table, starts[1:]), strict=True):
        for empty in range(before + 1, min(number, before + MAX_AGE + 2)):
            yield Frame(_NO_PICTURE, empty / rate_hz, empty - 1), []
        boxes = zip(rows[:, 6].tolist(), corners(rows).tolist(), strict=True)
        yield (
            Frame(_NO_PICTURE, number / rate_hz, number - 1),
            [Detection("", s, tuple(box)) for s, box in boxes],
        )
        before = number


def as_table(tracks: Tracks) -> Array:
    rows = [
        (index + 1, track_id, *seen.detection.box, seen.detection.score)
        for track_id, track in tracks.items()
        for index, seen in track.items()
    ]
    table = np.array(sorted(rows), float).reshape(-1, 7)
    table[:, 4:6] -= table[:, 2:4]
    return table


def write_mot(path: Path, table: Array) -> None:
    line = "{:.0f},{:.0f},{:.2f},{:.2f},{:.2f},{:.2f},{:.3f},-1,-1,-1\n"
    write_text(path, "".join(line.format(*row) for row in table.tolist()))
