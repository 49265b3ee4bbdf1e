"""What every page is."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from app.views.kit.layout import MARGIN, Item, column, fill
from app.views.kit.status import Banner
from app.workers.feed import Need
from app.workers.session import Session
from app.workers.task import Task


class Page(QWidget):
    """Built on first use, and again when the language changes. Slow work goes to a `task()`."""

    open_page = Signal(str, object)
    """Emit a page's key, and a payload for its `receive` or None."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.banner = Banner()
        self.need = Need.NOTHING
        self._column = column(self.banner, margin=MARGIN)
        self.setLayout(self._column)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # A click beside a field ends the edit.

    def lay_out(self, *items: Item) -> None:
        """Put `items` in a column under the banner."""
        fill(self._column, *items)

    def task(self) -> Task:
        """A background task whose errors go to the banner, and which ends with the page."""
        task = Task(self)
        task.failed.connect(self.banner.error)
        return task

    def set_need(self, need: Need) -> None:
        """What this page wants of `session.live` while it is in view."""
        self.need = need
        self.session.live.want(self, need if self.isVisible() else Need.NOTHING)

    def entered(self) -> None:
        """It has come into view."""

    def left(self) -> None:
        """Another page has."""

    def receive(self, payload: object) -> None:
        """Another page has opened this one with `payload`."""

    def busy(self) -> str | None:
        """A sentence on work that closing would cut short, such as "Training is running." """
        return None

    def shut_down(self) -> None:
        """It is about to be destroyed. Its tasks have been cancelled and waited for."""
