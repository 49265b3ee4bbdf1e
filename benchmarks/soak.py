"""Auto in the window for 30 minutes (or SOAK_MINUTES): memory, threads and frame age must stay flat."""

import os

from benchmarks.common import report
from benchmarks.watching import watch

LONG = True


def main() -> None:
    found = watch(60, int(os.environ.get("SOAK_MINUTES", 30)))
    minutes = found["periods"]
    for key, name, unit, target in (
        ("memory_mb", "memory", "MB", "flat, under 600"),
        ("threads", "threads", "", "flat"),
        ("age_ms", "frame age", "ms", "flat"),
        ("frames_per_s", "frames shown", "/s", "30"),
    ):
        for minute in sorted({1, (len(minutes) + 2) // 3, len(minutes)}):
            report(f"{name}, in minute {minute}", minutes[minute - 1][key], unit, target)
    report("longest GUI stall", max(minute["stall_ms"] for minute in minutes), "ms", "50")
    report("attempts", sum(minute["attempts"] for minute in minutes))
    report("picked", sum(minute["picked"] for minute in minutes))
    report("stops that no one asked for", len(found.get("latches", [])), "", "0")
