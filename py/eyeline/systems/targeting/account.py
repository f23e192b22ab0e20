"""A targeting picture in full words."""

from collections.abc import Iterator

from eyeline.core import accounts
from eyeline.core.accounts import paragraph, shape, traits
from eyeline.core.rules import capital
from eyeline.core.steps import View
from eyeline.core.tabletop.measures import where
from eyeline.systems.targeting.board import Board, Feature, Unit, inches


def account(board: Board, view: View) -> Iterator[str]:
    yield accounts.table(board, "table", "inches")
    yield paragraph("Terrain", (f"{p.name} is {'; and '.join(map(_part, p.parts))}" for p in board.pieces))
    yield paragraph("Operatives", map(_unit, board.units.values()))
    if view.source and view.source in board.units and view.shade == "sees" and not view.secret:
        yield f"The table is shaded by what {board.units[view.source].name} would make of a target on each spot."


def _part(part: Feature) -> str:
    rise = f"from {inches(part.z)} to {inches(part.prism.top)} up" if part.z else f"{inches(part.height)} high"
    return traits(
        part.weight, (part.weight != "smoke" or part.own_height) and rise, part.vantage and "vantage", shape(part.shape)
    )


def _unit(unit: Unit) -> str:
    about = traits(
        unit.side, f"on {capital(unit.order)}", f"{inches(unit.height)} tall", f"{inches(unit.diameter)} base"
    )
    return traits(f"{unit.name} ({about}) is at {where(unit.at)}", unit.z and f"{inches(unit.z)} up")
