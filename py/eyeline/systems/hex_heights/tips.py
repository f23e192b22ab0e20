"""Close calls, and the smallest changes that would alter a verdict. Each change is tried before it is offered."""

from collections.abc import Iterator
from dataclasses import replace

from eyeline.core.steps import Tip
from eyeline.draw.hex_map import outline
from eyeline.geometry.hexes import disc, label, way
from eyeline.language import tr
from eyeline.systems.hex_heights.board import Board
from eyeline.systems.hex_heights.sight import Look, look
from eyeline.systems.hex_heights.units import LARGEST, Unit, rebuilt, write_parts

_FURTHEST_MOVE = 2
_MOST_GROWTH = 4


def close_calls(view: Look) -> Iterator[Tip]:
    gaps = [(abs(c.height - c.stack.top), c.at) for c in view.line.crossings if c.at != view.end and c.stack.top]
    if gaps and min(gaps)[0] * 4 <= 1 and len(view.line.stoppers) <= 1:
        yield Tip(
            tr("The line is within a quarter of the top of {hex}.", hex=label(min(gaps)[1])), [outline(min(gaps)[1])]
        )
    limit = min(view.reach, view.signature) if view.target else view.reach
    if view.is_clear and view.distance > 1 and view.distance - limit in (0, 1):
        text = tr("The target is at the very limit.") if view.seen else tr("The target is just one hex too far.")
        yield Tip(text, [outline(view.end)])


def changes(board: Board, view: Look) -> Iterator[Tip]:
    observer, target = view.observer, view.target
    if view.seen:
        if target and target != observer:
            for moved in _moves(board, target):
                if not look(board, observer, moved).seen:
                    yield _move_tip(target, moved, tr("If {unit} moves {way}, to {hex}, it is not seen."))
                    return
        return
    for moved in _moves(board, observer):
        if look(board, moved, target or view.end).seen:
            yield _move_tip(observer, moved, tr("If {unit} moves {way}, to {hex}, the target is seen."))
            break
    for height in range(observer.height + 1, min(observer.height + _MOST_GROWTH, LARGEST) + 1):
        parts = rebuilt(observer.height_parts, height)
        if look(board, replace(observer, height_parts=parts), target or view.end).seen:
            action = {"do": "set", "unit": observer.id, "height": write_parts(parts)}
            yield Tip(
                tr("With {observer} {height} high, the target is seen.", observer=observer.name, height=height),
                [outline(observer.at)],
                [action],
            )
            break


def _moves(board: Board, unit: Unit) -> Iterator[Unit]:
    free = (hex_ for hex_ in disc(unit.at, _FURTHEST_MOVE) if hex_ in board.grid and hex_ not in board.occupants)
    return (replace(unit, at=hex_) for hex_ in free)


def _move_tip(unit: Unit, moved: Unit, template: str) -> Tip:
    action = {"do": "move", "unit": unit.id, "to": label(moved.at)}
    text = template.format(unit=unit.name, way=way(unit.at, moved.at), hex=label(moved.at))
    return Tip(text, [outline(moved.at)], [action])
