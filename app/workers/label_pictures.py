"""Decodes photos off the GUI thread, before they are asked for."""

from pathlib import Path
from typing import NamedTuple

import cv2
from PySide6.QtCore import QObject, Signal

from app.models.arrays import Image
from app.models.errors import InputError
from app.models.images import read_reduced
from app.workers.thread import Loop

_IDLE_S = 60


class Wish(NamedTuple):
    path: Path
    side_px: int | None
    """The least that its longer side may be; None for every pixel."""


class Shot(NamedTuple):
    bgr: Image
    size: tuple[int, int]
    """Of the original."""

    @property
    def is_reduced(self) -> bool:
        return int(self.bgr.shape[1]) < self.size[0]


class Pictures(QObject):
    """Holds what was last wished for, and a few more. With `shrink`, none is larger than was wished."""

    arrived = Signal()

    def __init__(self, name: str, spare: int, *, shrink: bool = False) -> None:
        super().__init__()
        self._spare, self._shrink = spare, shrink
        self._wishes: list[Wish] = []
        self._held: dict[Wish, Shot | str] = {}
        self._loop = Loop(name, self._load_one, self._on_error)
        self._loop.begin()

    def get(self, wish: Wish) -> Shot | str | None:
        """The picture, or why there is none, or None while it is on its way."""
        return self._held.get(wish)

    def want(self, wishes: list[Wish]) -> None:
        """The most urgent first."""
        self._wishes = wishes
        self._loop.wake()

    def forget_failures(self) -> None:
        self._held = {wish: shot for wish, shot in self._held.copy().items() if isinstance(shot, Shot)}

    def close(self) -> None:
        self._loop.close()
        self._loop.join()

    def _load_one(self) -> None:
        wish = next((each for each in self._wishes if each not in self._held), None)
        if wish is None:
            self._loop.rest(_IDLE_S)
            return
        try:
            self._hold(wish, self._read(wish))
        except (InputError, cv2.error) as error:
            self._hold(wish, str(error))

    def _read(self, wish: Wish) -> Shot:
        bgr, size = read_reduced(*wish)
        if self._shrink and wish.side_px:
            small = [max(round(side * wish.side_px / max(size)), 1) for side in size]
            bgr = cv2.resize(bgr, small, interpolation=cv2.INTER_AREA)
        return Shot(bgr, size)

    def _hold(self, wish: Wish, shot: Shot | str) -> None:
        wanted = set(self._wishes)
        held = self._held.copy()
        for old in [each for each in held if each not in wanted][: -self._spare]:
            del held[old]
        self._held = held | {wish: shot}
        self.arrived.emit()

    def _on_error(self, message: str) -> None:
        if self._wishes:
            self._hold(self._wishes[0], message)
