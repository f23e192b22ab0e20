"""What a tap, a drag, a key or a control does to a widget's state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from eyeline.core.editor import DIRECTIONS, Edit
from eyeline.core.errors import SceneError
from eyeline.core.scene import Scene, Verdict
from eyeline.core.steps import Data
from eyeline.widget.state import State

MOVE = "move"
"""The tool that every system has."""


@dataclass(frozen=True)
class Response:
    state: State
    notice: str = ""
    """Why nothing happened."""
    spoken: str = ""
    """What a screen reader should hear besides the verdict."""
    action: Verdict | None = None
    """An action whose own verdict should be shown."""


def begin(scene: Scene, step: int = 0) -> Response:
    """A scene whose first step is a question opens on its answer."""
    asks_first = bool(scene.steps) and not scene.steps[0].is_action
    return go_to(State.of(scene), min(step, len(scene.steps)) or int(asks_first))


def go_to(state: State, step: int) -> Response:
    verdict = state.start.at_step(step) if step else None
    scene = verdict.scene if verdict else replace(state.start, steps=())
    return Response(replace(state, scene=scene, step=step, edited=False, held=None), action=_if_action(verdict))


def run(state: State, step: Data) -> tuple[Response, Verdict]:
    verdict = state.scene.run(step)
    scene = replace(verdict.scene, view=replace(verdict.scene.view, secret=False))
    return Response(replace(state, scene=scene, edited=True, held=None), action=_if_action(verdict)), verdict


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
        case "side":
            return Response(replace(state, scene=state.scene.seen_by(gesture["side"])))
        case "show":
            return Response(replace(state, held=None, cursor=None))
    raise ValueError(f"unknown gesture {gesture['type']!r}")


def _tap(state: State, tool: str, spots: Sequence[str]) -> Response:
    scene, editor = state.scene, state.scene.system.editor
    if not spots or scene.view.secret:
        return Response(replace(state, held=None))
    if tool != MOVE:
        if state.task and tool not in state.task.tools:
            return Response(state, notice="That tool is not part of this task.")
        return _apply(state, editor.use(scene.position, scene.view, tool, spots))
    spot = spots[0]
    piece = next((piece for piece, (_, at) in editor.pieces(scene.position).items() if at == spot), None)
    if piece is None and state.held:
        return _apply(state, Edit([editor.move(state.held, spot)], scene.view))
    if piece is None and state.task:
        return Response(state)
    if piece and not state.may_move(piece):
        return _stays(state, piece)
    return Response(replace(_choose(state, spot), held=None if piece == state.held else piece))


def _drag(state: State, piece: str, spots: Sequence[str]) -> Response:
    editor = state.scene.system.editor
    pieces = editor.pieces(state.scene.position)
    if piece not in pieces or not spots:
        return Response(replace(state, held=None))
    if not state.may_move(piece):
        return _stays(state, piece)
    chosen = _choose(state, pieces[piece][1])
    return _apply(chosen, Edit([editor.move(piece, spots[-1])], chosen.scene.view))


def _key(state: State, tool: str, key: str) -> Response:
    scene, editor = state.scene, state.scene.system.editor
    pieces = editor.pieces(scene.position)
    first = state.held or next(iter(state.task.move if state.task else ()), "")
    here = state.cursor or (pieces[first][1] if first in pieces else editor.home(scene.position, scene.view))
    direction = next((way for way in DIRECTIONS if way == key), None)
    cursor = editor.nudge(scene.position, here, direction)
    state = replace(state, cursor=cursor, held=None if key == "escape" else state.held)
    response = _tap(state, tool, [cursor]) if key == "enter" else Response(state)
    return replace(response, spoken=editor.describe(response.state.scene.position, cursor))


def _operate(state: State, control: str, value: str) -> Response:
    scene = state.scene
    try:
        return _apply(state, scene.system.editor.operate(scene.position, scene.view, control, value))
    except SceneError as error:
        return Response(state, notice=error.cause)


def _apply(state: State, edit: Edit) -> Response:
    """All of the edit, or none of it."""
    scene = state.scene
    for action in edit.actions:
        try:
            verdict = scene.run(action)
        except SceneError as error:
            return Response(state, notice=error.cause)
        if not verdict.facts["allowed"]:
            return Response(state, action=verdict)
        scene = verdict.scene
    scene = replace(scene, view=scene.system.settle(scene.position, edit.view))
    return Response(replace(state, scene=scene, held=None, edited=state.edited or scene != state.scene))


def _choose(state: State, spot: str) -> State:
    scene = state.scene
    view = scene.system.editor.choose(scene.position, scene.view, spot)
    # A task with one line on show is about that line.
    if view == scene.view or (state.task and scene.view.lines != "all"):
        return state
    return replace(state, scene=replace(scene, view=view), edited=True)


def _stays(state: State, piece: str) -> Response:
    name, spot = state.scene.system.editor.pieces(state.scene.position)[piece]
    return Response(_choose(state, spot), notice=f"{name} cannot be moved in this task.")


def _if_action(verdict: Verdict | None) -> Verdict | None:
    return verdict if verdict and verdict.entry.is_action else None
