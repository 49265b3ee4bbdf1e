"""Which buds are ready to pick."""

from collections.abc import Sequence

import numpy as np

from app.models.crops import Crop
from app.models.perception.polylines import kmeans, segment_lengths
from app.models.perception.types import Detection

_CLUSTERS = 3
_LEAST_SPREAD = 1.5
"""Unless the long cluster is this many times the short one, the buds may all be of one age."""


def maturities(
    detections: Sequence[Detection], crop: Crop, lengths_m: Sequence[float | None] | None = None
) -> list[bool | None]:
    """By its length in metres where that is known, else by `mature_by_length`. None where neither tells."""
    verdicts = mature_by_length(detections)
    for index, length_m in enumerate(lengths_m or ()):
        if length_m is not None:
            verdicts[index] = length_m >= crop.size_range_m[0]
    return verdicts


def mature_by_length(detections: Sequence[Detection]) -> list[bool | None]:
    """The published rule, for one picture: cluster the lengths in three, and take the middle and the long."""
    lengths_px = {
        index: segment_lengths(np.array(found.joints)).sum()
        for index, found in enumerate(detections)
        if len(found.joints) > 1
    }
    verdicts: list[bool | None] = [None] * len(detections)
    if len(lengths_px) >= _CLUSTERS:
        short, middle, long = kmeans(np.array(list(lengths_px.values())), _CLUSTERS)
        if long >= _LEAST_SPREAD * short:
            for index, length_px in lengths_px.items():
                verdicts[index] = bool(length_px > (short + middle) / 2)
    return verdicts
