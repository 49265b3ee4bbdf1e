from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from app.devices.lamps.settings import LampSettings
from app.models.store.presets import Presets
from app.views.light.preset_picker import PresetPicker
from tests.lighting.bench import REGIONS, Bench
from tests.views.console import NO_PICTURES


def drag(view, box):
    start, end = (view.to_screen(corner).toPoint() for corner in (box[:2], box[2:]))
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)


def save_as(console, page, name):
    def answer(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), name)
        console.click(console.button("Save", dialog))

    console.on_dialog(answer)
    console.click(page.presets.save)
    console.wait(lambda: page.banner.text().startswith("Saved"), page.banner.text)


def test_a_colour_is_found_at_night_saved_and_applied_from_the_pick_page(console):
    page = console.open("light")
    console.wait(lambda: "Daylight drowns" in page.notice.text())
    assert not page.start.isEnabled()
    console.click(page.night)
    console.wait(lambda: console.session.rig and console.session.rig.night and page.start.isEnabled())
    rig = console.session.rig
    console.type(page.lamp.numbers[1], 40)
    console.wait(lambda: rig.lamp.driver.colour() == (255, 40, 255))

    console.click(page.start)
    console.wait(lambda: page.table.rows, page.banner.text)
    console.click(page.progress.cancel)
    console.wait(lambda: not page.searching.running)
    assert (rig.lamp.driver.colour(), rig.camera.locked) == ((255, 40, 255), False)
    assert not page.presets.save.isEnabled()

    console.click(page.start)
    console.wait(lambda: not page.searching.running)
    assert page.outcome, page.banner.text()
    rgb = page.outcome.tuned.tuning.winner.rgb
    assert 7 <= len(page.table.rows) <= 10 and page.heat.image.image is not None
    assert float(page.colours.distance.text()) > 30
    console.click(page.compare)
    console.wait(page.comparison.isVisible, page.banner.text)
    assert all("found (simulated)" in caption.text() for caption in page.comparison.captions)
    save_as(console, page, "dusk")
    console.wait(lambda: rig.lamp.preset == "dusk")
    console.click(page.presets.picker.off)
    console.wait(lambda: not rig.lamp.lit)

    pick = console.open("pick")
    pick.tabs.setCurrentIndex(pick.tabs.count() - 1)
    console.click(pick.findChild(PresetPicker).apply)
    console.wait(lambda: rig.lamp.preset == "dusk", pick.banner.text)
    assert (rig.lamp.driver.colour(), rig.camera.locked) == (rgb, True)

    console.wait(pick.setup.presets.apply.isEnabled)
    console.click(console.open("rig").reconnect)
    rig = console.wait(lambda: console.session.rig)
    console.wait(lambda: rig.lamp.preset == "dusk", console.window.banner.text)
    assert (rig.lamp.driver.colour(), rig.camera.locked) == (rgb, True)


def test_a_folder_is_tuned_from_drawn_regions_and_a_hand_lamp_is_asked_for(open_console, tmp_path):
    console = open_console(NO_PICTURES.changed(lamp=LampSettings(kind="hand")))
    page = console.open("light")
    console.wait(page.lamp.numbers[0].isEnabled)
    console.type(page.lamp.numbers[0], 96)
    console.wait(lambda: page.prompt.text() == "Dial the lamp to R 96 G 0 B 0.")
    console.click(page.prompt.done)
    assert console.session.rig.lamp.driver.colour() == (96, 0, 0) and not page.prompt.isVisible()

    console.answer_file(Bench().photograph_into(tmp_path))
    console.click(page.open)
    console.wait(lambda: page.folder, page.banner.text)
    drag(page.view, REGIONS.fruit[0])
    console.click(page.start)
    console.wait(lambda: "leaf region is empty" in page.banner.text())
    assert not page.presets.save.isEnabled()

    console.click(page.view.tool.buttons["leaf"])
    drag(page.view, (20, 20, 50, 50))
    drag(page.view, (30, 30, 30, 30))
    drag(page.view, REGIONS.leaf[0])
    assert len(page.view.regions.leaf) == 1
    console.wait(lambda: page.colours.values[0].text().startswith("H "))
    console.click(page.start)
    console.wait(lambda: page.outcome, page.banner.text)
    assert len(page.table.rows) == 6 and "add a photo named" in page.banner.text()
    save_as(console, page, "<b>row 3")
    console.wait(lambda: page.presets.picker.chosen)
    assert page.presets.picker.choice.currentText().startswith("<b>row 3")
    console.answer("Delete")
    console.click(page.presets.delete)
    console.wait(lambda: not Presets(console.workspace).of("citrus", simulated=False))
