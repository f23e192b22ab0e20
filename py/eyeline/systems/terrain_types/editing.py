"""The tools and controls with which a reader changes a terrain-types table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from eyeline.core.editor import GRIP, OWN, POSITIONS, Control, Edit, Tool, option_controls, other_side
from eyeline.core.errors import SceneError
from eyeline.core.rules import capital
from eyeline.core.steps import Data, View
from eyeline.core.tabletop import editor as shared
from eyeline.core.tabletop.editor import (
    WALKING,
    TableEditor,
    addition,
    change,
    control_name,
    point_of,
    selecting,
    spot_of,
)
from eyeline.core.tabletop.grips import snapped
from eyeline.core.tabletop.measures import figure, written_point, written_points, written_shape
from eyeline.core.tabletop.paths import followed
from eyeline.core.tabletop.position import selection
from eyeline.core.values import Value
from eyeline.draw import table_map
from eyeline.draw.marks import Dots, Mark
from eyeline.draw.markup import Markup, tag
from eyeline.draw.picture import RUBBER, icon
from eyeline.geometry.plane import bearing
from eyeline.geometry.shapes import Circle
from eyeline.language import term, terms, tr, trc
from eyeline.systems.terrain_types import movement, rules, scenery
from eyeline.systems.terrain_types.board import KINDS, Board, Feature, Unit
from eyeline.systems.terrain_types.drawing import nose
from eyeline.systems.terrain_types.views import LINES, SHADES

_FACING = GRIP + "facing"
_UNIT = tr("The chosen unit")


def _shape_tool(name: str, label: str, d: str, prompt: str, *, span: bool = True) -> Tool:
    return Tool(name, label, prompt, icon(tag("path", d=d, class_="e-feature e-f-wood e-s-leaf"), size=32), span=span)


def _unit_tool(name: str, colour: str, figure_: str, prompt: str) -> Tool:
    return Tool(name, capital(term(name)), prompt, icon(table_map.token(colour, figure_, 0.5), size=48))


class TerrainEditor(TableEditor[Board]):
    snap = 0.25
    tools = (
        WALKING,
        _shape_tool(
            "box", capital(term("box")), "M-12-9h24v18h-24z", tr("Drag out a box of area terrain, or tap two corners.")
        ),
        _shape_tool(
            "round",
            trc("shape", "Round"),
            "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
            tr("Drag from its centre to its rim, or tap both."),
        ),
        _shape_tool(
            "outline",
            trc("shape", "Outline"),
            "M-12-4l8-8 5 7 11-3-3 18-15 2z",
            tr("Tap each corner, and then the first again."),
            span=False,
        ),
        _unit_tool(terms("friend"), "blue", "rifle", tr("Tap a spot to add a friend.")),
        _unit_tool(terms("enemy"), "red", "rifle", tr("Tap a spot to add an enemy.")),
        _unit_tool("vehicle", "blue", "tank", tr("Tap a spot to add a vehicle.")),
        Tool("erase", tr("Erase"), tr("Tap a unit or a feature to take it away."), RUBBER),
    )
    task_controls = ("type", "facing", "body", "turn", "corner", "edge", "size", "source", "target", "swap")

    def grips(self, position: Board, view: View) -> Mapping[str, tuple[str, str]]:
        source = position.units.get(view.source or "")
        at = source and nose(position, source)
        facing = {_FACING: (tr("{unit}'s facing", unit=source.name), spot_of(at))} if source and at else {}
        return {**super().grips(position, view), **facing}

    def carry(self, position: Board, view: View, piece: str, spots: Sequence[str]) -> Edit:
        if piece != _FACING:
            return super().carry(position, view, piece, spots)
        unit = position.units[view.source or ""]
        facing = round(math.degrees(bearing(unit.at, point_of(spots[-1]))) / 5) * 5 % 360
        return Edit([change(unit, facing=facing)], view)

    def walk(self, position: Board, piece: str, spots: Sequence[str]) -> Sequence[Data]:
        unit, points = position.units[piece], [point_of(spot) for spot in spots]
        path = movement.safest(position, unit, points[0]) if len(points) == 1 else None
        path = path or followed(
            lambda *_: movement.barriers(position, unit), unit.base, points[1:] or points, unit.move
        )
        return [{"do": "move", "unit": piece, "path": written_points(path)}]

    def within(self, position: Board, piece: str, steps: int) -> Mark:
        try:
            return movement.reach(position, position.units[piece])
        except SceneError:
            return Dots([])

    def choose(self, position: Board, view: View, spot: str, *, is_drag: bool) -> View:
        thing, source = next(iter(self.under(position, point_of(spot))), None), position.units.get(view.source or "")
        if not isinstance(thing, Unit):
            if view.shade == "reach":
                return replace(view, target=spot, selected=None)
            return replace(view, selected=selection(thing) if thing else None)
        view = replace(view, selected=None)
        if thing is source or thing.id == view.target or (is_drag and view.lines != "all"):
            return view
        return (
            replace(view, source=thing.id) if source and thing.side == source.side else replace(view, target=thing.id)
        )

    def drawn(self, feature: Feature) -> Markup:
        return scenery.feature(feature)

    def use(self, position: Board, view: View, tool: str, spots: Sequence[str]) -> Edit | None:
        if tool.startswith(OWN):
            return self.use_own(position, view, tool, spots)
        if tool == "erase":
            return self.erase(position, view, spots[-1])
        if tool in ("friend", "enemy", "vehicle"):
            return _new_unit(position, view, tool, spots[-1])
        if len(spots) < 2:
            return None
        if tool == "round":
            centre = snapped(point_of(spots[0]), self.snap)
            radius = max(1, round(math.dist(centre, point_of(spots[1])) / self.snap)) * self.snap
            shape = written_shape(Circle(centre, radius))
        elif tool == "box":
            shape = written_shape(self.drawn_box(spots))
        elif not (shape := self.drawn_outline(spots) or {}):
            return None
        return selecting(view, addition(position, "feature", "feature", types=["area"], **shape), "feature")

    def controls(self, position: Board, view: View) -> Sequence[Control]:
        source, target = (position.units.get(id_ or "") for id_ in (view.source, view.target))
        chosen = position.picked(view.selected)
        return [
            *(_feature_controls(chosen) if isinstance(chosen, Feature) else ()),
            Control("shade", tr("Shade"), view.shade, SHADES),
            *([Control("swap", tr("Swap observer and target"))] if target else []),
            *(_unit_controls(position, source, view) if source else ()),
            *(shared.place_controls(target, "target") if target else ()),
            *shared.size_controls(position),
            Control("clear", tr("Clear the table"), group=POSITIONS),
            Control("lines", tr("Lines"), view.lines, LINES, tr("Display")),
            *option_controls(rules.OPTIONS, position.under(view.options).options),
        ]

    def operate(self, position: Board, view: View, control: str, value: str) -> Edit:
        chosen, (kind, _, name) = position.picked(view.selected), control.partition(" ")
        if kind == "type" and isinstance(chosen, Feature):
            types = [other for other in chosen.types if other != name] + [name] * Value(value).flag()
            return Edit([change(chosen, types=types)], view)
        if control == "shade":
            shade = Value(value).keyword(SHADES)
            return Edit([], replace(view, shade=shade, target=view.target if view.target in position.units else None))
        if control == "lines":
            return Edit([], replace(view, lines=Value(value).keyword(LINES)))
        return shared.operate(position, view, control, value)


def _new_unit(board: Board, view: View, tool: str, spot: str) -> Edit:
    own = board.units[view.source].side if view.source else "blue"
    rival = other_side((unit.side for unit in board.units.values()), own)
    action = addition(board, "unit", tool, side=rival if tool == "enemy" else own, at=written_point(point_of(spot)))
    if tool == "vehicle":
        action |= {"kind": "vehicle", "base": 2, "move": 8, "arc": 90}
    return Edit([action], replace(view, **{"target" if tool == "enemy" else "source": action["unit"]}, selected=None))


def _feature_controls(feature: Feature) -> list[Control]:
    return [
        *(
            Control(control_name("type", name), capital(term(name)), str(name in feature.types).lower(), is_tick=True)
            for name in rules.TYPES
        ),
        Control(control_name("chosen", "label"), tr("Feature's name"), feature.name),
        Control("delete", tr("Take it away")),
        *shared.shape_controls(feature),
    ]


def _unit_controls(board: Board, unit: Unit, view: View) -> list[Control]:
    names = {other.id: other.name for other in board.units.values()}
    return [
        Control("source", tr("Observer"), unit.id, names, _UNIT),
        Control("target", tr("Target"), view.target if view.target in names else "", {"": tr("None"), **names}, _UNIT),
        Control(control_name("source", "label"), tr("Name"), unit.name, group=_UNIT),
        Control(control_name("source", "side"), tr("Side"), unit.side, group=_UNIT),
        Control(
            control_name("source", "kind"), tr("Kind"), unit.kind, {kind: capital(term(kind)) for kind in KINDS}, _UNIT
        ),
        Control(control_name("source", "move"), trc("distance", "Move"), figure(unit.move), group=_UNIT),
        Control(control_name("source", "facing"), tr("Facing, in degrees"), figure(unit.facing), group=_UNIT),
        Control(control_name("source", "arc"), tr("Arc, in degrees"), figure(unit.arc), group=_UNIT),
        *shared.place_controls(unit, "source"),
    ]
