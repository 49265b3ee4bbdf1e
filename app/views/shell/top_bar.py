"""The bar over every page: what kind of rig this is, each device's state, Enable, Reset and Stop."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame

from app.models.picking.types import Action
from app.models.resources import resource
from app.models.text import tr
from app.views.kit.buttons import Button, MenuButton
from app.views.kit.dialogs import confirm
from app.views.kit.layout import STRETCH, row
from app.views.kit.status import Chip, Glyph
from app.views.kit.text import Text
from app.views.shell.device_states import DEVICE_STATES, rig_state
from app.views.shell.preferences import languages
from app.views.shell.stop_key import STOP_KEY_NAME
from app.workers.session import Session


class TopBar(QFrame):
    theme_toggled = Signal()
    language_chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self._session = session
        self._enabled = False
        self.mode = Chip()
        self.devices = {name: Chip(quiet=True) for name in DEVICE_STATES}
        self.enable = Button(tr("Enable"), "power", self._toggle_enable, moves=True)
        self.theme = Button(
            "", "circle-half-full", self.theme_toggled.emit, kind="flat", tip=tr("Dark or light")
        )
        offered = [(name, partial(self.language_chosen.emit, code)) for code, name in languages().items()]
        self.language = MenuButton("", "translate", *offered, tip=tr("Language"), kind="flat")
        self.reset = Button(
            tr("Reset"),
            "restore",
            partial(session.request, Action.RESET),
            tip=tr("Allow motion again. Nothing moves."),
            large=True,
            moves=True,
        )
        self.stop = Button(
            f"{tr('Stop')}  {STOP_KEY_NAME}",
            "alert-octagon",
            kind="stop",
            tip=tr("Stop the arm. This does not replace the wired emergency stop."),
            large=True,
            moves=True,
        )
        self.stop.pressed.connect(session.stop)  # On the way down: a finger may slide off before it lifts.
        logo = Glyph(QIcon(str(resource("icons", "pickdesk.svg"))), 32)
        name = Text("PickDesk", "title")
        name.setContentsMargins(0, 0, 12, 0)
        left = (logo, name, self.mode, row(*self.devices.values(), gap=0))
        self.setLayout(row(*left, STRETCH, self.theme, self.language, self.enable, self.reset, self.stop))
        self.setContentsMargins(24, 6, 12, 7)
        self.language.setVisible(len(offered) > 1)
        session.ticked.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session, rig = self._session, self._session.rig
        self.mode.show_state(*rig_state(session))
        for name, state in DEVICE_STATES.items():
            self.devices[name].show_state(*state(session))
        self.theme.block(session.why_busy)  # Restyling holds the window for a moment, and Stop with it.
        self.reset.block(session.why_not(Action.RESET))
        self.enable.setVisible(session.settings.arm.kind != "simulated")
        if (enabled := rig is not None and rig.guard.enabled) != self._enabled:
            self._enabled = enabled
            self.enable.relabel(tr("Disable") if enabled else tr("Enable"))
        self.enable.block(session.why_not(Action.DISABLE if enabled else Action.ENABLE))

    def _toggle_enable(self) -> None:
        rig = self._session.rig
        if self._enabled:
            self._session.request(Action.DISABLE)
            return
        warning = tr(
            "It will then move when you ask it to. Check that no one is within its reach, "
            "and that the wired emergency stop is at hand."
        )
        if (
            confirm(self, tr("Enable the arm?"), warning, tr("Enable"), danger=True)
            and rig is self._session.rig
        ):
            self._session.request(Action.ENABLE)
