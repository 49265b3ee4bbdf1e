"""Reports as files: a CSV table, and an HTML page that needs nothing beside it."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

import cv2
import numpy as np

from app.models.arrays import Image
from app.models.errors import InputError
from app.models.evaluation.report import THRESHOLDS, Mistake, Report, Scores
from app.models.evaluation.scores import RECALLS
from app.models.files import write_text
from app.models.images import read_reduced
from app.models.tables import write_csv
from app.models.text import mark, tr

MISTAKE_TITLES = {"miss": mark("Misses"), "false_alarm": mark("False alarms")}
_PICTURES = 24
_COLOURS = ("#d9730d", "#2b7bba", "#2f9e62", "#a352c7", "#c9444d", "#6b7280")
_STYLE = """
body { font: 15px system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em; color: #1c2128 }
table { border-collapse: collapse } td, th { padding: .3em .9em; border-bottom: 1px solid #d8dde3 }
td { text-align: right; font-variant-numeric: tabular-nums } th { text-align: left }
figure { display: inline-block; margin: 0 .6em .6em 0; vertical-align: top; font-size: 12px }
figcaption { max-width: 144px; overflow-wrap: anywhere } svg { margin-right: 2em; font-size: 12px }
"""


def write_report(path: Path, reports: Sequence[Report]) -> None:
    """Write one report, or several to compare, in the format that the suffix names."""
    check_report_path(path)
    if path.suffix.lower() == ".csv":
        header = ["model", "kind", "name", "labels", "map50", "precision", "recall", "f1", "map50_95", "conf"]
        write_csv(path, header, (row for report in reports for row in _csv_rows(report)))
    else:
        body = "\n".join(map(_html, reports))
        title = escape(", ".join(report.model for report in reports))
        write_text(
            path, f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>{body}'
        )


def check_report_path(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".html", ".htm"):
        raise InputError(tr("{file}: a report's name must end in .html or .csv.", file=path))


def mistake_picture(mistake: Mistake, side_px: int) -> Image:
    """A square close-up, with the box drawn on it."""
    photo, (width, _) = read_reduced(mistake.image, 640)
    x1, y1, x2, y2 = (value * photo.shape[1] / width for value in mistake.box)
    zoom = side_px / max(48, 1.8 * (x2 - x1), 1.8 * (y2 - y1))
    left, top = (side_px - (x1 + x2) * zoom) / 2, (side_px - (y1 + y2) * zoom) / 2
    picture = cv2.warpAffine(photo, np.array([[zoom, 0, left], [0, zoom, top]]), (side_px, side_px))
    corners = [(round(x * zoom + left), round(y * zoom + top)) for x, y in ((x1, y1), (x2, y2))]
    for colour, thickness in (((0, 0, 0), side_px // 40), ((255, 255, 255), side_px // 100)):
        cv2.rectangle(picture, corners[0], corners[1], colour, thickness)
    return picture


def mistake_caption(mistake: Mistake) -> str:
    return mistake.label if mistake.score is None else f"{mistake.label} {mistake.score:.2f}"


def _figures(scores: Scores) -> list[float]:
    return [round(value, 4) for value in (scores.map50, scores.precision, scores.recall, scores.f1)]


def _csv_rows(report: Report) -> Iterable[list[object]]:
    yield [report.model, "all", "", report.labels, *_figures(report), round(report.map50_95, 4), report.conf]
    for row in report.slices:
        yield [report.model, row.kind.lower(), row.title, row.labels, *_figures(row), "", report.conf]
    for key, value in report.more.items():
        yield [report.model, "more", key, report.labels, round(value, 4), "", "", "", "", report.conf]


def _html(report: Report) -> str:
    summary = tr(
        "{photos} photos. mAP50-95 is {map:.1f}. The threshold is {conf:.2f}; F1 suggests {best:.2f}.",
        photos=report.photos,
        map=100 * report.map50_95,
        conf=report.conf,
        best=report.suggested_conf,
    )
    rows = [(tr("All"), report), *((f"{tr(row.kind)}: {row.title}", row) for row in report.slices)]
    names = [*report.classes, tr("background")]
    parts = [
        f"<h1>{escape(report.model)}</h1><p>{escape(summary)}</p>",
        _table(
            ["", tr("Labels"), "mAP50", tr("Precision"), tr("Recall"), "F1"],
            [[name, row.labels, *(f"{100 * value:.1f}" for value in _figures(row))] for name, row in rows],
        ),
        _table([], [[key, f"{value:.4g}"] for key, value in report.more.items()]),
        f"<h2>{escape(tr('Curves'))}</h2>",
        _plot(tr("Recall"), tr("Precision"), RECALLS.tolist(), report.precisions),
        _plot(tr("Threshold"), "F1", THRESHOLDS.tolist(), {"F1": report.f1s}),
        f"<h2>{escape(tr('Confusion'))}</h2>",
        _table(
            [tr("Labelled ↓  Found →"), *names],
            [[name, *row] for name, row in zip(names, report.confusion, strict=True)],
        ),
    ]
    for kind, title in MISTAKE_TITLES.items():
        shown = [mistake for mistake in report.mistakes if mistake.kind == kind][:_PICTURES]
        parts += [f"<h2>{escape(tr(title))}</h2>", *map(_figure, shown)] if shown else []
    return "\n".join(parts)


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = ["".join(f"<th>{escape(cell)}" for cell in header)]
    for name, *cells in rows:
        lines.append(f"<th>{escape(str(name))}" + "".join(f"<td>{escape(str(cell))}" for cell in cells))
    return "<table><tr>" + "<tr>".join(lines) + "</table>"


def _plot(across: str, up: str, xs: Sequence[float], curves: dict[str, list[float]]) -> str:
    """Both axes run from 0 to 1, over a 300 x 200 frame."""
    parts = ['<rect width="300" height="200" fill="none" stroke="#aab2bd"/>']
    for tick in (0, 0.5, 1):
        parts.append(f'<text x="{300 * tick}" y="215" text-anchor="middle">{tick}</text>')
        parts.append(f'<text x="-6" y="{204 - 200 * tick}" text-anchor="end">{tick}</text>')
    parts.append(f'<text x="150" y="232" text-anchor="middle">{escape(across)}</text>')
    parts.append(f'<text transform="translate(-32 100) rotate(-90)" text-anchor="middle">{escape(up)}</text>')
    for index, (name, ys) in enumerate(curves.items()):
        colour = _COLOURS[index % len(_COLOURS)]
        points = " ".join(f"{300 * x:.1f},{200 * (1 - y):.1f}" for x, y in zip(xs, ys, strict=True))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<text x="8" y="{192 - 15 * index}" fill="{colour}">{escape(name)}</text>')
    return f'<svg viewBox="-45 -8 360 246" width="360">{"".join(parts)}</svg>'


def _figure(mistake: Mistake) -> str:
    caption = escape(f"{mistake_caption(mistake)}, {mistake.image.name}")
    try:
        jpeg = base64.b64encode(cv2.imencode(".jpg", mistake_picture(mistake, 144))[1].tobytes()).decode()
    except InputError:
        return f"<figure><figcaption>{caption}</figcaption></figure>"
    return (
        f'<figure><img alt="" src="data:image/jpeg;base64,{jpeg}"><figcaption>{caption}</figcaption></figure>'
    )
