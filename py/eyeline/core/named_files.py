"""Reads the files that a scene names. None may be outside the scene's folder."""

import base64
import re
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from eyeline.core import limits
from eyeline.core.errors import Place, quoted
from eyeline.core.icons import read_picture_name
from eyeline.core.values import Value, fold
from eyeline.draw.looks import is_picture

_OPENINGS = {
    "image/png": rb"\x89PNG\r\n\x1a\n.{4}IHDR.{17}",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a.{7}",
    "image/webp": rb"RIFF.{4}WEBP",
    "image/svg+xml": rb"(?:\xef\xbb\xbf)?\s*+(?:<[?!].{0,20000}?)?<svg[\s>]",
}


def read_within(folder: Path, name: str, most: int, value: Value) -> bytes:
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            value.fail(f"{quoted(name)} is a link that leads out of the scene's folder. Put the file itself there.")
        if not path.is_file():
            value.fail(f"There is no file {quoted(name)} in the scene's folder.")
        if path.stat().st_size > most:
            value.fail(f"{quoted(name)} is larger than the limit of {most >> 20} MB.")
        return path.read_bytes()
    except (OSError, RuntimeError) as error:
        value.fail(f"Cannot read {quoted(name)}: {getattr(error, 'strerror', 'its links go round in a loop')}.")


def read_picture(folder: Path | None, name: str, value: Value) -> bytes:
    if folder is None:
        value.fail(f"This scene did not come from a folder, so there is nowhere to look for {quoted(name)}.")
    content = read_within(folder, name, limits.PICTURE_BYTES, value)
    if (kind := media_type(content)) is None:
        value.fail(f"{quoted(name)} is not a PNG, JPEG, WebP, GIF or SVG picture.")
    # In these two, a small file can unpack to fill the memory.
    if header := {"image/png": (">II", 16), "image/gif": ("<HH", 6)}.get(kind):
        width, height = struct.unpack_from(header[0], content, header[1])
        if width * height > limits.PICTURE_PIXELS:
            limit = f"{limits.PICTURE_PIXELS // 10**6} million"
            value.fail(f"{quoted(name)} is {width} by {height} pixels, and the limit is {limit}.")
    return content


def media_type(content: bytes) -> str | None:
    return next((kind for kind, opening in _OPENINGS.items() if re.match(opening, content, re.DOTALL)), None)


def data_url(picture: bytes) -> str:
    return f"data:{media_type(picture)};base64,{base64.b64encode(picture).decode()}"


def named_pictures(data: Mapping[str, Any], root: Place) -> Iterator[tuple[str, Value]]:
    """Each picture that a scene or its steps name, and where."""
    if "background" in data:
        name = data["background"]["picture"]
        yield name, Value(name, (*root, "background"))
    for key in ("unit", "step"):
        for index, table in enumerate(data.get(key, ())):
            for word, raw in table.items():
                if fold(word) == "icon" and is_picture(str(raw).strip()):
                    value = Value(raw, (*root, key, index, word))
                    yield read_picture_name(value), value
