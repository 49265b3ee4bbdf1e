"""Training in a child process, which keeps torch out of the window and gives way to picking."""

import ctypes
import os
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from app.models.learning.run import Job, Progress, train_model
from app.models.text import tr
from app.rig.child import Child

_SAVING_GRACE_S = 2.5
_WINDOWS_IDLE_PRIORITY = 0x40


def train_in_child(job: Job, tell: Callable[[Progress | None], None]) -> Path:
    """As `train_model`, but `tell` is also given None between pieces of news, so it can cancel at once."""
    child = Child(tr("Training"), f"{__name__}:serve", job)
    try:
        while not isinstance(news := child.receive(0.1), Path):
            tell(news)
        return news
    finally:
        child.close(_SAVING_GRACE_S)


def serve(pipe: Connection, job: Job) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(10)
    pipe.send(train_model(job, pipe.send))
