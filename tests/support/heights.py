"""Random hex-heights scenes, as plain data."""

import json

import eyeline
from eyeline.geometry.hexes import hex_at, label

LAYERS = {"terrain": ["woodland", "wall", "boulder"], "weather": ["rain", "snow", "fog"], "damage": ["smoke"]}


def random_data(rng, size=(11, 8), each_side=2, sight=7):
    hexes = [label(hex_at(column + 1, row + 1)) for column in range(size[0]) for row in range(size[1])]
    data = {"format": 1, "rules": "hex-heights", "map": {"columns": size[0], "rows": size[1]}}
    shares = {"elevation": 0.4, "terrain": 0.1, "weather": 0.12, "damage": 0.02}
    for layer, names in {"elevation": ["-1", "1", "1", "2", "3"], **LAYERS}.items():
        data[layer] = {}
        for hex_ in hexes:
            if rng.random() < shares[layer]:
                data[layer].setdefault(rng.choice(names), []).append(hex_)
    data["unit"] = [
        {
            "id": f"{side}{number // 2}",
            "side": side,
            "at": at,
            "height": rng.randint(1, 4),
            "sight": rng.randint(sight // 2, sight),
            "profile": rng.choice([0, 0, 2]),
            "sensors": rng.choice([0, 0, 3]),
            "disrupted": rng.choice([0, 0, 2]),
        }
        for number, at in enumerate(rng.sample(hexes, 2 * each_side))
        for side in [["blue", "red"][number % 2]]
    ]
    return data, hexes


def random_action(rng, hexes):
    unit, layer = rng.choice(["blue0", "blue1", "red0", "red1"]), rng.choice(list(LAYERS))
    return rng.choice(
        [
            *[{"do": "move", "unit": unit, "to": rng.choice(hexes)}] * 3,
            {"do": "paint", "layer": layer, "name": rng.choice(["none", *LAYERS[layer]]), "at": rng.sample(hexes, 5)},
            {"do": "paint", "layer": "elevation", "name": rng.randint(0, 4), "at": rng.sample(hexes, 5)},
            {"do": "fire", "unit": unit, "target": rng.choice(["blue0", "red0"])},
            {"do": "overload", "unit": unit},
            {"do": "beacon", "side": unit[:-1], "at": rng.choice(hexes), "radius": 1},
            {"do": "set", "unit": unit, "height": rng.randint(1, 5)},
            {"do": "end-round"},
        ]
    )


def load(data):
    return eyeline.loads(json.dumps(data))
