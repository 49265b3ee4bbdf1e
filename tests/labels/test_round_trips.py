"""What is exported comes back the same, and other programs can read it."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pycocotools.coco import COCO

from app.models.errors import InputError
from app.models.images import read_image
from app.models.labels.export import export_dataset, losses
from app.models.labels.formats.registry import FORMATS, read_dataset
from app.models.labels.types import NO_JOINT, Dataset, Joint, Label, LabelClass, LabelledImage, Visibility
from tests.labels.samples import A_BUD, BUD, marked_photo, photo, text, voc

CLASSES = (
    LabelClass("柑橘 <&>"),
    LabelClass("unused"),
    LabelClass("bud", ("stalk", "neck", "belly", "a tip")),
    LabelClass("no"),
    LabelClass("leaf", ("right", "left")),
)
JOINTS = st.just(NO_JOINT) | st.builds(
    Joint, st.floats(0, 200), st.floats(0, 100), st.sampled_from([Visibility.OCCLUDED, Visibility.VISIBLE])
)


@st.composite
def labels(draw):
    class_id = draw(st.sampled_from([0, 2, 3, 4]))
    x, y, width, height = (draw(st.floats(*span)) for span in ((0, 150), (0, 50), (0.5, 50), (0.5, 50)))
    joints = tuple(draw(JOINTS) for _ in CLASSES[class_id].joints)
    identity = draw(st.none() | st.integers(0, 99))
    return Label(class_id, (x, y, x + width, y + height), joints, draw(st.booleans()), identity)


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("黄花菜 数据")
    return [photo(folder / name) for name in ("照片 1.jpg", "b.png")]


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=15)
@given(
    contents=st.lists(st.lists(labels(), max_size=4), min_size=2, max_size=2),
    tags=st.sampled_from([(), ("逆光", "=a|b"), ("=night",)]),
    splits=st.sampled_from([(None, None), ("train", "val"), ("test", "test"), (None, "val")]),
)
def test_a_round_trip_keeps_all_that_the_format_holds(photos, name, contents, tags, splits):
    images = [
        LabelledImage(path, 200, 100, tuple(its_labels), tags, split, "row 3", 7 * place)
        for place, (path, its_labels, split) in enumerate(zip(photos, contents, splits, strict=True))
    ]
    kept = FORMATS[name]
    with tempfile.TemporaryDirectory(suffix=" 导出") as folder:
        export_dataset(Dataset(CLASSES, tuple(images)), Path(folder), name)
        back = read_dataset(Path(folder))
    assert not back.problems
    assert [kind.name for kind in back.classes] == [kind.name for kind in CLASSES]
    assert not kept.keeps_joints or back.classes == CLASSES
    for old, new in zip(images, sorted(back.images, key=lambda image: image.frame), strict=True):
        assert replace(new, path=old.path, labels=old.labels) == old
        for was, now in zip(old.labels, new.labels, strict=True):
            assert now.class_id == was.class_id
            assert now.box == pytest.approx(was.box, abs=1e-3)
            assert now.occluded == (was.occluded and kept.keeps_occlusion)
            assert now.track_id == (was.track_id if kept.keeps_identities else None)
            assert np.allclose(now.joints, was.joints if kept.keeps_joints else (), atol=1e-3)


@pytest.fixture
def buds(tmp_path):
    image = LabelledImage(photo(tmp_path / "a.jpg"), 200, 100, (replace(A_BUD, occluded=True),))
    return Dataset((BUD,), (image,))


def test_pycocotools_reads_four_triples_and_the_box_as_drawn(buds, tmp_path):
    remembered = (*A_BUD.joints[:2], Joint(50, 40, Visibility.ABSENT), A_BUD.joints[3])
    image = replace(buds.images[0], labels=(replace(A_BUD, joints=remembered),))
    export_dataset(replace(buds, images=(image,)), tmp_path / "out", "coco")
    loaded = COCO(tmp_path / "out" / "annotations.json")
    (entry,) = loaded.anns.values()
    assert entry["keypoints"] == [20.5, 75.25, 2, 30, 55, 1, 0, 0, 0, 80.125, 12, 2]
    assert (entry["num_keypoints"], entry["bbox"]) == (3, [10.25, 8.5, 80.5, 71.625])
    assert loaded.cats[1]["keypoints"] == ["P1", "P2", "P3", "P4"]
    assert (tmp_path / "out" / loaded.imgs[1]["file_name"]).is_file()


def test_a_pose_row_has_17_fields_and_its_yaml_needs_no_typing(buds, tmp_path):
    export_dataset(buds, tmp_path / "out", "yolo")
    row = (tmp_path / "out" / "labels" / "a.txt").read_text().split()
    assert len(row) == 17
    assert row[11:14] == ["0", "0", "0"]
    setup = yaml.safe_load((tmp_path / "out" / "data.yaml").read_text("utf-8"))
    assert (setup["kpt_shape"], setup["flip_idx"], setup["names"]) == ([4, 3], [0, 1, 2, 3], {0: "bud"})


def test_mirroring_twice_restores_the_joints():
    order = LabelClass("leaf", ("base", "Left edge", "tip", "right edge")).mirror_order
    assert order == [0, 3, 2, 1]
    assert [order[place] for place in order] == [0, 1, 2, 3]


def test_a_lossy_export_says_what_it_drops(buds, tmp_path, pickdesk):
    assert losses(buds, "coco") == (0, [])
    assert "occluded" in losses(buds, "yolo").sentences[0]
    export_dataset(buds, tmp_path / "coco", "coco")
    result = pickdesk("convert", tmp_path / "coco", tmp_path / "voc", "--to", "voc", "--json")
    assert result.records[0]["dropped"] == 1
    assert "drops the joints of 1" in result.err


def test_coco_ids_with_gaps_are_kept(tmp_path, pickdesk):
    photo(tmp_path / "in" / "a.jpg")
    categories = [{"id": 55, "name": "orange"}, {"id": 53, "name": "apple"}]
    document = {"images": [{"id": 9, "file_name": "a.jpg"}], "annotations": [], "categories": categories}
    text(tmp_path / "in" / "x.json", json.dumps(document))
    pickdesk("convert", tmp_path / "in", tmp_path / "out", "--to", "coco")
    written = json.loads((tmp_path / "out" / "annotations.json").read_text())["categories"]
    assert [(entry["id"], entry["name"]) for entry in written] == [(53, "apple"), (55, "orange")]


@pytest.mark.parametrize("turn", range(1, 9))
def test_a_mark_has_one_place_in_every_orientation(tmp_path, turn):
    upright = marked_photo(tmp_path / "in" / "a.jpg", turn)
    before = (tmp_path / "in" / "a.jpg").read_bytes()
    # From 5 up, the file comes from a tool that ignored the orientation, as its stated size shows.
    text(tmp_path / "in" / "a.xml", voc(("mark", (20, 10, 30, 20) if turn >= 5 else upright), size=(100, 60)))
    export_dataset(read_dataset(tmp_path / "in"), tmp_path / "out", "yolo")
    (image,) = read_dataset(tmp_path / "out").images
    assert image.labels[0].box == pytest.approx(upright, abs=1e-3)
    x1, y1, x2, y2 = upright
    for pixels in (read_image(image.path), np.array(Image.open(image.path))):
        assert pixels[y1:y2, x1:x2].min() > 200
    assert (tmp_path / "in" / "a.jpg").read_bytes() == before


@pytest.mark.parametrize("name", FORMATS)
def test_namesakes_stay_apart_and_nothing_is_written_outside(tmp_path, name):
    paths = [photo(tmp_path / "in" / place) for place in ("x/a.jpg", "y/A.png", "classes.jpg")]
    images = [
        LabelledImage(path, 200, 100, (Label(0, (n, n, 50, 50)),), group="../../up", frame=n)
        for n, path in enumerate(paths, 1)
    ]
    target = tmp_path / "deep" / "er" / "out"
    export_dataset(Dataset((LabelClass("../../evil"),), tuple(images)), target, name)
    assert sorted(round(image.labels[0].box[0]) for image in read_dataset(target).images) == [1, 2, 3]
    outside = {path for path in tmp_path.rglob("*") if path.is_file() and target not in path.parents}
    assert outside == set(paths)


def test_an_export_replaces_nothing_and_a_cancelled_one_leaves_nothing(buds, tmp_path):
    mine = text(tmp_path / "out" / "annotations.json", "mine")
    with pytest.raises(InputError, match="already in use"):
        export_dataset(buds, tmp_path / "out", "coco")
    assert mine.read_text() == "mine"

    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export_dataset(buds, tmp_path / "other", "coco", cancel)
    assert not (tmp_path / "other").exists()
