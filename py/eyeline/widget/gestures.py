"""What a tap, a drag, a key or a control does to a widget's state.

Every choice is made from the scene as the reader knows it. Only the actions that result are run on the truth.
"""

from collections.abc import Sequence
from dataclasses import replace

from eyeline.core.editor import DIRECTIONS, Edit
from eyeline.core.errors import SceneError
from eyeline.core.steps import Data
from eyeline.widget import missions
from eyeline.widget.state import State
from eyeline.widget.timeline import Response, go_to, record

MOVE = "move"
"""The tool that every system has."""
TRUTH, COMPARE = "", "*"
"""The views that are not one side's."""


def preview(state: State, gesture: Data) -> Response:
    """What a gesture seems likely to do. Under fog it is tried on the side's belief, so that it uncovers nothing."""
    if gesture["type"] == "step":
        return respond(state, gesture)
    return respond(replace(state, scene=state.scene.known, script="{}", step=0), gesture)


def respond(state: State, gesture: Data) -> Response:
    """A gesture gives its place as picture `points` or as `spots`."""
    editor, position = state.scene.system.editor, state.scene.position
    found = gesture.get("spots") or [editor.spot(position, (x, y)) for x, y in gesture.get("points", [])]
    spots = [spot for spot in dict.fromkeys(found) if spot]
    tool = gesture.get("tool", MOVE)
    match gesture["type"]:
        case "tap":
            return _tap(replace(state, cursor=None), tool, spots)
        case "drag":
            return _drag(replace(state, cursor=None), gesture["piece"], spots)
        case "key":
            return _key(state, tool, gesture["key"])
        case "control":
            return _operate(state, gesture["name"], gesture["value"])
        case "actions":
            return _apply(state, Edit(gesture["actions"], state.scene.view))
        case "step":
            return go_to(state, gesture["number"])
        case "viewer":
            return Response(state if state.hold == "locked" else _watch(state, gesture["viewer"]))
        case "side":
            return Response(lock(state, gesture["side"]))
        case "show":
            return Response(replace(state, held=None, cursor=None))
    raise ValueError(f"unknown gesture {gesture['type']!r}")


def lock(state: State, side: str | None) -> State:
    """Holds the widget to one side's view, or lets it go."""
    if side is None:
        return replace(state, hold="free", side=None).viewing(replace(state.scene.view, side=None))
    return replace(state, scene=state.scene.seen_by(side), hold="locked", side=side, held=None)


def may_operate(state: State, control: str) -> bool:
    """A task may allow a whole kind of control, such as "body", or just one, such as "body scout"."""
    names = {control, control.partition(" ")[0]}
    return not state.is_frozen and (state.task is None or not names.isdisjoint(state.task.controls))


def _watch(state: State, viewer: str) -> State:
    side = None if viewer in (TRUTH, COMPARE) else viewer.removeprefix("side ")
    view = replace(state.scene.view, side=side, compare=viewer == COMPARE)
    return replace(state, hold="pinned", held=None).viewing(view)


def _tap(state: State, tool: str, spots: Sequence[str]) -> Response:
    known, editor = state.scene.known, state.scene.system.editor
    if not spots or known.view.secret:
        return Response(replace(state, held=None))
    if tool != MOVE:
        if tool not in [usable.name for usable in state.tools()]:
            return Response(state, notice="That tool cannot be used here.")
        return _apply(state, editor.use(known.position, known.view, tool, spots))
    spot = spots[0]
    piece = next((piece for piece, (_, at) in editor.pieces(known.position).items() if at == spot), None)
    if piece is None and state.held:
        return _move(state, state.held, spot)
    if piece is None and state.task:
        return Response(state)
    chosen = _choose(state, spot, is_drag=False)
    if piece and piece not in state.movable():
        is_stuck = chosen is state and state.task and not state.is_frozen
        return _stays(state, piece) if is_stuck else Response(replace(chosen, held=None))
    return Response(replace(chosen, held=None if piece == state.held else piece))


def _drag(state: State, piece: str, spots: Sequence[str]) -> Response:
    pieces = state.scene.system.editor.pieces(state.scene.known.position)
    if piece not in pieces or not spots:
        return Response(replace(state, held=None))
    if piece not in state.movable():
        return _stays(state, piece)
    return _move(_choose(state, pieces[piece][1], is_drag=True), piece, spots[-1])


def _move(state: State, piece: str, spot: str) -> Response:
    editor = state.scene.system.editor
    if editor.pieces(state.scene.known.position)[piece][1] == spot:
        return Response(replace(state, held=None))
    if state.task and state.task.rounds:
        return missions.walk(state, state.task, piece, spot)
    return _apply(state, Edit([editor.move(piece, spot)], state.scene.known.view))


def _key(state: State, tool: str, key: str) -> Response:
    known, editor = state.scene.known, state.scene.system.editor
    pieces = editor.pieces(known.position)
    first = state.held or next(iter(state.task.move if state.task else ()), "")
    here = state.cursor or (pieces[first][1] if first in pieces else editor.home(known.position, known.view))
    cursor = editor.nudge(known.position, here, next((way for way in DIRECTIONS if way == key), None))
    state = replace(state, cursor=cursor, held=None if key == "escape" else state.held)
    response = _tap(state, tool, [cursor]) if key == "enter" else Response(state)
    return replace(response, spoken=editor.describe(response.state.scene.known.position, cursor))


def _operate(state: State, control: str, value: str) -> Response:
    known = state.scene.known
    if not may_operate(state, control):
        return Response(state, notice="That cannot be changed here.")
    try:
        edit = known.system.editor.operate(known.position, known.view, control, value)
    except SceneError as error:
        return Response(state, notice=error.cause, rejected=(control, value))
    response = _apply(state, edit, is_announced=not value)
    is_refused = response.notice or (response.action and not response.action.ok)
    return replace(response, rejected=(control, value)) if is_refused else response


def _apply(state: State, edit: Edit, *, is_announced: bool = False) -> Response:
    """All of the edit, or none of it."""
    after, verdict = state, None
    try:
        for action in edit.actions:
            if state.task and state.task.rounds:
                return missions.act(state, state.task, action)
            verdict = after.scene.run(action)
            if not verdict.facts["allowed"]:
                return Response(state, action=verdict)
            after = record(after, verdict)
    except SceneError as error:
        return Response(state, notice=error.cause)
    after = replace(after, held=None).viewing(after.scene.system.settle(after.scene.position, edit.view))
    return Response(after, action=verdict if is_announced and len(edit.actions) == 1 else None)


def _choose(state: State, spot: str, *, is_drag: bool) -> State:
    known = state.scene.known
    # A task that shows one question is about that question.
    if state.task and not state.task.rounds and known.view.lines != "all":
        return state
    view = known.system.editor.choose(known.position, known.view, spot, is_drag=is_drag)
    return state if view == known.view else state.viewing(view)


def _stays(state: State, piece: str) -> Response:
    name, _ = state.scene.system.editor.pieces(state.scene.known.position)[piece]
    return Response(state, notice=f"{name} cannot be moved {'in this task' if state.task else 'from this view'}.")
