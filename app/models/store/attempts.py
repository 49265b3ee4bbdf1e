"""Every attempt to pick, with what it saw and what it did."""

import time
import uuid
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Table, Text, func, insert, select

from app.models.arrays import Array
from app.models.images import write_image
from app.models.picking.types import PickResult
from app.models.store.database import metadata
from app.models.store.workspace import Workspace

attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at_unix_s", Float, nullable=False, index=True),
    Column("crop", Text, nullable=False),
    Column("policy", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("duration_s", Float, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("model", Text, nullable=False),
    Column("calibration", Text, nullable=False),
    Column("lamp_preset", Text, nullable=False),
    Column("snapshot", Text),
)
# Apart, so that counting a million attempts does not read their trajectories.
attempt_details = Table(
    "attempt_details",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True),
    Column("details", JSON, nullable=False),
)


@dataclass(frozen=True)
class AttemptContext:
    """What was in use."""

    simulated: bool
    model: str
    calibration: str = ""
    lamp_preset: str = ""


class Attempts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def add(self, result: PickResult, context: AttemptContext) -> int:
        snapshot = None
        if result.frame is not None:
            snapshot = f"{uuid.uuid4().hex}.jpg"
            write_image(self._workspace.subfolder("snapshots") / snapshot, result.frame.bgr)
        row = insert(attempts).values(
            at_unix_s=time.time(),
            crop=result.crop,
            policy=result.policy,
            outcome=result.outcome,
            reason=result.reason,
            duration_s=result.duration_s,
            snapshot=snapshot,
            **asdict(context),
        )
        with self._workspace.database.write() as connection:
            attempt_id: int = connection.execute(row.returning(attempts.c.id)).scalar_one()
            connection.execute(
                insert(attempt_details).values(attempt_id=attempt_id, details=_details(result))
            )
        return attempt_id

    def count(self) -> int:
        with self._workspace.database.read() as connection:
            return connection.execute(select(func.count()).select_from(attempts)).scalar_one()


def _details(result: PickResult) -> dict[str, Any]:
    details: dict[str, Any] = {
        "timings_s": dict(result.timings_s),
        "times_s": _listed(result.times_s - result.started_s),
        "tool_path_m": _listed(result.tool_path_m),
        "aim_m": None if result.aim_m is None else _listed(result.aim_m),
    }
    if (track := result.track) is not None:
        details["box"] = _listed(np.array(track.latest.detection.box))
        details["fruit_times_s"] = _listed(track.times_s - result.started_s)
        details["fruit_path_m"] = _listed(track.path_m)
        if track.rest is not None:
            details["rest_m"], details["radius95_m"] = _listed(track.rest.rest_m), track.rest.radius95_m
    return details


def _listed(values: Array) -> Any:
    return np.round(np.asarray(values, float), 4).tolist()
