"""Following one fruit through a video's frames. Each function takes and returns them all, in order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from app.models.crops import Crop
from app.models.errors import InputError
from app.models.frames import Frame
from app.models.images import read_image
from app.models.labels.collection import Collection, Entry
from app.models.labels.edits import accepted, placed
from app.models.labels.proposals import as_proposal, unmarked
from app.models.labels.types import NO_JOINT, Joint, Label
from app.models.perception.types import Detection, Detects
from app.models.progress import Advance
from app.models.text import tr

_RATE_HZ = 30
_BETWEEN_SCORE = 1.0


def free_identity(frames: Sequence[Entry]) -> int:
    return 1 + max((label.track_id or 0 for frame in frames for label in frame.labels), default=0)


def tracked(
    collection: Collection, frames: Sequence[Entry], detector: Detects, crop: Crop, advance: Advance
) -> list[Entry]:
    """The tracker's identities, on a person's labels that have none and on proposals for the rest."""
    from app.models.perception.following import follow
    from app.models.perception.sway import SwayTracker

    sized, seen = list(frames), list[list[Label]]()
    places: dict[int, int] = {}
    """Each detection's place among its frame's labels, by its `id`."""
    alive = []

    def detected() -> Iterator[tuple[Frame, list[Detection]]]:
        for index, entry in enumerate(frames):
            advance(index / len(frames))
            bgr = read_image(entry.path)
            sized[index] = replace(
                entry, width=entry.width or bgr.shape[1], height=entry.height or bgr.shape[0]
            )
            labels = [label for label in entry.labels if not label.proposed]
            found = [] if entry.finished else detector.detect(bgr)
            labels += unmarked(labels, [label for each in found if (label := as_proposal(collection, each))])
            detections = [
                Detection("", each.score or 1, each.box, tuple(placed(each.joints))) for each in labels
            ]
            places.update({id(each): place for place, each in enumerate(detections)})
            alive.append(detections)
            seen.append(labels)
            yield Frame(bgr, (entry.frame or 0) / _RATE_HZ, index), detections

    tracks = follow(detected(), crop, SwayTracker(crop))
    fresh = count(free_identity([replace(frames[0], labels=tuple(each)) for each in seen]))
    for track in tracks.values():
        members = [(seen[index], places[id(sighting.detection)]) for index, sighting in track.items()]
        given = Counter(
            labels[place].track_id for labels, place in members if labels[place].track_id is not None
        )
        identity = given.most_common(1)[0][0] if given else next(fresh)
        for labels, place in members:
            if labels[place].track_id is None and all(label.track_id != identity for label in labels):
                labels[place] = replace(labels[place], track_id=identity)
    return [
        replace(
            entry, labels=tuple(each for each in labels if not each.proposed or each.track_id is not None)
        )
        for entry, labels in zip(sized, seen, strict=True)
    ]


def carried(frames: Sequence[Entry], image_id: int, label: Label) -> tuple[list[Entry], Entry]:
    """With `label` of that image in the next frame too, as the same fruit. Also returns that frame."""
    result = list(frames)
    index = [frame.id for frame in frames].index(image_id)
    if index + 1 == len(frames):
        raise InputError(tr("This is the video's last frame."))
    here, there = frames[index : index + 2]
    identity = free_identity(frames) if label.track_id is None else label.track_id
    named = replace(accepted(label), track_id=identity)
    result[index] = replace(here, labels=tuple(named if each == label else each for each in here.labels))
    marked = [each for each in there.labels if each.track_id == identity and not each.proposed]
    others = [each for each in there.labels if each.track_id != identity]
    result[index + 1] = replace(
        there, width=here.width, height=here.height, labels=(*others, *(marked or [named]))
    )
    return result, result[index + 1]


def interpolated(frames: Sequence[Entry], identity: int) -> list[Entry]:
    """With a proposal in each unfinished frame between two where a person has marked that fruit."""
    result = list(frames)
    keys = [
        (index, label)
        for index, frame in enumerate(frames)
        for label in frame.labels
        if label.track_id == identity and not label.proposed
    ]
    for (start, first), (end, last) in pairwise(keys):
        key, span = frames[start], (frames[end].frame or 0) - (frames[start].frame or 0)
        for index in range(start + 1, end):
            frame = frames[index]
            if not frame.finished and span:
                between = _blend(first, last, ((frame.frame or 0) - (key.frame or 0)) / span)
                others = [label for label in frame.labels if label.track_id != identity]
                result[index] = replace(frame, width=key.width, height=key.height, labels=(*others, between))
    return result


def _blend(first: Label, last: Label, share: float) -> Label:
    def mix(one: float, other: float) -> float:
        return round(one + (other - one) * share, 2)

    x1, y1, x2, y2 = map(mix, first.box, last.box)
    joints = tuple(
        Joint(mix(a.x, b.x), mix(a.y, b.y), seen) if (seen := min(a.visibility, b.visibility)) else NO_JOINT
        for a, b in zip(first.joints, last.joints, strict=False)
    )
    return replace(first, box=(x1, y1, x2, y2), joints=joints, score=_BETWEEN_SCORE)


def with_identity_accepted(frames: Sequence[Entry], identity: int) -> list[Entry]:
    return [
        replace(
            frame,
            labels=tuple(accepted(each) if each.track_id == identity else each for each in frame.labels),
        )
        for frame in frames
    ]


def swapped(frames: Sequence[Entry], start: int, one: int, other: int) -> list[Entry]:
    """Two identities change places from frame number `start` on, which mends a switch or joins two tracks."""
    swap: dict[int | None, int] = {one: other, other: one}

    def renumbered(frame: Entry) -> Entry:
        labels = (replace(each, track_id=swap.get(each.track_id, each.track_id)) for each in frame.labels)
        return replace(frame, labels=tuple(labels))

    return [renumbered(frame) if (frame.frame or 0) >= start else frame for frame in frames]
