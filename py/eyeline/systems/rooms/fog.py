"""Builds the position that one side believes in, from only what that side knows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from sys import intern

from eyeline.core.caching import by_identity
from eyeline.core.tabletop.things import Thing
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.building import Building
from eyeline.systems.rooms.fittings import Door, Room
from eyeline.systems.rooms.news import News
from eyeline.systems.rooms.rules import RESPONSE
from eyeline.systems.rooms.things import Feature
from eyeline.systems.rooms.units import CONFIRMED, LOST, SPOTTED, Ghost, Unit


def belief(board: Board, side: str) -> Board:
    # The cache goes by identity, so equal names must be one object.
    return board if board.believer else _belief(board, intern(side))


@by_identity
def _belief(board: Board, side: str) -> Board:
    others = board.enemies(side)
    devices = {
        id_: device
        for id_, device in board.devices.items()
        if device.side == side or not board.is_concealed(board.room_at(device.at))
    }
    units = {
        u.id: _own(u) if u.side == side else _seen(u)
        for u in board.units.values()
        if u.side == side or u.known == CONFIRMED
    }
    plan = _plan(side, board.building, board.rooms, board.all(Door), board.all(Feature))
    unplaced = Counter(board.room_at(unit.at) for unit in others if unit.known != CONFIRMED and side == RESPONSE)
    return replace(
        board,
        things={**board.things, **plan, "device": devices, "unit": units},
        believer=side,
        ghosts=[_ghost(unit) for unit in others if unit.known in (SPOTTED, LOST)],
        markers={room: unplaced[room] for room in board.rooms if board.is_concealed(room) and unplaced[room]},
        jammed=frozenset(id_ for id_, device in devices.items() if board.is_suppressed(device)),
        news=_news(board, side),
    )


@by_identity
def _plan(
    side: str, building: Building, rooms: Mapping[str, Room], doors: Mapping[str, Door], features: Mapping[str, Feature]
) -> dict[str, Mapping[str, Thing]]:
    """Both sides have the floor plan. The response side lacks all that a lid covers, and which rooms are hardened."""
    known = {
        id_: _room(room, side) if room.spotted_by or room.dark or room.hardened else room for id_, room in rooms.items()
    }
    if side != RESPONSE:
        return {"room": known}
    lids, closed = {id_ for id_, room in rooms.items() if not room.revealed}, _closed(doors)
    in_view = {p.piece.id for p in building.portals if p.piece.kind == "door" and not lids.issuperset(p.rooms)}
    return {
        "room": known,
        "door": {id_: door if id_ in in_view else closed[id_] for id_, door in doors.items()},
        "feature": {id_: f for id_, f in features.items() if building.room_at(f.shape.heart) not in lids},
    }


def _room(room: Room, side: str) -> Room:
    room = replace(room, spotted_by=(side,) * (side in room.spotted_by))
    return replace(room, hardened=False, dark=room.dark and room.revealed) if side == RESPONSE else room


@by_identity
def _closed(doors: Mapping[str, Door]) -> dict[str, Door]:
    return {id_: replace(door, open=False) for id_, door in doors.items()}


def _own(unit: Unit) -> Unit:
    return replace(unit, known="", spotted_in="", last_seen=None)


def _seen(unit: Unit) -> Unit:
    """Built afresh, so that a new field is hidden unless it is listed here."""
    return Unit(
        id=unit.id, label=unit.label, side=unit.side, at=unit.at, diameter=unit.diameter, kind=unit.kind,
        guard=unit.guard, overwatch=unit.overwatch, peek=unit.peek, exposed=unit.exposed, known=CONFIRMED,
        icon=unit.icon,
    )  # fmt: skip


def _ghost(unit: Unit) -> Ghost:
    is_lost = unit.known == LOST
    room, at = ("", unit.last_seen) if is_lost else (unit.spotted_in, None)
    return Ghost(unit.id, unit.name, unit.kind, unit.known, room, at, unit.overwatch, unit.icon)


def _news(board: Board, side: str) -> News:
    return replace(
        board.news, changes=[change for change in board.news.changes if board.units[change.unit].side != side]
    )
