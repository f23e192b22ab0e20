"""A scene's steps as written: what to run, under which options, and what the author expects."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from eyeline.core.rules import read_options
from eyeline.core.steps import Data, Outcome, Position, Step
from eyeline.core.system import System
from eyeline.core.values import Value

_TOLERANCE = 0.005


@dataclass(frozen=True)
class Entry:
    step: Step[Any]
    is_action: bool
    note: str
    options: Mapping[str, str]
    expect: Data
    written: Data

    def run(self, position: Position) -> Outcome[Any]:
        """A step's own options last only while it runs."""
        outcome = self.step.run(position.under(self.options))
        return replace(outcome, position=outcome.position.under(position.options)) if self.options else outcome

    def problems(self, facts: Data) -> list[str]:
        """Each way in which the facts differ from what is expected. An action is expected to be allowed."""
        expect = {"allowed": True, **self.expect} if self.is_action else self.expect
        return list(_differences(expect, facts))


def read_entry(value: Value, system: System[Any], position: Position) -> Entry:
    table = value.table()
    if ("ask" in table) == ("do" in table):
        kinds = [*system.questions.values(), *system.actions.values()]
        table.only(["ask", "do", "note", "options", "expect", *(key for kind in kinds for key in kind.keys)])
        table.fail('A step needs either "ask" or "do".')
    verb, what, known = ("do", "action", system.actions) if "do" in table else ("ask", "question", system.questions)
    kind = known[table[verb].keyword(known, what)]
    table.only([verb, *kind.keys, "note", "options", "expect"])
    options = {} if "options" in kind.keys else read_options(table.get("options", {}), system.options)
    expect = table.get("expect", {}).table(kind.facts, "fact")
    return Entry(
        step=kind.read(table, position.under(options)),
        is_action=verb == "do",
        note=table.get("note", "").text(),
        options=options,
        expect={fact: read(expect[fact]) for fact, read in kind.facts.items() if fact in expect},
        written=value.raw,
    )


def _differences(expect: Data, facts: Data, prefix: str = "") -> Iterator[str]:
    for name, wanted in expect.items():
        found = facts.get(name)
        if isinstance(wanted, Mapping) and isinstance(found, Mapping):
            yield from _differences(wanted, found, f"{prefix}{name}.")
        elif not _same(wanted, found):
            yield f"Expected {prefix}{name} = {json.dumps(wanted)}, but it is {json.dumps(found)}."


def _same(wanted: Any, found: Any) -> bool:
    if type(wanted) in (int, float) and type(found) in (int, float):
        return bool(abs(wanted - found) <= _TOLERANCE)
    return bool(wanted == found)
