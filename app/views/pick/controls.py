"""The buttons that move the arm, and how far the pick has come."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.models.picking.types import PHASE_NAMES, Action, Phase
from app.models.text import tr
from app.views.kit.buttons import Button, block
from app.views.kit.fields import Check
from app.views.kit.layout import STRETCH, Card, row
from app.views.kit.status import Chip
from app.views.kit.text import Text
from app.views.kit.theme import Colours, Tone
from app.workers.session import Session

STEPS = (Phase.OBSERVE, Phase.PLAN, Phase.APPROACH, Phase.GRIP, Phase.CUT, Phase.RETREAT, Phase.DROP)
_TONES: dict[Phase, Tone] = {Phase.IDLE: "neutral", Phase.STOPPED: "danger"}


class PhaseStrip(QWidget):
    """A bar for each step of a pick, lit up to the present one."""

    def __init__(self) -> None:
        super().__init__()
        self._lit = 0
        self.setFixedHeight(6)
        self.setToolTip(" → ".join(tr(PHASE_NAMES[phase]) for phase in STEPS))

    def show_phase(self, phase: Phase) -> None:
        phase = Phase.APPROACH if phase is Phase.WAIT else phase
        if (lit := STEPS.index(phase) + 1 if phase in STEPS else 0) != self._lit:
            self._lit = lit
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() + 3) / len(STEPS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index in range(len(STEPS)):
                painter.setBrush(Colours.accent if index < self._lit else Colours.line)
                painter.drawRoundedRect(QRectF(index * pitch, 0, pitch - 3, self.height()), 2, 2)


class Controls(Card):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._auto = False
        self.phase, self.strip = Chip(), PhaseStrip()
        self.phase.make_room_for(map(tr, PHASE_NAMES.values()))
        self.message = Text(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setMinimumHeight(50)
        self.pick = Button(
            tr("Pick"), "hand-back-right", self._asks(Action.PICK), kind="primary", large=True, moves=True
        )
        self.auto = Button(tr("Auto"), "autorenew", self._toggle_auto, large=True, moves=True)
        self.home = Button(tr("Home"), on_click=self._asks(Action.HOME), moves=True)
        self.back_out = Button(tr("Back out"), on_click=self._asks(Action.BACK_OUT), moves=True)
        self.open_gripper = Button(tr("Open gripper"), on_click=self._asks(Action.OPEN_GRIPPER), moves=True)
        self.dry_run = Check(tr("Dry run"), session.picking.dry_run)
        self.dry_run.setToolTip(tr("The tool stops short of the fruit, and nothing is gripped or cut."))
        self.dry_run.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dry_run.changed.connect(self._set_dry_run)
        self.basket = Text()
        self.empty = Button(
            "", "basket-remove-outline", session.empty_basket, tip=tr("The basket was emptied")
        )
        super().__init__(
            tr("Picking"),
            self.strip,
            self.message,
            row((self.pick, 1), (self.auto, 1)),
            row(self.home, self.back_out, self.open_gripper, gap=6),
            row(self.dry_run, STRETCH, self.basket, self.empty),
            corner=self.phase,
        )

    def refresh(self, wrong_source: str | None) -> None:
        """`wrong_source` says why the picture in view is not one to pick from."""
        session, status = self._session, self._session.status
        auto = status is not None and status.auto
        reasons = {action: session.why_not(action) for action in Action}
        relighting = tr("The lamp is in use.") if session.rig and session.rig.lamp.in_use else None
        for action in (Action.PICK, Action.AUTO):
            reasons[action] = wrong_source or relighting or reasons[action]
        for button, action in (
            (self.pick, Action.PICK),
            (self.auto, Action.END_AUTO if auto else Action.AUTO),
            (self.home, Action.HOME),
            (self.back_out, Action.BACK_OUT),
            (self.open_gripper, Action.OPEN_GRIPPER),
        ):
            button.block(reasons[action])
        block(self.dry_run, session.why_busy)
        if auto != self._auto:
            self._auto = auto
            self.auto.relabel(*((tr("End Auto"), "flag-checkered") if auto else (tr("Auto"), "autorenew")))
        phase = status.phase if status else Phase.IDLE
        self.phase.show_state(tr(PHASE_NAMES[phase]), _TONES.get(phase, "info"))
        self.strip.show_phase(phase)
        told = wrong_source or (status.message if status else "")
        if phase is Phase.IDLE:
            advice = reasons[Action.PICK] or tr("Press Pick, or click another fruit first.")
            told = told if advice in told or len(told) > 40 else f"{told}\n{advice}".strip()
        elif not told and phase in STEPS:
            told = tr("Auto is picking. Keep clear of the arm.") if auto else tr("Keep clear of the arm.")
        self.message.setText(told)
        if status is not None:
            self.basket.setText(
                tr("Basket {count} / {capacity}", count=status.basket_count, capacity=status.basket_capacity)
            )

    def _asks(self, action: Action) -> partial[None]:
        return partial(self._session.request, action)

    def _toggle_auto(self) -> None:
        self._session.request(Action.END_AUTO if self._auto else Action.AUTO)

    def _set_dry_run(self, dry_run: bool) -> None:
        self._session.picking.dry_run = dry_run
