"""A board as a PDF that prints true to scale."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from app.models.calibration.boards import Board
from app.models.errors import InputError
from app.models.text import tr

SHEETS_MM = {"A4": (297, 210), "A3": (420, 297), "A2": (594, 420), "A1": (841, 594), "A0": (1189, 841)}
RULER_MM = 100
_MARGIN_MM = 15
_PX_PER_MM = 12


def write_pdf(board: Board, path: Path) -> str:
    """On the smallest sheet that holds it, with a ruler to check the print by. Returns the sheet's name."""
    square_mm = 1000 * board.square_m
    name, sheet_mm = _sheet(board.columns * square_mm, board.rows * square_mm)
    square_px = round(square_mm * _PX_PER_MM)
    px_per_mm = square_px / square_mm  # The resolution gives way, so that a square is whole pixels.
    page = Image.new("1", (round(sheet_mm[0] * px_per_mm), round(sheet_mm[1] * px_per_mm)), 1)
    pattern = Image.fromarray(board.picture(square_px) > 127)
    left, top = (page.width - pattern.width) // 2, (page.height - pattern.height) // 2
    page.paste(pattern, (left, top))

    draw, font = ImageDraw.Draw(page), ImageFont.load_default(3 * px_per_mm)
    start, line = _MARGIN_MM * px_per_mm, page.height - 7 * px_per_mm
    draw.line((start, line, start + RULER_MM * px_per_mm, line), 0, 3)
    for mm in range(0, RULER_MM + 1, 10):
        draw.line((start + mm * px_per_mm, line - 2 * px_per_mm, start + mm * px_per_mm, line), 0, 3)
    draw.text((start + (RULER_MM + 3) * px_per_mm, line), f"{RULER_MM} mm", 0, font, "ls")
    markers = f", DICT_{board.dictionary}" if board.kind == "charuco" else ""
    caption = f"PickDesk {board.kind} {board.columns} x {board.rows}, {square_mm:g} mm{markers}"
    draw.text((start, 9 * px_per_mm), caption, 0, font, "ls")
    page.save(path, "PDF", resolution=25.4 * px_per_mm, title=caption)
    return name


def printing_advice(sheet: str) -> str:
    return tr(
        "Print it on {sheet} at 100%, check that its ruler is {ruler} mm long, and glue it down flat.",
        sheet=sheet,
        ruler=RULER_MM,
    )


def _sheet(width_mm: float, height_mm: float) -> tuple[str, tuple[int, int]]:
    for name, (long_mm, short_mm) in SHEETS_MM.items():
        sheet_mm = (long_mm, short_mm) if width_mm >= height_mm else (short_mm, long_mm)
        if width_mm + 2 * _MARGIN_MM <= sheet_mm[0] and height_mm + 2 * _MARGIN_MM <= sheet_mm[1]:
            return name, sheet_mm
    raise InputError(tr("The board is too large for an A0 sheet. Use fewer or smaller squares."))
