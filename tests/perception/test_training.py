import cv2
import numpy as np
import pytest

from app.models.images import write_image
from app.models.labels.formats import coco
from app.models.labels.types import Dataset, Label, LabelClass, LabelledImage
from app.models.perception.appearance import Appearance
from app.models.perception.predictor import Predictor
from app.models.resources import resource

pytest.importorskip("torch")


def labelled_videos(folder, *, with_ids=True):
    rng, images = np.random.default_rng(0), []
    for video in "ab":
        colours = rng.integers(0, 256, (3, 3)).tolist()
        for frame in range(4):
            bgr = rng.integers(0, 60, (70, 200, 3), np.uint8)
            labels = []
            for fruit, colour in enumerate(colours):
                x = 30 + 60 * fruit + 3 * frame
                cv2.circle(bgr, (x, 35), 25, colour, -1)
                labels.append(Label(0, (x - 25, 10, x + 25, 60), track_id=fruit + 1 if with_ids else None))
            write_image(path := folder / "images" / f"{video}{frame}.png", bgr)
            images.append(LabelledImage(path, 200, 70, tuple(labels), group=video, frame=frame))
    coco.write(Dataset((LabelClass("citrus"),), tuple(images)), folder)
    return folder


def test_the_recipe_reid_makes_an_int8_net_of_unit_vectors(pickdesk, tmp_path):
    data = labelled_videos(tmp_path / "data")
    result = pickdesk("train", data, "--recipe", "reid", "--steps", 2, "--out", tmp_path / "run", "--json")
    model = tmp_path / "run" / "model.onnx"
    assert result.records[0]["model"] == str(model)
    assert 10e6 < model.stat().st_size < 13e6
    bgr = cv2.imread(str(data / "images" / "a0.png"))
    vectors = Appearance(model).describe(bgr, np.array([(5, 10, 55, 60), (6, 10, 56, 60), (65, 10, 115, 60)]))
    assert vectors.shape == (3, 256)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-3)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]


def test_the_recipe_reid_needs_tracks(pickdesk, tmp_path):
    data = labelled_videos(tmp_path / "data", with_ids=False)
    result = pickdesk("train", data, "--recipe", "reid", "--out", tmp_path / "run")
    assert (result.code, "track id" in result.err) == (2, True)


def test_the_rest_net_trains_on_from_its_shipped_weights_and_runs_without_torch(tmp_path):
    from app.models.learning.rest.training import make_examples, train

    examples, shipped = make_examples(60, stormy=False), resource("models", "rest.npz")
    train(examples, 3, tmp_path / "rest.npz", start=shipped)
    features, places = examples.features.astype(np.float32), examples.ahead[:, 0]
    before, after = (Predictor(file).run(features)[3][:, :3] for file in (shipped, tmp_path / "rest.npz"))
    assert not np.array_equal(before, after)
    assert np.nanmean(np.abs(after - places)) < 0.3 * np.nanmean(np.abs(places))
