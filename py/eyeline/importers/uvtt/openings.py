"""Decides which portals are doors, and which are windows."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from eyeline.core.rules import capital
from eyeline.core.tabletop.measures import written_stretch
from eyeline.geometry.plane import Point, Segment, bearing, between, on_rim
from eyeline.geometry.shapes import Polygon, holds
from eyeline.importers.job import Report
from eyeline.importers.uvtt.plan import WALL, Edges
from eyeline.importers.uvtt.reading import Portal
from eyeline.language import term, trn

_NARROWEST = 0.15
Sides = Mapping[Segment, tuple[int | None, int | None]]
"""The number of the room on the right of each opening, and on its left."""


def find_sides(edges: Edges, rooms: Sequence[Polygon]) -> Sides:
    owners = {span: number for number, room in enumerate(rooms) for span in room.edges}
    smallest_first = sorted(enumerate(rooms), key=lambda room: room[1].area)

    def right_of(span: Segment) -> int | None:
        if span in owners:
            return owners[span]
        # It stands inside a room, with no part in that room's outline.
        around = (n for n, room in smallest_first if n != owners.get((span[1], span[0])) and holds(room, span[0]))
        return next((number for number in around if holds(rooms[number], _just_right(span))), None)

    spans = sorted((s for s, kind in edges.items() if kind > WALL and math.dist(*s) >= _NARROWEST), key=_from_the_top)
    return {(a, b): (right_of((a, b)), right_of((b, a))) for a, b in spans}


def written_openings(
    sides: Sides, edges: Edges, portals: Sequence[Portal], choice: str, report: Report
) -> dict[str, list[dict[str, Any]]]:
    clear = [span for span in sides if not portals[edges[span]].is_closed]
    windows = set(clear if choice == "windows" else ())
    if choice == "guess":
        windows = _likely_windows(sides, clear)
        report.guess(
            len(windows),
            trn(
                "{count} open portal is a window, being in an outside wall.",
                "{count} open portals are windows, being in an outside wall.",
                len(windows),
            ),
        )
        doors = len(clear) - len(windows)
        report.guess(
            doors,
            trn(
                "{count} open portal is an open door, being between two rooms or the only way into one.",
                "{count} open portals are open doors, being between two rooms or the only way into one.",
                doors,
            ),
        )
    used = {edges[span] for span in sides}
    split, unused = len(sides) - len(used), len(portals) - len(used)
    report.guess(
        split,
        trn(
            "{count} portal is split in two where a wall meets it.",
            "{count} portals are split in two where a wall meets it.",
            split,
        ),
    )
    report.leave(
        unused,
        trn(
            "{count} portal lying on another, or too narrow to be more than wall.",
            "{count} portals lying on another, or too narrow to be more than wall.",
            unused,
        ),
    )

    written: dict[str, list[dict[str, Any]]] = {"door": [], "window": []}
    for span in sides:
        key = "window" if span in windows else "door"
        opening: dict[str, Any] = {**named(key, len(written[key])), **written_stretch(span)}
        if span in windows:
            opening["state"] = "transparent"
        elif not portals[edges[span]].is_closed:
            opening["open"] = True
        written[key].append(opening)
    return written


def named(key: str, index: int) -> dict[str, str]:
    return {"id": f"{key}-{index + 1}", "label": f"{capital(term(key))} {index + 1}"}


def _likely_windows(sides: Sides, clear: Sequence[Segment]) -> set[Segment]:
    """The format says only that light gets through."""
    windows = {span for span in clear if None in sides[span]}
    entered = {room for span in sides if span not in windows for room in sides[span]} | {None}
    for span in sorted(windows, key=lambda span: (-round(math.dist(*span), 2), span)):
        if not entered.issuperset(sides[span]):
            entered.update(sides[span])
            windows.remove(span)
    return windows


def _just_right(span: Segment) -> Point:
    return on_rim(between(*span, 0.5), -0.01, bearing(*span))


def _from_the_top(span: Segment) -> tuple[float, Segment]:
    return span[0][1] + span[1][1], span
