"""Undo and redo. Labels are frozen values, so a step is just how things were and how they became."""

from collections import deque
from typing import NamedTuple

from app.models.labels.collection import Collection, Entry

MAX_STEPS = 2000


class State(NamedTuple):
    collection: Collection
    entries: tuple[Entry, ...]


class Step(NamedTuple):
    before: State
    after: State

    @property
    def backwards(self) -> "Step":
        return Step(self.after, self.before)


class History:
    def __init__(self) -> None:
        self.done = deque[Step](maxlen=MAX_STEPS)
        self.undone: list[Step] = []
        self._run: object = None

    def add(self, step: Step, run: object = None) -> None:
        """Steps in a row with the same `run`, such as nudges of one joint, are undone as one."""
        if run is not None and run == self._run:
            step = Step(self.done.pop().before, step.after)
        self._run = run
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> Step | None:
        """The step to take to go back."""
        self._run = None
        if not self.done:
            return None
        self.undone.append(self.done.pop())
        return self.undone[-1].backwards

    def redo(self) -> Step | None:
        self._run = None
        if not self.undone:
            return None
        self.done.append(self.undone.pop())
        return self.done[-1]
