"""Draws a targeting position from above, from the side and through the shooter's eyes."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from eyeline.core.editor import GRIP
from eyeline.core.rules import listed
from eyeline.core.steps import View
from eyeline.core.tabletop import grips
from eyeline.core.tabletop.measures import figure, where
from eyeline.draw import table_map, tokens
from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.picture import Picture
from eyeline.draw.table_map import NOTHING, at
from eyeline.geometry.plane import Point, bearing, towards
from eyeline.systems.targeting import marking, plan, shading, views
from eyeline.systems.targeting.board import Board, Feature, Piece, Unit, inches
from eyeline.systems.targeting.eye_view import EyeView
from eyeline.systems.targeting.shots import Result, Shot, Terms, shot_of
from eyeline.systems.targeting.side_view import SideView
from eyeline.systems.targeting.steps import piece_named
from eyeline.systems.targeting.visibility import Sighting

_MOST_DESCRIBED = 12
_MOST_NAMED = 8
_WIDTH, _EYES, _HEIGHT, _TITLE, _ROW = 400, 118, 112, 16, 19


def draw(board: Board, view: View) -> Picture:
    size, colours = table_map.legible(board.width), tokens.side_colours(unit.side for unit in board.units.values())
    shooter, target = (board.units.get(id_ or "") for id_ in (view.source, view.target))
    chosen, terms, shot = board.picked(view.selected), views.terms(board, view), shown_shot(board, view)
    result = shown_result(shot, view) if shot else None
    has_base_lines, pair = view.lines != "head", [unit for unit in (shooter, target) if unit]
    roles = {view.source: "shooter", view.target: "target"}
    is_shaded = view.shade == "sees" and not view.secret
    slow = {"ground-shade": shading.shading(board, shooter, target or shooter, terms)} if shooter and is_shaded else {}
    layers = {
        "ground": table_map.ground(board.width, board.height, "plain"),
        "ground-shade": slow["ground-shade"].value if slow else NOTHING,
        "ground-terrain": plan.terrain(board.piece_of, (board.width, board.height)),
        "ranges": plan.ranges(shot, size) if shot and has_base_lines else NOTHING,
        "pieces": _loose_pieces(board) if view.compare else NOTHING,
        "shape": grips.draw(board, chosen) if isinstance(chosen, Feature) else NOTHING,
        "head": _head_line(board, shooter, shot, view) if shooter and view.target and view.lines != "base" else NOTHING,
        "lines": NOTHING,
        "names": join(
            plan.label(piece, size, (board.width, board.height), pair) for piece in _named(board, shot, view)
        ),
        **{
            f"units-{n}": plan.operative(
                unit, colours[unit.side], roles.get(unit.id), not (shot and has_base_lines), size
            )
            for n, unit in enumerate(board.units.values())
        },
    }
    if shot and result and has_base_lines:
        layers["rim"] = NOTHING if view.secret else plan.rim(shot, shot.rim(terms))
        layers["lines"] = plan.base_lines(shot, result, terms)
        layers["crossings"] = NOTHING if view.secret else plan.crossings(shot, result, size)
        layers["origin"] = plan.origin_handle(shot.shooter, result.origin, size)
    if shot and result:
        tone = "open" if view.secret else result.tone
        layers["badges"] = tag("g", table_map.badge(tone, shot.shooter.at, shot.target.base, size), data_tone=tone)

    def inset() -> Picture | None:
        return _inset(shot, result, terms, view, colours) if shot and result else None

    return Picture(table_map.box(board.width, board.height), layers, _description(board), inset, slow=slow)


def shown_shot(board: Board, view: View) -> Shot | None:
    shooter, target = (board.units.get(id_ or "") for id_ in (view.source, view.target))
    return shot_of(board, shooter, target) if shooter and target else None


def shown_result(shot: Shot, view: View) -> Result:
    """In a prediction the lines start at the front, because the best point would give the answer away."""
    terms = views.terms(shot.board, view)
    front: Point = towards(shot.shooter.at, bearing(shot.shooter.at, shot.target.at), shot.shooter.base.radius)
    return shot.at(terms.origin or front, terms) if view.secret else shot.result(terms)


def terms(board: Board) -> dict[str, str]:
    colours = tokens.side_colours(unit.side for unit in board.units.values())
    pieces = {
        piece.id: "smoke" if not piece.solids else "rock" if piece.is_heavy else "timber" for piece in board.pieces
    }
    return {"head-line": "ink", "base-lines": "accent"} | pieces | {u.id: colours[u.side] for u in board.units.values()}


def _named(board: Board, shot: Shot | None, view: View) -> list[Piece]:
    """On a crowded table, only those that the shot is about."""
    if len(pieces := board.pieces) <= _MOST_NAMED:
        return pieces
    things = [*(shot.corridor.features if shot else ()), board.picked(view.selected)]
    return list(dict.fromkeys(board.piece_of[thing.id] for thing in things if isinstance(thing, Feature)))


def _loose_pieces(board: Board) -> Markup:
    """Where games are compared, each feature can be dragged as it is."""
    places = ((piece, grip_place(piece)) for piece in board.pieces)
    return join(
        table_map.grip(f"{GRIP}piece {piece.id}", "body", place, table_map.legible(board.width))
        for piece, place in places
    )


def grip_place(piece: Piece) -> Point:
    """Near its top, clear of the lines that cross its middle."""
    left, top, right, bottom = piece.parts[0].shape.box
    return (left + right) / 2, min(top + 0.4, (top + bottom) / 2)


def _head_line(board: Board, shooter: Unit, shot: Shot | None, view: View) -> Markup:
    sighting = shot.sighting if shot else Sighting(board, shooter, piece_named(board, view.target or ""))
    if view.secret:
        return NOTHING
    return marking.head_line([at(shooter.at), at(sighting.line_end[:2])], sighting.is_visible)


def _inset(shot: Shot, result: Result, terms: Terms, view: View, colours: Mapping[str, str]) -> Picture:
    side = SideView(shot, _WIDTH - _EYES - 10, _HEIGHT + _TITLE)
    eyes = (
        tag("text", "?", x=_EYES / 2, y=_HEIGHT / 2, class_="e-height")
        if view.secret
        else EyeView(shot.sighting, shot.target, _EYES, _HEIGHT).draw(colours)
    )
    legend, rows = _legend(view.lines, view.shade == "sees") if not view.secret else (NOTHING, 0)
    layers = {
        "side": join([_title("From the side", 20), side.draw(colours, result, terms, view.lines, view.secret)]),
        "eyes": join(
            [
                _title("Through its eyes", _WIDTH - _EYES),
                tag("g", eyes, transform=tokens.moved((_WIDTH - _EYES, _TITLE))),
            ]
        ),
        "legend": tag("g", legend, transform=tokens.moved((0, _TITLE + _HEIGHT + 15))),
    }
    between = listed(
        [
            f"{shot.board.piece_of[f.id].name} from {inches(f.z)} to {inches(f.prism.top)}"
            for f in side.features
            if f.weight != "smoke"
        ],
        6,
    )
    heads = " and ".join(f"{unit.name}'s head is at {inches(unit.head[2])}" for unit in (shot.shooter, shot.target))
    share = "none" if not shot.sighting.is_visible else "part" if shot.sighting.blockers else "all"
    seen = "" if view.secret else f" {shot.shooter.name} sees {share} of {shot.target.name}."
    words = f"From the side: {heads}. Between them: {between or 'no terrain'}.{seen}"
    return Picture(
        (0, 0, _WIDTH, _TITLE + _HEIGHT + 6 + _ROW * rows), layers, words, handles={} if view.secret else side.handles()
    )


def _title(words: str, x: float) -> Markup:
    return tag("text", words, x=x, y=11, class_="e-small-text e-start")


@cache
def _legend(lines: str, is_shaded: bool) -> tuple[Markup, int]:
    dash, dot, tile = "M0-4H20", "M6-4h8", "M2-11h16v13H2z"
    lit = tag("path", d="M10-10V2", stroke_width=14, class_="e-exposed-part")
    head = [("head line", marking.head_line([(0, -4), (20, -4)], None)), ("exposed part", lit)]
    rows = {
        "Lines": [
            *head[: lines != "base"],
            *([("base lines", marking.base_lines((0, -4), [(20, -7), (20, -1)]))] if lines != "head" else []),
            head[1],
        ]
    }
    if lines != "head":
        rows["Crossing"] = [(name, marking.crossing_mark(dot, name)) for name in ("ignored", "cover", "obscuring")]
        words = {"open": "open", "cover": "cover", "obscured": "obscured", "invalid": "not valid"}
        rows["Rim"] = [(word, plan.rim_mark(dash, state)) for state, word in words.items()]
    if is_shaded:
        rows["Shade"] = [(name, shading.paint(tile, name)) for name in ("exposed", "cover", "obscured", "hidden")]
    parts = [shading.PATTERNS] if is_shaded else []
    for row, (title, keys) in enumerate(rows.items()):
        parts.append(tag("text", title, y=row * _ROW, class_="e-small-text e-start"))
        x = 62.0
        for word, key in keys:
            parts.append(
                tag("g", key, tag("text", word, x=25, class_="e-note e-start"), transform=tokens.moved((x, row * _ROW)))
            )
            x += 41 + 6.3 * len(word)
    # A key is not the thing itself, so nothing may find it by that thing's name.
    return Markup(re.sub(r' data-[a-z]+="[^"]*"', "", join(parts))), len(rows)


def _description(board: Board) -> str:
    things: list[Sequence[Piece | Unit]] = [board.pieces, list(board.units.values())]
    lists = [f"{listed([_described(thing) for thing in kind], _MOST_DESCRIBED)}." for kind in things if kind]
    return " ".join([f"A table of {figure(board.width)} by {figure(board.height)} inches.", *lists])


@lru_cache(maxsize=2048)
def _described(thing: Piece | Unit) -> str:
    if isinstance(thing, Piece):
        return f"{thing.name} ({thing.parts[0].weight}) at {where(thing.parts[0].shape.centre)}"
    level = f", {inches(thing.z)} up" if thing.z else ""
    return f"{thing.name} ({thing.side}, {thing.order}) at {where(thing.at)}{level}"
