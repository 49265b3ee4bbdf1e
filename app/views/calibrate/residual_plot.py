"""Each sample's held-out error against the limit for verifying."""

from collections.abc import Sequence

from app.models.calibration.solution import Residual
from app.models.text import tr
from app.views.kit.plot import Plot
from app.views.kit.theme import Colours


class ResidualPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Sample"), tr("Error (mm)"), legend=True)
        self._used = self.points(Colours.accent, tr("Used"))
        self._dropped = self.points(Colours.danger, tr("Left out"), symbol="x", size=12)
        self._limit = self.guide(Colours.warning)

    def show_residuals(self, residuals: Sequence[Residual], limit_m: float) -> None:
        """A wild sample is drawn just over the limit, so that it does not flatten the rest."""
        top_mm = 1150 * max(limit_m, *(each.error_m for each in residuals if not each.outlier))
        for points, dropped in ((self._used, False), (self._dropped, True)):
            rows = [
                (number, each) for number, each in enumerate(residuals, 1) if bool(each.outlier) == dropped
            ]
            points.setData(
                [number for number, _ in rows], [min(1000 * each.error_m, top_mm) for _, each in rows]
            )
        self._limit.setValue(1000 * limit_m)
        self.item.setRange(xRange=(0.5, 1.1 * len(residuals) + 1), yRange=(0, 1.2 * top_mm))
