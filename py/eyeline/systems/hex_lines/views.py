"""Which shooter, target and shading a hex-lines picture shows."""

from dataclasses import replace

from eyeline.core.rules import read_options
from eyeline.core.steps import Data, View
from eyeline.core.values import Value
from eyeline.geometry.hexes import distance
from eyeline.language import tr
from eyeline.systems.hex_lines.board import Board, Unit
from eyeline.systems.hex_lines.rules import OPTIONS

SHADES = {
    "none": tr("Nothing"),
    "sees": tr("What the shooter cannot see"),
    "seen-from": tr("Where the target is hidden from"),
}
LINES = {"all": tr("To every enemy"), "one": tr("To the target"), "none": tr("None")}


def read_view(value: Value, board: Board) -> View:
    table = value.table(["from", "to", "shade", "lines", "options"])
    view = View(
        source=board.read_unit(table["from"]).id if "from" in table else None,
        target=board.read_target(table["to"]) if "to" in table else None,
        shade=table.get("shade", "none").keyword(SHADES),
        lines=table.get("lines", "all").keyword(LINES),
        options=read_options(table.get("options", {}), OPTIONS),
    )
    return settle(board, view)


def settle(board: Board, view: View) -> View:
    if not board.units:
        return replace(view, source=None, target=None)
    shooter = board.units.get(view.source or "") or _best_shot(list(board.units.values()))
    target = view.target if board.has(view.target) else None
    if target is None and view.lines != "none" and (enemies := board.enemies(shooter.side)):
        target = min(enemies, key=lambda enemy: distance(enemy.at, shooter.at)).id
    return replace(view, source=shooter.id, target=target)


def side_view(board: Board, view: View, side: Value) -> View:
    """Nothing is hidden under these rules, so a side's view is just from one of its own units."""
    name = side.keyword(sorted({unit.side for unit in board.units.values()}), "side")
    if view.source and board.units[view.source].side == name:
        return view
    shooter = _best_shot([unit for unit in board.units.values() if unit.side == name])
    return settle(board, replace(view, source=shooter.id, target=None))


def question(view: View) -> Data | None:
    if view.source is None:
        return None
    if view.target is None:
        return {"ask": "field", "from": view.source} if view.shade == "sees" or view.lines != "none" else None
    return {"ask": "sight", "from": view.source, "to": view.target}


def _best_shot(units: list[Unit]) -> Unit:
    return max(units, key=lambda unit: unit.range)
