"""The window in Chinese: finds English that never went through `tr`."""

import re
import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QGraphicsTextItem, QGraphicsView, QMenu, QTabBar, QTableView, QWidget

from app.models.errors import RefusedError
from app.models.history.records import Filter, newest
from app.models.history.summary import summarise
from app.models.learning.recipes.catalogue import RECIPES
from app.models.picking.types import Outcome
from app.models.store.attempts import Attempts
from app.models.text import tr
from app.views.pages import PAGES
from app.views.shell.preferences import Preferences, apply_language
from app.workers.task import Task
from tests.views.console import NO_PICTURES
from tests.views.test_history import SIMULATED, result

PROPERTIES = ("text", "toolTip", "placeholderText", "accessibleName", "suffix", "specialValueText")
KEYS = ("Ctrl", "Shift", "Enter", "Del", "Tab", "Esc")
PRODUCTS = ("Art-Net", "Ultralytics", "English", "model-translated")
FILES = ("fruit", "daylily", "onnx", "conf", "rtsp", "jpg")
DATA = ("citrus", "apple", "bud", "aubo", "camera")  # Classes, a user name and a keep-out box, as typed.
NAMES = re.compile("|".join(sorted((*KEYS, *PRODUCTS, *FILES, *DATA, *RECIPES), key=len, reverse=True)))
WIND = "Too much wind: the fruit never settled within the gripper's {clearance:.0f} mm."


@pytest.fixture
def console(open_console):
    yield open_console(NO_PICTURES)
    apply_language("en")


def choose_language(console, name):
    """Click the top bar's button, then the entry in its menu."""
    window = console.window
    bar = window.top_bar
    menu = bar.language.menu()
    entry = next(action for action in menu.actions() if action.text().startswith(name))
    QTimer.singleShot(
        0, lambda: QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
    )
    console.click(bar.language)
    console.wait(lambda: window.top_bar is not bar, window.banner.text)
    console.top_bar = window.top_bar


def texts_in(root):
    """Of hidden widgets too, so that tabs and forms which are not in view count."""
    for each in root.findChildren(QWidget):
        yield from (each.property(name) or "" for name in PROPERTIES)
        if isinstance(each, QMenu):
            yield from (action.text() for action in each.actions())
        elif isinstance(each, QComboBox):
            yield from map(each.itemText, range(each.count()))
        elif isinstance(each, QTabBar):
            yield from map(each.tabText, range(each.count()))
        elif isinstance(each, QGraphicsView):
            items = each.scene().items()
            yield from (item.toPlainText() for item in items if isinstance(item, QGraphicsTextItem))
        elif isinstance(each, QTableView):
            model = each.model()
            for column in range(model.columnCount()):
                yield model.headerData(column, Qt.Orientation.Horizontal)
                yield from (model.index(row, column).data() for row in range(model.rowCount()))


def english_in(root):
    """Texts with a plain word in them. Paths, acronyms and names such as DeepSORT are not words."""
    plain = {QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts_in(root)}
    word = re.compile(r"\b[A-Z]?[a-z]{3,}\b", re.ASCII)
    return {text for text in plain if word.search(NAMES.sub("", re.sub(r"\S*[/\\]\S+[/\\]\S+", "", text)))}


def skip_for_wind(workspace, clearance):
    reason = str(RefusedError(tr(WIND, clearance=clearance)))
    Attempts(workspace).add(result(Outcome.SKIPPED, reason), SIMULATED, time.time())


def test_one_click_leaves_no_english_on_any_page_and_another_brings_it_back(console):
    window = console.window
    skip_for_wind(console.workspace, 16.2)
    console.open("history")
    assert "Rig settings" in english_in(window)
    console.wait(lambda: console.session.rig)
    console.click(console.top_bar.stop)
    console.wait(window.latch.text)

    choose_language(console, "简体中文（模型翻译")
    assert window.current == "history"
    assert console.wait(window.latch.text).startswith("已按下“停止”。")
    skip_for_wind(console.workspace, 5)
    left = {}
    for entry in PAGES:
        console.open(entry.key)
        console.wait(
            lambda: console.session.rig and not any(task.running for task in window.findChildren(Task))
        )
        console.run_for(0.15)
        left = dict.fromkeys(english_in(window.centralWidget()), entry.key) | left
    for model in window.pages["train"].models.table.rows:
        left.pop(model.info.about.get("data"), None)  # A folder's name.
    assert not left, "\n".join(f"{key}: {text}" for text, key in left.items())
    console.wait(lambda: console.workspace.load("window", Preferences).language == "zh_CN")

    records = newest(console.workspace, Filter(), 2)
    assert records[1].why == "风太大：果实始终未稳定在夹爪容许的 16 mm 以内。"
    choose_language(console, "English")
    assert window.top_bar.reset.text() == "Reset"
    assert records[0].why == WIND.format(clearance=5)
    (cause,) = summarise(console.workspace, Filter()).causes
    assert (cause.text, cause.number) == (WIND.replace("{clearance:.0f}", "…"), 2)
