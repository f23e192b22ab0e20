"""Reads a unit's icon, and the names of the files that a scene refers to."""

from eyeline.core import limits
from eyeline.core.errors import quoted
from eyeline.core.values import Value
from eyeline.draw.art import FIGURES
from eyeline.draw.looks import is_picture

_LONGEST_EMOJI = 10
_JOINERS = "\u200d\ufe0f\U000e007f"


def read_icon(value: Value) -> str:
    """One of our figures, a few letters, an emoji or a picture's file."""
    text = value.text(limits.PATH_LETTERS)
    if len(text) > 3 and ("." in text or "/" in text):
        return read_picture_name(value)
    is_emoji = len(text) <= _LONGEST_EMOJI and any(joiner in text for joiner in _JOINERS)
    is_short = len(text) <= 2 or (len(text) == 3 and text == text.upper() and text.lower() not in FIGURES)
    return text if is_short or is_emoji else value.keyword(FIGURES, "icon")


def read_picture_name(value: Value) -> str:
    name = read_file_name(value)
    if not is_picture(name):
        value.fail(f"{quoted(name)} is not named as a picture. It must end in .png, .jpg, .webp, .gif or .svg.")
    return name


def read_file_name(value: Value) -> str:
    """A path that stays within the scene's folder, as far as its spelling can tell."""
    text = value.text(limits.PATH_LETTERS).replace("\\", "/")
    parts = [part for part in text.split("/") if part not in ("", ".")]
    if not parts or not text.isprintable():
        value.expected("a file's name")
    if text.startswith("/") or ":" in text or ".." in parts:
        value.fail(
            f"{quoted(text)} is not within the scene's folder. Put the file there, and give its path from there."
        )
    return "/".join(parts)
