"""Points and segments on a table. Lengths are inches, and angles are radians clockwise from the x axis."""

import math
from collections.abc import Iterator

Point = tuple[float, float]
Segment = tuple[Point, Point]

TOUCH = 1e-7
"""Things this close are touching. It is far below any measurement, and far above the error of turning a shape."""


def offside(start: Point, end: Point, point: Point) -> float:
    """How far a point lies to the right of a line, with y pointing down."""
    (x, y), (to_x, to_y) = start, end
    return ((to_x - x) * (point[1] - y) - (to_y - y) * (point[0] - x)) / math.dist(start, end)


def along(start: Point, end: Point, point: Point) -> float:
    """How far along a line a point lies."""
    (x, y), (to_x, to_y) = start, end
    return ((to_x - x) * (point[0] - x) + (to_y - y) * (point[1] - y)) / math.dist(start, end)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + math.cos(angle) * length, start[1] + math.sin(angle) * length


def gap_to_point(segment: Segment, point: Point) -> float:
    if (length := math.dist(*segment)) <= TOUCH:
        return math.dist(segment[0], point)
    return math.dist(between(*segment, min(max(along(*segment, point) / length, 0), 1)), point)


def gap_between(one: Segment, other: Segment) -> float:
    if math.dist(*one) > TOUCH and math.dist(*other) > TOUCH and _straddles(one, other) and _straddles(other, one):
        return 0
    return min(*(gap_to_point(one, end) for end in other), *(gap_to_point(other, end) for end in one))


def rim_crossings(segment: Segment, centre: Point, radius: float) -> Iterator[Point]:
    """Where a segment meets a circle."""
    length, off = math.dist(*segment), offside(*segment, centre)
    if abs(off) <= radius:
        middle, half = along(*segment, centre), math.sqrt(radius**2 - off**2)
        yield from (between(*segment, at / length) for at in (middle - half, middle + half) if 0 <= at <= length)


def _straddles(one: Segment, other: Segment) -> bool:
    first, second = (offside(*one, end) for end in other)
    return min(first, second) < -TOUCH and max(first, second) > TOUCH
