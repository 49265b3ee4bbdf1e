"""Colours, type and icons, in dark and light."""

from string import Template
from typing import Literal, TypeAlias

import qtawesome
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from app.models.resources import resource

Tone: TypeAlias = Literal["neutral", "info", "good", "warning", "danger"]


_SHADES: list[tuple[QColor, str, str]] = []


def _colour(dark: str, light: str) -> QColor:
    """It changes in place with the theme, so icons and painters that hold it follow."""
    _SHADES.append((QColor(dark), dark, light))
    return _SHADES[-1][0]


class Colours:
    ground = _colour("#12161a", "#edf0f3")
    stage = _colour("#0b0e11", "#dde3e9")
    panel = _colour("#1b2127", "#ffffff")
    raised = _colour("#272f37", "#f3f5f7")
    field = _colour("#14191e", "#ffffff")
    line = _colour("#313b45", "#d3dae1")
    text = _colour("#e7ecf0", "#18222b")
    muted = _colour("#9aa7b3", "#566472")
    faint = _colour("#66727e", "#97a2ad")
    accent = _colour("#5aabff", "#1669c9")
    solid = _colour("#2273d2", "#1669c9")
    selection = _colour("#203a56", "#dbeafb")
    stop = _colour("#d62f35", "#cf262d")
    good = _colour("#4fce8b", "#14804a")
    warning = _colour("#f2b844", "#a36400")
    danger = _colour("#ff7377", "#c5232a")
    violet = _colour("#c199ff", "#7c46cf")
    info_wash = _colour("#1c3149", "#deebfa")
    good_wash = _colour("#19362b", "#dcf3e6")
    warning_wash = _colour("#3d3219", "#fcefd0")
    danger_wash = _colour("#462125", "#fce1e2")


SERIES = (Colours.accent, Colours.warning, Colours.good, Colours.violet, Colours.danger, Colours.muted)
"""For the curves of a plot, in order."""
AXIS_COLOURS = (Colours.accent, Colours.warning, Colours.violet)

# Each tone has its own shape, so that no state relies on colour alone.
_TONES: dict[Tone, tuple[str, QColor]] = {
    "neutral": ("minus-circle-outline", Colours.muted),
    "info": ("information", Colours.accent),
    "good": ("check-circle", Colours.good),
    "warning": ("alert", Colours.warning),
    "danger": ("close-octagon", Colours.danger),
}


def icon(name: str, colour: QColor = Colours.text) -> QIcon:
    """A Material Design icon, by its name."""
    made: QIcon = qtawesome.icon(f"mdi6.{name}", color=colour, color_disabled=Colours.faint)
    return made


def tone_icon(tone: Tone) -> QIcon:
    return icon(*_TONES[tone])


def apply_theme(app: QApplication, *, dark: bool) -> None:
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(_font())
    for colour, dark_name, light_name in _SHADES:
        colour.setRgb(QColor(dark_name if dark else light_name).rgb())
    app.setPalette(_palette())
    names = {name: colour.name() for name, colour in vars(Colours).items() if isinstance(colour, QColor)}
    sheet = Template(resource("theme.qss").read_text("utf-8"))
    app.setStyleSheet("")  # Replacing one sheet with another restyles each widget once for every ancestor.
    app.setStyleSheet(sheet.substitute(names, icons=resource("icons").as_posix()))


def _font() -> QFont:
    for path in resource("fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    font = QFont(["Inter", "Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC"])
    font.setPixelSize(13)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(Colours.raised, Colours.ground)
    for text in (role.WindowText, role.Text, role.ButtonText, role.ToolTipText):
        palette.setColor(text, Colours.text)
        palette.setColor(QPalette.ColorGroup.Disabled, text, Colours.faint)
    palette.setColor(role.Base, Colours.field)
    palette.setColor(role.AlternateBase, Colours.raised)
    palette.setColor(role.PlaceholderText, Colours.faint)
    palette.setColor(role.Highlight, Colours.solid)
    palette.setColor(role.HighlightedText, QColor("white"))
    palette.setColor(role.Link, Colours.accent)
    return palette
