"""One step of the Calibrate page."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app.models.calibration.watch import Look
from app.views.kit.canvas import Pointer
from app.views.kit.ink import Ink

if TYPE_CHECKING:
    from app.views.calibrate.page import CalibratePage


class Step(QObject):
    """`side` goes in the side column, and `main` under the live picture or, unless `live`, in its place."""

    live = True
    board_stands = False
    """Whether the board stands on its own in this step, even if the camera is fixed."""
    side: QWidget
    main: QWidget

    def __init__(self, page: "CalibratePage") -> None:
        super().__init__(page)
        self.page, self.session = page, page.session

    def entered(self) -> None:
        """It has come into view."""

    def refresh(self) -> None:
        """Ten times a second, while it is in view."""

    def see(self, look: Look) -> None:
        """Each new look at the board, while it is in view."""

    def draw(self, ink: Ink, look: Look) -> None:
        """Over the live picture."""

    def click(self, pointer: Pointer) -> None:
        """On the live picture."""

    def forget(self) -> None:
        """The devices or the board have changed, so nothing that was seen before holds."""
