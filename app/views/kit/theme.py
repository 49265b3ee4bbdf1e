"""Colours, type and icons, in dark and light."""

from string import Template
from typing import Literal, TypeAlias

import qtawesome
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from app.models.resources import resource

Tone: TypeAlias = Literal["neutral", "info", "good", "warning", "danger"]


class Colour(QColor):
    """Changes in place with the theme, so icons and painters that hold one follow it."""

    def __init__(self, dark: str, light: str) -> None:
        super().__init__(dark)
        self.dark_name, self.light_name = dark, light


class Colours:
    ground = Colour("#12161a", "#edf0f3")
    panel = Colour("#1b2127", "#ffffff")
    raised = Colour("#272f37", "#f3f5f7")
    field = Colour("#14191e", "#ffffff")
    line = Colour("#313b45", "#d3dae1")
    text = Colour("#e7ecf0", "#18222b")
    muted = Colour("#9aa7b3", "#566472")
    faint = Colour("#66727e", "#97a2ad")
    accent = Colour("#5aabff", "#1669c9")
    solid = Colour("#2273d2", "#1669c9")
    selection = Colour("#203a56", "#dbeafb")
    stop = Colour("#d62f35", "#cf262d")
    good = Colour("#4fce8b", "#14804a")
    warning = Colour("#f2b844", "#a36400")
    danger = Colour("#ff7377", "#c5232a")
    violet = Colour("#c199ff", "#7c46cf")
    info_wash = Colour("#1c3149", "#deebfa")
    good_wash = Colour("#19362b", "#dcf3e6")
    warning_wash = Colour("#3d3219", "#fcefd0")
    danger_wash = Colour("#462125", "#fce1e2")


SERIES = (Colours.accent, Colours.warning, Colours.good, Colours.violet, Colours.danger, Colours.muted)
"""For the curves of a plot, in order."""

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


def is_dark() -> bool:
    return Colours.ground.lightness() < 128


def apply_theme(app: QApplication, *, dark: bool) -> None:
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(_font())
    colours = {name: value for name, value in vars(Colours).items() if isinstance(value, Colour)}
    for colour in colours.values():
        colour.setRgb(QColor(colour.dark_name if dark else colour.light_name).rgb())
    app.setPalette(_palette())
    names = {name: colour.name() for name, colour in colours.items()}
    sheet = Template(resource("theme.qss").read_text("utf-8"))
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
