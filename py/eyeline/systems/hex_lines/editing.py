"""The tools and controls with which a reader changes a hex-lines map."""

from collections.abc import Sequence
from dataclasses import replace

from eyeline.core import limits
from eyeline.core.editor import (
    OWN,
    POSITIONS,
    Control,
    Edit,
    Tool,
    option_controls,
    other_side,
    reframed,
    setting_option,
)
from eyeline.core.hex_editor import (
    HexEditor,
    brush,
    clearing,
    new_unit,
    size_controls,
    whole_map,
)
from eyeline.core.rules import capital
from eyeline.core.steps import Data, View
from eyeline.core.values import Value
from eyeline.draw import hex_map, tokens
from eyeline.draw.looks import Look
from eyeline.draw.picture import RUBBER, icon
from eyeline.geometry.hexes import label, labelled
from eyeline.language import term, terms, tr, trc
from eyeline.systems.hex_lines import rules
from eyeline.systems.hex_lines.board import Board, Unit
from eyeline.systems.hex_lines.views import LINES, SHADES

_WEAPON_NAMES = dict(zip(rules.WEAPONS, terms(("crossbow", "archer", "longbow")), strict=True))
"""What a unit with each weapon is called."""


def _brush(name: str, blocks: bool, look: Look | None = None) -> Tool:
    return brush(name, icon(hex_map.tile(name, blocks, look=look)), is_own=name not in rules.BLOCKS)


def _piece(name: str, colour: str, figure: str, prompt: str) -> Tool:
    return Tool(name, capital(term(name)), prompt, icon(tokens.token(colour, figure), size=54))


class HexLinesEditor(HexEditor[Board]):
    tools = (
        _piece("archer", "blue", "bow", tr("Tap a hex to put the archer there.")),
        _piece(terms("enemy"), "orange", "sword", tr("Tap a hex to add an enemy, or tap an enemy to take it away.")),
        _piece(terms("friend"), "blue", "pike", tr("Tap a hex to add a friend, or tap a friend to take it away.")),
        *(_brush(name, blocks) for name, blocks in rules.BLOCKS.items() if name != rules.PLAIN),
        Tool("erase", tr("Erase"), tr("Tap a unit or some terrain to take it away."), RUBBER, brush=True),
    )

    task_controls = ("weapon", "range")

    def own_tools(self, position: Board) -> Sequence[Tool]:
        looks = position.house.looks
        return [
            _brush(name, blocks, looks.get(name))
            for name, blocks in position.own_terrain.items()
            if name not in rules.BLOCKS
        ]

    def describe(self, position: Board, spot: str) -> str:
        unit = position.occupants.get(labelled(spot))
        ground = term(position.terrain[labelled(spot)])
        return f"{spot}: {ground}" + (f", {unit.name} ({term(unit.side)})." if unit else ".")

    def choose(self, position: Board, view: View, spot: str, *, is_drag: bool) -> View:
        unit = position.occupants.get(labelled(spot))
        # A friend is picked up to be moved in or out of the way, and so is any unit while one line is on show.
        if (
            view.source is None
            or (is_drag and view.lines != "all")
            or (unit and unit.side == position.units[view.source].side)
        ):
            return view
        return replace(view, target=unit.id if unit else spot, lines="one" if view.lines == "none" else view.lines)

    def use(self, position: Board, view: View, tool: str, spots: Sequence[str]) -> Edit:
        if tool == "erase":
            units = [position.occupants[hex_] for hex_ in map(labelled, spots) if hex_ in position.occupants]
            bare = [spot for spot in spots if labelled(spot) not in position.occupants]
            removals = [{"do": "remove", "unit": unit.id} for unit in units]
            return Edit([*removals, *([_paint(rules.PLAIN, bare)] if bare else [])], view)
        if tool in rules.BLOCKS or tool.startswith(OWN):
            tool = tool.removeprefix(OWN)
            return Edit([_paint(rules.PLAIN if position.terrain[labelled(spots[0])] == tool else tool, spots)], view)
        return self._place(position, view, tool, spots[-1])

    def _place(self, board: Board, view: View, tool: str, spot: str) -> Edit:
        shooter = board.units.get(view.source or "")
        if tool == "archer" and shooter:
            archer = shooter if shooter.range > 1 else max(board.units.values(), key=lambda unit: unit.range)
            return Edit([self.move(archer.id, spot)], _shooting(view, archer.id))
        own = shooter.side if shooter else "blue"
        unit = board.occupants.get(labelled(spot))
        if unit and unit is not shooter and (unit.side == own) == (tool == "friend"):
            return Edit([{"do": "remove", "unit": unit.id}], view)
        action = new_unit(board, tool, own, spot)
        id_ = action["unit"]
        if tool == "archer":
            return Edit([{**action, "range": board.weapons["bow"]}], replace(view, source=id_))
        if tool == "friend":
            return Edit([{**action, "icon": "pike"}], view)
        rival = other_side((unit.side for unit in board.units.values()), own, "orange")
        return Edit([{**action, "side": rival}], replace(view, target=id_))

    def controls(self, position: Board, view: View) -> Sequence[Control]:
        shooter = position.units.get(view.source or "")
        options = position.under(view.options).options
        return [
            *(_shot_controls(position, shooter, view) if shooter else ()),
            Control("clear", tr("Clear the map")),
            *size_controls(position),
            Control("lines", tr("Lines"), view.lines, LINES, tr("Display")),
            *option_controls(rules.OPTIONS, options),
        ]

    def operate(self, position: Board, view: View, control: str, value: str) -> Edit:
        typed = Value(value)
        match control:
            case "shade" | "lines" | "swap":
                return reframed(view, control, typed, SHADES, LINES)
            case "shooter":
                return Edit([], _shooting(view, position.read_unit(typed).id))
            case "clear":
                return Edit([*clearing(position, view), _paint(rules.PLAIN, [whole_map(position)])], view)
            case "target":
                return Edit([], replace(view, target=position.read_target(typed) if value.strip() else None))
            case "weapon":
                return Edit([_rearm(position, position.units[view.source or ""], typed.whole(0, limits.RANGE))], view)
            case "range":
                return Edit([{"do": "set", "unit": view.source, "range": value}], view)
            case "shooter-at" | "target-at":
                return Edit([self.move((view.source if control == "shooter-at" else view.target) or "", value)], view)
            case "columns" | "rows":
                return Edit([{"do": "set", control: value}], view)
        return setting_option(view, control, value)


