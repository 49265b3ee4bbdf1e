"""Collecting samples, with a coach."""

from math import degrees
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QProgressBar

from app.models.calibration.coach import CELLS, WANTED_SPAN_RAD, coverage, is_new
from app.models.calibration.record import Result
from app.models.calibration.shots import Shot
from app.models.calibration.solution import FEWEST_POSES
from app.models.calibration.tour import SAMPLES, collect
from app.models.calibration.watch import Look
from app.models.errors import PickDeskError
from app.models.text import mark, tr
from app.views.calibrate.board_dialog import ask_for_board, describe_board
from app.views.calibrate.step import Step
from app.views.kit.buttons import Button
from app.views.kit.dialogs import choose_save, confirm
from app.views.kit.fields import Check
from app.views.kit.ink import CYAN, SHADE, Ink
from app.views.kit.layout import Card, column, holder, row
from app.views.kit.status import Stat
from app.views.kit.text import Text
from app.workers.calibration import print_board, solve_shots

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage

TOUR_WARNING = mark(
    "The arm will move at up to 100 mm/s, with its flange within about 250 mm of here. "
    "It avoids only the board and what Rig settings describe. Clear that space, and keep Stop at hand."
)


class CollectStep(Step):
    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self.shots: list[Shot] = []
        self._printing = page.task()
        self.board_name, self.hint = Text(wrap=True), Text(role="muted", wrap=True)
        self.change_board = Button(
            "", "pencil-outline", self._change_board, kind="flat", tip=tr("Change the board")
        )
        self.print_board = Button(
            "", "printer-outline", self._print, kind="flat", tip=tr("Save a PDF to print")
        )
        self.automatic = Button(tr("Collect automatically"), "play", self._tour, kind="primary", moves=True)
        self.take = Button(tr("Take sample"), "camera-plus-outline", self._take)
        self.undo = Button(
            "", "undo", lambda: self._set_shots(self.shots[:-1]), tip=tr("Remove the last sample")
        )
        self.clear = Button("", "delete-outline", self._clear, tip=tr("Remove all samples"))
        self.by_itself = Check(tr("Take one at each new, still pose"))
        board = Card(
            tr("Board"), self.board_name, self.hint, corner=row(self.change_board, self.print_board, gap=0)
        )
        samples = Card("", self.automatic, row((self.take, 1), self.undo, self.clear), self.by_itself)
        self.side = holder(column(board, samples))

        self.count, self.advice = Stat(tr("Samples")), Text(wrap=True)
        self.spans = [Stat(tr("Turned about {axis}", axis=axis), "°") for axis in "XYZ"]
        self.bars = [QProgressBar(textVisible=False, maximum=round(degrees(WANTED_SPAN_RAD))) for _ in "XYZ"]
        self.solve = Button(tr("Solve"), "function-variant", self._solve)
        spans = ((column(stat, bar, gap=2), 2) for stat, bar in zip(self.spans, self.bars, strict=True))
        self.main = Card("", row(self.count, *spans, (self.advice, 5), self.solve, gap=16))
        page.job.partial.connect(self._add)
        self._printing.done.connect(page.banner.say)
        self._set_shots([])

    def refresh(self) -> None:
        page, look = self.page, self.page.look
        running = page.why_occupied if page.job.running else None
        self.board_name.setText(describe_board(page.board))
        self.hint.setText(
            tr("The camera is on the wrist: stand the board firmly where the fruit will be.")
            if self.session.settings.cell.mount == "wrist"
            else tr("The camera is fixed: clamp the board to the tool, facing the camera.")
        )
        self.change_board.block(running)
        self.automatic.block(page.why_cannot_move() or page.why_no_board)
        self.take.block(running or (self._why_not_take(look) if look else page.why_no_board))
        for button in (self.undo, self.clear):
            button.block(running or (None if self.shots else tr("There are no samples.")))
        few = (
            tr("Take {fewest} samples or more.", fewest=FEWEST_POSES)
            if len(self.shots) < FEWEST_POSES
            else None
        )
        self.solve.block(running or few or self.session.why_no_rig)

    def see(self, look: Look) -> None:
        if self.by_itself.value() and not self.page.job.running:
            self._take()

    def draw(self, ink: Ink, look: Look) -> None:
        if not self.shots:
            return
        cell_px = np.tile(look.frame.bgr.shape[1::-1], 2) / CELLS
        empty = np.argwhere(~self._coverage.cells)[:, ::-1]
        ink.boxes(np.hstack([empty, empty + 1]) * cell_px, SHADE, 1, fill=70)
        ink.dots([shot.view.corners_px[shot.view.seen].mean(0) for shot in self.shots], CYAN, 4, hollow=True)

    def forget(self) -> None:
        self._set_shots([])

    def _why_not_take(self, look: Look) -> str | None:
        if look.shot is None:
            return look.why_no_shot
        return (
            None if is_new(look.shot.base_T_flange, self.shots) else tr("This pose has been taken. Move on.")
        )

    def _take(self) -> None:
        look = self.page.look
        if look and look.shot and not self._why_not_take(look):
            self._add(look.shot)

    def _add(self, shot: Shot) -> None:
        self._set_shots([*self.shots, shot])

    def _set_shots(self, shots: list[Shot]) -> None:
        self.shots = shots
        self._coverage = coverage(shots, self.session.settings.cell.tool.flange_T_tool)
        self.count.show_value(len(shots))
        self.advice.setText(self._coverage.advice)
        for stat, bar, span_deg in zip(
            self.spans, self.bars, np.degrees(self._coverage.spans_rad), strict=True
        ):
            stat.show_value(span_deg)
            bar.setValue(min(round(span_deg), bar.maximum()))

    def _may_drop_samples(self) -> bool:
        text = tr("The {count} samples taken so far will be removed.", count=len(self.shots))
        return not self.shots or confirm(self.page, tr("Start again?"), text, tr("Remove them"), danger=True)

    def _clear(self) -> None:
        if self._may_drop_samples():
            self.forget()

    def _change_board(self) -> None:
        try:
            board = ask_for_board(self.page, self.page.board)
            if board and board != self.page.board and self._may_drop_samples():
                self.page.use_board(board)
        except PickDeskError as error:
            self.page.banner.error(str(error))

    def _print(self) -> None:
        board = self.page.board
        if path := choose_save(self.page, tr("Save the board"), "board.pdf", tr("PDF (*.pdf)")):
            self._printing.start(lambda job: print_board(board, path))

    def _tour(self) -> None:
        if self._may_drop_samples():
            self.forget()
            self.page.run_at_station(
                lambda station, job: collect(station, SAMPLES, job.send),
                tr("Collecting samples…"),
                lambda shots: self._solve(),
                warning=tr(TOUR_WARNING),
            )

    def _solve(self) -> None:
        board, shots = self.page.board, self.shots
        self.page.result.forget()
        self.page.run(lambda rig: solve_shots(rig.cell.mount, board, shots), tr("Solving…"), self._show)

    def _show(self, result: Result) -> None:
        self.page.result.show(result)
        self.page.go_to(self.page.result)
