"""Spectra for the simulated night: what LEDs give, surfaces reflect and a sensor takes up.

Orange and green apple are patches of the PMC chart (Luo 2024) and red is the ColorChecker's; the sensor
is a Nikon D5100 measured by NPL, all three as tabled in colour-science. The leaf is PROSPECT-D's. The
rest are our own estimates.
"""

import numpy as np

from app.models.arrays import Array
from app.sim.layers import Material

WAVELENGTHS_NM = np.arange(400, 701, 4.0)
SHADES = 32
"""Each material comes in this many hues, told apart by red's share of red and green by daylight."""
RED_SHARES = np.linspace(0.25, 0.85, SHADES)

_TABLED_NM = np.arange(400, 701, 20)
_ORANGE = (47, 47, 49, 54, 67, 94, 117, 133, 260, 522, 563, 518, 497, 493, 509, 533)
_GREEN_APPLE = (70, 72, 74, 83, 110, 181, 263, 275, 278, 241, 198, 173, 166, 171, 178, 173)
_RED = (50, 49, 47, 47, 46, 46, 46, 47, 50, 75, 190, 470, 640, 690, 700, 710)
_YELLOW = (50, 52, 55, 62, 85, 200, 380, 470, 510, 520, 510, 490, 470, 430, 380, 500)
_LEAF = (43, 42, 41, 42, 42, 51, 110, 154, 141, 97, 79, 63, 54, 41, 36, 127)
_YOUNG_LEAF = (46, 46, 47, 50, 54, 85, 190, 250, 240, 185, 155, 125, 105, 70, 55, 220)
_BARK = (50, 54, 60, 66, 72, 80, 88, 97, 108, 120, 132, 143, 152, 160, 168, 185)
_GREY = (200,) * 16
_OPEN_SKY = (1000,) * 16
_SENSOR = (
    (0, 50, 61, 40, 53, 50, 100, 76, 43, 565, 963, 704, 438, 238, 21, 1),
    (0, 65, 169, 254, 460, 616, 939, 962, 776, 493, 212, 70, 35, 20, 3, 0),
    (2, 362, 875, 1000, 905, 567, 250, 110, 34, 14, 6, 4, 6, 6, 1, 0),
)
_PEEL: dict[float, tuple[int, ...]] = {
    0.36: _YOUNG_LEAF,
    0.44: _GREEN_APPLE,
    0.52: _YELLOW,
    0.6: _ORANGE,
    0.65: _ORANGE,
    0.76: _RED,
}
_BY_RED_SHARE: dict[Material, dict[float, tuple[int, ...]]] = {
    Material.SKY: {0.5: _OPEN_SKY},
    Material.LEAF: {0.36: _LEAF, 0.46: _YOUNG_LEAF},
    Material.WOOD: {0.42: _YOUNG_LEAF, 0.52: _BARK},
    Material.FRUIT: _PEEL,
    Material.ARM: {0.52: _GREY, 0.64: _ORANGE},
    Material.GROUND: {0.42: _LEAF, 0.52: _BARK},
    Material.FLOWER: _PEEL,
}


def reflectances(rng: np.random.Generator) -> Array:
    """(materials x SHADES, wavelengths), with each material's pigments a little shifted and tilted."""
    rows = []
    for material in Material:
        known = _BY_RED_SHARE[material]
        spectra = _resampled(tuple(known.values()), rng.normal(0, 4))
        weights = np.array([np.interp(RED_SHARES, list(known), one) for one in np.eye(len(known))])
        tilt = np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.12) * (WAVELENGTHS_NM - 550) / 150)
        rows.append(weights.T @ spectra * tilt)
    return np.vstack(rows)


def sensitivities(rng: np.random.Generator) -> Array:
    """(3, wavelengths) for red, green and blue, balanced for an even white."""
    curves = _resampled(_SENSOR, rng.normal(0, 4))
    balanced: Array = curves / curves.sum(axis=1, keepdims=True)
    return balanced


def leds(peaks_nm: Array, widths_nm: Array) -> Array:
    """(..., 3, wavelengths), each of unit power. The widths are at half height."""
    bells = np.exp(-4 * np.log(2) * ((WAVELENGTHS_NM - peaks_nm[..., None]) / widths_nm[:, None]) ** 2)
    spectra: Array = bells / bells.sum(axis=-1, keepdims=True)
    return spectra


def glow(kelvin: float) -> Array:
    """A black body of unit power: a yard light at 2700 K, the sky at dusk at 12000 K."""
    spectrum = WAVELENGTHS_NM**-5 / np.expm1(1.4388e7 / (WAVELENGTHS_NM * kelvin))
    normalised: Array = spectrum / spectrum.sum()
    return normalised


def _resampled(thousandths: tuple[tuple[int, ...], ...], shift_nm: float) -> Array:
    return np.array([np.interp(WAVELENGTHS_NM, _TABLED_NM + shift_nm, row) / 1000 for row in thousandths])
