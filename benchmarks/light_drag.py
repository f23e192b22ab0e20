"""Drags a figure through a building of 500 walls with its light drawn, and times that against the display."""

import random
from typing import Any

from dragging import compare
from eyeline.draw import table_map

ACROSS, ROOM, DOOR, EACH_SIDE = 12, 6, 1.5, 6
SIDE = ACROSS * ROOM + 2
LANE = 1 + 5.5 * ROOM
ROUTE = [(2.5 + 1.5 * step, LANE) for step in range(46)]
VIEWS: dict[str, dict[str, str]] = {
    "The light, the lids and the states": {"from": "response-0"},
    "The same, with an attack and its dice": {"from": "response-0", "to": "hostile-0"},
}


def building(view: dict[str, str]) -> dict[str, Any]:
    """Square rooms with open doors, which leave about 500 pieces of wall. One row of doors is in line."""
    rng, corners = random.Random(500), [(1 + x * ROOM, 1 + y * ROOM) for x in range(ACROSS) for y in range(ACROSS)]
    doors = []
    for x, y in corners:
        is_on_route = y < LANE < y + ROOM
        down, across = (round(rng.uniform(0.5, ROOM - DOOR - 0.5), 1) for _ in "yx")
        down = (ROOM - DOOR) / 2 if is_on_route else down
        doors += [([x, y + down], [x, y + down + DOOR])] * (x > 1 and (is_on_route or rng.random() < 0.72))
        doors += [([x + across, y], [x + across + DOOR, y])] * (y > 1 and rng.random() < 0.72)
    spots = iter(rng.sample([(x + 3, y + 1.5) for x, y in corners], 2 * EACH_SIDE))
    units: list[dict[str, Any]] = [
        {"id": f"{s}-{n}", "side": s, "at": next(spots)} for s in ("response", "hostile") for n in range(EACH_SIDE)
    ]
    units[0]["at"], units[EACH_SIDE]["at"] = ROUTE[0], (SIDE - 2, LANE + 0.5)
    return {
        "format": 1,
        "rules": "rooms",
        "map": {"width": SIDE, "height": SIDE},
        "room": [{"id": f"room-{n}", "rect": [x, y, ROOM, ROOM]} for n, (x, y) in enumerate(corners)],
        "door": [{"id": f"door-{n}", "from": a, "to": b, "open": True} for n, (a, b) in enumerate(doors)],
        "unit": units,
        "view": view,
    }


def main() -> None:
    scenes = {name: building(view) for name, view in VIEWS.items()}
    compare("rooms", scenes, "response-0", [table_map.at(point) for point in ROUTE])


if __name__ == "__main__":
    main()
