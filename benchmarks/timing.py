"""Times Eyeline's geometry. This file runs in CPython and in Pyodide."""

import json
import time
from collections.abc import Callable, Sequence
from statistics import median

import eyeline
from eyeline.geometry.hex_field import field_of_view
from eyeline.geometry.hexes import hex_at, label, plus
from eyeline.geometry.light import Walls
from eyeline.geometry.plane import Point
from eyeline.geometry.shapes import area

ROUNDS = 9


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def typical(work: Callable[[], object]) -> float:
    return median(milliseconds(work) for _ in range(ROUNDS))


def _scene(obstacles: Sequence[Sequence[int]], radius: int) -> eyeline.Scene:
    middle, side = hex_at(radius + 1, radius + 1), 2 * radius + 1
    data = {"format": 1, "rules": "hex-lines", "map": {"columns": side, "rows": side}}
    woods = [label(plus(middle, (q, r))) for q, r in obstacles]
    unit = {"id": "eye", "side": "blue", "at": label(middle)}
    return eyeline.loads(json.dumps({**data, "terrain": {"wood": woods}, "unit": unit}))


def time_eyeline(maps: Sequence[Sequence[Sequence[int]]], radius: int) -> dict[str, float]:
    """The first call builds the tables, so it is timed apart."""
    walls = [{(q, r) for q, r in obstacles} for obstacles in maps]
    first = milliseconds(lambda: field_of_view((0, 0), walls[0], radius))

    def work() -> int:
        return sum(len(field_of_view((0, 0), obstacles, radius)) for obstacles in walls)

    scenes = [_scene(obstacles, radius) for obstacles in maps[:20]]
    asked = typical(lambda: [scene.ask("field", source="eye") for scene in scenes]) / len(scenes)
    return {"first": first, "asked": asked, "seen": work() / len(maps), "ms": typical(work) / len(maps)}


def time_light(segments: Sequence[Sequence[Sequence[float]]], eyes: Sequence[Sequence[float]]) -> dict[str, float]:
    start = time.perf_counter()
    walls = Walls([((ax, ay), (bx, by)) for (ax, ay), (bx, by) in segments])
    first = (time.perf_counter() - start) * 1000

    def work() -> list[list[Point]]:
        return [walls.light((x, y)) for x, y in eyes]

    return {"first": first, "area": sum(map(area, work())) / len(eyes), "ms": typical(work) / len(eyes)}
