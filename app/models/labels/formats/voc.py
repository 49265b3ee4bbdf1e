"""Pascal VOC, as labelImg writes it: an XML file of boxes for each image."""

from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from app.models.files import write_text
from app.models.labels.formats.class_lists import listed_classes, write_list
from app.models.labels.formats.gather import OUTLINES, Gather
from app.models.labels.formats.shapes import hull, is_yes, pairs, short, turned
from app.models.labels.types import Dataset, Label, LabelledImage

_CORNERS = ("xmin", "ymin", "xmax", "ymax")


def read(gather: Gather) -> None:
    tree = gather.tree
    files = [(path, root) for path, root in tree.xml if root.tag == "annotation"]
    if files:
        gather.declare(listed_classes(tree))
    for path, root in gather.each(files):
        with gather.guard(path):
            gather.add(
                path,
                tree.image_for(path, root.findtext("filename") or "", own_name_first=True),
                root.findall("object"),
                partial(_label, gather),
                (root.findtext("size/width"), root.findtext("size/height")),
            )


def _label(gather: Gather, entry: Element) -> Label:
    if (corners := entry.find("bndbox")) is not None:
        x1, y1, x2, y2 = _numbers(corners, *_CORNERS)
        box = (x1, y1, x2, y2)
    else:
        if (slanted := entry.find("robndbox")) is not None:
            x, y, width, height, angle_rad = _numbers(slanted, "cx", "cy", "w", "h", "angle")
            box = turned((x, y), (width / 2, height / 2), angle_rad)
        else:
            numbers = [float(each.text or "") for each in entry.iterfind("polygon//*") if each.tag[0] in "xy"]
            box = hull(pairs(numbers))
        gather.notes[OUTLINES] += 1
    return Label(gather.class_id(entry.findtext("name") or ""), box, (), is_yes(entry.findtext("occluded")))


def _numbers(parent: Element, *names: str) -> list[float]:
    return [float((parent.findtext(name) or "").replace(",", ".")) for name in names]


def write(dataset: Dataset, folder: Path) -> None:
    names = [escape(kind.name) for kind in dataset.classes]
    (folder / "Annotations").mkdir()
    for image in dataset.images:
        objects = "".join(_object(label, names[label.class_id], image) for label in image.labels)
        text = (
            '<?xml version="1.0" encoding="utf-8"?>\n<annotation>\n'
            f"\t<folder>JPEGImages</folder>\n\t<filename>{escape(image.path.name)}</filename>\n"
            f"\t<size><width>{image.width}</width><height>{image.height}</height><depth>3</depth></size>\n"
            f"\t<segmented>0</segmented>\n{objects}</annotation>\n"
        )
        (folder / "Annotations" / f"{image.path.stem}.xml").write_bytes(text.encode())
    write_list(folder / "classes.txt", dataset.classes)
    for split in {image.split for image in dataset.images} - {None} or {"trainval"}:
        stems = [image.path.stem for image in dataset.images if split in (image.split, "trainval")]
        write_text(folder / "ImageSets" / "Main" / f"{split}.txt", "".join(f"{stem}\n" for stem in stems))


def _object(label: Label, name: str, image: LabelledImage) -> str:
    x1, y1, x2, y2 = label.box
    truncated = x1 <= 0 or y1 <= 0 or x2 >= image.width or y2 >= image.height
    return (
        f"\t<object>\n\t\t<name>{name}</name>\n\t\t<pose>Unspecified</pose>\n"
        f"\t\t<truncated>{int(truncated)}</truncated>\n\t\t<occluded>{int(label.occluded)}</occluded>\n"
        f"\t\t<difficult>0</difficult>\n\t\t<bndbox><xmin>{short(x1)}</xmin><ymin>{short(y1)}</ymin>"
        f"<xmax>{short(x2)}</xmax><ymax>{short(y2)}</ymax></bndbox>\n\t</object>\n"
    )
