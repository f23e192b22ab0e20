"""What a rooms scene can be asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from eyeline.core import limits
from eyeline.core.caching import Later
from eyeline.core.steps import Outcome, Step, Tip, Tone, View
from eyeline.core.tabletop.position import read_ids, read_pair
from eyeline.core.tabletop.things import read_flags
from eyeline.core.values import Table, Value
from eyeline.language import terms, tr
from eyeline.systems.rooms import findings, fog, reports, tips
from eyeline.systems.rooms.attacks import Attempt, not_a_figure
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.fittings import ROOM_STATES, Room
from eyeline.systems.rooms.rules import SIDES
from eyeline.systems.rooms.sight import Look
from eyeline.systems.rooms.things import Smoke
from eyeline.systems.rooms.units import STATES, Unit

WEAPON_KEYS = ("ignores_full_cover", "blind_fire")
TONES: Mapping[str, Tone] = {"none": "good", "half": "warn", "full": "bad"}


def tone_of(look: Look) -> Tone:
    return "warn" if look.is_through_smoke else TONES[look.cover]


@dataclass(frozen=True)
class Sight(Step[Board]):
    unit: Unit
    target: Unit

    keys = ("from", "to")
    facts = {"lane": Value.flag, "cover": lambda value: value.keyword(TONES, terms("cover")), "smoke": Value.flag}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(*read_pair(position, table["from"], table["to"]))

    def run(self, position: Board) -> Outcome[Board]:
        unit, look = self.unit, Look(position, self.unit, self.target)
        # It is a referee's question, so neither side is told.
        witnesses = None if position.believer else ()
        if not unit.is_figure:
            reason = not_a_figure(unit)
            facts = {"lane": False, "cover": "full", "smoke": False}
            headline = tr("No lane: {reason}", reason=reason.text)
            return Outcome(position, facts, headline, "bad", [reason], witnesses=witnesses)
        facts = {"lane": look.has_lane, "cover": look.cover, "smoke": look.is_through_smoke}
        reasons, readings = Later(lambda: findings.explain(look)), findings.other_readings(look)
        return Outcome(position, facts, findings.headline(look), tone_of(look), reasons, readings, witnesses)

    def focus(self, view: View) -> View:
        return replace(view, source=self.unit.id, target=self.target.id, lines="one")

    def tips(self, position: Board) -> Sequence[Tip]:
        return tips.shifts(position, self.unit, self.target)


@dataclass(frozen=True)
class Attack(Step[Board]):
    unit: Unit
    target: Unit
    weapon: dict[str, bool]

    keys = ("from", "to", *WEAPON_KEYS)
    facts = {
        "allowed": Value.flag,
        "attack_dice": lambda value: value.whole(0, limits.DICE),
        "guard_dice": lambda value: value.whole(0, limits.DICE + 1),
        "odds": lambda value: value.number(0, 1),
    }

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(*read_pair(position, table["from"], table["to"]), read_flags(table, *WEAPON_KEYS))

    def run(self, position: Board) -> Outcome[Board]:
        return Attempt(position, self.unit, self.target, **self.weapon).outcome()

    def focus(self, view: View) -> View:
        return replace(view, source=self.unit.id, target=self.target.id, lines="shot")

    def tips(self, position: Board) -> Sequence[Tip]:
        return tips.shifts(position, self.unit, self.target) if self.unit.side != self.target.side else ()


@dataclass(frozen=True)
class SideView(Step[Board]):
    side: str

    keys = ("side",)
    facts = dict.fromkeys(("rooms", "spotted_rooms", "targets", "smoke", "overwatch", "suppressed"), read_ids)

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(table["side"].keyword(SIDES, "side"))

    def run(self, position: Board) -> Outcome[Board]:
        known, side = fog.belief(position, self.side), self.side
        watching = [*(u.id for u in known.units.values() if u.overwatch), *(g.id for g in known.ghosts if g.overwatch)]
        held = {unit.id: unit.known for unit in position.enemies(side)}
        facts = {
            "rooms": {id_: room.state for id_, room in sorted(known.rooms.items())},
            "spotted_rooms": sorted(id_ for id_, room in known.rooms.items() if side in room.spotted_by),
            "targets": dict(sorted((held | {ghost.id: ghost.state for ghost in known.ghosts}).items())),
            "smoke": sorted(known.all(Smoke)),
            "overwatch": sorted(watching),
            "suppressed": sorted(known.jammed),
        }
        reasons = list(reports.view_findings(known, side))
        return Outcome(position, facts, reports.view_headline(known, side), "open", reasons, witnesses=[side])

    def expected(self, fact: str, value: Value, position: Board) -> Any:
        others = [unit.id for unit in position.enemies(self.side)]
        tables = {"rooms": (position.rooms, Room.key, ROOM_STATES), "targets": (others, terms("target"), STATES)}
        if fact in tables:
            ids, what, states = tables[fact]
            return {
                id_.keyword(ids, what): state.keyword(states, terms("state")) for id_, state in value.table().named()
            }
        ids_of = {"spotted_rooms": position.rooms, "overwatch": position.units, "suppressed": position.devices}
        return read_ids(value, ids_of.get(fact, position.all(Smoke)))

    def focus(self, view: View) -> View:
        return replace(view, side=self.side, target=None, compare=False)
