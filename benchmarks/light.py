"""Times the visibility polygon in a building of 500 walls, beside visibility-polygon in the same Chromium."""

import random
from pathlib import Path

from browser import chromium
from eyeline.geometry.plane import Segment
from eyeline.site.building import build_site

HERE = Path(__file__).parent
ROOMS_ACROSS, ROOM, DOOR = 12, 6, 1.2


def building(rng: random.Random) -> list[Segment]:
    """Square rooms, with a doorway in most inner walls."""
    walls: list[Segment] = []
    for line in range(ROOMS_ACROSS + 1):
        for start in range(0, ROOMS_ACROSS * ROOM, ROOM):
            door = start + rng.uniform(0.5, ROOM - DOOR - 0.5)
            has_door = 0 < line < ROOMS_ACROSS and rng.random() < 0.72
            for low, high in [(start, door), (door + DOOR, start + ROOM)] if has_door else [(start, start + ROOM)]:
                walls += [((low, line * ROOM), (high, line * ROOM)), ((line * ROOM, low), (line * ROOM, high))]
    return walls


def main() -> None:
    rng = random.Random(500)
    walls = building(rng)
    eyes = [[rng.uniform(0, ROOMS_ACROSS * ROOM) for _ in "xy"] for _ in range(200)]
    peer = HERE.parent / "node_modules" / "visibility-polygon" / "dist" / "visibility-polygon.esm.js"
    files = build_site() | {"index.html": b"<!doctype html>", "peer.js": peer.read_bytes()}
    files |= {path.name: path.read_bytes() for path in HERE.glob("*.js")}
    with chromium(files) as (page, url):
        page.goto(url)
        job = {"walls": walls, "eyes": eyes, "timing": (HERE / "timing.py").read_text(encoding="utf-8")}
        times = page.evaluate("async (job) => (await import('./light.js')).measure(job)", job)
    ours, theirs = times["eyeline"], times["peer"]
    print("| Walls | Eyeline, ms | visibility-polygon, ms | Ratio | Preparing, ms each | Mean area, each |")
    print("|---" * 6 + "|")
    speeds = f"{ours['ms']:.2f} | {theirs['ms']:.2f} | {ours['ms'] / theirs['ms']:.2f}"
    checks = f"{ours['first']:.0f}, {theirs['first']:.0f} | {ours['area']:.2f}, {theirs['area']:.2f}"
    print(f"| {len(walls)} | {speeds} | {checks} |")


if __name__ == "__main__":
    main()
