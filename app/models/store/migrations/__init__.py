"""Alembic migrations. A revision's name is the number of the format that it leads to."""

from pathlib import Path

from sqlalchemy import Connection

FORMAT = 1
SCRIPTS = Path(__file__).parent


def upgrade(connection: Connection) -> None:
    """Bring the tables up to FORMAT, inside the caller's transaction."""
    from alembic import command, config  # Slow to load, and seldom needed.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(settings, str(FORMAT))
