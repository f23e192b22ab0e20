"""Drags a unit across a 40 by 30 map with 12 units a side at sight 16, and times the fog against the display."""

import random
from typing import Any

from dragging import compare
from eyeline.draw import hex_map
from eyeline.geometry.hexes import labelled

COLUMNS, ROWS, EACH_SIDE = 40, 30, 12
ROUTE = [f"{column:02}15" for column in range(5, 36)]
VIEWS: dict[str, dict[str, str]] = {
    "The truth, with Blue's fog": {"from": "blue-0", "shade": "fog"},
    "The same, with a line and its side view": {"from": "blue-0", "to": "red-0", "shade": "fog"},
    "Blue's own view": {"from": "blue-0", "side": "blue"},
}


def battlefield(view: dict[str, str]) -> dict[str, Any]:
    """Rolling ground, with little to cut a line short."""
    rng = random.Random(40)
    hexes = [(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
    peaks = rng.sample(hexes, 14)
    layers: dict[str, dict[str, list[str]]] = {"elevation": {}, "terrain": {}, "weather": {}}
    for x, y in hexes:
        height = max(0, 3 - min(abs(x - px) + abs(y - py) for px, py in peaks) // 2)
        layers["elevation"].setdefault(str(height), []).append(f"{x:02}{y:02}")
        for layer, name, share in (("terrain", "woodland", 0.03), ("weather", "rain", 0.04)):
            if rng.random() < share:
                layers[layer].setdefault(name, []).append(f"{x:02}{y:02}")
    units = [
        {"id": f"{side}-{n}", "side": side, "at": f"{x:02}{y:02}", "height": rng.randint(2, 5), "sight": 16}
        for side, half in (("blue", range(1, 13)), ("red", range(29, 41)))
        for n, (x, y) in enumerate(rng.sample([(x, y) for x, y in hexes if x in half and y != 15], EACH_SIDE))
    ]
    units[0] |= {"at": ROUTE[0], "height": 4}
    size = {"columns": COLUMNS, "rows": ROWS}
    return {"format": 1, "rules": "hex-heights", "map": size, **layers, "unit": units, "view": view}


def main() -> None:
    route = [hex_map.middle(labelled(label)) for label in ROUTE]
    compare("hex-heights", {name: battlefield(view) for name, view in VIEWS.items()}, "blue-0", route)


if __name__ == "__main__":
    main()
