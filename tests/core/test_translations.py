"""The Chinese catalogue against the source. `python installer/translations.py` mends most failures here."""

import ast
import re
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator

from app.models.crops import shipped_crops
from app.views.shell.preferences import CONTEXT
from installer.translations import CATALOGUE, marked_arguments, read, sources

CHINESE = read()


def fields(text):
    return sorted(part[1:] for part in Formatter().parse(text) if part[1] is not None)


def test_every_text_is_translated_and_none_is_left_over():
    assert sources() == {source for source, chinese in CHINESE.items() if chinese}


def test_every_shipped_crop_and_class_has_a_name():
    assert {name for crop in shipped_crops().values() for name in (crop.name, *crop.classes)} <= set(CHINESE)


def test_translations_keep_their_fields_and_formats():
    assert [source for source, chinese in CHINESE.items() if fields(source) != fields(chinese)] == []


def test_no_sentence_is_merely_copied():
    sentences = (source for source in CHINESE if re.search(r"[a-z]{3} [a-z]{2}", source))
    assert [source for source in sentences if not re.search("[一-鿿]", CHINESE[source])] == []


@pytest.mark.usefixtures("qapp")
def test_the_compiled_catalogue_is_up_to_date():
    compiled = QTranslator()
    assert compiled.load(str(CATALOGUE.with_suffix(".qm")))
    assert {source: compiled.translate(CONTEXT, source) for source in CHINESE} == CHINESE


def test_no_text_is_put_together_before_it_is_translated():
    """An f-string, a sum or a `format` would be in no catalogue, and a choice would hide its literals."""

    def is_built(node):
        if isinstance(node, ast.Call):
            return isinstance(node.func, ast.Attribute) and node.func.attr in ("format", "join")
        return isinstance(node, ast.JoinedStr | ast.BinOp | ast.IfExp | ast.BoolOp)

    assert [f"{path}:{node.lineno}" for path, node in marked_arguments() if is_built(node)] == []
