"""Translation of user-facing text, for code with and without Qt."""

import re
from collections.abc import Callable
from functools import partial
from numbers import Number
from typing import Any

_translate: Callable[[str], str] = str
_FIELD = re.compile(r"\{(\w+)[^}]*\}")


class _Text(str):
    """Remembers its source, so that a child process's message arrives in the window's language."""

    source: str
    values: dict[str, object]

    def __str__(self) -> str:
        return self  # So that str(error) remembers it too.

    def __reduce__(self) -> tuple[Any, ...]:
        plain = {name: v if isinstance(v, Number | str) else str(v) for name, v in self.values.items()}
        return partial(tr, self.source, **plain), ()


def set_translator(translate: Callable[[str], str]) -> None:
    """Route all text through `translate`. The window installs Qt's; commands stay in English."""
    global _translate
    _translate = translate


def tr(source: str, /, **values: object) -> str:
    """Translate `source`, then fill its `{fields}`. Call it on use, never at import."""
    text = _Text(_fill(source, values, _translate))
    text.source, text.values = source, values
    return text


def mark(source: str) -> str:
    """Mark a literal in a table or an enum for translation; pass it to `tr` where it is shown."""
    return source


def in_english(text: str) -> str:
    """What `tr` made, as it reads in English: the form in which to store it."""
    return _fill(text.source, text.values, str) if isinstance(text, _Text) else text


def in_present_language(text: str) -> str:
    """What `tr` made, translated afresh: the rig's messages outlast a change of language."""
    return tr(text.source, **text.values) if isinstance(text, _Text) else text


def source_of(text: str) -> str | None:
    """The literal from which `tr` made `text`, if it filled in nothing but figures."""
    if isinstance(text, _Text) and all(isinstance(value, Number) for value in text.values.values()):
        return text.source
    return None


def retell(source: str, english: str | None = None) -> str:
    """Translate a stored sentence that was made from `source`. With none, dots stand for its figures."""
    if english is None:
        return _FIELD.sub("…", _translate(source))
    parts = _FIELD.split(source)
    found = len(parts) > 1 and re.fullmatch("(.*)".join(map(re.escape, parts[::2])), english)
    if not found:
        return _translate(english)
    figures = dict(zip(parts[1::2], found.groups(), strict=True))
    return _FIELD.sub(lambda field: figures[field[1]], _translate(source))


def _fill(source: str, values: dict[str, object], translate: Callable[[str], str]) -> str:
    if not values:
        return translate(source)
    inner = {name: _fill(v.source, v.values, translate) for name, v in values.items() if isinstance(v, _Text)}
    return translate(source).format_map(values | inner)
