"""How much room words take, in narrow letters. No font is at hand to measure them."""

from unicodedata import category, east_asian_width

_UNSPACED = ("Mn", "Me", "Cf")  # not shown


def breadth(text: str) -> int:
    """An East Asian letter counts as two, and an accent that sits on another letter as none."""
    return len(text) if text.isascii() else sum(map(_breadth, text))


def clipped(text: str, most: int) -> str:
    if breadth(text) <= most:
        return text
    text = text[: 2 * most]
    while breadth(text) >= most:
        text = text[:-1]
    return text + "…"


def _breadth(letter: str) -> int:
    return 0 if category(letter) in _UNSPACED else 2 if east_asian_width(letter) in "WF" else 1
