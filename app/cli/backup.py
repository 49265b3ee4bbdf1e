"""`pickdesk backup`."""

from contextlib import closing
from pathlib import Path

from app.cli.output import JsonFlag, emit, progress


def backup(file: Path, /, *, as_json: JsonFlag = False) -> None:
    """Write the whole workspace to one file. The window may stay open.

    Parameters
    ----------
    file
        A new .zip file. Photos outside the workspace and the controller's password are not in it.
    """
    from app.models.store.backup import back_up
    from app.models.store.workspace import Workspace

    with closing(Workspace()) as workspace, progress("Backing up") as advance:
        count = back_up(workspace, file, advance)
    emit({"file": str(file), "files": count}, f"Wrote {count} files to {file}.", as_json=as_json)
