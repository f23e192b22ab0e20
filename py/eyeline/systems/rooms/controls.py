"""The buttons and fields beside a rooms map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from eyeline.core.editor import POSITIONS, Control, Edit, option_controls
from eyeline.core.errors import SceneError
from eyeline.core.rules import capital
from eyeline.core.steps import View
from eyeline.core.tabletop import editor as shared
from eyeline.core.tabletop.measures import figure
from eyeline.core.tabletop.position import Shaped, Thing
from eyeline.core.values import Value
from eyeline.systems.rooms import rules
from eyeline.systems.rooms.board import Board
from eyeline.systems.rooms.fittings import COVERS, TRIGGERS, WINDOW_STATES, Device, Door, Feature, Opening, Room, Window
from eyeline.systems.rooms.units import CONFIRMED, KINDS, Unit
from eyeline.systems.rooms.views import LINES, SHADES

ACTIONS = ("attack", "attack-through", "blind", "overwatch", "withdraw", "jam", "end-phase")
_VIEWING = ("source", "target", "shade", "lines")
_TICKS = {Room: ("revealed", "dark", "hardened"), Door: ("open",), Device: ("remote", "sprung")}
_CHOICES: dict[type[Thing], dict[str, Sequence[str]]] = {
    Window: {"state": WINDOW_STATES},
    Feature: {"cover": COVERS},
    Device: {"trigger": TRIGGERS, "side": rules.SIDES},
}
_DISPLAY = "Display"


def controls(board: Board, view: View) -> list[Control]:
    source, target = (board.units.get(id_ or "") for id_ in (view.source, view.target))
    chosen = board.picked(view.selected)
    own = {u.id: u.name for u in board.units.values() if u.side == board.believer or not board.believer}
    everyone = {"": "None", **{unit.id: unit.name for unit in board.units.values()}}
    shown = [
        *(_thing_controls(chosen) if chosen else ()),
        *(_actions(board, source, target) if source else ()),
        Control("end-phase", "End Phase"),
        *([Control("swap", "Swap sides")] if target and not board.believer else []),
        Control("shade", "Shade", view.shade, SHADES, _DISPLAY),
        Control("lines", "Ask about", view.lines, LINES, _DISPLAY),
        *([Control("source", "Acting figure", source.id, own, _DISPLAY)] if source else []),
        *([Control("target", "Target", view.target or "", everyone, _DISPLAY)] if source else []),
    ]
    if board.believer:
        return shown
    return [
        *shown,
        *(_unit_controls(source, "source", "The acting figure") if source else ()),
        *(_unit_controls(target, "target", "The target") if target else ()),
        *shared.size_controls(board),
        Control("forget", "Put the lids back on", group=POSITIONS),
        Control("clear", "Clear the table", group=POSITIONS),
        *option_controls(rules.OPTIONS, board.under(view.options).options),
    ]


def operate(board: Board, view: View, control: str, value: str) -> Edit:
    name, _, subject = control.partition(" ")
    source = board.units.get(view.source or "")
    if board.believer and control not in _VIEWING and name not in ACTIONS:
        raise SceneError("The scene can be changed only in the truth's view.")
    match name:
        case "shade":
            return Edit([], replace(view, shade=Value(value).keyword(SHADES)))
        case "lines":
            return Edit([], replace(view, lines=Value(value).keyword(LINES)))
        case "end-phase" | "forget":
            return Edit([{"do": name}], view)
        case "attack" | "attack-through" | "blind":
            if not (subject or view.target):
                raise SceneError(
                    "Tap a target first. Only a Confirmed one can be tapped."
                    if board.believer
                    else "Tap a target first."
                )
            weapon = (
                {"ignores_full_cover": True}
                if name == "attack-through"
                else {"blind_fire": True}
                if name == "blind"
                else {}
            )
            return Edit([{"do": "attack", "unit": view.source, "target": subject or view.target, **weapon}], view)
        case "overwatch":
            return Edit([{"do": name, "unit": view.source, **({"target": view.target} if view.target else {})}], view)
        case "withdraw":
            return Edit([{"do": name, "unit": view.source}], view)
        case "jam":
            return Edit([{"do": name, "unit": view.source, "on": not (source and source.jamming)}], view)
    return shared.operate(board, view, control, value)


def _actions(board: Board, unit: Unit, target: Unit | None) -> Iterator[Control]:
    yield Control("attack", "Attack")
    yield Control("overwatch", "Overwatch")
    if unit.peek:
        yield Control("withdraw", "Withdraw")
    yield Control("jam", "Jammer off" if unit.jamming else "Jammer on")
    if target:
        yield Control("attack-through", "Attack, ignoring full cover", group="Other weapons")
    unplaced = [(ghost.id, ghost.name) for ghost in board.ghosts]
    for id_, name in [*unplaced, *([(target.id, target.name)] if target and target.known != CONFIRMED else [])]:
        yield Control(f"blind {id_}", f"Fire blind at {name}", group="Other weapons")


def _thing_controls(thing: Thing) -> Iterator[Control]:
    for key in _TICKS.get(type(thing), ()):
        yield _tick("chosen", thing, key, None)
    for key, choices in _CHOICES.get(type(thing), {}).items():
        yield Control(f"chosen {key}", capital(key), getattr(thing, key), _named(choices))
    yield Control("chosen label", f"{capital(thing.key)}'s name", capital(thing.name))
    yield Control("delete", "Take it away")
    if isinstance(thing, Shaped):
        yield from shared.shape_controls(thing)
    points = zip(("from", "to"), thing.span, strict=True) if isinstance(thing, Opening) else []
    for key, point in [("at", thing.at)] if isinstance(thing, Device) else points:
        yield Control(f"chosen {key}", f"{capital(thing.name)}, {key}", shared.spot_of(point), group=POSITIONS)


def _unit_controls(unit: Unit, role: str, group: str) -> Iterator[Control]:
    yield Control(f"{role} label", "Name", unit.name, group=group)
    yield Control(f"{role} side", "Side", unit.side, _named(rules.SIDES), group)
    yield Control(f"{role} kind", "Kind", unit.kind, _named(KINDS), group)
    numbers = {"move": "Movement", "attack": "Attack dice", "guard": "Guard dice", "jammer": "Jammer's radius"}
    yield from (
        Control(f"{role} {key}", label, figure(getattr(unit, key)), group=group) for key, label in numbers.items()
    )
    yield from (_tick(role, unit, key, group) for key in ("ready", "startled", "night_vision", "overwatch"))
    yield from shared.place_controls(unit, role)


def _tick(role: str, thing: Thing, key: str, group: str | None) -> Control:
    return Control(
        f"{role} {key}", capital(key.replace("_", " ")), str(getattr(thing, key)).lower(), group=group, is_tick=True
    )


def _named(choices: Sequence[str]) -> dict[str, str]:
    return {choice: capital(choice) for choice in choices}
