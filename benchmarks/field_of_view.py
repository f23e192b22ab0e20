"""Times a field of view of radius 16 beside hexutil in CPython, and beside rot.js in Chromium."""

import platform
import random
from pathlib import Path
from typing import Any

import hexutil

from browser import chromium
from eyeline.geometry.hexes import Hex, ring
from eyeline.site.building import build_site
from timing import time_eyeline, typical

HERE = Path(__file__).parent
RADIUS = 16
MAPS = 200
SHARES = (0.03, 0.1, 0.3)


def random_maps(share: float) -> list[list[Hex]]:
    rng = random.Random(16)
    disc = [hex_ for far in range(1, RADIUS + 1) for hex_ in ring((0, 0), far)]
    return [rng.sample(disc, round(len(disc) * share)) for _ in range(MAPS)]


def time_hexutil(maps: list[list[Hex]]) -> dict[str, float]:
    walls = [{hexutil.Hex(2 * q + r, r) for q, r in obstacles} for obstacles in maps]

    def seen(obstacles: set[Any]) -> int:
        return len(hexutil.origin.field_of_view(lambda hex_: hex_ not in obstacles, RADIUS)) - 1

    return {"seen": sum(map(seen, walls)) / MAPS, "ms": typical(lambda: sum(map(seen, walls))) / MAPS}


def report(where: str, peer: str, share: float, ours: dict[str, float], theirs: dict[str, float]) -> None:
    print(
        f"| {where} | {share:.0%} | {ours['ms']:.3f} | {peer} {theirs['ms']:.3f} | {ours['ms'] / theirs['ms']:.2f} "
        f"| {ours['seen']:.0f}, {theirs['seen']:.0f} | {ours['asked']:.1f} |"
        + (f" first call {ours['first']:.1f} ms" if share == SHARES[0] else "")
    )


def main() -> None:
    print("| Where | Obstacles | Eyeline, ms | Peer, ms | Ratio | Hexes seen by each | Whole question, ms |")
    print("|---" * 7 + "|")
    for share in SHARES:
        maps = random_maps(share)
        report(f"CPython {platform.python_version()}", "hexutil", share, time_eyeline(maps, RADIUS), time_hexutil(maps))
    rot = HERE.parent / "node_modules" / "rot-js" / "lib"
    files = build_site() | {f"rot/{path.relative_to(rot).as_posix()}": path.read_bytes() for path in rot.rglob("*.js")}
    files |= {"index.html": b"<!doctype html>"} | {path.name: path.read_bytes() for path in HERE.glob("*.js")}
    with chromium(files) as (page, url):
        for share in SHARES:
            page.goto(url)
            job = {"maps": random_maps(share), "radius": RADIUS}
            job["timing"] = (HERE / "timing.py").read_text(encoding="utf-8")
            times = page.evaluate("async (job) => (await import('./field_of_view.js')).measure(job)", job)
            report("Chromium", "rot.js", share, times["eyeline"], times["peer"])


if __name__ == "__main__":
    main()
