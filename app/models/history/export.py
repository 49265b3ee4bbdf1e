"""The attempts as a spreadsheet, and a shift as one page of HTML."""

import html
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from app.models.files import write_text
from app.models.history.records import FAILURES, Filter, newest, oldest_first, outcome_name, policy_name
from app.models.history.summary import DAY_S, Figures, Summary, figure, summarise
from app.models.picking.types import PHASE_NAMES, Outcome, Phase
from app.models.progress import Advance, unwatched
from app.models.store.workspace import Workspace
from app.models.tables import write_csv
from app.models.text import tr

_PHASES = [phase for phase in Phase if phase not in (Phase.IDLE, Phase.STOPPED)]
_FAILURES_LISTED = 50
_STYLE = """
body { font: 14px/1.5 Inter, "Noto Sans CJK SC", "Microsoft YaHei", sans-serif; color: #18222b;
  max-width: 860px; margin: 32px auto; padding: 0 16px }
h1 { margin: 0 } h2 { font-size: 16px; margin: 28px 0 4px } p, th, dt { color: #566472; font-weight: 400 }
dl { display: flex; gap: 12px }
dl div { flex: 1; border: 1px solid #d3dae1; border-radius: 8px; padding: 12px }
dd { margin: 0; font-size: 24px; font-weight: 600 } table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: 5px 12px 5px 0; border-bottom: 1px solid #d3dae1 }
mark { background: #fcefd0; padding: 6px 10px; border-radius: 6px }
"""


def export_csv(workspace: Workspace, wanted: Filter, path: Path, advance: Advance = unwatched) -> int:
    """Returns how many attempts it wrote."""
    total = summarise(workspace, wanted).listed
    outcomes = {outcome: outcome_name(outcome) if outcome else "" for outcome in (None, *Outcome)}
    rigs = tr("Real"), tr("Simulated")
    header = [
        tr("Attempt"),
        tr("Time"),
        tr("Rig"),
        tr("Crop"),
        tr("Policy"),
        tr("Outcome"),
        tr("Corrected from"),
    ]
    header += [tr("Reason"), tr("Model"), tr("Calibration"), tr("Lamp preset"), tr("Cycle, s")]
    header += [tr("{phase}, s", phase=tr(PHASE_NAMES[phase])) for phase in _PHASES]

    def rows() -> Iterator[Sequence[object]]:
        for done, each in enumerate(oldest_first(workspace, wanted)):
            if not done % 1000:
                advance(done / max(total, 1))
            yield (
                *(each.id, each.when, rigs[each.simulated], tr(each.crop), policy_name(each.policy)),
                *(outcomes[each.outcome], outcomes[each.corrected_from], each.why),
                *(each.model, each.calibration, each.lamp_preset, round(each.duration_s, 3)),
                *map(each.timings_s.get, _PHASES),
            )

    write_csv(path, header, rows())
    return total


def export_report(workspace: Workspace, wanted: Filter, path: Path, scope: str) -> None:
    """`scope` is the filter in words. The page needs no other file, and fetches nothing."""
    summary = summarise(workspace, wanted)
    failed = newest(workspace, replace(wanted, outcomes=FAILURES), _FAILURES_LISTED)
    written = tr("Written {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}")
    figures = [tr("Attempts"), tr("Picked"), tr("Success, %"), tr("Cycle, s"), tr("Picked an hour")]
    totals = zip(figures, _cells(summary.total), strict=True)
    cards = "".join(f"<div>{_tag('dt', name)}{_tag('dd', value)}</div>" for name, value in totals)
    when = "%Y-%m-%d" if summary.step_s >= DAY_S else "%Y-%m-%d %H:%M"
    parts = [
        f'<!doctype html><meta charset="utf-8">{_tag("title", tr("Shift report"))}<style>{_STYLE}</style>',
        _tag("h1", tr("Shift report")),
        _tag("p", f"{scope} · {written}"),
        _tag("mark", note) if (note := simulated_note(summary)) else "",
        f"<dl>{cards}</dl>",
        _table(
            tr("Policies"),
            [tr("Policy"), *figures],
            ([policy_name(policy), *_cells(each)] for policy, each in summary.policies.items()),
        ),
        _table(
            tr("Failure causes"),
            [tr("Outcome"), tr("Cause"), tr("Attempts")],
            ([outcome_name(cause.outcome), cause.text, f"{cause.number:,}"] for cause in summary.causes),
        ),
        _table(
            tr("Over time"),
            [tr("From"), *figures],
            (
                [f"{datetime.fromtimestamp(at_s):{when}}", *_cells(each)]
                for at_s, each in summary.over_time.items()
            ),
        ),
        _table(
            tr("Latest failures"),
            [tr("Time"), tr("Outcome"), tr("Reason"), tr("Model"), tr("Calibration"), tr("Lamp preset")],
            (
                [
                    each.when,
                    outcome_name(each.outcome),
                    each.why,
                    each.model,
                    each.calibration,
                    each.lamp_preset,
                ]
                for each in failed
            ),
        ),
    ]
    write_text(path, "\n".join(parts))


def simulated_note(summary: Summary) -> str:
    if not summary.simulated:
        return ""
    if summary.simulated == summary.total.attempts:
        return tr("All simulated")
    return tr("{count:,} of these were simulated", count=summary.simulated)


def _cells(figures: Figures) -> list[str]:
    rates = figure(figures.success_percent, 1), figure(figures.cycle_s, 1), figure(figures.picked_per_hour)
    return [figure(figures.attempts), figure(figures.picked), *rates]


def _tag(name: str, text: str) -> str:
    return f"<{name}>{html.escape(text)}</{name}>"


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing, if it has no rows."""
    lines = ["".join(_tag("td", cell) for cell in row) for row in rows]
    head = "".join(_tag("th", cell) for cell in header)
    return f"{_tag('h2', title)}<table><tr>{'<tr>'.join([head, *lines])}</table>" if lines else ""
