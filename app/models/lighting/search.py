"""The two searches for the best lamp colour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np

from app.models.arrays import Rgb
from app.models.errors import RefusedError
from app.models.lighting.colour import OFF, WHITE, rgb_text
from app.models.lighting.faults import check_light, check_still, no_colour_allowed
from app.models.lighting.patches import (
    CLIPPED_LEVEL,
    FRUIT,
    LEAF,
    PEAK,
    Patches,
    Reading,
    distance_of,
    merit_of,
)
from app.models.lighting.presets import Preset
from app.models.text import mark, tr

if TYPE_CHECKING:
    from app.models.lighting.response import Response

Method: TypeAlias = Literal["linear", "bisect"]
Photograph: TypeAlias = Callable[[Rgb], Reading]

BISECT_STEPS = (64, 32, 16, 8, 4)
MOST_PHOTOGRAPHS: dict[Method, int] = {"linear": 10, "bisect": 9 * len(BISECT_STEPS)}
AGREEMENT = 0.02
MOST_MISFIT_LEVELS = 8.0
MOST_AT_A_THIRD = 0.85
"""No lamp at a third of its drive looks as bright as this. Automatic exposure makes it seem to."""
_MARGIN_LEVELS = 0.5
_CAUTION = (1, 2, 3, 6)
"""For each confirmation, the margin's factor while none has yet been within the limits."""
_PROBES, _GREY, _PROBE_PEAK = 6, 110, 225
_PROBE, _CONFIRMATION, _ROUND = mark("Probe"), mark("Confirmation"), mark("Round {round}")


@dataclass(frozen=True, eq=False)
class Shot:
    """One photograph of a search."""

    rgb: Rgb
    reading: Reading
    stage: str = _PROBE
    round: int = 0
    predicted: float | None = None
    """The distance that a confirmation was expected to show."""

    @property
    def stage_text(self) -> str:
        return tr(self.stage, round=self.round)

    @property
    def disagrees(self) -> bool:
        if self.predicted is None:
            return False
        return self._breaks_limit or abs(self.reading.distance - self.predicted) > AGREEMENT * self.predicted

    @property
    def remark(self) -> str:
        """A sentence, if it disagrees."""
        if not self.disagrees:
            return ""
        if self._breaks_limit:
            return tr(
                "The photograph under {rgb} broke a limit, against the prediction.", rgb=rgb_text(self.rgb)
            )
        return tr(
            "The photograph under {rgb} disagrees: {seen:.1f}, against {predicted:.1f} predicted.",
            rgb=rgb_text(self.rgb),
            seen=self.reading.distance,
            predicted=self.predicted,
        )

    @property
    def _breaks_limit(self) -> bool:
        return not (self.reading.allowed or self.reading.borderline)


@dataclass(frozen=True, eq=False)
class Tuning:
    """The winner is always a colour that was photographed."""

    method: Method
    winner: Shot
    shots: tuple[Shot, ...]
    response: "Response | None" = None
    advice: str = ""


@dataclass(frozen=True, eq=False)
class Tuned:
    tuning: Tuning
    check: Reading
    """From one more, fresh photograph of the winner, where there is a camera to take it."""
    patches: Patches

    @property
    def summary(self) -> str:
        return tr(
            "{rgb} gives a distance of {distance:.1f}, from {count} photographs.",
            rgb=rgb_text(self.tuning.winner.rgb),
            distance=self.check.distance,
            count=len(self.tuning.shots),
        )

    def preset(self, crop: str, name: str, *, simulated: bool) -> Preset:
        return Preset(crop, name, self.tuning.winner.rgb, self.check.distance, self.tuning.method, simulated)


Tell: TypeAlias = Callable[[Shot], object]


def bisect(photograph: Photograph, tell: Tell = lambda shot: None) -> Tuning:
    """The paper's search: green stays off, and each round moves to the best of a 3 x 3 neighbourhood."""
    shots: list[Shot] = []
    red = blue = 128
    for number, step in enumerate(BISECT_STEPS, 1):
        for more_red, more_blue in product((-step, 0, step), repeat=2):
            rgb = (red + more_red, 0, blue + more_blue)
            shots.append(Shot(rgb, photograph(rgb), _ROUND, number))
            tell(shots[-1])
        if number == 1:
            check_light(shots[0].reading, shots[-1].reading)
        for shot in shots[-9:]:
            check_still(shot.rgb, shot.reading)
        red, _, blue = _best(shots[-9:]).rgb
    last = _best(shots[-9:])
    return Tuning("bisect", last if last.reading.allowed else _winner(shots), tuple(shots))


