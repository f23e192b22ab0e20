"""The actions that arrange a targeting scene. It has no others."""

from dataclasses import dataclass, replace
from typing import Self

from eyeline.core import limits
from eyeline.core.rules import capital
from eyeline.core.steps import Action, Outcome, done, refused
from eyeline.core.tabletop.measures import inches, read_length, read_point, rounded, tidy, where
from eyeline.core.tabletop.setting_up import Setup
from eyeline.core.values import Table
from eyeline.geometry.plane import Point
from eyeline.geometry.shapes import Circle, Polygon, Shape
from eyeline.language import term, tr
from eyeline.systems.targeting import rules
from eyeline.systems.targeting.board import Board
from eyeline.systems.targeting.things import ORDERS, Unit, read_height

_PLACED = rules.SETTING_UP.says("ruling", "{unit} is put at {point}.")
_RAISED = rules.SETTING_UP.says("ruling", "{unit} is put at {point}, {height} up.")
_FAULT = rules.SETTING_UP.says("ruling", "{fault}")
_EXTENDED = rules.SETTING_UP.says("ruling", "The table is now {width} by {height}.")
_ORDERED = rules.VALID.says("published", "{unit} is on {order}.")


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
        return done(after, _EXTENDED(width=rounded(width), height=rounded(height)))


def landed(before: Board, after: Board) -> Board:
    """An operative goes up or down with the prism that it stands on, and drops if that is taken from under it."""
    for unit in after.units.values() if after.features is not before.features else ():
        if (old := {floor.id for floor in before.footing(unit)}) and not after.footing(unit):
            tops = (floor.prism.top for floor in after.floors(unit.at) if floor.id in old or floor.prism.top < unit.z)
            after = after.placing(replace(unit, z=max(tops, default=0)))
    return after


SETUP = Setup(rules.SETTING_UP, Board.kinds, rules.OPTIONS, mend=lambda before, after, _: landed(before, after))
