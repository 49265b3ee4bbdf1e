"""Reads a data set in whichever format is there, and writes one in the format asked for."""

from pathlib import Path

from app.models.labels.formats import coco, yolo
from app.models.labels.types import Dataset


def read_dataset(source: Path) -> Dataset:
    return coco.read(source) if (source / "annotations.json").exists() else yolo.read(source)


def write_dataset(dataset: Dataset, folder: Path, format_name: str = "coco") -> None:
    """Images already in `folder/images` stay where they are; the others are copied there."""
    {"coco": coco.write}[format_name](dataset, folder)
