"""The two views that go beside the map, and the key to all three."""

import re
from collections.abc import Mapping
from functools import cache

from eyeline.core.rules import listed
from eyeline.core.steps import View
from eyeline.draw import tokens
from eyeline.draw.markup import Markup, join, tag
from eyeline.draw.picture import Picture
from eyeline.draw.table_map import NOTHING
from eyeline.systems.targeting import marking, plan, shading
from eyeline.systems.targeting.board import inches
from eyeline.systems.targeting.eye_view import EyeView
from eyeline.systems.targeting.shots import Result, Shot, Terms
from eyeline.systems.targeting.side_view import SideView

_WIDTH, _EYES, _HEIGHT, _TITLE, _ROW = 400, 118, 112, 16, 19


def side_and_eyes(shot: Shot, result: Result, terms: Terms, view: View, colours: Mapping[str, str]) -> Picture:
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
        (0, 0, _WIDTH, _TITLE + _HEIGHT + 6 + _ROW * rows),
        layers,
        words,
        handles={} if view.secret else side.handles(),
        legend_depth=_ROW * rows,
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
