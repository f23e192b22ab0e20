"""What a targeting scene can be asked, and its actions that are not setting up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from eyeline.core import limits
from eyeline.core.caching import Later
from eyeline.core.errors import quoted
from eyeline.core.rules import capital
from eyeline.core.steps import Action, Outcome, Step, Tip, View, done, refused
from eyeline.core.tabletop.measures import figure, read_length, read_point, tidy, where, written_point
from eyeline.core.values import Table, Value
from eyeline.draw.slow import Slow
from eyeline.geometry.plane import Point
from eyeline.geometry.shapes import Circle, Polygon, Shape
from eyeline.language import term, tr
from eyeline.systems.targeting import findings, headlines, rules
from eyeline.systems.targeting.board import ORDERS, Board, Piece, Unit, inches, read_height
from eyeline.systems.targeting.margins import margins
from eyeline.systems.targeting.shots import CHOICES, WEAPONS, Terms, shot_of
from eyeline.systems.targeting.visibility import Sighting

_PLACED = rules.SETTING_UP.says("ruling", "{unit} is put at {point}.")
_RAISED = rules.SETTING_UP.says("ruling", "{unit} is put at {point}, {height} up.")
_FAULT = rules.SETTING_UP.says("ruling", "{fault}")
_EXTENDED = rules.SETTING_UP.says("ruling", "The table is now {width} by {height}.")
_ORDERED = rules.VALID.says("published", "{unit} is on {order}.")
_OFF_BASE = 0.02
"""How far outside the rim a point may be written, since people round."""


@dataclass(frozen=True)
class Sight(Step[Board]):
    shooter: Unit
    target: str
    origin: Point | None
    weapon: str
    defender: str

    keys = ("from", "to", "origin", "defender", "weapon")
    facts = {
        "distance": read_length,
        **dict.fromkeys(("visible", "cover", "obscured", "choice", "valid_target"), Value.flag),
        "accurate": lambda value: value.whole(0, 2),
    }

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        shooter, target = position.named(Unit, table["from"]), read_target(table["to"], position)
        if target == shooter.id:
            table["to"].fail(tr("{unit} is at both ends. Name another unit, or a feature.", unit=quoted(target)))
        origin = read_point(table["origin"]) if "origin" in table else None
        if origin and (gap := shooter.base.gap(origin)) > _OFF_BASE:
            table["origin"].fail(
                tr(
                    "{point} is {gap} outside {shooter}'s base, and must be on it.",
                    point=where(origin),
                    gap=inches(gap),
                    shooter=shooter.name,
                )
            )
        weapon = table.get("weapon", WEAPONS[0]).keyword(WEAPONS, "weapon")
        return cls(shooter, target, origin, weapon, table.get("defender", CHOICES[0]).keyword(CHOICES))

    def terms(self, board: Board) -> Terms:
        return Terms(board.options["lines"], board.options["cover_by"], self.weapon, self.defender, self.origin)

    def run(self, position: Board) -> Outcome[Board]:
        if self.target not in position.units:
            return self._of_feature(position)
        shot, terms = shot_of(position, self.shooter, position.units[self.target]), self.terms(position)
        result = shot.result(terms)
        facts = {
            "distance": round(shot.corridor.distance, 4),
            "visible": shot.sighting.is_visible,
            "cover": result.cover,
            "obscured": result.obscured,
            "choice": result.choice,
            "valid_target": result.valid,
            "accurate": shot.accurate,
        }
        reasons = Later(lambda: findings.explain(shot, result, terms))
        readings = findings.other_readings(shot, result, terms)
        return Outcome(position, facts, headlines.headline(shot, result), result.tone, reasons, readings)

    def _of_feature(self, board: Board) -> Outcome[Board]:
        piece = piece_named(board, self.target)
        sighting = Sighting(board, self.shooter, piece)
        words = (
            tr("Visible: {shooter} sees {piece}.")
            if sighting.is_visible
            else tr("Not visible: {shooter} cannot see {piece}.")
        )
        headline, facts = words.format(shooter=self.shooter.name, piece=piece.name), {"visible": sighting.is_visible}
        return Outcome(
            board, facts, headline, "good" if sighting.is_visible else "bad", list(findings.visibility(sighting))
        )

    def expected(self, fact: str, value: Value, position: Board) -> Any:
        if fact != "visible" and self.target not in position.units:
            value.fail(tr('The target is a feature, so the only fact is "visible".'))
        return self.facts[fact](value)

    def focus(self, view: View) -> View:
        offset = self.origin and written_point(
            (self.origin[0] - self.shooter.at[0], self.origin[1] - self.shooter.at[1])
        )
        extras = {"offset": offset, "weapon": self.weapon, "defender": self.defender}
        given = {key: value for key, value in extras.items() if value not in (None, WEAPONS[0], CHOICES[0])}
        return replace(view, source=self.shooter.id, target=self.target, extras=given)

    def margins(self, position: Board) -> Slow[Sequence[Tip]] | None:
        if self.target not in position.units:
            return None
        return Slow(margins(shot_of(position, self.shooter, position.units[self.target]), self.terms(position)), ())


@dataclass(frozen=True)
class Move(Action[Board]):
    unit: Unit

    keys = ("unit", "to", "z")
    is_setting_up = True

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        unit = position.named(Unit, table["unit"])
        return cls(replace(unit, at=read_point(table["to"]), z=read_height(table.get("z", 0))))

    def run(self, position: Board) -> Outcome[Board]:
        unit, after = self.unit, position.placing(self.unit)
        if fault := after.fault(unit):
            return refused(position, _FAULT(unit.mark, fault=fault))
        sentence = _RAISED if unit.z else _PLACED
        return done(after, sentence(unit.mark, unit=unit.name, point=where(unit.at), height=inches(unit.z)))


@dataclass(frozen=True)
class Order(Action[Board]):
    unit: Unit

    keys = ("unit", "order")
    is_setting_up = True

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(replace(position.named(Unit, table["unit"]), order=table["order"].keyword(ORDERS, "order")))

    def run(self, position: Board) -> Outcome[Board]:
        order = capital(term(self.unit.order))
        return done(position.placing(self.unit), _ORDERED(self.unit.mark, unit=self.unit.name, order=order))


@dataclass(frozen=True)
class Extend(Action[Board]):
    """Adds to the table's edges. All that is on it keeps its place among the rest."""

    shift: Point
    size: Point

    keys = ("left", "top", "right", "bottom")
    is_setting_up = True

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        left, top, right, bottom = (read_length(table.get(key, 0)) for key in cls.keys)
        width, height = tidy(position.width + left + right), tidy(position.height + top + bottom)
        if max(width, height) > limits.TABLE_SIDE:
            table.fail(
                tr(
                    "That would make a side of the table longer than {most}, which is the limit.",
                    most=limits.TABLE_SIDE,
                )
            )
        return cls((left, top), (width, height))

    def run(self, position: Board) -> Outcome[Board]:
        (across, down), (width, height) = self.shift, self.size

        def moved(point: Point) -> Point:
            return tidy(point[0] + across), tidy(point[1] + down)

        def carried(shape: Shape) -> Shape:
            if isinstance(shape, Circle):
                return Circle(moved(shape.centre), shape.radius)
            return Polygon(tuple(map(moved, shape.corners)))

        after = replace(position, width=width, height=height).placing(
            *(replace(feature, shape=carried(feature.shape)) for feature in position.features.values()),
            *(replace(unit, at=moved(unit.at)) for unit in position.units.values()),
        )
        return done(after, _EXTENDED(width=figure(width), height=figure(height)))


def targets(board: Board) -> list[str]:
    """Where a unit and a feature have one id, it means the unit."""
    return list(dict.fromkeys([*board.units, *(piece.id for piece in board.pieces), *board.features]))


def read_target(value: Value, board: Board) -> str:
    return (
        str(value.raw)
        if isinstance(value.raw, str) and value.raw in board.units
        else value.keyword(targets(board), term("unit or feature"))
    )


def piece_named(board: Board, name: str) -> Piece:
    """By its own name, or by the id of any of its prisms."""
    return next((piece for piece in board.pieces if piece.id == name), None) or board.piece_of[name]
