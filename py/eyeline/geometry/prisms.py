"""Upright prisms, and the straight lines that pass through them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from eyeline.geometry.plane import TOUCH, Point, gap_to_point
from eyeline.geometry.shapes import Circle, Polygon, Shape

Spot = tuple[float, float, float]
"""A point, with its height."""
Span = tuple[float, float]
Hit = tuple[int, float, float]
_HAIR = 4 * TOUCH


@dataclass(frozen=True)
class Prism:
    shape: Shape
    bottom: float
    top: float

    @cached_property
    def bound(self) -> Circle:
        """A circle that holds its plan."""
        if isinstance(self.shape, Circle):
            return self.shape
        centre = self.shape.centre
        return Circle(centre, max(math.dist(centre, corner) for corner in self.shape.corners))

    def is_near(self, start: Point, end: Point, reach: float) -> bool:
        """Seen from above."""
        bound, (from_x, from_y) = self.bound, start
        (x, y), across, down, most = bound.centre, end[0] - from_x, end[1] - from_y, bound.radius + reach + _HAIR
        # Most of a table is far to one side, and this is all that is spent on it.
        if abs(across * (y - from_y) - down * (x - from_x)) > most * math.hypot(across, down):
            return False
        return gap_to_point((start, end), bound.centre) < most and self.shape.is_swept_by((start, end), reach + _HAIR)

    def gap(self, disc: Circle, height: float) -> float:
        """To a level disc."""
        across = max(0, self.shape.gap(disc.centre) - disc.radius)
        return math.hypot(across, max(0, self.bottom - height, height - self.top))

    def meets(self, other: Circle, bottom: float, top: float) -> bool:
        """Whether it overlaps an upright cylinder."""
        is_level = min(self.top, top) - max(self.bottom, bottom) > TOUCH
        is_close = is_level and self.bound.gap(other.centre) < other.radius
        return is_close and self.shape.gap(other.centre) < other.radius - TOUCH


def spans(outline: Shape | Sequence[Point], x: float, y: float, across: float, down: float) -> list[Span]:
    """The stretches of an endless line that lie in an outline, as distances along a direction of length 1."""
    if isinstance(outline, Circle):
        to_x, to_y = outline.centre[0] - x, outline.centre[1] - y
        middle, square = to_x * across + to_y * down, outline.radius**2 - (to_x * down - to_y * across) ** 2
        return [(middle - math.sqrt(square), middle + math.sqrt(square))] if square > 0 else []
    corners = outline.corners if isinstance(outline, Polygon) else outline
    hits, (last_x, last_y) = [], corners[-1]
    last = (last_x - x) * down - (last_y - y) * across
    for next_x, next_y in corners:
        off = (next_x - x) * down - (next_y - y) * across
        if (off > 0) != (last > 0):
            share = last / (last - off)
            far = (last_x + (next_x - last_x) * share - x) * across + (last_y + (next_y - last_y) * share - y) * down
            hits.append((far, 1 if off > 0 else -1))
        last_x, last_y, last = next_x, next_y, off
    # By winding, because an outline that has been grown may overlap itself.
    found, depth, start = [], 0, 0.0
    for far, turn in sorted(hits):
        start, depth = far if not depth else start, depth + turn
        if not depth:
            found.append((start, far))
    return found


def crossings(prisms: Sequence[Prism], start: Spot, end: Spot) -> list[Hit]:
    """Each prism's number, with the shares of the line at which it goes in and comes out.

    The line is shifted a hair to each side and up and down, and crosses only where all four are inside something.
    So it may graze a prism or run in the angle of two, but not slip between two that touch.
    """
    one = _shifted(prisms, start, end, _HAIR, _HAIR)
    other = _shifted(prisms, start, end, -_HAIR, -_HAIR) if one else []
    # A prism that holds two opposite shifts holds the other two.
    if [hit[0] for hit in one] == [hit[0] for hit in other] and all(b - a > 1e-3 for _, a, b in one + other):
        return [
            (n, max(a, c), min(b, d)) for (n, a, b), (_, c, d) in zip(one, other, strict=True) if max(a, c) < min(b, d)
        ]
    if not (found := _shared(one, other)):
        return []
    across = _shared(_shifted(prisms, start, end, _HAIR, -_HAIR), _shifted(prisms, start, end, -_HAIR, _HAIR))
    return sorted(
        {
            (number, max(first, low), max(first, low, min(last, high)))
            for own, rest in ((found, across), (across, found))
            for number, first, last in own
            for low, high in _joined([hit[1:] for hit in rest], 1e-6)
            if min(last, high) - max(first, low) > -1e-6
        }
    )


def fill(shapes: Sequence[Shape], disc: Circle, spacing: float) -> bool:
    """Whether the shapes together cover a disc, judged along chords that are `spacing` apart both ways."""
    # The count is even, so that no chord runs along a seam through the centre.
    count = 2 * math.ceil(disc.radius / spacing)
    for step, (across, down) in product(range(count), ((1, 0), (0, 1))):
        off = disc.radius * ((2 * step + 1) / count - 1)
        x, y, half = disc.centre[0] + off * down, disc.centre[1] + off * across, math.sqrt(disc.radius**2 - off**2)
        covered = _joined([span for shape in shapes for span in spans(shape, x, y, across, down)], _HAIR)
        if not any(first - _HAIR <= -half and half <= last + _HAIR for first, last in covered):
            return False
    return True


def gap_to_disc(spot: Spot, disc: Circle, height: float) -> float:
    return math.hypot(
        max(0, math.hypot(spot[0] - disc.centre[0], spot[1] - disc.centre[1]) - disc.radius), spot[2] - height
    )


def part_way(start: Spot, end: Spot, share: float) -> Spot:
    (x, y, z), (to_x, to_y, to_z) = start, end
    return x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share


def _joined(stretches: Sequence[Span], slack: float) -> list[Span]:
    joined: list[Span] = []
    for first, last in sorted(stretches):
        if joined and first <= joined[-1][1] + slack:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _shared(one: Sequence[Hit], other: Sequence[Hit]) -> set[Hit]:
    """Where two shifts of a line are both inside something."""
    found = set()
    for (number, first, last), (partner, its_first, its_last) in product(one, other):
        low, high = max(first, its_first), min(last, its_last)
        if high - low > (1e-6 if number == partner else -1e-6):
            found |= {(number, low, max(low, high)), (partner, low, max(low, high))}
    return found


def _shifted(prisms: Sequence[Prism], start: Spot, end: Spot, hair: float, lift: float) -> list[Hit]:
    length = math.hypot(end[0] - start[0], end[1] - start[1])
    across, down = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length > TOUCH else (1, 0)
    x, y, z = start[0] + down * hair, start[1] - across * hair, start[2] + lift
    rise, length = end[2] - start[2], max(length, TOUCH)
    found = []
    for number, prism in enumerate(prisms):
        low, high = 0.0, 1.0
        if abs(rise) > TOUCH:
            a, b = (prism.bottom - z) / rise, (prism.top - z) / rise
            low, high = max(0, min(a, b)), min(1, max(a, b))
        elif not prism.bottom < z < prism.top:
            continue
        for near, far in spans(prism.shape, x, y, across, down) if low < high else ():
            first, last = max(low, near / length), min(high, far / length)
            if first < last:
                found.append((number, first, last))
    return found
