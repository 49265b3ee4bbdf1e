"""Frames from files, in any order: a video, a recording, or photos."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

from app.devices.recording import COLOUR_FILE, DEPTH_FILE, INDEX_FILE, Recording
from app.devices.stills import Stills
from app.devices.video import Video, is_video
from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import no_such_file
from app.models.frames import Frame
from app.models.progress import Advance, unwatched
from app.models.text import tr


class Clip(Protocol):
    """For one thread at a time."""

    @property
    def name(self) -> str: ...

    @property
    def times_s(self) -> Array | None:
        """Each frame's time, or None if the frames are unrelated stills."""

    @property
    def problem(self) -> str | None:
        """What is wrong with a file that is still partly readable."""

    def __len__(self) -> int: ...

    def read(self, index: int) -> Frame:
        """Quickest in sequence. An InputError concerns this frame alone."""

    def close(self) -> None: ...


def open_clip(paths: Sequence[Path]) -> Clip:
    """Open one video, one recording (its folder or any of its files), or any images and folders."""
    for path in paths:
        if not path.exists():
            raise no_such_file(path)
    folders = {path.parent if path.name in (INDEX_FILE, COLOUR_FILE, DEPTH_FILE) else path for path in paths}
    recordings = [folder for folder in folders if (folder / INDEX_FILE).is_file()]
    videos = [path for path in paths if is_video(path) and not path.is_dir()]
    if not recordings and not videos:
        return Stills(paths)
    if len(folders) > 1:
        raise InputError(tr("Open one video or recording at a time."))
    return Recording(recordings[0]) if recordings else Video(videos[0])


def open_film(path: Path) -> Clip:
    """A video or a recording: frames that follow one another."""
    clip = open_clip([path])
    if clip.times_s is None:
        raise InputError(tr("{file}: photos have no times. Give a video or a recording.", file=path))
    return clip


def readable_frames(clip: Clip, warn: Callable[[str], None], advance: Advance = unwatched) -> Iterator[Frame]:
    """Every frame in order, with a warning for a cut file and one for each run of damaged frames."""
    if clip.problem:
        warn(clip.problem)
    in_damage = False
    for index in range(len(clip)):
        advance(index / len(clip))
        try:
            frame = clip.read(index)
        except InputError as error:
            if not in_damage:
                warn(str(error))
            in_damage = clip.times_s is not None
        else:
            in_damage = False
            yield frame
