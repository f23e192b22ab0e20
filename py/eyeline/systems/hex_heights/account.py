"""A hex-heights picture in full words."""

from collections.abc import Iterator

from eyeline.core import accounts
from eyeline.core.accounts import hexes, paragraph, traits
from eyeline.core.rules import capital
from eyeline.core.steps import View
from eyeline.geometry.hexes import label
from eyeline.systems.hex_heights import drawing, fog
from eyeline.systems.hex_heights.board import Board
from eyeline.systems.hex_heights.units import Unit

_MEANS = {"eyes": "seen", "sensors": "found by sensors", "beacon": "found by a beacon", "revealed": "given away"}


def account(board: Board, view: View) -> Iterator[str]:
    whose = f"only what {capital(board.believer)} knows" if board.believer else "the true position"
    yield f"This shows {whose}, in round {board.round}. {accounts.hex_map(board.grid)}"
    yield paragraph("Ground", (f"{name} in {hexes(at)}" for name, at in sorted(drawing.places(board).items())))
    chosen = board.units.get(view.source or "")
    found = drawing.contacts(board, view)
    yield paragraph("Units", (_unit(unit, found) for unit in board.units.values()))
    yield paragraph("Beacons", (f"{b.side} has one in {label(b.at)}, of radius {b.radius}" for b in board.beacons))
    zones = sorted(board.deployment.items())
    yield paragraph("Deployment zones", (f"{side} has {hexes(zone)}" for side, zone in zones if zone))
    shade = "none" if view.secret else view.shade
    if side := board.believer or (chosen.side if chosen and shade == "fog" else None):
        states = zip(("in sight", "remembered", "never seen"), fog.states(board, side), strict=True)
        yield paragraph(f"What {capital(side)} has seen", (f"{state}, {hexes(at)}" for state, at in states if at))
    if chosen and shade == "sees":
        unseen = board.grid.labels.keys() - fog.field(board, chosen)
        yield f"Dimmed, because {chosen.name} cannot see there: {hexes(unseen)}."
    if chosen and not view.secret and (exposure := drawing.exposure(board, view, chosen)):
        yield f"Hatched, because {exposure[0].name} could be seen from there: {hexes(exposure[1])}."


def _unit(unit: Unit, found: dict[str, list[fog.Means]]) -> str:
    how = found[unit.id][0].how if unit.id in found else "revealed" if unit.revealed else ""
    return f"{unit.name} ({traits(unit.side, f'{unit.height} high', _MEANS.get(how))}) is in {label(unit.at)}"
