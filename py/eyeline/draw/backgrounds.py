"""Lays a house's picture over the ground. It stays hidden until a page has the picture, so the map is whole without."""

from collections.abc import Collection, Mapping
from typing import Any
from zlib import crc32

from eyeline.draw import hex_map
from eyeline.draw.looks import Background, image
from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.picture import view_box
from eyeline.draw.table_map import SCALE
from eyeline.draw.tokens import moved
from eyeline.geometry.hex_grid import HexGrid
from eyeline.geometry.hexes import Hex, label

_Rect = tuple[float, ...]
_HEX = 80, 70
_SAMPLE = "translate(0 21) scale(0.34)"


def on_table(background: Background, width: float, height: float) -> Markup:
    rect = tuple(length * SCALE for length in background.rect or (0, 0, width, height))
    return _hidden(tag("svg", _picture(background, rect), width=width * SCALE, height=height * SCALE))


def on_hexes(
    background: Background, grid: HexGrid[Any], known: Collection[Hex], samples: Mapping[Hex, Markup], lines: Markup
) -> Markup:
    """The picture shows only in the `known` hexes. `samples` are their terrain, and `lines` what the rules go by."""
    left, top, width, height = hex_map.extent(grid.columns, grid.rows)
    if background.rect:
        x, y, width, height = (length * _HEX[n % 2] for n, length in enumerate(background.rect))
        left, top = left + x, top + y
    rect, area = (left, top, width, height), hex_map.area(known)
    cells = (
        tag(
            "g",
            tag("g", samples[hex_], transform=_SAMPLE) if hex_ in samples else "",
            tag("text", label(hex_), y=-23.5, class_="e-label e-haloed"),
            transform=moved(hex_map.middle(hex_)),
        )
        for hex_ in known
    )
    # Named for its content, so that two pictures on one page cannot clash.
    clip = f"e-{crc32(area.encode()):x}"
    parts = (
        tag("clipPath", tag("path", d=area), id=clip),
        tag("g", _picture(background, rect), clip_path=f"url(#{clip})"),
        tag("path", d=area, class_="e-overlaid"),
        lines,
        *cells,
    )
    return _hidden(tag("svg", *parts, x=left, y=top, width=width, height=height, viewBox=view_box(rect)))


def _picture(background: Background, rect: _Rect) -> Markup:
    place: dict[str, float] = dict(zip(("x", "y", "width", "height"), rect, strict=True))
    opacity = f"{background.opacity:g}"
    return join(
        [
            tag("rect", **place, class_="e-f-plain"),
            image(background.picture, **place, opacity=opacity, preserveAspectRatio="none", class_="e-picture"),
        ]
    )


def _hidden(drawn: Markup) -> Markup:
    return tag("g", tag("g", drawn, class_="e-backdrop"), data_backdrop="", visibility="hidden")
