"""What a terrain-types scene can be asked, and its one action that is not setting up."""

import json
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from eyeline.core import limits
from eyeline.core.caching import Later
from eyeline.core.rules import Finding, capital, listed
from eyeline.core.steps import Action, Outcome, Step, Tip, View
from eyeline.core.tabletop import tips
from eyeline.core.tabletop.editor import spot_of
from eyeline.core.tabletop.measures import read_length, read_point, where, written_points
from eyeline.core.tabletop.paths import followed, is_free, read_path, rounded_up
from eyeline.core.tabletop.position import read_ids, read_pair
from eyeline.core.values import Table, Value
from eyeline.geometry.plane import Point
from eyeline.language import term, tr, trn
from eyeline.systems.terrain_types import findings, movement, rules
from eyeline.systems.terrain_types.board import Board, Feature, Unit, inches
from eyeline.systems.terrain_types.movement import Walk
from eyeline.systems.terrain_types.sight import Look, look_of

_FITS = rules.MOVING.says("ruling", "The path is {length}″ long, and {unit} may go {allowance}.")
_NO_WAY = rules.MOVING.says("ruling", "No legal path gets {unit}'s whole base there within its allowance.")
_TO_ROLL = rules.DANGEROUS.says("ruling", "Dangerous ground ({thing}) will take one roll.")
_ROLLED = rules.DANGEROUS.says("ruling", "The roll for dangerous ground ({thing}) is a {roll}: {effect}.")
_TURNED = {
    1: tr("Turned {angle}° clockwise, {unit} faces it."),
    -1: tr("Turned {angle}° anticlockwise, {unit} faces it."),
}


@dataclass(frozen=True)
class Sight(Step[Board]):
    observer: Unit
    target: Unit

    keys = ("from", "to")
    facts = {"distance": read_length, "sight": Value.flag, "cover": Value.flag, "in_arc": Value.flag}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(*read_pair(position, table["from"], table["to"]))

    def run(self, position: Board) -> Outcome[Board]:
        look = look_of(position, self.observer, self.target)
        facts = {
            "distance": round(look.distance, 4),
            "sight": bool(look.lanes),
            "cover": look.cover,
            "in_arc": look.in_arc,
        }
        return Outcome(position, facts, findings.headline(look), look.tone, Later(lambda: findings.explain(look)))

    def focus(self, view: View) -> View:
        return replace(view, source=self.observer.id, target=self.target.id, lines="one", shade="none")

    def tips(self, position: Board) -> Sequence[Tip]:
        def verdict(board: Board) -> str:
            return findings.clause(Look(board, board.units[self.observer.id], board.units[self.target.id]))

        def can_step(unit: Unit, moved: Unit) -> bool:
            return is_free(movement.barriers(position, unit), (unit.at, moved.at), unit.base.radius)

        found = list(tips.shifts(position, [self.observer, self.target], verdict, can_step, inches))
        look = Look(position, self.observer, self.target)
        if look.lanes and not look.in_arc:
            turn = math.ceil(look.arc_excess)
            for sign, words in _TURNED.items():
                turned = replace(self.observer, facing=(self.observer.facing + sign * turn) % 360)
                if Look(position, turned, self.target).in_arc:
                    action = {"do": "set", "unit": turned.id, "facing": turned.facing}
                    return [*found, Tip(words.format(angle=turn, unit=turned.name), [turned.mark], [action])]
        return found


@dataclass(frozen=True)
class Path(Step[Board]):
    """What a move would cost, with no dice rolled."""

    unit: Unit
    path: Sequence[Point]

    keys: ClassVar[tuple[str, ...]] = ("unit", "path")
    facts = {"allowed": Value.flag, "length": read_length, "allowance": read_length, "tests": read_ids}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.named(Unit, table["unit"]), read_path(table["path"]))

    def run(self, position: Board) -> Outcome[Board]:
        walk = Walk(position, self.unit, self.path)
        return _judged(walk, _to_roll(walk))

    def expected(self, fact: str, value: Value, position: Board) -> Any:
        return read_ids(value, position.features) if fact == "tests" else self.facts[fact](value)

    def focus(self, view: View) -> View:
        return view if view.source == self.unit.id else replace(view, source=self.unit.id, target=None)


@dataclass(frozen=True)
class Move(Path, Action[Board]):
    rolls: Sequence[int] = ()

    keys = (*Path.keys, "rolls")
    facts = {**Path.facts, "damage": lambda value: value.whole(0, limits.THINGS), "shaken": Value.flag}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return replace(super().read(table, position), rolls=rules.read_faces(table.get("rolls", []), limits.THINGS))

    def run(self, position: Board) -> Outcome[Board]:
        walk = Walk(position, self.unit, self.path)
        dangers = [] if walk.refusal else walk.typed("dangerous")
        drawn = [_roll(position.seed, position.rolled + n) for n in range(len(dangers) - len(self.rolls))]
        rolls = [*self.rolls, *drawn][: len(dangers)]
        hurts, shakes = (
            [roll in json.loads(position.options[name]) for roll in rolls] for name in ("damage_on", "shaken_on")
        )
        rolled = rules.SHAKEN_ON.quoting(rules.DAMAGE_ON.quoting(_ROLLED, position.options), position.options)
        results = [
            rolled(danger.mark, thing=danger.name, roll=rolls[n], effect=_harm(hurts[n], shakes[n]))
            for n, danger in enumerate(dangers)
        ]  # fmt: skip
        outcome = _judged(walk, results, _harm(sum(hurts), any(shakes)))
        facts = {**outcome.facts, "damage": sum(hurts), "shaken": any(shakes)}
        if walk.refusal:
            return replace(outcome, facts=facts)
        moved = position.placing(replace(self.unit, at=self.path[-1]))
        return replace(outcome, facts=facts, position=replace(moved, rolled=position.rolled + len(drawn)))


