"""Translation of user-facing text, for code with and without Qt."""

from collections.abc import Callable
from functools import partial
from numbers import Number
from typing import Any

_translate: Callable[[str], str] = str


class _Text(str):
    """Remembers its source, so that a child process's message arrives in the window's language."""

    source: str
    values: dict[str, object]

    def __reduce__(self) -> tuple[Any, ...]:
        plain = {name: v if isinstance(v, Number | str) else str(v) for name, v in self.values.items()}
        return partial(tr, self.source, **plain), ()


def set_translator(translate: Callable[[str], str]) -> None:
    """Route all text through `translate`. The window installs Qt's; commands stay in English."""
    global _translate
    _translate = translate


def tr(source: str, /, **values: object) -> str:
    """Translate `source`, then fill its `{fields}`. Call it on use, never at import."""
    template = _translate(source)
    text = _Text(template.format(**values) if values else template)
    text.source, text.values = source, values
    return text


def mark(source: str) -> str:
    """Mark a literal in a table or an enum for translation; pass it to `tr` where it is shown."""
    return source
