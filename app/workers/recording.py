"""Recording a feed."""

import queue
import shutil
import threading
from contextlib import closing, suppress
from pathlib import Path

from app.devices.recording import Recorder
from app.models.errors import StoreError
from app.models.frames import Frame
from app.models.text import tr
from app.workers.feed import Feed, Need
from app.workers.task import Job

KEEP_FREE_BYTES = 2_000_000_000
_WAIT_S = 0.1
_HOLD_BACK_S = 3.0


def record(feed: Feed, folder: Path, job: Job, *, afresh: bool) -> Path:
    """Write the frames that perception takes until `job` is cancelled.

    A slow disk holds perception back, so that a replay sees every frame that it saw.
    """
    frames = queue.Queue[Frame](maxsize=2)
    behind = threading.Event()

    def tap(frame: Frame) -> None:
        try:
            if not behind.is_set():
                frames.put(frame, timeout=_HOLD_BACK_S * (not job.cancelled.is_set()))
        except queue.Full:
            behind.set()

    with closing(Recorder(folder)) as recorder, feed.wanting(job, Need.TRACKS):
        feed.set_tap(tap, afresh=afresh)
        try:
            while not job.cancelled.is_set():
                if shutil.disk_usage(folder).free < KEEP_FREE_BYTES:
                    raise StoreError(
                        tr("The disk is nearly full, so recording to {folder} has stopped.", folder=folder)
                    )
                if behind.is_set():
                    raise StoreError(
                        tr("The disk cannot keep up, so recording to {folder} has stopped.", folder=folder)
                    )
                with suppress(queue.Empty):
                    recorder.add(frames.get(timeout=_WAIT_S))
        finally:
            feed.set_tap(None)
    return folder
