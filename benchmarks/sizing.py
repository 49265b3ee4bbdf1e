"""Fruit size from depth, against calipers, on real Azure Kinect frames of an apple tree."""

import json

import numpy as np

from app.devices.clips import open_clip
from app.models.crops import shipped_crop
from app.models.geometry import box_iou
from app.models.perception.detector import load_detector
from app.models.perception.spheres import measure_spheres
from app.models.perception.types import Detection
from benchmarks.common import DATA, report

LONG = True
FOLDER = DATA / "rgbd" / "apples-azure-kinect"


def main() -> None:
    labelled = json.loads((FOLDER / "boxes.json").read_text("utf-8"))
    lens = json.loads((FOLDER / "intrinsics.json").read_text("utf-8"))
    calipers_mm, ours_mm, plain_mm, detected_mm = [], [], [], []
    crop, detector = shipped_crop("apple"), load_detector("fruit")
    for stem, objects in labelled.items():
        frame = open_clip([FOLDER / f"{stem}_color.jpg"]).read(0)
        assert frame.depth_m is not None
        detections = [Detection("apple", 1.0, tuple(item["xyxy"])) for item in objects]
        found = measure_spheres(frame, detector.detect(frame.bgr), crop)
        for item, seen in zip(objects, measure_spheres(frame, detections, crop), strict=True):
            overlaps = box_iou(item["xyxy"], [one.detection.box for one in found])[0]
            detected_mm.append(1000 * ((overlaps.max() >= 0.5 and found[overlaps.argmax()].size_m) or np.nan))
            x1, y1, x2, y2 = item["xyxy"]
            calipers_mm.append(item["caliper_mm"])
            ours_mm.append(1000 * (seen.size_m or np.nan))
            plain_mm.append(
                1000 * max(x2 - x1, y2 - y1) * np.nanmedian(frame.depth_m[y1:y2, x1:x2]) / lens["fx"]
            )
    truth_mm = np.array(calipers_mm)
    for name, sizes_mm in (
        ("Sphere fit, labelled boxes", np.array(ours_mm)),
        ("Sphere fit, detected boxes (15 px to the net)", np.array(detected_mm)),
        ("Box side x median depth", np.array(plain_mm)),
    ):
        report(f"{name}: given a size", np.isfinite(sizes_mm).mean() * 100, f"% of {len(truth_mm)}")
        # The set's authors distrust the camera's focal length too, so one scale is also fitted.
        scale = np.nanmedian(sizes_mm / truth_mm)
        report(f"{name}: mean size error", np.nanmean(np.abs(sizes_mm - truth_mm)), "mm")
        report(f"{name}: median size over caliper", scale)
        report(
            f"{name}: mean error, that scale removed", np.nanmean(np.abs(sizes_mm / scale - truth_mm)), "mm"
        )
