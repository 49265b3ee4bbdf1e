"""Success rate, cycle time and failure causes: in all, over time and for each policy."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from sqlalchemy import Integer, cast, func, select

from app.models.history.records import FAILURES, Filter, outcome_name
from app.models.picking.types import Outcome
from app.models.store.attempts import HOUR_S, attempt_tallies, attempts
from app.models.store.workspace import Workspace
from app.models.text import retell

DAY_S = 24 * HOUR_S
_STEPS_S = (60, 300, 900, HOUR_S, 6 * HOUR_S, DAY_S, 7 * DAY_S, 28 * DAY_S)
_MOST_STEPS = 60
_MOST_READ_SINGLY = 30_000


@dataclass
class Figures:
    """Of attempts to pick. A dry run is not one."""

    picked: int = 0
    duration_s: float = 0.0
    failures: Counter[Outcome] = field(default_factory=Counter)

    def add(self, outcome: Outcome, number: int, duration_s: float) -> None:
        self.duration_s += duration_s
        if outcome.in_basket:
            self.picked += number
        else:
            self.failures[outcome] += number

    @property
    def attempts(self) -> int:
        return self.picked + self.failures.total()

    @property
    def success_percent(self) -> float | None:
        return 100 * self.picked / self.attempts if self.attempts else None

    @property
    def cycle_s(self) -> float | None:
        return self.duration_s / self.attempts if self.attempts else None

    @property
    def picked_per_hour(self) -> float | None:
        """Of working time."""
        return HOUR_S * self.picked / self.duration_s if self.duration_s else None


@dataclass(frozen=True)
class Cause:
    outcome: Outcome
    reason: str
    number: int

    @property
    def text(self) -> str:
        return retell(self.reason) if self.reason else outcome_name(self.outcome)


@dataclass(frozen=True)
class Summary:
    total: Figures
    simulated: int
    """How many of the total were."""
    listed: int
    """The attempts that the whole filter lets through, dry runs among them."""
    policies: dict[str, Figures]
    causes: list[Cause]
    """Commonest first."""
    step_s: int
    over_time: dict[int, Figures]
    """By the Unix time at which each step starts, in order."""


def summarise(workspace: Workspace, wanted: Filter) -> Summary:
    """The filter's outcomes narrow only `listed`: a success rate of the failures would say nothing."""
    sums, span = attempt_tallies.c, replace(wanted, outcomes=None)
    total, policies, causes = Figures(), defaultdict[str, Figures](Figures), Counter[tuple[Outcome, str]]()
    simulated = listed = 0
    keys = sums.policy, sums.simulated, sums.outcome, sums.cause
    query = select(*keys, func.sum(sums.number), func.sum(sums.duration_s)).group_by(*keys)
    with workspace.database.read() as connection:
        groups = connection.execute(query.where(sums.number > 0, *span.conditions(attempt_tallies))).all()
    for policy, is_simulated, name, cause, number, duration_s in groups:
        outcome = Outcome(name)
        listed += number * (wanted.outcomes is None or outcome in wanted.outcomes)
        if outcome is Outcome.DRY_RUN:
            continue
        simulated += number * is_simulated
        for figures in (total, policies[policy]):
            figures.add(outcome, number, duration_s)
        if outcome in FAILURES:
            causes[outcome, cause] += number
    ranked = [Cause(*key, number) for key, number in causes.most_common()]
    return Summary(total, simulated, listed, dict(policies), ranked, *_over_time(workspace, span, total))


def figure(value: float | None, decimals: int = 0) -> str:
    return "–" if value is None else f"{value:,.{decimals}f}"


def kinds(workspace: Workspace) -> tuple[list[str], bool]:
    """The crops that have been tried, and whether any attempt was on a real rig."""
    with workspace.database.read() as connection:
        rows = connection.execute(
            select(attempt_tallies.c.crop, attempt_tallies.c.simulated).distinct()
        ).all()
    return sorted({crop for crop, _ in rows}), not all(simulated for _, simulated in rows)


def _over_time(workspace: Workspace, wanted: Filter, total: Figures) -> tuple[int, dict[int, Figures]]:
    if not total.attempts:
        return HOUR_S, {}
    sums = attempt_tallies.c
    with workspace.database.read() as connection:
        hours = select(func.min(sums.at_unix_s), func.max(sums.at_unix_s))
        first_s, last_s = connection.execute(hours.where(*wanted.conditions(attempt_tallies))).one()
        span_s, table = last_s + HOUR_S - first_s, attempt_tallies
        step_s = next((step for step in _STEPS_S if span_s <= step * _MOST_STEPS), _STEPS_S[-1])
        if step_s < HOUR_S and total.attempts <= _MOST_READ_SINGLY:
            wanted, table = replace(wanted, since_unix_s=first_s, until_unix_s=last_s + HOUR_S), attempts
        else:
            step_s = max(step_s, HOUR_S)
        zone_s = time.localtime(last_s).tm_gmtoff  # Days begin at local midnight.
        start = (cast(table.c.at_unix_s, Integer) + zone_s) // step_s * step_s - zone_s
        number = func.count() if table is attempts else func.sum(sums.number)
        query = (
            select(start, table.c.outcome, number, func.sum(table.c.duration_s))
            .where(table.c.outcome != Outcome.DRY_RUN, *wanted.conditions(table))
            .group_by(start, table.c.outcome)
            .order_by(start)
        )
        steps = defaultdict[int, Figures](Figures)
        for start_s, outcome, count, duration_s in connection.execute(query):
            if count:
                steps[start_s].add(Outcome(outcome), count, duration_s)
    return step_s, dict(steps)
