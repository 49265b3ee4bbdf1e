"""Real time."""

import time


class WallClock:
    """Monotonic, and the same in every process on the machine."""

    def now_s(self) -> float:
        return time.monotonic()

    def sleep(self, duration_s: float) -> None:
        time.sleep(max(duration_s, 0.0))
