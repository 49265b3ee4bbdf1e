import importlib
import pkgutil
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.models import store
from app.models.errors import StoreError
from app.models.store import migrations
from app.models.store.database import Database, metadata
from app.models.store.labels import LabelStore
from app.models.store.workspace import DATABASE_NAME, Workspace

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "{new}", "{old}"
def upgrade():
    with op.batch_alter_table("label_collections", recreate="always") as table:
        table.add_column(sa.Column("owner", sa.Text))
    {then}
"""


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def path():
    with closing(Workspace()) as workspace:
        labels = LabelStore(workspace)
        labels.add_paths(labels.create("黄花菜").id, ["a.jpg", "b.jpg"])
    return workspace.folder / DATABASE_NAME


@pytest.fixture
def next_format(path, tmp_path, monkeypatch):
    def add(then):
        scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "100% scripts")
        script = NEXT.format(new=migrations.FORMAT + 1, old=migrations.FORMAT, then=then)
        (scripts / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(migrations, "SCRIPTS", scripts)
        monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)

    return add


def test_the_migrations_make_the_tables_that_the_code_declares(path):
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")
    with closing(Database(path)) as database, database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_migration_is_preceded_by_a_backup_and_loses_no_row(path, next_format):
    next_format("pass")
    with closing(Database(path)) as database, database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    (backup,) = path.parent.glob("backups/format-*.sqlite")
    assert rows(backup, "SELECT version_num FROM alembic_version") == [(str(migrations.FORMAT - 1),)]
    assert rows(path, "SELECT name, owner FROM label_collections") == [("黄花菜", None)]
    assert rows(path, "SELECT * FROM label_images") == rows(backup, "SELECT * FROM label_images") != []


def test_a_migration_that_fails_changes_nothing(path, next_format):
    before = rows(path, "SELECT * FROM sqlite_master")
    next_format("raise MemoryError")
    with pytest.raises(MemoryError):
        Database(path)
    assert rows(path, "SELECT * FROM sqlite_master") == before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: rows(path, "UPDATE alembic_version SET version_num = '999'"), "newer PickDesk"),
        (lambda path: path.write_bytes(b"rubble" * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_named_and_left_as_it_is(path, pickdesk, tmp_path, spoil, words):
    spoil(path)
    before = path.read_bytes()
    result = pickdesk("backup", tmp_path / "backup.zip")
    assert result.code == 2 and words in result.err and str(path) in result.err
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("limit", "words"), [("max_page_count=1", "full"), ("query_only=1", "cannot be written")]
)
def test_a_full_or_read_only_disk_is_named_and_keeps_what_was_stored(path, limit, words):
    with (
        closing(Database(path)) as database,
        pytest.raises(StoreError, match=words),
        database.write() as link,
    ):
        link.exec_driver_sql("DELETE FROM label_images")
        link.exec_driver_sql(f"PRAGMA {limit}")
        link.exec_driver_sql("UPDATE label_collections SET name = zeroblob(1000000)")
    assert len(rows(path, "SELECT * FROM label_images")) == 2
