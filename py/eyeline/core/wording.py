"""Puts a house's own words in place of Eyeline's, in all that a reader is shown."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from eyeline.core.rules import Finding, capital
from eyeline.core.steps import Outcome, Position
from eyeline.draw.markup import Markup, join
from eyeline.draw.picture import Picture

_Names = tuple[tuple[str, str], ...]
_TEXT = re.compile(r"(?<=>)[^<]+(?=</text>)")


class Wording:
    def __init__(self, names: _Names, kept: Iterable[str]) -> None:
        self._names = {word.replace("_", " "): own for word, own in names}
        phrases, words = (
            "|".join(map(re.escape, sorted(each, key=len, reverse=True))) or "(?!)" for each in (kept, self._names)
        )
        # All at once, so that two words can change places. A hyphen joins the parts of an author's own terrain.
        self._pattern = re.compile(rf"(?<![\w-])(?:{phrases}|(?:([Aa]n?) (?!{phrases}))?((?ai:{words}))(s?)(?![\w-]))")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._replacement, text)

    def _replacement(self, found: re.Match[str]) -> str:
        article, word, plural = found.groups()
        if word is None:
            return found[0]
        own = self._names[word.lower()]
        own = (capital(own) if word[0].isupper() else own) + ("" if own.endswith("s") else plural)
        return f"{article[0]}{'n' * (own[0].lower() in 'aeiou')} {own}" if article else own

    def finding(self, finding: Finding) -> Finding:
        return replace(finding, text=self(finding.text), test=self(finding.test))

    def outcome(self, outcome: Outcome[Any]) -> Outcome[Any]:
        return replace(
            outcome,
            headline=self(outcome.headline),
            findings=list(map(self.finding, outcome.findings)),
            readings=map(self.finding, outcome.readings),
            secrets=list(map(self.finding, outcome.secrets)),
            noticed={side: self(text) for side, text in outcome.noticed.items()},
        )

    def picture(self, picture: Picture) -> Picture:
        return replace(
            picture,
            layers={name: _drawn(self, layer) for name, layer in picture.layers.items()},
            description=self(picture.description),
            draw_inset=lambda: picture.inset and self.picture(picture.inset),
        )


def wording(*positions: Position) -> Wording:
    """A name such as "Wood Elves" is left alone. A thing that is called just "Smoke" is renamed with the word."""
    house = positions[0].house
    words = [word.replace("_", " ") for word, _ in house.names]
    names = ((name, name.lower()) for position in positions for name in position.proper_names())
    kept = {name for name, lower in names if lower not in words and any(word in lower for word in words)}
    return _wording(house.names, frozenset([*kept, *house.book.idioms]))


_wording = lru_cache(maxsize=16)(Wording)


@lru_cache(maxsize=1024)
def _drawn(words: Wording, layer: Markup) -> Markup:
    return Markup(_TEXT.sub(lambda text: join([words(html.unescape(text[0]))]), layer))
