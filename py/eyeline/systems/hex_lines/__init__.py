"""Hex lines: sight from centre to centre on a flat hex map."""

from collections.abc import Iterable, Mapping
from typing import Any

from eyeline.core.rules import capital
from eyeline.core.steps import Data, View
from eyeline.core.system import Chart, System
from eyeline.core.values import Table, Value
from eyeline.draw import hex_map
from eyeline.draw.markup import join
from eyeline.draw.picture import Picture, icon
from eyeline.language import term, tr
from eyeline.systems.hex_lines import drawing, scene_file, views
from eyeline.systems.hex_lines.actions import Add, Move, Paint, Remove, Set
from eyeline.systems.hex_lines.board import Board
from eyeline.systems.hex_lines.editing import HexLinesEditor
from eyeline.systems.hex_lines.questions import Field, Sight
from eyeline.systems.hex_lines.rules import (
    BLOCKS,
    OPTIONS,
    OTHER_TERRAIN,
    RULEBOOK,
    RULES,
    STATED_TERRAIN,
    WOODS_AND_HILLS,
)

_TERRAIN = Chart(
    tr("Which terrain blocks sight"),
    OTHER_TERRAIN,
    [tr("Terrain"), tr("Blocks sight"), tr("Rule")],
    [
        [
            join([icon(hex_map.tile(name, blocks)), capital(term(name))]),
            tr("Yes") if blocks else tr("No"),
            f"{WOODS_AND_HILLS.id}, {term('stated')}"
            if name in STATED_TERRAIN
            else f"{OTHER_TERRAIN.id}, {term('ruling')}",
        ]
        for name, blocks in BLOCKS.items()
    ],
)


class HexLines(System[Board]):
    name = "hex-lines"
    title = tr("Hex lines")
    summary = tr("Sight runs from centre to centre on a flat hex map, and an obstacle fills its whole hex.")
    credit = tr("These rules follow the Grid Battles tutorial on line of sight, with thanks. Eyeline is unofficial.")
    rules = RULES
    options = OPTIONS
    rulebook = RULEBOOK
    charts = {"terrain": _TERRAIN}
    keys = scene_file.KEYS
    questions = {"sight": Sight, "field": Field}
    actions = {"move": Move, "paint": Paint, "add": Add, "remove": Remove, "set": Set}
    editor = HexLinesEditor()
    card = {"range": tr("range {value}")}

    def read(self, table: Table, options: Mapping[str, str]) -> Board:
        return scene_file.read_board(table, options)

    def write(self, position: Board) -> dict[str, Any]:
        return scene_file.write_board(position)

    def read_view(self, value: Value, position: Board) -> View:
        return views.read_view(value, position)

    def settle(self, position: Board, view: View) -> View:
        return views.settle(position, view)

    def side_view(self, position: Board, view: View, side: Value) -> View:
        return views.side_view(position, view, side)

    def question(self, position: Board, view: View) -> Data | None:
        return views.question(view)

    def draw(self, position: Board, view: View) -> Picture:
        return drawing.draw(position, view)

    def account(self, position: Board, view: View) -> Iterable[str]:
        from eyeline.systems.hex_lines.account import account

        return account(position, view)

    def terms(self, position: Board) -> Mapping[str, str]:
        return drawing.terms(position)
