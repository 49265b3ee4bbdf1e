"""Backs up and restores a whole workspace. Neither deletes or overwrites anything unasked."""

import shutil
import tempfile
import time
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from app.models.errors import InputError, StoreError
from app.models.files import creating, no_such_file
from app.models.progress import Advance, unwatched
from app.models.store.database import Database
from app.models.store.workspace import BACKUPS_FOLDER, DATABASE_NAME, LOGS_FOLDER, SECRETS_FOLDER, Workspace
from app.models.text import tr

_STAGED, _ARRIVING = ".restore", ".restore-arriving"
_STAYS = (BACKUPS_FOLDER, LOGS_FOLDER, SECRETS_FOLDER)


def back_up(workspace: Workspace, file: Path, advance: Advance = unwatched, *, replace: bool = False) -> int:
    """Returns how many files it wrote."""
    folder = workspace.folder
    tops = [path for path in _contents(folder) if not path.name.startswith(DATABASE_NAME)]
    paths = [path for top in tops for path in (top, *top.rglob("*")) if path.is_file()]
    with (
        creating(file, replace=replace) as scratch,
        tempfile.TemporaryDirectory(dir=scratch.parent) as spare,
        zipfile.ZipFile(scratch, "w", strict_timestamps=False) as archive,
    ):
        workspace.database.copy_to(copy := Path(spare, DATABASE_NAME))
        # The rest is mostly photos and weights, which do not shrink.
        archive.write(copy, DATABASE_NAME, zipfile.ZIP_DEFLATED, compresslevel=1)
        for done, path in enumerate(paths):
            advance(done / len(paths))
            if path.exists():  # Old snapshots go while the console runs.
                archive.write(path, path.relative_to(folder))
        return len(archive.namelist())


def stage_restore(workspace: Workspace, file: Path, advance: Advance = unwatched) -> None:
    """Unpack and check a backup. It takes the workspace's place when that is next claimed."""
    refusal = InputError(tr("{file}: this is not a PickDesk backup, or it is damaged.", file=file))
    with tempfile.TemporaryDirectory(prefix=".unpacking-", dir=workspace.folder) as spare:
        unpacked = Path(spare, "workspace")
        try:
            with zipfile.ZipFile(file) as archive:
                members = archive.infolist()
                if DATABASE_NAME not in archive.namelist():
                    raise refusal
                if sum(member.file_size for member in members) > shutil.disk_usage(spare).free:
                    raise StoreError(
                        tr("{file}: there is too little free disk space to unpack it.", file=file)
                    )
                for done, member in enumerate(members):
                    advance(done / len(members))
                    archive.extract(member, unpacked)
        except FileNotFoundError:
            raise no_such_file(file) from None
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise refusal from None
        try:
            with closing(Database(unpacked / DATABASE_NAME)) as database:
                database.check()
        except StoreError as error:
            raise StoreError(str(error).replace(str(unpacked / DATABASE_NAME), str(file))) from None
        shutil.rmtree(workspace.folder / _STAGED, ignore_errors=True)
        unpacked.rename(workspace.folder / _STAGED)


def finish_restore(folder: Path) -> Path:
    """Returns where the old contents went. It only renames, so after a crash it can simply run again."""
    staged, arriving = folder / _STAGED, folder / _ARRIVING
    staged_at = time.localtime((staged if staged.exists() else arriving).stat().st_mtime)
    kept = folder / BACKUPS_FOLDER / time.strftime("before-restore-%Y%m%d-%H%M%S", staged_at)
    if staged.exists():
        while any((kept / path.name).exists() for path in _contents(folder)):
            kept = kept.with_name(f"{kept.name}+")
        kept.mkdir(parents=True, exist_ok=True)
        for path in _contents(folder):
            path.rename(kept / path.name)
        staged.rename(arriving)
    for path in _contents(arriving):
        path.replace(folder / path.name)
    shutil.rmtree(arriving)
    return kept


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if not path.name.startswith(".") and path.name not in _STAYS]
