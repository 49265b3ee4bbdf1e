"""The Pick page on photos, videos and streams, good and bad."""

from contextlib import closing

import av
import cv2
import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from app.models.images import write_image
from app.rig.rig import Rig
from app.rig.settings import RigSettings
from app.sim.clock import SimClock
from app.views.pick.accuracy import AccuracyGrid
from tests.devices.test_webcam import stream  # noqa: F401
from tests.views.console import NO_PICTURES


@pytest.fixture(scope="module")
def tree():
    with closing(Rig(RigSettings(), SimClock())) as rig:
        return cv2.resize(rig.read(1.0).bgr, (640, 360), interpolation=cv2.INTER_AREA)


@pytest.fixture
def console(open_console):
    return open_console(NO_PICTURES)


def write_swing(path, bgr, count):
    """The whole picture swings and dies down, at 15 frames/s."""
    with av.open(str(path), "w") as container:
        video = container.add_stream("mjpeg", rate=15, options={"qmax": "3"})
        video.cctx.width, video.cctx.height, video.cctx.pix_fmt = 640, 360, "yuvj420p"
        for time_s in np.arange(count) / 15:
            shift = np.float32([[1, 0, 30 * np.exp(-0.9 * time_s) * np.cos(7 * time_s)], [0, 1, 0]])
            moved = cv2.warpAffine(bgr, shift, (640, 360), borderMode=cv2.BORDER_REFLECT)
            container.mux(video.encode(av.VideoFrame.from_ndarray(moved, format="bgr24")))
        container.mux(video.encode())
    return path


def drop(page, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(200, 200), Qt.DropAction.CopyAction, data, *buttons))


def test_a_dropped_folder_is_stepped_through_past_a_corrupt_photo(console, tree, tmp_path):
    folder = tmp_path / "柑橘 照片"
    write_image(folder / "1.jpg", tree)
    (folder / "2.jpg").write_bytes(b"not a photo")
    write_image(folder / "3.jpg", np.zeros_like(tree))
    page = console.open("pick")

    drop(page, folder)

    scene = console.wait(lambda: page.viewer.scene)
    assert len(scene.observation.tracks) >= 4
    console.wait(lambda: "no depth" in page.controls.pick.toolTip())
    assert not page.controls.pick.isEnabled() and "no depth" in page.controls.message.text()
    console.click(page.playback.forward)
    console.wait(lambda: "2.jpg" in page.problem.text())
    assert page.viewer.frame is None
    QTest.keyClick(page, Qt.Key.Key_Right)
    console.wait(lambda: page.viewer.scene and not page.problem.isVisible())
    assert page.viewer.scene.observation.tracks == ()
    console.click(page.sources.back)
    assert page.sources.is_rig and not page.playback.isVisible()


def test_a_video_pauses_steps_seeks_and_gives_its_accuracy_table(console, tree, tmp_path):
    page = console.open("pick")
    console.answer_file(write_swing(tmp_path / "swing.avi", tree, 75))
    console.menu(page.sources.menu, "Photos or a video")
    console.wait(lambda: page.viewer.frame and page.viewer.frame.index == 74)
    console.wait(lambda: page.swing.to_go.text() == "Ready" and page.accuracy.table, page.swing.to_go.text)
    assert float(page.accuracy.grid.cells["accuracy", "midpoint", 3.0].text()) > 50

    console.click(page.playback.play)
    console.click(page.playback.back)
    assert not page.sources.feed.playing
    page.playback.slider.setValue(40)
    console.wait(lambda: page.playback.place.text() == "41 / 75 · 2.67 s")
    console.click(page.playback.forward)
    console.wait(lambda: page.viewer.frame.index == 41)

    cells = {}

    def read_table(dialog):
        cells.update({key: cell.text() for key, cell in dialog.findChild(AccuracyGrid).cells.items()})
        dialog.reject()

    console.answer("Measure")
    console.click(page.playback.accuracy)
    console.on_dialog(read_table)
    console.wait(lambda: cells or page.banner.text())
    assert float(cells["accuracy", "midpoint", 3.0]) > 50
    assert cells["accuracy", "predict", 10.0] == "–"


def test_bad_files_and_models_are_named_and_the_page_goes_on(console, tree, tmp_path):
    page = console.open("pick")
    (tmp_path / "empty.mp4").write_bytes(b"")
    drop(page, tmp_path / "empty.mp4")
    console.wait(lambda: "empty.mp4" in page.banner.text())

    cut = write_swing(tmp_path / "cut.avi", tree, 12)
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size // 2])
    drop(page, cut)
    console.wait(lambda: page.viewer.scene and "cut.avi" in page.banner.text())

    (tmp_path / "wrong.onnx").write_bytes(b"no model")
    page.tabs.setCurrentIndex(2)
    console.answer_file(tmp_path / "wrong.onnx")
    console.click(page.setup.browse)
    console.wait(lambda: "wrong.onnx" in page.problem.text() and page.viewer.scene is None)
    console.select(page.setup.model, "fruit")
    console.wait(lambda: page.viewer.scene and "wrong.onnx" not in page.problem.text())


def test_a_stream_that_is_cut_goes_stale_and_comes_back(console, stream):  # noqa: F811
    page = console.open("pick")

    def give_address(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), stream.address)
        console.click(console.button("Open", dialog))

    console.on_dialog(give_address)
    console.menu(page.sources.menu, "A webcam")
    console.wait(lambda: page.viewer.scene)
    assert "secret" not in page.sources.name.text()
    stream.flowing = False
    console.wait(lambda: page.viewer.stale and page.problem.isVisible())
    stream.flowing = True
    console.wait(lambda: not page.viewer.stale and not page.problem.isVisible())
