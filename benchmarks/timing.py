"""Times Eyeline's field of view. This file runs in CPython and in Pyodide."""

import time
from collections.abc import Callable, Sequence
from statistics import median

from eyeline.geometry.hex_field import field_of_view

ROUNDS = 9


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def typical(work: Callable[[], object]) -> float:
    return median(milliseconds(work) for _ in range(ROUNDS))


def time_eyeline(maps: Sequence[Sequence[Sequence[int]]], radius: int) -> dict[str, float]:
    """The first call builds the tables, so it is timed apart."""
    walls = [{(q, r) for q, r in obstacles} for obstacles in maps]
    first = milliseconds(lambda: field_of_view((0, 0), walls[0], radius))

    def work() -> int:
        return sum(len(field_of_view((0, 0), obstacles, radius)) for obstacles in walls)

    return {"first": first, "seen": work() / len(maps), "ms": typical(work) / len(maps)}
