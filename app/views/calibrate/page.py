"""The Calibrate page."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from app.models.calibration.boards import Board
from app.models.calibration.record import Devices
from app.models.calibration.station import Station
from app.models.calibration.watch import FRESH_S, Look
from app.models.errors import PickDeskError, StoreError
from app.models.picking.guard import Purpose
from app.models.text import tr
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.views.calibrate.collect import CollectStep
from app.views.calibrate.result import ResultStep
from app.views.calibrate.step import Step
from app.views.calibrate.timing import TimingStep
from app.views.calibrate.tool_point import ToolPointStep
from app.views.calibrate.touch import TouchStep
from app.views.calibrate.versions import VersionsStep
from app.views.kit.buttons import block
from app.views.kit.canvas import Canvas, Pointer
from app.views.kit.dialogs import confirm
from app.views.kit.fields import Segmented
from app.views.kit.ink import GREEN, WHITE, YELLOW, Ink
from app.views.kit.jog_pad import JogPad
from app.views.kit.layout import SIDE_WIDTH, STRETCH, Card, column, row, scrolling
from app.views.kit.status import Chip, Progress
from app.views.page import Page
from app.workers.calibration import BoardFeed, at_station
from app.workers.feed import Need
from app.workers.session import Session
from app.workers.task import Job

T = TypeVar("T")


class CalibratePage(Page):
    """One job runs at a time, whichever step started it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board = self._saved_board()
        self.feed, self.job = BoardFeed(session), self.task()
        self.canvas, self.state, self.jog = Canvas(), Chip(), JogPad(self)
        self.collect, self.result = CollectStep(self), ResultStep(self)
        self.tool_point, self.touch = ToolPointStep(self), TouchStep(self)
        self.timing, self.versions = TimingStep(self), VersionsStep(self)
        titles: dict[Step, str] = {
            self.collect: tr("Collect"),
            self.result: tr("Result"),
            self.tool_point: tr("Tool centre"),
            self.touch: tr("Touch test"),
            self.timing: tr("Timing"),
            self.versions: tr("Versions"),
        }
        self.steps = Segmented[Step](titles.items())
        self._jog_card = Card(tr("Jog"), self.jog)
        self._on_done: Callable[[Any], object] = lambda result: None
        self._devices: Devices | None = None
        self._staged: tuple[object, ...] = ()
        main = column((self.canvas, 1), *((step.main, int(not step.live)) for step in titles))
        side = scrolling(*(step.side for step in titles), self._jog_card, STRETCH, width=SIDE_WIDTH)
        self.lay_out(row(self.steps, STRETCH, self.state), Progress(self.job), (row((main, 1), side), 1))

        self.canvas.overlays.append(self._draw)
        self.canvas.clicked.connect(self._on_click)
        self.steps.changed.connect(self.go_to)
        self.job.done.connect(self._on_job_done)
        self.feed.looks.changed.connect(self._on_look)
        self.feed.problem.changed.connect(self._on_feed_problem)
        session.ticked.connect(self._refresh)
        self.go_to(self.collect)

    @property
    def step(self) -> Step:
        return self.steps.value()

    @property
    def look(self) -> Look | None:
        """The newest, if it is fresh."""
        look, rig = self.feed.looks.value, self.session.rig
        return look if look and rig and rig.clock.now_s() - look.frame.time_s < FRESH_S else None

    @property
    def why_occupied(self) -> str | None:
        """Why nothing may be started or changed just now."""
        if self.job.running:
            return tr("Wait for the work in hand, or cancel it.")
        return self.session.why_no_rig or self.session.why_busy

    @property
    def why_no_board(self) -> str | None:
        look = self.look
        if look is None:
            return self.session.live.source_problem.value or tr("There is no picture yet.")
        return None if look.view else look.why_no_shot

    def why_cannot_move(self, purpose: Purpose = Purpose.MANUAL) -> str | None:
        rig = self.session.rig
        return (rig.guard.refusal(purpose) if rig else None) or self.why_occupied

    def go_to(self, step: Step) -> None:
        self.steps.show_value(step)
        for each in self.steps.buttons:
            each.side.setVisible(each is step)
            each.main.setVisible(each is step)
        self.canvas.setVisible(step.live)
        self._jog_card.setVisible(step.live)
        self.set_need(Need.FRAMES if step.live else Need.NOTHING)
        self.banner.clear()
        step.entered()
        self._refresh()

    def run(self, work: Callable[[Rig], T], text: str, on_done: Callable[[T], object]) -> None:
        """Work that needs neither the arm nor the camera."""
        if (rig := self.session.rig) is not None:
            self._start(lambda job: work(rig), text, on_done)

    def run_at_station(
        self,
        work: Callable[[Station, Job], T],
        text: str,
        on_done: Callable[[T], object],
        *,
        warning: str = "",
        board: Board | None = None,
    ) -> None:
        """A real arm's operator must first accept the `warning`. A Stop meanwhile drops the work."""
        if (rig := self.session.rig) is None:
            return
        stops = rig.guard.stops
        if (
            warning
            and rig.guard.real
            and not confirm(self, tr("Move the arm?"), warning, tr("Move"), danger=True)
        ):
            return
        if rig is self.session.rig and stops == rig.guard.stops:
            self._start(partial(at_station, self.session, rig, board or self.board, work), text, on_done)

    def apply_settings(self, change: Callable[[RigSettings], RigSettings]) -> None:
        try:
            self.session.apply_settings(change(self.session.settings))
        except PickDeskError as error:
            self.banner.error(str(error))
        else:
            again = self.session.settings.arm.kind != "simulated"
            self.banner.say(
                tr("Saved. The rig reconnects, so enable the arm again.") if again else tr("Saved."), "good"
            )

    def use_board(self, board: Board) -> None:
        """Raises PickDeskError."""
        self.session.workspace.save("calibration-board", board)
        self.board = board
        self._forget()

    def entered(self) -> None:
        self.step.entered()
        self._refresh()

    def left(self) -> None:
        self.feed.board = None
        self._stage_board(in_view=False)

    def busy(self) -> str | None:
        if self.job.running:
            return tr("Calibration is running.")
        return tr("The calibration samples have not been saved.") if self.collect.shots else None

    def shut_down(self) -> None:
        self.feed.close()

    def _saved_board(self) -> Board:
        try:
            return self.session.workspace.load("calibration-board", Board)
        except StoreError as error:
            self.banner.error(str(error))
            return Board()

    def _start(self, work: Callable[[Job], T], text: str, on_done: Callable[[T], object]) -> None:
        self.banner.clear()
        self._on_done = on_done
        self.job.start(work, text)
        self._refresh()

    def _on_job_done(self, result: object) -> None:
        self._on_done(result)

    def _forget(self) -> None:
        for step in self.steps.buttons:
            step.forget()

    def _refresh(self) -> None:
        rig = self.session.rig
        self._stage_board(self.isVisible())
        if rig is not None and rig.calibration.devices != self._devices:
            self._devices = rig.calibration.devices
            self.job.cancel()
            self._forget()
        if not self.isVisible():
            return
        self.feed.board = self.board if self.step.live else None
        self.jog.held_off = self.why_occupied if self.job.running else None
        block(self.steps, self.jog.held_off)
        self.canvas.set_hint(self.session.why_no_rig or self.why_no_board or "")
        self._show_state(rig)
        self.step.refresh()

    def _show_state(self, rig: Rig | None) -> None:
        if rig is None:
            self.state.show_state(tr("No rig"), "neutral", self.session.why_no_rig or "")
        elif (active := rig.calibration.active) is None:
            self.state.show_state(tr("Not calibrated"), "warning", rig.calibration.why_unfit or "")
        elif reason := rig.calibration.why_unfit:
            self.state.show_state(tr("{name} not fit to pick", name=active.name), "danger", reason)
        else:
            self.state.show_state(tr("{name} verified", name=active.name), "good")

    def _stage_board(self, in_view: bool) -> None:
        """The simulator shows the board for as long as this page needs it, but never during a pick."""
        rig = self.session.rig
        wanted = (in_view or self.job.running) and not self.session.picking.working
        staged = rig, self.board if wanted else None, self.step.board_stands
        if rig is not None and staged != self._staged:
            rig.calibration.show_board(staged[1], standing=staged[2])
        self._staged = staged

    def _on_look(self) -> None:
        look = self.feed.looks.value
        self.canvas.set_image(look.frame.bgr if look else None)
        if look is not None and self.isVisible():
            self.step.see(look)

    def _on_feed_problem(self) -> None:
        self.banner.error(self.feed.problem.value or "")

    def _on_click(self, pointer: Pointer) -> None:
        self.step.click(pointer)

    def _draw(self, ink: Ink) -> None:
        if (look := self.feed.looks.value) is None:
            return
        self.step.draw(ink, look)
        if look.view is not None:
            ink.dots(look.view.corners_px[look.view.seen] + 0.5, GREEN if look.shot else YELLOW, 2.5)
        ink.notes([look.why_no_shot or tr("The board is found, and all is still.")], WHITE)
