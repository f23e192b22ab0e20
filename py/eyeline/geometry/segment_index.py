"""Finds the walls near a line without looking at all of them."""

import math
from collections.abc import Iterator, Sequence

from eyeline.geometry.plane import TOUCH, Segment, box_of

_SMALLEST_CELL = 3.0


class SegmentIndex:
    def __init__(self, segments: Sequence[Segment], cell_size: float | None = None) -> None:
        left, top, right, bottom = box_of([(0, 0), *(end for segment in segments for end in segment)])
        # The second bound keeps a heap of long walls from filling every cell with all of them.
        length = sum(math.dist(*segment) for segment in segments)
        self._size = max(cell_size or max(_SMALLEST_CELL, max(right - left, bottom - top) / 100), length / 100_000)
        self._cells: dict[tuple[int, int], list[int]] = {}
        for number, segment in enumerate(segments):
            for cell in self._cover(segment, 0):
                self._cells.setdefault(cell, []).append(number)

    def near(self, line: Segment, reach: float) -> Iterator[int]:
        """The number of each segment within `reach`, and of a few more. Those near the start come first."""
        given: set[int] = set()
        for cell in self._cover(line, reach):
            for number in self._cells.get(cell, ()):
                if number not in given:
                    given.add(number)
                    yield number

    def _cover(self, line: Segment, reach: float) -> Iterator[tuple[int, int]]:
        size, reach = self._size, reach + 4 * TOUCH
        (x, y), (to_x, to_y) = line
        least, most = min(x, to_x), max(x, to_x)
        columns = range(math.floor((least - reach) / size), math.floor((most + reach) / size) + 1)
        for column in columns if x <= to_x else reversed(columns):
            a, b = y, to_y
            if most - least > TOUCH:
                slope = (to_y - y) / (to_x - x)
                a = y + (max(least, column * size - reach) - x) * slope
                b = y + (min(most, (column + 1) * size + reach) - x) * slope
            rows = range(math.floor((min(a, b) - reach) / size), math.floor((max(a, b) + reach) / size) + 1)
            for row in rows if y <= to_y else reversed(rows):
                yield column, row
