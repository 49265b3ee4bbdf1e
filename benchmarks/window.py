"""The window's start-up, frame rate and stalls, while Auto picks on the simulated rig."""

from benchmarks.common import report
from benchmarks.watching import watch


def main() -> None:
    first, found = watch(0, 0), watch(15, 1)
    (period,) = found["periods"]
    report("window visible, in a new workspace", first["visible_s"], "s", "2")
    report("first detections shown, in a new workspace", first["detections_s"], "s", "4")
    report("window visible", found["visible_s"], "s", "2")
    report("first detections shown", found["detections_s"], "s", "4")
    report("frames shown with their tracks, during Auto", period["frames_per_s"], "/s", "30")
    report("longest GUI stall, during Auto", period["stall_ms"], "ms", "50")
    report("frame age when shown, with the camera's 80 ms", period["age_ms"], "ms")
    report("memory", period["memory_mb"], "MB", "600")
    report("torch imported", "yes" if found["torch"] else "no", "", "no")
