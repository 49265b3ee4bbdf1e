"""The side panel for the image: its condition tags, and how it is shown."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.text import mark, tr
from app.views.kit.buttons import Button, block
from app.views.kit.fields import Check, Line, Slider
from app.views.kit.layout import STRETCH, Form, column, row
from app.views.label.browser import Browser
from app.views.label.bulk import Bulk
from app.views.label.editor import Editor
from app.views.label.stage import Stage

USUAL_TAGS = (mark("front-lit"), mark("back-lit"), mark("overcast"), mark("night"))
_MOST_TAGS = 16


class ImagePanel(QWidget):
    def __init__(self, editor: Editor, browser: Browser, stage: Stage, bulk: Bulk) -> None:
        super().__init__()
        self._editor, self._browser, self._stage, self._bulk = editor, browser, stage, bulk
        self.tags: dict[str, Check] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(0)
        self.new_tag = Line(hint=tr("Add a tag"))
        self.spread = Button(
            "", "tag-multiple-outline", self._spread, tip=tr("Give these tags to every listed image")
        )
        self.brightness, self.contrast = Slider(0, -100, 100), Slider(0, -100, 100)
        reset = Button(tr("Reset the view"), "restore", self._reset, kind="flat")
        view = Form((tr("Brightness"), self.brightness), (tr("Contrast"), self.contrast))
        self.setLayout(column(self._grid, row((self.new_tag, 1), self.spread), view, reset, STRETCH))
        self.new_tag.returnPressed.connect(self._on_new_tag)
        for slider in (self.brightness, self.contrast):
            slider.changed.connect(self._on_tone)
        editor.changed.connect(self._refresh)
        browser.surveyed.connect(self._refresh)

    def brighten(self, by: int) -> None:
        self.brightness.setValue(self.brightness.value() + by)

    def _reset(self) -> None:
        self.brightness.setValue(0)
        self.contrast.setValue(0)

    def _on_tone(self) -> None:
        self._stage.set_tone(self.brightness.value(), self.contrast.value())

    def _on_new_tag(self) -> None:
        self._editor.set_tag(self.new_tag.value(), True)
        self.new_tag.clear()
        self._stage.setFocus()

    def _spread(self) -> None:
        tags = self._editor.entry.tags if self._editor.entry else ()
        self._bulk.each(
            self._browser.strip.ids,
            lambda entry: replace(entry, tags=tuple(dict.fromkeys((*entry.tags, *tags)))),
            tr("Tagging…"),
        )

    def _refresh(self) -> None:
        editor = self._editor
        own = editor.entry.tags if editor.entry else ()
        offered = list(dict.fromkeys((*USUAL_TAGS, *self._browser.tags[:_MOST_TAGS], *own)))
        if set(offered) != self.tags.keys():
            while self.tags:
                check = self.tags.popitem()[1]
                check.hide()
                check.deleteLater()
            for place, tag in enumerate(offered):
                self.tags[tag] = check = Check(tr(tag))
                check.setMaximumWidth(130)
                check.changed.connect(partial(editor.set_tag, tag))
                self._grid.addWidget(check, *divmod(place, 2))
        why = editor.why_not
        for tag, check in self.tags.items():
            check.show_value(tag in own)
            block(check, why)
        block(self.spread, why or (None if own else tr("This image has no tags.")))
