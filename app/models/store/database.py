"""The SQLite database: one connection policy, and failures in words that a user can act on."""

import importlib
import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.models.errors import StoreError
from app.models.files import replacing
from app.models.text import mark, tr

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)
"""Each module in this package declares its own tables on it."""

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
    """Any thread may use it. Reading never waits for a writer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 15})
        event.listen(self._engine, "connect", _configure)
        for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
            importlib.import_module(f"{__package__}.{module.name}")
        with self.write() as connection:
            metadata.create_all(connection)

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
        with replacing(path) as scratch, self._transaction("SELECT 1") as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(scratch),))

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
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
