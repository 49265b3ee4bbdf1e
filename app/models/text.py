"""Translation of user-facing text, for code with and without Qt."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    """Route all text through `translate`. The window installs Qt's; commands stay in English."""
    global _translate
    _translate = translate


def tr(source: str, /, **values: object) -> str:
    """Translate `source`, then fill its `{fields}`. Call it on use, never at import."""
    text = _translate(source)
    return text.format(**values) if values else text


def mark(source: str) -> str:
    """Mark a literal in a table or an enum for translation; pass it to `tr` where it is shown."""
    return source
