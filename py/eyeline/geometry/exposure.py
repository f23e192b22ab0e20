"""What an eye sees of one prism past others, along lines that have a thickness.

The target is cut into thin upright slices through the eye. In each slice the obstacles are rectangles, so the
elevations at which the target shows are found exactly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from eyeline.geometry.plane import Point, bearing, on_rim
from eyeline.geometry.prisms import Prism, Span, Spot, spans
from eyeline.geometry.shapes import Circle, Shape

_EDGE = 1e-7
_MOST_SLICES = 4096


@dataclass(frozen=True)
class Glimpse:
    """A part of the target that shows in one slice."""

    heading: float
    low: float
    high: float
    """Elevations, in radians."""
    near: float
    """How far off the target is, seen from above."""


class Exposure:
    def __init__(self, eye: Spot, target: Prism, obstacles: Sequence[Prism], clearance: float, spacing: float) -> None:
        """A line must miss each obstacle by `clearance`. Slices are at most `spacing` apart on the target."""
        self.eye, self._target = eye, target
        at, bound = eye[:2], target.bound
        lowest, highest = min(eye[2], target.bottom) - clearance, max(eye[2], target.top) + clearance
        self._near = [
            (number, _grown(prism.shape, clearance), prism.bottom - clearance - eye[2], prism.top + clearance - eye[2])
            for number, prism in enumerate(obstacles)
            if prism.top > lowest
            and prism.bottom < highest
            and prism.is_near(at, bound.centre, bound.radius + 1.1 * clearance)
        ]
        self.first, self.last = _headings(at, target.shape)
        wanted = (self.last - self.first) * (math.dist(at, bound.centre) + bound.radius) / spacing
        self.slices = min(_MOST_SLICES, max(2, math.ceil(wanted)))
        self.blockers: set[int] = set()
        """The numbers of the obstacles that have hidden something so far."""

    def glimpses(self) -> Iterator[Glimpse]:
        """Coarse slices come first, so that a target in plain view is found at once."""
        width = self.last - self.first
        for index in _coarse_first(self.slices):
            yield from self._slice(self.first + width * index / self.slices)
        for heading in self._slits():
            yield from self._slice(heading)

    def _slits(self) -> Iterator[float]:
        """An upright slit can be narrower than a slice, so one is taken between each two corners that are close."""
        at, middle, turns = self.eye[:2], (self.first + self.last) / 2, [self.first, self.last]
        for _, outline, _, _ in self._near:
            headings = _headings(at, outline) if isinstance(outline, Circle) else (bearing(at, c) for c in outline)
            turns += (middle + math.remainder(heading - middle, math.tau) for heading in headings)
        step = (self.last - self.first) / self.slices
        pairs = pairwise(sorted(turn for turn in turns if self.first <= turn <= self.last))
        return ((a + b) / 2 for a, b in pairs if 0 < b - a < step)

    def _slice(self, heading: float) -> Iterator[Glimpse]:
        (x, y, z), across, down, shape = self.eye, math.cos(heading), math.sin(heading), self._target.shape
        bottom, top, atan2 = self._target.bottom - z, self._target.top - z, math.atan2
        blocks = [
            (number, max(near, 0), far, low, high)
            for number, outline, low, high in self._near
            for near, far in spans(outline, x, y, across, down)
            if far > 0
        ]
        for near, far in spans(shape, x, y, across, down):
            if far <= 0:
                continue
            near = max(near, 0)
            # Each face, with the limits of what lies on the eye's side of it.
            faces = []
            if near or bottom <= 0 <= top:
                faces.append((atan2(bottom, near), atan2(top, near), near, -math.inf, math.inf))
            if top < 0:
                faces.append((atan2(top, near), atan2(top, far), math.inf, top, math.inf))
            if bottom > 0:
                faces.append((atan2(bottom, far), atan2(bottom, near), math.inf, -math.inf, bottom))
            for first, last, furthest, floor, ceiling in faces:
                shadows: list[Span] = []
                for number, start, stop, low, high in blocks:
                    stop, low, high = min(stop, furthest), max(low, floor), min(high, ceiling)
                    if start < stop and low < high:
                        shadow = atan2(low, start if low < 0 else stop), atan2(high, stop if high < 0 else start)
                        if shadow[0] < last and shadow[1] > first:
                            shadows.append(shadow)
                            self.blockers.add(number)
                for low, high in [*sorted(shadows), (last, last)]:
                    if min(low, last) > first:
                        yield Glimpse(heading, first, min(low, last), near or far)
                    first = max(first, high)


def _headings(eye: Point, shape: Shape) -> Span:
    """Just inside the shape's two sides, or all round if it holds the eye."""
    middle = bearing(eye, shape.centre)
    if isinstance(shape, Circle):
        half = math.asin(shape.radius / math.dist(eye, shape.centre)) if shape.gap(eye) > 0 else math.pi
        return middle - half + _EDGE, middle + half - _EDGE
    turns = [bearing(eye, shape.corners[0])]
    for corner in [*shape.corners[1:], shape.corners[0]]:
        turns.append(turns[-1] + math.remainder(bearing(eye, corner) - turns[-1], math.tau))
    is_all_round = max(turns) - min(turns) > math.tau - 1e-6
    return (middle - math.pi, middle + math.pi) if is_all_round else (min(turns) + _EDGE, max(turns) - _EDGE)


@lru_cache(maxsize=2048)
def _grown(shape: Shape, margin: float) -> Circle | tuple[Point, ...]:
    """An outward corner is cut off twice, just outside the round that it stands for."""
    if isinstance(shape, Circle):
        return Circle(shape.centre, shape.radius + margin)
    corners: list[Point] = []
    for before, after in zip([shape.edges[-1], *shape.edges], shape.edges, strict=False):
        heading, turn = bearing(*before), math.remainder(bearing(*after) - bearing(*before), math.tau)
        if turn > 0:
            corners += [on_rim(after[0], margin / math.cos(turn / 4), heading + turn * share) for share in (0.25, 0.75)]
        else:
            corners += [on_rim(after[0], margin, heading), on_rim(after[0], margin, heading + turn)]
    return tuple(corners)


@cache
def _coarse_first(count: int) -> list[int]:
    """The middle and the ends, and then the rest by the largest power of two that divides each."""
    return sorted(range(count + 1), key=lambda index: (index not in (count // 2, 0, count), -(index & -index)))
