"""`pickdesk restore`."""

from contextlib import closing
from pathlib import Path

from app.cli.output import JsonFlag, emit, progress


def restore(file: Path, /, *, as_json: JsonFlag = False) -> None:
    """Bring a workspace back from a backup. What it held is kept in its `backups` folder.

    Parameters
    ----------
    file
        Written by `pickdesk backup`.
    """
    from app.models.store.backup import finish_restore, stage_restore
    from app.models.store.workspace import Workspace

    with closing(Workspace()) as workspace, progress("Restoring") as advance:
        workspace.claim()
        stage_restore(workspace, file, advance)
        kept = finish_restore(workspace.folder)
    text = f"Restored {workspace.folder}. What it held before is in {kept}."
    emit({"workspace": str(workspace.folder), "previous": str(kept)}, text, as_json=as_json)
