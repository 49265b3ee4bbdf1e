"""Cut-outs of tracked fruit, from which an appearance net learns who is who."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from app.models.arrays import Array, Box, Image
from app.models.errors import InputError
from app.models.images import read_image
from app.models.labels.types import Dataset
from app.models.learning.data.split import Warn, accepted
from app.models.perception.appearance import cut_out
from app.models.text import tr

LEAST_TRACKS = 4
_LOOKS_A_TRACK = (4, 24)
_MOST_LOOKS = 40_000
_SCORED_TRACKS = 150
_FRUIT_A_BATCH, _LOOKS_A_FRUIT = 12, 3
_KEPT_PX, _MARGIN_PX = 80, 8
_TIGHT = np.array([_MARGIN_PX, _MARGIN_PX, _KEPT_PX - _MARGIN_PX, _KEPT_PX - _MARGIN_PX])


class Looks:
    """For each video, for each fruit in it, its cut-outs in order of time."""

    def __init__(self, videos: list[list[list[Image]]]) -> None:
        self._videos = videos
        self.count = sum(len(track) for video in videos for track in video)

    def draw(self, rng: np.random.Generator) -> tuple[Array, Array]:
        """Cut-outs, and whose each is. They come from few videos: it is neighbours that get mixed up."""
        tracks: list[list[Image]] = []
        for video in (self._videos[k] for k in rng.permutation(len(self._videos))):
            most = max(_FRUIT_A_BATCH // 2, _FRUIT_A_BATCH // len(self._videos))
            tracks += (
                video[k] for k in rng.permutation(len(video))[: min(most, _FRUIT_A_BATCH - len(tracks))]
            )
            if len(tracks) == _FRUIT_A_BATCH:
                break
        cuts = [
            cut_out(track[k], _TIGHT + rng.normal(0, 2, 4)) * rng.uniform(0.9, 1.1)
            for track in tracks
            for k in rng.choice(len(track), _LOOKS_A_FRUIT, replace=False)
        ]
        return np.clip(cuts, 0, 255).astype(np.uint8), np.arange(len(tracks)).repeat(_LOOKS_A_FRUIT)

    def score(self, describe: Callable[[list[Image]], Array]) -> tuple[float, float]:
        """From each track's first half, how often its last quarter is known among its video's fruit, and
        the cosine distance that admits 99% of those later looks.
        """
        rng = np.random.default_rng(0)
        right, own = [], []
        for video in self._videos:
            early, late = [], []
            for track in video:
                vectors = describe([cut_out(cut, _TIGHT + rng.normal(0, 1.5, 4)) for cut in track])
                early.append(vectors[: len(track) // 2])
                late.append(vectors[-(len(track) // 4) :])
            for fruit, vectors in enumerate(late):
                distances = np.array([1 - (gallery @ vectors.T).max(0) for gallery in early])
                right += (distances.argmin(0) == fruit).tolist()
                own += distances[fruit].tolist()
        return float(np.mean(right)), float(np.clip(np.percentile(own, 99), 0.2, 1))


def gather_looks(dataset: Dataset, extra: Sequence[Dataset], warn: Warn) -> tuple[Looks, Looks]:
    """To learn from, and to score on: whole videos where there are several, and else whole tracks."""
    videos = _videos(dataset, warn)
    if sum(map(len, videos)) < LEAST_TRACKS:
        raise InputError(
            tr(
                "The recipe reid needs at least {tracks} fruit that keep a track id for {frames} frames. "
                "Label a video, or render one with --clip-frames.",
                tracks=LEAST_TRACKS,
                frames=_LOOKS_A_TRACK[0],
            )
        )
    held = max(1, len(videos) // 5)
    while held > 1 and sum(map(len, videos[:held])) > _SCORED_TRACKS:
        held -= 1
    if sum(map(len, videos[held:])) < 2 or sum(map(len, videos[:held])) < 2:
        tracks = [track for video in videos for track in video]
        cut = int(np.clip(len(tracks) // 5, 2, _SCORED_TRACKS))
        videos, held = [tracks[:cut], tracks[cut:]], 1
    return Looks(videos[held:] + [video for more in extra for video in _videos(more, warn)]), Looks(
        videos[:held]
    )


def _videos(dataset: Dataset, warn: Warn) -> list[list[list[Image]]]:
    for problem in dataset.problems:
        warn(problem)
    boxes: dict[tuple[str | None, int], list[tuple[Path, Box]]] = defaultdict(list)
    for image in sorted(accepted(dataset), key=lambda image: image.frame or 0):
        for label in image.labels:
            if label.track_id is not None:
                boxes[image.group, label.track_id].append((image.path, label.box))
    most = int(np.clip(_MOST_LOOKS // max(len(boxes), 1), *_LOOKS_A_TRACK))
    wanted = defaultdict(list)
    for key, seen in boxes.items():
        for place in np.unique(np.linspace(0, len(seen) - 1, most).astype(int)):
            wanted[seen[place][0]].append((key, place, seen[place][1]))
    cuts: dict[tuple[str | None, int], dict[int, Image]] = {key: {} for key in boxes}
    for path, labels in wanted.items():
        try:
            bgr = read_image(path)
        except InputError as error:
            warn(tr("{problem} It is left out; replace or remove it.", problem=error))
            continue
        for key, place, box in labels:
            margins = np.subtract(box[2:], box[:2]) * _MARGIN_PX / (_KEPT_PX - 2 * _MARGIN_PX)
            cuts[key][place] = cut_out(bgr, np.add(box, [*-margins, *margins]), _KEPT_PX)
    videos = defaultdict(list)
    for (group, _), track in cuts.items():
        if len(track) >= _LOOKS_A_TRACK[0]:
            videos[group].append([track[place] for place in sorted(track)])
    return list(videos.values())
