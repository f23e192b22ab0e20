"""Drags an operative over a table of 40 prisms and 20 operatives, and times that against the display."""

import random
from itertools import cycle
from typing import Any

from dragging import compare
from eyeline.draw import table_map
from eyeline.systems.targeting.kit import PIECES

PRISMS, EACH_SIDE, LANE = 40, 10, 11
ROUTE = [(2 + 0.5 * step, LANE) for step in range(53)]
VIEWS: dict[str, dict[str, str]] = {
    "The shooter, with all three views": {"from": "blue-0", "to": "red-0"},
    "The same, with the shading on": {"from": "blue-0", "to": "red-0", "shade": "sees"},
    "The target, with the shading on": {"from": "red-0", "to": "blue-0", "shade": "sees"},
}


def killzone(view: dict[str, str]) -> dict[str, Any]:
    """Ready pieces in four rows, with a street down the middle. The route is seen past the two southern rows."""
    rng, features = random.Random(40), list[dict[str, Any]]()
    names = cycle(["window", "barricade", "ruin", "rubble", "doorway", "crate", "corner", "pillar", "wall"])
    for number, spot in enumerate((2.5 + 5 * x, y) for y in (14.2, 18.6, 7.8, 3.2) for x in range(6)):
        name = next(names)
        features += [{"id": f"{number}-{p.name}", "piece": f"{name}-{number}", **p.fields(spot)} for p in PIECES[name]]
    spots = iter(rng.sample([(5 * x, y) for x in range(1, 6) for y in (2, 5.5, 8.5, 14, 17)], 2 * EACH_SIDE))
    units: list[dict[str, Any]] = [
        {"id": f"{s}-{n}", "side": s, "at": next(spots)} for s in ("blue", "red") for n in range(EACH_SIDE)
    ]
    units[0]["at"], units[EACH_SIDE]["at"] = ROUTE[0], (15, 20.8)
    size = {"width": 30, "height": 22}
    return {"format": 1, "rules": "targeting", "map": size, "feature": features[:PRISMS], "unit": units, "view": view}


def main() -> None:
    scenes = {name: killzone(view) for name, view in VIEWS.items()}
    compare("targeting", scenes, "blue-0", [table_map.at(point) for point in ROUTE])


if __name__ == "__main__":
    main()
