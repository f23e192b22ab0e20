"""What a drag is spared. Work is counted, and never timed."""

import random
import re

import pytest

import eyeline
from eyeline.core.caching import Later
from eyeline.geometry import light
from eyeline.site import WEB
from support.bridged import Bridged

RULES = ("hex-lines", "hex-heights", "terrain-types", "rooms", "targeting")


def sandbox_text(rules):
    return (WEB / "systems" / rules / "sandbox.toml").read_text()


def drags(widget, count):
    """Each unit in turn, to anywhere."""
    rng, (left, top, width, height) = random.Random(count), widget.frame["box"]
    units = re.findall(r'data-unit="(.*?)"', "".join(markup for _, _, markup in widget.frame["layers"]))
    for number in range(count):
        point = left + rng.random() * width, top + rng.random() * height
        yield {"type": "drag", "piece": units[number % len(units)], "points": [point]}


@pytest.mark.parametrize("rules", RULES)
def test_the_map_alone_has_the_verdict_and_picture_of_a_whole_preview(rules):
    widget, verdicts = Bridged(sandbox_text(rules)), set()
    for gesture in drags(widget, 25):
        quick, whole = (widget.send("preview", gesture=gesture, isMapOnly=only)["frame"] for only in (True, False))
        assert quick["parts"] == {name: whole["parts"][name] for name in ("status", "gist")}
        assert [each for each in quick["layers"] if each not in whole["layers"] and each[0] != "marks"] == []
        verdicts.add(quick["parts"]["status"])
    assert len(verdicts) > 4


@pytest.mark.parametrize("rules", RULES)
def test_a_glance_words_no_reasons_until_they_are_wanted(rules):
    scene = eyeline.loads(sandbox_text(rules))
    glance = scene.glance()
    scene.picture()
    assert isinstance(glance.findings, Later)
    assert "_items" not in vars(glance.findings)
    assert (glance.headline, list(glance.findings)) == (scene.shown().headline, scene.shown().findings)


@pytest.mark.parametrize("rules", ["terrain-types", "rooms"])
def test_dragging_a_unit_does_not_sort_the_walls_again(rules, monkeypatch):
    widget, grown, grow = Bridged(sandbox_text(rules)), [], light._grow
    monkeypatch.setattr(light, "_grow", lambda walls: grown.append(walls) or grow(walls))
    for gesture in drags(widget, 60):
        widget.send("preview", gesture=gesture, isMapOnly=True)
    # A hill has walls of its own, for a viewer on it and for a viewer below.
    assert len(grown) <= 4
