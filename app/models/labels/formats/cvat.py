"""CVAT's XML, for images or for video. Its skeleton has no box of its own, so ours goes in an attribute."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

from app.models.arrays import Box, Point
from app.models.files import write_text
from app.models.labels.formats.gather import OUTLINES, Gather, split_named
from app.models.labels.formats.shapes import hull, is_yes, joint_at, joints_hull, short, turned
from app.models.labels.types import (
    NO_JOINT,
    Dataset,
    Joint,
    Label,
    LabelClass,
    Visibility,
    numbered_joints,
)

_JOINTED = ("skeleton", "points")


class _Object(NamedTuple):
    shape: Element
    name: str
    track_id: str | None = None
    box: Element | None = None
    """One that is grouped with a skeleton."""


def read(gather: Gather) -> None:
    for path, root in gather.tree.xml:
        if root.tag == "annotations":
            with gather.guard(path):
                _declare(gather, root)
                _read_images(gather, path, root)
                _read_tracks(gather, path, root)


def _declare(gather: Gather, root: Element) -> None:
    entries = root.findall("meta/*/labels/label")
    joints = defaultdict(list)
    for entry in entries:
        joints[entry.findtext("parent")].append((entry.findtext("name") or "").strip())
    for entry in entries:
        name = (entry.findtext("name") or "").strip()
        is_class = name and not entry.findtext("parent") and entry.findtext("type") != "tag"
        if is_class and name not in (kind.name for kind in gather.classes):
            gather.declare([LabelClass(name, tuple(joints[name]))])


def _read_images(gather: Gather, path: Path, root: Element) -> None:
    for image in gather.each(root.findall("image")):
        with gather.guard(path):
            objects = [_Object(shape, shape.get("label", "")) for shape in image if shape.tag != "tag"]
            gather.add(
                path,
                gather.tree.image_for(path, image.attrib["name"]),
                _paired(objects),
                partial(_label, gather),
                (image.get("width"), image.get("height")),
                tags=tuple(tag.attrib["label"] for tag in image.findall("tag")),
                split=split_named([image.get("subset", "")]),
            )


def _read_tracks(gather: Gather, path: Path, root: Element) -> None:
    frames = defaultdict(list)
    for track in root.findall("track"):
        for shape in track:
            if "frame" in shape.attrib and not is_yes(shape.get("outside")):
                frames[int(shape.attrib["frame"])].append(
                    _Object(shape, track.get("label", ""), track.get("id"))
                )
    video = root.findtext("meta/*/name") or path.parent.name
    for frame in gather.each(sorted(frames)):
        with gather.guard(path):
            match = gather.tree.image_for(path, f"frame_{frame:06}.png")
            gather.add(path, match, frames[frame], partial(_label, gather), group=video, frame=frame)


def _paired(objects: list[_Object]) -> list[_Object]:
    """A box and a skeleton that are alone in a group are one object."""
    groups = defaultdict(list)
    for each in objects:
        if each.shape.get("group_id", "0") != "0":
            groups[each.shape.get("group_id")].append(each)
    for members in groups.values():
        box, *others = sorted(members, key=lambda each: each.shape.tag != "box")
        if box.shape.tag == "box" and len(others) == 1 and (jointed := others[0]).shape.tag in _JOINTED:
            name = jointed.name if jointed.shape.tag == "skeleton" else box.name
            objects[objects.index(jointed)] = jointed._replace(name=name, box=box.shape)
            objects.remove(box)
    return objects


def _label(gather: Gather, found: _Object) -> Label:
    shape = found.shape
    facts = {each.get("name"): each.text or "" for each in shape.findall("attribute")}
    class_id = gather.class_id(found.name)
    joints: tuple[Joint, ...] = ()
    if shape.tag == "skeleton":
        placed = {point.attrib["label"].strip(): _joint(point) for point in shape.findall("points")}
        gather.class_id(found.name, tuple(dict.fromkeys((*gather.classes[class_id].joints, *placed))))
        joints = tuple(placed.get(name, NO_JOINT) for name in gather.classes[class_id].joints)
    elif found.box is not None:
        joints = tuple(map(joint_at, _points(shape)))
        gather.class_id(found.name, numbered_joints(len(joints)))
    if found.box is not None:
        box = _box(found.box)
    elif shape.tag == "skeleton":
        box = hull(_pairs(facts["box"])) if facts.get("box") else joints_hull(joints)
    else:
        box = _box(shape)
        gather.notes[OUTLINES] += shape.tag != "box" or "rotation" in shape.attrib
    occluded = is_yes(shape.get("occluded")) or is_yes(facts.get("hidden"))
    track_id = found.track_id or facts.get("track_id")
    return Label(class_id, box, joints, occluded, int(track_id) if track_id else None)


def _joint(point: Element) -> Joint:
    if is_yes(point.get("outside")):
        return NO_JOINT
    return joint_at(point.attrib["points"].split(","), hidden=is_yes(point.get("occluded")))


def _pairs(text: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split(";"))]


def _points(shape: Element) -> list[Point]:
    return _pairs(shape.attrib["points"])


def _box(shape: Element) -> Box:
    def numbers(*names: str) -> list[float]:
        return [float(shape.attrib[name]) for name in names]

    angle_rad = math.radians(float(shape.get("rotation", 0)))
    match shape.tag:
        case "box":
            x1, y1, x2, y2 = numbers("xtl", "ytl", "xbr", "ybr")
            if not angle_rad:
                return x1, y1, x2, y2
            return turned(((x1 + x2) / 2, (y1 + y2) / 2), ((x2 - x1) / 2, (y2 - y1) / 2), angle_rad)
        case "ellipse":
            x, y, across, down = numbers("cx", "cy", "rx", "ry")
            return turned((x, y), (across, down), angle_rad, ellipse=True)
        case "mask":
            x, y, width, height = numbers("left", "top", "width", "height")
            return x, y, x + width, y + height
        case "cuboid":
            return hull(
                numbers(f"x{at}{face}", f"y{at}{face}") for at in ("tl", "bl", "tr", "br") for face in "12"
            )
    return hull(_points(shape))


def write(dataset: Dataset, folder: Path) -> None:
    tags = dict.fromkeys(tag for image in dataset.images for tag in image.tags)
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        "<annotations>\n  <version>1.1</version>\n  <meta>\n    <task>",
        f"      <size>{len(dataset.images)}</size>\n      <mode>annotation</mode>\n      <labels>",
        *(line for kind in dataset.classes for line in _declaration(kind)),
        *(_label_line(tag, "tag") for tag in tags),
        "      </labels>\n    </task>\n  </meta>",
    ]
    names = [[quoteattr(name) for name in (kind.name, *kind.joints)] for kind in dataset.classes]
    for number, image in enumerate(dataset.images):
        size = f'width="{image.width}" height="{image.height}"'
        lines.append(f'  <image id="{number}" name={quoteattr(image.path.name)} {size}>')
        lines += (_shape(label, *names[label.class_id]) for label in image.labels)
        lines += (f'    <tag label={quoteattr(tag)} source="manual"/>' for tag in image.tags)
        lines.append("  </image>")
    write_text(folder / "annotations.xml", "\n".join([*lines, "</annotations>\n"]))


def _label_line(name: str, kind: str, attributes: tuple[str, ...] = (), more: str = "") -> str:
    declared = "".join(
        f"<attribute><name>{each}</name><mutable>True</mutable><input_type>text</input_type>"
        "<default_value></default_value><values></values></attribute>"
        for each in attributes
    )
    return (
        f"        <label><name>{escape(name)}</name><type>{kind}</type>"
        f"<attributes>{declared}</attributes>{more}</label>"
    )


def _declaration(kind: LabelClass) -> Iterator[str]:
    if not kind.joints:
        yield _label_line(kind.name, "rectangle", ("track_id",))
        return
    heights = [90 - 80 * place / max(len(kind.joints) - 1, 1) for place in range(len(kind.joints))]
    edges = (
        f'<line x1="50" y1="{heights[n - 1]:g}" x2="50" y2="{heights[n]:g}" data-type="edge" '
        f'data-node-from="{n}" data-node-to="{n + 1}"></line>'
        for n in range(1, len(heights))
    )
    nodes = (
        f'<circle r="1.5" cx="50" cy="{height:g}" data-type="element node" data-element-id="{n}" '
        f'data-node-id="{n}" data-label-name={quoteattr(name)}></circle>'
        for n, (name, height) in enumerate(zip(kind.joints, heights, strict=True), 1)
    )
    drawing = f"<svg>{escape(''.join([*edges, *nodes]))}</svg>"
    yield _label_line(kind.name, "skeleton", ("box", "hidden", "track_id"), drawing)
    for name in kind.joints:
        yield _label_line(name, "points", more=f"<parent>{escape(kind.name)}</parent>")


def _shape(label: Label, name: str, *joint_names: str) -> str:
    """The names are quoted already."""
    x1, y1, x2, y2 = map(short, label.box)
    facts = "" if label.track_id is None else f'<attribute name="track_id">{label.track_id}</attribute>'
    if not joint_names:
        return (
            f'    <box label={name} source="manual" occluded="{int(label.occluded)}" '
            f'xtl="{x1}" ytl="{y1}" xbr="{x2}" ybr="{y2}" z_order="0">{facts}</box>'
        )
    facts += f'<attribute name="box">{x1},{y1};{x2},{y2}</attribute>'
    facts += '<attribute name="hidden">true</attribute>' * label.occluded
    points = "".join(
        f'      <points label={joint} source="manual" outside="{int(not seen)}" '
        f'occluded="{int(seen == Visibility.OCCLUDED)}" '
        f'points="{short(x) if seen else x1},{short(y) if seen else y1}"/>\n'
        for joint, (x, y, seen) in zip(joint_names, label.joints, strict=False)
    )
    return f'    <skeleton label={name} source="manual" z_order="0">{facts}\n{points}    </skeleton>'
