"""A rooms picture in full words."""

from collections.abc import Iterator

from eyeline.core import accounts
from eyeline.core.accounts import paragraph, shape, traits
from eyeline.core.rules import capital, counted, listed
from eyeline.core.steps import View
from eyeline.core.tabletop.measures import where
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.fittings import Breach, Device, Door, Feature, Opening, Room, Smoke, Wall, Window
from eyeline.systems.rooms.units import Ghost, Unit

_SHADES = {
    "light": "The floor that {} can see is lit.",
    "sees": "The floor that {} cannot see is dimmed.",
    "seen-from": "The floor from which {} cannot be seen is dimmed.",
    "reach": "The floor that {} can reach is shaded.",
}


def account(board: Board, view: View) -> Iterator[str]:
    whose = f"only what the {board.believer} side knows" if board.believer else "the true position"
    yield f"This shows {whose}. {accounts.table(board, 'floor plan', 'spaces')}"
    yield paragraph("Rooms", (_room(board, room) for room in board.rooms.values()))
    walls = board.all(Wall).values()
    yield paragraph("Other walls", (f"one runs through {listed([where(p) for p in w.points], 8)}" for w in walls))
    states: list[tuple[Opening, str]] = [(d, "open" if d.open else "closed") for d in board.all(Door).values()]
    states += [(window, window.state) for window in board.all(Window).values()]
    states += [(breach, "a gap") for breach in board.all(Breach).values()]
    yield paragraph("Openings", (_opening(board, *state) for state in states))
    features = board.all(Feature).values()
    yield paragraph("Features", (f"{f.name} ({f.cover} cover) is {shape(f.shape)}" for f in features))
    yield paragraph("Smoke", (f"{smoke.name} is {shape(smoke.shape)}" for smoke in board.all(Smoke).values()))
    yield paragraph("Devices", (_device(board, device) for device in board.devices.values()))
    units = [_unit(board, unit, view.secret) for unit in board.units.values()]
    yield paragraph("Units", [*units, *(_ghost(board, ghost) for ghost in board.ghosts)])
    if view.source and view.source in board.units and not view.secret:
        yield _SHADES.get(view.shade, "").format(board.units[view.source].name)


def _room(board: Board, room: Room) -> str:
    markers = board.markers.get(room.id, 0)
    about = traits(room.state, room.dark and "dark", room.hardened and "hardened", room.spotted_by and "Spotted")
    return traits(
        f"{room.name} ({about}) is {shape(room.shape)}", markers and f"with {counted(markers, 'marker', 'markers')}"
    )


def _opening(board: Board, opening: Opening, state: str) -> str:
    rooms = next(
        (p.rooms for p in board.building.portals if (p.piece.kind, p.piece.id) == (opening.key, opening.id)), ()
    )
    between = len(set(rooms)) == 2 and f"between {listed([board.room_name(room) for room in rooms])}"
    return traits(f"{opening.name} is {state}", f"from {where(opening.span[0])} to {where(opening.span[1])}", between)


def _device(board: Board, device: Device) -> str:
    about = traits(
        f"{device.side} {device.kind}", device.sprung and "gone off", board.is_suppressed(device) and "suppressed"
    )
    return f"{device.name} ({about}) is at {where(device.at)}"


def _unit(board: Board, unit: Unit, is_secret: bool) -> str:
    about = traits(
        f"{unit.side} {unit.kind}",
        not is_secret and capital(unit.known),
        unit.overwatch and "on Overwatch",
        unit.jamming and "jamming",
        unit.peek and f"peeking from {where(unit.peek)}",
    )
    return f"{unit.name} ({about}) is at {where(unit.at)}, in {board.room_name(board.room_at(unit.at))}"


def _ghost(board: Board, ghost: Ghost) -> str:
    place = f"was last seen at {where(ghost.at)}" if ghost.at else f"is somewhere in {board.room_name(ghost.room)}"
    return f"{ghost.name} ({traits(capital(ghost.state), ghost.overwatch and 'on Overwatch')}) {place}"
