"""`pickdesk detect`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import cv2

from app.cli.output import JsonFlag, emit, progress, warn
from app.devices.video import Video, is_video
from app.models.errors import InputError
from app.models.frames import Frame
from app.models.images import find_images
from app.models.parallel import map_ahead
from app.models.perception.detector import load_detector
from app.models.perception.maturity import mature_by_length
from app.models.perception.runtime import usable_cores
from app.models.perception.types import Detection
from app.models.text import tr


def detect(
    paths: list[Path], /, *, model: str = "fruit", conf: float | None = None, as_json: JsonFlag = False
) -> None:
    """Find fruit or buds in images, folders and videos.

    Parameters
    ----------
    paths
        Images, folders of images, and videos.
    model
        A shipped model's name, an ONNX file or a training run's folder.
    conf
        The least score to report, from 0 to 1. By default, the model's own.
    """
    files = [file for path in paths for file in (find_images(path) or [path] if path.is_dir() else [path])]
    detector = load_detector(model, conf, parallel=True)
    cv2.setNumThreads(1)  # The cores are already shared out, by picture.

    def work(job: tuple[float, Path | Frame | InputError]) -> list[Detection]:
        source = job[1]
        if isinstance(source, InputError):
            raise source
        return detector.detect_file(source) if isinstance(source, Path) else detector.detect(source.bgr)

    done, refusal = 0, None
    with progress(tr("Detecting")) as show:
        for (share, source), result in map_ahead(work, _jobs(files), usable_cores() + 1):
            if isinstance(result, InputError):
                # The last one is held back: if nothing could be read, it is the command's error.
                if refusal:
                    warn(str(refusal))
                refusal = result
            elif not isinstance(source, InputError):
                done += 1
                _print(source, result, as_json=as_json)
            show(share)
    if refusal and not done:
        raise refusal
    if refusal:
        warn(str(refusal))


def _jobs(files: list[Path]) -> Iterator[tuple[float, Path | Frame | InputError]]:
    """Each picture or problem, with the share of the work that is done by then."""
    for index, path in enumerate(files):
        try:
            if path.is_dir():
                raise InputError(tr("{folder}: there are no images in it.", folder=path))
            if not is_video(path):
                yield (index + 1) / len(files), path
                continue
            with closing(Video(path)) as video:
                for number in range(len(video)):
                    yield (index + (number + 1) / len(video)) / len(files), _frame(video, number)
                if video.problem:
                    raise InputError(video.problem)
        except InputError as error:
            yield (index + 1) / len(files), error


def _frame(video: Video, number: int) -> Frame | InputError:
    try:
        return video.read(number)
    except InputError as error:
        return error


def _print(source: Path | Frame, detections: list[Detection], *, as_json: bool) -> None:
    objects = [
        {
            "label": found.label,
            "score": round(found.score, 4),
            "box": [round(value, 1) for value in found.box],
            "joints": [[round(x, 1), round(y, 1)] for x, y in found.joints],
            "occluded": found.occluded,
        }
        | ({"mature": mature} if found.joints else {})
        for found, mature in zip(detections, mature_by_length(detections), strict=True)
    ]
    counts = Counter(found.label for found in detections)
    summary = ", ".join(f"{count} {label}" for label, count in counts.most_common()) or tr("nothing found")
    if isinstance(source, Path):
        emit({"image": str(source), "objects": objects}, f"{source}: {summary}", as_json=as_json)
    else:
        record = {"image": source.name, "frame": source.index, "time_s": source.time_s, "objects": objects}
        emit(record, f"{source.name} {source.time_s:.3f} s: {summary}", as_json=as_json)
