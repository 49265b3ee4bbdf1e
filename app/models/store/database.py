"""The SQLite database: one connection policy, and failures in words that a user can act on."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.models.errors import StoreError
from app.models.files import replacing
from app.models.store import migrations
from app.models.store.workspace import BACKUPS_FOLDER
from app.models.text import mark, tr

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)
"""Each module in this package declares its own tables on it; `migrations` makes them."""

_DAMAGED = mark(
    "{file} is damaged, and has been left as it is. Restore a backup, or choose another workspace."
)
_READ_ONLY = mark("{file} cannot be written. Make its folder writable, or choose another workspace.")
_CAUSES = {
    sqlite3.SQLITE_FULL: mark("The disk that holds {file} is full. Free some space and try again."),
    sqlite3.SQLITE_IOERR: mark(
        "{file} could not be read or written. Check that its disk is present and not full."
    ),
    sqlite3.SQLITE_BUSY: mark("Another program is keeping {file} locked. Close it and try again."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
}


class Database:
    """Any thread may use it. Reading never waits for a writer. Opening it migrates an older format."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 15})
        event.listen(self._engine, "connect", _configure)
        try:
            if (found := self._format()) < migrations.FORMAT:
                self._migrate(found)
        finally:
            self.close()  # No connection stays open after a refusal, or with its foreign keys off.

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view of the data."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All of the block is stored, or none. It takes the write lock first, so it cannot deadlock."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def check(self) -> None:
        """Read every page. Raises StoreError if one is damaged."""
        with self.read() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise StoreError(tr(_DAMAGED, file=self.path))

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while others write."""
        with replacing(path) as scratch, self._transaction() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(scratch),))

    def close(self) -> None:
        self._engine.dispose()

    def _format(self) -> int:
        """0 for a new database."""
        with self.read() as connection:
            tables = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
            if not tables:
                return 0
            if "alembic_version" not in tables:
                raise StoreError(tr(_DAMAGED, file=self.path))
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found not in [str(known) for known in range(1, migrations.FORMAT + 1)]:
            raise StoreError(
                tr(
                    "{file} was written by a newer PickDesk, and has been left as it is. "
                    "Update PickDesk, or choose another workspace.",
                    file=self.path,
                )
            )
        return int(str(found))

    def _migrate(self, found: int) -> None:
        if found:
            name = time.strftime(f"format-{found}-%Y%m%d-%H%M%S.sqlite")
            self.copy_to(self.path.parent / BACKUPS_FOLDER / name)
        # SQLite alters a table by replacing it, which would cascade into the rows that refer to it.
        with self._transaction("PRAGMA foreign_keys=OFF", "BEGIN IMMEDIATE") as connection:
            migrations.upgrade(connection)

    @contextmanager
    def _transaction(self, *opening: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                for statement in opening:
                    connection.exec_driver_sql(statement)
                yield connection
        except DBAPIError as error:
            cause = _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise StoreError(tr(cause, file=self.path)) from error


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # Transactions are begun explicitly, above.
    # FULL, because a field computer loses its power more often than it crashes.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
