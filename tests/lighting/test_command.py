import re
from contextlib import closing
from itertools import product

import cv2
import pytest
from PIL import ExifTags, Image

from app.models.crops import shipped_crop
from app.models.lighting.folder import colour_in
from app.models.lighting.presets import Preset
from app.models.lighting.proposals import finder
from app.models.perception.detector import load_detector
from app.models.perception.pipeline import Perception
from app.models.perception.settings import DETECT_CONF, PerceptionSettings
from app.models.store.presets import Presets
from app.models.store.workspace import Workspace
from app.rig.tuning import night_rig
from tests.lighting.bench import SEARCH_COLOURS, Bench, still_life

BOXES = ("--fruit", "85,75,115,105", "--leaf", "190,60,230,100")


def stored(crop="citrus", *, simulated):
    with closing(Workspace()) as workspace:
        return Presets(workspace).of(crop, simulated=simulated)


@pytest.fixture
def photos(tmp_path):
    return Bench().photograph_into(tmp_path / "夜 photos")


@pytest.mark.parametrize("crop", ["apple", "daylily"])
def test_the_simulated_rig_is_tuned_from_ten_photographs(pickdesk, crop):
    (found,) = pickdesk("light", "--crop", crop, "--seed", 2, "--compare", "--save", "dusk", "--json").records
    assert found["captures"] <= 10 and 20 < found["distance"] < 100 and found["recall_tuned"] >= 0.5
    assert [(preset.name, list(preset.rgb)) for preset in stored(crop, simulated=True)] == [
        ("dusk", found["rgb"])
    ]
    assert not stored(crop, simulated=False) and not stored("citrus", simulated=True)


def test_fruit_in_reach_is_a_target_under_a_red_preset_whatever_it_is_taken_for():
    crop, detector = shipped_crop("citrus"), load_detector("fruit", DETECT_CONF)
    with closing(night_rig(crop, 1)) as rig:
        rig.lamp.apply(Preset("citrus", "red", (200, 0, 120), 50, "linear", True), rig.read)
        perception = Perception(detector, crop, PerceptionSettings())
        tracks = [perception.process(frame := rig.read(1)).tracks for _ in range(8)][-1]
        assert rig.attempt_context("fruit").lamp_preset == "red"
    assert sum(not track.refusal for track in tracks) >= 5
    assert len(finder(detector, crop)(frame.bgr)) >= 6
    assert crop.counts("apple", lamplit=True) and not crop.counts("apple", lamplit=False)


@pytest.mark.parametrize(
    "name",
    ["96_0_220", "096-000-220", "tree (96, 0, 220)", "R96G0B220", "b=220 r=96 g=0", "#6000DC", "９６，0，220",
     "96 0 220 (2)", "IMG_0042 R96_G0_B220", "rgb96.0.220"],
)  # fmt: skip
def test_a_colour_is_read_from_a_name(name):
    assert colour_in(name) == (96, 0, 220)


@pytest.mark.parametrize("name", ["IMG_0042", "96_220", "1_96_0_220", "96_0_256", "2026-10-11"])
def test_a_doubtful_name_is_no_colour(name):
    assert colour_in(name) is None


def test_a_folder_recommends_a_colour_and_a_photo_of_it_wins(pickdesk, photos):
    (photos / "notes.png").write_bytes((photos / "0_0_0.png").read_bytes())
    (photos / "9_9_9.png").write_bytes((photos / "0_0_0.png").read_bytes()[:900])
    result = pickdesk("light", "--photos", photos, *BOXES, "--json")
    (first,) = result.records
    assert result.code == 0 and "notes.png" in result.err and "9_9_9.png" in result.err
    assert tuple(first["rgb"]) in SEARCH_COLOURS
    advised = colour_in(re.search(r"\d+_\d+_\d+", first["advice"])[0])
    Bench().photograph_into(photos, [(advised[0] - 4, *advised[1:])])
    (second,) = pickdesk("light", "--photos", photos, *BOXES, "--save", "row 3", "--json").records
    assert second["distance"] > first["distance"] and not second["simulated"]
    assert [list(preset.rgb) for preset in stored(simulated=False)] == [second["rgb"]]
    assert "already a preset" in pickdesk("light", "--photos", photos, *BOXES, "--save", "row 3").err


def test_the_papers_photos_have_no_green_so_none_is_recommended(pickdesk, tmp_path):
    colours = [(red, 0, blue) for red, blue in product((64, 128, 192), repeat=2)]
    photos = Bench().photograph_into(tmp_path, colours, "R{} G{} B{}.JPG")
    assert re.search(r"\d+_0_\d+", pickdesk("light", "--photos", photos, *BOXES).out)
    result = pickdesk("light", "--photos", photos, *BOXES, "--method", "bisect")
    assert result.code == 2 and "has no photo under" in result.err


def other_exposure(photos):
    for name, time_s in (("255_255_255.png", 0.01), ("0_0_255.png", 0.02)):
        exif = Image.Exif()
        exif[ExifTags.IFD.Exif] = {ExifTags.Base.ExposureTime: time_s}
        Image.open(photos / name).save(photos / name, exif=exif)


def other_size(photos):
    cv2.imencode(".png", still_life().bgr[:90])[1].tofile(photos / "0_0_255.png")


def moved(photos):
    bench = Bench()
    bench.layers = still_life(shift_px=-50)
    bench.photograph_into(photos, [(0, 255, 0)])


def too_few(photos):
    for path in sorted(photos.iterdir())[:3]:
        path.unlink()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (other_exposure, "0_0_255.png and 255_255_255.png were exposed differently"),
        (other_size, "differ in size"),
        (moved, "scene moved before the photograph under R 0 G 255 B 0"),
        (too_few, "at least 4 photos"),
    ],
)
def test_a_bad_folder_is_refused_and_saves_nothing(pickdesk, photos, spoil, named):
    spoil(photos)
    result = pickdesk("light", "--photos", photos, *BOXES, "--save", "bad")
    assert result.code == 2 and named in result.err and not result.out
    assert not stored(simulated=False)


@pytest.mark.parametrize(
    "arguments", [("--crop", "kiwi"), ("--method", "guess"), ("--fruit", "1,2,3"), ("--photos", "absent")]
)
def test_bad_options_exit_2_in_one_line(pickdesk, arguments):
    result = pickdesk("light", *arguments)
    assert result.code == 2 and len(result.err.splitlines()) == 1
