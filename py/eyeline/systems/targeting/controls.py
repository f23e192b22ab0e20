"""The fields beside a targeting map, and the measurements that can be typed in place of a drag."""

import math
from collections.abc import Iterator
from dataclasses import replace

from eyeline.core.editor import MEASURES, POSITIONS, Control, Edit, option_controls
from eyeline.core.rules import capital
from eyeline.core.steps import Data, View
from eyeline.core.tabletop import editor as shared
from eyeline.core.tabletop.grips import spun
from eyeline.core.tabletop.measures import figure, read_angle, read_length, written_shape
from eyeline.core.tabletop.position import selection
from eyeline.core.values import Value
from eyeline.systems.targeting import findings, rules, views
from eyeline.systems.targeting.board import HEIGHTS, ORDERS, Board, Feature, Piece, Unit, inches
from eyeline.systems.targeting.drawing import shown_shot
from eyeline.systems.targeting.kit import BASES
from eyeline.systems.targeting.measuring import measured, measured_piece
from eyeline.systems.targeting.rules import MILLIMETRE
from eyeline.systems.targeting.shots import CHOICES, WEAPONS, Shot
from eyeline.systems.targeting.steps import read_target

_SHOT = "Weapon, reading and display"
_READINGS = {"summary": rules.SUMMARY, "published": rules.PUBLISHED}


def controls(board: Board, view: View) -> Iterator[Control]:
    shot, chosen, options = shown_shot(board, view), board.picked(view.selected), board.under(view.options).options
    if isinstance(chosen, Feature):
        yield from _feature_controls(board, chosen)
    if shot:
        yield Control("target order", f"{shot.target.name}'s order", shot.target.order, {o: capital(o) for o in ORDERS})
        yield from _defender(shot, view)
        yield from ([Control("best", "Use the best point")] if "offset" in view.extras else [])
        yield Control("swap", "Swap")
        yield Control("distance", "Between the bases (″)", figure(shot.corridor.distance), group=MEASURES)
        for role, unit in (("target", shot.target), ("source", shot.shooter)):
            yield from _unit_controls(shot, role, unit)
    yield Control(
        "weapon",
        "Weapon",
        view.extras.get("weapon", WEAPONS[0]),
        {w: w.replace("-", " ").title() for w in WEAPONS},
        _SHOT,
    )
    reading = next((name for name, given in _READINGS.items() if given == options), "other")
    names = {"summary": "Players' summary", "published": "Published rules"}
    choices = names | ({"other": "Another mix"} if reading == "other" else {})
    yield Control(
        "reading", "The verdict is by", reading, choices, None if shot and _is_contested(shot, view) else _SHOT
    )
    yield Control("shade", "Shade", view.shade, views.SHADES, _SHOT)
    yield Control("show", "Lines", view.lines, views.LINES, _SHOT)
    yield Control("compare", "Compare five games", str(view.compare).lower(), group=_SHOT, is_tick=True)
    if source := board.units.get(view.source or ""):
        units = {unit.id: unit.name for unit in board.units.values()}
        yield Control("source", "Shooter", source.id, units, POSITIONS)
        yield Control(
            "aim", "Target", view.target or "", {"": "None", **{p.id: p.name for p in board.pieces}, **units}, POSITIONS
        )
        for role, unit in (("source", source), *([("target", shot.target)] if shot else [])):
            yield from shared.place_controls(unit, role)
            yield Control(f"{role} width", f"{unit.name}'s width", figure(unit.width), group=POSITIONS)
    yield from shared.size_controls(board)
    yield Control("clear", "Clear the table", group=POSITIONS)
    yield from option_controls(rules.OPTIONS, options)


