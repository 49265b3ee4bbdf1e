"""`pickdesk track`."""

from contextlib import closing
from pathlib import Path

from app.cli.output import JsonFlag, emit, progress, warn
from app.devices.video import is_video
from app.models.crops import shipped_crop
from app.models.errors import InputError
from app.models.perception.deepsort import DeepSort
from app.models.perception.following import detected, follow
from app.models.perception.mot_files import as_frames, as_table, read_mot, write_mot
from app.models.perception.pipeline import make_tracker
from app.models.perception.settings import DETECT_CONF, TrackerName
from app.models.text import tr


def track(
    source: Path,
    /,
    *,
    out: Path,
    tracker: TrackerName = "sway",
    crop: str = "citrus",
    model: str | None = None,
    reid: Path | None = None,
    fps: float = 30.0,
    as_json: JsonFlag = False,
) -> None:
    """Follow fruit through a video or a MOT detections file.

    Parameters
    ----------
    source
        A video, a recording's folder, or a MOT detections file.
    out
        The MOT file to write.
    tracker
        Ours, or the published one.
    crop
        Its size gives the scale where there is no depth.
    model
        The detector for a video. By default, the crop's.
    reid
        DeepSORT's appearance net, from `train --recipe reid`. By default, the shipped one.
    fps
        The frame rate of a detections file. A video has its own time stamps.
    """
    grown = shipped_crop(crop)
    if out.is_dir() or (out.exists() and source.exists() and out.samefile(source)):
        raise InputError(tr("{file}: choose another file for --out.", file=out))
    if not 0.1 <= fps <= 10_000:
        raise InputError(tr("--fps must be from 0.1 to 10,000."))
    if is_video(source) or source.is_dir():
        from app.devices.clips import open_film, readable_frames
        from app.models.perception.detector import load_detector

        with closing(open_film(source)) as clip, progress(tr("Tracking")) as show:
            detector = load_detector(model or grown.model, DETECT_CONF, parallel=True)
            frames = detected(readable_frames(clip, warn, show), detector)
            count, tracks = len(clip), follow(frames, grown, make_tracker(tracker, grown, reid))
    else:
        boxes = read_mot(source)
        count = int(boxes[-1, 0]) + int(boxes[0, 0] == 0)
        blind = DeepSort(None) if tracker == "deepsort" else make_tracker(tracker, grown)
        tracks = follow(as_frames(boxes, fps), grown, blind)
    write_mot(out, as_table(tracks))
    totals = {"frames": count, "tracks": len(tracks)}
    emit(
        totals,
        tr("{tracks} tracks in {frames} frames, written to {file}.", **totals, file=out),
        as_json=as_json,
    )
