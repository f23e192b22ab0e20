"""Moving, peeking and using doors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from eyeline.core.caching import by_identity
from eyeline.core.rules import Finding
from eyeline.core.steps import Outcome, Step, View
from eyeline.core.tabletop.measures import read_length, read_point, where
from eyeline.core.tabletop.paths import legs_of, length_of, read_path, rounded_down, rounded_up, routes_from
from eyeline.core.tabletop.position import read_ids
from eyeline.core.values import Table, Value
from eyeline.draw.marks import Mark
from eyeline.draw.table_map import Area, Trail, legible, line
from eyeline.draw.table_shading import Reach
from eyeline.geometry.glimpses import sees
from eyeline.geometry.lanes import Obstacles
from eyeline.geometry.plane import TOUCH, Point, Segment, along, between, gap_to_point, nearest, rim_crossings
from eyeline.geometry.shapes import Circle
from eyeline.systems.rooms import fog, rules
from eyeline.systems.rooms.acting import PINNED, FigureAction
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.building import Piece
from eyeline.systems.rooms.events import Events
from eyeline.systems.rooms.fittings import Door, Feature
from eyeline.systems.rooms.rules import REACH
from eyeline.systems.rooms.units import Unit

_MOVED = rules.MOVING.says("ruling", "{unit} {verb} {length}, and has {left} movement left.")
_STRUCK = rules.MOVING.says("ruling", "{unit}'s base would meet {thing}.")
_OFF_TABLE = rules.MOVING.says("ruling", "{unit}'s base would leave the table.")
_ON_BASE = rules.MOVING.says("ruling", "{unit} would end on {thing}'s base.")
_PEEKS = rules.PEEKING.says("stated", "{unit} peeks, for 1 movement, and leans to {point}.")
_NO_CORNER = rules.PEEKING.says("ruling", "{unit} has no corner or doorframe within 1 to peek round.")
_OVERREACH = rules.PEEKING.says("ruling", "That point is {far} from {unit}'s centre, and it may lean only 1.")
_NO_LEAN = rules.PEEKING.says("ruling", "Something solid is between {unit} and that point.")
_WITHDRAWS = rules.EXPOSURE.says("ruling", "{unit} withdraws from its peek.")
_NOT_PEEKING = rules.EXPOSURE.says("ruling", "{unit} is not peeking.")
_OPENS = rules.DICE.says("published", "{unit} opens {door}, for 1 movement.")
_CLOSES = rules.MOVING.says("ruling", "{unit} closes {door}.")
_ALREADY = rules.MOVING.says("ruling", "{door} is {state} already.")
_FAR_DOOR = rules.MOVING.says("ruling", "{door} is {gap} from {unit}'s base, and must be within 1.")
_CUT_OFF = rules.MOVING.says("ruling", "Something solid is between {unit} and {door}.")
_IN_DOORWAY = rules.MOVING.says("ruling", "{thing} is in the doorway.")


@dataclass(frozen=True)
class Move(FigureAction):
    path: Sequence[Point]

    keys = ("unit", "path")
    facts = {**FigureAction.facts, "overwatch_fired": read_ids}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.named(Unit, table["unit"]), read_path(table["path"]))

    @property
    def legs(self) -> list[Segment]:
        return legs_of(self.unit.at, self.path)

    def objection(self, board: Board) -> Finding | None:
        unit, radius = self.unit, self.unit.base.radius
        if unit.exposed:
            return PINNED(unit.mark, unit=unit.name)
        for leg in self.legs:
            if solid := board.struck(leg, radius):
                return _STRUCK(
                    line(*solid.span) if isinstance(solid, Piece) else solid.mark,
                    unit=unit.name,
                    thing=board.name_of(solid),
                )
            if enemy := next((e for e in enemies(board, unit) if e.base.is_swept_by(leg, radius)), None):
                return _STRUCK(enemy.mark, unit=unit.name, thing=enemy.name)
            if not board.contains(base := Circle(leg[1], radius)):
                return _OFF_TABLE(Area(base), unit=unit.name)
        if under := board.crowding(replace(unit, at=self.path[-1])):
            return _ON_BASE(under.mark, unit=unit.name, thing=under.name)
        return self.lacking(length_of(self.legs), rounded_up(length_of(self.legs)))

    def act(self, events: Events) -> list[Finding]:
        if self.legs:
            events.walk(self.unit.id, self.legs)
        self.spend(events, length_of(self.legs))
        return [self.summary("moves")]

    def more_facts(self, events: Events) -> dict[str, Any]:
        return {"overwatch_fired": sorted(events.overwatch_fired)}

    def run(self, position: Board) -> Outcome[Board]:
        outcome = super().run(position)
        return replace(outcome, trace=self.trace(position, outcome.facts["allowed"]))

    def summary(self, verb: str) -> Finding:
        length = length_of(self.legs)
        left = rounded_down(max(0, self.unit.movement_left - length))
        return _MOVED(unit=self.unit.name, verb=verb, length=rounded_up(length), left=left)

    def trace(self, board: Board, is_allowed: bool) -> list[Mark]:
        label = f"{rounded_up(length_of(self.legs))} of {rounded_down(self.unit.movement_left)}"
        tone = "good" if is_allowed else "bad"
        return [Trail([self.unit.at, *self.path], self.unit.base.radius, tone, label, legible(board.width))]


@dataclass(frozen=True)
class Path(Step[Board]):
    """Whether a move looks legal to the side that would make it."""

    move: Move

    keys = Move.keys
    facts = {"allowed": Value.flag, "length": read_length}

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(Move.read(table, position))

    def run(self, position: Board) -> Outcome[Board]:
        move, side = self.move, self.move.unit.side
        objection = move.forbidden(fog.belief(position, side))
        finding = objection or move.summary("may move")
        facts = {"allowed": not objection, "length": round(length_of(move.legs), 4)}
        headline, trace = "Not allowed: " * bool(objection) + finding.text, move.trace(position, not objection)
        return Outcome(
            position, facts, headline, "bad" if objection else "good", [finding], witnesses=[side], trace=trace
        )

    def focus(self, view: View) -> View:
        return self.move.focus(view)


@dataclass(frozen=True)
class Peek(FigureAction):
    point: Point

    keys = ("unit", "to")

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.named(Unit, table["unit"]), read_point(table["to"]))

    def objection(self, board: Board) -> Finding | None:
        unit, lean = self.unit, line(self.unit.at, self.point)
        if unit.exposed:
            return PINNED(unit.mark, unit=unit.name)
        if not _has_corner(board, unit):
            return _NO_CORNER(Area(Circle(unit.at, unit.base.radius + REACH)), unit=unit.name)
        if (far := math.dist(unit.at, self.point)) > REACH + TOUCH:
            return _OVERREACH(lean, unit=unit.name, far=rounded_up(far))
        is_barred = any(enemy.base.is_swept_by((unit.at, self.point), 0) for enemy in enemies(board, unit))
        return _NO_LEAN(lean, unit=unit.name) if is_barred or not board.can_lean(unit, self.point) else self.lacking(1)

    def act(self, events: Events) -> list[Finding]:
        events.change(self.unit.id, peek=self.point)
        self.spend(events, 1)
        return [_PEEKS(line(self.unit.at, self.point), unit=self.unit.name, point=where(self.point))]


@dataclass(frozen=True)
class Withdraw(FigureAction):
    keys = ("unit",)

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.named(Unit, table["unit"]))

    def objection(self, board: Board) -> Finding | None:
        sentence = PINNED if self.unit.exposed else None if self.unit.peek else _NOT_PEEKING
        return sentence(self.unit.mark, unit=self.unit.name) if sentence else None

    def act(self, events: Events) -> list[Finding]:
        events.change(self.unit.id, peek=None)
        return [_WITHDRAWS(self.unit.mark, unit=self.unit.name)]


@dataclass(frozen=True)
class DoorAction(FigureAction):
    door: Door

    keys: ClassVar[tuple[str, ...]] = ("unit", "door")

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.named(Unit, table["unit"]), position.named(Door, table["door"]))

    def unreachable(self, board: Board) -> Finding | None:
        unit, span = self.unit, board.building.spans[self.door.key, self.door.id]
        words, arm = {"unit": unit.name, "door": self.door.name}, unit.base.radius + REACH
        if (gap := gap_to_point(span, unit.at)) > arm + TOUCH:
            return _FAR_DOOR(self.door.mark, gap=rounded_up(gap - unit.base.radius), **words)
        near = barriers(board, unit, unit.at, arm)
        others = Obstacles([wall for wall in near.walls if wall != span], near.shapes)
        ends = [*(end for end in span if math.dist(end, unit.at) <= arm), *rim_crossings(span, unit.at, arm)]
        ends.sort(key=lambda end: along(*span, end))
        if len(ends) > 1 and math.dist(ends[0], ends[-1]) > 1e-3:
            is_open = sees(others, unit.at, (ends[0], ends[-1])) or others.is_clear(
                unit.at, between(ends[0], ends[-1], 0.5)
            )
        else:
            is_open = others.is_clear(unit.at, nearest(span, unit.at))
        return None if is_open else _CUT_OFF(self.door.mark, **words)

    def is_open(self, board: Board) -> bool:
        return board.all(Door)[self.door.id].open


class Open(DoorAction):
    def objection(self, board: Board) -> Finding | None:
        already = _ALREADY(self.door.mark, door=self.door.name, state="open") if self.is_open(board) else None
        return self.unreachable(board) or already or self.lacking(1)

    def act(self, events: Events) -> list[Finding]:
        events.board = events.board.placing(replace(self.door, open=True))
        self.spend(events, 1)
        return [_OPENS(self.door.mark, unit=self.unit.name, door=self.door.name)]


class Close(DoorAction):
    def objection(self, board: Board) -> Finding | None:
        if objection := self.unreachable(board):
            return objection
        if not self.is_open(board):
            return _ALREADY(self.door.mark, door=self.door.name, state="closed")
        closed = board.placing(replace(self.door, open=False))
        things = [*closed.units.values(), *closed.devices.values()]
        return next((_IN_DOORWAY(thing.mark, thing=thing.name) for thing in things if closed.fault(thing)), None)

    def act(self, events: Events) -> list[Finding]:
        events.board = events.board.placing(replace(self.door, open=False))
        return [_CLOSES(self.door.mark, unit=self.unit.name, door=self.door.name)]


def enemies(board: Board, unit: Unit) -> list[Unit]:
    return [other for other in board.units.values() if other.side != unit.side]


def barriers(board: Board, unit: Unit, centre: Point, reach: float) -> Obstacles:
    """All that is solid to a unit, near a point."""
    fixed = board.sightlines.solid((centre, centre), reach)
    return Obstacles([*fixed.walls, *board.rim], [*fixed.shapes, *(enemy.base for enemy in enemies(board, unit))])


@by_identity
def reach(board: Board, unit: Unit) -> Reach:
    left = 0 if unit.exposed or not unit.is_figure else unit.movement_left
    routes = routes_from(barriers(board, unit, unit.at, left + unit.base.radius), unit.base, left)
    taken = [Circle(u.at, u.base.radius + unit.base.radius) for u in board.units.values() if u.id != unit.id]
    return Reach(board.width, board.height, list(routes.area()), taken)


def _has_corner(board: Board, unit: Unit) -> bool:
    """A round pillar is all corner."""
    arm = unit.base.radius + REACH + TOUCH
    corners = [end for piece in board.building.near((unit.at, unit.at), arm) for end in piece.span]
    for shape in (feature.shape for feature in board.all(Feature).values() if feature.cover == "full"):
        if isinstance(shape, Circle) and shape.gap(unit.at) <= arm:
            return True
        corners += () if isinstance(shape, Circle) else shape.corners
    return any(math.dist(corner, unit.at) <= arm for corner in corners)
