"""Drawing and correcting labels in the real window."""

import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from app.models.labels.collection import Stage
from app.models.labels.types import Joint, LabelClass, Visibility
from app.models.store.labels import LabelStore
from tests.labels.samples import BUD, marked_photo, photo
from tests.views.console import NO_PICTURES
from tests.views.labelling import RIGHT, Annotator

BUD_CLICKS = [(100, 500), (130, 420), (170, 300), (230, 210)]


@pytest.fixture
def annotator(open_console, tmp_path):
    for number in (10, 2, 1):
        photo(tmp_path / "黄花菜 数据" / f"照片{number}.jpg", (800, 600), number)
    return Annotator(open_console(NO_PICTURES), tmp_path / "黄花菜 数据")


def places(label):
    return np.array(label.joints)[:, :2]


def seen(label):
    return [int(joint.visibility) for joint in label.joints]


def test_a_bud_takes_one_stroke_or_four_clicks(annotator):
    annotator.drag((400, 500), (400, 350), (520, 190))
    annotator.click(*BUD_CLICKS)
    stroke, clicked = annotator.stored()[0].labels
    assert annotator.editor.collection.classes == (BUD,)
    assert np.allclose(places(stroke), [(400, 500), (400, 395), (450.7, 282.4), (520, 190)], atol=2)
    x1, y1, x2, y2 = stroke.box
    assert 370 < x1 < 400 and 160 < y1 < 190 and 520 < x2 < 550 and 500 < y2 < 530
    assert clicked.joints == tuple(Joint(*point) for point in BUD_CLICKS)

    annotator.drag((230, 210), (300, 150))  # The tip, which the box follows.
    assert annotator.labels[1].joints[3] == Joint(300, 150) and annotator.labels[1].box[2] > 300
    annotator.keys("2", "Right", "Shift+Down")
    assert annotator.labels[1].joints[1] == Joint(131, 430)
    annotator.keys("Ctrl+Z")
    assert annotator.labels[1].joints[1] == Joint(130, 420)

    looks = [annotator.stage.grab().toImage()]
    annotator.click((170, 300), button=RIGHT)
    assert seen(annotator.labels[1]) == [2, 2, 1, 2]
    looks.append(annotator.stage.grab().toImage())
    annotator.keys("X")
    assert seen(annotator.labels[1]) == [2, 2, 0, 2]
    assert looks[0] != looks[1] != annotator.stage.grab().toImage()
    annotator.console.click(annotator.page.objects.rows[2].buttons[Visibility.VISIBLE])
    assert annotator.labels[1].joints[2] == Joint(170, 300)

    annotator.keys("F")
    assert annotator.labels[1].joints[0] == Joint(300, 150)
    assert "reversed" in annotator.page.objects.flag.text()
    annotator.drag((400, 500), (600, 300), modifiers=Qt.KeyboardModifier.ShiftModifier)  # From the same node.
    assert (len(annotator.labels), annotator.labels[0]) == (3, stroke)
    annotator.keys("Ctrl+Z")
    annotator.drag((402, 501), (600, 300))  # A long drag from a base needs no Shift.
    assert (len(annotator.labels), annotator.labels[0]) == (3, stroke)
    annotator.drag((402, 501), (412, 511))
    assert annotator.labels[2].joints[0] == Joint(412, 511)
    annotator.click((700, 550))
    annotator.keys("X")
    annotator.click((700, 400), button=RIGHT)
    annotator.keys("Return")
    assert seen(annotator.stored()[0].labels[3]) == [2, 0, 1, 0]


def test_boxes_then_joints_as_in_the_paper(annotator):
    console, page = annotator.console, annotator.page
    console.select(page.kind, "citrus")
    annotator.drag((100, 100), (200, 300))
    annotator.drag((190, 290), (300, 400))  # It starts inside the first.
    annotator.drag((300, 400), (320, 440))
    annotator.drag((255, 365), (275, 365))
    annotator.keys("Q", "Ctrl+D", "Del")
    assert [(label.box, label.occluded) for label in annotator.labels] == [
        ((100, 100, 200, 300), False),
        ((210, 290, 340, 440), True),
    ]

    def extend(dialog):
        name, joints = dialog.findChildren(QLineEdit)[:2]
        name.setText("花蕾")
        joints.setText("P1, P2，P3, P4")
        console.click(console.button("Save", dialog))

    console.on_dialog(extend)
    console.click(page.classes)
    assert annotator.editor.collection.classes == (LabelClass("花蕾", BUD.joints),)
    whole = annotator.stage.zoom
    annotator.keys("Tab")
    assert annotator.stage.zoom > 1.5 * whole
    annotator.drag((100, 300), (200, 100))
    annotator.click((215, 435), (250, 400), (300, 340), (335, 295))
    assert annotator.stage.zoom == whole
    first, second = annotator.stored()[0].labels
    assert (first.box, second.box) == ((100, 100, 200, 300), (210, 290, 340, 440))
    assert (first.joints[0], second.joints[3], first.class_id) == (Joint(100, 300), Joint(335, 295), 0)


