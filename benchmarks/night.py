"""Detection and picking on the simulated rig at night, under the colour that `linear` finds."""

import json
from contextlib import closing

import numpy as np

from app.models.crops import shipped_crop
from app.models.lighting.proposals import finder
from app.models.perception.detector import load_detector
from app.models.perception.settings import DETECT_CONF
from app.rig.tuning import night_rig, recall, tune
from benchmarks.common import command, report

LONG = True
CROPS = ("citrus", "apple", "daylily")


def recalls(crop, seed, find):
    """(found, present), for all fruit in view and for those in reach, under white and under the winner."""
    with closing(night_rig(crop, seed)) as rig, rig.lamp.studio(rig.read) as studio:
        rgb = tune(studio, "linear", find).tuning.winner.rgb
        in_reach, counts = {fruit.id for fruit in rig.world.truth() if fruit.pickable}, []
        for frame in (studio.meter(), studio.photograph(rgb)):
            found, labels = find(frame.bgr), rig.camera.labels(frame)
            near = [label for label in labels if label.track_id in in_reach]
            counts += recall(found, labels, crop), recall(found, near, crop)
        return counts


def detection(crops=CROPS, seeds=range(101, 107)):
    names = [f"{light} light, {where}" for light in ("white", "tuned") for where in ("in view", "in reach")]
    for crop in map(shipped_crop, crops):
        find = finder(load_detector(crop.model, DETECT_CONF), crop)
        totals = np.sum([recalls(crop, seed, find) for seed in seeds], axis=0)
        for name, (found, present) in zip(names, totals, strict=True):
            report(f"{crop.name}: recall under {name}, of {present} (simulated)", 100 * found / present, "%")


def main():
    detection()
    for crop in CROPS:
        trial = json.loads(command("pick", "--night", "--crop", crop, "--count", 6, "--json")[1])
        report(f"{crop}: picked at night (simulated)", f"{trial['picked']} of {trial['attempts']}")
