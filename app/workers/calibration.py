"""The Calibrate page's work off the GUI thread."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from app.models.calibration.boards import Board
from app.models.calibration.chain import Mount
from app.models.calibration.lens import calibrate_lens
from app.models.calibration.record import Calibration, Result
from app.models.calibration.shots import Shot, chain_of
from app.models.calibration.solve import solve
from app.models.calibration.station import Station
from app.models.calibration.watch import Look, Watch
from app.models.files import replacing
from app.models.store.workspace import Workspace
from app.rig.rig import Rig
from app.workers.feed import Need
from app.workers.session import Session
from app.workers.slot import Newest
from app.workers.task import Job
from app.workers.thread import Loop

T = TypeVar("T")
_LOOK_EVERY_S = 0.09


class BoardFeed:
    """Looks for `board` in the live frames, unless it is None."""

    def __init__(self, session: Session) -> None:
        self.board: Board | None = None
        self.looks = Newest[Look]()
        self.problem = Newest[str]()
        self._session = session
        self._watch: Watch | None = None
        self._read = session.live.frames.reader()
        self._loop = Loop("board", self._step, self.problem.put)
        self._loop.begin()

    def close(self) -> None:
        self._loop.close()
        self._loop.join()

    def _step(self) -> None:
        started_s, board, rig = time.monotonic(), self.board, self._session.rig
        if board is None or rig is None or self._session.live.source_problem.value:
            self._watch = None
            self.looks.settle(None)
        elif (frame := self._read(_LOOK_EVERY_S)) is not None:
            if self._watch is None or self._watch.board != board:
                self._watch = Watch(board)
            self.looks.put(self._watch.look(frame, rig.guard.state))
        self._loop.rest(max(started_s + _LOOK_EVERY_S - time.monotonic(), 0))


def at_station(session: Session, rig: Rig, board: Board, work: Callable[[Station, Job], T], job: Job) -> T:
    with session.live.wanting(job, Need.FRAMES):
        return work(Station(rig.guard, session.live.frames.reader(), board, job), job)


def solve_shots(mount: Mount, board: Board, shots: Sequence[Shot]) -> Result:
    """A camera with no factory values has its lens measured from the same shots."""
    lens = shots[0].lens or calibrate_lens(board, [shot.view for shot in shots])
    chain = chain_of(mount, board, lens, shots)
    return Result.of(chain, solve(chain), board, lens)


def saved_calibrations(workspace: Workspace) -> list[Calibration]:
    from app.models.store.calibrations import Calibrations  # SQLAlchemy is slow to load.

    return Calibrations(workspace).newest_first()


def print_board(board: Board, path: Path) -> str:
    """Returns how to print it."""
    from app.models.calibration.printing import printing_advice, write_pdf

    with replacing(path) as scratch:
        return printing_advice(write_pdf(board, scratch))


def export_calibration(calibration: Calibration, clearance_m: float, path: Path) -> Path:
    from app.models.calibration.export import calibration_document, write_document

    with replacing(path) as scratch:
        write_document(scratch, calibration_document(calibration, clearance_m))
    return path
