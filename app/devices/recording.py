"""Recordings that replay bit for bit: lossless videos, and a line of JSON for each frame."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from app.devices.stereo import StereoPair
from app.devices.video import Video
from app.models.arrays import Array
from app.models.errors import InputError
from app.models.files import read_bytes, unwritable
from app.models.frames import Frame, Intrinsics
from app.models.text import tr

INDEX_FILE = "recording.jsonl"
COLOUR_FILE = "colour.nut"
DEPTH_FILE = "depth.nut"
"""For a stereo frame it holds the right view, from which a replay works out the same depth."""
_Four = Annotated[list[FiniteFloat], Field(min_length=4, max_length=4)]


class _Entry(BaseModel):
    time_s: FiniteFloat
    depth_index: int | None = Field(default=None, ge=0)
    baseline_m: FiniteFloat | None = Field(default=None, ge=0.01, le=1)
    fx_fy_cx_cy: _Four | None = None
    base_T_camera: Annotated[list[_Four], Field(min_length=4, max_length=4)] | None = None
    joints_rad: list[FiniteFloat] | None = None
    lamplit: bool = False


class _LosslessWriter:
    """Every frame stands alone and is flushed, so a crash costs only the last one or two."""

    def __init__(self, path: Path, first: Array, layout: str, stored_layout: str) -> None:
        import av

        self._container = av.open(str(path.resolve()), "w", container_options={"flush_packets": "1"})
        self._stream = self._container.add_stream("ffvhuff", rate=30, options={"context": "1"})
        assert isinstance(self._stream, av.VideoStream)
        self._stream.cctx.height, self._stream.cctx.width = first.shape[:2]
        self._stream.cctx.pix_fmt = stored_layout
        self._stream.cctx.thread_count = 1
        self._layout = layout
        self.count = 0

    def add(self, pixels: Array) -> None:
        import av

        assert isinstance(self._stream, av.VideoStream)
        picture = av.VideoFrame.from_ndarray(pixels, format=self._layout)
        picture.pts = self.count
        self._container.mux(self._stream.encode(picture))
        self.count += 1

    def close(self) -> None:
        self._container.close()


class Recorder:
    """Writes frames to a new or empty folder. `add` encodes at once, so keep it off the GUI thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise InputError(tr("{file}: this folder is not empty. Choose a new one.", file=folder))
            self._index = (folder / INDEX_FILE).open("w", encoding="utf-8", buffering=1)
        except OSError as error:
            raise unwritable(self.folder, error) from None
        self._colour: _LosslessWriter | None = None
        self._depth: _LosslessWriter | None = None
        self._kind: tuple[int, ...] | None = None

    def add(self, frame: Frame) -> None:
        kind = (*frame.bgr.shape, frame.stereo is None)
        self._kind = self._kind or kind
        if kind != self._kind:
            raise InputError(tr("{file}: the picture changed size. Start a new recording.", file=self.folder))
        entry = _Entry(
            time_s=frame.time_s,
            fx_fy_cx_cy=None if frame.intrinsics is None else list(astuple(frame.intrinsics)),
            base_T_camera=None if frame.base_T_camera is None else frame.base_T_camera.tolist(),
            joints_rad=None if frame.joints_rad is None else frame.joints_rad.tolist(),
            lamplit=frame.lamplit,
        )
        try:
            self._colour = self._colour or _LosslessWriter(
                self.folder / COLOUR_FILE, frame.bgr, "bgr24", "rgb24"
            )
            self._colour.add(frame.bgr)
            if frame.stereo:
                entry.baseline_m = frame.stereo.baseline_m
                entry.depth_index = self._add_depth(frame.stereo.right, "gray")
            elif frame.depth_m is not None:
                # The four bytes of each float travel as four colour channels.
                raw = np.ascontiguousarray(frame.depth_m, "<f4")[..., None].view(np.uint8)
                entry.depth_index = self._add_depth(raw, "bgra")
            self._index.write(entry.model_dump_json(exclude_defaults=True) + "\n")
        except OSError as error:
            raise unwritable(self.folder, error) from None

    def close(self) -> None:
        try:
            for writer in filter(None, (self._colour, self._depth)):
                writer.close()
            self._index.close()
        except OSError as error:
            raise unwritable(self.folder, error) from None

    def _add_depth(self, pixels: Array, layout: str) -> int:
        self._depth = self._depth or _LosslessWriter(self.folder / DEPTH_FILE, pixels, layout, layout)
        self._depth.add(pixels)
        return self._depth.count - 1


class Recording:
    """A Clip. Frames keep the times and poses that they were recorded with."""

    def __init__(self, folder: Path) -> None:
        self.name = str(folder)
        lines = read_bytes(folder / INDEX_FILE).splitlines()
        entries = []
        for line in lines:
            try:
                entries.append(_Entry.model_validate_json(line))
            except ValidationError:
                break
        self._colour = Video(folder / COLOUR_FILE)
        has_depth = any(entry.depth_index is not None for entry in entries)
        self._depth = Video(folder / DEPTH_FILE) if has_depth else None
        self._entries = entries[: len(self._colour)]
        while self._depth and self._entries and (self._entries[-1].depth_index or 0) >= len(self._depth):
            self._entries.pop()
        if not self._entries:
            raise InputError(tr("{file}: the recording is empty or damaged.", file=folder))
        self.times_s: Array = np.array([entry.time_s for entry in self._entries])
        self.problem: str | None = None
        if len(self) < len(lines):
            self.problem = tr(
                "{file}: the recording is cut short; {count} frames are left.", file=folder, count=len(self)
            )

    def __len__(self) -> int:
        return len(self._entries)

    def read(self, index: int) -> Frame:
        entry = self._entries[index]
        bgr, depth_m, stereo = self._colour.pixels(index, "bgr24"), None, None
        if self._depth and entry.depth_index is not None:
            if entry.baseline_m and entry.fx_fy_cx_cy:
                right = self._depth.pixels(entry.depth_index, "gray")
                stereo = StereoPair(bgr, lambda: right, entry.fx_fy_cx_cy[0], entry.baseline_m)
            else:
                depth_m = self._depth.pixels(entry.depth_index, "bgra").view("<f4")[..., 0]
        return Frame(
            bgr,
            entry.time_s,
            index,
            depth_m,
            None if entry.fx_fy_cx_cy is None else Intrinsics(*entry.fx_fy_cx_cy),
            None if entry.base_T_camera is None else np.array(entry.base_T_camera),
            None if entry.joints_rad is None else np.array(entry.joints_rad),
            lamplit=entry.lamplit,
            name=self.name,
            stereo=stereo,
        )

    def close(self) -> None:
        for video in filter(None, (self._colour, self._depth)):
            video.close()
