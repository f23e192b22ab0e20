"""Dragging, tapping and the keyboard, on any grid."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from eyeline.core.editor import (
    POSITIONS,
    Control,
    Direction,
    Edit,
    Editor,
    Tool,
    option_controls,
    other_side,
    reframed,
    setting_option,
)
from eyeline.core.rules import capital
from eyeline.core.steps import Data, View
from eyeline.core.values import Value, fold
from eyeline.draw.marks import Mark, Point
from eyeline.draw.picture import RUBBER, icon
from eyeline.draw.tokens import token
from eyeline.geometry.shapes import Polygon, holds
from eyeline.kit.board import OPEN, Board, Cell, Grid
from eyeline.kit.drawing import tile
from eyeline.language import term, tr, trc

SHADES = {"none": tr("Nothing"), "sees": tr("What the shooter cannot see")}
LINES = {"all": tr("To every enemy"), "one": tr("To the target"), "none": tr("None")}
_ARROWS = {None: (0, 0), "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_NEW_RANGE = 4
_FIRST = Cell(1, 1)


class GridEditor(Editor[Board]):
    """It has a brush for each terrain, and the tools `friend`, `enemy` and `erase`."""

    task_controls = ("range",)

    def __init__(self, grid: Grid) -> None:
        self.grid, self.spot_word = grid, grid.word
        self.move_hint = tr("Tap an empty {shape} to look there.", shape=term(grid.word))
        size = 2.2 * max(
            abs(a - b) for at in grid.corners(_FIRST) for a, b in zip(at, grid.centre(_FIRST), strict=True)
        )
        brushes = [
            Tool(
                name,
                capital(term(name)),
                tr(
                    "Tap a {shape} to put {terrain} there, or tap again to take it away.",
                    shape=term(grid.word),
                    terrain=term(name),
                ),
                icon(tile(grid, _FIRST, name), size=size),
                brush=True,
            )
            for name in grid.terrain
        ]
        self.tools = (
            *brushes,
            Tool(
                "friend",
                tr("Friend"),
                tr("Tap a {shape} to add a friend.", shape=term(grid.word)),
                icon(token("blue", "bow"), size=54),
            ),
            Tool(
                "enemy",
                tr("Enemy"),
                tr("Tap a {shape} to add an enemy.", shape=term(grid.word)),
                icon(token("orange", "bow"), size=54),
            ),
            Tool("erase", tr("Erase"), tr("Tap a unit or some terrain to take it away."), RUBBER, brush=True),
        )

    def spot(self, position: Board, point: Point) -> str | None:
        under = (cell for cell in position.cells() if holds(Polygon(tuple(self.grid.corners(cell))), point))
        return next(map(str, under), None)

    def read_spot(self, position: Board, value: Value) -> str:
        return str(position.read_cell(value))

    def home(self, position: Board, view: View) -> str:
        return str(position.place(view.source or "") or _FIRST)

    def nudge(self, position: Board, spot: str, direction: Direction | None) -> str:
        (column, row), (across, down) = _cell(spot), _ARROWS[direction]
        return str(Cell(min(max(column + across, 1), position.columns), min(max(row + down, 1), position.rows)))

    def outline(self, spot: str) -> Mark:
        return self.grid.outline(_cell(spot))

    def describe(self, position: Board, spot: str) -> str:
        unit = position.occupants.get(_cell(spot))
        ground = term(position.terrain.get(_cell(spot), OPEN))
        return f"{spot}: {ground}" + (f", {unit.name} ({term(unit.side)})." if unit else ".")

    def pieces(self, position: Board) -> Mapping[str, tuple[str, str]]:
        return {unit.id: (unit.name, str(unit.at)) for unit in position.units.values()}

    def move(self, piece: str, spot: str) -> Data:
        return {"do": "move", "unit": piece, "to": spot}

    def choose(self, position: Board, view: View, spot: str, *, is_drag: bool) -> View:
        unit, shooter = position.occupants.get(_cell(spot)), position.units.get(view.source or "")
        if not shooter or (is_drag and view.lines != "all") or (unit and unit.side == shooter.side):
            return view
        return replace(view, target=unit.id if unit else spot, lines="one" if view.lines == "none" else view.lines)

    def use(self, position: Board, view: View, tool: str, spots: Sequence[str]) -> Edit:
        units = [position.occupants[cell] for cell in map(_cell, spots) if cell in position.occupants]
        bare = [spot for spot in spots if _cell(spot) not in position.occupants]
        if tool in self.grid.terrain:
            name = OPEN if position.terrain.get(_cell(spots[0])) == tool else tool
            # A stroke of solid terrain goes round the units in its way.
            at = bare if bare and self.grid.terrain[tool].is_solid else list(spots)
            return Edit([{"do": "paint", "name": name, "at": at}], view)
        if tool == "erase":
            removals = [{"do": "remove", "unit": unit.id} for unit in units]
            return Edit([*removals, *([{"do": "paint", "name": OPEN, "at": bare}] if bare else [])], view)
        own = position.units[view.source].side if view.source else "blue"
        side = own if tool == "friend" else other_side((unit.side for unit in position.units.values()), own, "orange")
        taken = set(map(fold, position.units))
        number = next(number for number in count(1) if f"{tool}-{number}" not in taken)
        name = f"{capital(term(tool))} {number}"
        unit = {"unit": f"{tool}-{number}", "label": name, "side": side, "range": _NEW_RANGE}
        return Edit([{"do": "add", **unit, "at": spots[-1]}], view)

    def controls(self, position: Board, view: View) -> Sequence[Control]:
        controls = []
        if shooter := position.units.get(view.source or ""):
            names = {unit.id: unit.name for unit in position.units.values()}
            controls = [
                Control("range", tr("Range"), str(shooter.range)),
                Control("shade", trc("verb", "Dim"), view.shade, SHADES),
                *([Control("swap", tr("Swap shooter and target"))] if view.target in position.units else []),
                Control("shooter", tr("Shooter"), shooter.id, names, POSITIONS),
                Control(
                    "shooter-at", tr("Shooter's {shape}", shape=term(self.spot_word)), str(shooter.at), group=POSITIONS
                ),
                Control(
                    "target",
                    tr("Target (unit or {shape})", shape=term(self.spot_word)),
                    view.target or "",
                    group=POSITIONS,
                ),
            ]
        return [
            *controls,
            Control("columns", tr("Columns"), str(position.columns), group=POSITIONS),
            Control("rows", tr("Rows"), str(position.rows), group=POSITIONS),
            Control("lines", tr("Lines"), view.lines, LINES, tr("Display")),
            *option_controls(position.rule_options, position.under(view.options).options),
        ]

    def operate(self, position: Board, view: View, control: str, value: str) -> Edit:
        typed = Value(value)
        match control:
            case "shade" | "lines" | "swap":
                return reframed(view, control, typed, SHADES, LINES)
            case "shooter":
                id_ = position.read_unit(typed).id
                return Edit([], replace(view, source=id_, target=None if view.target == id_ else view.target))
            case "target":
                return Edit([], replace(view, target=position.read_target(typed) if value.strip() else None))
            case "shooter-at":
                return Edit([self.move(view.source or "", value)], view)
            case "range":
                return Edit([{"do": "set", "unit": view.source, "range": value}], view)
            case "columns" | "rows":
                return Edit([{"do": "set", control: value}], view)
        return setting_option(view, control, value)

    def changes(self, before: Board, after: Board) -> int:
        cells = sum(before.terrain.get(cell) != after.terrain.get(cell) for cell in {*before.terrain, *after.terrain})
        return cells + sum(before.units.get(id_) != after.units.get(id_) for id_ in {*before.units, *after.units})


def _cell(spot: str) -> Cell:
    return Cell.read(Value(spot))
