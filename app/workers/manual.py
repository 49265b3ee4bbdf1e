"""Working the rig by hand. Each of these may wait on the controller, so none runs on the GUI thread."""

import time
from collections.abc import Callable
from pathlib import Path

from app.models.picking.guard import MotionGuard
from app.models.picking.jog import Jog
from app.rig.zed import ZedCamera
from app.workers.feed import Feed, Need
from app.workers.task import Job

_RENEW_S = 0.05


def jog_while(guard: MotionGuard, jog: Jog, held: Callable[[], bool], job: Job) -> None:
    """A Stop ends it for good, even if the button is never let go."""
    stops = guard.stops
    try:
        while held() and guard.stops == stops and not job.cancelled.is_set():
            guard.jog(jog)
            time.sleep(_RENEW_S)
    finally:
        guard.end_jog()


def try_gripper(guard: MotionGuard, job: Job) -> bool | None:
    """Close the jaws and open them again. Returns what the fruit-present input said while they were shut."""
    stops = guard.stops
    guard.test_grip()
    time.sleep(guard.cell.tool.close_s + 0.5)
    holds = guard.holds_fruit()
    if guard.stops == stops:
        guard.release()
    return holds


def record_svo(live: Feed, camera: ZedCamera, file: Path, job: Job) -> Path:
    """Until `job` is cancelled."""
    camera.record_svo(file)
    with live.wanting(job, Need.FRAMES):
        job.cancelled.wait()
    camera.record_svo(None)
    return file
