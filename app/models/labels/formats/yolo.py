"""YOLO: one text file of normalised boxes for each image."""

import csv
from pathlib import Path

import yaml

from app.models.errors import InputError
from app.models.files import read_text
from app.models.images import find_images, image_size
from app.models.labels.types import Dataset, Label, LabelClass, LabelledImage


def read(folder: Path) -> Dataset:
    names = yaml.safe_load(read_text(folder / "data.yaml"))["names"]
    classes = tuple(LabelClass(str(name)) for name in (names.values() if isinstance(names, dict) else names))
    groups = {}
    if (folder / "groups.csv").exists():
        groups = {
            Path(row[0]).stem: row[-1] for row in csv.reader(read_text(folder / "groups.csv").splitlines())
        }
    images, problems = [], []
    for path in find_images(folder / "images"):
        relative = path.relative_to(folder / "images")
        text = (folder / "labels" / relative).with_suffix(".txt")
        try:
            width, height = image_size(path)
        except InputError as error:
            problems.append(str(error))
            continue
        labels = []
        for row in filter(str.strip, read_text(text).splitlines() if text.exists() else []):
            class_id, x, y, w, h = map(float, row.split()[:5])
            box = ((x - w / 2) * width, (y - h / 2) * height, (x + w / 2) * width, (y + h / 2) * height)
            labels.append(Label(int(class_id), box))
        split = relative.parts[0] if len(relative.parts) > 1 else None
        tags = (path.stem.split("_")[0],)
        images.append(LabelledImage(path, width, height, tuple(labels), tags, split, groups.get(path.stem)))
    return Dataset(classes, tuple(images), tuple(problems))
