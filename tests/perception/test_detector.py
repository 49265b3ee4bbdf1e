import shutil
import subprocess
import sys

import cv2
import numpy as np
import onnx
import pytest
from PIL import Image as Pillow

from app.models.crops import shipped_crop, shipped_crops
from app.models.errors import InputError
from app.models.geometry import box_iou
from app.models.images import read_image, write_image
from app.models.labels.types import LabelClass
from app.models.perception.detector import load_detector
from app.models.perception.detector_crops import fitting_crop, new_crop
from app.models.perception.detector_info import DetectorInfo, model_file


@pytest.fixture(scope="module")
def detector():
    return load_detector("fruit")


@pytest.fixture(scope="module")
def photo(data):
    return sorted((data / "orchard/images/val").glob("greenrow*"))[0]


def test_the_shipped_model_is_int8_and_meets_its_target_on_real_photos(data, pickdesk):
    operations = {node.op_type for node in onnx.load(model_file("fruit")).graph.node}
    assert "QuantizeLinear" in operations
    (scores,) = pickdesk("eval", data / "orchard", "--json").records
    assert scores["photos"] == 232 and scores["map50"] >= 0.68


def test_a_large_photo_held_sideways_gives_boxes_in_its_upright_pixels(detector, photo, tmp_path):
    large = cv2.resize(read_image(photo), None, fx=4, fy=4)
    exif = Pillow.Exif()
    exif[0x0112] = 6
    Pillow.fromarray(np.rot90(large)[..., ::-1]).save(path := tmp_path / "果园.jpg", exif=exif, quality=95)
    plain, turned = detector.detect_file(photo), detector.detect_file(path)
    overlaps = box_iou([np.multiply(found.box, 4) for found in plain[:3]], [found.box for found in turned])
    assert overlaps.shape[0] == 3 and overlaps.max(axis=1).min() > 0.85


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (720, 1280)])
def test_a_blank_picture_of_any_shape_has_no_fruit(detector, shape):
    assert detector.detect(np.full((*shape, 3), 90, np.uint8)) == []


def test_a_batch_names_bad_files_and_goes_on(pickdesk, photo, tmp_path):
    shutil.copy(photo, tmp_path / "b.jpg")
    (tmp_path / "a.jpg").write_bytes(photo.read_bytes()[:5000])
    (tmp_path / "c.png").write_text("not a picture")
    (tmp_path / "d.mp4").write_text("not a video")
    result = pickdesk("detect", tmp_path, tmp_path / "d.mp4", tmp_path / "absent.jpg", "--json")
    assert result.code == 0
    (record,) = result.records
    assert record["image"].endswith("b.jpg") and record["objects"][0]["label"] == "apple"
    assert record["objects"][0].keys() >= {"label", "score", "box", "joints"}
    for name, line in zip(("a.jpg", "c.png", "d.mp4", "absent.jpg"), result.err.splitlines(), strict=True):
        assert name in line
    assert pickdesk("detect", tmp_path / "c.png").code == 2


@pytest.mark.parametrize("content", [None, b"", b"\x80\x04 a pickle", "cut short", "no classes"])
def test_a_missing_or_wrong_model_is_refused_in_one_line(pickdesk, tmp_path, content):
    write_image(tmp_path / "a.png", np.zeros((8, 8, 3), np.uint8))
    path = tmp_path / "mine.onnx"
    if content == "no classes":
        stranger(path, np.zeros((1, 1000)), {})
    elif content is not None:
        path.write_bytes(model_file("fruit").read_bytes()[:99999] if content == "cut short" else content)
    result = pickdesk("detect", tmp_path / "a.png", "--model", path)
    assert result.code == 2 and result.err.count("\n") == 1 and "mine.onnx" in result.err


def stranger(path, output, notes):
    """A 320 x 320 net whose output is `output` times the first channel of its first pixel."""
    text = """<ir_version: 8, opset_import: ["" : 17]> net (float[1,3,320,320] images) => (float[] output0) {
        flat = Flatten(images)
        zero = Constant<value = int64 {0}>()
        first = Gather<axis = 1>(flat, zero)
        output0 = Mul(table, first)
    }"""
    graph = onnx.parser.parse_model(text)
    graph.graph.initializer.append(onnx.numpy_helper.from_array(np.float32(output), "table"))
    onnx.helper.set_model_props(graph, notes)
    onnx.save(graph, path)
    return path


NAMES = {"names": "{0: 'leaf', 1: 'orange', 2: 'hand'}", "imgsz": "[320, 320]"}
PADDING = ((0, 2099), (0, 0))
LAYOUTS = {
    "v8 to 26": np.pad([[100, 60, 40, 20, 0, 0.9, 0]], PADDING).T,
    "v5": np.pad([[100, 60, 40, 20, 0.9, 0, 1, 0]], PADDING),
    "end to end": np.pad([[80, 50, 120, 70, 0.9, 1]], ((0, 299), (0, 0))),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_ultralytics_export_is_fed_unit_rgb_and_decoded(tmp_path, layout):
    detector = load_detector(stranger(tmp_path / "best.onnx", LAYOUTS[layout][None], NAMES))
    (found,) = detector.detect(np.full((360, 640, 3), (0, 0, 255), np.uint8))
    assert (found.label, found.score) == ("orange", pytest.approx(0.9))
    assert found.box == pytest.approx((160, 100, 240, 140), abs=0.01)


@pytest.mark.parametrize("notes", [NAMES, NAMES | {"task": "pose"}])
def test_another_kind_of_ultralytics_net_is_refused(tmp_path, notes):
    with pytest.raises(InputError, match="best"):
        load_detector(stranger(tmp_path / "best.onnx", np.zeros((1, 56, 2100)), notes))


def test_detecting_imports_neither_torch_nor_telemetry(tmp_path):
    write_image(tmp_path / "a.png", np.zeros((8, 8, 3), np.uint8))
    script = (
        "import sys; from app.cli.main import run; assert run(['detect', sys.argv[1]]) == 0;"
        "assert not any(map(sys.modules.get, ('torch', 'openvino_telemetry', 'PySide6')))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"]).returncode == 0


def test_a_model_is_used_only_for_a_crop_that_it_finds_whole():
    crops, info = shipped_crops(), DetectorInfo((LabelClass("Apple"), LabelClass("bud")))
    fitted = fitting_crop(crops.values(), "mine", info)
    assert fitted == shipped_crop("apple").changed(model="mine", classes=("Apple",))
    assert fitting_crop([crops["daylily"]], "mine", info) is None
    assert new_crop(crops, "mine", LabelClass("pear"), (0.05, 0.09), 0.1).clearance_m == pytest.approx(0.015)
    for kind, sizes_m in (("bud", (0.05, 0.09)), ("melon", (0.1, 0.2)), ("pear", (0.09, 0.05))):
        with pytest.raises(InputError):
            new_crop(crops, "mine", LabelClass(kind), sizes_m, 0.1)
