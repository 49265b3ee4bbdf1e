"""Backing up, restoring, and the bundle for support."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.models.store.workspace import Workspace
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.dialogs import choose_file, choose_save, confirm
from app.views.kit.layout import STRETCH, Card, column, row
from app.views.kit.status import Progress
from app.views.kit.text import ShortText, Text
from app.views.page import Page
from app.workers.task import Job


class WorkspaceTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._workspace = page, page.session.workspace
        self.task = page.task()
        self.back_up = Button(tr("Back up…"), "archive-arrow-down-outline", self._back_up)
        self.restore = Button(tr("Restore…"), "archive-arrow-up-outline", self._restore)
        self.diagnostics = Button(tr("Save diagnostics…"), "lifebuoy", self._diagnose)
        data = Card(
            tr("Your data"),
            ShortText(str(self._workspace.folder)),
            Text(
                tr("Settings, labels, models, calibrations and history, backed up as one file."),
                "muted",
                wrap=True,
            ),
            row(self.back_up, self.restore, STRETCH),
        )
        support = Card(
            tr("Support"),
            Text(
                tr("Versions, settings and logs in one file, with no photo, label or password."),
                "muted",
                wrap=True,
            ),
            STRETCH,
            row(self.diagnostics, STRETCH),
        )
        self.setLayout(column(row((data, 1), (support, 1)), Progress(self.task), STRETCH))
        self.task.done.connect(self._on_done)
        self.task.running_changed.connect(self._on_running)

    def _back_up(self) -> None:
        if file := choose_save(self, tr("Back up"), f"pickdesk-backup-{datetime.now():%Y%m%d-%H%M}.zip"):
            self.task.start(partial(_back_up, self._workspace, file), tr("Backing up…"))

    def _restore(self) -> None:
        warning = tr("It replaces this workspace at the next start. The present data is kept under backups.")
        file = choose_file(self, tr("Restore a backup"), tr("Backups (*.zip)"))
        if file and confirm(self, tr("Restore this backup?"), warning, tr("Restore"), danger=True):
            self.task.start(partial(_restore, self._workspace, file), tr("Checking the backup…"))

    def _diagnose(self) -> None:
        if file := choose_save(
            self, tr("Save diagnostics"), f"pickdesk-diagnostics-{datetime.now():%Y%m%d-%H%M}.zip"
        ):
            self.task.start(partial(_diagnose, self._workspace, file), tr("Examining the installation…"))

    def _on_done(self, message: str) -> None:
        self._page.banner.say(message, "good")

    def _on_running(self, running: bool) -> None:
        for button in (self.back_up, self.restore, self.diagnostics):
            button.block(tr("Wait until this has finished.") if running else None)


def _back_up(workspace: Workspace, file: Path, job: Job) -> str:
    from app.models.store.backup import back_up

    back_up(workspace, file, job, replace=True)  # The chooser has asked.
    return tr("Saved {file}.", file=file)


def _restore(workspace: Workspace, file: Path, job: Job) -> str:
    from app.models.store.backup import stage_restore

    stage_restore(workspace, file, job)
    return tr("The backup is sound. Quit PickDesk and start it again to finish restoring.")


def _diagnose(workspace: Workspace, file: Path, job: Job) -> str:
    from app.models.store.diagnostics import write_diagnostics
    from app.rig.health import examine

    write_diagnostics(workspace.folder, file, examine(), replace=True)
    return tr("Saved {file}.", file=file)
