"""pyqtgraph plots in the theme's colours."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.views.kit.layout import column
from app.views.kit.theme import Colours


class Plot(QWidget):
    """Axis titles carry the units. `item` is the pyqtgraph PlotItem, for ranges and other kinds of item.

    Colours from `Colours` or `SERIES` follow the theme. Feed what the methods return with `setData(x, y)`.
    """

    def __init__(self, x_title: str = "", y_title: str = "", *, legend: bool = False) -> None:
        super().__init__()
        self._view = pg.PlotWidget(background=None, enableMenu=False)
        self._view.setStyleSheet("background: transparent")
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._titles = {"bottom": x_title, "left": y_title}
        self._pens: dict[Any, dict[str, Any]] = {}
        self.item = self._view.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.showGrid(x=True, y=True, alpha=0.14)
        if legend:
            self.item.addLegend(offset=(-6, 4), verSpacing=-6, labelTextSize="8pt")
        self.setLayout(column(self._view))
        self.setMinimumSize(120, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._follow_theme()

    def curve(self, colour: QColor, name: str = "", *, dashed: bool = False, width: float = 2) -> Any:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        curve = pg.PlotCurveItem(name=html.escape(name) or None, antialias=True, connect="finite")
        curve.setSegmentedLineMode("off" if dashed else "on")  # Wide paths are slow; segments are not.
        return self._add(curve, color=colour, width=width, style=style)

    def points(self, colour: QColor, name: str = "", *, symbol: str = "o", size: int = 8) -> Any:
        points = pg.ScatterPlotItem(name=html.escape(name) or None, symbol=symbol, size=size)
        return self._add(points, color=colour)

    def bars(self, colour: QColor, name: str = "") -> Any:
        """Feed it with `setOpts(x=, y0=, height=, width=)`."""
        bars = pg.BarGraphItem(x=[], height=[], width=1, name=html.escape(name) or None)
        return self._add(bars, color=colour)

    def guide(self, colour: QColor, *, upright: bool = False) -> Any:
        """A dashed line across the plot; place it with `setValue`."""
        line = pg.InfiniteLine(angle=90 if upright else 0)
        return self._add(line, color=colour, style=Qt.PenStyle.DashLine)

    def remove(self, item: Any) -> None:
        del self._pens[item]
        self.item.removeItem(item)

    def sizeHint(self) -> QSize:
        return self.minimumSize()  # pyqtgraph's own would crowd out its neighbours.

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._follow_theme()

    def _add(self, item: Any, **pen: Any) -> Any:
        self._pens[item] = pen
        self._colour(item)
        self.item.addItem(item)
        return item

    def _colour(self, item: Any) -> None:
        if isinstance(item, pg.BarGraphItem):
            item.setOpts(brush=QColor(self._pens[item]["color"]), pen=pg.mkPen(None))
            return
        item.setPen(pg.mkPen(**self._pens[item]))
        if isinstance(item, pg.ScatterPlotItem):
            item.setBrush(QColor(self._pens[item]["color"]))

    def _follow_theme(self) -> None:
        font = QFont(self.font())
        font.setPixelSize(11)
        for side, title in self._titles.items():
            axis = self.item.getAxis(side)
            axis.setPen(QColor(Colours.line))
            axis.setTickPen(QColor(Colours.muted))
            axis.setTextPen(QColor(Colours.muted))
            axis.setStyle(tickFont=font, maxTickLevel=1)
            axis.enableAutoSIPrefix(False)
            if title:
                axis.setLabel(html.escape(title), color=Colours.muted.name(), **{"font-size": "11px"})
        if self.item.legend is not None:
            self.item.legend.setLabelTextColor(QColor(Colours.text))
            for _, label in self.item.legend.items:
                label.setText(label.text)
        for item in self._pens:
            self._colour(item)
