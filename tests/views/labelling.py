"""The Label page, driven with real mouse and key events. The benchmarks use it too."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest

from app.models.store.labels import LabelStore

LEFT, RIGHT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Annotator:
    def __init__(self, console, folder=None):
        self.console, self.page = console, console.open("label")
        self.editor, self.stage = self.page.editor, self.page.stage
        console.wait(lambda: not self.editor.locked)
        if folder is not None:
            self.open(folder)

    @property
    def labels(self):
        return self.editor.labels

    def open(self, folder):
        self.console.answer_file(folder)
        self.console.menu(self.page.toolbar.add, "Open a folder")
        self.settle()

    def settle(self, *, in_view=True):
        page = self.page
        tasks = (
            page.sources.task,
            page.sources.scan,
            page.browser.listing,
            page.bulk.task,
            page.models.all_task,
        )
        self.console.wait(
            lambda: not any(task.running for task in tasks) and (self.editor.ready or not in_view),
            page.banner.text,
        )

    def keys(self, *names):
        for name in names:
            self.console.window.activateWindow()
            self.console.wait(self.console.window.isActiveWindow)
            QTest.keySequence(self.console.app.focusWidget() or self.console.window, QKeySequence(name))
            self.settle(in_view=self.editor.entry is not None and self.editor.entry.path.exists())

    def hover(self, point, held=NO_BUTTON, modifiers=PLAIN):
        self._send(QEvent.Type.MouseMove, point, NO_BUTTON, held, modifiers)

    def press(self, point, button=LEFT, modifiers=PLAIN):
        self.hover(point, modifiers=modifiers)
        self._send(QEvent.Type.MouseButtonPress, point, button, button, modifiers)

    def release(self, point, button=LEFT, modifiers=PLAIN):
        self._send(QEvent.Type.MouseButtonRelease, point, button, NO_BUTTON, modifiers)

    def click(self, *points, button=LEFT):
        for point in points:
            self.press(point, button)
            self.release(point, button)

    def drag(self, *points, modifiers=PLAIN):
        """Through each of the points, which are in the image's pixels."""
        self.press(points[0], modifiers=modifiers)
        for start, end in pairwise(points):
            for point in np.linspace(start, end, 8).tolist():
                self.hover(point, LEFT, modifiers)
        self.release(points[-1], modifiers=modifiers)

    def stored(self):
        """The open collection's images, as another process would find them."""
        self.console.wait(lambda: not self.editor.desk.has_unsaved)
        store = LabelStore(self.console.workspace)
        collection = store.collection(self.editor.collection.id)
        return list(store.entries(collection, store.ids(collection.id)))

    def _send(self, kind, point, button, held, modifiers):
        place = self.stage.to_screen(point)
        event = QMouseEvent(kind, place, self.stage.mapToGlobal(QPointF(place)), button, held, modifiers)
        self.console.app.sendEvent(self.stage, event)
