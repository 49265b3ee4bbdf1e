"""Simulated time."""

import threading


class SimClock:
    """Stands still until someone sleeps, so a trial is repeatable and as fast as the processor allows."""

    def __init__(self) -> None:
        self._now_s = 0.0
        self._lock = threading.Lock()

    def now_s(self) -> float:
        return self._now_s

    def sleep(self, duration_s: float) -> None:
        with self._lock:
            self._now_s += max(duration_s, 0.0)
