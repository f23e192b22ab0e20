"""Reads and writes the hex-lines part of a scene file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from eyeline.core import limits
from eyeline.core.errors import quoted
from eyeline.core.hex_reading import is_hex, read_hex, read_hexes, read_size, write_hexes
from eyeline.core.values import Table, Value, fold
from eyeline.draw.art import FIGURES
from eyeline.geometry.hex_grid import HexGrid
from eyeline.geometry.hexes import Hex, label
from eyeline.systems.hex_lines.board import Board, Unit
from eyeline.systems.hex_lines.rules import BLOCKS, PLAIN

KEYS = ("map", "terrain", "terrain_types", "unit")
UNIT_KEYS = ("side", "at", "range", "label", "icon")


def read_board(table: Table, options: Mapping[str, str]) -> Board:
    size = table["map"].table(["columns", "rows"])
    blank = HexGrid.filled(read_size(size, "columns"), read_size(size, "rows"), PLAIN)
    own_terrain = _read_types(table.get("terrain_types", {}).table())
    terrain = _read_terrain(table.get("terrain", {}).table(), blank, {**BLOCKS, **own_terrain})
    return Board(options=options, terrain=terrain, own_terrain=own_terrain, units=_read_units(table, blank))


def write_board(board: Board) -> dict[str, Any]:
    areas = board.terrain.areas
    return {
        "map": {"columns": board.terrain.columns, "rows": board.terrain.rows},
        "terrain_types": {name: {"blocks": blocks} for name, blocks in board.own_terrain.items()},
        "terrain": {name: write_hexes(areas[name]) for name in sorted(areas) if name != PLAIN},
        "unit": [_write_unit(unit) for unit in board.units.values()],
    }


def read_new_unit(id_: str, table: Table, grid: HexGrid[str]) -> Unit:
    return read_changes(Unit(id_, fold(table["side"].name()), read_hex(table["at"], grid)), table, grid)


def read_changes(unit: Unit, table: Table, grid: HexGrid[str]) -> Unit:
    return replace(
        unit,
        side=fold(table.get("side", unit.side).name()),
        at=read_hex(table["at"], grid) if "at" in table else unit.at,
        range=table.get("range", unit.range).whole(0, limits.RANGE),
        label=table.get("label", unit.label).text(limits.NAME_LETTERS),
        icon=table["icon"].keyword(FIGURES, "icon") if "icon" in table else unit.icon,
    )


def read_unit(value: Value, board: Board) -> Unit:
    return board.units[value.keyword(board.units, "unit")]


def read_target(value: Value, board: Board) -> str:
    """A unit's id or a hex's label. An id that looks like a label means the unit."""
    if is_hex(value) and str(value.raw).strip() not in board.units:
        written = label(read_hex(value, board.terrain))
        if written in board.units and board.units[written].at != read_hex(value, board.terrain):
            value.fail(f"{written} is both a hex and the id of a unit elsewhere. Rename the unit.")
        return written
    if isinstance(value.raw, int | float) and str(value.raw) not in board.units:
        read_hex(value, board.terrain)
    return value.keyword(board.units, "unit or hex")


def _read_types(table: Table) -> dict[str, bool]:
    if len(table.entries) > limits.TERRAIN_TYPES:
        table.fail(f"There are {len(table.entries)} terrain types, and the limit is {limits.TERRAIN_TYPES}.")
    return {fold(name.name()): value.table(["blocks"])["blocks"].flag() for name, value in table.named()}


def _read_terrain(table: Table, grid: HexGrid[str], types: Mapping[str, bool]) -> HexGrid[str]:
    painted: dict[Hex, str] = {}
    for key, value in table.named():
        name = key.keyword(types, "terrain")
        hexes = read_hexes(value, grid)
        for hex_ in hexes:
            if painted.setdefault(hex_, name) != name:
                value.fail(f"{label(hex_)} is already {painted[hex_]}, and a hex holds one terrain.")
        grid = grid.painted(hexes, name)
    return grid


def _read_units(table: Table, grid: HexGrid[str]) -> dict[str, Unit]:
    by_id: dict[str, Unit] = {}
    by_hex: dict[Hex, Unit] = {}
    for value in table.get("unit", []).items(limits.UNITS):
        entry = value.table(["id", *UNIT_KEYS])
        unit = read_new_unit(entry["id"].name(), entry, grid)
        if by_id.setdefault(fold(unit.id), unit) is not unit:
            entry["id"].fail(f"Another unit already has the id {quoted(unit.id)}.")
        if by_hex.setdefault(unit.at, unit) is not unit:
            entry["at"].fail(f"{quoted(by_hex[unit.at].id)} is already in {label(unit.at)}, and a hex holds one unit.")
    return {unit.id: unit for unit in by_id.values()}


def _write_unit(unit: Unit) -> dict[str, Any]:
    extras = {"label": unit.label, "icon": unit.icon}
    written = {"id": unit.id, "side": unit.side, "at": label(unit.at), "range": unit.range}
    return written | {key: value for key, value in extras.items() if value}
