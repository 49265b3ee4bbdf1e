"""Label files as other tools and people leave them."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from app.models.errors import InputError
from app.models.labels.formats.registry import read_dataset
from app.models.labels.types import NO_JOINT, Joint, LabelClass, Visibility
from tests.labels.samples import coco, labelme, named, photo, text, voc

BOX = (20, 10, 120, 60)
ROW = "0 0.35 0.35 0.5 0.5\n"
AN_APPLE = [("a.jpg", "apple", BOX)]


@pytest.fixture
def folder(tmp_path):
    return photo(tmp_path / "黄花菜 数据" / "a.jpg").parent


def test_every_real_export_gives_its_count(data, tmp_path, pickdesk):
    for name, count in json.loads((data / "formats" / "expected.json").read_text()).items():
        result = pickdesk("convert", data / "formats" / name, tmp_path / name, "--to", "yolo", "--json")
        assert (name, result.code, result.records[0]["objects"]) == (name, 0, count)
        assert read_dataset(tmp_path / name).object_count == count


def test_the_orchard_keeps_its_split_rows_and_conditions(data):
    orchard = read_dataset(data / "orchard")
    assert (len(orchard.images), orchard.problems) == (1153, ())
    assert {image.split for image in orchard.images} == {"train", "val"}
    assert all(image.group and image.tags == (image.path.name.split("_")[0],) for image in orchard.images)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", ROW),
        ("a.txt", "\r\n0\t0,35\t0,35\t0,5\t0,5\r\n\r\n"),
        ("a.txt", "0.0,0.35,0.35,0.5,0.5,0.93"),
        ("a.txt", "0 0.1 0.1 0.6 0.1 0.6 0.6 0.3 0.4"),
        ("a.xml", voc(("apple", BOX))),
        ("a.xml", voc(("apple", BOX), size=(0, 0), image=r"C:\old\name.jpg")),
        ("a.xml", voc(("apple", (40, 20, 240, 120)), size=(400, 200))),
        ("x.json", coco({"bbox": [20, 10, 100, 50]}, images=[r"..\..\somewhere\A.JPG"])),
        ("x.json", coco({"bbox": [], "segmentation": [[20, 10, 120, 10, 70, 60]]})),
        ("a.json", labelme(("apple", "rectangle", [[120, 60], [20, 10]]))),
        ("a.json", labelme(("apple", "rectangle", [[20, 10], [120, 10], [120, 60], [20, 60]]))),
    ],
)
def test_every_convention_gives_the_same_box(folder, name, content):
    text(folder / name, content)
    text(folder / "classes.txt", "apple\n")
    dataset = read_dataset(folder)
    assert (named(dataset), dataset.problems) == (AN_APPLE, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16"])
def test_chinese_names_survive_any_encoding(folder, encoding):
    declared = f'<?xml version="1.0" encoding="{encoding}"?>'
    for files in (
        {"a.txt": ROW, "classes.txt": "黄花菜\r\n"},
        {"a.txt": ROW, "data.yaml": "names: [黄花菜]"},
        {"a.xml": declared + voc(("黄花菜", BOX))},
        {"a.json": coco({"bbox": [20, 10, 100, 50]}, categories=[{"id": 1, "name": "黄花菜"}])},
    ):
        paths = [text(folder / name, content, encoding) for name, content in files.items()]
        assert named(read_dataset(folder)) == [("a.jpg", "黄花菜", BOX)]
        for path in paths:
            path.unlink()


def test_an_unknown_encoding_is_reported(folder):
    text(folder / "a.txt", ROW)
    (folder / "classes.txt").write_bytes(b"caf\xe9\n\xff\x80\n")
    with pytest.raises(InputError, match=r"classes\.txt.*encoding"):
        read_dataset(folder)


def test_files_are_written_as_utf8_in_any_locale(tmp_path):
    text(photo(tmp_path / "in" / "a.jpg").with_suffix(".xml"), voc(("黄花菜", BOX)))
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "app", "convert", tmp_path / "in", tmp_path / "out", "--to", "labelme"]
    subprocess.run(command, env=environment, check=True)
    assert all(
        "黄花菜" in (tmp_path / "out" / name).read_text("utf-8") for name in ("a.json", "classes.yaml")
    )


@pytest.mark.parametrize(
    ("suffix", "good", "bad"),
    [
        (".xml", voc(("apple", BOX)), "<annotation><object>"),
        (".xml", voc(("apple", BOX)), voc(("apple", (120, 60, 30, 20)), image="b.jpg")),
        (".txt", ROW, "0 100 50 20 20"),
        (".txt", ROW, "7 0.5 0.5 0.2 0.2"),
        (".txt", ROW, "0 nan 0.5 0.2 0.2"),
        (".txt", ROW, "hello"),
        (".json", labelme(("apple", "rectangle", [[20, 10], [120, 60]])), ""),
        (".json", labelme(("apple", "rectangle", [[20, 10], [120, 60]])), '{"shapes": null}'),
    ],
)
def test_a_broken_file_is_named_and_its_image_is_no_background(folder, suffix, good, bad):
    text(folder / "classes.txt", "apple")
    text(folder / f"a{suffix}", good)
    text(photo(folder / "b.jpg").with_suffix(suffix), bad)
    dataset = read_dataset(folder)
    assert (named(dataset), len(dataset.images)) == (AN_APPLE, 1)
    assert [f"b{suffix}" in line for line in dataset.problems] == [True]


def test_missing_and_damaged_images_are_named_and_the_rest_convert(folder, tmp_path, pickdesk):
    text(folder / "cut.jpg", "")
    boxes = [{"bbox": [20, 10, 100, 50], "image_id": number} for number in (1, 2, 3)]
    text(folder / "x.json", coco(*boxes, {"bbox": [5, 5, -3, 4]}, images=["a.jpg", "gone.jpg", "cut.jpg"]))
    result = pickdesk("convert", folder, tmp_path / "out", "--to", "voc", "--json")
    assert (result.code, result.records[0]["images"], result.records[0]["objects"]) == (0, 1, 1)
    assert all(word in result.err for word in ("gone.jpg", "cut.jpg", "objects of a.jpg"))


@pytest.mark.parametrize(
    ("setup", "key"),
    [("train: x", "names"), ("names: [a]\nkpt_shape: 4", "kpt_shape"), ("names: 3", "names")],
)
def test_a_bad_yaml_names_its_key(folder, tmp_path, pickdesk, setup, key):
    text(folder / "a.txt", ROW)
    text(folder / "data.yaml", setup)
    result = pickdesk("convert", folder, tmp_path / "out", "--to", "coco")
    assert (result.code, f"data.yaml: the key {key} " in result.err) == (2, True)
    assert not (tmp_path / "out").exists()


def test_a_pose_row_is_known_without_its_yaml(folder):
    text(folder / "a.txt", "0 0.35 0.35 0.5 0.5 0.1 0.2 2 0 0 0 0.3 0.4 1 0.5 0.5 2")
    (label,) = read_dataset(folder).images[0].labels
    assert label.joints == (Joint(20, 20), NO_JOINT, Joint(60, 40, Visibility.OCCLUDED), Joint(100, 50))


def test_splits_with_the_same_file_names_keep_their_own_labels(tmp_path):
    for split, width in (("train", 100), ("valid", 400)):
        photo(tmp_path / "images" / split / "1.jpg", (width, 100))
        text(tmp_path / "labels" / split / "1.txt", ROW * (width // 100))
    text(tmp_path / "labels" / "train" / "2.txt", ROW)  # Its image is gone; the other 2.jpg is not it.
    text(tmp_path / "labels" / "valid" / "2.txt", "")
    photo(tmp_path / "images" / "valid" / "2.jpg")
    photo(tmp_path / "images" / "valid" / "background.jpg")
    for source in (tmp_path, tmp_path / "labels"):
        dataset = read_dataset(source)
        found = sorted((image.split, image.path.stem, len(image.labels)) for image in dataset.images)
        assert found == [("train", "1", 1), ("val", "1", 4), ("val", "2", 0), ("val", "background", 0)]
        assert len(dataset.problems) == 1


def test_a_zip_or_one_file_will_do(folder, tmp_path):
    file = text(folder / "annotations" / "x.json", coco({"bbox": [20, 10, 100, 50]}))
    photo(folder / "images" / "a.jpg")
    (folder / "a.jpg").unlink()
    archive = tmp_path / shutil.make_archive(tmp_path / "export", "zip", folder)
    assert named(read_dataset(file)) == named(read_dataset(archive)) == AN_APPLE


def test_labelme_points_find_their_box_in_any_drawing_order(folder):
    points = [("P2", "point", [[40, 30]]), ("P1", "point", [[30, 20]])]
    grouped = [("P3", "point", [[35, 25]], 4), ("bud", "rectangle", [[0, 0], [150, 90]], 4)]
    text(folder / "a.json", labelme(*points, *grouped, ("bud", "rectangle", [[20, 10], [120, 60]])))
    dataset = read_dataset(folder)
    assert dataset.classes == (LabelClass("bud", ("P1", "P2", "P3")),)
    assert [label.joints for label in dataset.images[0].labels] == [
        (NO_JOINT, NO_JOINT, Joint(35, 25)),
        (Joint(30, 20), Joint(40, 30), NO_JOINT),
    ]


def test_cvat_tracks_and_mot_rows_give_identities(tmp_path):
    for frame in range(3):
        photo(tmp_path / "cvat" / "images" / f"frame_{frame:06}.PNG")
        photo(tmp_path / "mot" / "img1" / f"{frame + 1:06}.jpg")
    box = '<box frame="{}" outside="{}" occluded="0" xtl="20" ytl="10" xbr="120" ybr="60"/>'
    track = f'<track id="5" label="apple">{box.format(1, 0)}{box.format(2, 1)}</track>'
    text(tmp_path / "cvat" / "annotations.xml", f"<annotations>{track}</annotations>")
    text(tmp_path / "mot" / "gt" / "gt.txt", "2,5,20,10,100,50,1,-1,-1,-1\n3,6,1,1,9,9,0,-1,-1,-1\n")
    for name in ("cvat", "mot"):
        images = read_dataset(tmp_path / name).images
        assert [(image.frame, each.track_id, each.box) for image in images for each in image.labels] == [
            (1, 5, BOX)
        ]


def test_convert_maps_classes_and_merges_colleagues(folder, tmp_path, pickdesk):
    text(folder / "a.xml", voc(("orange", BOX), ("leaf", (0, 0, 9, 9))))
    theirs = shutil.copytree(folder, tmp_path / "theirs")
    text(theirs / "a.xml", voc(("Citrus", (21, 10, 120, 61)), ("Citrus", (150, 10, 190, 50))))
    other = photo(tmp_path / "other" / "a.jpg", seed=1)
    text(other.with_suffix(".xml"), voc(("citrus", BOX)))
    options = ["--map", "orange=citrus", "--map", "leaf=", "--also", theirs, "--also", other.parent]
    assert pickdesk("convert", folder, tmp_path / "out", "--to", "coco", *options).code == 0
    assert named(read_dataset(tmp_path / "out")) == [
        ("a.jpg", "citrus", BOX),
        ("a.jpg", "citrus", (150, 10, 190, 50)),
        ("a_2.jpg", "citrus", BOX),
    ]


def test_a_folder_with_no_labels_is_refused(folder, tmp_path, pickdesk):
    result = pickdesk("convert", folder, tmp_path / "out", "--to", "coco")
    assert (result.code, result.err.count("\n"), "no labels" in result.err) == (2, 1, True)


def test_labels_sent_alone_find_their_images(folder, tmp_path, pickdesk):
    photo(folder / "not labelled.jpg")
    labels = text(tmp_path / "mail" / "from" / "li" / "a.txt", ROW).parent
    text(labels / "classes.txt", "0 apple")
    assert "missing" in pickdesk("convert", labels, tmp_path / "out", "--to", "coco").err
    pickdesk("convert", labels, tmp_path / "out", "--to", "coco", "--images", folder)
    dataset = read_dataset(tmp_path / "out")
    assert (named(dataset), len(dataset.images)) == (AN_APPLE, 1)


def test_previews_and_stale_names_attract_no_labels(tmp_path):
    wanted = photo(tmp_path / "JPEGImages" / "a.jpg")
    photo(tmp_path / "AnnotationsVisualization" / "a.jpg", seed=1)
    text(tmp_path / "Annotations" / "a.xml", voc(("apple", BOX)))
    text(tmp_path / "Annotations" / "b.xml", voc(("apple", (1, 1, 9, 9)), image="a.jpg"))
    dataset = read_dataset(tmp_path)
    assert (named(dataset), dataset.images[0].path, len(dataset.problems)) == (AN_APPLE, wanted, 1)


def test_a_turned_box_is_not_taken_for_joints(folder):
    text(folder / "a.txt", "0 0.5 0.5 0.6 0.5 0.6 0.6 0.5 0.6")
    assert named(read_dataset(folder)) == [("a.jpg", "class0", (100, 50, 120, 60))]
