"""The outlines of things on a table. Touching one is never overlapping it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from eyeline.geometry.plane import TOUCH, Point, Segment, gap_between, gap_to_point


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float

    def gap(self, point: Point) -> float:
        """How far a point is from the outline. It is negative inside."""
        return math.dist(self.centre, point) - self.radius

    def is_swept_by(self, path: Segment, radius: float) -> bool:
        return gap_to_point(path, self.centre) < self.radius + radius - TOUCH


@dataclass(frozen=True)
class Polygon:
    """It may be concave. Its corners run clockwise, so its inside is to the right of each edge."""

    corners: tuple[Point, ...]

    @staticmethod
    def through(points: Iterable[Point]) -> "Polygon":
        """The points may run either way round, and may repeat."""
        given = list(points)
        corners = [
            point for point, last in zip(given, given[-1:] + given, strict=False) if math.dist(point, last) > TOUCH
        ]
        return Polygon(tuple(corners if area(corners) > 0 else reversed(corners)))

    @cached_property
    def edges(self) -> list[Segment]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1], strict=True))

    def gap(self, point: Point) -> float:
        """How far a point is from the outline. It is negative inside."""
        x, y = point
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in self.edges
        )
        return min(gap_to_point(edge, point) for edge in self.edges) * (-1 if crossings % 2 else 1)

    def is_swept_by(self, path: Segment, radius: float) -> bool:
        """Whether a round base overlaps it anywhere along a straight move."""
        return self.gap(path[0]) < 0 or any(gap_between(edge, path) < radius - TOUCH for edge in self.edges)


Shape = Circle | Polygon


def overlaps(shape: Shape, base: Circle) -> bool:
    return shape.gap(base.centre) < base.radius - TOUCH


def encloses(shape: Shape, base: Circle) -> bool:
    return shape.gap(base.centre) <= TOUCH - base.radius


def area(points: list[Point]) -> float:
    """Negative if the points run anticlockwise."""
    return sum(ax * by - ay * bx for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True)) / 2
