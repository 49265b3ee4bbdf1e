"""Lamp presets, for each crop."""

from sqlalchemy import Boolean, Column, Float, Integer, Table, Text, delete, insert, select

from app.models.errors import InputError
from app.models.images import natural_key
from app.models.lighting.presets import MAX_NAME_LENGTH, Preset
from app.models.store.database import metadata
from app.models.store.workspace import Workspace
from app.models.text import tr

lamp_presets = Table(
    "lamp_presets",
    metadata,
    Column("crop", Text, primary_key=True),
    Column("simulated", Boolean, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("red", Integer, nullable=False),
    Column("green", Integer, nullable=False),
    Column("blue", Integer, nullable=False),
    Column("distance", Float, nullable=False),
    Column("method", Text, nullable=False),
)


class Presets:
    def __init__(self, workspace: Workspace) -> None:
        self._database = workspace.database

    def of(self, crop: str, *, simulated: bool) -> list[Preset]:
        with self._database.read() as connection:
            rows = connection.execute(select(lamp_presets).filter_by(crop=crop, simulated=simulated)).all()
        found = (
            Preset(crop, r.name, (r.red, r.green, r.blue), r.distance, r.method, simulated) for r in rows
        )
        return sorted(found, key=lambda preset: natural_key(preset.name))

    def add(self, preset: Preset) -> None:
        """It never replaces another of the same name."""
        if not preset.name.strip() or len(preset.name) > MAX_NAME_LENGTH or not preset.name.isprintable():
            raise InputError(tr("A preset's name needs 1 to {limit} characters.", limit=MAX_NAME_LENGTH))
        levels = dict(zip(("red", "green", "blue"), preset.rgb, strict=True))
        with self._database.write() as connection:
            if connection.execute(select(lamp_presets).filter_by(**_key(preset))).first():
                raise InputError(
                    tr("There is already a preset called {name}. Choose another name.", name=preset.name)
                )
            connection.execute(
                insert(lamp_presets).values(
                    **_key(preset), **levels, distance=preset.distance, method=preset.method
                )
            )

    def remove(self, preset: Preset) -> None:
        with self._database.write() as connection:
            connection.execute(delete(lamp_presets).filter_by(**_key(preset)))


def _key(preset: Preset) -> dict[str, object]:
    return {"crop": preset.crop, "simulated": preset.simulated, "name": preset.name}
