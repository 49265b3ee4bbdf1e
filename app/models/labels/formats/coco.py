"""COCO: one JSON file of boxes and keypoints."""

import json
import re
from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from app.models.files import write_text
from app.models.labels.formats.gather import OUTLINES, Gather, split_named
from app.models.labels.formats.shapes import hull, is_yes, joints_from, joints_hull, pairs
from app.models.labels.types import Dataset, Label, LabelClass, numbered_joints
from app.models.text import mark, tr

Json = dict[str, Any]
_CROWDS = mark("Crowd regions that became single objects: {count}.")
_STRAYS = mark("Objects that are left out, as they belong to no listed image: {count}.")


def read(gather: Gather) -> None:
    files = [(path, doc) for path, doc in gather.tree.json if "annotations" in doc and "shapes" not in doc]
    for path, document in files:
        with gather.guard(path):
            if not any("caption" in entry for entry in document["annotations"][:1]):
                _read_file(gather, path, document)


def _read_file(gather: Gather, path: Path, document: Json) -> None:
    class_ids = _declare(gather, document)
    by_image = defaultdict(list)
    for entry in document["annotations"]:
        by_image[str(entry.get("image_id")) if isinstance(entry, dict) else None].append(entry)
    named_split = split_named(re.split(r"[_. -]", path.stem)) if len(gather.tree.json) > 1 else None
    for image in gather.each(document["images"]):
        with gather.guard(path):
            entries = by_image.pop(str(image["id"]), ())
            frame, group = (
                image.get("frame", image.get("frame_id")),
                image.get("group", image.get("video_id")),
            )
            tags = image.get("tags")
            match = gather.tree.image_for(path, image["file_name"])
            gather.add(
                path,
                match,
                [_closed(gather, path, match.path, entry) for entry in entries],
                partial(_label, gather, class_ids),
                (image.get("width"), image.get("height")),
                tags=tuple(map(str, tags)) if isinstance(tags, list) else (),
                split=split_named([str(image.get("split"))]) or named_split,
                group=None if group is None else str(group),
                frame=None if frame is None or group is None else int(frame),
            )
    gather.notes[_STRAYS] += sum(map(len, by_image.values()))


def _closed(gather: Gather, file: Path, image: Path, entry: Json) -> Json:
    """Roboflow writes null for the size of a box on an image that was stated to be 0 by 0."""
    bbox = entry.get("bbox")
    if not isinstance(bbox, list) or bbox[2:] != [None, None] or None in bbox[:2]:
        return entry
    gather.doubtful.add(image)
    gather.problems.append(
        tr(
            "{file}: a box of {image} has no size, so it is drawn out to the image's edges. Check it.",
            file=file,
            image=image.name,
        )
    )
    (x, y), (width, height) = bbox[:2], gather.size(image)
    return entry | {"bbox": [x, y, width - x, height - y]}


def _declare(gather: Gather, document: Json) -> dict[str, int]:
    """Our number for each of the file's category ids."""
    categories = sorted(document["categories"], key=lambda entry: _whole(entry["id"]) or 0)
    if len(categories) > 1 and _is_heading(categories[0], document):
        del categories[0]
    class_ids = {}
    for entry in categories:
        name = str(entry["name"]).strip()
        if name not in (kind.name for kind in gather.classes):
            gather.declare([LabelClass(name, coco_id=_whole(entry["id"]))])
        class_ids[str(entry["id"])] = gather.class_id(name, tuple(map(str, entry.get("keypoints") or ())))
    return class_ids


def _is_heading(first: Json, document: Json) -> bool:
    """Roboflow puts its project's name, and LabelMe its background, first as a category with no objects."""
    is_parent = any(entry.get("supercategory") == first["name"] for entry in document["categories"][1:])
    return (
        first["id"] == 0
        and ((is_parent and first.get("supercategory") == "none") or first["name"] == "_background_")
        and not any(entry.get("category_id") == 0 for entry in document["annotations"])
    )


