"""Finds the files that a scene names. A name starts from the file that holds it, and may not leave the root."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from eyeline.core import limits
from eyeline.core.errors import quoted
from eyeline.core.values import Value
from eyeline.draw.looks import is_picture


class Folder(NamedTuple):
    path: Path
    """Where names start from."""
    root: Path
    """Nothing outside it is read."""

    @staticmethod
    def of(path: str | os.PathLike[str], root: str | os.PathLike[str] | None = None) -> "Folder":
        return Folder(Path(path).absolute(), Path(path if root is None else root).absolute())

    def find(self, name: str) -> Path:
        return Path(os.path.normpath(self.path.resolve() / name))

    def read(self, name: str, most: int, value: Value) -> bytes:
        try:
            root, spelt = self.root.resolve(), self.find(name)
            if not (path := spelt.resolve()).is_relative_to(root):
                how = "is a link that leads out of" if spelt.is_relative_to(root) else "is outside"
                value.fail(f"{quoted(name)} {how} the folder {quoted(root.name)}. Put the file itself in there.")
            if not path.is_file():
                value.fail(f"There is no file {quoted(name)}, starting from the folder {quoted(self.find('').name)}.")
            if path.stat().st_size > most:
                value.fail(f"{quoted(name)} is larger than the limit of {most >> 20} MB.")
            return path.read_bytes()
        except (OSError, RuntimeError) as error:
            value.fail(f"Cannot read {quoted(name)}: {getattr(error, 'strerror', 'its links go round in a loop')}.")


def read_file_name(value: Value) -> str:
    """A relative path, in its plainest spelling."""
    text = value.text(limits.PATH_LETTERS).replace("\\", "/")
    name = posixpath.normpath(text)
    if text.startswith("/") or ":" in text:
        value.fail(f'{quoted(text)} is not a path from this file. Write one such as "art/map.png" or "../house.toml".')
    if posixpath.basename(name) in (".", "..") or not text.isprintable():
        value.expected("a file's name")
    return name


def read_picture_name(value: Value) -> str:
    name = read_file_name(value)
    if not is_picture(name):
        value.fail(f"{quoted(name)} is not named as a picture. It must end in .png, .jpg, .webp, .gif or .svg.")
    return name
