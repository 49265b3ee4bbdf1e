"""The Rig settings page."""

from app.models.errors import PickDeskError
from app.models.text import tr
from app.rig.checks import Finding, check_connection
from app.rig.settings import RigSettings
from app.views.kit.buttons import Button
from app.views.kit.dialogs import confirm
from app.views.kit.layout import SIDE_WIDTH, column, row, scrolling, tabs
from app.views.kit.status import Banner, Progress
from app.views.kit.text import ShortText
from app.views.page import Page
from app.views.rig.arm import ArmPanel
from app.views.rig.cell import Poses, cell_tab, safety_tab, tool_tab
from app.views.rig.crop import crop_tab
from app.views.rig.devices import devices_tab
from app.views.rig.draft import Draft
from app.views.rig.workspace import WorkspaceTab
from app.workers.session import Session


class RigPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.draft = draft = Draft(self, session)
        self._edited = False
        self.testing = self.task()
        self.arm, self.poses, self.workspace = (
            ArmPanel(self, draft),
            Poses(draft, session),
            WorkspaceTab(self),
        )
        self.problem, self.findings = Banner(closable=False), Banner()
        self.test = Button(
            tr("Test connection"), "lan-connect", self._test, tip=tr("Tries these settings. Nothing moves.")
        )
        self.reconnect = Button(tr("Reconnect"), "refresh", self._reconnect)
        self.revert = Button(tr("Revert"), on_click=draft.revert)
        self.apply = Button(tr("Apply"), "check", self._apply, kind="primary")
        self.note = ShortText(role="muted")
        self.tabs = tabs(
            (tr("Devices"), scrolling(devices_tab(draft))),
            (tr("Safety"), scrolling(safety_tab(draft))),
            (tr("Poses and places"), scrolling(cell_tab(draft, self.poses))),
            (tr("Tool"), scrolling(tool_tab(draft))),
            (tr("Crop"), scrolling(crop_tab(draft, self))),
            (tr("Workspace"), self.workspace),
        )
        foot = row(self.test, self.reconnect, (self.note, 1), self.revert, self.apply)
        main = column((self.tabs, 1), self.findings, Progress(self.testing), foot)
        self.lay_out(self.problem, (row((main, 1), scrolling(self.arm, width=SIDE_WIDTH), gap=12), 1))
        self.testing.done.connect(self._show_findings)
        draft.changed.connect(self._on_edited)
        session.ticked.connect(self._refresh)
        draft.show()

    def entered(self) -> None:
        self._refresh()

    def busy(self) -> str | None:
        if self.workspace.task.running:
            return tr("A backup is being written or read.")
        return tr("Some rig settings have not been applied.") if self._edited else None

    def _on_edited(self) -> None:
        self._edited = self.draft.edited
        if (
            self.findings.property("tone") == "good"
        ):  # It vouched for other settings. A fault stays to be read.
            self.findings.clear()
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session = self.session
        unchanged = None if self._edited else tr("Nothing has been changed.")
        self.apply.block(unchanged or session.why_busy)
        self.revert.block(unchanged)
        self.reconnect.block(session.why_busy or (session.why_no_rig if session.picking.building else None))
        self.test.block(session.why_busy)
        self.note.setText(
            tr("Not applied yet. Applying reconnects, and clears Enable.") if self._edited else ""
        )
        self.problem.error(session.picking.problem.value or "")
        self.arm.refresh()
        self.poses.refresh()

    def _settings(self) -> RigSettings | None:
        self.banner.clear()
        try:
            return self.draft.settings()
        except PickDeskError as error:
            self.banner.error(str(error))
            return None

    def _apply(self) -> None:
        if (settings := self._settings()) is None:
            return
        speed_m_s = settings.real_cell.speeds.real_pick_m_s
        if speed_m_s > max(
            self.session.settings.real_cell.speeds.real_pick_m_s, RigSettings().real_cell.speeds.real_pick_m_s
        ):
            question = tr("Let the real arm pick at {speed:.0f} mm/s?", speed=1000 * speed_m_s)
            warning = tr("Do this only after dry runs, and with no one within the arm's reach.")
            if not confirm(self, question, warning, tr("Raise the speed"), danger=True):
                return
        try:
            self.session.apply_settings(settings)
        except PickDeskError as error:
            self.banner.error(str(error))
        else:
            self.draft.revert()

    def _reconnect(self) -> None:
        try:
            self.session.rebuild_rig()
        except PickDeskError as error:
            self.banner.error(str(error))

    def _test(self) -> None:
        if (settings := self._settings()) is not None:
            rig = self.session.rig
            self.findings.clear()
            self.testing.start(lambda job: check_connection(settings, rig), tr("Trying each device…"))

    def _show_findings(self, findings: list[Finding]) -> None:
        lines = (f"{'✓' if finding.ok else '✗'}  {finding.name}: {finding.text}" for finding in findings)
        self.findings.say("\n".join(lines), "good" if all(finding.ok for finding in findings) else "danger")
