"""One attempt: what the camera saw, what was predicted, and what the arm did."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.models.history.records import outcome_name
from app.models.picking.types import PHASE_NAMES, Outcome, Phase
from app.models.text import tr
from app.views.kit.buttons import Button
from app.views.kit.canvas import Canvas
from app.views.kit.fields import Choice
from app.views.kit.ink import CYAN, PINK, WHITE, YELLOW, Ink
from app.views.kit.layout import Card, Form, row, tabs
from app.views.kit.plot import Plot
from app.views.kit.text import NO_VALUE, ShortText, Text
from app.views.kit.theme import AXIS_COLOURS, Colours
from app.workers.history import Dossier


class PhaseTimes(QWidget):
    """A bar for each phase, where it fell in the cycle."""

    def __init__(self) -> None:
        super().__init__()
        self.timings_s: dict[str, float] = {}
        self.setMinimumHeight(130)

    def show_timings(self, timings_s: dict[str, float]) -> None:
        self.timings_s = {phase: timings_s[phase] for phase in Phase if phase in timings_s}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = min(self.height() / max(len(self.timings_s), 1), 24)
        px_per_s, left = (self.width() - 140) / (sum(self.timings_s.values()) or 1), 84.0
        with QPainter(self) as painter:
            for index, (phase, duration_s) in enumerate(self.timings_s.items()):
                line = QRectF(0, index * pitch, self.width(), pitch)
                painter.setPen(Colours.muted)
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, tr(PHASE_NAMES[Phase(phase)]))
                painter.setPen(Colours.text)
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
                painter.drawText(line, flags, tr("{seconds:.2f} s", seconds=duration_s))
                painter.fillRect(
                    QRectF(left, line.center().y() - 4, max(duration_s * px_per_s, 1), 8), Colours.accent
                )
                left += duration_s * px_per_s


class Detail(Card):
    def __init__(self, to_label: Button) -> None:
        self.dossier: Dossier | None = None
        self.to_label = to_label
        self.when = Text(role="muted")
        self.canvas = Canvas()
        self.canvas.still_overlays.append(self._draw)
        self.outcome = Choice((outcome, outcome_name(outcome)) for outcome in Outcome)
        self.outcome.setToolTip(tr("Correct the outcome if you saw otherwise"))
        self.reason = Text(role="muted", wrap=True)
        self.timings = PhaseTimes()
        self.swing = Plot(tr("Time into the attempt, s"), tr("From rest, mm"), legend=True)
        self.swing.item.legend.setColumnCount(3)
        self._swing = [self.swing.curve(*pair, width=1) for pair in zip(AXIS_COLOURS, "xyz", strict=True)]
        self.tool = Plot(tr("x, mm"), tr("z, mm"))
        self.tool.item.setAspectLocked()
        self._tool, self._aim = self.tool.curve(Colours.accent), self.tool.points(Colours.warning, size=10)
        names = {
            "rest": tr("Predicted rest"),
            "radius": tr("95% radius"),
            "model": tr("Model"),
            "calibration": tr("Calibration"),
            "lamp": tr("Lamp preset"),
            "rig": tr("Rig"),
        }
        self.facts = {key: ShortText() for key in names}
        self.tabs = tabs(
            (tr("Timings"), self.timings),
            (tr("Swing"), self.swing),
            (tr("Tool path"), self.tool),
            (tr("Facts"), Form(*((name, self.facts[key]) for key, name in names.items()))),
        )
        actions = row((self.outcome, 1), to_label)
        super().__init__(" ", (self.canvas, 1), actions, self.reason, (self.tabs, 1), corner=self.when)

    def show_dossier(self, dossier: Dossier) -> None:
        self.dossier = dossier
        record, details = dossier.record, dossier.details
        self.title.setText(tr("Attempt {id:,}", id=record.id))
        self.when.setText(record.when)
        gone = (
            tr("Its snapshot is no longer kept.")
            if "box" in details
            else tr("There was no fruit to take a snapshot of.")
        )
        self.canvas.set_hint(gone)
        self.canvas.set_image(dossier.snapshot)
        self.to_label.block(gone if dossier.snapshot is None else None)
        self.outcome.show_value(record.outcome)
        told = [record.why]
        if record.corrected_from is not None:
            told.append(tr("Corrected from: {outcome}.", outcome=outcome_name(record.corrected_from)))
        self.reason.setText(" ".join(told).strip())
        self.reason.setVisible(bool(self.reason.text()))
        self.timings.show_timings(dict(record.timings_s))
        fruit_mm, tool_mm, aim_mm = (
            1000 * np.reshape(details.get(key, []), (-1, 3))
            for key in ("fruit_path_m", "tool_path_m", "aim_m")
        )
        rest_mm = 1000 * np.array(details["rest_m"]) if "rest_m" in details else None
        for axis, curve in enumerate(self._swing):
            offsets_mm = fruit_mm[:0] if rest_mm is None else fruit_mm - rest_mm
            curve.setData(np.array(details.get("fruit_times_s", []))[: len(offsets_mm)], offsets_mm[:, axis])
        self._tool.setData(tool_mm[:, 0], tool_mm[:, 2])
        self._aim.setData(aim_mm[:, 0], aim_mm[:, 2])
        facts = {
            "model": record.model,
            "calibration": record.calibration,
            "lamp": record.lamp_preset,
            "rig": tr("Simulated") if record.simulated else tr("Real"),
        }
        if rest_mm is not None:
            x, y, z = rest_mm
            facts["rest"] = tr("x {x:z.0f}, y {y:z.0f}, z {z:z.0f} mm", x=x, y=y, z=z)
            facts["radius"] = tr("{length:.1f} mm", length=1000 * details["radius95_m"])
        for key, text in self.facts.items():
            text.setText(facts.get(key) or NO_VALUE)

    def _draw(self, ink: Ink) -> None:
        details = self.dossier.details if self.dossier else {}
        if "box" in details:
            ink.boxes(details["box"], YELLOW)
        if "rest_px" in details:
            ink.line(details["trail_px"], CYAN, 1)
            ink.circle(details["rest_px"], details["radius95_px"], PINK, 1.5, fill=90)
            ink.dots([details["rest_px"]], WHITE, 2)
