"""Every calibration that was saved. None is ever deleted, so any can be rolled back to."""

import time
from typing import Any

from pydantic import ValidationError
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Float,
    Integer,
    Row,
    Table,
    Text,
    insert,
    select,
    update,
)

from app.models.calibration.record import Calibration, Devices, Offsets, Result, difference
from app.models.errors import InputError, StoreError
from app.models.store.database import metadata
from app.models.store.workspace import Workspace
from app.models.text import tr

calibrations = Table(
    "calibrations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("made_unix_s", Float, nullable=False),
    Column("camera", Text, nullable=False),
    Column("arm", Text, nullable=False),
    Column("mount", Text, nullable=False),
    Column("result", Text, nullable=False),
    Column("offsets", Text, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("knocked_m", Float),
)


class Calibrations:
    def __init__(self, workspace: Workspace) -> None:
        self._database = workspace.database

    def add(self, devices: Devices, result: Result, clearance_m: float) -> int:
        """Its number. It starts inactive. Earlier ones that it contradicts are marked as knocked."""
        texts = {"result": result.model_dump_json(), "offsets": Offsets().model_dump_json()}
        added = insert(calibrations).values(made_unix_s=time.time(), active=False, **dict(devices), **texts)
        with self._database.write() as connection:
            for row in connection.execute(select(calibrations).where(*_made_on(devices))).all():
                shift_m = difference(
                    result.solution, self._calibration(row).result.solution.mount_T_camera
                ).aim_m
                if shift_m > clearance_m / 2 + result.solution.aim_doubt_m:
                    connection.execute(
                        update(calibrations).where(calibrations.c.id == row.id).values(knocked_m=shift_m)
                    )
            return int(connection.execute(added.returning(calibrations.c.id)).scalar_one())

    def newest_first(self, *, only_active: bool = False) -> list[Calibration]:
        query = select(calibrations).order_by(calibrations.c.id.desc())
        with self._database.read() as connection:
            rows = connection.execute(query.where(calibrations.c.active) if only_active else query).all()
        return [self._calibration(row) for row in rows]

    def get(self, number: int) -> Calibration:
        with self._database.read() as connection:
            row = connection.execute(select(calibrations).where(calibrations.c.id == number)).first()
        if row is None:
            raise InputError(tr("There is no calibration number {number}.", number=number))
        return self._calibration(row)

    def activate(self, number: int) -> None:
        """In place of the one that was active on the same devices."""
        self._change(_made_on(self.get(number).devices), active=calibrations.c.id == number)

    def set_offsets(self, number: int, offsets: Offsets) -> None:
        self._change([calibrations.c.id == number], offsets=offsets.model_dump_json())

    def mark_knocked(self, devices: Devices, shift_m: float) -> None:
        """All of them, so that rolling back is no way round a knock."""
        self._change(_made_on(devices), knocked_m=shift_m)

    def mark_sound(self, number: int) -> None:
        self._change([calibrations.c.id == number], knocked_m=None)

    def _change(self, which: list[ColumnElement[bool]], **values: object) -> None:
        with self._database.write() as connection:
            connection.execute(update(calibrations).where(*which).values(**values))

    def _calibration(self, row: Row[Any]) -> Calibration:
        try:
            devices = Devices(camera=row.camera, arm=row.arm, mount=row.mount)
            result, offsets = Result.model_validate_json(row.result), Offsets.model_validate_json(row.offsets)
        except ValidationError:
            raise StoreError(
                tr("Calibration {number} in {file} is damaged.", number=row.id, file=self._database.path)
            ) from None
        return Calibration(row.id, row.made_unix_s, devices, result, offsets, row.active, row.knocked_m)


def _made_on(devices: Devices) -> list[ColumnElement[bool]]:
    return [calibrations.c[name] == value for name, value in devices]