def linear(photograph: Photograph, tell: Tell = lambda shot: None) -> Tuning:
    """Six probes, and then up to four photographs of the predicted winner, each of which refines the fit."""
    shots: list[Shot] = []

    def take(rgb: Rgb, predicted: float | None = None) -> Shot:
        shots.append(Shot(rgb, photograph(rgb), _PROBE if predicted is None else _CONFIRMATION, 0, predicted))
        tell(shots[-1])
        check_still(rgb, shots[-1].reading)
        return shots[-1]

    white = take(WHITE).reading
    check_light(take(OFF).reading, white)
    red, green, blue = _unclipped_drives(white, take((_GREY, _GREY, _GREY)).reading)
    for rgb in ((red, 0, 0), (0, green, 0), (0, 0, blue)):
        take(rgb)
    response = fit(shots)
    for caution in _CAUTION:
        in_limits = any(_merit(shot, response) > 0 for shot in shots[_PROBES:])
        rgb = response.best(_MARGIN_LEVELS * (1 if in_limits else caution))
        hoped = merit_of(response.predict(rgb))
        if hoped < 0 or (in_limits and rgb == shots[-1].rgb and not shots[-1].disagrees):
            break
        take(rgb, float(hoped))
        response = fit(shots, response)
    return Tuning("linear", _winner(shots, response), tuple(shots), response)


def linear_from(shots: Sequence[Shot]) -> Tuning:
    """From photographs that were taken beforehand. A better colour can only be recommended."""
    dimmest = min(shots, key=lambda shot: shot.reading.levels[FRUIT].max())
    check_light(dimmest.reading, max(shots, key=lambda shot: sum(shot.rgb)).reading)
    for shot in shots:
        check_still(shot.rgb, shot.reading)
    response, best, advice = fit(shots), _best(shots), ""
    rgb = response.best(_MARGIN_LEVELS)
    hoped = float(merit_of(response.predict(rgb)))
    if hoped > max(best.reading.merit, 0) * (1 + AGREEMENT / 2) and rgb not in [shot.rgb for shot in shots]:
        advice = tr(
            "{rgb} should reach {distance:.1f}. To confirm it, add a photo named {name} to the folder.",
            rgb=rgb_text(rgb),
            distance=float(distance_of(response.predict(rgb))),
            name="{}_{}_{}.jpg".format(*rgb),
        )
        if not best.reading.allowed:
            raise RefusedError(
                tr("Each photo clips the fruit or leaves it too dark. {advice}", advice=advice)
            )
    return Tuning("linear", _winner(shots), tuple(shots), response, advice)


def fit(shots: Sequence[Shot], start: "Response | None" = None) -> "Response":
    from app.models.lighting.response import Response  # SciPy is slow to load.

    response = Response([shot.rgb for shot in shots], [shot.reading.levels for shot in shots], start)
    drives = np.outer((0, 1 / 3, 1), max((shot.rgb for shot in shots), key=sum))
    off, third, full = response.predict(drives)[:, LEAF].sum(axis=1)
    if response.misfit_levels > MOST_MISFIT_LEVELS or third - off > MOST_AT_A_THIRD * (full - off):
        raise RefusedError(
            tr(
                "The photographs do not add up as light does. The camera is still adjusting itself, "
                "or other light came and went."
            )
        )
    return response


def _unclipped_drives(white: Reading, grey: Reading) -> list[int]:
    """How far each LED alone can be turned up. The leaves, which do not clip, show how steeply it rises."""
    rise = np.log((white.levels[LEAF] + 1) / (grey.levels[LEAF] + 1)) / np.log(255 / _GREY)
    drives = _GREY * (_PROBE_PEAK / (grey.levels[PEAK] + 1)) ** (1 / rise.clip(0.3))
    chosen: list[int] = (
        np.where(white.levels[PEAK] > CLIPPED_LEVEL, drives.clip(40, 255), 255).astype(int).tolist()
    )
    return chosen


def _merit(shot: Shot, response: "Response | None" = None) -> float:
    """A fit over all the photographs evens out the luck of one, and settles a close call on clipping."""
    reading = shot.reading
    if response is None or not (reading.allowed or reading.borderline):
        return reading.merit
    return float(merit_of((reading.levels + 3 * response.predict(shot.rgb)) / 4))


def _best(shots: Sequence[Shot]) -> Shot:
    return max(shots, key=_merit)


def _winner(shots: Sequence[Shot], response: "Response | None" = None) -> Shot:
    best = max(shots, key=lambda shot: _merit(shot, response))
    if _merit(best, response) < 0:
        raise no_colour_allowed([shot.reading for shot in shots])
    return best


SEARCHES: dict[Method, Callable[[Photograph, Tell], Tuning]] = {"linear": linear, "bisect": bisect}
