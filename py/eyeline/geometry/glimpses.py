"""Sight of a doorway, and sight during a move.

What is seen can change only as the mover crosses a line that touches two obstacles, so one test between each two
such moments settles the whole move.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise

from eyeline.geometry.lanes import Obstacles
from eyeline.geometry.plane import (
    TOUCH,
    Point,
    Segment,
    along,
    bearing,
    between,
    gap_to_point,
    offside,
    on_rim,
    relative,
    rim_crossings,
    share_at,
    tangent,
    towards,
)
from eyeline.geometry.shapes import Circle, Polygon, Shape

_BRIEFEST = 1e-6
"""A shorter stretch is a gap of no width."""


def sees(obstacles: Obstacles, eye: Point, stretch: Segment, beyond: float = 0) -> bool:
    """Whether the eye sees some width of a stretch, and so far past it. From within it, it does.

    The eye must be clear of the obstacles.
    """
    if gap_to_point(stretch, eye) <= TOUCH:
        return True
    if abs(offside(*stretch, eye)) <= TOUCH:
        return False
    if not obstacles.circles:
        return _has_gap(obstacles.edges, eye, stretch, beyond)

    def is_seen(point: Point) -> bool:
        return obstacles.is_clear(eye, between(eye, point, 1 + beyond / math.dist(eye, point)))

    if is_seen(between(*stretch, 0.5)):
        return True
    lines = (line for pivot in _pivots(obstacles, stretch) for line in _tangents(Circle(eye, 0), pivot))
    return first_share(stretch, (share_at(stretch, line) for line in lines), is_seen) is not None


def screens(wall: Segment, eye: Point, stretch: Segment) -> bool:
    """A quick test of whether one wall hides all of a stretch. It is False for any close call."""
    x, y = eye
    ax, ay, bx, by = wall[0][0] - x, wall[0][1] - y, wall[1][0] - x, wall[1][1] - y
    side = ax * by - ay * bx
    for end_x, end_y in stretch:
        px, py = end_x - x, end_y - y
        if (px * ay - py * ax) * (px * by - py * bx) > -_BRIEFEST:
            return False
        if side * ((ax - px) * (by - py) - (ay - py) * (bx - px)) > -_BRIEFEST:
            return False
    return True


def may_align(eye: Point, one: Segment, other: Segment) -> bool:
    """A quick test of whether some line from the eye could meet both stretches. It is True for any close call."""
    x, y = eye
    ax, ay, bx, by = one[0][0] - x, one[0][1] - y, one[1][0] - x, one[1][1] - y
    cx, cy, dx, dy = other[0][0] - x, other[0][1] - y, other[1][0] - x, other[1][1] - y
    if abs(turn := ax * by - ay * bx) < _BRIEFEST:
        return True
    if turn < 0:
        ax, ay, bx, by = bx, by, ax, ay
    return max(ax * cy - ay * cx, ax * dy - ay * dx) > 0 and max(cx * by - cy * bx, dx * by - dy * bx) > 0


def first_glimpse(obstacles: Obstacles, leg: Segment, stretch: Segment, beyond: float = 0) -> float | None:
    """The share of a straight move after which the mover first sees a stretch."""
    middles = between(*leg, 0.5), between(*stretch, 0.5)
    reach = max(math.dist(*leg), math.dist(*stretch)) / 2 + beyond + TOUCH
    near = obstacles.near(middles, reach)
    pivots = [pivot for pivot in _pivots(near, stretch) if gap_to_point(middles, pivot.centre) <= reach + pivot.radius]
    arms: dict[Point, list[Point]] = {}
    for corner, arm in (ends for edge in near.edges for ends in (edge, edge[::-1])):
        if gap_to_point(stretch, corner) > beyond + 2 * TOUCH:
            arms.setdefault(corner, []).append(arm)

    def grazes(line: Segment, pivot: Circle) -> bool:
        """A line that goes in at a corner is blocked a little to either side too, so nothing changes there."""
        offs = [offside(*line, arm) for arm in arms.get(pivot.centre, ()) if not pivot.radius]
        return min(offs, default=0) >= -TOUCH or max(offs) <= TOUCH

    lines = [
        line
        for one, other in combinations(pivots, 2)
        for line in _tangents(one, other)
        if share_at(stretch, line) is not None and grazes(line, one) and grazes(line, other)
    ]
    return first_share(
        leg, (share_at(leg, line) for line in [stretch, *lines]), lambda at: sees(near, at, stretch, beyond)
    )


def first_sighting(obstacles: Obstacles, eye: Point, leg: Segment, radius: float) -> float | None:
    """The share of a straight move after which a still eye first has a lane to the mover's base."""
    near = obstacles.near((eye, between(*leg, 0.5)), math.dist(*leg) / 2 + radius)
    pivots = _pivots(near)
    lines = [*near.edges, *(line for pivot in pivots for line in _tangents(Circle(eye, 0), pivot))]
    shares = [share_at(leg, line, offset) for line in lines for offset in (-radius, radius)]
    # A base can pass into smoke. Its rim meeting a corner, another rim or a shadow's edge there is a moment too.
    for pivot in [*pivots, *_meetings(near.near(leg, radius - _BRIEFEST), lines, near.circles)]:
        for apart in (pivot.radius + radius, abs(pivot.radius - radius)):
            shares += shares_on(leg, Circle(pivot.centre, apart))
    return first_share(leg, shares, lambda at: bool(near.lanes(eye, Circle(at, radius))))


