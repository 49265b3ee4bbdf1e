"""Questions and file choosers. Each holds the page while it is open, but leaves Stop free to press."""

from pathlib import Path

from PySide6.QtCore import QChildEvent, QEvent, QEventLoop, QObject, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox, QToolButton, QWidget

from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.fields import Line
from app.views.kit.layout import STRETCH, Item, column, row
from app.views.kit.text import Text
from app.views.kit.theme import icon

HELD_BY_DIALOGS = "pages"
"""The object name of the part of the window that a dialog turns off."""
_CHOOSER_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus-outline",
    "listModeButton": "view-grid-outline",
    "detailModeButton": "view-list-outline",
}


def run_dialog(dialog: QDialog) -> bool:
    """Use this for `exec()`, whose modal dialog would swallow a press on Stop. True if accepted."""
    parent = dialog.parentWidget()
    held = parent.findChild(QWidget, HELD_BY_DIALOGS) if parent else None
    was_enabled = held is not None and held.isEnabled()
    loop = QEventLoop()
    dialog.finished.connect(loop.quit)
    dialog.setModal(False)
    if held is not None:
        held.setEnabled(False)
    dialog.show()
    loop.exec()
    if held is not None:
        held.setEnabled(was_enabled)
    dialog.deleteLater()
    return dialog.result() == QDialog.DialogCode.Accepted


def ask(parent: QWidget, title: str, *content: Item, accept: str = "", danger: bool = False) -> bool:
    """Show `content` with Cancel and a button that names the action; with no `accept`, just Close."""
    dialog = QDialog(parent.window())
    dialog.setWindowTitle(title)
    buttons = row(STRETCH, Button(tr("Cancel") if accept else tr("Close"), on_click=dialog.reject))
    if accept:
        button = Button(accept, on_click=dialog.accept, kind="danger" if danger else "primary", moves=danger)
        button.setDefault(not danger)
        buttons.addWidget(button)
    dialog.setLayout(column(Text(title, "title"), *content, buttons, gap=14, margin=20))
    # Left to itself, Qt would squeeze a wide dialog into two thirds of a small screen.
    dialog.setMinimumWidth(max(440, dialog.minimumSizeHint().width()))
    if (first := dialog.findChild(QLineEdit)) is not None:
        first.setFocus()
    return run_dialog(dialog)


def confirm(parent: QWidget, title: str, text: str, accept: str, *, danger: bool = False) -> bool:
    """With `danger`, for what moves the arm or loses work, only a click accepts."""
    return ask(parent, title, Text(text, wrap=True), accept=accept, danger=danger)


def ask_text(parent: QWidget, title: str, prompt: str, accept: str, value: str = "") -> str | None:
    line = Line(value)
    accepted = ask(parent, title, Text(prompt, "muted", wrap=True), line, accept=accept)
    return (line.value() or None) if accepted else None


class _FreeQuestions(QObject):
    """Qt makes a chooser's own questions ("Replace it?") modal, which would swallow a press on Stop."""

    def __init__(self, chooser: QFileDialog) -> None:
        super().__init__(chooser)
        self._chooser = chooser
        chooser.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.polished() and isinstance(event.child(), QMessageBox):
            event.child().installEventFilter(self)
        elif event.type() == QEvent.Type.Show and isinstance(watched, QMessageBox):
            # On the window alone: a box that knows it is not modal never ends its `exec`.
            watched.windowHandle().setModality(Qt.WindowModality.NonModal)
            watched.setTextFormat(Qt.TextFormat.PlainText)
            self._chooser.rejected.connect(watched.reject)
        return False


def _choose(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    kinds: str = "",
    name: str = "",
    start: Path | None = None,
) -> list[Path]:
    dialog = QFileDialog(parent.window())
    # The system's own chooser would keep the Stop key to itself.
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    _FreeQuestions(dialog)
    dialog.setWindowTitle(title)
    dialog.setFileMode(mode)
    # Qt's own Chinese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    dialog.resize(860, 520)
    for button in dialog.findChildren(QToolButton):  # Qt's own icons are black.
        if button.objectName() in _CHOOSER_ICONS:
            button.setIcon(icon(_CHOOSER_ICONS[button.objectName()]))
    if start is not None:
        dialog.setDirectory(str(start))
    if kinds:
        dialog.setNameFilter(kinds)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.selectFile(name)
    return [Path(file) for file in dialog.selectedFiles()] if run_dialog(dialog) else []


def choose_files(parent: QWidget, title: str) -> list[Path]:
    return _choose(parent, title, QFileDialog.FileMode.ExistingFiles)


def choose_file(parent: QWidget, title: str, kinds: str = "") -> Path | None:
    """`kinds` is a Qt name filter, such as `Videos (*.mp4 *.avi)`."""
    return next(iter(_choose(parent, title, QFileDialog.FileMode.ExistingFile, kinds)), None)


def choose_folder(parent: QWidget, title: str, start: Path | None = None) -> Path | None:
    return next(iter(_choose(parent, title, QFileDialog.FileMode.Directory, start=start)), None)


def choose_save(parent: QWidget, title: str, name: str, kinds: str = "") -> Path | None:
    """Offers `name`, and asks before replacing a file."""
    return next(iter(_choose(parent, title, QFileDialog.FileMode.AnyFile, kinds, name)), None)
