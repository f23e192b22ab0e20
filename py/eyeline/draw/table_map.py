"""Draws a table and what lies on it. Arguments are in inches, and `at` turns them into the picture's units."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from eyeline.draw import looks, tokens
from eyeline.draw.lettering import breadth, clipped
from eyeline.draw.markup import NOTHING, Markup, join, number, pairs, tag
from eyeline.geometry.plane import Box, Point, towards
from eyeline.geometry.shapes import Circle, Shape, encloses

SCALE = 40
_MARGIN = 20
_PUFF = "m-11 7a6 6 0 0 1 1-12a8 8 0 0 1 15-2a7 7 0 0 1 5 14z"


def at(point: Point) -> Point:
    return point[0] * SCALE, point[1] * SCALE


def under(point: Point) -> Point:
    return point[0] / SCALE, point[1] / SCALE


def legible(width: float) -> float:
    """How much to enlarge words and handles, which would shrink with a wide table."""
    return round(min(max(1.1, width / 12), 2), 2)


def box(width: float, height: float) -> tuple[float, float, float, float]:
    margin = _MARGIN * legible(width)
    return -margin, -margin, width * SCALE + 1.4 * margin, height * SCALE + 1.4 * margin


def polyline(points: Iterable[Point]) -> str:
    return "M" + pairs(points, SCALE)


def outline(shape: Shape) -> str:
    if not isinstance(shape, Circle):
        return polyline(shape.corners) + "z"
    (x, y), radius = at(shape.centre), round(shape.radius * SCALE, 1)
    half = f"a{number(radius)} {number(radius)} 0 1 1"
    return f"M{number(x - radius)} {number(y)}{half} {number(2 * radius)} 0{half} {number(-2 * radius)} 0z"


@lru_cache(maxsize=8)
def ground(width: float, height: float, colour: str) -> Markup:
    """With a ruler along two edges."""
    right, bottom = at((width, height))
    size, step = legible(width), next(step for step in (2, 5, 10, 50, 100) if max(width, height) / step <= 16)
    fine = 1 if step <= 5 else step // 5
    grid = [f"M{x * SCALE} 0V{number(bottom)}" for x in range(fine, math.ceil(width), fine)]
    grid += [f"M0 {y * SCALE}H{number(right)}" for y in range(fine, math.ceil(height), fine)]
    marks: list[tuple[int, Point]] = [(x, (x * SCALE, -6 * size)) for x in range(0, math.ceil(width), step)]
    marks += [(y, (-10 * size, y * SCALE + 4 * size)) for y in range(step, math.ceil(height), step)]
    return join(
        [
            tag("rect", width=right, height=bottom, class_=f"e-cell e-f-{colour}", data_table=""),
            tag("path", d="".join(grid), class_="e-inches"),
            *(tag("text", str(n), transform=placed(under(point), size), class_="e-label") for n, point in marks),
        ]
    )


def placed(point: Point, size: float = 1, degrees: float = 0) -> str:
    return (
        tokens.moved(at(point))
        + (f" rotate({number(degrees)})" if degrees else "")
        + (f" scale({size:.2f})" if size != 1 else "")
    )


def cropped(width: float, height: float, *parts: str) -> Markup:
    """What spills over the table's edge is cut off."""
    return tag("svg", *parts, width=width * SCALE, height=height * SCALE) if any(parts) else NOTHING


def words(text: str, point: Point, size: float, class_: str = "e-name") -> Markup:
    return tag("text", clipped(text, 34), transform=placed(point, size), class_=class_)


def caption(name: str, notes: Sequence[str], box: Box, size: float, table: Point, *, is_above: bool = False) -> Markup:
    """Under a feature if the table has room, where no unit that stands in it hides the words."""
    (left, top, right, bottom), (width, height) = box, table
    depth, half = 0.3 * size * len(notes), 0.07 * size * max([min(breadth(name), 20), *map(breadth, notes)])
    x, below = min(max((left + right) / 2, half), width - half), bottom + 0.3 * size
    above = top - depth - 0.12
    y = max(above, 0.4 * size) if below + depth >= height or (is_above and above > 0.25 * size) else below
    lines = (words(text, (x, y + 0.3 * size * n), size, "e-types") for n, text in enumerate(notes, 1))
    return join([words(name, (x, y), size), *lines])


def scatter(shape: Shape, spacing: float, margin: float, most: int = 60) -> list[Point]:
    """Evenly spread points inside a shape. They depend on nothing else, and move with it."""
    left, top, right, bottom = shape.box
    spacing = max(spacing, math.sqrt((right - left) * (bottom - top) / most), max(right - left, bottom - top) / most)
    columns, rows = (max(1, round(size / spacing)) for size in (right - left, bottom - top))
    points = [
        (left + (right - left) * (x + 0.5 + (0.16 if y % 2 else -0.16) * (rows > 1 and columns > 1)) / columns,
         top + (bottom - top) * (y + 0.5) / rows)
        for y in range(rows) for x in range(columns)
    ]  # fmt: skip
    return [point for point in points if encloses(shape, Circle(point, margin))]


def stamped(spots: Sequence[Point], d: str) -> str:
    return "".join(polyline([spot]) + d for spot in spots)


def painted(shape: Shape, look: looks.Look, edge: str) -> Markup:
    """A feature of one of the house's types. `edge` has the classes of its outline, which tell what it does."""
    d, spots = outline(shape), scatter(shape, 0.45, 0.14, 150) or [middle(shape)]
    return join(
        [
            tag("path", d=d, class_="e-f-plain"),
            look.drawn(d, map(at, spots)),
            tag("path", d=d, fill="none", class_=edge),
        ]
    )


def backdrop(background: looks.Background | None, width: float, height: float) -> dict[str, Markup]:
    """The layer for a house's picture, if it has one."""
    if background is None:
        return {}
    from eyeline.draw.backgrounds import on_table

    return {"ground-picture": on_table(background, width, height)}


def giving_way(background: looks.Background | None, features: Markup) -> Markup:
    return tag("g", features, class_="e-see-through") if background else features


def cloud(shape: Shape, *, is_thin: bool = False) -> Markup:
    puffs = stamped(scatter(shape, 1.3 if is_thin else 0.8, 0.28), _PUFF)
    return join([tag("path", d=outline(shape), class_="e-fumes"), tag("path", d=puffs, class_="e-puff")])


def middle(shape: Shape) -> Point:
    """A point well inside, even if the shape is concave."""
    if shape.gap(shape.centre) < -0.4:
        return shape.centre
    return min([shape.heart, *scatter(shape, 0.2, 0, 100)], key=lambda point: round(shape.gap(point), 2))


def wedge(centre: Point, radius: float, first: float, last: float) -> str:
    steps = max(1, math.ceil((last - first) / 0.1))
    return polyline([centre, *(towards(centre, first + (last - first) * n / steps, radius) for n in range(steps + 1))])
