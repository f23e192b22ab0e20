"""The visibility polygon: all that a lamp at one point would light.

The walls are sorted once into a tree, each branch of which is split by a line. From any eye, the tree then
gives them nearest first. Each wall takes the bearings that are still open, and branches in shadow are never visited.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import median_low

from eyeline.geometry.plane import (
    TOUCH,
    Box,
    Point,
    Segment,
    bearing,
    between,
    box_of,
    gap_to_point,
    offside,
    relative,
    towards,
)
from eyeline.geometry.shapes import Circle, Polygon

_CRACK = 1e-9
"""An opening narrower than this many radians is where two walls meet."""
_SPLITTERS_TRIED = 4


@dataclass
class _Branch:
    box: Box
    line: Segment
    walls: list[Segment]
    left: "_Branch | None" = None
    right: "_Branch | None" = None


class Walls:
    """Walls may cross, overlap or touch. The eye must be enclosed, if only by the edge of the table."""

    def __init__(self, walls: Sequence[Segment], solids: Sequence[Polygon] = ()) -> None:
        edges = [*walls, *(edge for solid in solids for edge in solid.edges)]
        self._solids = [(solid.box, solid) for solid in solids]
        self._root = _grow([edge for edge in edges if math.dist(*edge) > TOUCH])

    def light(self, eye: Point, bases: Iterable[Circle] = (), aim: Box | None = None) -> list[Point]:
        """The corners of the lit area, clockwise. A wall that the eye stands on is seen edge-on, and hides nothing.

        `bases` move too often to be in the tree. Each casts its shadow from the chord between its two sides.
        With `aim`, bearings that miss that box may be left dark.
        """
        x, y = eye
        lamp = _Lamp(eye)
        if aim:
            lamp.narrow_to(aim)
        for (left, top, right, bottom), solid in self._solids:
            if left - TOUCH <= x <= right + TOUCH and top - TOUCH <= y <= bottom + TOUCH:
                lamp.stand_by(solid)
        pending: list[_Branch | list[Segment] | None] = [self._root]
        while pending and lamp.open:
            item = pending.pop()
            if isinstance(item, list):
                for wall in item:
                    lamp.shine_on(wall)
            elif item and lamp.reaches(item.box):
                off = offside(*item.line, eye)
                near, far = (item.right, item.left) if off > 0 else (item.left, item.right)
                pending += [far, item.walls if abs(off) > TOUCH else None, near]
        for base in bases:
            lamp.shade(base)
        return lamp.outline()


class _Lamp:
    def __init__(self, eye: Point) -> None:
        self.eye = eye
        self.open = [-math.pi, math.pi]
        """The starts and ends of the open fans, in order."""
        self.lit: list[tuple[float, float, Segment | None]] = []

    def shine_on(self, wall: Segment) -> None:
        x, y = self.eye
        (ax, ay), (bx, by) = wall
        first, last = math.atan2(ay - y, ax - x), math.atan2(by - y, bx - x)
        self._take(*((first, last) if (ax - x) * (by - y) > (ay - y) * (bx - x) else (last, first)), wall)

    def stand_by(self, solid: Polygon) -> None:
        """An eye on a solid's outline sees none of its inside."""
        x, y = self.eye
        touched = [edge for edge in solid.edges if gap_to_point(edge, self.eye) <= TOUCH]
        ahead = [end for _, end in touched if math.dist(end, self.eye) > TOUCH]
        behind = [start for start, _ in touched if math.dist(start, self.eye) > TOUCH]
        if ahead and behind:
            first, last = (math.atan2(to_y - y, to_x - x) for to_x, to_y in (ahead[0], behind[0]))
            self._take(first, last, None)
        elif solid.gap(self.eye) < 0:
            self._take(-math.pi, math.pi, None)

    def narrow_to(self, box: Box) -> None:
        middle = between(box[:2], box[2:], 0.5)
        far, radius = math.dist(self.eye, middle), math.dist(box[:2], middle)
        if far > radius + TOUCH:
            way, half = bearing(self.eye, middle), math.asin(radius / far)
            self._take(math.remainder(way + half, math.tau), math.remainder(way - half, math.tau), None)

    def shade(self, base: Circle) -> None:
        far, way = math.dist(self.eye, base.centre), bearing(self.eye, base.centre)
        if far <= base.radius + TOUCH:
            return
        half, depth = math.asin(base.radius / far), math.sqrt(far**2 - base.radius**2)
        chord, lit = (towards(self.eye, way - half, depth), towards(self.eye, way + half, depth)), self.lit
        for middle in (way, way - math.copysign(math.tau, way)):
            for fan in [fan for fan in lit if fan[0] < middle + half and middle - half < fan[1]]:
                first, last = max(fan[0], middle - half), min(fan[1], middle + half)
                if math.dist(self.eye, self._hit((first + last) / 2, fan[2])) > far:
                    lit.remove(fan)
                    parts = (fan[0], first, fan[2]), (first, last, chord), (last, fan[1], fan[2])
                    lit += [part for part in parts if part[0] < part[1]]

    def reaches(self, box: Box) -> bool:
        x, y = self.eye
        left, top, right, bottom = box[0] - x, box[1] - y, box[2] - x, box[3] - y
        if top > TOUCH:
            first, last = math.atan2(top if right > 0 else bottom, right), math.atan2(top if left < 0 else bottom, left)
        elif bottom < -TOUCH:
            first, last = math.atan2(bottom if left < 0 else top, left), math.atan2(bottom if right > 0 else top, right)
        elif left > TOUCH:
            first, last = math.atan2(top, left), math.atan2(bottom, left)
        elif right < -TOUCH:
            return self.open[0] < -math.atan2(abs(top), right) or self.open[-1] > math.atan2(abs(bottom), right)
        else:
            return True
        start = bisect_right(self.open, first)
        return start % 2 == 1 or start < bisect_left(self.open, last)

    def outline(self) -> list[Point]:
        corners: list[Point] = []
        for first, last, wall in sorted(self.lit, key=itemgetter(0)):
            for corner in (self._hit(first, wall), self._hit(last, wall)):
                if not corners or math.dist(corner, corners[-1]) > TOUCH:
                    corners.append(corner)
        return corners[:-1] if corners and math.dist(corners[0], corners[-1]) <= TOUCH else corners

    def _take(self, first: float, last: float, wall: Segment | None) -> None:
        if first > last:
            self._take(first, math.pi, wall)
            self._take(-math.pi, last, wall)
            return
        fans = self.open
        # Rounded outwards to even places in the list, which is to whole fans.
        start, stop = bisect_right(fans, first) & ~1, (bisect_left(fans, last) + 1) & ~1
        kept = []
        for index in range(start, stop, 2):
            low, high = fans[index], fans[index + 1]
            begins, ends = first if first > low else low, last if last < high else high
            if ends - begins > _CRACK:
                self.lit.append((begins, ends, wall))
            if first - low > _CRACK:
                kept += [low, first]
            if high - last > _CRACK:
                kept += [last, high]
        fans[start:stop] = kept

    def _hit(self, angle: float, wall: Segment | None) -> Point:
        if wall is None:
            return self.eye
        (x, y), ((ax, ay), (bx, by)) = self.eye, wall
        across, down = math.cos(angle), math.sin(angle)
        off_a, off_b = across * (ay - y) - down * (ax - x), across * (by - y) - down * (bx - x)
        share = off_a / (off_a - off_b)
        share = 0 if share < 0 else 1 if share > 1 else share
        return ax + (bx - ax) * share, ay + (by - ay) * share


