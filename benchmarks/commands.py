"""Whole commands that no other benchmark times, each on a small input and on one ten times the size."""

import tempfile
from pathlib import Path

from benchmarks.common import command, report


def main() -> None:
    def timed(name: str, *arguments: object) -> None:
        report(f"pickdesk {name}", command(*arguments)[0], "s")

    timed("--help", "--help")
    timed("doctor", "doctor")
    for method in ("linear", "bisect"):
        timed(f"light, {method}", "light", "--method", method)
    timed("pick, 1 fruit", "pick", "--count", 1)
    for count in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            own, restored = (("--workspace", Path(scratch, name)) for name in ("workspace", "restored"))
            photos, backup = own[1] / "photos", Path(scratch, "backup.zip")
            timed(f"render, {count} images", "render", "--count", count, "--out", photos)
            timed(f"convert, {count} images", "convert", photos, Path(scratch, "yolo"), "--to", "yolo")
            timed(f"eval, {count} images", "eval", photos)
            timed(f"backup, {count} images", *own, "backup", backup)
            timed(f"restore, {count} images", *restored, "restore", backup)
