"""LabelMe and X-AnyLabeling: a JSON file of shapes for each image. A group number ties points to a box."""

import base64
import hashlib
import json
import math
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from app.models.arrays import Box
from app.models.errors import InputError
from app.models.files import read_text, write_bytes
from app.models.images import is_image_name, natural_key
from app.models.labels.formats.class_lists import listed_classes, read_yaml, write_yaml
from app.models.labels.formats.gather import MALFORMED, OUTLINES, Gather
from app.models.labels.formats.shapes import hull, inside, joint_at, joints_hull, turned
from app.models.labels.formats.tree import Match, Tree
from app.models.labels.types import NO_JOINT, Dataset, Label, LabelClass, Visibility
from app.models.text import tr

Json = dict[str, Any]
_BOXLESS = "object"
"""The class of a group of points that has no box to name it."""


@dataclass
class _Object:
    shape: Any = None
    points: list[Json] = field(default_factory=list)

    @property
    def name(self) -> str:
        if self.shape is not None:
            return str(self.shape["label"]).strip()
        return (
            _BOXLESS if self.points[0].get("group_id") is not None else str(self.points[0]["label"]).strip()
        )


def read(gather: Gather) -> None:
    tree = gather.tree
    files = []
    for path, document in tree.json:
        if "shapes" in document or "imagePath" in document:
            with gather.guard(path):
                files.append((path, document, _objects(document["shapes"])))
    if not files:
        return
    gather.declare(_pose_classes(tree) or listed_classes(tree))
    _name_joints(gather, [each for _, _, objects in files for each in objects if each.points])
    stems = Counter(path.stem for path, _, _ in files)
    for path, document, objects in gather.each(files):
        with gather.guard(path):
            gather.add(
                path,
                _image(tree, path, document, is_unique=stems[path.stem] == 1),
                objects,
                partial(_label, gather),
                (document.get("imageWidth"), document.get("imageHeight")),
                tags=tuple(tag for tag, on in (document.get("flags") or {}).items() if on),
            )


def _pose_classes(tree: Tree) -> list[LabelClass]:
    """From X-AnyLabeling's pose file, which lists each class's joints."""
    for path in tree.files(".yaml", ".yml"):
        with suppress(InputError, *MALFORMED):
            listed = read_yaml(path)["classes"].items()
            return [LabelClass(name, tuple(joint.strip() for joint in joints)) for name, joints in listed]
    return []


def _objects(shapes: list[Json]) -> list[_Object]:
    points = [shape for shape in shapes if isinstance(shape, dict) and shape.get("shape_type") == "point"]
    taken = set(map(id, points))
    objects = [_Object(shape) for shape in shapes if id(shape) not in taken]
    groups = defaultdict(list)
    for each in objects if points else ():
        groups[each.shape.get("group_id")].append(each)
    for point in points:
        group = point.get("group_id")
        owners = [each for each in groups[group] if all(p["label"] != point["label"] for p in each.points)]
        if group is None or len(owners) > 1:  # Without group numbers, a point belongs to the box around it.
            around = (
                each for each in owners if each.shape and inside(_box(each.shape), point["points"][0], 2)
            )
            owners = sorted(around, key=lambda each: _area(each.shape))
        if not owners:
            owners = [_Object()]
            objects += owners
            if group is not None:
                groups[group] += owners
        owners[0].points.append(point)
    return objects


def _name_joints(gather: Gather, objects: list[_Object]) -> None:
    """Joints that no file lists go in the order of their numbers, or else as the fullest object has them."""
    met: dict[str, dict[str, None]] = defaultdict(dict)
    for each in sorted(objects, key=lambda each: -len(each.points)):
        with suppress(*MALFORMED):
            met[each.name] |= dict.fromkeys(str(point["label"]).strip() for point in each.points)
    for name, joints in met.items():
        with suppress(ValueError):
            known = gather.classes[gather.class_id(name)].joints
            fresh = [joint for joint in joints if joint not in known]
            if all(re.search(r"\d", joint) for joint in fresh):
                fresh.sort(key=natural_key)
            gather.class_id(name, (*known, *fresh))


