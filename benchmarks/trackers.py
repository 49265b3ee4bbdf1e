"""Our tracker against DeepSORT and ByteTrack, on the same detections of simulated scenes, by TrackEval.

For ByteTrack, set PICKDESK_PEERS to the Python of an environment that has ultralytics and lap.
"""

import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.models.crops import Crop, shipped_crop
from app.models.evaluation.tracking import score_tracks
from app.models.frames import Frame
from app.models.geometry import from_pose, transform
from app.models.labels.types import Label
from app.models.perception.deepsort import DeepSort
from app.models.perception.detector import load_detector
from app.models.perception.following import confirmed, follow
from app.models.perception.mot_files import as_frames, as_table, read_mot
from app.models.perception.pipeline import make_tracker, measure
from app.models.perception.settings import DETECT_CONF
from app.models.picking.cell import simulated_cell
from app.sim.arm import SimArm
from app.sim.camera import DELAY_S, SimCamera
from app.sim.clock import SimClock
from app.sim.world import World
from benchmarks.common import DATA, report

LONG = True
SCENES = ("crowded", "behind the arm", "wrist camera")
RUNS = (("citrus", 7001), ("apple", 7002))
FRAMES = 240
SHAKE_EVERY = 120
FRUIT = 12


def film(scene: str, crop: Crop, seed: int) -> Iterator[tuple[Frame, tuple[Label, ...]]]:
    """A plant that is shaken every four seconds, while the arm sweeps before it or carries the camera."""
    on_wrist = scene == "wrist camera"
    clock, cell = SimClock(), simulated_cell("wrist" if on_wrist else "fixed")
    arm = SimArm(clock, cell.home_rad)
    world = World(crop, seed, clock, cell, arm, fruit=FRUIT)
    camera = SimCamera(world, cell.mount_T_camera, on_wrist=on_wrist)
    home = arm.kinematics.forward(cell.home_rad)
    for side in (-1, 1) * 3:
        if on_wrist:
            arm.move_line(home @ from_pose([0.1 * side, 0.03 * side, 0, 0, 0.1 * side, 0]), 0.4, 1.5)
        elif scene == "behind the arm":
            arm.move_line(transform(home[:3, :3], (0.52, 0.15 * side, 0.96)), 0.3, 1.5)
    for index in range(FRAMES):
        if index % SHAKE_EVERY == 15:
            world.shake()
        frame = camera.read(1.0)
        assert frame is not None
        time_s = frame.time_s - DELAY_S
        yield replace(frame, time_s=time_s, base_T_camera=camera.base_T_camera(time_s)), camera.labels(frame)


def bytetrack(python: str, scenes: list) -> list:
    rows = [[[(*s.detection.box, s.detection.score) for s in seen] for seen in scene] for scene in scenes]
    done = subprocess.run(
        [python, Path(__file__).parent / "peers" / "bytetrack.py"],
        input=json.dumps(rows),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env={**os.environ, "YOLO_OFFLINE": "1"},
    )
    return json.loads(done.stdout.splitlines()[-1])


def show(name: str, sequences: list) -> None:
    scores = score_tracks(sequences)
    others = f"HOTA {scores.hota:.1%}, MOTA {scores.mota:.1%}, IDF1 {scores.idf1:.1%}"
    report(name, scores.switches, f"switches, {others}")


def main() -> None:
    kinds, truths, scenes, ids = [], [], [], defaultdict(list)
    for scene in SCENES:
        for name, seed in RUNS:
            crop = shipped_crop(name)
            detector = load_detector(crop.model, DETECT_CONF)
            trackers = {method: make_tracker(method, crop) for method in ("sway", "deepsort")}
            truth, seen, given = [], [], defaultdict(list)
            for number, (frame, labels) in enumerate(film(scene, crop, seed + 10 * len(kinds)), 1):
                truth += [
                    (number, one.track_id, *one.box[:2], *np.subtract(one.box[2:], one.box[:2]))
                    for one in labels
                ]
                seen.append(measure(frame, detector.detect(frame.bgr), crop)[1])
                for method, tracker in trackers.items():
                    given[method].append(tracker.update(frame, seen[-1]))
            kinds.append(scene)
            truths.append(np.array(truth))
            scenes.append(seen)
            for method in trackers:
                ids[method].append(given[method])
    if python := os.environ.get("PICKDESK_PEERS"):
        ids["ByteTrack"] = bytetrack(python, scenes)
    else:
        report("ByteTrack: PICKDESK_PEERS is not set", "skipped")
    for method, given in ids.items():
        tables = [
            as_table(confirmed(zip(range(FRAMES), *scene, strict=True)))
            for scene in zip(given, scenes, strict=True)
        ]
        pairs = list(zip(truths, tables, strict=True))
        for scene in SCENES:
            show(
                f"Simulated, {scene}: {method}",
                [p for p, kind in zip(pairs, kinds, strict=True) if kind == scene],
            )
        show(f"Simulated, all: {method}", pairs)

    crop, folders = shipped_crop("citrus"), sorted((DATA / "mot15-tud").glob("TUD-*"))
    for method, new in ("sway", lambda: make_tracker("sway", crop)), ("deepsort", lambda: DeepSort(None)):
        found = [as_table(follow(as_frames(read_mot(f / "det.txt"), 25), crop, new())) for f in folders]
        if found:
            pairs = [(read_mot(f / "gt.txt"), table) for f, table in zip(folders, found, strict=True)]
            show(f"Real pedestrians, boxes only: {method}", pairs)
