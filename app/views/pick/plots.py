"""The target's swing about its predicted rest point: seen from the camera, and against time."""

from math import inf

import numpy as np

from app.models.arrays import Array
from app.models.perception.rest import level_axes
from app.models.text import tr
from app.views.kit.layout import Card
from app.views.kit.plot import Plot
from app.views.kit.text import Text
from app.views.kit.theme import AXIS_COLOURS, Colours
from app.views.pick.overlay import Scene, readiness, time_to_go_s

PAST_S, AHEAD_S = 5.0, 3.0
_PATH_S = 1.5
_SPANS_MM = (25, 50, 100, 150, 250, 500, 1000)
"""The axes move in steps: a steady scale is easier to read, and much cheaper to draw."""
_CIRCLE = np.exp(np.linspace(0, 2j * np.pi, 41))


class PathCard(Card):
    def __init__(self) -> None:
        self.plot = Plot(tr("x, mm"), tr("y, mm"))
        super().__init__(tr("Path"), (self.plot, 1))
        self.setToolTip(tr("The dashed circle is what the gripper allows. The other holds the rest point."))
        self.plot.item.setAspectLocked()
        self.plot.item.invertY()
        self.path = self.plot.curve(Colours.accent, width=1)
        self.indicator = self.plot.curve(Colours.text, dashed=True, width=1)
        self.unsure = self.plot.curve(Colours.violet)
        self.ready = self.plot.curve(Colours.good)
        self.now = self.plot.points(Colours.accent, size=7)
        self._span_mm = 0
        self._show_span(_SPANS_MM[1])

    def show_scene(self, scene: Scene | None, *, indicator: bool) -> None:
        ages_s, path_mm = _swing(scene, _PATH_S)
        self.path.setData(path_mm[:, 0], path_mm[:, 1])
        self.now.setData(path_mm[-1:, 0], path_mm[-1:, 1])
        radii_m = {self.indicator: 0.0, self.unsure: 0.0, self.ready: 0.0}
        if scene and scene.target and (rest := scene.target.rest) and len(ages_s):
            swinging = time_to_go_s(rest, scene.observation.frame.time_s)
            radii_m[self.unsure if swinging else self.ready] = rest.radius95_m
            radii_m[self.indicator] = scene.crop.clearance_m * indicator
            self._show_span(_span_mm(path_mm[:, :2]))
        for curve, radius_m in radii_m.items():
            points = 1000 * radius_m * (_CIRCLE if radius_m else _CIRCLE[:0])
            curve.setData(points.real, points.imag)

    def _show_span(self, span_mm: int) -> None:
        if span_mm != self._span_mm:
            self._span_mm = span_mm
            self.plot.item.setRange(xRange=(-span_mm, span_mm), yRange=(-span_mm, span_mm), padding=0.06)


class TimeCard(Card):
    def __init__(self) -> None:
        self.plot = Plot(tr("Time from now, s"), tr("mm"), legend=True)
        self.to_go = Text(role="muted")
        super().__init__(tr("Offset from predicted rest"), (self.plot, 1), corner=self.to_go)
        self.plot.item.legend.setColumnCount(3)
        self.plot.item.legend.anchor((1, 0), (1, 0), (-6, -12))  # Above the gripper's dashed limit.
        self.past = [self.plot.curve(*pair, width=1) for pair in zip(AXIS_COLOURS, "xyz", strict=True)]
        self.ahead = [self.plot.curve(colour, dashed=True, width=1) for colour in AXIS_COLOURS]
        self.limits = [self.plot.guide(Colours.muted) for _ in range(2)]
        self.ready = self.plot.guide(Colours.good, upright=True)
        self.plot.item.setXRange(-PAST_S, AHEAD_S, padding=0.01)
        self._span_mm = 0
        self._show_span(_SPANS_MM[1])

    def show_scene(self, scene: Scene | None) -> None:
        ages_s, path_mm = _swing(scene, PAST_S)
        ahead_s, ahead_mm, to_go_s = np.empty(0), np.empty((0, 3)), inf
        rest = scene.target.rest if scene and scene.target else None
        if scene and rest:
            frame = scene.observation.frame
            to_go_s = time_to_go_s(rest, frame.time_s)
            if rest.forecast:
                ahead_s = rest.forecast.times_s - frame.time_s
                ahead_mm = 1000 * (rest.forecast.path_m - rest.rest_m) @ level_axes(frame.base_T_camera)
            for sign, limit in zip((-1, 1), self.limits, strict=True):
                limit.setValue(sign * 1000 * scene.crop.clearance_m)
            self._show_span(_span_mm(path_mm))
        for axis in range(3):
            self.past[axis].setData(ages_s, path_mm[:, axis])
            self.ahead[axis].setData(ahead_s, ahead_mm[:, axis])
        for limit in self.limits:
            limit.setVisible(rest is not None)
        self.ready.setVisible(to_go_s <= AHEAD_S)
        self.ready.setValue(min(to_go_s, AHEAD_S))
        self.to_go.setText(readiness(to_go_s) if rest else tr("No target"))

    def _show_span(self, span_mm: int) -> None:
        if span_mm != self._span_mm:
            self._span_mm = span_mm
            self.plot.item.setYRange(-span_mm, span_mm, padding=0.06)


def _swing(scene: Scene | None, last_s: float) -> tuple[Array, Array]:
    """Times before the frame, and offsets in mm: x across, y down and z along the line of sight."""
    if scene is None or (track := scene.target) is None or track.rest is None:
        return np.empty(0), np.empty((0, 3))
    frame = scene.observation.frame
    recent = track.times_s >= frame.time_s - last_s
    offsets_mm = 1000 * (track.path_m[recent] - track.rest.rest_m) @ level_axes(frame.base_T_camera)
    return track.times_s[recent] - frame.time_s, offsets_mm


def _span_mm(offsets_mm: Array) -> int:
    widest_mm = np.abs(offsets_mm).max(initial=0)
    return next((span for span in _SPANS_MM if span >= widest_mm), _SPANS_MM[-1])
