"""Universal VTT maps, as rooms. The format has only walls and portals, so the rooms must be found."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from eyeline.core import limits
from eyeline.core.errors import SceneError
from eyeline.core.rules import counted, listed
from eyeline.core.scene import FORMAT
from eyeline.core.tabletop.measures import tidy, where, written_points, written_shape
from eyeline.core.values import Table, Value
from eyeline.geometry.plane import Point
from eyeline.geometry.shapes import Polygon
from eyeline.importers.job import Imported, Options, Report
from eyeline.importers.uvtt import mending, openings, plan
from eyeline.importers.uvtt.figures import starting_units
from eyeline.importers.uvtt.objects import object_outlines
from eyeline.importers.uvtt.picture import take_picture
from eyeline.importers.uvtt.plan import RIM, WALL, Edges
from eyeline.importers.uvtt.reading import Drawing, read_drawing
from eyeline.importers.uvtt.spaces import ROOM, SOLID, Space, find_spaces
from eyeline.language import terms, tr, trn
from eyeline.loading import read_scene
from eyeline.systems.rooms.board import Board

_SLACKS = (0.002, 0.02, 0.05, 0.1)
"""How far a wall may be moved to save corners. Each is tried only if the one before leaves too many."""


def convert(table: Table, image: bytes, options: Options) -> Imported:
    report = Report()
    drawing = read_drawing(table, report)
    # Where two portals lie together the later counts, and that should be the one that blocks.
    drawing = replace(drawing, portals=sorted(drawing.portals, key=lambda portal: portal.is_closed))
    edges, spaces = _survey(drawing, options.gap, report)
    scene = {"rules": "rooms", "map": {"width": tidy(drawing.size[0]), "height": tidy(drawing.size[1])}}
    things = _things(drawing, edges, spaces, options, report)
    rooms, doors, windows = (len(things[key]) for key in ("room", "door", "window"))
    counts = [
        (rooms, counted(rooms, "room", "rooms")),
        (doors, counted(doors, "door", "doors")),
        (windows, counted(windows, "window", "windows")),
    ]
    for count, words in counts:
        if count > limits.THINGS:
            raise SceneError(tr("The map has {things}, and the limit is {most}.", things=words, most=limits.THINGS))
    found = listed([counts[0][1], *(words for count, words in counts[1:] if count)])
    width, height = (f"{side:g}" for side in drawing.size)
    report.found = tr(
        "a Universal VTT map of {width} by {height} squares, with {things}.", width=width, height=height, things=found
    )
    if options.units:
        things["unit"] = starting_units(_board({**scene, **things}))
        count = len(things["unit"])
        report.guess(
            count,
            trn(
                "{count} figure is placed for you to move, since the format has no figures.",
                "{count} figures are placed for you to move, since the format has no figures.",
                count,
            ),
        )
    picture, background = take_picture(table, image, options.picture, report)
    view = {"view": {"from": "operator", "to": "gunman"}} if len(things.get("unit", ())) == 2 else {}
    return Imported({**scene, **background, **view, **things}, report, picture)


def _survey(drawing: Drawing, gap: float, report: Report) -> tuple[Edges, list[Space]]:
    size = drawing.size
    portals = mending.seated([portal.span for portal in drawing.portals], drawing.walls)
    strokes = [(span, RIM) for span in Polygon.filling((0, 0, *size)).edges]
    strokes += [(span, WALL) for span in drawing.walls] + [(span, number) for number, span in enumerate(portals)]
    whole, gaps = mending.mended(plan.joined(strokes, size, is_new=True), size, gap)
    # No smoothing can make fewer than one of each run.
    _check_segments(sum(kind != RIM for _, kind in plan.runs(whole)))
    report.guess(
        len(gaps),
        trn(
            "{count} small gap between walls, closed at {places}.",
            "{count} small gaps between walls, closed at {places}.",
            len(gaps),
            places=_places(gaps),
        ),
    )
    for slack in _SLACKS:
        edges = plan.straightened(whole, size, slack)
        spaces = find_spaces(edges)
        corners = [len(space.outline.corners) for space in spaces if space.kind in (ROOM, SOLID)]
        if max(corners, default=0) <= limits.CORNERS and sum(corners) <= limits.WALL_SEGMENTS:
            break
    if slack != _SLACKS[0]:
        report.guessed.append(
            tr("Curved walls are smoothed by up to {fraction} of a square, to need fewer corners.", fraction=slack)
        )
    if loose := sorted(point for point, others in plan.links_of(edges).items() if len(others) == 1):
        report.guessed.append(
            trn(
                "{count} wall ends in the open, at {places}. If a room is missing there, allow a wider gap.",
                "{count} walls end in the open, at {places}. If a room is missing there, allow a wider gap.",
                len(loose),
                places=_places(loose),
            )
        )
        report.has_loose_walls = True
    return edges, spaces


def _things(
    drawing: Drawing, edges: Edges, spaces: Sequence[Space], options: Options, report: Report
) -> dict[str, list[dict[str, Any]]]:
    usable = [s for s in spaces if len(s.outline.corners) <= limits.CORNERS and not s.outline.knot()]
    rooms = [space.outline for space in usable if space.kind == ROOM]
    solids = [space.outline for space in usable if space.kind == SOLID][: limits.THINGS]
    lost = sum(space.kind == ROOM for space in spaces) - len(rooms)
    report.leave(
        lost,
        trn(
            "{count} room with over {most} corners or a knot. The walls are kept.",
            "{count} rooms with over {most} corners or a knot. The walls are kept.",
            lost,
            most=limits.CORNERS,
        ),
    )
    cut = sum(space.is_cut for space in usable if space.kind == ROOM)
    report.guess(
        cut,
        trn(
            "{count} room runs off the map, and the edge of the map is taken as wall there.",
            "{count} rooms run off the map, and the edge of the map is taken as wall there.",
            cut,
        ),
    )
    report.guess(
        len(solids),
        trn(
            "{count} small, sealed space is solid, and full cover.",
            "{count} small, sealed spaces are solid, and full cover.",
            len(solids),
        ),
    )

    outlined = {plan.edge(*span) for room in rooms for span in room.edges}
    outlined |= {plan.edge(*span) for solid in solids for span in solid.edges}
    # A portal that stands alone gets a wall too, since a door must be in one.
    walls = [line for line, _ in plan.runs({s: WALL for s, kind in edges.items() if kind != RIM and s not in outlined})]
    sides = openings.find_sides(edges, rooms)
    fitted = openings.written_openings(sides, edges, drawing.portals, options.open_portals, report)

    rooms, solids = ([_squared(outline) for outline in outlines] for outlines in (rooms, solids))
    pieces, screens = object_outlines(drawing, limits.THINGS - len(solids))
    objects = len(drawing.objects)
    if len(sides) + _segments([*rooms, *solids, *pieces], [*walls, *screens]) <= limits.WALL_SEGMENTS:
        report.guess(
            objects,
            trn(
                "{count} object that blocks light is full cover.",
                "{count} objects that block light are full cover.",
                objects,
            ),
        )
        solids, walls = solids + pieces, walls + screens
    else:
        report.leave(
            objects,
            trn(
                "{count} object, which would pass the limit of {most} wall segments.",
                "{count} objects, which would pass the limit of {most} wall segments.",
                objects,
                most=limits.WALL_SEGMENTS,
            ),
        )
    _check_segments(len(sides) + _segments([*rooms, *solids], walls))
    return {
        "room": [{**openings.named("room", n), **written_shape(room)} for n, room in enumerate(rooms)],
        **fitted,
        "feature": [
            {**openings.named(terms("block"), n), "cover": "full", **written_shape(s)} for n, s in enumerate(solids)
        ],
        "wall": [{"points": written_points(line)} for line in walls],
    }


def _check_segments(count: int) -> None:
    if count > limits.WALL_SEGMENTS:
        raise SceneError(
            tr(
                "The rooms and walls need at least {count} segments, and the limit is {most}.",
                count=count,
                most=limits.WALL_SEGMENTS,
            )
        )


def _squared(outline: Polygon) -> Polygon:
    """Without the corners along a level or upright side, so that a plain room is a `rect`."""
    points = outline.corners
    trios = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
    return Polygon(tuple(b for a, b, c in trios if not (a[0] == b[0] == c[0] or a[1] == b[1] == c[1])))


def _segments(outlines: Sequence[Polygon], walls: Sequence[Sequence[Point]]) -> int:
    return sum(len(outline.corners) for outline in outlines) + sum(len(line) - 1 for line in walls)


def _board(scene: dict[str, Any]) -> Board:
    try:
        return cast(Board, read_scene(Value({"format": FORMAT, **scene})).position)
    except SceneError as error:
        raise SceneError(tr("The scene that this map makes cannot be used. {cause}", cause=error.cause)) from None


def _places(points: Sequence[Point]) -> str:
    return listed([where(point) for point in points])
