"""Bring the Chinese catalogue up to date with the source, and compile it.

    python installer/translations.py [ENGLISH CHINESE]...

Each pair adds or replaces one translation. Lists what still has none, and then exits with status 1.
"""

import argparse
import ast
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "pickdesk_zh_CN.ts"
CREDIT = "Model-translated; no person has reviewed it. 由模型翻译，未经人工审校。"


def marked_arguments() -> Iterator[tuple[Path, ast.expr]]:
    """The first argument of every `tr` and `mark` call in the product, with its file."""
    for path in sorted((ROOT / "app").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("tr" | "mark"), [argument, *_]):
                    yield path, argument


def sources() -> set[str]:
    return {str(node.value) for _, node in marked_arguments() if isinstance(node, ast.Constant)}


def read(path: Path = CATALOGUE) -> dict[str, str]:
    messages = ElementTree.parse(path).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write(translations: dict[str, str]) -> None:
    """Sorted and without line numbers, so that the file changes only when a text does."""
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    root.append(ElementTree.Comment(f" {CREDIT} "))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "PickDesk"
    for source, translation in sorted(translations.items()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root, "")
    CATALOGUE.write_bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")


def main() -> int:
    parser = argparse.ArgumentParser(description="Update and compile the Chinese catalogue.")
    parser.add_argument("pairs", nargs="*", metavar="ENGLISH CHINESE", help="a text and its translation")
    pairs = parser.parse_args().pairs
    if len(pairs) % 2:
        parser.error("each English text needs its Chinese after it")
    given, wanted = dict(zip(pairs[::2], pairs[1::2], strict=True)), sources()
    if unknown := given.keys() - wanted:
        parser.error(f"no tr() or mark() has the text {min(unknown)!r}")
    known = read() | given
    write({source: known.get(source, "") for source in wanted})
    lrelease = Path(sysconfig.get_path("scripts"), "pyside6-lrelease")
    subprocess.run([lrelease, "-silent", CATALOGUE, "-qm", CATALOGUE.with_suffix(".qm")], check=True)
    missing = sorted(source for source in wanted if not known.get(source))
    for source in missing:
        print(f"Not translated: {source!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
