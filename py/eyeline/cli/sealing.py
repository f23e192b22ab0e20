"""Lets an import replace what an earlier one wrote, and never a file that has been edited since."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from eyeline.cli.failure import Failure, writing
from eyeline.importers import Imported
from eyeline.site.output import write_whole

_SEAL = "# Another import may replace this file, for as long as nothing in it is changed ({}).\n"
_SUMS = re.compile(r"\(([0-9a-f]{8})(?:, picture ([0-9a-f]{8}))?\)")


def write_imported(made: Imported, scene: Path, sources: Sequence[Path], force: bool) -> list[Path]:
    """Nothing is written unless all may be, and no file is ever left half written. Returns the files."""
    picture_sum = made.picture and _checksum(made.picture[1])
    text = made.json if scene.suffix.lower() == ".json" else _sealed(made.text, picture_sum)
    contents = {scene: text.encode()}
    if made.picture:
        contents[scene.with_name(made.picture[0])] = made.picture[1]
    for path, content in contents.items():
        with writing(path):
            if not path.exists():
                continue
            if any(path.samefile(source) for source in sources):
                raise Failure(f"{path}: This is one of the files that the import reads. Choose another name.")
            if not path.is_file():
                raise Failure(f"{path}: This is not a plain file. Choose another name.")
            if not force and path.read_bytes() != content and not _is_untouched(path, scene):
                cause = "The file exists, and may hold work of yours. Choose another name, or add --force."
                raise Failure(f"{path}: {cause}")
    # The picture goes first, so that no scene names one that is missing.
    for path, content in reversed(contents.items()):
        with writing(path):
            write_whole(path.resolve(), content)
    return list(contents)


def _checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _sealed(text: str, picture: str | None) -> str:
    """The picture has no room for a seal, so its checksum goes in the scene's."""
    return _SEAL.format(_checksum(text.encode()) + (f", picture {picture}" if picture else "")) + text


def _is_untouched(path: Path, scene: Path) -> bool:
    """Whether the scene, or its picture, is as an import left it."""
    text = scene.read_bytes().decode(errors="replace").replace("\r\n", "\n") if scene.is_file() else ""
    seal, _, rest = text.partition("\n")
    sums = _SUMS.search(seal)
    if not sums or _sealed(rest, sums[2]) != text:
        return False
    return path == scene or sums[2] == _checksum(path.read_bytes())
