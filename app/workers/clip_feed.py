"""Frames from files: each one is perceived, in order, at the pace at which they were taken."""

import queue
import time
from contextlib import suppress

from app.devices.clips import Clip
from app.models.errors import InputError
from app.workers.feed import Feed, Recipe
from app.workers.slot import Newest
from app.workers.thread import Loop

_STILL_S = 1.0
_LONGEST_GAP_S = 1.0


class ClipFeed(Feed):
    """Takes over `clip`, and closes it. A video starts playing; photos wait to be stepped through."""

    def __init__(self, recipe: Recipe, clip: Clip) -> None:
        super().__init__(recipe)
        self.clip = clip
        self.position = Newest[int]()
        """Of the frame last read, or tried."""
        self.playing = clip.times_s is not None
        self._asked = 0
        self._seeks = queue.SimpleQueue[int]()
        self._seeks.put(0)
        self._due_s = 0.0
        self._loop = Loop("playback", self._step, self._on_perception_error, on_end=clip.close)
        self._loop.begin()

    def play(self, playing: bool) -> None:
        if playing and self._asked == len(self.clip) - 1:
            self.seek(0)
        self.playing = playing
        self._loop.wake()

    def step(self, by: int) -> None:
        self.playing = False
        self.seek(self._asked + by)

    def seek(self, index: int) -> None:
        self._asked = min(max(index, 0), len(self.clip) - 1)
        self._seeks.put(self._asked)
        self._loop.wake()

    def set_recipe(self, recipe: Recipe) -> None:
        super().set_recipe(recipe)
        self.seek(self._asked)

    def close(self) -> None:
        self._loop.close()

    def _step(self) -> None:
        index = None
        with suppress(queue.Empty):
            while True:
                index = self._seeks.get_nowait()
        if index is None:
            wait_s = self._due_s - time.monotonic() if self.playing else _STILL_S
            if wait_s > 0:
                self._loop.rest(wait_s)
                return
            index = self._asked = min((self.position.value or 0) + 1, len(self.clip) - 1)
        self._show(index)

    def _show(self, index: int) -> None:
        if index == len(self.clip) - 1:
            self.playing = False
        elif (times_s := self.clip.times_s) is None:
            self._due_s = time.monotonic() + _STILL_S
        else:
            gap_s = min(float(times_s[index + 1] - times_s[index]), _LONGEST_GAP_S)
            # A slow machine plays slowly; it neither skips frames nor rushes to catch up.
            now_s = time.monotonic()
            self._due_s = (self._due_s if 0 <= now_s - self._due_s < gap_s else now_s) + gap_s
        try:
            frame = self.clip.read(index)
        except InputError as error:
            self.observations.put(None)
            self.frames.put(None)
            self.source_problem.settle(str(error))
        else:
            self.source_problem.settle(None)
            self.frames.put(frame)
            self._perceive(frame)
        finally:
            self.position.put(index)