def test_the_store_equals_the_canvas_after_any_edits_undos_and_redos(annotator):
    chance = random.Random(3)
    for _ in range(30):
        action = chance.choice(["draw"] * 4 + ["Del", "F", "Ctrl+D", "Q", "Ctrl+Z", "Ctrl+Y", "Ctrl+S"])
        if action == "draw":
            start, end = [(chance.uniform(0, 800), chance.uniform(*span)) for span in ((400, 600), (0, 300))]
            annotator.drag(start, end)
        else:
            annotator.keys(action)
        assert annotator.stored()[0].labels == annotator.stage.hand.scene.labels == annotator.labels
    steps, last = len(annotator.editor.desk.history.done), annotator.labels
    annotator.keys("D", *["Ctrl+Z"] * steps)
    assert (steps > 5, annotator.stored()[0].labels, annotator.editor.collection.classes) == (True, (), ())
    annotator.keys(*["Ctrl+Shift+Z"] * steps)
    assert annotator.stored()[0].labels == last


def test_finishing_tagging_and_filtering(annotator):
    console, page = annotator.console, annotator.page
    annotator.drag((400, 500), (420, 200))
    page.tabs.setCurrentIndex(2)
    console.click(page.image.tags["night"])
    page.image.new_tag.setFocus()
    console.app.sendEvent(page.image.new_tag, QInputMethodEvent("ni'guang", []))
    QTest.keyClicks(page.image.new_tag, "da q")  # Each of these is a shortcut too.
    annotator.keys("Return")
    assert (annotator.editor.entry.path.stem, annotator.editor.entry.tags) == ("照片1", ("night", "da q"))
    annotator.keys("Space", "Space")
    annotator.drag((400, 200), (420, 500))
    assert [(entry.path.stem, entry.finished) for entry in annotator.stored()] == [
        ("照片1", True),
        ("照片2", True),
        ("照片10", False),
    ]
    dataset = LabelStore(console.workspace).dataset(annotator.editor.collection.id)
    assert [(len(image.labels), image.width) for image in dataset.images] == [(1, 800), (0, 800)]
    console.wait(lambda: page.browser.progress.text() == "2 of 3 finished")
    for stage, stems in (
        (Stage.FLAGGED, ["照片10"]),
        (Stage.UNLABELLED, []),
        (Stage.FINISHED, ["照片1", "照片2"]),
    ):
        console.select(page.browser.stage, stage)
        annotator.settle(in_view=bool(stems))
        assert [annotator.editor.desk.entry(key).path.stem for key in page.browser.strip.ids] == stems
    console.select(page.browser.tag, "night")
    annotator.settle()
    assert len(page.browser.strip.ids) == 1
    console.menu(page.toolbar.more, "Take this image")
    annotator.settle(in_view=False)
    assert len(annotator.stored()) == 2
    annotator.keys("Ctrl+Z")
    assert (len(annotator.stored()), len(annotator.labels)) == (3, 1)
    assert (
        console.window.minimumSizeHint().width() <= 1280 and console.window.minimumSizeHint().height() <= 660
    )


def test_the_canvas_shows_a_mark_where_training_finds_it_in_every_orientation(open_console, tmp_path):
    boxes = [marked_photo(tmp_path / "phone" / f"{turn}.jpg", turn) for turn in range(1, 9)]
    annotator = Annotator(open_console(NO_PICTURES), tmp_path / "phone")
    for x1, y1, x2, y2 in boxes:
        place = annotator.stage.to_screen(((x1 + x2) / 2, (y1 + y2) / 2)).toPoint()
        assert annotator.stage.grab().toImage().pixelColor(place).lightness() > 200
        annotator.keys("D")
