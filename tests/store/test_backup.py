import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from app.models.errors import StoreError
from app.models.store.backup import stage_restore
from app.models.store.workspace import DATABASE_NAME, Workspace


def note(workspace, text):
    """Leaves `text` in the database and in a file."""
    with workspace.database.write() as connection:
        connection.exec_driver_sql("CREATE TABLE IF NOT EXISTS notes (text)")
        connection.exec_driver_sql("INSERT INTO notes VALUES (?)", (text,))
    (workspace.subfolder("models") / f"{text}.txt").write_text(text, "utf-8")


def notes(folder):
    with closing(Workspace(folder)) as workspace:
        workspace.claim()
        with workspace.database.read() as connection:
            rows = connection.exec_driver_sql("SELECT text FROM notes").scalars().all()
    assert sorted(rows) == sorted(path.stem for path in (folder / "models").iterdir())
    return rows


@pytest.fixture
def backup(pickdesk, tmp_path):
    """Taken while a console has the workspace open, which then changes."""
    with closing(Workspace()) as workspace:
        workspace.claim()
        workspace.save_secret("controller", "s3cret")
        note(workspace, "黄花菜")
        assert pickdesk("backup", tmp_path / "备份.zip").code == 0
        note(workspace, "later")
    return tmp_path / "备份.zip"


def test_a_restore_brings_the_backup_back_and_keeps_what_it_replaces(pickdesk, backup, workspace_folder):
    (record,) = pickdesk("restore", backup, "--json").records
    assert notes(workspace_folder) == ["黄花菜"]
    assert notes(Path(record["previous"])) == ["黄花菜", "later"]
    assert Workspace().load_secret("controller") == "s3cret" and b"s3cret" not in backup.read_bytes()


def test_a_backup_mends_a_damaged_workspace(pickdesk, backup, workspace_folder):
    (workspace_folder / DATABASE_NAME).write_bytes(b"rubble" * 1000)
    with pytest.raises(StoreError, match="damaged"):
        notes(workspace_folder)
    assert pickdesk("restore", backup).code == 0
    assert notes(workspace_folder) == ["黄花菜"]


@pytest.mark.parametrize("renames", range(7))
def test_a_restore_that_is_cut_short_finishes_at_the_next_start(
    backup, workspace_folder, monkeypatch, renames
):
    with closing(Workspace()) as workspace:
        stage_restore(workspace, backup)
    left = iter(range(renames))

    def mortal(rename):
        return lambda path, target: (next(left), rename(path, target))

    with monkeypatch.context() as patch, closing(Workspace()) as workspace:
        patch.setattr(Path, "rename", mortal(Path.rename))
        patch.setattr(Path, "replace", mortal(Path.replace))
        try:
            workspace.claim()
        except StopIteration:
            assert any(workspace_folder.glob(".restore*"))
    assert notes(workspace_folder) == ["黄花菜"]
    assert len(list(workspace_folder.glob("backups/*/models/later.txt"))) == 1


def test_what_is_not_a_whole_backup_is_refused_and_changes_nothing(
    pickdesk, backup, tmp_path, workspace_folder
):
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    for name, member in (("other.zip", "photo.jpg"), ("rubble.zip", DATABASE_NAME)):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(member, "rubble" * 1000)
    for name in ("cut.zip", "other.zip", "rubble.zip", "absent.zip"):
        result = pickdesk("restore", tmp_path / name)
        assert result.code == 2 and name in result.err
    assert notes(workspace_folder) == ["黄花菜", "later"]


def test_nothing_is_overwritten_and_an_open_console_is_not_restored_over(pickdesk, backup):
    assert "exists already" in pickdesk("backup", backup).err
    with closing(Workspace()) as console:
        console.claim()
        assert "Another PickDesk window" in pickdesk("restore", backup).err
