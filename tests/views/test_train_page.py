import multiprocessing
from dataclasses import replace
from pathlib import Path

import pytest

from app.models.labels.collection import Entry
from app.models.labels.types import LabelClass
from app.models.learning.run import CHECKPOINT_FILE, TrainOptions
from app.models.perception.detector_info import model_file
from app.models.store.labels import LabelStore
from app.models.store.models import ModelLibrary, Run, Source
from app.rig.settings import load_rig_settings
from app.workers.training import read_source
from tests.learning.toy_orchard import photograph
from tests.views.console import NO_PICTURES


@pytest.fixture
def console(open_console):
    return open_console(NO_PICTURES)


def choose_data(console, page, folder):
    console.answer_file(folder)
    console.click(page.form.browse)


def wait_for(console, banner, text):
    console.wait(lambda: text in banner.text(), banner.text)


def test_a_new_crop_is_trained_through_a_crash_then_judged_used_and_rolled_back(
    console, tmp_path, monkeypatch
):
    photograph(tmp_path / "plums", 12).images[3].path.write_bytes(b"not a photo")
    page = console.open("train")
    assert "Label some photos" in page.train.toolTip()
    choose_data(console, page, tmp_path / "plums")
    # Counted in steps, so that it learns as much on a slow computer.
    monkeypatch.setattr(page.form, "options", lambda: TrainOptions(steps=14, learning_rate=0.005))
    console.click(page.train)
    console.wait(lambda: page.curves.step.text().isdigit(), page.banner.text)
    assert ":" in page.curves.left.text()
    assert "3.jpg" in page.warnings.text() and page.busy()
    (child,) = multiprocessing.active_children()
    child.kill()
    wait_for(console, page.banner, "ended unexpectedly")
    assert console.session.crop.model == "fruit"

    console.click(page.resume)
    wait_for(console, page.banner, "is ready")
    (report,) = console.wait(lambda: page.report.reports)
    assert report.map50 > 0 and page.report.panes[0].stats["map50"].text() == f"{100 * report.map50:.1f}"
    assert not page.paused.isVisible()
    console.answer_file(tmp_path / "report.html")
    console.menu(page.report.export, "HTML")
    wait_for(console, page.banner, "Saved")
    assert "lemon" in (tmp_path / "report.html").read_text("utf-8")

    console.answer("Use")
    console.click(page.report.use)
    crop = load_rig_settings(console.workspace).crop
    assert (crop.name, Path(crop.model).parent.name) == ("plum", report.model)
    assert console.session.live.recipe.detector().classes == ("plum", "lemon")
    console.click(page.in_use.roll_back)
    assert (console.session.crop.name, console.session.crop.model) == ("citrus", "fruit")


def test_cancel_ends_the_child_and_a_run_that_was_cut_short_can_be_discarded(console, tmp_path):
    photograph(tmp_path / "plums", 6)
    run = Run(source=Source(name="plums", folder=tmp_path / "plums"), options=TrainOptions())
    (checkpoint := ModelLibrary(console.workspace).begin_run(run) / CHECKPOINT_FILE).touch()
    page = console.open("train")
    console.click(page.resume)
    console.wait(multiprocessing.active_children, page.banner.text)
    console.click(page.progress.cancel)
    wait_for(console, page.paused, "cut short")
    assert not multiprocessing.active_children() and checkpoint.exists()
    console.answer("Discard")
    console.click(page.discard)
    console.wait(lambda: not page.paused.isVisible())
    assert not checkpoint.parent.exists()


def test_the_label_page_s_finished_photos_are_offered(console, tmp_path):
    toy = photograph(tmp_path / "plums", 3)
    store = LabelStore(console.workspace)
    store.create("Nothing labelled")
    collection = replace(store.create("Row 7"), classes=toy.classes)
    store.save(
        collection, [Entry(one.path, one.width, one.height, one.labels, finished=True) for one in toy.images]
    )
    page = console.open("train")
    source = console.wait(lambda: page.form.source)
    assert (source.name, page.form.data.count(), page.train.isEnabled()) == ("Row 7", 1, True)
    assert read_source(console.workspace, source).object_count == 6
    assert page.form.recipe.value() == "fast"

    buds = replace(store.create("Buds"), classes=(LabelClass("daylily", ("P1", "P2")),))
    store.save(buds, [Entry(toy.images[0].path, 1, 1, finished=True)])
    console.open("history")
    console.open("train")
    console.wait(lambda: page.form.data.count() == 2)
    console.select(page.form.data, "Buds")
    assert page.form.recipe.value() == "fast-joints"


def test_models_are_imported_compared_exported_and_deleted(console, tmp_path):
    photograph(tmp_path / "toys", 6)
    (tmp_path / "toys" / "data.yaml").write_text("names: [citrus, apple]\n")
    page = console.open("train")
    models, report = page.models, page.report
    page.tabs.setCurrentWidget(models.parentWidget())
    console.wait(lambda: models.table.rows)
    assert "comes with PickDesk" in models.delete.toolTip()

    (tmp_path / "wrong.onnx").write_text("not a model")
    console.answer_file(tmp_path / "wrong.onnx")
    console.click(models.bring)
    wait_for(console, page.banner, "wrong.onnx")
    console.answer_file(model_file("fruit"))
    console.click(models.bring)
    copy = console.wait(
        lambda: next((row for row in models.table.rows if not row.shipped and row.frame_ms), None)
    )
    assert copy.name == "fruit (2)" and copy.has_weights
    models.table.selectRow(0)
    console.answer_file(tmp_path / "out.onnx")
    console.click(models.export)
    wait_for(console, page.banner, "Saved")
    assert (tmp_path / "out.onnx").read_bytes() == model_file("fruit").read_bytes()

    choose_data(console, page, tmp_path / "toys")
    console.click(models.report)
    console.select(report.against, "fruit")
    console.wait(lambda: len(report.reports) == 2, page.banner.text)
    assert [pane.name.text() for pane in report.panes if pane.isVisible()] == ["fruit (2)", "fruit"]
    assert report.reports[0].slices == report.reports[1].slices
    console.click(report.view.buttons["miss"])
    gallery, sent = report.panes[0].galleries["miss"], []
    page.open_page.disconnect()
    page.open_page.connect(lambda *arguments: sent.append(arguments))
    console.wait(gallery.isVisible)
    console.click(gallery.viewport(), gallery.visualItemRect(gallery.item(0)).center())
    miss, (key, shown) = report.reports[0].mistakes[0], sent[0]
    assert (key, shown.path, shown.box, shown.source) == ("label", miss.image, miss.box, tmp_path / "toys")

    console.click(report.use)
    assert console.session.crop.model == copy.model and "uses this model" in models.delete.toolTip()
    console.click(page.in_use.roll_back)
    page.tabs.setCurrentWidget(models.parentWidget())
    console.answer("Delete")
    console.click(models.delete)
    console.wait(lambda: all(row.shipped for row in models.table.rows))
    assert not Path(copy.model).exists()
