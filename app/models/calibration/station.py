"""The arm and the camera, for a job that waits for each step. Any Stop ends the job."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from app.models.arrays import Array
from app.models.calibration.boards import Board
from app.models.calibration.watch import STILL_S, Look, Watch
from app.models.errors import DeviceError, RefusedError
from app.models.frames import Frame
from app.models.hardware import ArmState
from app.models.picking.guard import MotionGuard, Purpose
from app.models.picking.moves import Goal
from app.models.text import tr

_POLL_S = 0.02
_SILENT_S = 3.0
_PATIENT_LOOKS = 8


class Station:
    """`read` gives the newest frame within a timeout. `progress` may raise, which brakes the arm."""

    def __init__(
        self,
        guard: MotionGuard,
        read: Callable[[float], Frame | None],
        board: Board,
        progress: Callable[[float | None], object] = lambda share: None,
    ) -> None:
        self.guard, self.board, self.clock = guard, board, guard.clock
        self.watch = Watch(board)
        self.share: float | None = None
        """How much of the job is done."""
        self._read, self._progress = read, progress
        self._stops = guard.stops

    @property
    def state(self) -> ArmState:
        self.guard.poll()
        if self.guard.state is None:
            raise DeviceError(tr("The arm does not answer."))
        return self.guard.state

    @property
    def joints_rad(self) -> Array:
        return self.state.joints_rad

    @contextmanager
    def holding(self, purpose: Purpose = Purpose.MANUAL) -> Iterator[None]:
        """Keep the arm for the whole job."""
        if reason := self.guard.refusal(purpose):
            raise RefusedError(reason)
        reserved = False
        try:
            with self.guard.reservation():
                reserved = True
                yield
        finally:
            if reserved and self.guard.busy:
                self.guard.cancel()

    def check(self) -> None:
        self._progress(self.share)
        self.guard.poll()
        if self.guard.stops != self._stops:
            raise RefusedError(self.guard.latched or tr("Stop was pressed."))

    def start(self, goals: Sequence[Goal], purpose: Purpose = Purpose.MANUAL) -> None:
        self.check()
        self.guard.move(goals, purpose, reserved=True)

    def travel(self, goals: Sequence[Goal], purpose: Purpose = Purpose.MANUAL) -> None:
        self.start(goals, purpose)
        while self.guard.busy:
            self.pause(_POLL_S)

    def pause(self, duration_s: float) -> None:
        until_s = self.clock.now_s() + duration_s
        while (left_s := until_s - self.clock.now_s()) > 1e-6:
            self.clock.sleep(min(left_s, _POLL_S))
            self.check()

    def frame(self, since_s: float = 0.0) -> Frame:
        """The next one exposed after `since_s`. A camera that has gone silent stops the arm."""
        until_s = self.clock.now_s() + _SILENT_S
        while self.clock.now_s() < until_s:
            self.check()
            if (frame := self._read(0.1)) is not None and frame.time_s >= since_s:
                return frame
        self.guard.stop(reason := tr("The camera's frames stopped coming."))
        raise DeviceError(reason)

    def still_look(self) -> Look:
        """One with a shot, or else the last, which says why it has none."""
        self.pause(STILL_S / 2)
        blind = 0
        for _ in range(_PATIENT_LOOKS):
            look = self.watch.look(self.frame(self.clock.now_s() - STILL_S / 2), self.state)
            blind += look.view is None
            if look.shot or blind == 2:
                break
            self.pause(STILL_S)
        return look

    def first_look(self) -> Look:
        """One with a shot. Raises RefusedError."""
        look = self.still_look()
        if look.shot is None:
            raise RefusedError(look.why_no_shot)
        return look
