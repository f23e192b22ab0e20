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
from eyeline.language import term, tr, trn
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
_REVEALED = {
    "sight": rules.REVEALING.says("stated", "{room} is revealed, because a response figure's sight enters it."),
    "breach": rules.REVEALING.says("stated", "{room} is revealed, because its wall is breached."),
    "tool": rules.REVEALING.says("stated", "{room} is revealed, because a tool looks into it."),
    "attack": rules.REVEALING.says("stated", "{room} is revealed, because a hostile attacks out of it."),
}
_NOT_FIGURES = {"civilian": tr("{unit} (a civilian)"), "decoy": tr("{unit} (a decoy)")}
_REASONS = (
    tr("there is a clear lane to it"),
    tr("it has moved out of contact"),
    tr("there is still a lane to it"),
    tr("no lane reaches it now"),
    tr("its room is revealed, or it has attacked"),
)
_BEAT = rules.BEATS.says("stated", "Beat {number}: {what}.")
_ENTRY = rules.BEATS.says("ruling", "{trap} was set for entry, and goes off.")
_MISSED = rules.JAMMER.says("ruling", "{trap} is suppressed by a jammer, and misses its moment.")
_FIRED = rules.OVERWATCH.says(
    "published", "{unit} fires from Overwatch as the move crosses its lanes, and comes off Overwatch."
)
_NOISE = rules.MIRROR.says("ruling", "That makes Noise.")
_CHANGED = rules.CHANGES.says("ruling", "To {side}, {unit} goes from {old} to {new}: {reason}.")
_CONFIRMED = rules.STATES.says("stated", "{unit} is Confirmed, at {place}.")
_SPOTTED = rules.STATES.says("stated", "{unit} is Spotted, somewhere in {room}.")
_LOST = rules.STATES.says("stated", "{unit} is Lost, and was last at {place}.")
_NOBODY = rules.STATES.says("stated", "Every figure of the other side is Unknown.")
_LIDS = rules.CONCEALMENT.says("stated", "Concealed from Response: {rooms}.")
_CONTACTED = rules.CONCEALMENT.says("ruling", "Contacted: {rooms}.")
_DRONED = rules.DRONE.says("stated", "A drone has marked {rooms} Spotted.")
_WATCHING = rules.OVERWATCH.says("published", "On Overwatch: {units}.")
_SUPPRESSED = rules.JAMMER.says("stated", "A jammer suppresses {devices}.")
_CAMERAS = rules.JAMMER.says("ruling", "This side has lanes from {devices}.")
_SMOKE = rules.MARKERS.says("stated", "{smoke} comes off at the {nth} End Phase.")
_LAST_SMOKE = rules.MARKERS.says("stated", "{smoke} comes off at the next End Phase.")


def concluded(events: Events, side: str | None, *findings: Finding, **facts: Any) -> Outcome[Board]:
    """The outcome of an action that `side` made. With no side, both are told, and so only what both know."""
    board = events.settle()
    changes = board.news.changes
    told = [change for change in changes if side and board.units[change.unit].side != side]
    story = [*findings, *_story(events, board), *(_changed(board, change) for change in told)]
    rooms = [reveal.room for reveal, _ in events.reveals]
    news = (
        (tr("This reveals {names}."), board.rooms, rooms),
        (tr("It sets off {names}."), board.devices, events.traps),
        (tr("It draws Overwatch fire from {names}."), board.units, events.overwatch_fired),
    )
    results = (sentence.format(names=_names(things, ids)) for sentence, things, ids in news if ids)
    headline = " ".join([findings[0].text, *results])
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
    headline = tr("Not allowed: {reason}", reason=told.text)
    return Outcome(board, facts, headline, "bad", [told], witnesses=[side] if side else (), secrets=secrets)


def view_headline(known: Board, side: str) -> str:
    states = [(unit.name, CONFIRMED) for unit in known.units.values() if unit.side != side]
    states += [(ghost.name, ghost.state) for ghost in known.ghosts]
    if not states:
        return tr("{side} knows of no enemy.", side=capital(term(side)))
    held = listed([tr("{unit} is {state}", unit=name, state=capital(term(state))) for name, state in states])
    return tr("{side} knows of {count}: {enemies}.", side=capital(term(side)), count=len(states), enemies=held)


def view_findings(known: Board, side: str) -> Iterator[Finding]:
    enemies = [unit for unit in known.units.values() if unit.side != side]
    yield from (_CONFIRMED(unit.mark, unit=unit.name, place=where(unit.at)) for unit in enemies)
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
        sentence = known.house.quoting(_LAST_SMOKE if smoke.phases == 1 else _SMOKE, "smoke_phases")
        yield sentence(smoke.mark, smoke=smoke.name, nth=ORDINALS[smoke.phases])


def beats(board: Board, reveal: Reveal) -> tuple[str, str, str, str]:
    def described(unit: Unit) -> str:
        is_plain = unit.is_figure or term(unit.kind).lower() in unit.name.lower()
        return unit.name if is_plain else _NOT_FIGURES[unit.kind].format(unit=unit.name)

    people = listed([described(board.units[id_]) for id_ in reveal.occupants], 6)
    traps = _names(board.devices, reveal.traps)
    ready, startled = (_names(board.units, ids) for ids in (reveal.claimed, reveal.startled))
    markers = trn("the marker becomes {units}", "the markers become {units}", len(reveal.occupants), units=people)
    sprung = trn("{traps} goes off", "{traps} go off", len(reveal.traps), traps=traps)
    watch = [
        ready and trn("{units} claims Overwatch", "{units} claim Overwatch", len(reveal.claimed), units=ready),
        startled and trn("{units} loses Overwatch", "{units} lose Overwatch", len(reveal.startled), units=startled),
    ]
    return (
        markers if people else tr("the room is empty"),
        sprung if traps else tr("no trap goes off"),
        tr("{room} is now contacted", room=board.rooms[reveal.room].name),
        listed([clause for clause in watch if clause]) or tr("nobody claims or loses Overwatch"),
    )


def _noticed(events: Events, board: Board, actor: str) -> Iterator[str]:
    """What the other side can tell of an action."""
    if events.overwatch_fired:
        yield tr("{units} fires from Overwatch.", units=_names(board.units, events.overwatch_fired))
    yield from (tr("{room} is revealed.", room=board.rooms[reveal.room].name) for reveal, _ in events.reveals)
    for change in board.news.changes:
        if board.units[change.unit].side == actor:
            yield tr("{unit} is now {state}.", unit=board.units[change.unit].name, state=capital(term(change.new)))


def _story(events: Events, board: Board) -> Iterator[Finding]:
    for reveal, cause in events.reveals:
        room = board.rooms[reveal.room]
        yield _REVEALED[cause](room.mark, room=room.name)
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
    states = {"old": capital(term(change.old)), "new": capital(term(change.new)), "reason": _REASONS[change.line]}
    return _CHANGED(
        *([unit.mark] if change.new == CONFIRMED else []),
        side=capital(term(other(unit.side))),
        unit=unit.name,
        **states,
    )


def _ghost(known: Board, ghost: Ghost) -> Finding:
    if ghost.at:
        return _LOST(Ring(at(ghost.at), 20), unit=ghost.name, place=where(ghost.at))
    marks = [known.rooms[ghost.room].mark] if ghost.room in known.rooms else []
    return _SPOTTED(*marks, unit=ghost.name, room=known.room_name(ghost.room))


def _names(things: Mapping[str, Thing], ids: Sequence[str]) -> str:
    return listed([things[id_].name for id_ in ids])
