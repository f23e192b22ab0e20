"""The parts of a PNG file."""

import struct
import zlib
from collections.abc import Iterator, Mapping

_SIGNATURE = 8
_HEADER_END = 33
_PIXELS_IN_A_METRE = 96 / 0.0254


def annotated(png: bytes, texts: Mapping[str, str], scale: float) -> bytes:
    """With its words, and the density at which it is as large on paper as the SVG."""
    density = round(_PIXELS_IN_A_METRE * scale)
    chunks = [_chunk(b"iTXt", key.encode() + bytes(5) + text.encode()) for key, text in texts.items() if text]
    chunks.append(_chunk(b"pHYs", struct.pack(">IIB", density, density, 1)))
    return png[:_HEADER_END] + b"".join(chunks) + png[_HEADER_END:]


def scanlines(png: bytes) -> bytes:
    """Still filtered."""
    return zlib.decompress(b"".join(content for kind, content in read(png) if kind == b"IDAT"))


def read(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = _SIGNATURE
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        yield kind, png[start + 8 : start + 8 + length]
        start += length + 12


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
