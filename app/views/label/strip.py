"""The list of thumbnails. It paints only the rows in view, so its length costs nothing."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScroller

from app.models.labels.collection import Entry
from app.models.text import tr
from app.views.kit.picture import to_qimage
from app.views.kit.theme import Colours, Tone, tone_icon
from app.views.label.editor import Editor
from app.workers.label_pictures import Pictures, Shot, Wish

_ROW_PX = 58
_THUMBNAIL_PX = (66, 50)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def state_of(entry: Entry) -> tuple[str, Tone]:
    proposed = sum(label.proposed for label in entry.labels)
    if proposed:
        return tr("{count} proposed", count=proposed), "warning"
    if entry.finished:
        return tr("Finished, {count}", count=len(entry.labels)) if entry.labels else tr(
            "Finished, empty"
        ), "good"
    return (
        (tr("{count} labelled", count=len(entry.labels)), "info")
        if entry.labels
        else (tr("Unlabelled"), "neutral")
    )


class Strip(QAbstractScrollArea):
    chosen = Signal(int)
    """An image's id."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.ids: Sequence[int] = ()
        self.thumbnails = Pictures("thumbnails", spare=300, shrink=True)
        self._icons = {tone: tone_icon(tone) for tone in ("neutral", "info", "good", "warning")}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Images"))
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setSingleStep(_ROW_PX // 2)
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.thumbnails.arrived.connect(self.viewport().update)

    def set_ids(self, ids: Sequence[int]) -> None:
        self.ids = ids
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(len(ids) * _ROW_PX - height, 0))
        bar.setPageStep(height)
        self.viewport().update()

    def reveal(self, row: int) -> None:
        """With the row after it too, so that what comes next can be seen."""
        bar = self.verticalScrollBar()
        bar.setValue(min(max(bar.value(), (row + 2) * _ROW_PX - self.viewport().height()), row * _ROW_PX))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_ids(self.ids)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row = (int(event.position().y()) + self.verticalScrollBar().value()) // _ROW_PX
        if event.button() == Qt.MouseButton.LeftButton and 0 <= row < len(self.ids):
            self.chosen.emit(self.ids[row])

    def paintEvent(self, event: QPaintEvent) -> None:
        if (desk := self._editor.desk) is None:
            return
        first, offset = divmod(self.verticalScrollBar().value(), _ROW_PX)
        entries = [
            desk.entry(key) for key in self.ids[first : first + self.viewport().height() // _ROW_PX + 2]
        ]
        wishes = [Wish(entry.path, round(_THUMBNAIL_PX[0] * self.devicePixelRatioF())) for entry in entries]
        self.thumbnails.want(wishes)
        with QPainter(self.viewport()) as painter:
            for row, (entry, wish) in enumerate(zip(entries, wishes, strict=True)):
                area = QRect(0, row * _ROW_PX - offset, self.viewport().width(), _ROW_PX)
                self._paint_row(painter, area, entry, self.thumbnails.get(wish))

    def _paint_row(self, painter: QPainter, area: QRect, entry: Entry, shot: Shot | str | None) -> None:
        if self._editor.entry is not None and entry.id == self._editor.entry.id:
            painter.fillRect(area, Colours.selection)
        frame = QRectF(4, area.top() + 4, *_THUMBNAIL_PX)
        painter.fillRect(frame, Colours.stage)
        if isinstance(shot, Shot):
            image = to_qimage(shot.bgr)
            fitted = QRectF(
                frame.topLeft(),
                image.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio),
            )
            fitted.moveCenter(frame.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(fitted, image)
        state, tone = (tr("Unreadable"), "warning") if isinstance(shot, str) else state_of(entry)
        line = QRect(_THUMBNAIL_PX[0] + 12, area.top() + 9, area.width() - _THUMBNAIL_PX[0] - 14, 20)
        painter.setPen(Colours.text)
        painter.drawText(
            line,
            _LEFT,
            self.fontMetrics().elidedText(entry.path.stem, Qt.TextElideMode.ElideLeft, line.width()),
        )
        self._icons[tone].paint(painter, QRect(line.left(), line.bottom() + 4, 14, 14))
        painter.setPen(Colours.muted)
        painter.drawText(line.adjusted(18, 20, 0, 20), _LEFT, state)
