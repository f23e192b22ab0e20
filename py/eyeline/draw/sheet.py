"""A picture as a self-contained SVG document."""

import html
import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import replace

from eyeline.draw import printing
from eyeline.draw.key import samples
from eyeline.draw.lettering import breadth
from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.palette import fixed
from eyeline.draw.picture import Picture, style_sheet, view_box
from eyeline.draw.tokens import moved

_LINE = 21
_LETTER = 8
_KEY_LINE = 32
_NARROWEST = 280
_IMAGE = re.compile(r"<image data-picture=[^>]*></image>")
_STAND_IN = re.compile(r'<g data-stand-in="[^"]*">')


def document(
    picture: Picture, title: str, caption: str, description: str, worded: Callable[[str], str], *, for_print: bool
) -> str:
    """The map, and under it the inset, the key and the caption."""
    picture = _without_legend(picture) if for_print else picture
    left, top, width, height = picture.box
    width = max(width, _NARROWEST) if caption or for_print else width
    parts = list(picture.sharp_layers.values())
    if inset := picture.inset:
        width, size = max(width, inset.box[2]), {"width": inset.box[2], "height": inset.box[3]}
        parts.append(tag("svg", *inset.layers.values(), x=left, y=top + height, viewBox=view_box(inset.box), **size))
        height += inset.box[3]
    # A wide map is shrunk to fit a page, and its words would shrink with it.
    zoom = round(max(1, width / 800), 2)
    named = [(worded(name), sample) for name, sample in samples(picture)] if for_print else []
    key, depth = _key(named, width / zoom)
    lines = _wrapped(caption, int(width / zoom - 16) // _LETTER)
    words = (tag("text", line, x=8, y=depth + _LINE * n, class_="e-caption") for n, line in enumerate(lines, 1))
    parts.append(tag("g", key, *words, transform=f"{moved((left, top + height))} scale({zoom:g})"))
    height += (depth + _LINE * len(lines) + 12 * bool(lines)) * zoom
    return str(
        tag(
            "svg",
            tag("title", title),
            tag("desc", description),
            tag("style", printing.style_sheet() if for_print else fixed(style_sheet())),
            printing.PATTERNS if for_print else "",
            tag("rect", x=left, y=top, width=width, height=height, class_="e-sheet"),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=view_box((left, top, width, height)),
            width=width,
            height=height,
            class_="e-map",
            role="img",
        )
    )


def embedding(document: str, address: Callable[[str], str]) -> str:
    """With each picture that it shows written into it, once however many units have it."""
    shared: dict[str, str] = {}

    def use(image: re.Match[str]) -> str:
        return tag("use", href=f"#{shared.setdefault(image[0], f'e-picture-{len(shared)}')}")

    def defined(image: str, id_: str) -> str:
        name = html.unescape(image.split('"')[1])
        return image.replace("<image ", f'<image id="{id_}" href="{address(name)}" ', 1)  # not shown

    body = _IMAGE.sub(use, document).replace('<g data-backdrop="" visibility="hidden">', "<g>")
    body = _STAND_IN.sub('<g display="none">', body)
    definitions = "".join(defined(*each) for each in shared.items())
    return body.replace("</style>", f"</style><defs>{definitions}</defs>", 1) if shared else body


def _wrapped(text: str, most: int) -> list[str]:
    """textwrap counts letters, so each wide one is padded while it works."""
    padded = "".join(letter.rjust(breadth(letter), "\0") for letter in text)
    return list(filter(None, (line.replace("\0", "") for line in textwrap.wrap(padded, most))))


def _without_legend(picture: Picture) -> Picture:
    """An inset's legend has every mark that might be drawn. In print, the key takes its place."""
    if not (inset := picture.inset) or "legend" not in inset.layers:
        return picture
    layers = {name: layer for name, layer in inset.layers.items() if name != "legend"}
    shorter = replace(inset, layers=layers, box=(*inset.box[:3], inset.box[3] - inset.legend_depth))
    return replace(picture, draw_inset=lambda: shorter)


def _key(named: Iterable[tuple[str, Markup]], width: float) -> tuple[Markup, float]:
    """The entries, flowed into lines, and how deep they go."""
    entries: list[Markup] = []
    x, y = 8, 0
    for name, sample in named:
        length = 54 + _LETTER * breadth(name)
        if not entries or x + length > width:
            x, y = 8, y + _KEY_LINE
        drawn = tag("g", sample, transform=moved((x + 14, y - 14)) + " scale(0.6)")
        entries.append(join([drawn, tag("text", name, x=x + 33, y=y - 9, class_="e-caption")]))
        x += length
    return join(entries), y
