"""The fields beside a targeting map, and the measurements that can be typed in place of a drag."""

import math
from collections.abc import Iterator
from dataclasses import replace

from eyeline.core.editor import MEASURES, POSITIONS, Control, Edit, keyword_choices, option_controls, tick
from eyeline.core.rules import capital
from eyeline.core.steps import Data, View
from eyeline.core.tabletop import controls as table_controls
from eyeline.core.tabletop.controls import control_name, place_controls, shape_controls, size_controls
from eyeline.core.tabletop.edits import change, removal
from eyeline.core.tabletop.grips import spun
from eyeline.core.tabletop.measures import inches, read_angle, read_length, rounded, written_shape
from eyeline.core.tabletop.things import selection
from eyeline.core.values import Value
from eyeline.language import term, tr
from eyeline.systems.targeting import findings, headlines, rules, views
from eyeline.systems.targeting.board import Board, read_target
from eyeline.systems.targeting.drawing import shown_shot
from eyeline.systems.targeting.measuring import measured, measured_piece
from eyeline.systems.targeting.ready_pieces import BASES
from eyeline.systems.targeting.results import CHOICES, WEAPON_NAMES, WEAPONS
from eyeline.systems.targeting.rules import MILLIMETRE
from eyeline.systems.targeting.sight import Shot
from eyeline.systems.targeting.things import HEIGHTS, ORDERS, Feature, Piece, Unit

_SHOT = tr("Weapon, reading and display")
_LEADS_TO = {True: tr("{choice}: {protection}, valid"), False: tr("{choice}: {protection}, not valid")}
_READINGS = {"summary": rules.SUMMARY, "published": rules.PUBLISHED}


def offered(board: Board, view: View) -> Iterator[Control]:
    shot, chosen, options = shown_shot(board, view), board.picked(view.selected), board.under(view.options).options
    if isinstance(chosen, Feature):
        yield from _feature_controls(board, chosen)
    if shot:
        orders = keyword_choices(ORDERS)
        yield Control(
            control_name("target", "order"), tr("{unit}'s order", unit=shot.target.name), shot.target.order, orders
        )
        yield from _defender(shot, view)
        if "offset" in view.extras:
            yield Control("best", tr("Use the best point"))
        yield Control("swap", tr("Swap"))
        yield Control("distance", tr("Between the bases (″)"), rounded(shot.corridor.distance), group=MEASURES)
        for role, unit in (("target", shot.target), ("source", shot.shooter)):
            yield from _unit_controls(shot, role, unit)
    yield Control("weapon", tr("Weapon"), view.extras.get("weapon", WEAPONS[0]), WEAPON_NAMES, _SHOT)
    reading = next((name for name, given in _READINGS.items() if given == options), "other")
    names = {"summary": tr("Players' summary"), "published": tr("Published rules")}
    choices = names | ({"other": tr("Another mix")} if reading == "other" else {})
    yield Control(
        "reading", tr("The verdict is by"), reading, choices, None if shot and _is_contested(shot, view) else _SHOT
    )
    yield Control("shade", tr("Shade"), view.shade, views.SHADES, _SHOT)
    yield Control("show", tr("Lines"), view.lines, views.LINES, _SHOT)
    yield tick("compare", tr("Compare five games"), view.compare, _SHOT)
    if source := board.units.get(view.source or ""):
        units = {unit.id: unit.name for unit in board.units.values()}
        yield Control("source", tr("Shooter"), source.id, units, POSITIONS)
        yield Control(
            "aim",
            tr("Target"),
            view.target or "",
            {"": tr("None"), **{p.id: p.name for p in board.pieces}, **units},
            POSITIONS,
        )
        for role, unit in (("source", source), *([("target", shot.target)] if shot else [])):
            yield from place_controls(unit, role)
            yield Control(
                control_name(role, "width"), tr("{unit}'s width", unit=unit.name), rounded(unit.width), group=POSITIONS
            )
    yield from size_controls(board)
    yield Control("clear", tr("Clear the table"), group=POSITIONS)
    yield from option_controls(rules.OPTIONS, options)


