"""The ways to change a hex-lines position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from eyeline.core.hex_position import UNIT_KEYS
from eyeline.core.hex_reading import read_hex, read_hexes, read_size
from eyeline.core.rules import Sentence, counted, read_options
from eyeline.core.steps import Action, Outcome, done, refused
from eyeline.core.values import Table
from eyeline.draw.hex_map import outline
from eyeline.geometry.hexes import Hex, label
from eyeline.systems.hex_lines import rules
from eyeline.systems.hex_lines.board import Board, Unit

_MOVED = rules.SETTING_UP.says("ruling", "{unit} moves to {hex}.")
_ADDED = rules.SETTING_UP.says("ruling", "{unit} is placed in {hex}.")
_CHANGED = rules.SETTING_UP.says("ruling", "{unit} is in {hex}, on the {side} side, with a range of {range}.")
_REMOVED = rules.SETTING_UP.says("ruling", "{unit} leaves the map.")
_TAKEN = rules.SETTING_UP.says("ruling", "{unit} is already in {hex}, and a hex holds one unit.")
_PAINTED = rules.SETTING_UP.says("ruling", "The terrain of {where} is now {terrain}.")
_MAP = rules.SETTING_UP.says("ruling", "The map is {columns} by {rows}, with {options}.")
_STRANDED = rules.SETTING_UP.says("ruling", "{unit} in {hex} would be left off the map.")
_MAP_KEYS = ("columns", "rows", "options")
_MOST_MARKS = 400


@dataclass(frozen=True)
class Move(Action[Board]):
    unit: Unit

    keys = ("unit", "to")

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(replace(position.read_unit(table["unit"]), at=read_hex(table["to"], position.terrain)))

    def run(self, position: Board) -> Outcome[Board]:
        return _place(position, self.unit, _MOVED)


@dataclass(frozen=True)
class Add(Action[Board]):
    unit: Unit

    keys = ("unit", *UNIT_KEYS)

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(Unit.read(position.read_new_id(table["unit"]), table, position.terrain))

    def run(self, position: Board) -> Outcome[Board]:
        return _place(position, self.unit, _ADDED)


@dataclass(frozen=True)
class Remove(Action[Board]):
    unit: Unit

    keys = ("unit",)

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(position.read_unit(table["unit"]))

    def run(self, position: Board) -> Outcome[Board]:
        return done(position.without(self.unit), _REMOVED(outline(self.unit.at), unit=self.unit.name))


@dataclass(frozen=True)
class Set(Action[Board]):
    """Changes one unit or, if none is named, the map's size and options."""

    unit: Unit | None
    columns: int
    rows: int
    options: Mapping[str, str]

    keys = ("unit", *UNIT_KEYS, *_MAP_KEYS)

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        grid = position.terrain
        unit = None
        if any(key in table for key in ("unit", *UNIT_KEYS)):
            unit = position.read_unit(table["unit"]).changed(table, grid)
        if (unit is not None) == any(key in table for key in _MAP_KEYS):
            table.fail('One "set" changes either a unit, or the columns, rows and options of the map.')
        columns = read_size(table, "columns") if "columns" in table else grid.columns
        rows = read_size(table, "rows") if "rows" in table else grid.rows
        return cls(unit, columns, rows, read_options(table.get("options", {}), rules.OPTIONS))

    def run(self, position: Board) -> Outcome[Board]:
        if self.unit:
            return _place(position, self.unit, _CHANGED)
        terrain = position.terrain.resized(self.columns, self.rows, rules.PLAIN)
        for unit in position.units.values():
            if unit.at not in terrain:
                return refused(position, _STRANDED(outline(unit.at), unit=unit.name, hex=label(unit.at)))
        board = replace(position, terrain=terrain).under(self.options)
        options = " and ".join(f"{name} = {value}" for name, value in board.options.items())
        return done(board, _MAP(columns=self.columns, rows=self.rows, options=options))


@dataclass(frozen=True)
class Paint(Action[Board]):
    terrain: str
    hexes: Sequence[Hex]

    keys = ("name", "at")

    @classmethod
    def read(cls, table: Table, position: Board) -> Self:
        return cls(table["name"].keyword(position.blocks, "terrain"), read_hexes(table["at"], position.terrain))

    def run(self, position: Board) -> Outcome[Board]:
        where = label(self.hexes[0]) if len(self.hexes) == 1 else counted(len(self.hexes), "hex", "hexes")
        finding = _PAINTED(*map(outline, self.hexes[:_MOST_MARKS]), where=where, terrain=self.terrain)
        return done(replace(position, terrain=position.terrain.painted(self.hexes, self.terrain)), finding)


def _place(board: Board, unit: Unit, sentence: Sentence) -> Outcome[Board]:
    occupant = board.occupants.get(unit.at)
    if occupant and occupant.id != unit.id:
        return refused(board, _TAKEN(outline(unit.at), unit=occupant.name, hex=label(unit.at)))
    finding = sentence(outline(unit.at), unit=unit.name, hex=label(unit.at), side=unit.side, range=unit.range)
    return done(board.with_unit(unit), finding)
