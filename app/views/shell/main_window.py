"""The window: the top bar, the rail, and the pages, each built when it is first opened."""

import pkgutil
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QStackedWidget

from app.models.errors import PickDeskError
from app.models.resources import resource
from app.models.text import tr
from app.views.kit.dialogs import HELD_BY_DIALOGS, confirm
from app.views.kit.layout import column, holder, row
from app.views.kit.status import Banner
from app.views.kit.theme import apply_theme
from app.views.page import Page
from app.views.pages import PAGES
from app.views.shell.preferences import Preferences, apply_language
from app.views.shell.rail import Rail
from app.views.shell.stop_key import StopKey
from app.views.shell.top_bar import TopBar
from app.workers.feed import Need
from app.workers.lamp import PresetKeeper
from app.workers.session import Session
from app.workers.task import Task


class MainWindow(QMainWindow):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.session = session
        self.preferences = preferences
        self.pages: dict[str, Page] = {}
        self.current = ""
        self.setWindowTitle("PickDesk")
        self.setWindowIcon(QIcon(str(resource("icons", "pickdesk.svg"))))
        self.resize(1366, 768)
        # Otherwise the first field would take the keyboard, and a stray key could change it.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._stop_key = StopKey(self, session.stop)
        self._importing = Task(self)
        self._importing.done.connect(self._on_imported)
        self._importing.failed.connect(self.show_error)
        PresetKeeper(self, session).failed.connect(self.show_error)
        self._apply_theme()
        self._build()
        session.ticked.connect(self._show_latch)
        session.storage.failed.connect(self.show_error)

    def open_page(self, key: str, payload: object = None) -> None:
        if key not in self.pages:
            builder = next(entry.builder for entry in PAGES if entry.key == key)
            # A module is listed from the moment that its import begins.
            loaded = builder.partition(":")[0] in sys.modules and not self._importing.running
            if self.session.why_busy and not loaded:
                # Importing would hold this thread, and Stop with it, while the arm moves.
                self._importing.start(lambda job: pkgutil.resolve_name(builder) and (key, payload))
                return
            try:
                self.pages[key] = pkgutil.resolve_name(builder)(self.session)
            except PickDeskError as error:
                self.show_error(str(error))
                self.rail.buttons[self.current or key].setChecked(True)
                return
            self.pages[key].open_page.connect(self.open_page)
            self._stack.addWidget(self.pages[key])
        page = self.pages[key]
        if key != self.current:
            self._leave()
            self.current = key
            self.rail.buttons[key].setChecked(True)
            self._stack.setCurrentWidget(page)
            page.setFocus()
            self.session.live.want(page, page.need)
            page.entered()
        if payload is not None:
            page.receive(payload)

    def show_error(self, message: str) -> None:
        self.banner.error(message)

    def shut_down(self) -> None:
        """Stop the arm first, then all other work."""
        self.session.stop()
        self._close_pages()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.why_busy:
            self.session.stop()
        if (work := self._busy()) and not confirm(self, tr("Quit PickDesk?"), work, tr("Quit"), danger=True):
            event.ignore()
            return
        self.shut_down()

    def _build(self) -> None:
        apply_language(self.preferences.language)
        self.top_bar = TopBar(self.session)
        self.top_bar.theme_toggled.connect(self._toggle_theme)
        self.top_bar.language_chosen.connect(self._use_language, Qt.ConnectionType.QueuedConnection)
        self.rail = Rail()
        self.rail.chosen.connect(self.open_page)
        self.latch = Banner(closable=False)
        self.banner = Banner()
        self._stack = QStackedWidget()
        notices = column(self.latch, self.banner, gap=0)
        for notice in (self.latch, self.banner):
            notice.setProperty("edge", True)
        body = holder(row(self.rail, (column(notices, (self._stack, 1), gap=0), 1), gap=0))
        body.setObjectName(HELD_BY_DIALOGS)
        self.setCentralWidget(holder(column(self.top_bar, (body, 1), gap=0)))

    def _on_imported(self, request: tuple[str, object]) -> None:
        self.open_page(*request)

    def _leave(self) -> None:
        if page := self.pages.get(self.current):
            self.session.live.want(page, Need.NOTHING)
            page.left()
        self.current = ""

    def _busy(self) -> str:
        return " ".join(filter(None, (page.busy() for page in self.pages.values())))

    def _close_pages(self) -> None:
        self._leave()
        tasks = self.findChildren(Task)
        for task in tasks:
            task.cancel()
        for task in tasks:
            task.close()
        while self.pages:
            page = self.pages.popitem()[1]
            page.shut_down()
            page.deleteLater()

    def _show_latch(self) -> None:
        if reason := self.session.picking.latched:
            self.latch.error(tr("{reason} Nothing moves until you press Reset.", reason=reason))
        else:
            self.latch.clear()

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, dark=self.preferences.theme == "dark")

    def _toggle_theme(self) -> None:
        self._prefer(theme="light" if self.preferences.theme == "dark" else "dark")
        self._apply_theme()

    def _use_language(self, language: str) -> None:
        asking = any(dialog.isVisible() for dialog in self.findChildren(QDialog))
        if work := self._busy() or self.session.why_busy or (asking and tr("Close the dialog first.")):
            self.banner.say(tr("The language cannot change just now. {reason}", reason=work), "warning")
            return
        self._prefer(language=language)
        current = self.current
        self._close_pages()
        self._build()
        self.open_page(current or PAGES[0].key)

    def _prefer(self, **changes: str) -> None:
        preferences = self.preferences = self.preferences.changed(**changes)
        self.session.storage.submit(lambda: self.session.workspace.save("window", preferences))
