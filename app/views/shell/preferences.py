"""Theme and language."""

from functools import cache
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from app.models.resources import resource
from app.models.settings import Settings
from app.models.text import set_translator

CONTEXT = "PickDesk"
LANGUAGES = {"en": "English", "zh_CN": "简体中文（模型翻译 · model-translated）"}


class Preferences(Settings):
    theme: Literal["dark", "light"] = "dark"
    language: Literal["en", "zh_CN"] = "en"


def _catalogue(language: str) -> Path:
    return resource("translations", f"pickdesk_{language}.qm")


def languages() -> dict[str, str]:
    return {code: name for code, name in LANGUAGES.items() if code == "en" or _catalogue(code).is_file()}


@cache
def _translators(language: str) -> tuple[QTranslator, QTranslator]:
    """Ours, and Qt's for its own dialogs. Kept for good, as a worker may be in the middle of using one."""
    ours, qts = QTranslator(), QTranslator()
    ours.load(str(_catalogue(language)))
    qts.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return ours, qts


def apply_language(language: str) -> None:
    for code in LANGUAGES:
        QCoreApplication.removeTranslator(_translators(code)[1])
    ours, qts = _translators(language)
    QCoreApplication.installTranslator(qts)
    set_translator(cache(lambda source: ours.translate(CONTEXT, source) or source))
