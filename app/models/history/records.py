"""Finding stored attempts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, select, tuple_

from app.models.picking.policies import POLICIES
from app.models.picking.types import OUTCOME_NAMES, Outcome
from app.models.store.attempts import HOUR_S, Attempts, attempt_details, attempts, snapshots
from app.models.store.workspace import Workspace
from app.models.text import retell, tr

SUCCESSES = tuple(outcome for outcome in Outcome if outcome.in_basket)
FAILURES = tuple(outcome for outcome in Outcome if not outcome.in_basket and outcome is not Outcome.DRY_RUN)


@dataclass(frozen=True)
class Filter:
    """None lets everything through. Times are taken down to the hour."""

    since_unix_s: float | None = None
    until_unix_s: float | None = None
    crop: str | None = None
    policy: str | None = None
    outcomes: tuple[Outcome, ...] | None = None
    simulated: bool | None = None

    def conditions(self, table: Table) -> list[ColumnElement[bool]]:
        """For the attempts or their tallies."""
        wanted = {"crop": self.crop, "policy": self.policy, "simulated": self.simulated}
        found = [table.c[name] == value for name, value in wanted.items() if value is not None]
        if self.since_unix_s is not None:
            found.append(table.c.at_unix_s >= self.since_unix_s // HOUR_S * HOUR_S)
        if self.until_unix_s is not None:
            found.append(table.c.at_unix_s < self.until_unix_s // HOUR_S * HOUR_S)
        if self.outcomes is not None:
            found.append(table.c.outcome.in_(self.outcomes))
        return found


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    at_unix_s: float
    crop: str
    policy: str
    outcome: Outcome
    corrected_from: Outcome | None
    reason: str
    cause: str
    duration_s: float
    timings_s: Mapping[str, float]
    simulated: bool
    model: str
    calibration: str
    lamp_preset: str

    @property
    def when(self) -> str:
        return datetime.fromtimestamp(self.at_unix_s).isoformat(" ", "seconds")

    @property
    def why(self) -> str:
        """The reason, in the window's language."""
        return retell(self.cause, self.reason)


def outcome_name(outcome: Outcome) -> str:
    return tr(OUTCOME_NAMES[outcome])


def policy_name(policy: str) -> str:
    return tr(POLICIES[policy].title) if policy in POLICIES else policy


def newest(workspace: Workspace, wanted: Filter, count: int, before: Record | None = None) -> list[Record]:
    """Newest first. Pass the last of one batch to get the next."""
    query = _matching(wanted).order_by(attempts.c.at_unix_s.desc(), attempts.c.id.desc()).limit(count)
    if before is not None:
        query = query.where(tuple_(attempts.c.at_unix_s, attempts.c.id) < (before.at_unix_s, before.id))
    with workspace.database.read() as connection:
        return [_record(row) for row in connection.execute(query)]


def oldest_first(workspace: Workspace, wanted: Filter) -> Iterator[Record]:
    with workspace.database.read() as connection:
        rows = connection.execute(_matching(wanted).order_by(attempts.c.at_unix_s, attempts.c.id))
        yield from map(_record, rows.yield_per(1000))


def details_of(workspace: Workspace, attempt_id: int) -> tuple[dict[str, Any], Path | None]:
    """Its paths and its prediction, and its snapshot if that is still kept."""
    with workspace.database.read() as connection:
        details = connection.scalar(
            select(attempt_details.c.details).where(attempt_details.c.attempt_id == attempt_id)
        )
        file = connection.scalar(select(snapshots.c.file).where(snapshots.c.attempt_id == attempt_id))
    path = None if file is None else Attempts(workspace).snapshot_folder / file
    return details or {}, path if path is not None and path.is_file() else None


def _matching(wanted: Filter) -> Select[Any]:
    return select(attempts).where(*wanted.conditions(attempts))


def _record(row: Sequence[Any]) -> Record:
    attempt_id, at_unix_s, crop, policy, outcome, corrected_from, *rest = row
    first = None if corrected_from is None else Outcome(corrected_from)
    return Record(attempt_id, at_unix_s, crop, policy, Outcome(outcome), first, *rest)