def _grow(walls: list[Segment]) -> _Branch | None:
    """With a list of its own in place of recursion, because a fan of walls can make the tree very deep."""
    if not walls:
        return None
    root = _Branch(_box(walls), walls[0], walls)
    pending = [root]
    while pending:
        branch = pending.pop()
        count = len(branch.walls)
        lines = branch.walls[:: max(1, count // _SPLITTERS_TRIED)]
        splits = [(line, _split(line, branch.walls)) for line in lines]
        # In a round room every wall has all the others on one side, so a line through the middle does better.
        for line in _middle_lines(branch.walls) if count > _SPLITTERS_TRIED else ():
            parts = _split(line, branch.walls)
            if max(map(len, parts)) < count * 3 / 4:
                splits.append((line, parts))
        branch.line, (left, branch.walls, right) = min(splits, key=lambda split: _cost(*split[1]))
        branch.left, branch.right = (_Branch(_box(side), side[0], side) if side else None for side in (left, right))
        pending += filter(None, [branch.left, branch.right])
    return root


def _middle_lines(walls: list[Segment]) -> list[Segment]:
    x, y = (median_low(start[axis] for start, _ in walls) for axis in (0, 1))
    return [((x, 0), (x, 1)), ((0, y), (1, y))]


def _cost(left: list[Segment], on: list[Segment], right: list[Segment]) -> int:
    return max(len(left), len(right)) + 2 * (len(left) + len(on) + len(right))


def _split(line: Segment, walls: list[Segment]) -> tuple[list[Segment], list[Segment], list[Segment]]:
    left: list[Segment] = []
    on: list[Segment] = []
    right: list[Segment] = []
    for wall, _, off_a, _, off_b in relative(line, walls):
        has_left, has_right = off_a < -TOUCH or off_b < -TOUCH, off_a > TOUCH or off_b > TOUCH
        if not (has_left and has_right):
            (left if has_left else right if has_right else on).append(wall)
        else:
            a, b = wall
            cut = between(a, b, off_a / (off_a - off_b))
            (right if off_a > 0 else left).append((a, cut))
            (right if off_b > 0 else left).append((cut, b))
    return left, on, right


def _box(walls: Sequence[Segment]) -> Box:
    return box_of(end for wall in walls for end in wall)
