"""Close-ups of a model's mistakes."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QScroller

from app.models.errors import InputError
from app.models.evaluation.report import Mistake
from app.models.evaluation.report_files import mistake_caption, mistake_picture
from app.views.kit.picture import to_qimage
from app.views.kit.text import plain_tip
from app.views.kit.theme import Colours, icon
from app.workers.task import Job, Task

_SIDE_PX = 120


class Gallery(QListWidget):
    """Its pictures are cut when it first comes into view."""

    opened = Signal(object)

    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task, self._drawn = task, True
        self._mistakes: Sequence[Mistake] = ()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMovement(QListWidget.Movement.Static)
        self.setIconSize(QSize(_SIDE_PX, _SIDE_PX))
        self.setGridSize(QSize(_SIDE_PX + 12, _SIDE_PX + 32))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        task.partial.connect(self._on_picture)
        self.itemClicked.connect(self._on_chosen)
        self.itemActivated.connect(self._on_chosen)

    def set_mistakes(self, mistakes: Sequence[Mistake]) -> None:
        self._mistakes, self._drawn = mistakes, False
        self.clear()
        blank = icon("image-outline", Colours.line)
        for mistake in mistakes:
            item = QListWidgetItem(blank, mistake_caption(mistake), self)
            item.setToolTip(plain_tip(mistake.image.name))
        if self.isVisible():
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._drawn:
            self._draw()

    def _draw(self) -> None:
        def cut(job: Job) -> None:
            for index, mistake in enumerate(mistakes):
                job()
                with suppress(InputError):  # The photo has gone since it was scored.
                    job.send((mistakes, index, to_qimage(mistake_picture(mistake, 2 * _SIDE_PX))))

        mistakes, self._drawn = self._mistakes, True
        self._task.start(cut)

    def _on_picture(self, news: tuple[Sequence[Mistake], int, QImage]) -> None:
        mistakes, index, picture = news
        if mistakes is self._mistakes:
            self.item(index).setIcon(QIcon(QPixmap.fromImage(picture)))

    def _on_chosen(self, item: QListWidgetItem) -> None:
        self.opened.emit(self._mistakes[self.row(item)])
