"""Whether an attack may be made, and with what dice. The attacker is told only what its side could know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from eyeline.core.house import House
from eyeline.core.rules import Finding, capital, counted
from eyeline.core.steps import Outcome, Tone
from eyeline.systems.rooms import findings, fog, rules
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.dice import Pools, percent
from eyeline.systems.rooms.looks import Look
from eyeline.systems.rooms.units import CONFIRMED, UNKNOWN, Unit

NOT_A_FIGURE = rules.MOVING.says("ruling", "{unit} is a {kind}, and only a figure sees or acts.")
_OWN_SIDE = rules.STATES.says("stated", "{target} is on {unit}'s own side.")
_CONFIRMED = rules.STATES.says("stated", "{side} holds {target} as Confirmed.")
_UNCONFIRMED = rules.STATES.says("stated", "{side} holds {target} as {state}, and a direct attack needs Confirmed.")
_BLIND = rules.STATES.says("stated", "{side} holds {target} as {state}, and blind fire needs only a lane.")
_IGNORED = rules.FULL_COVER.says("ruling", "This weapon ignores full cover, and the target gets no extra Guard die.")
_NO_LANE = rules.FULL_COVER.says("stated", "{unit} finds no lane to {target}.")
_UNSEEN = rules.HALF_COVER.says("ruling", "Something that {side} does not know of alters the dice.")
_DICE = rules.DICE.says(
    "published",
    "{attack} against {guard}. The chance of a net of 1 or more is {exact}, or {odds}.",
)


@dataclass(frozen=True)
class Attempt:
    board: Board
    unit: Unit
    target: Unit
    ignores_full_cover: bool = False
    blind_fire: bool = False

    @cached_property
    def look(self) -> Look:
        return Look(self.board, self.unit, self.target)

    @property
    def is_blind(self) -> bool:
        return self.blind_fire or self.board.options["blind_fire"] == "true"

    @cached_property
    def pools(self) -> Pools | None:
        """None if the attack is not allowed."""
        if not self.unit.is_figure or self.unit.side == self.target.side:
            return None
        is_confirmed = self.target.known == CONFIRMED
        may = (is_confirmed or self.is_blind) if self.look.has_lane else (is_confirmed and self.ignores_full_cover)
        return Pools.of(self.unit, self.look) if may else None

    @property
    def facts(self) -> dict[str, Any]:
        pools = self.pools or Pools(0, 0, 0, 0)
        dice = {"attack_dice": pools.attack, "guard_dice": pools.guard, "odds": round(float(pools.odds), 6)}
        return {"allowed": self.pools is not None, **dice}

    def outcome(self) -> Outcome[Board]:
        told, truth, pools = self._told(), self._whole_story(), self.pools
        secrets = [finding for finding in truth if finding not in told] if not self.board.believer else []
        if pools:
            dice = f"{counted(pools.attack, 'die', 'dice')} against {pools.guard}"
            headline = f"{percent(pools.odds)} to hit: {self.unit.name} may attack {self.target_name} with {dice}."
        else:
            headline = f"No attack: {next(finding for finding in told if not finding.passed).text}"
        tone: Tone = "bad" if not pools else "warn" if pools.cover or pools.smoke else "good"
        believed = self._believed
        readings = findings.other_readings(believed.look) if pools and believed and believed.facts == self.facts else []
        return Outcome(self.board, self.facts, headline, tone, told, readings, [self.unit.side], secrets)

    @property
    def target_name(self) -> str:
        return (
            "that target" if self.target.known == UNKNOWN and self.target.side != self.unit.side else self.target.name
        )

    @cached_property
    def _believed(self) -> "Attempt | None":
        """The same attack in the side's own belief, if that holds the target."""
        known = fog.belief(self.board, self.unit.side)
        unit, target = (known.units.get(each.id) for each in (self.unit, self.target))
        return replace(self, board=known, unit=unit, target=target) if unit and target else None

    def _told(self) -> list[Finding]:
        believed, words = self._believed, {"unit": self.unit.name, "target": self.target_name}
        if believed and believed.facts == self.facts:
            return believed._whole_story()
        if not (state := self._state()).passed:
            return [state]
        if not self.pools:
            return [state, _NO_LANE(**words).deciding("Lane", False)]
        return [
            state,
            *([_UNSEEN(side=capital(self.unit.side))] if believed else []),
            _dice(self.board.house, self.pools),
        ]

    def _whole_story(self) -> list[Finding]:
        state = self._state()
        if not self.unit.is_figure or self.unit.side == self.target.side:
            return [state]
        lanes: Sequence[Finding] = list(findings.explain(self.look))
        if self.pools and not self.look.has_lane:
            lanes = [lanes[0].deciding("", True), *lanes[1:], _IGNORED()]
        return [state, *lanes, *([_dice(self.board.house, self.pools)] if self.pools else [])]

    def _state(self) -> Finding:
        unit, target = self.unit, self.target
        words = {"side": capital(unit.side), "target": self.target_name, "state": capital(target.known)}
        if not unit.is_figure:
            return NOT_A_FIGURE(unit.mark, unit=unit.name, kind=unit.kind).deciding("Attacker", False)
        if unit.side == target.side:
            return _OWN_SIDE(target.mark, unit=unit.name, **words).deciding("Target", False)
        if target.known == CONFIRMED:
            return _CONFIRMED(target.mark, **words).deciding("Target", True)
        return (_BLIND if self.is_blind else _UNCONFIRMED)(**words).deciding("Target", self.is_blind)


def _dice(house: House, pools: Pools) -> Finding:
    attack = counted(pools.attack, "Attack die", "Attack dice") + (
        f" ({pools.weapon}, less {pools.smoke} for smoke)" if pools.smoke else ""
    )
    guard = counted(
        pools.guard, "Guard die", "Guard dice"
    ) + f" ({pools.armour}, and {pools.cover} for half cover)" * bool(pools.cover)
    exact = f"{pools.odds.numerator:,} in {pools.odds.denominator:,}" if pools.odds else "nil"
    numbers = ["die_sides", "score_on", "cover_dice", *["smoke_dice"] * bool(pools.smoke)]
    return house.quoting(_DICE, *numbers)(attack=attack, guard=guard, exact=exact, odds=percent(pools.odds))