@dataclass(frozen=True)
class Reach(Step[Board]):
    unit: Unit
    end: Point

    keys = ("unit", "to")
    facts = {"reachable": Value.flag}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.named(Unit, table["unit"]), read_point(table["to"]))

    def run(self, position: Board) -> Outcome[Board]:
        unit, walk = self.unit, best_try(position, self.unit, self.end)
        if route := movement.shortest(position, unit, self.end):
            sums = {"length": rounded_up(route.length), "allowance": inches(walk.allowance)}
            headline = tr(
                "In reach: {unit} can get to {point} in {length}″.", unit=unit.name, point=where(self.end), **sums
            )
            reasons = [_FITS(*walk.trace(), unit=unit.name, **sums), *walk.costs(), *_to_roll(walk)]
            return Outcome(
                position, {"reachable": True}, headline, "warn" if walk.typed("dangerous") else "good", reasons
            )
        reasons = [_NO_WAY(*walk.trace(), unit=unit.name), *filter(None, [walk.refusal]), *walk.costs()]
        headline = tr("Out of reach: {unit} cannot get to {point} in one move.", unit=unit.name, point=where(self.end))
        return Outcome(position, {"reachable": False}, headline, "bad", reasons)

    def focus(self, view: View) -> View:
        return replace(view, source=self.unit.id, target=spot_of(self.end), lines="one", shade="reach")

    def tips(self, position: Board) -> Sequence[Tip]:
        walk = best_try(position, self.unit, self.end)
        if not walk.refusal:
            spare = walk.allowance - walk.length
            move = {"do": "move", "unit": self.unit.id, "path": written_points(walk.path)}
            close = [Tip(tr("There is less than a tenth of an inch to spare."), walk.trace())] if spare < 0.1 else []
            words = tr("Making this move leaves {length} unused.", length=inches(spare))
            return [*close, Tip(words, walk.trace(), [move])] if walk.legs else []
        faster = replace(
            self.unit, move=math.ceil(walk.length + (movement.cost(position) if walk.typed("difficult") else 0))
        )
        if not self.unit.move < faster.move <= limits.MOVE or Walk(position, faster, walk.path).refusal:
            return []
        action = {"do": "set", "unit": faster.id, "move": faster.move}
        return [Tip(tr("With a Move of {move}, it gets there.", move=inches(faster.move)), walk.trace(), [action])]


def best_try(board: Board, unit: Unit, end: Point) -> Walk:
    """The shortest legal path or, if there is none, one that shows why."""
    if route := movement.shortest(board, unit, end):
        return Walk(board, unit, movement.path_of(board, unit, route))
    return Walk(board, unit, followed(lambda *_: movement.barriers(board, unit), unit.base, [end], unit.move))


def _judged(walk: Walk, dangers: Sequence[Finding], harm: str | None = None) -> Outcome[Board]:
    """A move that is only asked about has no `harm`."""
    tests: list[Feature] = [] if walk.refusal else walk.typed("dangerous")
    facts = {
        "allowed": not walk.refusal,
        "length": round(walk.length, 4),
        "allowance": walk.allowance,
        "tests": [feature.id for feature in tests],
    }
    if walk.refusal:
        reasons = [walk.refusal, *walk.costs()]
        headline = tr("Not allowed: {reason}", reason=walk.refusal.text)
        return Outcome(walk.board, facts, headline, "bad", reasons, trace=walk.trace())
    sums = {"unit": walk.unit.name, "length": rounded_up(walk.length), "allowance": inches(walk.allowance)}
    headline = _headline(len(tests), harm, sums)
    reasons = [_FITS(**sums), *walk.costs(), *dangers]
    return Outcome(walk.board, facts, headline, "warn" if tests else "good", reasons, trace=walk.trace())


def _headline(rolls: int, harm: str | None, sums: Mapping[str, object]) -> str:
    if harm is None and not rolls:
        return tr("{unit} may move {length}″ of {allowance}.", **sums)
    if harm is None:
        return trn(
            "{unit} may move {length}″ of {allowance}, with {count} roll for danger.",
            "{unit} may move {length}″ of {allowance}, with {count} rolls for danger.",
            rolls,
            **sums,
        )
    if not rolls:
        return tr("{unit} moves {length}″ of {allowance}.", **sums)
    return trn(
        "{unit} moves {length}″ of {allowance}, with {count} roll for danger: {harm}.",
        "{unit} moves {length}″ of {allowance}, with {count} rolls for danger: {harm}.",
        rolls,
        harm=harm,
        **sums,
    )


def _to_roll(walk: Walk) -> list[Finding]:
    return [_TO_ROLL(danger.mark, thing=danger.name) for danger in walk.typed("dangerous")]


def _harm(damage: int, is_shaken: bool) -> str:
    wounds = [trn("{count} damage", "{count} damage", int(damage))] if damage else []
    return listed(wounds + [capital(term("shaken"))] * is_shaken) or tr("no harm")


def _roll(seed: int, number: int) -> int:
    """`random()` is the one method whose values Python promises to keep."""
    return 1 + int(random.Random(f"{seed} {number}").random() * 6)
