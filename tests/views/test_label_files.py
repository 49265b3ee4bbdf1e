"""Labels coming and going through the window, with nothing lost on the way."""

import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit

from app.models.errors import StoreError
from app.models.labels.collection import ShowImage
from app.models.labels.formats.registry import read_dataset
from app.models.labels.types import LabelClass
from app.models.perception.detector_info import model_file
from app.models.store.labels import LabelStore
from app.models.store.workspace import Workspace
from app.views.kit.status import Banner
from tests.labels.samples import named, photo, text, voc
from tests.views.console import NO_PICTURES
from tests.views.labelling import Annotator

KILLED_AT_WORK = """
import sys, time
from app.models.store.labels import LabelStore
from tests.views.console import NO_PICTURES, Console
from tests.views.labelling import Annotator

annotator = Annotator(Console(NO_PICTURES), sys.argv[1])
save = LabelStore.save
LabelStore.save = lambda *what: (time.sleep(0.25), save(*what))  # A slow disk.
for x in range(10, 790, 15):
    annotator.drag((x, 500), (x, 100))
    print(len(annotator.labels), flush=True)
annotator.console.run_for(100)
"""


@pytest.fixture
def photos(tmp_path):
    for number, name in enumerate("abc"):
        photo(tmp_path / "photos" / "row 1" / f"{name}.jpg", (800, 600), number)
    return tmp_path / "photos"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_loses_at_most_the_gesture_in_hand(photos):
    with subprocess.Popen([sys.executable, "-c", KILLED_AT_WORK, photos], stdout=subprocess.PIPE) as window:
        reported = [int(window.stdout.readline()) for _ in range(12)]
        window.send_signal(signal.SIGKILL)
        reported += map(int, window.stdout)
    store = LabelStore(Workspace())
    store.database.check()
    (collection,) = store.collections()
    labels = next(store.entries(collection, store.ids(collection.id))).labels
    assert reported[-1] <= len(labels) <= reported[-1] + 1
    assert [label.joints[0].x for label in labels] == list(range(10, 790, 15))[: len(labels)]


def test_a_full_disk_is_told_and_the_edit_is_stored_later(open_console, photos, monkeypatch):
    annotator = Annotator(open_console(NO_PICTURES), photos)

    def refuse(*arguments):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(LabelStore, "save", refuse)
        annotator.drag((400, 500), (420, 200))
        annotator.console.wait(lambda: "full" in annotator.console.window.banner.text())
        assert "not be saved" in annotator.page.busy()
    assert len(annotator.stored()[0].labels) == 1


def test_labels_outlast_a_restart_cancelled_dialogs_and_moves(open_console, photos, tmp_path):
    originals = {path.name: path.read_bytes() for path in photos.rglob("*.jpg")}
    annotator = Annotator(console := open_console(NO_PICTURES), photos)
    annotator.keys("D")
    annotator.drag((400, 500), (420, 200))
    before, toolbar = annotator.stored(), annotator.page.toolbar
    for button in (toolbar.add, toolbar.imports, toolbar.more):
        for action in (each for each in button.menu().actions() if each.text().endswith("…")):
            console.on_dialog(QDialog.reject)
            action.trigger()
    assert annotator.stored() == before
    console.close()

    moved = photos.rename(tmp_path / "moved")
    annotator = Annotator(console := open_console(NO_PICTURES))
    console.wait(annotator.page.lost.isVisible)
    console.answer_file(tmp_path)
    console.click(console.button("Find the folder…"))
    annotator.settle()
    assert (annotator.editor.entry.path, annotator.labels) == (moved / "row 1" / "b.jpg", before[1].labels)
    assert {path.name: path.read_bytes() for path in moved.rglob("*") if path.is_file()} == originals


def test_opening_a_moved_folder_finds_its_labels(open_console, photos, tmp_path):
    annotator = Annotator(open_console(NO_PICTURES), photos)
    annotator.drag((400, 500), (420, 200))
    moved = photos.rename(tmp_path / "moved")
    annotator.open(photo(tmp_path / "others" / "row 1" / "a.jpg", (800, 600), 9).parents[1])
    assert annotator.labels == ()
    annotator.open(moved)
    assert (len(annotator.labels), len(annotator.stored()), annotator.page.sources.choice.count()) == (
        1,
        3,
        2,
    )