def _shooting(view: View, source: str) -> View:
    return replace(view, source=source, target=None if view.target == source else view.target)


def _paint(terrain: str, spots: Sequence[str]) -> Data:
    return {"do": "paint", "name": terrain, "at": list(spots)}


def _rearm(board: Board, unit: Unit, reach: int) -> Data:
    """A unit that is named for its weapon is renamed with it."""
    action = {"do": "set", "unit": unit.id, "range": reach}
    weapon = next((weapon for weapon, its_reach in board.weapons.items() if its_reach == reach), None)
    if weapon and any(unit.name in (capital(word), capital(term(word))) for word in _WEAPON_NAMES.values()):
        return {
            **action,
            "icon": unit.icon if unit.icon and unit.icon not in rules.WEAPONS else weapon,
            "label": capital(term(_WEAPON_NAMES[weapon])),
        }
    return action


def _shot_controls(board: Board, shooter: Unit, view: View) -> list[Control]:
    weapons = {
        str(reach): f"{capital(term(_WEAPON_NAMES[weapon]))}, {reach}" for weapon, reach in board.weapons.items()
    }
    weapons.setdefault(str(shooter.range), tr("Range {range}", range=shooter.range))
    target = board.units.get(view.target or "")
    names = {unit.id: unit.name for unit in board.units.values()}
    return [
        Control("weapon", tr("Range"), str(shooter.range), weapons),
        Control("shade", trc("verb", "Dim"), view.shade, SHADES),
        *([Control("swap", tr("Swap shooter and target"))] if target else []),
        Control("shooter", tr("Shooter"), shooter.id, names, POSITIONS),
        Control("shooter-at", tr("Shooter's hex"), label(shooter.at), group=POSITIONS),
        Control("range", tr("Shooter's range"), str(shooter.range), group=POSITIONS),
        Control("target", tr("Target (unit or hex)"), view.target or "", group=POSITIONS),
        *([Control("target-at", tr("Target's hex"), label(target.at), group=POSITIONS)] if target else []),
    ]
