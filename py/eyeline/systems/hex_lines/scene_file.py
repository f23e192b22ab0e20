"""Reads and writes the hex-lines part of a scene file."""

from collections.abc import Mapping
from typing import Any

from eyeline.core.hex_position import UNIT_KEYS, read_units
from eyeline.core.hex_reading import (
    read_layer,
    read_map,
    read_types,
    write_hexes,
)
from eyeline.core.values import Table
from eyeline.systems.hex_lines.board import Board, Unit
from eyeline.systems.hex_lines.rules import BLOCKS, PLAIN

KEYS = ("map", "terrain", "terrain_types", "unit")


def read_board(table: Table, options: Mapping[str, str]) -> Board:
    blank = read_map(table["map"], PLAIN)
    own_terrain = {name: value.table(["blocks"])["blocks"].flag() for name, value in read_types(table).items()}
    terrain = blank.updated(
        read_layer(table.get("terrain", {}), blank, lambda key: key.keyword({**BLOCKS, **own_terrain}, "terrain"))
    )
    units = read_units(table.get("unit", []), UNIT_KEYS, lambda id_, entry: Unit.read(id_, entry, blank))
    return Board(options=options, terrain=terrain, own_terrain=own_terrain, units=units)


def write_board(board: Board) -> dict[str, Any]:
    areas = board.terrain.areas
    return {
        "map": {"columns": board.terrain.columns, "rows": board.terrain.rows},
        "terrain_types": {name: {"blocks": blocks} for name, blocks in board.own_terrain.items()},
        "terrain": {name: write_hexes(areas[name]) for name in sorted(areas) if name != PLAIN},
        "unit": [unit.written() for unit in board.units.values()],
    }
