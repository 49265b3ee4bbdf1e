from dataclasses import replace

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from app.models.errors import InputError  # noqa: E402
from app.models.images import write_image  # noqa: E402
from app.models.labels.types import Joint, Label, LabelClass, LabelledImage, Visibility  # noqa: E402
from app.models.learning.data.batches import Batch  # noqa: E402
from app.models.learning.data.photos import Photos  # noqa: E402
from app.models.learning.export import Decoding, quantise, to_onnx, write_onnx  # noqa: E402
from app.models.learning.spec import NetSpec  # noqa: E402
from app.models.learning.weights import net_class  # noqa: E402
from app.models.perception.detector import Detector, load_detector  # noqa: E402
from app.models.perception.detector_info import NOTE  # noqa: E402

BUD = LabelClass("bud", ("P1", "P2", "P3", "P4"))
JOINTS = np.array([(20.0, 84), (36, 70), (52, 46), (60, 14)])
SIDE_PX = 96


def label(joints, class_id=0):
    return Label(class_id, (*joints.min(0) - 4, *joints.max(0) + 4), tuple(Joint(*joint) for joint in joints))


def photos_of(classes, labels, tmp_path):
    write_image(tmp_path / "a.png", np.random.default_rng(0).integers(0, 255, (SIDE_PX, 640, 3), np.uint8))
    return Photos(classes, [LabelledImage(tmp_path / "a.png", 640, SIDE_PX, tuple(labels))])


def make_net(recipe, photos):
    torch.manual_seed(0)
    kind = net_class(recipe)
    return kind(NetSpec(recipe=recipe, classes=photos.classes, priors=kind.survey(photos)))


def batch_of(photos):
    objects, image = photos.objects[0], photos.pixels(0)[None, :, :SIDE_PX].transpose(0, 3, 1, 2)
    parts = (
        image,
        np.zeros(len(objects), int),
        objects.boxes,
        objects.classes,
        objects.occluded,
        objects.joints,
    )
    return Batch(*map(torch.tensor, parts))


def memorise(net, photos, steps):
    batch = batch_of(photos)
    optimiser = torch.optim.Adam(net.parameters(), 4e-3, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in range(steps):
        terms = net.loss(net(batch.images.float()), batch)
        optimiser.zero_grad()
        sum(terms.values()).backward()
        optimiser.step()
        schedule.step()
    outputs = [output.detach().numpy() for output in net.decode(net(batch.images.float()))]
    info = replace(net.info(), side_px=SIDE_PX)
    return terms, Detector("", info, lambda _: outputs, 0.02).detect(photos.pixels(0)[:, :SIDE_PX])


def test_the_published_net_learns_a_bud_with_its_five_losses(tmp_path):
    photos = photos_of([BUD], [label(JOINTS)], tmp_path)
    terms, found = memorise(make_net("daylily-repvgg", photos), photos, 50)
    assert set(terms) == {"confidence", "anchor", "relative", "offset", "heat"}
    np.testing.assert_allclose(found[0].joints, JOINTS, atol=4)


def test_fast_joints_learns_any_mix_of_skeletons_and_plain_boxes(tmp_path):
    classes = [LabelClass("pod", ("base", "tip")), LabelClass("berry"), BUD]
    pod = np.array([(88.0, 90), (78, 50)])
    labels = [label(pod), Label(1, (4, 4, 28, 28)), label(JOINTS, 2)]
    photos = photos_of(classes, labels, tmp_path)
    found = memorise(make_net("fast-joints", photos), photos, 60)[1]
    best = {detection.label: detection for detection in reversed(found)}
    np.testing.assert_allclose(best["pod"].joints, pod, atol=4)
    np.testing.assert_allclose(best["bud"].joints, JOINTS, atol=4)
    assert best["berry"].joints == () and best["berry"].box == pytest.approx((4, 4, 28, 28), abs=4)


@pytest.mark.parametrize("recipe", ["fast-joints", "daylily-repvgg"])
def test_a_crop_with_no_marked_bud_has_a_finite_loss(recipe, tmp_path):
    net = make_net(recipe, photos_of([BUD], [label(JOINTS)], tmp_path))
    unmarked = replace(label(JOINTS), joints=(Joint(0, 0, Visibility.ABSENT),) * 4)
    for labels in ([], [unmarked]):
        batch = batch_of(photos_of([BUD], labels, tmp_path))
        assert sum(net.loss(net(batch.images.float()), batch).values()).isfinite()


def test_the_fused_and_exported_repvgg_finds_what_the_branched_one_did(tmp_path):
    photos = photos_of([BUD], [label(JOINTS)], tmp_path)
    net, picture = make_net("daylily-repvgg", photos), photos.pixels(0)
    images = torch.tensor(picture[None]).permute(0, 3, 1, 2).float()
    with torch.no_grad():
        for _ in range(3):  # So that the batch norms are no identities.
            net(images)
        outputs = [output.numpy() for output in Decoding(net).eval()(images)]
    net.fuse()
    assert not any(len(block.branches) > 1 for stage in net.stages for block in stage)
    write_onnx(tmp_path / "net.onnx", graph := to_onnx(Decoding(net)), {NOTE: net.info().to_note()})
    before = Detector("", net.info(), lambda _: outputs, 0).detect(picture)[0]
    after = load_detector(tmp_path / "net.onnx", 0).detect(picture)[0]
    np.testing.assert_allclose(after.joints, before.joints, atol=0.05)
    assert "QuantizeLinear" in {node.op_type for node in quantise(graph, [picture[None, :, :64]]).graph.node}


def test_the_published_net_refuses_another_skeleton(tmp_path):
    photos = photos_of([LabelClass("pod", ("base", "tip"))], [label(JOINTS[:2])], tmp_path)
    with pytest.raises(InputError, match="fast-joints"):
        make_net("daylily-repvgg", photos)
