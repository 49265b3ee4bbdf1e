from types import SimpleNamespace
from typing import get_args

import numpy as np
import pytest
import torch
from torch import nn

from app.models.evaluation.matching import judge
from app.models.evaluation.scores import map50
from app.models.labels.types import LabelClass, LabelledImage
from app.models.learning.data.batches import Batch
from app.models.learning.export import Decoding, quantise, to_onnx, write_onnx
from app.models.learning.loop import Budget, Trainer
from app.models.learning.nets.attention import attention
from app.models.learning.nets.blocks import C3, conv, residual_unit
from app.models.learning.recipes.catalogue import RECIPES
from app.models.learning.spec import Attention, NetSpec
from app.models.learning.weights import load_net, net_class
from app.models.perception.detector import Detector
from app.models.perception.runtime import OnnxModel
from tests.learning.toy_orchard import CLASSES, draw

BOX_RECIPES = ["fast", "yolov5s", "yolov5s-cbam", "yolov5s-ghost", "yolov5s-bifpn", "yolov3-tiny-mobile"]
SIDE = 128


def labelled(sizes):
    return SimpleNamespace(objects=[SimpleNamespace(sides=np.array(sizes))])


def build(name, classes=CLASSES):
    torch.manual_seed(0)
    kind, recipe = net_class(name), RECIPES[name]
    priors = kind.survey(labelled([[side, side] for side in range(16, 72, 4)]))
    spec = NetSpec(
        recipe=name, classes=classes, attention=recipe.attention, box_loss=recipe.box_loss, priors=priors
    )
    return kind(spec)


def by_torch(net, images):
    with torch.no_grad():
        return [
            output.numpy() for output in Decoding(net)(torch.from_numpy(images).permute(0, 3, 1, 2).float())
        ]


def test_yolov5s_has_the_published_size():
    def count(classes):
        return sum(value.numel() for value in build("yolov5s", classes).parameters())

    assert count(CLASSES[:1]) == 7_022_326
    assert count([LabelClass(str(number)) for number in range(80)]) == 7_235_389


@pytest.mark.parametrize("name", BOX_RECIPES)
def test_a_recipe_overfits_a_few_images_and_its_export_matches_torch(name, tmp_path):
    pictures, labels = zip(*(draw(seed, SIDE) for seed in range(2)), strict=True)
    every = [label for each in labels for label in each]
    batch = Batch(
        torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2),
        torch.arange(2).repeat_interleave(2),
        *(torch.tensor([getattr(label, key) for label in every]) for key in ("box", "class_id", "occluded")),
        torch.zeros(4, 0, 3),
    )
    trainer = Trainer(build(name), lambda step: batch, 4e-3)
    list(trainer.run(Budget(steps=80 if name == "yolov5s-bifpn" else 50)))
    net = trainer.average.cpu()
    detector = Detector(name, net.info(), lambda images: by_torch(net, images), 0.01, (SIDE, SIDE))
    found = [detector.detect(picture) for picture in pictures]
    photos = [LabelledImage(tmp_path, SIDE, SIDE, each) for each in labels]
    assert map50([judge(photo, CLASSES, each) for photo, each in zip(photos, found, strict=True)]) > 0.9
    flags = {(each.label, each.occluded) for detections in found for each in detections[:2]}
    assert flags == {("plum", False), ("lemon", name == "yolov5s-cbam")}

    write_onnx(path := tmp_path / "net.onnx", to_onnx(Decoding(net)), {})
    another_size = draw(9, 128)[0][None, :96].copy()
    np.testing.assert_allclose(
        OnnxModel(path).run(another_size)[0], by_torch(net, another_size)[0], rtol=1e-3, atol=2e-3
    )


@pytest.mark.parametrize("kind", get_args(Attention))
def test_attention_only_dims_a_map_and_exports(kind, tmp_path):
    torch.manual_seed(0)
    layer = attention(kind, 32).eval()
    x = torch.rand(2, 32, 5, 7) + 0.1
    gain = layer(x) / x
    assert ((gain > 0) & (gain <= 1)).all()
    assert (gain.std() > 0) == (kind != "none")

    net, images = nn.Sequential(nn.Conv2d(3, 32, 1), layer), draw(0, 32)[0][None, :24].copy()
    write_onnx(path := tmp_path / "net.onnx", to_onnx(net), {})
    wanted = net(torch.from_numpy(images).permute(0, 3, 1, 2).float()).detach()
    np.testing.assert_allclose(OnnxModel(path).run(images)[0], wanted, rtol=1e-3, atol=1e-2)


def test_int8_stays_near_torch_where_branches_join(tmp_path):
    torch.manual_seed(0)
    net = nn.Sequential(conv(3, 64, 3, 2), C3(64, 64, unit=residual_unit), nn.Conv2d(64, 8, 1))
    images = draw(0, 64)[0][None]
    pixels = torch.from_numpy(images).permute(0, 3, 1, 2).float()
    for _ in range(60):  # Settles the batch norms.
        net(pixels)
    write_onnx(path := tmp_path / "net.onnx", quantise(to_onnx(net), [images]), {})
    wanted = net.eval()(pixels).detach().numpy()
    assert np.linalg.norm(OnnxModel(path).run(images)[0] - wanted) < 0.2 * np.linalg.norm(wanted)


def test_anchors_are_the_clusters_of_the_labels_from_small_to_large():
    clusters = np.array([[10, 12], [20, 40], [60, 30], [80, 90], [150, 100], [300, 320]])
    sizes = np.repeat(clusters, 20, axis=0) * np.random.default_rng(0).uniform(0.98, 1.02, (120, 2))
    survey = net_class("yolov3-tiny-mobile").survey
    np.testing.assert_allclose(survey(labelled(sizes))["anchors"], clusters.ravel(), rtol=0.03)
    assert survey(labelled([[30, 40]]))["anchors"] == [30, 40] * 6


def test_fine_tuning_keeps_known_classes_and_starts_new_ones_as_some_fruit():
    shipped = load_net("fruit").eval()
    net = build("fast", (LabelClass("pear"), LabelClass("Apple"))).eval()
    net.adopt(shipped)
    images = draw(0)[0][None]
    old, new = by_torch(shipped, images)[0][0], by_torch(net, images)[0][0]
    np.testing.assert_allclose(new[[0, 1, 2, 3, 5]], old[[0, 1, 2, 3, 5]], rtol=1e-4, atol=1e-6)
    assert (new[4] >= old[4:].min(0) - 1e-6).all() and (new[4] <= old[4:].max(0) + 1e-6).all()
