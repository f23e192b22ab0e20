"""Moves an operative until a typed distance is true."""

import math
from collections.abc import Callable
from dataclasses import replace

from eyeline.core.errors import SceneError
from eyeline.core.steps import Data
from eyeline.core.tabletop.edits import change
from eyeline.core.tabletop.measures import inches, written_point
from eyeline.geometry.plane import Point, bearing, nearest, towards
from eyeline.geometry.shapes import Circle
from eyeline.language import tr
from eyeline.systems.targeting.base_lines import Corridor
from eyeline.systems.targeting.sight import Shot
from eyeline.systems.targeting.things import Piece, Unit


def measured_piece(shot: Shot, unit: Unit) -> Piece | None:
    """The nearest feature that the operative is not on or under."""
    over = {shot.board.piece_of[floor.id] for floor in shot.board.floors(unit.at)}
    pieces = (piece for piece in shot.board.pieces if piece.solids and piece not in over)
    return min(pieces, key=lambda piece: piece.gap(unit), default=None)


def measured(shot: Shot, role: str, length: float) -> list[Data]:
    """Slides one operative straight towards or away from a thing, until the tape reads `length`. The table grows."""
    unit = shot.target if role == "target" else shot.shooter
    piece = measured_piece(shot, unit) if role else None
    if role and not piece:
        raise SceneError(tr("There is no feature beside it to measure to."))
    anchor = shot.target.at

    def reading(moved: Unit) -> float:
        return piece.gap(moved) if piece else Corridor(shot.board, moved, shot.target).distance

    if piece:
        shape = min(piece.solids, key=lambda part: part.prism.gap(unit.base, unit.level)).shape
        points = [shape.centre] if isinstance(shape, Circle) else [nearest(edge, unit.at) for edge in shape.edges]
        anchor = min(points, key=lambda point: math.dist(point, unit.at))
    moved = _slid(unit, anchor, length, reading)
    if abs(reading(moved) - length) > 0.005:
        raise SceneError(tr("The nearest that it can get that way is {distance}.", distance=inches(reading(moved))))
    left, top, right, bottom = moved.base.box
    overhangs = {"left": -left, "top": -top, "right": right - shot.board.width, "bottom": bottom - shot.board.height}
    more = {edge: math.ceil(over + 0.5) for edge, over in overhangs.items() if over > 0}
    at = moved.at[0] + more.get("left", 0), moved.at[1] + more.get("top", 0)
    return [*([{"do": "extend", **more}] if more else []), change(unit, at=written_point(at))]


def _slid(unit: Unit, anchor: Point, length: float, reading: Callable[[Unit], float]) -> Unit:
    way, low, high = bearing(anchor, unit.at), 0.0, math.dist(anchor, unit.at) + length + unit.diameter
    for _ in range(48):
        middle = (low + high) / 2
        is_short = reading(replace(unit, at=towards(anchor, way, middle))) <= length
        low, high = (middle, high) if is_short else (low, middle)
    return replace(unit, at=towards(anchor, way, low))
