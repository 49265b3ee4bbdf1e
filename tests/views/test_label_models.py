"""Pre-labelling, video identities and the camera, with the shipped models on simulated scenes."""

import av
import pytest

from app.models.crops import shipped_crop
from app.models.images import read_image
from app.models.store.labels import LabelStore
from app.sim.datasets import render_dataset
from tests.views.console import NO_PICTURES
from tests.views.labelling import Annotator


def test_proposals_wait_for_a_person_and_spare_their_work(open_console, tmp_path):
    render_dataset(shipped_crop("daylily"), 4, 5, tmp_path / "buds", clip_frames=4)
    annotator = Annotator(console := open_console(NO_PICTURES), tmp_path / "buds" / "images")
    page, editor = annotator.page, annotator.editor
    annotator.drag((30, 200), (40, 100))
    (mine,) = annotator.labels
    annotator.keys("P")
    console.wait(lambda: len(annotator.labels) > 3)
    count = len(annotator.labels)
    assert all(label.proposed and len(label.joints) == 4 for label in annotator.labels[1:])
    annotator.keys("Esc", "Return", "Return", "Del")
    assert [label.proposed for label in annotator.labels] == [False, False] + [True] * (count - 3)
    kept = annotator.labels[:2]

    annotator.keys("Shift+P")
    entries = annotator.stored()
    assert kept[0] == mine and entries[0].labels[:2] == kept
    assert [label.joints for label in entries[0].labels].count(kept[1].joints) == 1
    assert all(entry.labels[-1].proposed and not entry.finished for entry in entries)
    page.tabs.setCurrentIndex(1)
    console.click(page.models.by_doubt)
    annotator.keys("Space")
    assert editor.entry.id == max(entries[1:], key=lambda entry: entry.doubt).id
    annotator.keys("Shift+Return")
    assert not any(label.proposed for label in annotator.labels)
    (image,) = LabelStore(console.workspace).dataset(editor.collection.id).images
    assert image.labels == kept
    console.click(page.models.clear)
    annotator.settle()
    assert sum(bool(entry.labels) for entry in annotator.stored()) == 2


def test_a_video_gets_identities_from_the_tracker_and_from_key_frames(open_console, tmp_path):
    clip = render_dataset(shipped_crop("citrus"), 6, 1, tmp_path / "clip", clip_frames=6)
    with av.open(str(tmp_path / "tree.mp4"), "w") as video:
        stream = video.add_stream("mpeg4", 30, width=1280, height=720, bit_rate=8_000_000)
        for image in clip.images:
            video.mux(stream.encode(av.VideoFrame.from_ndarray(read_image(image.path), "bgr24")))
        video.mux(stream.encode())
    annotator = Annotator(console := open_console(NO_PICTURES))
    page = annotator.page
    console.answer_file(tmp_path / "tree.mp4")
    console.menu(page.toolbar.add, "Add a video")
    console.answer("Add")
    annotator.settle()
    console.select(page.kind, "citrus")

    annotator.drag((10, 10), (50, 50))
    annotator.keys("V", "Ctrl+C", "Del", "D", "D", "D", "Ctrl+V", *["Shift+Right"] * 4, "I")
    frames = annotator.stored()
    assert [(label.box[0], label.track_id, label.proposed) for frame in frames for label in frame.labels] == [
        (10, 1, False),
        *((x, 1, True) for x in (20, 30, 40)),
        (50, 1, False),
    ]
    annotator.keys("Ctrl+Return")
    page.tabs.setCurrentIndex(3)
    console.click(page.video.track)
    annotator.settle()
    frames = annotator.stored()
    assert [(frame.labels[0].track_id, frame.labels[0].proposed) for frame in frames[:5]] == [(1, False)] * 5
    throughout = set.intersection(*({label.track_id for label in frame.labels} for frame in frames))
    assert len(throughout - {None, 1}) >= 2

    annotator.click((70, 30))
    console.type(page.video.identity, 500)
    annotator.settle()
    assert [frame.labels[0].track_id for frame in annotator.stored()[:5]] == [1, 1, 1, 1, 500]
    annotator.keys("Shift+Return", "Space")
    (image,) = LabelStore(console.workspace).dataset(annotator.editor.collection.id).images
    assert (image.group, image.frame, image.labels[0].box) == ("tree", 4, pytest.approx((50, 10, 90, 50)))


def test_one_key_takes_a_photo(console):
    annotator = Annotator(console)
    console.wait(lambda: console.session.rig)
    for count in (1, 2):
        annotator.keys("C")
        console.wait(lambda: len(annotator.page.browser.strip.ids) == count)  # noqa: B023
    first, second = annotator.stored()
    assert (first.group, first.tags, first.width) == (second.group, ("simulated",), 1280)
