"""Every attempt to pick, with what it saw and what it did."""

import re
import time
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Float,
    ForeignKey,
    Integer,
    Table,
    Text,
    cast,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.dialects.sqlite import insert

from app.models.arrays import Array
from app.models.images import write_image
from app.models.perception.types import Observation
from app.models.picking.types import Outcome, PickResult
from app.models.settings import Settings
from app.models.store.database import metadata
from app.models.store.workspace import Workspace
from app.models.text import in_english, source_of

HOUR_S = 3600
_MOST_POINTS = 150
_NUMBER = re.compile(r"\d+(?:\.\d+)?")

attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at_unix_s", Float, nullable=False, index=True),
    Column("crop", Text, nullable=False),
    Column("policy", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("corrected_from", Text),  # The picker's own verdict, once a person has overruled it.
    Column("reason", Text, nullable=False),
    # The reason without its figures, so that like ones count together.
    Column("cause", Text, nullable=False),
    Column("duration_s", Float, nullable=False),
    Column("timings_s", JSON, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("model", Text, nullable=False),
    Column("calibration", Text, nullable=False),
    Column("lamp_preset", Text, nullable=False),
)
# Apart, so that searching a million attempts does not read their trajectories.
attempt_details = Table(
    "attempt_details",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True),
    Column("details", JSON, nullable=False),
)
snapshots = Table(
    "snapshots",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True),
    Column("file", Text, nullable=False),
    Column("bytes", Integer, nullable=False),
)
# Sums for each hour, kept in step with `attempts`, so that a year's figures take no longer than a day's.
attempt_tallies = Table(
    "attempt_tallies",
    metadata,
    Column("at_unix_s", Integer, primary_key=True),
    Column("crop", Text, primary_key=True),
    Column("policy", Text, primary_key=True),
    Column("simulated", Boolean, primary_key=True),
    Column("outcome", Text, primary_key=True),
    Column("cause", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("duration_s", Float, nullable=False),
    sqlite_with_rowid=False,
)


class HistorySettings(Settings):
    snapshot_budget_mb: int = Field(2000, ge=0)
    """Past this, the oldest snapshots are deleted. Their attempts stay."""


@dataclass(frozen=True)
class AttemptContext:
    """What was in use."""

    simulated: bool
    model: str
    calibration: str = ""
    lamp_preset: str = ""


class Attempts:
    """The writing side. `app.models.history` reads."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @property
    def snapshot_folder(self) -> Path:
        return self._workspace.subfolder("snapshots")

    def add(self, result: PickResult, context: AttemptContext, at_unix_s: float | None = None) -> int:
        """The attempt is stored first, so a snapshot that cannot be written does not lose it."""
        reason = in_english(result.reason)
        row = insert(attempts).values(
            at_unix_s=time.time() if at_unix_s is None else at_unix_s,
            crop=result.crop,
            policy=result.policy,
            outcome=result.outcome,
            reason=reason,
            cause=source_of(result.reason) or _NUMBER.sub("…", reason),
            duration_s=result.duration_s,
            timings_s={phase: round(duration_s, 3) for phase, duration_s in result.timings_s.items()},
            **asdict(context),
        )
        with self._workspace.database.write() as connection:
            attempt_id: int = connection.execute(row.returning(attempts.c.id)).scalar_one()
            connection.execute(
                insert(attempt_details).values(attempt_id=attempt_id, details=_details(result))
            )
            tally(connection, attempts.c.id == attempt_id)
        if result.frame is not None:
            path = self.snapshot_folder / f"{uuid.uuid4().hex}.jpg"
            write_image(path, result.frame.bgr)
            with self._workspace.database.write() as connection:
                connection.execute(insert(snapshots).values((attempt_id, path.name, path.stat().st_size)))
            self._keep_to_budget()
        return attempt_id

    def correct(self, attempt_id: int, outcome: Outcome) -> None:
        """Overrule the picker. Its own verdict is kept beside the new one."""
        this = attempts.c.id == attempt_id
        first = func.coalesce(attempts.c.corrected_from, attempts.c.outcome)
        with self._workspace.database.write() as connection:
            tally(connection, this, sign=-1)
            connection.execute(
                update(attempts)
                .where(this)
                .values(outcome=outcome, corrected_from=func.nullif(first, outcome))
            )
            tally(connection, this)

    def count(self) -> int:
        with self._workspace.database.read() as connection:
            return connection.execute(select(func.count()).select_from(attempts)).scalar_one()

    def snapshot_use(self) -> tuple[float, int]:
        """The megabytes taken, and the budget."""
        with self._workspace.database.read() as connection:
            used: float = connection.execute(select(func.total(snapshots.c.bytes))).scalar_one()
        return used / 1e6, self._workspace.load("history", HistorySettings).snapshot_budget_mb

    def set_snapshot_budget(self, budget_mb: int) -> None:
        self._workspace.save("history", HistorySettings(snapshot_budget_mb=budget_mb))
        self._keep_to_budget()

    def _keep_to_budget(self) -> None:
        used_mb, budget_mb = self.snapshot_use()
        if used_mb <= budget_mb:
            return
        from_newest = func.sum(snapshots.c.bytes).over(order_by=snapshots.c.attempt_id.desc())
        sums = select(snapshots.c.attempt_id, from_newest.label("bytes")).subquery()
        over = snapshots.c.attempt_id.in_(select(sums.c.attempt_id).where(sums.c.bytes > budget_mb * 1e6))
        with self._workspace.database.write() as connection:
            for file in connection.execute(
                delete(snapshots).where(over).returning(snapshots.c.file)
            ).scalars():
                (self.snapshot_folder / Path(file).name).unlink(missing_ok=True)


def tally(connection: Connection, which: ColumnElement[bool], sign: int = 1) -> None:
    """Add some attempts to the hourly sums, or take them out."""
    row, sums = attempts.c, attempt_tallies.c
    keys = (
        cast(row.at_unix_s, Integer) // HOUR_S * HOUR_S,
        row.crop,
        row.policy,
        row.simulated,
        row.outcome,
        row.cause,
    )
    fresh = select(*keys, sign * func.count(), sign * func.sum(row.duration_s)).where(which).group_by(*keys)
    added = insert(attempt_tallies).from_select(list(sums), fresh)
    grown = {name: sums[name] + added.excluded[name] for name in ("number", "duration_s")}
    connection.execute(added.on_conflict_do_update(list(attempt_tallies.primary_key), set_=grown))


def _details(result: PickResult) -> dict[str, Any]:
    step = len(result.times_s) // _MOST_POINTS + 1
    details: dict[str, Any] = {
        "tool_times_s": _listed(result.times_s[::step] - result.started_s),
        "tool_path_m": _listed(result.tool_path_m[::step]),
    }
    if result.aim_m is not None:
        details["aim_m"] = _listed(result.aim_m)
    if (track := result.track) is None:
        return details
    details["box"] = _listed(np.array(track.latest.detection.box))
    details["fruit_times_s"] = _listed(track.times_s[-_MOST_POINTS:] - result.started_s)
    details["fruit_path_m"] = _listed(track.path_m[-_MOST_POINTS:])
    if (rest := track.rest) is not None:
        details |= {"rest_m": _listed(rest.rest_m), "radius95_m": rest.radius95_m, "swing_m": rest.swing_m}
        if result.frame is not None and result.frame.intrinsics is not None:
            seen = Observation(result.frame, (track,))
            details["rest_px"] = _listed(seen.project(track, rest.rest_m))
            details["radius95_px"] = rest.radius95_m * seen.px_per_m(track)
            details["trail_px"] = _listed(track.trail_px.round(1))
    return details


def _listed(values: Array) -> Any:
    return np.round(np.asarray(values, float), 4).tolist()
