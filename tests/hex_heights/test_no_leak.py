"""Two scenes that differ only in what Blue cannot know must look the same to Blue, byte for byte."""

import copy
import json
import random

import pytest

from support.bridged import Bridged
from support.heights import LAYERS, load, random_action, random_data


def knowledge(scene):
    """What the rules say that Blue learns, taken from the truth without the code that builds a belief."""
    board = scene.position
    sees = {
        (unit.id, enemy.id): scene.ask("sight", source=unit.id, target=enemy.id).facts["seen"]
        for unit in board.team("blue")
        for enemy in board.enemies("blue")
    }
    facts = scene.ask("view", side="blue").facts
    found = [board.units[id_] for id_ in facts["units"]]
    return (
        [board.fields[board.eye(unit)] for unit in board.team("blue")],
        {hex_: cell for hex_, cell in board.grid.items() if facts["hexes"][board.grid.labels[hex_]] == "visible"},
        [(enemy.id, enemy.at, enemy.height, enemy.profile, enemy.revealed) for enemy in found],
        sorted(pair for pair, seen in sees.items() if seen),
        board.team("blue"),
    )


def history(data):
    scene = load(data)
    return [knowledge(each) for each in [scene, *(verdict.scene for verdict in scene.play())]]


def change(rng, data, hexes):
    other = copy.deepcopy(data)
    at, enemy = rng.choice(hexes), rng.choice([unit for unit in other["unit"] if unit["side"] != "blue"])
    is_free = all(unit["at"] != at for unit in other["unit"])
    match rng.randrange(7):
        case 0 if is_free:
            enemy["at"] = at
        case 1 if is_free:
            side = rng.choice(["red", "amber"])
            other["unit"].insert(0, {"id": f"extra{len(other['unit'])}", "side": side, "at": at, "height": 1})
        case 2:
            enemy[rng.choice(["sight", "sensors", "range", "disrupted", "height"])] = rng.randint(1, 9)
        case 3:
            other["beacon"] = {"side": "red", "at": at}
            other["deployment"] = {"red": rng.sample(hexes, 4)}
        case _:
            layer = rng.choice(["elevation", *LAYERS])
            other[layer] = {name: [hex_ for hex_ in on if hex_ != at] for name, on in other[layer].items()}
            other[layer].setdefault(rng.choice(LAYERS.get(layer, ["1", "4"])), []).append(at)
    return other


def twins(seed):
    """Random changes are kept whenever they leave all that Blue has ever learnt as it was."""
    rng = random.Random(seed)
    data, hexes = random_data(rng, sight=5)
    data["step"] = [random_action(rng, hexes) for _ in range(seed % 5)]
    twin, learnt = data, history(data)
    for _ in range(25):
        if history(candidate := change(rng, twin, hexes)) == learnt:
            twin = candidate
    return data, twin, hexes


def everything_blue_is_shown(data, hexes, seed):
    rng, scene = random.Random(seed), load(data)
    for verdict in scene.play():
        yield verdict.svg(side="blue")
        scene = verdict.scene
    view = scene.ask("view", side="blue")
    yield from (scene.svg(side="blue"), view.record(), view.svg())
    for enemy in ("red0", "red1"):
        yield scene.ask("attack", source="blue0", target=enemy).record()
        yield scene.do("fire", unit="blue1", target=enemy).record()
    widget = Bridged(json.dumps(data), side="blue")
    for number in range(len(data["step"]) + 1):
        yield widget.do("step", number=number).shown
    contacts = [scene.position.grid.labels[scene.position.units[id_].at] for id_ in view.facts["units"]]
    for spot in [*contacts, *rng.sample(hexes, 3)]:
        yield widget.control("shade", rng.choice(["sees", "seen-from", "fog"])).shown
        yield widget.do("show").do("tap", spots=[spot]).shown
        yield widget.preview("drag", piece="blue0", spots=[rng.choice(hexes)])
    for _ in range(4):
        yield widget.do("key", key=rng.choice(["left", "down", "right"])).shown
    yield widget.control("target", "red1").shown
    yield widget.do("drag", piece="red0", spots=[hexes[0]]).shown
    yield widget.do("viewer", viewer="").shown
    yield widget.send("picture")


@pytest.mark.parametrize("seed", range(30))
def test_twins_look_the_same_to_blue(seed):
    data, twin, hexes = twins(seed)
    assert load(data).svg() != load(twin).svg()
    for one, other in zip(*(everything_blue_is_shown(each, hexes, seed) for each in (data, twin)), strict=True):
        assert one == other


def test_running_into_a_hidden_unit_tells_only_that_something_is_there():
    units = [{"id": "scout", "side": "blue", "at": "0101"}, {"id": "secret", "side": "red", "at": "0901"}]
    data = {"format": 1, "rules": "hex-heights", "map": {"columns": 9, "rows": 2}, "unit": units}
    widget = Bridged(json.dumps(data), side="blue")
    assert "Not allowed" not in widget.preview("drag", piece="scout", spots=["0901"])["parts"]["status"]
    assert "Something is already in 0901" in widget.do("drag", piece="scout", spots=["0901"]).status
    assert "secret" not in json.dumps(widget.shown).lower()