def _whole(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() else None


def _label(gather: Gather, class_ids: dict[str, int], entry: Json) -> Label:
    class_id = class_ids[str(entry["category_id"])]
    joints = joints_from([float(value) for value in flat]) if (flat := entry.get("keypoints")) else ()
    if len(joints) > len(gather.classes[class_id].joints):
        if any(joint.visibility for joint in joints):
            gather.class_id(gather.classes[class_id].name, numbered_joints(len(joints)))
        else:
            joints = ()
    outlines = entry.get("segmentation")
    if bbox := entry.get("bbox"):
        x, y, width, height = map(float, bbox[:4])
        box = (x, y, x + width, y + height)
    elif outlines:
        box = hull(point for outline in outlines for point in pairs(outline))
    else:
        box = joints_hull(joints)
    if entry.get("iscrowd") and not isinstance(outlines, dict):
        gather.notes[_CROWDS] += 1
    elif outlines and (isinstance(outlines, dict) or len(outlines[0]) != 8):  # Four corners repeat the box.
        gather.notes[OUTLINES] += 1
    facts = {**attributes, **entry} if isinstance(attributes := entry.get("attributes"), dict) else entry
    track_id = facts.get("track_id")
    return Label(
        class_id, box, joints, is_yes(facts.get("occluded")), None if track_id is None else int(track_id)
    )


def write(dataset: Dataset, folder: Path) -> None:
    category_ids = _category_ids(dataset.classes)
    images, annotations = [], []
    numbers = count(1)
    for image_id, image in enumerate(dataset.images, 1):
        facts = {"tags": image.tags or None, "split": image.split, "group": image.group, "frame": image.frame}
        images.append(
            {"id": image_id, "file_name": image.path.relative_to(folder).as_posix()}
            | {"width": image.width, "height": image.height}
            | {key: value for key, value in facts.items() if value is not None}
        )
        if image.labels:
            entries = [
                _annotation(label, next(numbers), image_id, category_ids[label.class_id])
                for label in image.labels
            ]
            annotations.append(json.dumps(entries)[1:-1])  # In pieces, so that other threads get their turn.
    categories = list(map(_category, dataset.classes, category_ids))
    # Escaped to ASCII, because pycocotools opens it in the computer's own encoding.
    head = json.dumps({"info": {}, "licenses": [], "categories": categories, "images": images})[:-1]
    write_text(folder / "annotations.json", f'{head}, "annotations": [{", ".join(annotations)}]}}\n')


def _category_ids(classes: tuple[LabelClass, ...]) -> list[int]:
    """Each class keeps the id that it came with, as long as those rise in step with our numbers."""
    ids: list[int] = []
    for kind in classes:
        least = ids[-1] + 1 if ids else 0
        ids.append(max(least, 1) if kind.coco_id is None else max(least, kind.coco_id))
    return ids


def _category(kind: LabelClass, category_id: int) -> Json:
    entry: Json = {"id": category_id, "name": kind.name, "supercategory": ""}
    if kind.joints:
        entry |= {"keypoints": kind.joints, "skeleton": [[i, i + 1] for i in range(1, len(kind.joints))]}
    return entry


def _annotation(label: Label, number: int, image_id: int, category_id: int) -> Json:
    x1, y1, x2, y2 = map(float, label.box)
    width, height = round(x2 - x1, 6), round(y2 - y1, 6)
    entry = {
        "id": number,
        "image_id": image_id,
        "category_id": category_id,
        "bbox": [x1, y1, width, height],
        "area": round(width * height, 2),
        "iscrowd": 0,
        "segmentation": [],
        "attributes": {"occluded": bool(label.occluded)},
    }
    if label.joints:
        triples = [(float(x), float(y), int(seen)) if seen else (0, 0, 0) for x, y, seen in label.joints]
        entry["keypoints"] = [value for triple in triples for value in triple]
        entry["num_keypoints"] = sum(triple[2] > 0 for triple in triples)
    if label.track_id is not None:
        entry["track_id"] = int(label.track_id)
    return entry
