"""Scores for a tracker, by TrackEval. Only tests and benchmarks need it installed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from app.models.arrays import Array
from app.models.geometry import box_iou
from app.models.perception.mot_files import corners


class TrackScores(NamedTuple):
    hota: float
    mota: float
    motp: float
    """The mean overlap of matched boxes."""
    idf1: float
    switches: int
    false_alarms: int
    misses: int


def score_tracks(sequences: Iterable[tuple[Array, Array]]) -> TrackScores:
    """Over pairs of MOT tables: the truth, then a tracker's."""
    from trackeval.metrics import CLEAR, HOTA, Identity

    quiet = {"PRINT_CONFIG": False}
    prepared = [_prepare(truth, found) for truth, found in sequences]
    hota, clear, identity = (
        metric.combine_sequences(dict(enumerate(map(metric.eval_sequence, prepared))))
        for metric in (HOTA(), CLEAR(dict(quiet)), Identity(dict(quiet)))
    )
    shares = hota["HOTA"].mean(), clear["MOTA"], clear["MOTP"], identity["IDF1"]
    return TrackScores(*map(float, shares), *(int(clear[key]) for key in ("IDSW", "CLR_FP", "CLR_FN")))  # type: ignore[arg-type]


def _prepare(truth: Array, found: Array) -> dict[str, Any]:
    frames = np.union1d(truth[:, 0], found[:, 0])
    data: dict[str, Any] = {"num_timesteps": len(frames)}
    for side, table in ("gt", truth), ("tracker", found):
        names, ids = np.unique(table[:, 1], return_inverse=True)
        data[f"{side}_ids"] = [ids[table[:, 0] == frame] for frame in frames]
        data[f"num_{side}_ids"], data[f"num_{side}_dets"] = len(names), len(table)
    data["similarity_scores"] = [
        box_iou(*(corners(table[table[:, 0] == frame]) for table in (truth, found))) for frame in frames
    ]
    return data
