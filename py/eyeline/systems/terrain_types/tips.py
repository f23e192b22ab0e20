"""Close calls, and the smallest changes that would alter a verdict. Each change is tried before it is offered."""

import math
from collections.abc import Iterator
from dataclasses import replace

from eyeline.core import limits
from eyeline.core.steps import Tip
from eyeline.core.tabletop import tips as table_tips
from eyeline.core.tabletop.measures import inches, written_points
from eyeline.core.tabletop.paths import is_free
from eyeline.language import tr
from eyeline.systems.terrain_types import findings, movement
from eyeline.systems.terrain_types.board import Board
from eyeline.systems.terrain_types.movement import Walk
from eyeline.systems.terrain_types.sight import Look
from eyeline.systems.terrain_types.things import Unit

_TURNED = {
    1: tr("Turned {angle}° clockwise, {unit} faces it."),
    -1: tr("Turned {angle}° anticlockwise, {unit} faces it."),
}


def shifts(look: Look) -> Iterator[Tip]:
    def verdict(board: Board) -> str:
        return findings.clause(Look(board, board.units[look.observer.id], board.units[look.target.id]))

    def can_step(unit: Unit, moved: Unit) -> bool:
        return is_free(movement.barriers(look.board, unit), (unit.at, moved.at), unit.base.radius)

    return table_tips.shifts(look.board, [look.observer, look.target], verdict, can_step, inches)


def turn(look: Look) -> Iterator[Tip]:
    """The least that brings a target that is in sight into the arc."""
    if not look.lanes or look.in_arc:
        return
    angle = math.ceil(look.arc_excess)
    for sign, words in _TURNED.items():
        turned = replace(look.observer, facing=(look.observer.facing + sign * angle) % 360)
        if Look(look.board, turned, look.target).in_arc:
            action = {"do": "set", "unit": turned.id, "facing": turned.facing}
            yield Tip(words.format(angle=angle, unit=turned.name), [turned.mark], [action])
            return


def left_over(walk: Walk) -> Iterator[Tip]:
    if not walk.legs:
        return
    spare = walk.allowance - walk.length
    if spare < table_tips.CLOSE_CALL:
        yield Tip(tr("There is less than a tenth of an inch to spare."), walk.trace())
    move = {"do": "move", "unit": walk.unit.id, "path": written_points(walk.path)}
    yield Tip(tr("Making this move leaves {length} unused.", length=inches(spare)), walk.trace(), [move])


def longer_move(walk: Walk) -> Iterator[Tip]:
    cost = movement.cost(walk.board) if walk.typed("difficult") else 0
    faster = replace(walk.unit, move=math.ceil(walk.length + cost))
    if walk.unit.move < faster.move <= limits.MOVE and not Walk(walk.board, faster, walk.path).refusal:
        action = {"do": "set", "unit": faster.id, "move": faster.move}
        yield Tip(tr("With a Move of {move}, it gets there.", move=inches(faster.move)), walk.trace(), [action])
