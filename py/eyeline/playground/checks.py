"""Each step's `expect`, as holding or failing at its line, and the text that accepts the engine's answer."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from eyeline.core.errors import Place
from eyeline.core.script import is_same
from eyeline.core.steps import Data
from eyeline.core.values import Value
from eyeline.core.verdict import Verdict
from eyeline.playground import hex_lists
from eyeline.playground.houses import DROPPED, Houses, scene_of
from eyeline.playground.merging import Merge, raw_data, spelt
from eyeline.playground.spans import Spans

_MOST_LISTED = 12


def checks(text: str) -> list[dict[str, Any]]:
    return _checks(text, DROPPED.get())


@lru_cache(maxsize=2)
def _checks(text: str, houses: Houses) -> list[dict[str, Any]]:
    """`houses` only keeps the cache true."""
    spans, found = Spans(text), []
    for step, verdict in zip(_steps(raw_data(text)), scene_of(text).play(), strict=True):
        expect = spelt(step.raw, "expect")
        found.append(
            {
                "line": spans.line((*step.place, expect) if expect else step.place),
                "state": "fails" if verdict.problems else "holds" if verdict.entry.expect else "open",
                "words": " ".join(verdict.problems) or verdict.headline,
            }
        )
    return found


def accepting(text: str, number: int) -> str:
    """Only the facts that fail are changed. A step that expects nothing comes to expect what it gives."""
    merge, scene = Merge(text), scene_of(text)
    verdict, step = scene.at_step(number), _steps(merge.raw)[number - 1]
    if not verdict.entry.expect:
        merge.table(step.place, step.raw, {}, {"expect": expectation(verdict)})
        return merge.text()
    position = scene.at_step(number - 1).scene.position if number > 1 else scene.position
    wanted, written = verdict.entry.wanted(position), str(spelt(step.raw, "expect"))
    place, raw = (*step.place, written), step.raw[written]
    old, new = {}, {}
    for fact, value in wanted.items():
        found = verdict.facts.get(fact)
        if isinstance(value, Mapping) and isinstance(found, Mapping):
            key = str(spelt(raw, fact))
            _accept_table(merge, (*place, key), raw[key], value, found)
        elif not is_same(value, found):
            old[fact], new[fact] = value, _rounded(found)
    merge.table(place, raw, old, {fact: value for fact, value in new.items() if value is not None})
    return merge.text()


def expectation(verdict: Verdict) -> Data:
    """Its facts, but for those that are too long to read. If that is all of them, the lists go in anyway."""
    facts = {fact: _rounded(v) for fact, v in verdict.facts.items() if v is not None and not isinstance(v, Mapping)}
    return {fact: v for fact, v in facts.items() if not isinstance(v, list) or len(v) <= _MOST_LISTED} or facts


def _accept_table(merge: Merge, place: Place, raw: Data, wanted: Data, found: Data) -> None:
    """A key may be a block of hexes. If they now differ, each gets a key of its own."""
    old: dict[str, Any] = {}
    new: dict[str, Any] = {}
    for key, value in raw.items():
        names = [name] if (name := spelt(wanted, key)) else sorted(hex_lists.labels(key))
        if any(wanted[name] != found[name] for name in names):
            old[key] = value
            answers = {name: found[name] for name in names}
            new |= answers if len(set(answers.values())) > 1 else {key: answers[names[0]]}
    merge.table(place, raw, old, new)


def _rounded(fact: Any) -> Any:
    return (int(fact) if fact.is_integer() else round(fact, 3)) if isinstance(fact, float) else fact


def _steps(raw: Data) -> list[Value]:
    return Value(raw).table().get("step", []).items()
