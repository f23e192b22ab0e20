"""Packs a scene into the part of an address after `#`."""

import base64
import re
import zlib
from urllib.parse import parse_qs

from eyeline.core import limits
from eyeline.core.errors import SceneError

_VERSION = "1"
_DAMAGED = "This link is damaged, or was cut short. Ask for the whole link again."


def pack(text: str, step: int = 0) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"scene={_VERSION}.{packed}" + (f"&step={step}" if step else "")


def unpack(fragment: str) -> tuple[bytes, int]:
    """The scene's file, and the step to open it at."""
    fields = parse_qs(fragment.lstrip("#"))
    # Chat and mail programs add punctuation and line breaks to links.
    found = re.match(r"([0-9]{1,6})\.([\w-]+)", "".join(fields.get("scene", [""])[0].split()), re.ASCII)
    if not found:
        raise SceneError(_DAMAGED)
    if found[1] != _VERSION:
        raise SceneError("This link was made by a newer Eyeline than this one.")
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(found[2] + "=="), limits.FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise SceneError(_DAMAGED) from None
    if len(content) > limits.FILE_BYTES:
        raise SceneError(f"This link unpacks to more than the limit of {limits.FILE_BYTES >> 20} MB.")
    if not inflater.eof:
        raise SceneError(_DAMAGED)
    step = re.match(r"[0-9]{1,6}", fields.get("step", [""])[0])
    return content, int(step[0]) if step else 0
