"""The Label page's toolbar."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.models.text import tr
from app.views.kit.buttons import Button, MenuButton, block
from app.views.kit.layout import STRETCH, row
from app.views.kit.status import Progress

if TYPE_CHECKING:
    from app.views.label.page import LabelPage


class Toolbar(QWidget):
    def __init__(self, page: "LabelPage") -> None:
        super().__init__()
        self._editor, self._stage = editor, stage = page.editor, page.stage
        self._choice, sources, transfer = page.sources.choice, page.sources, page.transfer
        self.add = MenuButton(
            tr("Add images"),
            "image-plus",
            (tr("Open a folder as a collection…"), sources.open_folder),
            (tr("Add a folder to this collection…"), sources.add_folder),
            (tr("Add a video's frames…"), sources.add_video),
            (tr("Take a photo with the camera"), sources.capture),
        )
        self.imports = MenuButton(
            tr("Import"),
            "import",
            (tr("A folder…"), transfer.import_folder),
            (tr("An archive or a label file…"), transfer.import_file),
        )
        self.export = Button(tr("Export"), "export", transfer.export)
        self.more = MenuButton(
            "",
            "dots-horizontal",
            (tr("Take this image off the list"), editor.remove_image),
            (tr("Find moved images…"), sources.relink),
            (tr("Rename the collection…"), sources.rename),
            (tr("Delete the collection…"), sources.delete),
            tip=tr("More"),
        )
        self.undo = Button("", "undo", page.undo, tip=tr("Undo (Ctrl+Z)"))
        self.redo = Button("", "redo", page.redo, tip=tr("Redo (Ctrl+Y)"))
        self.loupe = Button("", "magnify", tip=tr("Loupe (L)"), checkable=True)
        self.hide_labels = Button("", "eye-off-outline", tip=tr("Hide the labels (H)"), checkable=True)
        self.pan = Button(
            "", "hand-back-right-outline", tip=tr("Drag to pan (or use the right button)"), checkable=True
        )
        sources.choice.setFixedWidth(page.browser.minimumWidth())
        tasks = (
            sources.task,
            sources.scan,
            transfer.reading,
            transfer.gathering,
            transfer.writing,
            page.bulk.task,
            page.models.all_task,
        )
        toolbar = row(
            *(sources.choice, self.add, self.imports, self.export, self.more),
            *((Progress(task), 4) for task in tasks),
            STRETCH,
            row(self.undo, self.redo, self.pan, self.loupe, self.hide_labels, gap=4),
            Button(tr("Keys"), "keyboard-outline", page.show_keys),
        )
        self.setLayout(toolbar)
        self.loupe.toggled.connect(stage.show_loupe)
        self.hide_labels.toggled.connect(stage.hide_labels)
        self.pan.toggled.connect(self._on_pan)
        editor.changed.connect(self._refresh)
        editor.edited.connect(self._refresh)

    def _on_pan(self, on: bool) -> None:
        self._stage.drag_pans = on

    def _refresh(self) -> None:
        desk = self._editor.desk
        busy = tr("Wait for the work in hand, or cancel it.") if self._editor.locked else None
        for button in (self.add, self.imports):
            block(button, busy)
        why = busy or (None if desk else tr("Open a folder first."))
        self._choice.setVisible(desk is not None)
        for control in (self._choice, self.export, self.more):
            block(control, why)
        block(self.undo, why or (None if desk and desk.history.done else tr("There is nothing to undo.")))
        block(self.redo, why or (None if desk and desk.history.undone else tr("There is nothing to redo.")))
