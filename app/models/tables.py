"""Tables of numbers as spreadsheets and people save them, and CSV that a spreadsheet opens safely."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import read_text, replacing
from app.models.text import tr

MAX_TABLE_MB = 200
_SEPARATORS = "\t;|, "
_BLANKS = frozenset({"", "-", "na", "n/a", "#n/a", "null", "none"})
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def read_columns(path: Path, names: Sequence[str]) -> Array:
    """The named columns, in that order, as (rows, columns). An empty cell is NaN.

    Titles above the header, empty rows and other columns are passed over; `x (mm)` matches `x_mm`.
    """
    lines = _lines(path)
    wanted = [_plain(name) for name in names]
    for number, line in enumerate(lines[:100], 1):
        for separator in _SEPARATORS:
            header = [_plain(cell) for _, row in _rows(path, [line], separator) for cell in row]
            if set(wanted) <= set(header):
                if any(header.count(name) > 1 for name in wanted):
                    raise InputError(
                        tr("{file}, line {line}: a column is named twice.", file=path, line=number)
                    )
                body = _rows(path, lines[number:], separator, number)
                return _columns(path, body, header, names)
    raise InputError(tr("{file}: no row names the columns {names}.", file=path, names=", ".join(names)))


def read_numbers(path: Path) -> list[list[float]]:
    """The rows of a table that has no column names to go by. Titles and a header are passed over."""
    lines = _lines(path)
    start = next(
        (i for i, line in enumerate(lines) if re.match(r'[\s",;|]*[-+]?[.,]?\d+[\d.eE+-]*"?[\s,;|]', line)),
        None,
    )
    if start is None:
        return []
    separator = next(mark for mark in _SEPARATORS if mark in lines[start].strip() or mark == " ")
    return [
        [_number(path, line, cell) for cell in row[: _filled(row)]]
        for line, row in _rows(path, lines[start:], separator, start)
    ]


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The byte order mark makes Excel read Chinese; the apostrophe keeps text from becoming a formula."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_as_text, header))
        writer.writerows(map(_as_text, row) for row in rows)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def _lines(path: Path) -> list[str]:
    """NFKC turns the full-width digits and commas of a Chinese keyboard into plain ones."""
    return unicodedata.normalize("NFKC", read_text(path, MAX_TABLE_MB)).replace("−", "-").splitlines()


def _rows(path: Path, lines: list[str], separator: str, skipped: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with its line number."""
    reader = csv.reader(
        map(str.strip, lines) if separator == " " else lines, delimiter=separator, skipinitialspace=True
    )
    try:
        for row in reader:
            if _filled(row) and not row[0].startswith(("# ", "//")):
                yield skipped + reader.line_num, row
    except csv.Error as error:
        raise InputError(tr("{file}: this is not a table ({cause}).", file=path, cause=error)) from None


def _columns(
    path: Path, rows: Iterable[tuple[int, list[str]]], header: list[str], names: Sequence[str]
) -> Array:
    places = [header.index(_plain(name)) for name in names]
    units = [name.rpartition("_")[2] for name in names]
    table: list[list[float]] = []
    for line, row in rows:
        if _filled(row) > len(header):
            raise InputError(
                tr(
                    "{file}, line {line}: there are more cells than columns. Are the decimal marks commas?",
                    file=path,
                    line=line,
                )
            )
        cells = [row[place] if place < len(row) else "" for place in places]
        if not table and list(map(_plain, cells)) == units:
            continue  # A row of units, and the very ones that the names promise.
        if _plain(row[0]) != header[0] or not header[0]:  # Joined files repeat their header.
            table.append([_number(path, line, cell) for cell in cells])
    return np.array(table, float).reshape(-1, len(places))


def _filled(row: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _number(path: Path, line: int, cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        if cell.strip().casefold() in _BLANKS:
            return math.nan
        raise InputError(
            tr('{file}, line {line}: "{cell}" is not a plain number.', file=path, line=line, cell=cell[:40])
        ) from None
