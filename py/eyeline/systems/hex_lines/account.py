"""A hex-lines picture in full words."""

from collections.abc import Iterator

from eyeline.core import accounts
from eyeline.core.accounts import hexes, paragraph
from eyeline.core.steps import View
from eyeline.systems.hex_lines.board import Board
from eyeline.systems.hex_lines.findings import headline
from eyeline.systems.hex_lines.rules import PLAIN
from eyeline.systems.hex_lines.sight import aim, field, vantage_points


def account(board: Board, view: View) -> Iterator[str]:
    yield accounts.hex_map(board.terrain)
    areas = [(name, at) for name, at in sorted(board.terrain.areas.items()) if name != PLAIN]
    yield paragraph(
        "Terrain", (f"{name}{', which blocks sight,' * (name in board.blocking)} in {hexes(at)}" for name, at in areas)
    )
    yield paragraph(
        "Units", (f"{u.name} ({u.side}, range {u.range}) is in {hexes([u.at])}" for u in board.units.values())
    )
    shooter = board.units.get(view.source or "")
    if not shooter or view.secret:
        return
    others = [unit for unit in board.enemies(shooter.side) if unit.id != view.target and view.lines == "all"]
    yield paragraph("Other lines", (headline(board, aim(board, shooter, unit.at))[:-1] for unit in others))
    if view.shade == "sees":
        unseen = board.terrain.labels.keys() - {shooter.at, *field(board, shooter)}
        yield f"Dimmed, because {shooter.name} cannot see there: {hexes(unseen)}."
    elif view.shade == "seen-from" and view.target:
        end = board.place(view.target)
        blind = board.terrain.labels.keys() - {end, *vantage_points(board, shooter, end)}
        yield f"Dimmed, because {hexes([end])} cannot be seen from there: {hexes(blind)}."
