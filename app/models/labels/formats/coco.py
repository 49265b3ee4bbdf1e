"""COCO: one JSON file of boxes and keypoints."""

import json
import shutil
from pathlib import Path
from typing import Any

from app.models.files import read_text, write_text
from app.models.labels.types import Dataset, Joint, Label, LabelClass, LabelledImage, Visibility


def read(folder: Path) -> Dataset:
    document = json.loads(read_text(folder / "annotations.json"))
    places = {category["id"]: place for place, category in enumerate(document["categories"])}
    labels: dict[int, list[Label]] = {image["id"]: [] for image in document["images"]}
    for entry in document["annotations"]:
        x, y, width, height = entry["bbox"]
        flat = entry.get("keypoints", [])
        joints = tuple(Joint(flat[i], flat[i + 1], Visibility(flat[i + 2])) for i in range(0, len(flat), 3))
        box = (x, y, x + width, y + height)
        labels[entry["image_id"]].append(
            Label(
                places[entry["category_id"]], box, joints, entry.get("occluded", False), entry.get("track_id")
            )
        )
    return Dataset(
        tuple(
            LabelClass(entry["name"], tuple(entry.get("keypoints", ()))) for entry in document["categories"]
        ),
        tuple(
            LabelledImage(
                folder / entry["file_name"],
                entry["width"],
                entry["height"],
                tuple(labels[entry["id"]]),
                tuple(entry.get("tags", ())),
                entry.get("split"),
                entry.get("group"),
                entry.get("frame"),
            )
            for entry in document["images"]
        ),
    )


def write(dataset: Dataset, folder: Path) -> None:
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    (folder / "images").mkdir(parents=True, exist_ok=True)
    for image_id, image in enumerate(dataset.images, 1):
        name = f"images/{image.path.name}"
        if not (folder / name).exists():
            shutil.copyfile(image.path, folder / name)
        images.append(
            {"id": image_id, "file_name": name, "width": image.width, "height": image.height}
            | {"tags": image.tags, "split": image.split, "group": image.group, "frame": image.frame}
        )
        for label in image.labels:
            x1, y1, x2, y2 = map(float, label.box)
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": image_id,
                    "category_id": label.class_id + 1,
                    "bbox": [x1, y1, x2 - x1, y2 - y1],
                    "area": (x2 - x1) * (y2 - y1),
                    "iscrowd": 0,
                    "keypoints": [
                        v for j in label.joints for v in (float(j.x), float(j.y), int(j.visibility))
                    ],
                    "occluded": bool(label.occluded),
                    "track_id": label.track_id,
                }
            )
    categories = [{"id": i, "name": c.name, "keypoints": c.joints} for i, c in enumerate(dataset.classes, 1)]
    document = {"images": images, "annotations": annotations, "categories": categories}
    write_text(folder / "annotations.json", json.dumps(document, ensure_ascii=False))
