"""The page's keys and their cheat sheet, both from one table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QGridLayout, QLineEdit, QWidget

from app.models.labels.types import Visibility
from app.models.text import tr
from app.views.kit.dialogs import ask
from app.views.kit.layout import STRETCH, column, row
from app.views.kit.text import Text
from app.views.label.hand import Tool

if TYPE_CHECKING:
    from app.views.label.page import LabelPage

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_LONG_NUDGE_PX = 10
_BRIGHTER = 20


class Key(NamedTuple):
    shown: str
    meaning: str
    acts: dict[str, Callable[[], object]]
    """By Qt's name for each key. Empty for what the pointer does."""
    repeats: bool = False


def _key(names: str, meaning: str, act: Callable[[], object], *, repeats: bool = False) -> Key:
    """The Enter key has two names in Qt."""
    keys = names.split(", ")
    both = [*keys, *(name.replace("Enter", "Return") for name in keys)]
    return Key(names, meaning, dict.fromkeys(both, act), repeats)


def key_table(page: "LabelPage") -> dict[str, list[Key]]:
    editor, stage, hand, browser = page.editor, page.stage, page.stage.hand, page.browser
    nudges: dict[str, Callable[[], object]] = {
        prefix + name: partial(editor.nudge, across * step, down * step)
        for name, (across, down) in _ARROWS.items()
        for prefix, step in (("", 1), ("Shift+", _LONG_NUDGE_PX))
    }
    return {
        tr("Draw"): [
            Key(tr("Drag"), tr("A bud from base to tip, or a fruit's box"), {}),
            Key(tr("Click"), tr("Each joint in turn; right-click if occluded"), {}),
            Key(tr("Shift+drag"), tr("Draw over other objects"), {}),
            _key("W", tr("The same, for the next object"), partial(hand.use, Tool.OBJECT)),
            _key("R, Ctrl+R", tr("A box first, then its joints"), partial(hand.use, Tool.BOX)),
            _key("Esc, Ctrl+J", tr("Cancel, or select nothing"), page.escape),
            Key(
                "Ctrl+1…9",
                tr("Choose the class"),
                {f"Ctrl+{n + 1}": partial(page.choose_class, n) for n in range(9)},
            ),
        ],
        tr("Edit"): [
            _key("Tab", tr("Zoom to the next object, and mark its joints"), partial(page.step_object, 1)),
            _key("Shift+Tab", tr("Zoom to the one before"), partial(page.step_object, -1)),
            Key("1…9", tr("Choose a joint"), {str(n + 1): partial(editor.choose_joint, n) for n in range(9)}),
            Key(tr("Arrows"), tr("Nudge by 1 px, or 10 with Shift"), nudges, repeats=True),
            _key("Q", tr("Occluded, or clear again"), partial(hand.toggle, Visibility.OCCLUDED)),
            _key("X", tr("The joint is absent"), partial(hand.toggle, Visibility.ABSENT)),
            _key("F", tr("Reverse base and tip"), editor.reverse),
            _key("Ctrl+D", tr("Duplicate"), editor.duplicate),
            Key("Ctrl+C, Ctrl+V", tr("Copy, paste"), {"Ctrl+C": editor.copy, "Ctrl+V": editor.paste}),
            _key("Del, Backspace", tr("Delete"), page.delete),
            _key("Ctrl+Z", tr("Undo"), page.undo, repeats=True),
            _key("Ctrl+Y, Ctrl+Shift+Z", tr("Redo"), page.redo, repeats=True),
        ],
        tr("Images"): [
            Key(
                "A, D",
                tr("Previous, next"),
                {"A": partial(browser.step, -1), "D": partial(browser.step, 1)},
                True,
            ),
            _key("Space", tr("Finish, and go on"), page.finish),
            _key("Shift+Space", tr("Not finished after all"), partial(editor.set_finished, False)),
            _key("Shift+D", tr("Next unfinished"), browser.next_unfinished),
            _key("Ctrl+U", tr("Open a folder"), page.sources.open_folder),
            _key("C", tr("Take a photo with the camera"), page.sources.capture),
            _key("Ctrl+S", tr("No need: every edit is saved"), page.say_saved),
        ],
        tr("Proposals and video"): [
            Key(
                "P, Shift+P",
                tr("Pre-label this image, or all"),
                {"P": page.models.pre_label, "Shift+P": page.models.pre_label_all},
            ),
            _key("Enter", tr("Accept one"), page.enter),
            _key("Shift+Enter", tr("Accept all"), editor.accept_all),
            _key("Shift+Del", tr("Discard all"), editor.discard_all),
            _key("V", tr("Copy to the next frame"), page.video.carry_on),
            _key("I", tr("Interpolate"), page.video.interpolate),
            _key("Ctrl+Enter", tr("Accept in every frame"), page.video.accept_identity),
        ],
        tr("View"): [
            Key(tr("Wheel"), tr("Zoom; drag with the right button to pan"), {}),
            _key("Ctrl+F", tr("Fit to the view"), stage.fit),
            Key(
                "H, L",
                tr("Hide the labels, loupe"),
                {"H": page.toolbar.hide_labels.click, "L": page.toolbar.loupe.click},
            ),
            Key(
                "[, ]",
                tr("Darker, brighter"),
                {"[": partial(page.image.brighten, -_BRIGHTER), "]": partial(page.image.brighten, _BRIGHTER)},
            ),
            _key("F1, ?", tr("This sheet"), page.show_keys),
        ],
    }


class Keys(QObject):
    """All are off while a field has the keyboard, so that typing, in pinyin too, never fires one."""

    def __init__(self, page: QWidget, table: dict[str, list[Key]]) -> None:
        super().__init__(page)
        self._page, self._table = page, table
        self._shortcuts = []
        for key in (key for keys in table.values() for key in keys):
            for name, act in key.acts.items():
                # It works while the page is in view, wherever a dialog or a click has left the focus.
                shortcut = QShortcut(QKeySequence(name), page)
                shortcut.setAutoRepeat(key.repeats)
                shortcut.activated.connect(act)
                self._shortcuts.append(shortcut)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus)

    def show_sheet(self) -> None:
        sections = list(self._table.items())
        halves = (column(_grid(part), STRETCH) for part in (sections[:2], sections[2:]))
        ask(self._page, tr("Keys"), row(*halves, gap=36))

    def _on_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        for shortcut in self._shortcuts:
            shortcut.setEnabled(not isinstance(new, QLineEdit | QAbstractSpinBox))


def _grid(sections: Sequence[tuple[str, list[Key]]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(4)
    for title, keys in sections:
        heading = Text(title, "heading")
        heading.setContentsMargins(0, 8 * bool(grid.count()), 0, 0)
        grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
        for key in keys:
            line = grid.rowCount()
            grid.addWidget(Text(key.shown), line, 0)
            grid.addWidget(Text(key.meaning, "muted"), line, 1)
    return grid
