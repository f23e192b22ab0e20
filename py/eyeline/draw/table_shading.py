"""Shades parts of a table: what lamps leave dark, and where a unit can walk."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.table_map import SCALE, outline, polyline
from eyeline.geometry.plane import Point
from eyeline.geometry.shapes import Circle, Polygon, Shape

Lit = Sequence[Sequence[Point]]


def rim_lamps(base: Circle) -> list[Point]:
    """Between them they light very nearly every spot from which the base can be seen."""
    return list(Circle(base.centre, base.radius * 0.999).polygon(12).corners)


def darkness(width: float, height: float, ground: Lit, zones: Sequence[tuple[Shape, Lit]] = ()) -> Markup:
    """Dims all that no outline lights. Within each zone, that zone's outlines count in place of the ground's."""
    whole = outline(Polygon.filling((0, 0, width, height)))
    if len(ground) == 1 and not zones:
        return tag("path", d=f"{whole}{polyline(ground[0])}z", fill_rule="evenodd", class_="e-shadow")
    parts = [tag("path", d=whole, fill="#fff"), _lit(ground)]
    for shape, lit in zones:
        edge = tag("path", d=outline(shape), fill="#fff")
        parts += [tag("clipPath", edge, id=_name(edge)), edge, tag("g", _lit(lit), clip_path=f"url(#{_name(edge)})")]
    return _masked(width, height, join(parts), "e-shadow")


@dataclass(frozen=True)
class Reach:
    width: float
    height: float
    outlines: Lit
    taken: Sequence[Circle]
    """Where a move may not end."""

    def draw(self) -> Markup:
        areas = (tag("path", d=polyline(points) + "z") for points in self.outlines)
        holes = (tag("path", d=outline(circle)) for circle in self.taken)
        mask = join([tag("g", *areas, fill="#fff", stroke="#fff"), *holes])
        return _masked(self.width, self.height, mask, "e-walkable")


def _lit(outlines: Lit) -> Markup:
    return join(tag("path", d=polyline(points) + "z") for points in outlines if points)


def _masked(width: float, height: float, mask: Markup, class_: str) -> Markup:
    sheet = tag("rect", width=width * SCALE, height=height * SCALE, class_=class_, mask=f"url(#{_name(mask)})")
    return join([tag("mask", mask, id=_name(mask)), sheet])


def _name(markup: str) -> str:
    """From the content, so that two pictures on one page cannot clash."""
    return f"e-{crc32(markup.encode()):x}"
