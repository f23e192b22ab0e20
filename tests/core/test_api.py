import json
import tomllib
from xml.etree import ElementTree

import pytest

import eyeline
from support import WOOD

HOSTILE = "</text><script>alert(1)</script>\"'&"


def test_scenes_never_change():
    scene = eyeline.loads(WOOD)
    after = scene.do("move", unit="archer", to="0403").scene
    assert after.ask("sight", source="archer", target="knight").facts["result"] == "clear"
    assert scene.ask("sight", source="archer", target="knight").facts["result"] == "blocked"


def test_a_bad_argument_is_a_scene_error():
    with pytest.raises(eyeline.SceneError, match='Did you mean "sight"'):
        eyeline.loads(WOOD).ask("site", source="archer", target="knight")


def test_a_notebook_gets_a_self_contained_picture_with_the_verdict():
    svg = eyeline.loads(WOOD).ask("sight", source="archer", target="knight")._repr_svg_()
    root = ElementTree.fromstring(svg)
    assert "Blocked: Archer cannot see Knight" in root.findtext("{*}desc")
    assert len(root.findall(".//*[@data-hex]")) == 35
    assert [unit.get("data-unit") for unit in root.findall(".//*[@data-unit]")] == ["archer", "knight"]
    assert "var(" not in svg


def test_a_side_is_drawn_from_one_of_its_own_units():
    scene = eyeline.loads(WOOD)
    assert "Knight cannot see Archer" in scene.svg(side="Orange")
    with pytest.raises(eyeline.SceneError, match='Did you mean "orange"'):
        scene.svg(side="ornage")


def test_users_text_stays_text_in_a_picture():
    data = tomllib.loads(WOOD) | {"title": HOSTILE, "step": [], "terrain_types": {HOSTILE: {"blocks": True}}}
    data["terrain"] = {HOSTILE: "0203"}
    data["unit"][0] |= {"id": HOSTILE, "side": HOSTILE}
    root = ElementTree.fromstring(eyeline.loads(json.dumps(data)).svg())
    assert root.findtext("{*}title") == HOSTILE
    assert root.find(".//*[@data-unit]").get("data-unit") == HOSTILE
    assert root.findall(".//{*}script") == []
