"""Close calls, and the smallest shifts that would alter a verdict. Each is tried before it is offered."""

from eyeline.core.steps import Tip
from eyeline.core.tabletop import tips as table_tips
from eyeline.systems.rooms import findings
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.sight import Look
from eyeline.systems.rooms.units import Unit, spaces


def shifts(board: Board, unit: Unit, target: Unit) -> list[Tip]:
    """Under fog nothing may be set down, so only a close call is given."""

    def verdict(after: Board) -> str:
        return findings.clause(Look(after, after.units[unit.id], after.units[target.id]))

    def can_step(before: Unit, moved: Unit) -> bool:
        return not board.struck((before.at, moved.at), before.base.radius)

    movers = [each for each in (unit, target) if not each.peek]
    found = table_tips.shifts(board, movers, verdict, can_step, spaces) if unit.is_figure else ()
    return [tip for tip in found if not (tip.actions and board.believer)]
