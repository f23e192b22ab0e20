"""Draws what any table has. Arguments are in inches, and `at` turns them into the picture's units."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from eyeline.draw import looks, tokens
from eyeline.draw.art import BADGES, PARTLY
from eyeline.draw.lettering import breadth, clipped
from eyeline.draw.marks import Stroke
from eyeline.draw.markup import Markup, join, number, pairs, tag
from eyeline.geometry.lanes import Lane, lane_end
from eyeline.geometry.plane import Box, Point, Segment, between, towards
from eyeline.geometry.shapes import Circle, Shape, encloses

SCALE = 40
NOTHING = Markup("")
TONE_BADGES = {**BADGES, "warn": PARTLY}
_MARGIN = 20
_TOKEN_RADIUS = 21
_PUFF = "m-11 7a6 6 0 0 1 1-12a8 8 0 0 1 15-2a7 7 0 0 1 5 14z"
_GRIPS = {
    "body": "M0-6V6M-6 0H6M-2-4l2-2 2 2M-2 4l2 2 2-2M-4-2l-2 2 2 2M4-2l2 2-2 2",
    "turn": "M4.5 2a5 5 0 1 1-1-5.5M4-7v4H0",
    "facing": "M4.5 2a5 5 0 1 1-1-5.5M4-7v4H0",
    "origin": "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0M-4-3l-3 3 3 3M4-3l3 3-3 3",
    "edge": "M0-3V3M-3 0H3",
}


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


def line(start: Point, end: Point) -> Stroke:
    return Stroke(at(start), at(end))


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


@lru_cache(maxsize=64)
def token(colour: str, figure: str, radius: float, *, is_chosen: bool = False, turn: float = 0) -> Markup:
    """A base at its true size. A broken rim tells the other sides from blue without colour."""
    size = radius * SCALE
    return join(
        [
            tag("circle", r=size, class_="e-chosen") if is_chosen else "",
            tag(
                "circle", r=max(size - 1, 1), class_=f"e-token e-f-{colour}" + (" e-rival" if colour != "blue" else "")
            ),
            tag(
                "g",
                looks.figure(figure),
                transform=f"rotate({number(turn)}) scale({size / _TOKEN_RADIUS:.2f})",
            ),
        ]
    )


def side_tokens(colours: Mapping[str, str]) -> dict[str, Markup]:
    return {tokens.side_name(side): token(colour, "", 0.5) for side, colour in colours.items()}


def unit(id_: str, name: str, base: Circle, size: float, *parts: str) -> Markup:
    reach, name_tag = _trimmings(name, base.radius, size)
    place = "{:g}, {:g}".format(*base.centre)
    return tag("g", reach, *parts, name_tag, transform=placed(base.centre), data_unit=id_, data_at=place)


@lru_cache(maxsize=64)
def _trimmings(name: str, radius: float, size: float) -> tuple[Markup, Markup]:
    return (
        tag("path", d=outline(Circle((0, 0), max(radius + 0.1, 0.55 * size))), class_="e-reach"),
        tag("g", tokens.name_tag(name, 13), transform=placed((0, radius), size)),
    )


def wedge(centre: Point, radius: float, first: float, last: float) -> str:
    steps = max(1, math.ceil((last - first) / 0.1))
    return polyline([centre, *(towards(centre, first + (last - first) * n / steps, radius) for n in range(steps + 1))])


def lanes(eye: Point, base: Circle, clear: Sequence["Fan"], tone: str, name: str, *, is_aside: bool = False) -> Markup:
    """A line down the middle of the widest lane, or to the centre if there is none, over the lanes themselves."""
    widest = max(clear, key=lambda fan: fan.lane[1] - fan.lane[0], default=None)
    drawn = tokens.sight_line(polyline((eye, widest.ends()[3] if widest else base.centre)), tone)
    fans = (
        tag("path", d="".join(fan.outline() for fan in clear), class_=f"e-lane e-f-{tone} e-s-{tone}")
        if clear and not is_aside
        else ""
    )
    return join([fans, tag("g", drawn, class_="e-aside" if is_aside else None, data_line=name, data_tone=tone)])


def badge(tone: str, eye: Point, base: Circle, size: float, glyph: Markup | None = None) -> Markup:
    """On the target's far shoulder."""
    angle = -0.75 * math.pi if eye[0] > base.centre[0] else -0.25 * math.pi
    shoulder = towards(base.centre, angle, base.radius + 0.18 * size)
    return tag("g", glyph or TONE_BADGES[tone], transform=placed(shoulder, 0.85 * size))


def chosen(shape: Shape, piece: str) -> Markup:
    return tag("path", d=outline(shape), class_="e-selection", data_piece=piece)


def grip(piece: str, kind: str, point: Point, size: float) -> Markup:
    radius = 10 if kind in ("body", "turn", "facing", "origin") else 6.5
    parts = [tag("circle", r=20, class_="e-reach"), tag("circle", r=radius, class_="e-grip")]
    glyph = tag("path", d=_GRIPS[kind], class_="e-shift") if kind in _GRIPS else ""
    return tag("g", *parts, glyph, transform=placed(point, size), data_piece=piece)


@dataclass(frozen=True)
class Area:
    shape: Shape

    def draw(self) -> Markup:
        return tag("path", d=outline(self.shape), class_="e-mark e-mark-area")


@dataclass(frozen=True)
class Lines:
    spans: Sequence[Segment]

    def draw(self) -> Markup:
        return tag("path", d="".join(map(polyline, self.spans)), class_="e-mark e-mark-line")


@dataclass(frozen=True)
class Fan:
    eye: Point
    base: Circle
    lane: Lane

    def ends(self) -> list[Point]:
        first, last = self.lane
        return [lane_end(self.eye, self.base, first + (last - first) * n / 6) for n in range(7)]

    def outline(self) -> str:
        return polyline([self.eye, *self.ends()]) + "z"

    def draw(self) -> Markup:
        return tag("path", d=self.outline(), class_="e-mark e-mark-area e-mark-fine")


@dataclass(frozen=True)
class Trail:
    """The ground that a base sweeps, with what the move costs."""

    points: Sequence[Point]
    radius: float
    tone: str
    label: str
    size: float

    def draw(self) -> Markup:
        d, (x, y) = polyline(self.points), between(self.points[0], self.points[-1], 0.85)
        return tag(
            "g",
            tag("path", d=d, stroke_width=2 * self.radius * SCALE, class_=f"e-swept e-s-{self.tone}"),
            tokens.sight_line(d, self.tone),
            words(self.label, (x, max(0.3, min(y, self.points[-1][1]) - self.radius - 0.25)), self.size, "e-sum"),
            data_trail=self.tone,
        )