def _image(tree: Tree, path: Path, document: Json, *, is_unique: bool) -> Match:
    name = str(document.get("imagePath") or "")
    try:
        match = tree.image_for(path, name, own_name_first=True)
        # A namesake in another folder may be another file's; a packed image is certain.
        if is_unique or match.path.parent == path.parent or not document.get("imageData"):
            return match
    except InputError:
        if not document.get("imageData"):
            raise
    data = base64.b64decode(json.loads(read_text(path))["imageData"])
    suffix = Path(name).suffix if is_image_name(f"x{Path(name).suffix}") else ".jpg"
    target = tree.scratch() / hashlib.sha256(bytes(path)).hexdigest()[:12] / f"{path.stem}{suffix}"
    write_bytes(target, data)
    return Match(target, ())


def _box(shape: Json) -> Box:
    points = shape["points"]
    if shape.get("shape_type") == "circle":
        radius = math.dist(*points)
        return turned(points[0], (radius, radius), 0)
    return hull(points)


def _area(shape: Json) -> float:
    x1, y1, x2, y2 = _box(shape)
    return (x2 - x1) * (y2 - y1)


def _is_hidden(shape: Json) -> bool:
    return bool(shape.get("difficult") or (shape.get("flags") or {}).get("occluded"))


def _label(gather: Gather, found: _Object) -> Label:
    class_id = gather.class_id(found.name)
    names, shape = gather.classes[class_id].joints, found.shape
    placed = {
        str(each["label"]).strip(): joint_at(each["points"][0], hidden=_is_hidden(each))
        for each in found.points
    }
    joints = tuple(placed.get(name, NO_JOINT) for name in names)
    if shape is None:
        return Label(class_id, joints_hull(joints), joints)
    kind = shape.get("shape_type")
    if kind in ("linestrip", "line") and len(shape["points"]) == len(names) and not placed:
        joints = tuple(map(joint_at, shape["points"]))
    elif kind != "rectangle":
        gather.notes[OUTLINES] += 1
    # X-AnyLabeling's trackers keep an identity in the group number.
    track_id = shape.get("track_id", shape.get("group_id") if kind == "rectangle" and not placed else None)
    return Label(
        class_id, _box(shape), joints, _is_hidden(shape), None if track_id is None else int(track_id)
    )


def write(dataset: Dataset, folder: Path) -> None:
    for kind in dataset.classes:
        if len(set(kind.joints)) < len(kind.joints):
            raise InputError(
                tr("Two joints of {name} share a name, which LabelMe cannot hold.", name=kind.name)
            )
    for image in dataset.images:
        shapes = []
        first_group = max((label.track_id or 0 for label in image.labels), default=0) + 1
        for group, label in enumerate(image.labels, first_group):
            shapes += _shapes(label, dataset.classes[label.class_id], group)
        document = {
            "version": "5.4.1",
            "flags": dict.fromkeys(image.tags, True),
            "shapes": shapes,
            "imagePath": image.path.name,
            "imageData": None,
            "imageHeight": image.height,
            "imageWidth": image.width,
        }
        image.path.with_suffix(".json").write_bytes(json.dumps(document, ensure_ascii=False).encode())
    classes = {kind.name: list(kind.joints) for kind in dataset.classes}
    write_yaml(folder / "classes.yaml", {"has_visible": True, "classes": classes})


def _shapes(label: Label, kind: LabelClass, group: int) -> list[Json]:
    def shape(name: str, shape_type: str, points: list[Any], hidden: bool) -> Json:
        entry = {"label": name, "points": points, "group_id": group, "shape_type": shape_type, "flags": {}}
        return entry | {"flags": {"occluded": True}, "difficult": True} if hidden else entry

    box = shape(kind.name, "rectangle", [label.box[:2], label.box[2:]], label.occluded)
    points = [
        shape(name, "point", [(x, y)], visibility == Visibility.OCCLUDED)
        for name, (x, y, visibility) in zip(kind.joints, label.joints, strict=False)
        if visibility
    ]
    if label.track_id is not None or not points:
        box["track_id" if points else "group_id"] = label.track_id
    return [box, *points]
