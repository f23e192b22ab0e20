"""Puts what happened, and what a side knows, into words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from eyeline.core.rules import ORDINALS, Finding, capital, listed
from eyeline.core.steps import Outcome
from eyeline.core.tabletop.measures import where
from eyeline.core.tabletop.position import Thing, read_ids
from eyeline.core.values import Value
from eyeline.draw.marks import Mark, Ring
from eyeline.draw.table_map import at
from eyeline.systems.rooms import rules
from eyeline.systems.rooms.board import Board, Change, News, Reveal
from eyeline.systems.rooms.events import Events
from eyeline.systems.rooms.fittings import Smoke
from eyeline.systems.rooms.units import CONFIRMED, Ghost, Unit, other

FACTS: Mapping[str, Callable[[Value], Any]] = {
    "allowed": Value.flag,
    "revealed": read_ids,
    "traps": read_ids,
    "noise": Value.flag,
}
_CAUSES = {
    "sight": "a response figure's sight enters it",
    "breach": "its wall is breached",
    "tool": "a tool looks into it",
    "attack": "a hostile attacks out of it",
}
_REASONS = (
    "there is a clear lane to it",
    "it has moved out of contact",
    "there is still a lane to it",
    "no lane reaches it now",
    "its room is revealed, or it has attacked",
)
_REVEALED = rules.REVEALING.says("stated", "{room} is revealed, because {cause}.")
_BEAT = rules.BEATS.says("stated", "Beat {number}: {what}.")
_ENTRY = rules.BEATS.says("ruling", "{trap} was set for entry, and goes off.")
_MISSED = rules.JAMMER.says("ruling", "{trap} is suppressed by a jammer, and misses its moment.")
_FIRED = rules.OVERWATCH.says(
    "published", "{unit} fires from Overwatch as the move crosses its lanes, and comes off Overwatch."
)
_NOISE = rules.MIRROR.says("ruling", "That makes Noise.")
_CHANGED = rules.CHANGES.says("ruling", "To {side}, {unit} goes from {old} to {new}: {reason}.")
_HELD = rules.STATES.says("stated", "{unit} is {state}{place}.")
_NOBODY = rules.STATES.says("stated", "Every figure of the other side is Unknown.")
_LIDS = rules.CONCEALMENT.says("stated", "Concealed from Response: {rooms}.")
_CONTACTED = rules.CONCEALMENT.says("ruling", "Contacted: {rooms}.")
_DRONED = rules.DRONE.says("stated", "A drone has marked {rooms} Spotted.")
_WATCHING = rules.OVERWATCH.says("published", "On Overwatch: {units}.")
_SUPPRESSED = rules.JAMMER.says("stated", "A jammer suppresses {devices}.")
_CAMERAS = rules.JAMMER.says("ruling", "This side has lanes from {devices}.")
_SMOKE = rules.MARKERS.says("stated", "{smoke} comes off at {when} End Phase.")


def concluded(events: Events, side: str | None, *findings: Finding, **facts: Any) -> Outcome[Board]:
    """The outcome of an action that `side` made. With no side, both are told, and so only what both know."""
    board = events.settle()
    changes = board.news.changes
    told = [change for change in changes if side and board.units[change.unit].side != side]
    story = [*findings, *_story(events, board), *(_changed(board, change) for change in told)]
    rooms = [reveal.room for reveal, _ in events.reveals]
    news = (
        ("This reveals", board.rooms, rooms),
        ("It sets off", board.devices, events.traps),
        ("It draws Overwatch fire from", board.units, events.overwatch_fired),
    )
    headline = " ".join([findings[0].text, *(f"{words} {_names(things, ids)}." for words, things, ids in news if ids)])
    facts = {"allowed": True, "revealed": sorted(rooms), "traps": sorted(events.traps), "noise": events.noise, **facts}
    secrets = [_changed(board, change) for change in changes if change not in told]
    noticed = {other(side): " ".join(_noticed(events, board, side))} if side else {}
    return Outcome(board, facts, headline, "good", story, witnesses=side and [side], secrets=secrets, noticed=noticed)


def refusal(
    board: Board, side: str | None, told: Finding, truth: Finding | None = None, **facts: Any
) -> Outcome[Board]:
    facts = {"allowed": False, "revealed": [], "traps": [], "noise": False, **facts}
    secrets = [truth] if truth and truth != told else []
    # An allowed action replaces the news, so a refused one must too, or the other side could tell them apart.
    board = replace(board, news=News())
    return Outcome(
        board, facts, f"Not allowed: {told.text}", "bad", [told], witnesses=[side] if side else (), secrets=secrets
    )


def view_headline(known: Board, side: str) -> str:
    held = [f"{unit.name} is {capital(CONFIRMED)}" for unit in known.units.values() if unit.side != side]
    held += [f"{ghost.name} is {capital(ghost.state)}" for ghost in known.ghosts]
    return f"{capital(side)} knows of {len(held)}: {listed(held)}." if held else f"{capital(side)} knows of no enemy."


def view_findings(known: Board, side: str) -> Iterator[Finding]:
    enemies = [unit for unit in known.units.values() if unit.side != side]
    yield from (_HELD(unit.mark, unit=unit.name, state="Confirmed", place=f", at {where(unit.at)}") for unit in enemies)
    yield from (_ghost(known, ghost) for ghost in known.ghosts)
    if not enemies and not known.ghosts:
        yield _NOBODY()
    rooms, devices = known.rooms.values(), known.devices.values()
    watching: list[Unit | Ghost] = [*known.units.values(), *known.ghosts]
    groups: list[tuple[Any, Sequence[Any]]] = [
        (_LIDS, [room for room in rooms if not room.revealed]),
        (_CONTACTED, [room for room in rooms if room.revealed]),
        (_DRONED, [room for room in rooms if side in room.spotted_by]),
        (_WATCHING, [unit for unit in watching if unit.overwatch]),
        (_SUPPRESSED, [device for device in devices if known.is_suppressed(device)]),
        (_CAMERAS, [watcher for watcher in known.watchers(side) if not isinstance(watcher, Unit)]),
    ]
    for sentence, things in groups:
        if things:
            names = listed([thing.name for thing in things])
            yield sentence(*(t.mark for t in things if isinstance(t, Thing)), rooms=names, units=names, devices=names)
    for smoke in list(known.all(Smoke).values())[:4]:
        when = "the next" if smoke.phases == 1 else f"the {ORDINALS[smoke.phases]}"
        yield known.house.quoting(_SMOKE, "smoke_phases")(smoke.mark, smoke=smoke.name, when=when)


def beats(board: Board, reveal: Reveal) -> tuple[str, str, str, str]:
    def described(unit: Unit) -> str:
        return unit.name if unit.is_figure or unit.kind in unit.name.lower() else f"{unit.name} (a {unit.kind})"

    people = listed([described(board.units[id_]) for id_ in reveal.occupants], 6)
    markers = "marker becomes" if len(reveal.occupants) == 1 else "markers become"
    watch = [
        f"{_names(board.units, ids)} {verb}{'s' * (len(ids) == 1)} Overwatch"
        for ids, verb in ((reveal.claimed, "claim"), (reveal.startled, "lose"))
        if ids
    ]
    return (
        f"the {markers} {people}" if people else "the room is empty",
        f"{_names(board.devices, reveal.traps)} {'goes' if len(reveal.traps) == 1 else 'go'} off"
        if reveal.traps
        else "no trap goes off",
        f"{board.rooms[reveal.room].name} is now contacted",
        " and ".join(watch) or "nobody claims or loses Overwatch",
    )


def _noticed(events: Events, board: Board, actor: str) -> Iterator[str]:
    """What the other side can tell of an action."""
    if events.overwatch_fired:
        yield f"{_names(board.units, events.overwatch_fired)} fires from Overwatch."
    yield from (f"{board.rooms[reveal.room].name} is revealed." for reveal, _ in events.reveals)
    for change in board.news.changes:
        if board.units[change.unit].side == actor:
            yield f"{board.units[change.unit].name} is now {capital(change.new)}."


def _story(events: Events, board: Board) -> Iterator[Finding]:
    for reveal, cause in events.reveals:
        room = board.rooms[reveal.room]
        yield _REVEALED(room.mark, room=room.name, cause=_CAUSES[cause])
        for number, what in enumerate(beats(board, reveal), 1):
            marks: list[Mark] = [board.devices[id_].mark for id_ in reveal.traps] if number == 2 else []
            yield _BEAT(*(marks or [room.mark]), number=number, what=what)
    missed = [*(id_ for reveal, _ in events.reveals for id_ in reveal.missed), *events.missed_traps]
    for sentence, ids in ((_ENTRY, events.entry_traps), (_MISSED, dict.fromkeys(missed))):
        yield from (sentence(board.devices[id_].mark, trap=board.devices[id_].name) for id_ in ids)
    yield from (_FIRED(unit=board.units[id_].name) for id_ in events.overwatch_fired)
    if events.noise:
        yield _NOISE()


def _changed(board: Board, change: Change) -> Finding:
    unit = board.units[change.unit]
    states = {"old": capital(change.old), "new": capital(change.new), "reason": _REASONS[change.line]}
    return _CHANGED(
        *([unit.mark] if change.new == CONFIRMED else []), side=capital(other(unit.side)), unit=unit.name, **states
    )


def _ghost(known: Board, ghost: Ghost) -> Finding:
    if ghost.at:
        return _HELD(
            Ring(at(ghost.at), 20), unit=ghost.name, state="Lost", place=f", and was last at {where(ghost.at)}"
        )
    marks = [known.rooms[ghost.room].mark] if ghost.room in known.rooms else []
    return _HELD(*marks, unit=ghost.name, state="Spotted", place=f", somewhere in {known.room_name(ghost.room)}")


def _names(things: Mapping[str, Thing], ids: Sequence[str]) -> str:
    return listed([things[id_].name for id_ in ids])