def operate(board: Board, view: View, control: str, value: str) -> Edit:
    typed, (name, _, subject) = Value(value), control.partition(" ")
    shot, chosen = shown_shot(board, view), board.picked(view.selected)
    match name:
        case "weapon" | "defender":
            choice = typed.keyword(WEAPONS if name == "weapon" else CHOICES)
            return Edit([], replace(view, extras={**view.extras, name: choice}))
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
            return Edit([change(thing, height=typed.whole(1, 999) / 10)], view)
        case "delete" if isinstance(chosen, Feature):
            return Edit([removal(part) for part in board.piece_of[chosen.id].parts], view)
        case "chosen" if subject == "turn" and isinstance(chosen, Feature):
            return Edit(turning(board.piece_of[chosen.id], math.radians(read_angle(typed))), view)
        case "distance" | "gap" if shot:
            return Edit(measured(shot, subject, read_length(typed)), view)
        case "size" if shot:
            return Edit([change(shot.target if subject == "target" else shot.shooter, base=value)], view)
    return table_controls.operate(board, view, control, value)


def turning(piece: Piece, angle: float) -> list[Data]:
    """All of a piece turns about one centre."""
    xs, ys = zip(*(part.shape.centre for part in piece.parts), strict=True)
    centre = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    return [change(part, **written_shape(spun(part.shape, centre, angle))) for part in piece.parts]


def _is_contested(shot: Shot, view: View) -> bool:
    terms = views.shot_terms(shot.board, view)
    return not view.secret and any(findings.other_readings(shot, shot.result(terms), terms))


def _defender(shot: Shot, view: View) -> Iterator[Control]:
    """Each choice is labelled with what it leads to."""
    terms = views.shot_terms(shot.board, view)
    if view.secret or not (shot.result(terms).choice or terms.defender != CHOICES[0]):
        return
    labels = {}
    for choice in CHOICES:
        result = shot.result(terms._replace(defender=choice))
        words = {"choice": capital(term(choice)), "protection": headlines.protection(result)}
        labels[choice] = _LEADS_TO[result.valid].format(**words)
    yield Control("defender", tr("The defender takes"), terms.defender, labels)


def _unit_controls(shot: Shot, role: str, unit: Unit) -> Iterator[Control]:
    if piece := measured_piece(shot, unit):
        label = tr("{unit} to {piece} (″)", unit=unit.name, piece=piece.name)
        yield Control(control_name("gap", role), label, rounded(piece.gap(unit)), group=MEASURES)
    sizes = {f"{size}mm": tr("{size} mm", size=size) for size in BASES}
    size = next((key for key in sizes if abs(int(key[:-2]) * MILLIMETRE - unit.diameter) < 1e-6), str(unit.diameter))
    yield Control(
        control_name("size", role),
        tr("{unit}'s base", unit=unit.name),
        size,
        {size: inches(unit.diameter)} | sizes,
        MEASURES,
    )
    yield Control(
        control_name(role, "height"), tr("{unit}'s height (″)", unit=unit.name), rounded(unit.height), group=MEASURES
    )
    levels = sorted({0, unit.z, *(floor.prism.top for floor in shot.board.floors(unit.at))})
    if len(levels) > 1:
        yield Control(
            control_name(role, "z"),
            tr("{unit} stands on", unit=unit.name),
            str(unit.z),
            {str(z): tr("{height} up", height=inches(z)) if z else tr("The ground") for z in levels},
        )


def _part_name(part: Feature) -> str:
    """A ready piece's parts have ids such as "window-1-sill"."""
    own = part.id.removeprefix(f"{part.piece}-")
    return capital(term(own) if own == part.id else f"{term(part.piece)}-{term(own)}")


def _feature_controls(board: Board, feature: Feature) -> Iterator[Control]:
    if len(parts := board.piece_of[feature.id].parts) > 1:
        yield Control("part", tr("Part"), feature.id, {part.id: _part_name(part) for part in parts})
    yield Control(control_name("chosen", "class"), tr("Class"), feature.weight, keyword_choices(HEIGHTS))
    if feature.weight != "smoke":
        yield Control(control_name("chosen", "height"), tr("Its height (″)"), rounded(feature.height))
        yield Control(control_name("chosen", "z"), tr("Off the ground by (″)"), rounded(feature.z))
        yield tick(control_name("chosen", "vantage"), tr("Vantage"), feature.vantage)
    yield Control("delete", tr("Take it away"))
    yield from shape_controls(feature)
