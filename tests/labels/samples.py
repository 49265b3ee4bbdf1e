"""Small photos and label files, as the tests of labels need them."""

import json

import numpy as np
from PIL import Image

from app.models.images import read_image
from app.models.labels.types import Joint, Label, LabelClass, Visibility

BUD = LabelClass("bud", ("P1", "P2", "P3", "P4"))
A_BUD = Label(
    0,
    (10.25, 8.5, 90.75, 80.125),
    (
        Joint(20.5, 75.25),
        Joint(30, 55, Visibility.OCCLUDED),
        Joint(0, 0, Visibility.ABSENT),
        Joint(80.125, 12),
    ),
)


def photo(path, size=(200, 100), seed=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks = np.random.default_rng(seed).integers(0, 255, (4, 4, 3), np.uint8)
    Image.fromarray(blocks).resize(size).save(path)
    return path


def marked_photo(path, turn):
    """Black, but for a white square at (20..30, 10..20) of its stored pixels."""
    pixels = np.zeros((60, 100, 3), np.uint8)
    pixels[10:20, 20:30] = 255
    exif = Image.Exif()
    exif[0x0112] = turn
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(pixels).save(path, exif=exif)
    ys, xs = np.nonzero(read_image(path)[..., 0] > 128)
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


def text(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode(encoding))
    return path


def voc(*objects, size=(200, 100), image="a.jpg"):
    boxes = "".join(
        f"<object><name>{name}</name><bndbox><xmin>{x1}</xmin><ymin>{y1}</ymin>"
        f"<xmax>{x2}</xmax><ymax>{y2}</ymax></bndbox></object>"
        for name, (x1, y1, x2, y2) in objects
    )
    stated = f"<size><width>{size[0]}</width><height>{size[1]}</height></size>"
    return f"<annotation><filename>{image}</filename>{stated}{boxes}</annotation>"


def coco(*annotations, images=("a.jpg",), categories=({"id": 1, "name": "apple"},)):
    return json.dumps(
        {
            "images": [{"id": number, "file_name": name} for number, name in enumerate(images, 1)],
            "annotations": [{"image_id": 1, "category_id": 1} | entry for entry in annotations],
            "categories": categories,
        },
        ensure_ascii=False,
    )


def labelme(*shapes, image="a.jpg"):
    keys = ("label", "shape_type", "points", "group_id")
    return json.dumps(
        {"imagePath": image, "shapes": [dict(zip(keys, each, strict=False)) for each in shapes]}
    )


def named(dataset):
    """Each object as its image's name, its class's name and its box."""
    return [
        (image.path.name, dataset.classes[label.class_id].name, tuple(round(v, 3) for v in label.box))
        for image in dataset.images
        for label in image.labels
    ]