def operate(board: Board, view: View, control: str, value: str) -> Edit:
    typed, (name, _, subject), shot, chosen = (
        Value(value),
        control.partition(" "),
        shown_shot(board, view),
        board.picked(view.selected),
    )
    match name:
        case "weapon" | "defender":
            return Edit(
                [], replace(view, extras={**view.extras, name: typed.keyword(WEAPONS if name == "weapon" else CHOICES)})
            )
        case "best":
            return Edit([], replace(view, extras={key: given for key, given in view.extras.items() if key != "offset"}))
        case "shade":
            return Edit([], replace(view, shade=typed.keyword(views.SHADES)))
        case "show":
            return Edit([], replace(view, lines=typed.keyword(views.LINES)))
        case "compare":
            return Edit([], replace(view, compare=typed.flag()))
        case "aim":
            return Edit([], replace(view, target=read_target(typed, board) if value else None))
        case "part":
            return Edit([], replace(view, selected=selection(board.named(Feature, typed))))
        case "reading":
            return Edit([{"do": "set", "options": _READINGS[typed.keyword(_READINGS)]}], replace(view, options={}))
        case "tenths" if thing := board.picked(subject):
            return Edit([shared.change(thing, height=typed.whole(1, 999) / 10)], view)
        case "delete" if isinstance(chosen, Feature):
            return Edit([shared.removal(part) for part in board.piece_of[chosen.id].parts], view)
        case "chosen" if subject == "turn" and isinstance(chosen, Feature):
            return Edit(turning(board.piece_of[chosen.id], math.radians(read_angle(typed))), view)
        case "distance" | "gap" if shot:
            return Edit(measured(shot, subject, read_length(typed)), view)
        case "size" if shot:
            return Edit([shared.change(shot.target if subject == "target" else shot.shooter, base=value)], view)
    return shared.operate(board, view, control, value)


def turning(piece: Piece, angle: float) -> list[Data]:
    """All of a piece turns about one centre."""
    xs, ys = zip(*(part.shape.centre for part in piece.parts), strict=True)
    centre = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    return [shared.change(part, **written_shape(spun(part.shape, centre, angle))) for part in piece.parts]


def _is_contested(shot: Shot, view: View) -> bool:
    terms = views.terms(shot.board, view)
    return not view.secret and any(findings.other_readings(shot, shot.result(terms), terms))


def _defender(shot: Shot, view: View) -> Iterator[Control]:
    """Each choice is labelled with what it leads to."""
    terms = views.terms(shot.board, view)
    results = (
        {choice: shot.result(terms._replace(defender=choice)) for choice in CHOICES}
        if shot.result(terms).choice or terms.defender != CHOICES[0]
        else {}
    )
    if results and not view.secret:
        labels = {
            c: f"{capital(c)}: {findings.protection(r)}, {'valid' if r.valid else 'not valid'}"
            for c, r in results.items()
        }
        yield Control("defender", "The defender takes", terms.defender, labels)


def _unit_controls(shot: Shot, role: str, unit: Unit) -> Iterator[Control]:
    if piece := measured_piece(shot, unit):
        yield Control(f"gap {role}", f"{unit.name} to {piece.name} (″)", figure(piece.gap(unit)), group=MEASURES)
    sizes = {f"{size}mm": f"{size} mm" for size in BASES}
    size = next((key for key in sizes if abs(int(key[:-2]) * MILLIMETRE - unit.diameter) < 1e-6), str(unit.diameter))
    yield Control(f"size {role}", f"{unit.name}'s base", size, {size: inches(unit.diameter)} | sizes, MEASURES)
    yield Control(f"{role} height", f"{unit.name}'s height (″)", figure(unit.height), group=MEASURES)
    levels = sorted({0, unit.z, *(floor.prism.top for floor in shot.board.floors(unit.at))})
    if len(levels) > 1:
        yield Control(
            f"{role} z",
            f"{unit.name} stands on",
            str(unit.z),
            {str(z): f"{inches(z)} up" if z else "The ground" for z in levels},
        )


def _feature_controls(board: Board, feature: Feature) -> Iterator[Control]:
    if len(parts := board.piece_of[feature.id].parts) > 1:
        yield Control("part", "Part", feature.id, {part.id: capital(part.id) for part in parts})
    yield Control("chosen class", "Class", feature.weight, {weight: capital(weight) for weight in HEIGHTS})
    if feature.weight != "smoke":
        yield Control("chosen height", "Its height (″)", figure(feature.height))
        yield Control("chosen z", "Off the ground by (″)", figure(feature.z))
        yield Control("chosen vantage", "Vantage", str(feature.vantage).lower(), is_tick=True)
    yield Control("delete", "Take it away")
    yield from shared.shape_controls(feature)
