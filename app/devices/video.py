"""Video files, with their real time stamps."""

from collections.abc import Iterator
from heapq import heappop, heappush
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import no_such_file
from app.models.frames import Frame
from app.models.text import tr

if TYPE_CHECKING:
    from av import VideoFrame

VIDEO_SUFFIXES = frozenset(
    {".3gp", ".avi", ".flv", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".ts", ".webm", ".wmv"}
)
# A playlist under a video's name could otherwise send FFmpeg to the network.
_OPEN_OPTIONS = {"protocol_whitelist": "file", "fflags": "+genpts"}
_MISSING_TAIL_S = 0.5


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


class Video:
    """A Clip. Frames come upright, and time starts at 0."""

    def __init__(self, path: Path) -> None:
        import av

        self.name = str(path)
        self.problem: str | None = None
        if not path.is_file():
            raise no_such_file(path)
        unreadable = InputError(tr("{file}: this is not a video, or it is damaged or cut short.", file=path))
        try:
            self._container = av.open(str(path.resolve()), options=_OPEN_OPTIONS)
        except av.FFmpegError:
            raise unreadable from None
        if not self._container.streams.video or not self._index():
            self.close()
            raise unreadable
        self._decoded: Iterator[VideoFrame] = iter(())
        self._picture: VideoFrame | None = None

    def __len__(self) -> int:
        return len(self._stamps)

    def read(self, index: int) -> Frame:
        return Frame(self.pixels(index, "bgr24"), float(self.times_s[index]), index, name=self.name)

    def pixels(self, index: int, layout: str) -> Array:
        """One frame in an FFmpeg pixel format."""
        stamp = int(self._stamps[index])
        key = max(int(np.searchsorted(self._keys, stamp, "right")) - 1, 0)
        shown = None if self._picture is None else self._picture.pts
        if shown is None or not self._stamps[max(self._place_of(self._keys[key]) - 1, 0)] <= shown <= stamp:
            self._seek(key, stamp)
        while self._picture is not None and (self._picture.pts or 0) < stamp:
            self._picture = next(self._decoded, None)
        if self._picture is None or self._picture.pts != stamp:
            raise InputError(tr("{file}: frame {number} is damaged.", file=self.name, number=index + 1))
        upright = np.rot90(self._picture.to_ndarray(format=layout), round(self._picture.rotation / 90))
        return np.ascontiguousarray(upright)

    def close(self) -> None:
        self._container.close()

    def _place_of(self, stamp: int) -> int:
        return int(np.searchsorted(self._stamps, stamp))

    def _index(self) -> bool:
        """List the frames that are really there, without decoding any: headers overstate a cut file."""
        import av

        self._stream = stream = self._container.streams.video[0]
        stamps, keys, whole = [], [], True
        try:
            for packet in self._container.demux(stream):
                if packet.is_corrupt:
                    whole = False
                elif packet.pts is not None:
                    if packet.is_keyframe:
                        keys.append(packet.pts)
                    if keys and packet.pts >= keys[0] and not packet.is_discard:
                        stamps.append(packet.pts)
        except av.FFmpegError:
            whole = False
        if not stamps or stream.time_base is None or stream.cctx is None:
            return False
        self._stamps, self._keys = np.unique(stamps), np.unique(keys)
        self.times_s: Array = (self._stamps - self._stamps[0]) * float(stream.time_base)
        promised_s = (
            float(stream.duration * stream.time_base)
            if stream.duration
            else (self._container.duration or 0) / av.time_base
        )
        if self._container.format.name == "avi":  # Its duration is guessed from the file's size.
            promised_s = float(stream.frames * stream.time_base)
        last_gap_s = np.diff(self.times_s[-2:]).sum()
        if not whole or promised_s > self.times_s[-1] + last_gap_s + _MISSING_TAIL_S:
            self.problem = tr(
                "{file}: the video is damaged or cut short; {count} frames are left.",
                file=self.name,
                count=len(self),
            )
        return True

    def _seek(self, key: int, stamp: int) -> None:
        """Go to a frame no later than `stamp`. Some containers land late, so earlier keys are tried too."""
        import av

        self._picture = None
        for target in (self._keys[key], self._keys[max(key - 1, 0)], min(self._keys[0], 0)):
            try:
                self._container.seek(int(target), stream=self._stream)
            except av.FFmpegError:
                continue
            self._decoded = self._decode()
            self._picture = next(self._decoded, None)
            if self._picture is not None and (self._picture.pts or 0) <= stamp:
                return

    def _decode(self) -> "Iterator[VideoFrame]":
        """Every frame that can be decoded from here on, passing over damaged ones."""
        import av

        # AVI stamps frames in the order stored, which for these codecs is not the order shown.
        restamp = self._container.format.name == "avi" and self._stream.cctx.codec.name in ("h264", "hevc")
        waiting: list[int] = []
        try:
            for packet in self._container.demux(self._stream):
                if restamp and packet.pts is not None:
                    heappush(waiting, packet.pts)
                try:
                    pictures = packet.decode()
                except av.InvalidDataError:
                    continue
                for picture in pictures:
                    if waiting:
                        picture.pts = heappop(waiting)
                    yield picture
        except av.FFmpegError:
            return
