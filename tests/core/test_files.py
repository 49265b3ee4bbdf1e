import numpy as np
import pytest
from PIL import Image, ImageOps

from app.models import images
from app.models.errors import InputError
from app.models.files import read_text, replacing
from app.models.tables import read_columns, read_numbers, write_csv

CLEAN = [[0.0, 1.5], [0.1, -2.25]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_chinese_text_reads_the_same_in_each_encoding(tmp_path, encoding):
    path = tmp_path / "classes.txt"
    path.write_bytes("柑橘\n黄花菜\n".encode(encoding))
    assert read_text(path) == "柑橘\n黄花菜\n"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(RuntimeError), replacing(path) as scratch:
        scratch.write_text("half")
        raise RuntimeError
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "text",
    [
        "t_s,x_mm\n0,1.5\n0.1,-2.25\n",
        "Swing 3, north row\r\n\r\nT (s);X (mm)\r\n0;1,5\r\n;\r\n0,1;-2,25\r\n",
        'note\tx_mm\tt_s\n"a, b"\t1.5\t0\n\t−2.25\t0.1\n',
        '"t_s", "x_mm",\n"0", "1.5",\n0.1, -2.25,\n',
        "t_s   x_mm\n  0    1.5\n0.1  -2.25\n",
        "t_s,x_mm\n(s),mm\n0,1.5\n0.1,-2.25\n",
        "t_s，x_mm\n０，1.5\nt_s，x_mm\n0.1，-2.25\n",
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    path = tmp_path / "track.csv"
    path.write_text(text, "utf-8")
    assert read_columns(path, ["t_s", "x_mm"]).tolist() == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("t_s,x_mm\n0,1,5\n", "line 2: there are more cells"),
        ("t_s,x_mm\n0,1\n1,abc\n", 'line 3: "abc"'),
        ("t_s,x_cm\n0,1\n", "no row names the columns"),
        ("t_s,x_mm\ns,cm\n0,1\n", "line 2"),
        ("t_s,x_mm,x_mm\n0,1,2\n", "named twice"),
    ],
)
def test_an_unclear_table_is_refused_with_the_cause(tmp_path, text, cause):
    path = tmp_path / "track.csv"
    path.write_text(text)
    with pytest.raises(InputError, match=cause):
        read_columns(path, ["t_s", "x_mm"])


@pytest.mark.parametrize(
    "text", ["0,1.5\n0.1,-2.25", "Poses\nt x\n0 1.5\n\n0.1  -2.25\n", "0;1,5\n0,1;-2,25"]
)
def test_numbers_without_a_header(tmp_path, text):
    path = tmp_path / "poses.txt"
    path.write_text(text)
    assert read_numbers(path) == CLEAN


def test_exported_text_never_becomes_a_formula(tmp_path):
    path = tmp_path / "out.csv"
    write_csv(path, ["name", "mm"], [["=1+1", -2.5], ["柑橘", 3]])
    assert path.read_bytes().decode() == "\ufeffname,mm\r\n'=1+1,-2.5\r\n柑橘,3\r\n"


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_photos_are_read_upright_under_a_chinese_path(tmp_path, orientation, suffix):
    pixels = np.zeros((32, 48, 3), np.uint8)
    pixels[:16, :16] = 255
    photo = Image.fromarray(pixels)
    photo.getexif()[0x0112] = orientation
    path = tmp_path / f"黄花菜 数据{suffix}"
    photo.save(path, exif=photo.getexif(), quality=100)
    upright = np.asarray(ImageOps.exif_transpose(photo))
    assert images.image_size(path) == upright.shape[1::-1]
    assert np.array_equal(images.read_image(path) > 127, upright > 127)


def test_a_reduced_read_keeps_the_original_size(tmp_path):
    path = tmp_path / "wide.jpg"
    images.write_image(path, np.zeros((720, 1280, 3), np.uint8))
    image, size = images.read_reduced(path, 640)
    assert (image.shape, size) == ((360, 640, 3), (1280, 720))


@pytest.mark.parametrize("keep", [0, 10, 2000])
def test_a_damaged_image_is_named(tmp_path, keep):
    path = tmp_path / "cut.jpg"
    images.write_image(path, np.random.default_rng(0).integers(0, 255, (99, 99, 3), np.uint8))
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(InputError, match=r"cut\.jpg"):
        images.read_image(path)


def test_a_huge_image_is_refused_from_its_header(tmp_path):
    path = tmp_path / "huge.png"
    Image.new("1", (15000, 15000)).save(path, compress_level=1)
    with pytest.raises(InputError, match="200 megapixels"):
        images.read_image(path)
