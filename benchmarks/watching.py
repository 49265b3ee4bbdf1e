"""Starts the window as `pickdesk` does, and measures it from inside. Memory and threads are read on Linux."""

import json
import subprocess
import sys
import time
from pathlib import Path


def watch(duration_s: float, periods: int) -> dict:
    """Run Auto for `periods` of `duration_s`. Start-up times count from the launch of Python."""
    script = f"from benchmarks.watching import _run; _run({time.monotonic()}, {duration_s}, {periods})"
    output = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True).stdout
    return json.loads(output)


def _run(launched_s: float, duration_s: float, periods: int) -> None:
    from app.cli import window as command
    from app.cli.main import run

    command.spare_the_cores()
    from app.views.shell import launch

    usual = launch.run_window

    def watched(app, window):
        watcher = _Watcher(app, window, launched_s, duration_s, periods)
        usual(app, window)
        print(json.dumps({**watcher.found, "torch": "torch" in sys.modules}), flush=True)

    launch.run_window = watched
    sys.exit(run([]))


class _Watcher:
    def __init__(self, app, window, launched_s, duration_s, periods):
        from PySide6.QtCore import Qt, QTimer

        self.found = {"periods": []}
        self._app, self._window, self._session = app, window, window.session
        self._launched_s, self._duration_s, self._periods = launched_s, duration_s, periods
        self._page = self._began_s = self._painted = None
        self._ages_s, self._gaps_s, self._outcomes = [], [], []
        self._beat_s = self._nudged_s = time.monotonic()
        window.top_bar.paintEvent = self._on_first_paint
        self._session.attempted.connect(lambda result: self._outcomes.append(result.outcome.in_basket))
        self._timer = QTimer(interval=10, timerType=Qt.TimerType.PreciseTimer, timeout=self._beat)
        self._timer.start()

    def _on_first_paint(self, event):
        self.found.setdefault("visible_s", time.monotonic() - self._launched_s)

    def _on_paint(self, ink):
        scene, now_s = self._page.viewer.scene, time.monotonic()
        if scene is not None and scene.observation.tracks:
            self.found.setdefault("detections_s", now_s - self._launched_s)
        if scene is not None and scene.observation is not self._painted:
            self._painted = scene.observation
            self._ages_s.append(now_s - scene.observation.frame.time_s)

    def _beat(self):
        now_s = time.monotonic()
        self._gaps_s.append(now_s - self._beat_s)
        self._beat_s = now_s
        if self._page is None and "pick" in self._window.pages:
            self._page = self._window.pages["pick"]
            self._page.viewer.large.overlays.append(self._on_paint)
        if "detections_s" not in self.found:
            return
        if self._began_s is not None and now_s > self._began_s + self._duration_s:
            self.found["periods"].append(self._sum_up(now_s - self._began_s))
            self._began_s = None
        if self._began_s is None:
            self._began_s, self._ages_s, self._gaps_s, self._outcomes = now_s, [], [], []
        if len(self.found["periods"]) == self._periods:
            self._app.exit()
        elif now_s > self._nudged_s + 1 and not self._session.picking.working:
            self._nudged_s = now_s
            self._keep_picking()

    def _keep_picking(self):
        controls = self._page.controls
        self._session.empty_basket()
        if self._session.picking.latched:
            self.found.setdefault("latches", []).append(self._session.picking.latched)
            self._window.top_bar.reset.click()
        elif self._session.status.gripper_closed:
            controls.open_gripper.click()
        elif self._session.status.message.startswith("Auto") and not self.found.pop("regrown", False):
            self.found["regrown"] = True  # It has taken all that it can of this plant.
            self._session.rig.world.regrow()
        else:
            controls.auto.click()

    def _sum_up(self, elapsed_s):
        status = dict(
            line.split(":\t") for line in Path("/proc/self/status").read_text().splitlines() if "\t" in line
        )
        ages_s = sorted(self._ages_s) or [float("nan")]
        return {
            "frames_per_s": len(self._ages_s) / elapsed_s,
            "age_ms": 1000 * ages_s[len(ages_s) // 2],
            "stall_ms": 1000 * max(self._gaps_s),
            "memory_mb": int(status["VmRSS"].split()[0]) * 1024 / 1e6,
            "threads": int(status["Threads"]),
            "attempts": len(self._outcomes),
            "picked": sum(self._outcomes),
        }
