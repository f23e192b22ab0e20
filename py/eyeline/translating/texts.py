"""Gathers every text that a reader of the site can meet."""

from collections.abc import Iterator
from pathlib import Path

from jinja2.ext import extract_from_ast

from eyeline.language.templates import message
from eyeline.lessons.page import environment
from eyeline.lessons.sheets import equip
from eyeline.site import PACKAGE, WEB
from eyeline.site.script_words import script_texts
from eyeline.translating.python_texts import Text, python_texts

Found = Iterator[tuple[str, Text]]
"""Each text with the name of its file."""


def interface_texts() -> Found:
    for path in sorted((WEB / "templates").glob("*.html")):
        yield from ((f"templates/{path.name}", text) for text in _template_texts(_read(path)))
    for path in sorted((WEB / "js").rglob("*.js")):
        yield from ((path.relative_to(WEB).as_posix(), Text(*each)) for each in script_texts(_read(path)))
    for path in sorted(PACKAGE.rglob("*.py")):
        yield from ((path.relative_to(PACKAGE).as_posix(), text) for text in python_texts(_read(path)))


def _template_texts(source: str) -> Iterator[Text]:
    for line, function, given in extract_from_ast(equip(environment()).parse(source), babel_style=False):
        words = tuple(message(word) for word in ([given] if isinstance(given, str) else given or ()) if word)
        if words:
            yield Text(line, words[1:], words[0]) if function == "pgettext" else Text(line, words)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
