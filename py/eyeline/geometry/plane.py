"""Points and segments on a table. Lengths are inches, and angles are radians clockwise from the x axis."""

import math
from collections.abc import Iterable, Iterator

Point = tuple[float, float]
Segment = tuple[Point, Point]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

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


def relative(line: Segment, segments: Iterable[Segment]) -> Iterator[tuple[Segment, float, float, float, float]]:
    """Each segment, with `along` and `offside` for each of its ends. It is the inner loop of most sight."""
    (x, y), length = line[0], math.dist(*line)
    across, down = (line[1][0] - x) / length, (line[1][1] - y) / length
    for segment in segments:
        (ax, ay), (bx, by) = segment
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        yield (
            segment,
            ax * across + ay * down,
            ay * across - ax * down,
            bx * across + by * down,
            by * across - bx * down,
        )


def alongside(line: Segment, segments: Iterable[Segment], reach: float) -> list[Segment]:
    """Those that come within `reach` of the endless line."""
    return [segment for segment, _, a, _, b in relative(line, segments) if min(a, b) < reach and max(a, b) > -reach]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + math.cos(angle) * length, start[1] + math.sin(angle) * length


def turned(point: Point, centre: Point, angle: float) -> Point:
    return towards(centre, bearing(centre, point) + angle, math.dist(centre, point))


def box_of(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def nearest(segment: Segment, point: Point) -> Point:
    (x, y), (to_x, to_y) = segment
    across, down = to_x - x, to_y - y
    ahead, whole = (point[0] - x) * across + (point[1] - y) * down, across * across + down * down
    if 0 < ahead < whole:
        return x + across * ahead / whole, y + down * ahead / whole
    return segment[ahead > 0]


def gap_to_point(segment: Segment, point: Point) -> float:
    return math.dist(nearest(segment, point), point)


def share_at(segment: Segment, line: Segment, offset: float = 0) -> float | None:
    """How much of a segment lies before an endless line, moved so far to its right. None if they do not meet."""
    first, last = offside(*line, segment[0]) - offset, offside(*line, segment[1]) - offset
    is_met = min(first, last) <= TOUCH and max(first, last) >= -TOUCH and abs(first - last) > TOUCH
    return min(max(first / (first - last), 0), 1) if is_met else None


def crosses(one: Segment, other: Segment) -> bool:
    return math.dist(*one) > TOUCH and math.dist(*other) > TOUCH and _straddles(one, other) and _straddles(other, one)


def tangent(start: Point, start_radius: float, end: Point, end_radius: float) -> tuple[float, float] | None:
    """The heading and length of the line that leaves one circle and meets another.

    It passes a circle clockwise if the radius is positive, and anticlockwise if it is negative.
    """
    apart, step = math.dist(start, end), start_radius - end_radius
    if apart <= TOUCH or abs(step) > apart + TOUCH:
        return None
    return bearing(start, end) + math.asin(min(max(step / apart, -1), 1)), math.sqrt(max(0, apart**2 - step**2))


def on_rim(centre: Point, radius: float, heading: float) -> Point:
    """Where a tangent with this heading touches. The radius has a sign, as in `tangent`."""
    return centre[0] + math.sin(heading) * radius, centre[1] - math.cos(heading) * radius


def gap_between(one: Segment, other: Segment) -> float:
    if crosses(one, other):
        return 0
    (a, b), (c, d) = one, other
    return min(gap_to_point(one, c), gap_to_point(one, d), gap_to_point(other, a), gap_to_point(other, b))


def rim_crossings(segment: Segment, centre: Point, radius: float) -> Iterator[Point]:
    """Where a segment meets a circle."""
    length, off = math.dist(*segment), offside(*segment, centre)
    if abs(off) <= radius:
        middle, half = along(*segment, centre), math.sqrt(radius**2 - off**2)
        yield from (between(*segment, at / length) for at in (middle - half, middle + half) if 0 <= at <= length)


def _straddles(one: Segment, other: Segment) -> bool:
    first, second = offside(*one, other[0]), offside(*one, other[1])
    return (first < -TOUCH and second > TOUCH) or (second < -TOUCH and first > TOUCH)
