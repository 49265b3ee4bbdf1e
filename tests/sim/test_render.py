import numpy as np
import pytest

from app.models.images import read_image
from app.models.labels.formats.registry import read_dataset
from app.models.perception.polylines import segment_lengths


@pytest.mark.parametrize(("crop", "name"), [("citrus", "citrus"), ("Apple", "apple"), ("daylily", "bud")])
def test_render_writes_a_data_set_that_reads_back(pickdesk, tmp_path, crop, name):
    result = pickdesk("render", "--crop", crop, "--count", 3, "--out", tmp_path / "果园", "--json")
    dataset = read_dataset(tmp_path / "果园")
    labels = [label for image in dataset.images for label in image.labels]
    assert result.records == [{"images": 3, "objects": len(labels)}] and labels
    assert [label_class.name for label_class in dataset.classes] == [name]
    for image in dataset.images:
        assert read_image(image.path).shape == (image.height, image.width, 3)
        assert "simulated" in image.tags


def test_marked_joints_lie_in_their_box_and_tiny_buds_have_none(pickdesk, tmp_path):
    pickdesk("render", "--crop", "daylily", "--count", 3, "--seed", 2, "--out", tmp_path)
    labels = [label for image in read_dataset(tmp_path).images for label in image.labels]
    whole = [label for label in labels if all(joint.visibility for joint in label.joints)]
    assert 0 < len(whole) < len(labels)
    for label in whole:
        joints = np.array(label.joints)[:, :2]
        assert (joints > np.subtract(label.box[:2], 1)).all() and (joints < np.add(label.box[2:], 1)).all()
        assert segment_lengths(joints).sum() > 39


def test_the_seed_decides_the_pictures(pickdesk, tmp_path):
    for folder, seed in (("a", 5), ("b", 5), ("c", 6)):
        pickdesk("render", "--count", 1, "--seed", seed, "--out", tmp_path / folder)
    a, b, c = (next((tmp_path / folder / "images").iterdir()).read_bytes() for folder in "abc")
    assert a == b != c


def test_a_clip_keeps_each_fruits_id_as_it_swings(pickdesk, tmp_path):
    pickdesk("render", "--count", 4, "--clip-frames", 4, "--out", tmp_path)
    first, *_, last = read_dataset(tmp_path).images
    before, after = ({label.track_id: label.box for label in image.labels} for image in (first, last))
    moves_px = [abs(np.subtract(after[key], before[key])).max() for key in before.keys() & after.keys()]
    assert len(moves_px) >= 6 and 3 < max(moves_px) < 150
    assert (first.group, last.frame) == (last.group, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--count", 0], "count"), (["--crop", "kiwi"], "kiwi"), (["--backgrounds", "nowhere"], "nowhere")],
)
def test_bad_options_are_refused_and_nothing_is_written(pickdesk, tmp_path, arguments, cause):
    result = pickdesk("render", "--out", tmp_path / "set", *arguments)
    assert result.code == 2 and cause in result.err
    assert not (tmp_path / "set").exists()


def test_a_folder_in_use_is_left_alone(pickdesk, tmp_path):
    (tmp_path / "annotations.json").write_text("mine")
    result = pickdesk("render", "--out", tmp_path)
    assert result.code == 2 and "already in use" in result.err
    assert (tmp_path / "annotations.json").read_text() == "mine"