def test_an_import_spares_hand_work_and_an_export_says_what_it_drops(open_console, photos, tmp_path):
    annotator = Annotator(console := open_console(NO_PICTURES), photos)
    annotator.drag((400, 500), (420, 200))
    before = annotator.stored()
    theirs = shutil.copytree(photos / "row 1", tmp_path / "theirs")
    for path in (theirs / "a.jpg", theirs / "b.jpg", photo(theirs / "new.jpg", (800, 600))):
        text(path.with_suffix(".xml"), voc(("orange", (10, 10, 90, 90)), size=(800, 600)))
    text(theirs / "c.xml", "<annotation")

    def answer(dialog):
        dialog.findChild(QLineEdit).setText("citrus")
        console.click(console.button("Import", dialog))

    console.answer_file(theirs)
    console.menu(annotator.page.toolbar.imports, "A folder")
    console.on_dialog(answer)
    console.wait(lambda: "Imported" in annotator.page.banner.text())
    annotator.settle()
    a, b, c, new = annotator.stored()
    assert [kind.name for kind in annotator.editor.collection.classes] == ["bud", "citrus"]
    assert (a, c, b.path.parent.name) == (before[0], before[2], "row 1")
    assert [(each.finished, each.labels[0].class_id) for each in (b, new)] == [(True, 1)] * 2
    annotator.keys("Ctrl+Z")
    assert annotator.stored() == before
    annotator.keys("Ctrl+Y", "Space")

    def export(dialog):
        console.select(dialog.findChild(QComboBox), "Pascal VOC")
        assert "drops the joints of 1" in dialog.findChild(Banner).text()
        console.answer_file(photos)
        console.click(console.button("Export…", dialog))

    for name in ("photos-voc", "photos-voc-2"):
        console.on_dialog(export)
        console.click(annotator.page.toolbar.export)
        console.wait(lambda: name in annotator.page.banner.text())  # noqa: B023
        assert [each[:2] for each in named(read_dataset(photos / name))] == [
            ("a.jpg", "bud"),
            ("b.jpg", "citrus"),
            ("new.jpg", "citrus"),
        ]
    annotator.open(photos)
    assert len(annotator.stored()) == 4


def test_other_pages_can_show_an_image(open_console, photos, tmp_path):
    console = open_console(NO_PICTURES)
    for name in "ab":
        text(photos / "row 1" / f"{name}.xml", voc(("apple", (10, 10, 90, 90)), size=(800, 600)))
    console.window.open_page("label", ShowImage(photos / "row 1" / "b.jpg", (10, 10, 90, 90), source=photos))
    annotator = Annotator(console)
    annotator.settle()
    assert (annotator.editor.entry.path.name, len(annotator.labels)) == ("b.jpg", 1)
    assert annotator.stage.zoom > 1.5 and annotator.editor.selected == annotator.labels[0]
    for _ in range(2):
        snapshot = photo(tmp_path / "snapshot.jpg")
        console.window.open_page(
            "label",
            ShowImage(
                snapshot, copy_into="Failed picks", tags=("failed pick",), classes=(LabelClass("citrus"),)
            ),
        )
        annotator.settle()
        snapshot.unlink()
    (entry,) = annotator.stored()
    assert (annotator.editor.collection.name, entry.tags) == ("Failed picks", ("failed pick",))
    assert entry.path.is_file() and annotator.editor.kind.name == "citrus"


def test_a_new_folder_starts_with_the_crop_and_the_model_that_were_put_to_use(open_console, photos):
    console = open_console(NO_PICTURES)
    annotator = Annotator(console, photos)
    assert annotator.editor.kind.name == "bud"
    console.open("history")
    pear = console.session.crop.changed(name="pear", classes=("pear",), model=str(model_file("fruit")))
    console.session.apply_settings(console.session.settings.with_crop(pear))
    page = console.open("label")
    assert (page.kind.currentText(), page.models.model.value()) == ("pear", pear.model)
