"""One fruit's path from a spreadsheet."""

from pathlib import Path

import numpy as np

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.perception.rest import MIN_POINTS, MIN_SPAN_S, is_long_enough
from app.models.tables import read_columns
from app.models.text import tr

COLUMNS = ("t_s", "x_mm", "y_mm", "z_mm")
_LATE_START_S = 1.0
_FURTHEST_MM = 1e5
_SAME_PLACE_MM = 30


def read_path(file: Path, after_s: float = np.inf) -> Array:
    """Rows of time, x, y, z in metres, up to `after_s`. Rows with no measurement are left out.

    Time counts from 0, unless the file starts a second or more later, as a clock's readings would.
    """
    rows = read_columns(file, COLUMNS)
    rows = rows[np.isfinite(rows[:, 0])]
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    if len(rows) and rows[0, 0] >= _LATE_START_S:
        rows[:, 0] -= rows[0, 0]
    rows = rows[rows[:, 0] <= after_s + 1e-6]
    depths_mm = rows[np.isfinite(rows[:, 3]) & (rows[:, 3] != 0), 3]
    if not len(depths_mm):  # A plain video has none.
        rows[:, 3] = 0
    elif depths_mm.min() > 100:  # Depth cameras write 0 where they see nothing.
        rows[rows[:, 3] == 0, 3] = np.nan
    rows = rows[np.isfinite(rows).all(1)]
    if (np.abs(rows[:, 1:]) > _FURTHEST_MM).any():
        raise InputError(tr("{file}: a position is over 100 m away. Give millimetres.", file=file))
    steps = np.diff(rows, axis=0, prepend=-np.inf)
    if (twice := (steps[:, 0] == 0) & (np.hypot(*steps[:, 1:3].T) > _SAME_PLACE_MM)).any():
        raise InputError(
            tr(
                "{file}: there are two places for {time:g} s. Give each fruit a file of its own.",
                file=file,
                time=rows[twice.argmax(), 0],
            )
        )
    rows = rows[steps.any(1)]
    if not is_long_enough(rows[:, 0]):
        raise InputError(
            tr(
                "{file}: the track is too short: {count} points over {span:.2f} s. "
                "It takes {least} points over {least_span} s.",
                file=file,
                count=len(rows),
                span=np.ptp(rows[:, 0]) if len(rows) else 0,
                least=MIN_POINTS,
                least_span=MIN_SPAN_S,
            )
        )
    return rows / (1, 1000, 1000, 1000)
