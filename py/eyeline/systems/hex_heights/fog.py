"""What each side sees, detects and remembers."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Literal, NamedTuple, TypeVar

from eyeline.geometry.hexes import Hex, disc, distance
from eyeline.systems.hex_heights.board import Beacon, Board, Eye, Memory
from eyeline.systems.hex_heights.ground import SHROUDED, Cell, Ground
from eyeline.systems.hex_heights.sight import Look, sees
from eyeline.systems.hex_heights.survey import survey
from eyeline.systems.hex_heights.units import Unit

T = TypeVar("T")


class Means(NamedTuple):
    """One way in which a side detects an enemy."""

    how: Literal["eyes", "sensors", "beacon", "revealed"]
    by: Unit | Beacon | None


def _once_for_each_side(work: Callable[[Board, str], T]) -> Callable[[Board, str], T]:
    @wraps(work)
    def remembered(board: Board, side: str) -> T:
        if (work, side) not in board.worked_out:
            board.worked_out[work, side] = work(board, side)
        result: T = board.worked_out[work, side]
        return result

    return remembered


def field(board: Board, unit: Unit) -> frozenset[Hex]:
    eye = board.eye(unit)
    return board.fields.get(eye) or survey(board.ground, eye)


def is_seen(board: Board, look: Look) -> bool:
    """A side knows what its units see, even where its map would say otherwise."""
    return sees(board, look.observer, look.target) if look.target else look.end in field(board, look.observer)


def covered(board: Board, beacon: Beacon) -> list[Hex]:
    return [hex_ for hex_ in disc(beacon.at, beacon.radius) if hex_ in board.ground.stacks]


@_once_for_each_side
def visible(board: Board, side: str) -> frozenset[Hex]:
    beacons = [covered(board, beacon) for beacon in board.beacons if beacon.side == side]
    return frozenset[Hex]().union(*(field(board, unit) for unit in board.team(side)), *beacons)


@_once_for_each_side
def detected(board: Board, side: str) -> dict[str, list[Means]]:
    """Each enemy that the side detects, by id and in order, with every means by which it does."""
    team = board.team(side)
    found = {enemy.id: list(_means(board, side, team, enemy)) for enemy in board.enemies(side)}
    return {id_: found[id_] for id_ in sorted(found) if found[id_]}


def _means(board: Board, side: str, team: Sequence[Unit], enemy: Unit) -> Iterator[Means]:
    near = [unit for unit in team if distance(unit.at, enemy.at) <= board.longest_sight]
    yield from (Means("eyes", unit) for unit in near if sees(board, unit, enemy))
    yield from (Means("sensors", unit) for unit in near if distance(unit.at, enemy.at) <= unit.sensors - unit.disrupted)
    for beacon in board.beacons:
        if beacon.side == side and distance(beacon.at, enemy.at) <= beacon.radius:
            yield Means("beacon", beacon)
    if enemy.revealed:
        yield Means("revealed", None)


def means(board: Board, side: str, enemy: Unit) -> list[Means]:
    """For one enemy, without working out the rest."""
    return list(_means(board, side, board.team(side), enemy))


def detects(board: Board, side: str, unit: Unit) -> bool:
    return unit.side == side or bool(means(board, side, unit))


@_once_for_each_side
def states(board: Board, side: str) -> tuple[frozenset[Hex], frozenset[Hex], frozenset[Hex]]:
    """The visible, remembered and shrouded hexes."""
    now, seen = visible(board, side), board.memories.get(side, Memory()).seen
    # In a forecast, ground that might come into sight is still unknown.
    known = seen if board.believer else seen | now
    return now & known, known - now, frozenset(board.grid.labels.keys() - known)


@_once_for_each_side
def belief(board: Board, side: str) -> Board:
    """A new board, put together from what the side knows and from nothing else."""
    if board.believer:
        return board
    now, memory = visible(board, side), board.memories.get(side, Memory())
    known = memory.seen | now
    cells = board.grid.mapped(
        lambda hex_, cell: cell if hex_ in now else memory.stale.get(hex_, cell) if hex_ in known else SHROUDED
    )
    team, found = board.team(side), detected(board, side)
    contacts = [board.units[id_].as_contact() for id_ in found]
    return Board(
        options=board.options,
        house=board.house,
        units={unit.id: unit for unit in [*team, *contacts]},
        ground=Ground(cells, board.ground.own_kinds, board.ground.obscured_height),
        deployment={side: board.deployment.get(side, frozenset())},
        beacons=tuple(beacon for beacon in board.beacons if beacon.side == side),
        memories={side: Memory(known)},
        round=board.round,
        believer=side,
        settled_units=frozenset(team),
        sightings={(unit, id_): Means("eyes", unit) in found[id_] for unit in team for id_ in found},
        fields={board.eye(unit): field(board, unit) for unit in team},
    )


def refreshed(board: Board, changed: Collection[Hex] = ()) -> Board:
    """Brings each side's view and memory up to date. `changed` is the ground that the action has altered."""
    fields: dict[Eye, frozenset[Hex]] = {}
    for unit in board.team(board.believer) if board.believer else board.units.values():
        eye = board.eye(unit)
        is_same = eye in board.fields and all(distance(eye.at, hex_) > max(eye.sight, 1) for hex_ in changed)
        fields[eye] = board.fields[eye] if is_same else survey(board.ground, eye)
    board = replace(board, fields=fields)
    # A belief is moved only to forecast, and a forecast teaches nothing.
    if board.believer:
        return board
    return replace(board, memories={side: _updated(board, side) for side in board.sides})


def _updated(board: Board, side: str) -> Memory:
    memory, now = board.memories.get(side, Memory()), visible(board, side)
    stale = {hex_: cell for hex_, cell in memory.stale.items() if hex_ not in now and cell != board.grid[hex_]}
    return Memory(memory.seen | now | board.deployment.get(side, frozenset()), stale)


def with_ground(board: Board, cells: Mapping[Hex, Cell]) -> Board:
    """Each side goes on remembering the changed hexes as they were."""
    changed = [hex_ for hex_, cell in cells.items() if cell != board.grid[hex_]]
    memories = {
        side: replace(memory, stale={**{h: board.grid[h] for h in changed if h in memory.seen}, **memory.stale})
        for side, memory in board.memories.items()
    }
    return refreshed(
        replace(board, ground=replace(board.ground, cells=board.grid.updated(cells)), memories=memories), changed
    )
