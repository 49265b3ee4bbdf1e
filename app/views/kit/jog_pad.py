"""Hold-to-run jogging, and hand-guiding."""

import time
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.picking.guard import Purpose
from app.models.picking.jog import Jog
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.fields import Segmented
from app.views.kit.layout import column
from app.views.page import Page
from app.workers.manual import jog_while

_AXES = ("X", "Y", "Z", "Rx", "Ry", "Rz")
_HOLD_S = 0.25
"""The window renews the hold at each tick, so a frozen window lets go."""


class JogPad(QWidget):
    """Refusals go to the page's banner. Set `held_off` to a reason while the page moves the arm itself."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._session, self._banner = page.session, page.banner
        self._jogging, self._guiding = page.task(), page.task()
        self._held_until_s = 0.0
        self.held_off: str | None = None
        self.frame = Segmented[Literal["base", "tool", "joint"]](
            [("base", tr("Base")), ("tool", tr("Tool")), ("joint", tr("Joint"))]
        )
        self.guide = Button(
            tr("Hand-guide"), "hand-back-right-outline", self._guide, checkable=True, moves=True
        )
        self.buttons: dict[tuple[int, Literal[-1, 1]], Button] = {}
        grid = QGridLayout()
        grid.setSpacing(4)
        signs: tuple[Literal[-1, 1], ...] = (-1, 1)
        for axis in range(6):
            for side, sign in enumerate(signs):
                button = self.buttons[axis, sign] = Button(" ", tip=tr("Hold to move"), moves=True)
                button.pressed.connect(partial(self._press, axis, sign))
                button.released.connect(self._let_go)
                grid.addWidget(button, axis % 3, axis // 3 * 2 + side)
        self.setLayout(column(self.frame, grid, self.guide, gap=6))
        self.frame.changed.connect(self._name_buttons)
        page.session.ticked.connect(self._refresh)
        self._name_buttons()

    def _name_buttons(self) -> None:
        for (axis, sign), button in self.buttons.items():
            name = f"J{axis + 1}" if self.frame.value() == "joint" else _AXES[axis]
            button.relabel(f"{name} {'+' if sign > 0 else '−'}")

    def _press(self, axis: int, sign: Literal[-1, 1]) -> None:
        if (rig := self._session.rig) is not None:
            self._banner.clear()
            self._held_until_s = time.monotonic() + _HOLD_S
            jog = Jog(self.frame.value(), axis, sign)
            self._jogging.start(
                partial(jog_while, rig.guard, jog, lambda: time.monotonic() < self._held_until_s)
            )

    def _let_go(self) -> None:
        self._held_until_s = 0.0

    def _guide(self) -> None:
        if (rig := self._session.rig) is not None:
            wanted = not rig.guard.hand_guided
            self._guiding.start(lambda job: rig.guard.hand_guide(wanted))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session, rig = self._session, self._session.rig
        if any(button.isDown() for button in self.buttons.values()):
            self._held_until_s = time.monotonic() + _HOLD_S
        occupied = (
            session.why_no_rig or self.held_off or (session.why_busy if session.picking.working else None)
        )
        guided = rig is not None and rig.guard.hand_guided
        for button in self.buttons.values():
            button.block(occupied or (rig.guard.refusal(Purpose.MANUAL) if rig else None))
        no_hands = (
            tr("The simulated arm has no handle. Jog it instead.")
            if rig and rig.mode == "simulated"
            else None
        )
        self.guide.setChecked(guided)
        self.guide.block(
            None if guided else occupied or no_hands or (rig.guard.power_refusal() if rig else None)
        )
