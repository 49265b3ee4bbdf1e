"""Ultralytics' ByteTrack with its own defaults. Runs in the peers' environment.

Reads JSON on standard input: for each scene, for each frame, rows of x1, y1, x2, y2 and score. Prints, in
the same shape, each row's track id or null.
"""

import json
import sys

import numpy as np
from ultralytics.engine.results import Boxes
from ultralytics.trackers import BYTETracker
from ultralytics.utils import YAML, IterableSimpleNamespace
from ultralytics.utils.checks import check_yaml


def track(scene):
    tracker = BYTETracker(IterableSimpleNamespace(**YAML.load(check_yaml("bytetrack.yaml"))))
    for rows in scene:
        boxes = Boxes(np.pad(np.reshape(rows, (-1, 5)), ((0, 0), (0, 1))), (720, 1280))
        ids = {int(row[-1]): int(row[4]) for row in tracker.update(boxes)}
        yield [ids.get(k) for k in range(len(rows))]


print(json.dumps([list(track(scene)) for scene in json.load(sys.stdin)]))
