"""Small made-up data sets: coloured discs on a mottled green."""

import cv2
import numpy as np

from app.models.images import write_image
from app.models.labels.types import Dataset, Label, LabelClass, LabelledImage

CLASSES = (LabelClass("plum"), LabelClass("lemon"))
COLOURS = ((130, 30, 110), (40, 220, 240))


def draw(seed, side=128):
    """A picture with one disc of each class, and their labels. The lemon is flagged as occluded."""
    rng = np.random.default_rng(seed)
    picture = cv2.resize(rng.integers((20, 70, 20), (70, 160, 70), (16, 16, 3), np.uint8), (side, side))
    labels = []
    for class_id, half in enumerate(rng.permutation(2)):
        radius = int(side * rng.uniform(0.11, 0.2))
        x = int(side * (0.25 + half / 2))
        y = int(rng.integers(radius, side - radius))
        cv2.circle(picture, (x, y), radius, COLOURS[class_id], -1, cv2.LINE_AA)
        box = (x - radius, y - radius, x + radius + 1, y + radius + 1)
        labels.append(Label(class_id, tuple(map(float, box)), occluded=class_id == 1))
    return picture, tuple(labels)


def photograph(folder, count, side=128):
    """Write a data set in YOLO's layout, with no split, and return what it holds."""
    (folder / "labels").mkdir(parents=True)
    (folder / "data.yaml").write_text("names: [plum, lemon]\n")
    images = []
    for seed in range(count):
        picture, labels = draw(seed, side)
        write_image(path := folder / "images" / f"{seed}.jpg", picture)
        boxes = np.array([label.box for label in labels]) / side
        rows = np.column_stack([[0, 1], (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])
        np.savetxt(folder / "labels" / f"{seed}.txt", rows, "%g")
        images.append(LabelledImage(path, side, side, labels))
    return Dataset(CLASSES, tuple(images))
