"""The folder that holds all of a user's data."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import platformdirs
from filelock import FileLock, Timeout
from pydantic import ValidationError

from app.models.errors import StoreError
from app.models.files import read_text, write_text
from app.models.settings import Settings, first_problem
from app.models.text import tr

if TYPE_CHECKING:
    from app.models.store.database import Database

S = TypeVar("S", bound=Settings)
DATABASE_NAME = "pickdesk.sqlite"
SECRETS_FOLDER = "secrets"
BACKUPS_FOLDER = "backups"
LOGS_FOLDER = "logs"
INSIDE = "workspace:"


def default_folder() -> Path:
    return Path(os.environ.get("PICKDESK_WORKSPACE") or platformdirs.user_data_dir("PickDesk", False))


class Workspace:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or default_folder()).expanduser().resolve()
        self._database: Database | None = None
        self._opening = threading.Lock()
        self._console_lock = FileLock(self.folder / ".console.lock", thread_local=False)
        self.subfolder("settings")

    @property
    def database(self) -> "Database":
        """Opened on first use, so that the window can show before SQLAlchemy has loaded."""
        with self._opening:
            if self._database is None:
                from app.models.store.database import Database

                self._database = Database(self.folder / DATABASE_NAME)
            return self._database

    def subfolder(self, name: str) -> Path:
        try:
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error) from None
        return self.folder / name

    def claim(self) -> None:
        """Keep other consoles out until `close`: two would command one arm. Commands may still run."""
        try:
            self._console_lock.acquire(timeout=0)
        except Timeout:
            raise StoreError(
                tr(
                    "Another PickDesk window is using {folder}. Close it, or choose another workspace.",
                    folder=self.folder,
                )
            ) from None
        except OSError as error:
            raise self._unwritable(error) from None
        if any(self.folder.glob(".restore*")):
            from app.models.store.backup import finish_restore

            finish_restore(self.folder)

    def portable(self, path: Path | str) -> str:
        """How to store a path, so that one inside the workspace survives a move or a restore."""
        inside = Path(path).is_relative_to(self.folder)
        return INSIDE + Path(path).relative_to(self.folder).as_posix() if inside else str(path)

    def locate(self, stored: str) -> str:
        """The inverse of `portable`."""
        return str(self.folder / stored.removeprefix(INSIDE)) if stored.startswith(INSIDE) else stored

    def load(self, name: str, kind: type[S]) -> S:
        """The settings saved under `name`, or the defaults if there are none."""
        path = self.folder / "settings" / f"{name}.json"
        if not path.exists():
            return kind()
        try:
            return kind.model_validate_json(read_text(path))
        except ValidationError as error:
            raise StoreError(
                tr(
                    "{file}: {problem}. Correct the file, or remove it to go back to the defaults.",
                    file=path,
                    problem=first_problem(error),
                )
            ) from None

    def save(self, name: str, settings: Settings) -> None:
        try:
            write_text(self.folder / "settings" / f"{name}.json", settings.model_dump_json(indent=2))
        except OSError as error:
            raise self._unwritable(error) from None

    def load_secret(self, name: str) -> str:
        path = self.folder / SECRETS_FOLDER / name
        return path.read_text("utf-8") if path.exists() else ""

    def save_secret(self, name: str, secret: str) -> None:
        """Only this user may read it, and it is in no backup, export or diagnostics bundle."""
        if secret == self.load_secret(name):
            return
        try:
            (self.folder / SECRETS_FOLDER).mkdir(mode=0o700, exist_ok=True)
            write_text(self.folder / SECRETS_FOLDER / name, secret)
        except OSError as error:
            raise self._unwritable(error) from None

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._console_lock.release()

    def _unwritable(self, error: OSError) -> StoreError:
        return StoreError(
            tr(
                "{folder} cannot be written ({cause}). Mend that, or choose another workspace.",
                folder=self.folder,
                cause=error.strerror,
            )
        )
