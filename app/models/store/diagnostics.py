"""The rotating log, and the bundle of it that goes to support."""

import logging
import platform
import re
import zipfile
from collections.abc import Iterable
from importlib import metadata
from logging.handlers import RotatingFileHandler
from pathlib import Path

from app.models.files import creating
from app.models.store.workspace import LOGS_FOLDER, Workspace

LOG_BYTES, OLD_LOGS = 2_000_000, 4
_CREDENTIALS = re.compile(r"(?<=://)\S*@|(?<=\?)[^\s\"]*=[^\s\"]*")


def start_log(workspace: Workspace) -> logging.Handler:
    """Only the console that has claimed the workspace may call it: two writers cannot rotate one file."""
    path = workspace.subfolder(LOGS_FOLDER) / "pickdesk.log"
    handler = RotatingFileHandler(path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    log = logging.getLogger("app")
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    return handler


def write_diagnostics(folder: Path, file: Path, findings: Iterable[object], *, replace: bool = False) -> None:
    """Findings, versions, settings and logs. No photo, label or password."""
    packages = sorted(f"{package.name} {package.version}" for package in metadata.distributions())
    texts = {
        "findings.txt": "\n".join(map(str, findings)),
        "system.txt": "\n".join([platform.platform(), *packages]),
    }
    for path in (*folder.glob("settings/*.json"), *folder.glob(f"{LOGS_FOLDER}/*")):
        texts[path.relative_to(folder).as_posix()] = path.read_text("utf-8", errors="replace")
    with (
        creating(file, replace=replace) as scratch,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name, text in texts.items():
            archive.writestr(name, _CREDENTIALS.sub("…", text))  # A stream's address can hold a password.
