"""A scene's steps as written: what to run, under which options, and what the author expects."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from eyeline.core.rules import read_options
from eyeline.core.steps import Data, Outcome, Position, Step
from eyeline.core.system import System
from eyeline.core.values import Value, fold
from eyeline.language import tr

_TOLERANCE = 0.005
_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class Entry:
    step: Step[Any]
    name: str
    is_action: bool
    note: str
    options: Mapping[str, str]
    expect: Mapping[str, Value]
    """As written, because a block of hexes is large once it is spelt out."""
    written: Data
    """With its own keys and its name in the usual spelling."""

    def run(self, position: Position) -> Outcome[Any]:
        """A question's own options last only while it runs."""
        outcome = self.step.run(position.under(self.options))
        return replace(outcome, position=outcome.position.under(position.options)) if self.options else outcome

    def wanted(self, position: Position) -> Data:
        """An action is expected to be allowed."""
        facts = {fact: self.step.expected(fact, value, position) for fact, value in self.expect.items()}
        return {"allowed": True, **facts} if self.is_action else facts

    def problems(self, position: Position, facts: Data) -> list[str]:
        return list(islice(_differences(self.wanted(position), facts), _MOST_PROBLEMS))


def read_entry(value: Value, system: System[Any], position: Position) -> Entry:
    table = value.table()
    if ("ask" in table) == ("do" in table):
        kinds = [*system.questions.values(), *system.actions.values()]
        table.only(["ask", "do", "note", "options", "expect", *(key for kind in kinds for key in kind.keys)])
        table.fail(tr('A step needs either "ask" or "do".'))
    verb, what, known = ("do", "action", system.actions) if "do" in table else ("ask", "question", system.questions)
    name = table[verb].keyword(known, what)
    kind = known[name]
    keys = {fold(key): key for key in (verb, *kind.keys, "note", "expect", *(["options"] if verb == "ask" else []))}
    table.only(keys.values())
    options = {} if verb == "do" else read_options(table.get("options", {}), system.options)
    expect = table.get("expect", {}).table(kind.facts, "fact")
    entry = Entry(
        step=kind.read(table, position),
        name=name,
        is_action=verb == "do",
        note=table.get("note", "").text(),
        options=options,
        expect={fact: expect[fact] for fact in kind.facts if fact in expect},
        written={keys[key]: given.raw for key, given in table.entries.items()} | {verb: name},
    )
    entry.wanted(position)
    return entry


def _differences(expect: Data, facts: Data, prefix: str = "") -> Iterator[str]:
    for name, wanted in expect.items():
        found = facts.get(name)
        if isinstance(wanted, Mapping) and isinstance(found, Mapping):
            yield from _differences(wanted, found, f"{prefix}{name}.")
        elif not is_same(wanted, found):
            yield tr(
                "Expected {fact} = {wanted}, but it is {found}.",
                fact=prefix + name,
                wanted=json.dumps(wanted),
                found=json.dumps(found),
            )


def is_same(wanted: Any, found: Any) -> bool:
    """Whether a fact is as expected."""
    if type(wanted) in (int, float) and type(found) in (int, float):
        return bool(abs(wanted - found) <= _TOLERANCE)
    return bool(wanted == found)