def shares_on(leg: Segment, shape: Shape) -> list[float]:
    """Each point at which a move meets an outline, and perhaps some others."""
    if isinstance(shape, Polygon):
        return [share for edge in shape.edges if (share := share_at(leg, edge)) is not None]
    return [along(*leg, point) / math.dist(*leg) for point in rim_crossings(leg, shape.centre, shape.radius)]


def stretches(leg: Segment, shares: Iterable[float | None]) -> list[tuple[float, float]]:
    """The parts into which these shares cut a leg."""
    cuts, briefest = sorted({0, 1, *(share for share in shares if share is not None)}), _BRIEFEST / math.dist(*leg)
    return [(first, last) for first, last in pairwise(cuts) if last - first > briefest]


def first_share(leg: Segment, shares: Iterable[float | None], holds: Callable[[Point], bool]) -> float | None:
    """The start of the first part of a leg in which something holds. It may change only at `shares`."""
    return next((first for first, last in stretches(leg, shares) if holds(between(*leg, (first + last) / 2))), None)


def _has_gap(walls: Iterable[Segment], eye: Point, stretch: Segment, beyond: float) -> bool:
    """Casts each wall's shadow onto the stretch, and looks for light between the shadows."""
    far, foot, length = offside(*stretch, eye), along(*stretch, eye), math.dist(*stretch)
    deepest, shadows = 1 + (beyond - TOUCH) / abs(far), [(length, length)]
    for _, a, off_a, b, off_b in relative(stretch, walls):
        near, a, deep, b = 1 - off_a / far, a - foot, 1 - off_b / far, b - foot
        if near > deep:
            near, a, deep, b = deep, b, near, a
        if deep > TOUCH and near < deepest:
            slope = (b - a) / (deep - near) if deep > near else 0
            first, last = max(near, TOUCH), min(deep, deepest)
            ends = foot + (a + slope * (first - near)) / first, foot + (b - slope * (deep - last)) / last
            shadows.append((min(ends), max(ends)))
    reached = 0.0
    for first, last in sorted(shadows):
        if min(first, length) - reached > _BRIEFEST:
            return True
        reached = max(reached, last)
    return False


def _pivots(obstacles: Obstacles, stretch: Segment | None = None) -> list[Circle]:
    """All that a line of sight can turn on. A corner is a circle of no size."""
    corners = {end for edge in obstacles.edges for end in edge}
    if stretch:
        shares = [share_at(stretch, edge) for edge in obstacles.edges if share_at(edge, stretch) is not None]
        shares += [share for circle in obstacles.circles for share in shares_on(stretch, circle)]
        corners |= {*stretch, *(between(*stretch, share) for share in shares if share is not None)}
    return [*(Circle(corner, 0) for corner in sorted(corners)), *obstacles.circles]


def _meetings(entered: Obstacles, lines: Iterable[Segment], circles: Iterable[Circle]) -> Iterator[Circle]:
    """Where endless lines and other rims cross these outlines."""
    for line in lines:
        shares = ((edge, share_at(edge, line)) for edge in entered.edges)
        yield from (Circle(between(*edge, share), 0) for edge, share in shares if share is not None)
        for circle in entered.circles:
            far, way = math.dist(line[0], circle.centre) + 2 * circle.radius, bearing(*line)
            whole = towards(line[0], way, -far), towards(line[0], way, far)
            yield from (Circle(point, 0) for point in rim_crossings(whole, circle.centre, circle.radius))
    for circle in circles:
        yield from (Circle(point, 0) for other in entered.circles for point in circle.crossings(other))


def _tangents(one: Circle, other: Circle) -> Iterator[Segment]:
    for first in {one.radius, -one.radius}:
        for second in {other.radius, -other.radius}:
            if found := tangent(one.centre, first, other.centre, second):
                start = on_rim(one.centre, first, found[0])
                yield start, towards(start, found[0], 1)
