"""What the benchmarks share. Each one is a module with a docstring and a `main()` that calls `report`."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

DATA = Path(os.environ.get("PICKDESK_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))


def report(name: str, value: float | str, unit: str = "", target: str = "") -> None:
    shown = value if isinstance(value, str) else f"{value:.4g}"
    print(f"{name:<68} {shown:>10} {unit:<9} {target and f'target {target}'}".rstrip(), flush=True)


def median_ms(action: Callable[[], object], repeats: int = 9, warm_up: int = 1) -> float:
    times_ms = []
    for _ in range(warm_up + repeats):
        start_s = time.perf_counter()
        action()
        times_ms.append((time.perf_counter() - start_s) * 1000)
    return statistics.median(times_ms[warm_up:])


def command(*arguments: object) -> tuple[float, str]:
    """Run `pickdesk` in a new process, as a user would. Returns the seconds it took and its output."""
    start_s = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "app", *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True
    )
    return time.perf_counter() - start_s, done.stdout
