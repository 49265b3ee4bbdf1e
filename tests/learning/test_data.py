from dataclasses import replace

import numpy as np
import pytest

from app.models.errors import InputError
from app.models.images import read_image, write_image
from app.models.labels.types import LabelClass
from app.models.learning.data import crops
from app.models.learning.data.batches import Batches
from app.models.learning.data.photos import Objects, Photos, balanced_chances
from app.models.learning.data.split import split_dataset
from app.models.learning.data.warp import mirror_orders, warp_objects
from tests.learning.toy_orchard import COLOURS, photograph


@pytest.fixture
def toy(tmp_path):
    return photograph(tmp_path / "黄花菜 数据", 30)


def with_images(dataset, images):
    return replace(dataset, images=tuple(images))


def test_boxes_stay_on_their_fruit_through_every_augmentation(toy, monkeypatch):
    monkeypatch.setattr(crops, "relight", lambda image, *_: image)
    batch = Batches(Photos(toy.classes, toy.images), crops.CropStyle(sides_px=(256,)), 0)(0)
    shares = []
    for owner, box, class_id in zip(batch.owners, batch.boxes.round().int(), batch.classes, strict=True):
        patch = batch.images[owner, :, box[1] : box[3], box[0] : box[2]].numpy().reshape(3, -1).T
        shares.append((np.abs(patch - COLOURS[class_id]).max(1) < 50).mean())
    assert len(shares) > 30
    assert 0.7 < np.median(shares) < 0.85  # A disc fills 0.785 of a tight box.
    assert min(shares) > 0.4


def test_a_batch_follows_from_its_seed_and_step(toy):
    batches = Batches(Photos(toy.classes, toy.images), crops.CropStyle(batch_px=1), 3)
    assert batches(5).images.equal(batches(5).images)
    assert not batches(5).images.equal(batches(9).images)


def test_a_mirror_swaps_left_and_right_joints_and_two_restore_the_labels():
    orders = mirror_orders([LabelClass("leaf", ("stalk", "left lobe", "right lobe"))])
    joints = np.array([[[50, 10, 2], [20, 40, 1], [70, 45, 2]]], np.float32)
    objects = Objects(np.array([[15, 5, 75, 50]], np.float32), np.array([0]), np.array([False]), joints)
    mirror = np.array([[-1.0, 0, 100], [0, 1, 0]])
    once = warp_objects(objects, mirror, orders)
    assert once.joints[0].tolist() == [[50, 10, 2], [30, 45, 2], [80, 40, 1]]
    twice = warp_objects(once, mirror, orders)
    assert (twice.joints == joints).all() and (twice.boxes == objects.boxes).all()


def test_a_small_source_is_drawn_more_often_a_photo(toy):
    chances = balanced_chances(
        [replace(image, tags=(str(index < 3),)) for index, image in enumerate(toy.images)]
    )
    assert chances[0] == pytest.approx(3 * chances[-1])


def test_the_split_is_fixed_and_more_photos_move_none(toy):
    fewer, all_of_them = (split_dataset(with_images(toy, toy.images[:count]), print) for count in (20, 30))
    assert fewer.val and set(fewer.val) <= set(all_of_them.val)
    assert set(fewer.train) <= set(all_of_them.train)
    assert not set(all_of_them.train) & set(all_of_them.val)


def test_a_video_stays_on_one_side(toy):
    videos = [replace(image, group=f"clip {index // 10}") for index, image in enumerate(toy.images)]
    split = split_dataset(with_images(toy, videos), print)
    assert split.train and split.val
    assert not {image.group for image in split.train} & {image.group for image in split.val}


def test_a_burst_is_recognised_by_its_look(toy):
    for index, image in enumerate(toy.images):
        if index % 5:
            write_image(image.path, np.roll(read_image(toy.images[index - index % 5].path), 1, axis=1))
    split = split_dataset(toy, print)
    train, val = ({int(image.path.stem) // 5 for image in side} for side in (split.train, split.val))
    assert train and val and not train & val


def test_a_corrupt_photo_and_an_empty_class_are_named_and_left_out(toy):
    toy.images[4].path.write_bytes(b"not a photo")
    warnings = []
    split = split_dataset(replace(toy, classes=(*toy.classes, LabelClass("kiwi"))), warnings.append)
    assert split.classes == toy.classes and len(split.train + split.val) == 29
    assert "4.jpg" in warnings[0] and "replace or remove" in warnings[0]
    assert "kiwi" in warnings[1] and "Label some" in warnings[1]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (lambda images: [replace(image, labels=()) for image in images], "Label some fruit"),
        (lambda images: images[:1], "Label more"),
        (lambda images: [replace(image, group="one video") for image in images], "another scene"),
    ],
)
def test_too_little_to_learn_from_says_what_to_do(toy, change, advice):
    with pytest.raises(InputError, match=advice):
        split_dataset(with_images(toy, change(toy.images)), print)
